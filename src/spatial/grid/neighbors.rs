//! A caller's own sum over each point's neighbours.

use core::marker::PhantomData;
use core::ops::Range;

use swathe_simd::layout;
use swathe_simd::shared::{Task, Width};

use super::cells::Grid;
use super::key::Key;
use super::runs::Radius;
use super::{GridPoint, PointGrid};
use crate::checks::check_lengths;
use crate::lanes::{Operand, Packet};
use crate::spatial::bits::LANES;
use crate::{IntLanes, Lanes, Vec3xN};

/// A sum of your own over each point's neighbours, such as separation or flocking, for
/// [`PointGrid::sum_neighbors`] to run. `P` is the type of the points.
///
/// Each lane is one point, and takes its neighbours one after another. Their order depends only on
/// the cell size, where they are, and their indices. So a total has the same bits on every backend
/// and at any number of threads, and no point beyond the radius changes it.
///
/// The inlining rule of a [`Kernel`](crate::Kernel) applies to `add`.
///
/// ```
/// use swathe::{Kernels, Lanes, NeighborKernel, PointGrid, Vec2, Vec2xN, inlined};
///
/// /// The pull of the neighbours' masses, and how many neighbours there are.
/// struct Pull;
///
/// inlined! {
///     impl NeighborKernel<Vec2> for Pull {
///         type Data = f32;
///         type Total = (Vec2, f32);
///
///         const START: (Vec2, f32) = (Vec2::ZERO, 0.0);
///
///         fn add<L: Lanes>(&self, offset: Vec2xN<L>, _own: L, mass: L, total: &mut (Vec2xN<L>, L)) {
///             total.0 += offset * mass;
///             total.1 += 1.0;
///         }
///     }
/// }
///
/// let (points, masses) = ([Vec2::ZERO, Vec2::X, Vec2::Y * 9.0], [1.0, 3.0, 5.0]);
/// let mut grid = PointGrid::new(Kernels::detect(), 2.0)?;
/// grid.rebuild(&points);
/// let mut totals = [Pull::START; 3];
/// grid.sum_neighbors(2.0, &Pull, |index| masses[index], &mut totals);
/// assert_eq!(totals, [(Vec2::X * 3.0, 1.0), (-Vec2::X, 1.0), (Vec2::ZERO, 0.0)]);
/// # Ok::<(), swathe::CellSizeError>(())
/// ```
pub trait NeighborKernel<P: GridPoint>: Sync {
    /// What it reads of each point besides its place: a value type, `bool`, a tuple of them, or `()`.
    type Data: Operand;
    /// What it works out for each point: a value type, `bool`, or a tuple of them.
    type Total: Operand + Send;

    /// The total of a point that has no neighbours.
    const START: Self::Total;

    /// Adds one neighbour to each lane's total. `offset` leads from the lane's point to the neighbour,
    /// and is zero if they are in one place.
    ///
    /// It also runs for lanes that have no neighbour in this step, and what it does to them is undone.
    fn add<L: Lanes>(
        &self,
        offset: Packet<P, L>,
        own: Packet<Self::Data, L>,
        neighbor: Packet<Self::Data, L>,
        total: &mut Packet<Self::Total, L>,
    );
}

/// The positions whose totals are worked out, and then written, at a time.
const BLOCK: usize = 16 * LANES;
/// So many positions are worth waking a thread for.
const PART: usize = 16 * BLOCK;

