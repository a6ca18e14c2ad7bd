//! The grid of points. `cells.rs` says what it is made of.

mod cells;
mod fill;
mod key;
mod nearby;
mod nearest;
mod neighbors;
mod pairs;
mod point;
mod runs;

use alloc::vec::Vec;
use core::fmt;

use cells::Grid;
use nearest::{Accept, Area, area_of};
pub use neighbors::NeighborKernel;
pub use point::GridPoint;

use super::found::{IndexOutput, Wanted, answer_each};
use super::sort::sort_pairs;
use crate::checks::check_lengths;
use crate::geometry::Nearest;
use crate::{Cone, Input, Kernels, Vec3};

/// An index of points that all move, such as a crowd, in 2D or 3D. It is filled again each frame.
///
/// The world has no bounds, and the memory follows the number of points. Any query works with any
/// cell size, and gives just what the brute-force pass gives, on every backend. No query finds a
/// point that is not finite. Queries take `&self`, so threads can share the grid.
///
/// ```
/// use swathe::{Kernels, PointGrid, Vec2};
///
/// let points = [Vec2::ZERO, Vec2::new(40.0, -7.0), Vec2::new(0.6, 0.8)];
/// let mut grid = PointGrid::new(Kernels::detect(), 1.0)?;
/// grid.rebuild(&points);
///
/// let mut pairs = Vec::new();
/// grid.pairs_within(1.0, &mut pairs);
/// assert_eq!(pairs, [[0, 2]]);
/// assert_eq!(grid.nearest(Vec2::X * 30.0, f32::INFINITY).unwrap().index, 1);
/// # Ok::<(), swathe::CellSizeError>(())
/// ```
#[doc(alias = "SpatialHash")]
#[derive(Clone)]
pub struct PointGrid<P = Vec3> {
    grid: Grid,
    /// For a copy of points that do not come as a slice.
    rows: Vec<P>,
}

impl<P: GridPoint> PointGrid<P> {
    /// Creates a grid with no points. It is fastest if `cell_size` is the radius of the usual query.
    ///
    /// # Errors
    ///
    /// Unless `cell_size` is finite and above zero.
    pub fn new(kernels: Kernels, cell_size: f32) -> Result<Self, CellSizeError> {
        if !(cell_size > 0.0 && cell_size.is_finite()) {
            return Err(CellSizeError { cell_size });
        }
        Ok(Self { grid: Grid::new(kernels, cell_size), rows: Vec::new() })
    }

    /// Replaces the points with a copy of `points`, of which there may be any number. Parallel
    /// kernels use threads.
    ///
    /// # Panics
    ///
    /// If there are more than 2<sup>27</sup>.
    #[track_caller]
    pub fn rebuild(&mut self, points: impl Input<P>) {
        P::fill(&mut self.grid, points.view(), &mut self.rows);
    }

    /// Replaces its kernels, such as by parallel ones. No result changes.
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.grid.kernels = kernels;
    }

    /// Returns the number of points, finite or not.
    #[must_use]
    pub fn len(&self) -> usize {
        self.grid.len
    }

    /// Returns whether there are no points.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.grid.len == 0
    }

    /// Returns the cell size that it was made with.
    #[must_use]
    pub fn cell_size(&self) -> f32 {
        self.grid.cell_size
    }

    /// Finds the points for which [`is_in_range`](Vec3::is_in_range) holds, in rising order. The
    /// radius may be infinite.
    #[doc(alias = "in_range", alias = "OverlapSphere", alias = "OverlapCircle")]
    pub fn within(&self, center: P, radius: f32, found: &mut impl IndexOutput) {
        self.list(center, radius, true, found);
    }

    /// Makes `pairs` the sorted list of the points that are [`within`](Self::within) `radius` of each
    /// other: each pair once, with the lower index first. Parallel kernels use threads.
    pub fn pairs_within(&self, radius: f32, pairs: &mut Vec<[u32; 2]>) {
        self.in_any_order().pairs_within(radius, pairs);
        sort_pairs(self.grid.kernels, pairs, self.len());
    }

    /// Leaves lists and pairs unsorted, which saves time if their order does not matter to you.
    #[doc(alias = "unordered", alias = "unsorted")]
    #[must_use]
    pub fn in_any_order(&self) -> GridInAnyOrder<'_, P> {
        GridInAnyOrder(self)
    }

    /// Returns the point nearest to `target`, as [`Kernels::nearest_point`] does: ties go to the
    /// lowest index, and `max_distance` may be infinite.
    #[must_use]
    pub fn nearest(&self, target: P, max_distance: f32) -> Option<Nearest> {
        self.find((target.to_3d(), max_distance, None), None, Wanted::Nearest)
    }

    /// [`nearest`](Self::nearest) among the indices that `accept` takes: the foes, say, or all but
    /// the one that is looking.
    #[must_use]
    pub fn nearest_where(
        &self,
        target: P,
        max_distance: f32,
        accept: impl Fn(usize) -> bool,
    ) -> Option<Nearest> {
        self.find((target.to_3d(), max_distance, None), Some(&accept), Wanted::Nearest)
    }

    /// Makes `found` the list of the `k` points nearest to `target`, from the nearest on, or of as
    /// many as are within `max_distance`. Ties go to the lowest index.
    ///
    /// ```
    /// # use swathe::{Kernels, PointGrid, Vec3};
    /// let mut grid = PointGrid::new(Kernels::detect(), 1.0)?;
    /// grid.rebuild(&[50.0, 2.0, -7.0].map(|x| Vec3::X * x));
    /// let mut found = Vec::new();
    /// grid.k_nearest(Vec3::ZERO, f32::INFINITY, 2, &mut found);
    /// assert!(found.iter().map(|it| (it.index, it.distance)).eq([(1, 2.0), (2, 7.0)]));
    /// # Ok::<(), swathe::CellSizeError>(())
    /// ```
    #[doc(alias = "knn")]
    pub fn k_nearest(&self, target: P, max_distance: f32, k: usize, found: &mut Vec<Nearest>) {
        found.clear();
        if k > 0 {
            self.find((target.to_3d(), max_distance, None), None, Wanted::Several(k, found));
        }
    }

    /// Gives each observer the point nearest to its cone's apex, among those that the cone
    /// [`contains`](Cone::contains). Ties go to the lowest index.
    ///
    /// A cone sees the points of a 2D grid at `z = 0`. Parallel kernels use threads.
    ///
    /// ```
    /// # use swathe::{Cone, Kernels, PointGrid, Vec3};
    /// let mut grid = PointGrid::new(Kernels::detect(), 10.0)?;
    /// grid.rebuild(&[Vec3::Z * 8.0, -Vec3::Z, Vec3::Z * 5.0]);
    /// let guards = [Cone::new(Vec3::ZERO, Vec3::Z, 0.5, 20.0)?, Cone::new(Vec3::ZERO, Vec3::X, 0.5, 20.0)?];
    /// let mut seen = [None; 2];
    /// grid.nearest_in_cones(&guards, &mut seen);
    /// assert_eq!(seen.map(|seen| seen.map(|it| it.index)), [Some(2), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Before it writes anything, unless there is one result for each cone.
    #[doc(alias = "perception")]
    #[track_caller]
    pub fn nearest_in_cones(&self, cones: &[Cone], found: &mut [Option<Nearest>]) {
        check_lengths("PointGrid::nearest_in_cones", found.len(), cones.len());
        let (grid, parts) = (&self.grid, cones.chunks(OBSERVERS).zip(found.chunks_mut(OBSERVERS)));
        grid.kernels.share(parts, |(cones, found)| {
            nearest::nearest_in_cones(grid.kernels, grid, cones, found);
        });
    }

    /// [`nearest_in_cones`](Self::nearest_in_cones) among the points that `accept` takes. It gets
    /// the observer's index and then the point's.
    ///
    /// A cone contains its apex, so observers that are in the grid need `|observer, point| observer != point`.
    #[track_caller]
    pub fn nearest_in_cones_where(
        &self,
        cones: &[Cone],
        accept: impl Fn(usize, usize) -> bool + Sync,
        found: &mut [Option<Nearest>],
    ) {
        check_lengths("PointGrid::nearest_in_cones_where", found.len(), cones.len());
        answer_each(self.grid.kernels, OBSERVERS, found, |observer, found| {
            let accept = |point| accept(observer, point);
            *found = self.find(area_of(&cones[observer]), Some(&accept), Wanted::Nearest);
        });
    }

    #[inline]
    fn find(&self, area: Area<'_>, accept: Accept<'_>, wanted: Wanted<'_>) -> Option<Nearest> {
        nearest::search(self.grid.kernels, &self.grid, area, accept, wanted)
    }

    fn list(&self, center: P, radius: f32, is_ordered: bool, found: &mut impl IndexOutput) {
        found.sink().fill(self.len(), is_ordered, |sink| {
            nearby::within(self.grid.kernels, &self.grid, center.to_3d(), radius, sink);
        });
    }
}

/// A grid whose lists and pairs are unsorted. It comes from [`PointGrid::in_any_order`].
#[derive(Clone, Copy, Debug)]
pub struct GridInAnyOrder<'a, P>(&'a PointGrid<P>);

impl<P: GridPoint> GridInAnyOrder<'_, P> {
    /// [`PointGrid::within`], in any order.
    pub fn within(&self, center: P, radius: f32, found: &mut impl IndexOutput) {
        self.0.list(center, radius, false, found);
    }

    /// [`PointGrid::pairs_within`], in any order. Each pair still has the lower index first.
    /// With threads, the order changes from call to call.
    pub fn pairs_within(&self, radius: f32, pairs: &mut Vec<[u32; 2]>) {
        pairs::pairs_within(&self.0.grid, radius, pairs);
    }
}

/// So many observers are worth waking a thread for.
const OBSERVERS: usize = 256;

impl<P> fmt::Debug for PointGrid<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PointGrid")
            .field("len", &self.grid.len)
            .field("cell_size", &self.grid.cell_size)
            .finish_non_exhaustive()
    }
}

/// The cell size of a [`PointGrid`] is zero, negative or not finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellSizeError {
    /// The size that was given.
    pub cell_size: f32,
}

impl fmt::Display for CellSizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a grid's cell size must be finite and above zero, not {}", self.cell_size)
    }
}

impl core::error::Error for CellSizeError {}