impl<P: GridPoint> PointGrid<P> {
    /// Sets each point's total to what `kernel` makes of the other points within `radius` of it.
    /// `data` returns what the kernel reads of the point at an index; for nothing, give `|_| ()`.
    ///
    /// A point that is not finite has no neighbours. Parallel kernels use threads. The loop is
    /// compiled in your crate, at its optimisation level.
    ///
    /// # Panics
    ///
    /// Before it writes anything, unless there is one total for each point.
    #[doc(alias = "flocking", alias = "separation", alias = "boids", alias = "sum_neighbours")]
    #[track_caller]
    pub fn sum_neighbors<K: NeighborKernel<P>>(
        &self,
        radius: f32,
        kernel: &K,
        data: impl Fn(usize) -> K::Data + Sync,
        totals: &mut [K::Total],
    ) {
        let grid = &self.grid;
        check_lengths("PointGrid::sum_neighbors", totals.len(), grid.len);
        let radius = Radius::new(grid, radius);
        if radius.is_none() || grid.count < grid.len {
            totals.fill(K::START);
        }
        let Some(radius) = radius else { return };

        // A block's points are all over the list, so threads take turns to write.
        #[cfg(feature = "std")]
        let totals = std::sync::Mutex::new(totals);
        #[cfg(not(feature = "std"))]
        let totals = core::cell::RefCell::new(totals);
        grid.kernels.share((0..grid.count).step_by(PART), |start| {
            let (sums, point) = ([K::START; BLOCK], PhantomData);
            let mut task = Sum { grid, radius, kernel, data: &data, first: start, sums, point };
            for first in (start..grid.count.min(start + PART)).step_by(BLOCK) {
                task.first = first;
                grid.kernels.dispatcher.run_on_lanes(&mut task);
                #[cfg(feature = "std")]
                let totals = &mut **totals.lock().expect("writing does not panic");
                #[cfg(not(feature = "std"))]
                let totals = &mut **totals.borrow_mut();
                for (&index, &sum) in grid.indices[first..grid.count].iter().zip(&task.sums) {
                    totals[index as usize] = sum;
                }
            }
        });
    }
}

/// The totals of one block.
struct Sum<'a, P: GridPoint, K: NeighborKernel<P>, F> {
    grid: &'a Grid,
    radius: Radius,
    kernel: &'a K,
    data: &'a F,
    first: usize,
    sums: [K::Total; BLOCK],
    point: PhantomData<P>,
}

impl<P: GridPoint, K: NeighborKernel<P>, F: Fn(usize) -> K::Data> Task for Sum<'_, P, K, F> {
    type Output = ();

    const WIDTH: Width = Width::Eight;

    #[inline(always)]
    fn run<L: Lanes>(&mut self) {
        if self.grid.is_dense() { self.sum::<L, i64>() } else { self.sum::<L, i128>() }
    }
}

impl<P: GridPoint, K: NeighborKernel<P>, F: Fn(usize) -> K::Data> Sum<'_, P, K, F> {
    #[inline(always)]
    fn sum<L: Lanes, Cell: Key>(&mut self) {
        let Self { grid, radius, data, .. } = *self;
        for first in (self.first..grid.count.min(self.first + BLOCK)).step_by(LANES) {
            let points = grid.load::<L>(first);
            let own = K::Data::lanes_from_fn::<L>(|lane| data(grid.indices[first + lane] as usize));
            let mut total = K::START.splat_lanes::<L>();
            for run in grid.runs_near::<Cell>(first, &radius) {
                // Only one run in several has the lanes' own points, which are no neighbours of theirs.
                total = if run.start < first + LANES && first < run.end {
                    self.add_run::<L, true>(run, first, (points, own), total)
                } else {
                    self.add_run::<L, false>(run, first, (points, own), total)
                };
            }
            for (lane, result) in self.sums[first - self.first..][..LANES].iter_mut().enumerate() {
                *result = K::Total::from_lane::<L>(&total, lane);
            }
        }
    }

    #[inline(always)]
    fn add_run<L: Lanes, const HAS_OWN: bool>(
        &self,
        run: Range<usize>,
        first: usize,
        (points, own): (Vec3xN<L>, Packet<K::Data, L>),
        mut total: Packet<K::Total, L>,
    ) -> Packet<K::Total, L> {
        let Self { grid, radius, kernel, data, .. } = *self;
        let mut lane = L::Bits::splat(run.start.wrapping_sub(first) as u32);
        for (point, &index) in grid.points(run.clone(), P::COMPONENTS).zip(&grid.indices[run]) {
            let offset = Vec3xN::splat(point) - points;
            let mut is_neighbor = radius.holds(offset, P::COMPONENTS);
            if HAS_OWN {
                is_neighbor &= !lane.cmpeq(layout::lane_indices::<L>());
                lane += L::Bits::splat(1);
            }
            let (neighbor, mut sum) = (data(index as usize).splat_lanes::<L>(), total);
            kernel.add::<L>(P::from_3d(offset), own, neighbor, &mut sum);
            total = K::Total::select_lanes::<L>(is_neighbor, sum, total);
        }
        total
    }
}
