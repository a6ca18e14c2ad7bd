//! Matrices written into a buffer that a GPU will read.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice_mut, must_cast, try_cast_slice_mut};
use swathe_simd::Lanes;
use swathe_simd::shared::{Task, Width, components, components_mut, prefetch_after};

use super::formats::{Columns4x4, Format, Rows3x4, Rows4x4};
use super::selection::Selection;
use crate::checks::check_lengths;
use crate::data::View;
use crate::data::mask::{WORD_BITS, ones_of};
use crate::data::view::CACHED;
use crate::engine::{Mixed, Reader, Staging, compiled, in_blocks};
use crate::{Affine3, Input, Kernels, Mask, Mat4, Slots, Vec3};

/// The order in which [`Kernels::pack_matrices`] writes a matrix's numbers. They are `f32`s in the
/// CPU's byte order, with no gap within a matrix or between two.
///
/// Below, `x`, `y` and `z` are the axes and `t` is the translation.
///
/// ```
/// # use swathe::MatrixLayout;
/// let upload = vec![0_u8; 1000 * MatrixLayout::Rows3x4.bytes()];
/// assert_eq!(upload.len(), 48_000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum MatrixLayout {
    /// Three rows of four, in 48 bytes: `x.x y.x z.x t.x`, `x.y y.y z.y t.y`, `x.z y.z z.z t.z`.
    /// Ray-tracing instances take this, and a shader can read it as three `vec4`s.
    Rows3x4,
    /// Four columns of four, in 64 bytes: `x 0`, `y 0`, `z 0`, `t 1`. This is a [`Mat4`], and the
    /// usual 4x4 matrix of GLSL and WGSL.
    Columns4x4,
    /// [`Rows3x4`](Self::Rows3x4) and then `0 0 0 1`, in 64 bytes.
    Rows4x4,
}

impl MatrixLayout {
    /// Returns the size of one matrix.
    #[inline]
    #[must_use]
    pub const fn bytes(self) -> usize {
        match self {
            Self::Rows3x4 => size_of::<Affine3>(),
            Self::Columns4x4 | Self::Rows4x4 => size_of::<Mat4>(),
        }
    }
}

impl Kernels {
    /// Writes each matrix to the start of `buffer`, and returns how many it wrote.
    ///
    /// The buffer may hold floats, bytes at any alignment, or any other plain type. The pass never
    /// reads it, so it may be write-combined memory, and leaves what it does not need as it was.
    /// One shared matrix counts as one entity.
    ///
    /// # Panics
    ///
    /// Before it writes anything, if the buffer is too small.
    ///
    /// ```
    /// # use swathe::{Affine3, Kernels, MatrixLayout, Vec3};
    /// let world = [Affine3::from_translation(Vec3::new(7.0, 8.0, 9.0))];
    /// let mut upload = [0.0_f32; 12];
    /// Kernels::detect().pack_matrices(MatrixLayout::Rows3x4, &world, &mut upload);
    /// assert_eq!(upload, [1.0, 0.0, 0.0, 7.0, 0.0, 1.0, 0.0, 8.0, 0.0, 0.0, 1.0, 9.0]);
    /// ```
    #[track_caller]
    pub fn pack_matrices(
        self,
        layout: MatrixLayout,
        maps: impl Input<Affine3>,
        buffer: &mut [impl Pod],
    ) -> usize {
        pack(self, "pack_matrices", layout, &mut maps.view(), None, cast_slice_mut(buffer))
    }

    /// [`pack_matrices`](Self::pack_matrices) for the entities in `chosen`, such as the visible
    /// ones. Their matrices follow each other with no gaps, in the order of [`Mask::iter_ones`].
    ///
    /// # Panics
    ///
    /// Before it writes anything, if the buffer is too small for the chosen entities.
    #[track_caller]
    pub fn pack_matrices_among(
        self,
        layout: MatrixLayout,
        maps: impl Input<Affine3>,
        chosen: &Mask,
        buffer: &mut [impl Pod],
    ) -> usize {
        pack(
            self,
            "pack_matrices_among",
            layout,
            &mut maps.view(),
            Some(chosen),
            cast_slice_mut(buffer),
        )
    }

    /// Writes each matrix to its slot, less `origin` in its translation, and returns how many it wrote.
    ///
    /// For a draw list, give the matrices as a [`Picked`](crate::Picked). With the camera's position
    /// as the origin, draw by [`Camera::relative_view_projection`](crate::Camera::relative_view_projection).
    /// [`Slots`] has an example.
    ///
    /// # Panics
    ///
    /// Before it writes anything, if the matrices do not fit: see [`Slots`].
    #[doc(alias = "instances", alias = "camera relative")]
    #[track_caller]
    pub fn pack_transforms(
        self,
        layout: MatrixLayout,
        maps: impl Input<Affine3>,
        origin: Vec3,
        slots: Slots<'_>,
    ) -> usize {
        let view = maps.view();
        let count = view.len().unwrap_or(slots.capacity());
        slots.check("pack_transforms", count, layout.bytes());
        let (maps, selection) = Selection::behind(&view, count);
        place(layout, &maps, Place { selection, origin, slots });
        count
    }
}

compiled! {
    /// Returns the number of matrices written.
    fn pack(
        kernels: Kernels,
        name: &str,
        layout: MatrixLayout,
        maps: &mut View<'_, Affine3>,
        chosen: Option<&Mask>,
        buffer: &mut [u8],
    ) -> usize {
        let len = chosen.map(Mask::len).or(maps.len()).unwrap_or(1);
        check_lengths(name, len, maps.len().unwrap_or(len));
        let count = chosen.map_or(len, Mask::count_ones);
        let size = layout.bytes();
        assert!(
            count <= buffer.len() / size,
            "{name}: the buffer is too small: it has {} bytes, for {count} matrices of {size}",
            buffer.len()
        );
        let is_sparse = count * WORD_BITS < len * WORTH_TRANSPOSING as usize;
        let is_far = maps.as_slice().is_some_and(|rows| size_of_val(rows) > CACHED);
        if is_sparse && (is_far || !maps.is_direct()) || maps.as_picked().is_some() {
            // A list lets far rows be prefetched, and spares fields a copy of those not wanted.
            let (maps, selection) = match chosen {
                Some(chosen) => (maps.reborrow(), Selection::Among(chosen)),
                None => Selection::behind(maps, len),
            };
            let slots = Slots::new(buffer, size, 0);
            place(layout, &maps, Place { selection, origin: Vec3::ZERO, slots });
            return count;
        }
        let pack_as = match layout {
            MatrixLayout::Rows3x4 => pack_as::<Rows3x4>,
            MatrixLayout::Columns4x4 => pack_as::<Columns4x4>,
            MatrixLayout::Rows4x4 => pack_as::<Rows4x4>,
        };
        let (mut first, mut written) = (0, 0);
        in_blocks::<Affine3, ()>(Staging::AS_ROWS, maps, &mut (), len, &mut |maps, (), len| {
            let chosen = chosen.map(|chosen| &chosen.words()[first / WORD_BITS..]);
            written += pack_as(kernels, maps, len, chosen, &mut buffer[written..]);
            first += len;
        });
        count
    }
}

/// Packs matrices one at a time, which suits any order and any stride.
struct Place<'a> {
    selection: Selection<'a>,
    origin: Vec3,
    slots: Slots<'a>,
}

compiled! {
    fn place(layout: MatrixLayout, maps: &View<'_, Affine3>, job: Place<'_>) {
        match layout {
            MatrixLayout::Rows3x4 => job.run_as::<Rows3x4>(maps),
            MatrixLayout::Columns4x4 => job.run_as::<Columns4x4>(maps),
            MatrixLayout::Rows4x4 => job.run_as::<Rows4x4>(maps),
        }
    }
}

impl Place<'_> {
    fn run_as<F: Format>(mut self, maps: &View<'_, Affine3>) {
        self.selection.for_each_list(&mut |done, first, list| {
            let origin = Origin::<F>::new(self.origin);
            let is_gathered = maps.is_direct() && maps.as_slice().is_none();
            maps.for_each_at(
                first,
                list,
                self.slots.fields(done, size_of::<F::Matrix>()),
                #[inline(always)]
                move |slot, map| {
                    origin.write(if is_gathered { F::gathered(map) } else { F::single(map) }, slot)
                },
            );
        });
    }
}

/// An origin where a format has the translation, and elsewhere zeros, which change nothing.
struct Origin<F: Format>(F::Matrix);

impl<F: Format> Origin<F> {
    #[inline(always)]
    fn new(translation: Vec3) -> Self {
        let zero = Self(F::single(&Affine3::ZERO));
        Self(zero.taken_from(F::single(&Affine3 { translation, ..Affine3::ZERO })))
    }

    #[inline(always)]
    fn taken_from(&self, mut matrix: F::Matrix) -> F::Matrix {
        let pairs =
            components_mut::<f32, _>(&mut matrix).iter_mut().zip(components::<f32, _>(&self.0));
        pairs.for_each(|(entry, origin)| *entry -= origin);
        matrix
    }

    #[inline(always)]
    fn write(&self, matrix: F::Matrix, slot: &mut [u8]) {
        slot.copy_from_slice(bytes_of(&self.taken_from(matrix)));
    }
}

/// [`Kernels::pack_transforms`] into every one of some slots that have been checked. `map` finds the
/// matrix for each, by its number.
#[inline(always)]
pub(crate) fn pack_scattered<'a>(
    layout: MatrixLayout,
    map: impl FnMut(usize) -> &'a Affine3,
    origin: Vec3,
    slots: Slots<'_>,
) {
    #[inline(always)]
    fn run<'a, F: Format>(
        mut map: impl FnMut(usize) -> &'a Affine3,
        origin: Vec3,
        mut slots: Slots<'_>,
    ) {
        /// How many bytes early the buffer is asked for.
        const AHEAD: usize = 1024;
        // If it saw the zeros, the compiler would spend shuffles to avoid subtracting them.
        let origin = core::hint::black_box(Origin::<F>::new(origin));
        for (number, slot) in slots.fields(0, size_of::<F::Matrix>()).enumerate() {
            prefetch_after(&slot[0], AHEAD);
            origin.write(F::single(map(number)), slot);
        }
    }
    match layout {
        MatrixLayout::Rows3x4 => run::<Rows3x4>(map, origin, slots),
        MatrixLayout::Columns4x4 => run::<Columns4x4>(map, origin, slots),
        MatrixLayout::Rows4x4 => run::<Rows4x4>(map, origin, slots),
    }
}

/// With fewer chosen among 64 entities in columns, fetching each beats transposing them all.
const WORTH_TRANSPOSING: u32 = 28;

/// Returns the number of bytes written.
fn pack_as<F: Format>(
    kernels: Kernels,
    maps: &View<'_, Affine3>,
    len: usize,
    chosen: Option<&[u64]>,
    buffer: &mut [u8],
) -> usize {
    let (rows, maps, size) = (maps.as_slice(), &maps.reader::<Mixed>(len), size_of::<F::Matrix>());
    let mut staged = [F::Matrix::zeroed(); WORD_BITS];
    let mut written = 0;
    for first in (0..len).step_by(WORD_BITS) {
        let present = u64::MAX >> (first + WORD_BITS).saturating_sub(len);
        let word = chosen.map_or(present, |chosen| chosen[first / WORD_BITS]);
        let target = &mut buffer[written..][..size * word.count_ones() as usize];
        written += target.len();
        let transpose = |out: &mut [F::Matrix]| {
            present == u64::MAX
                && kernels.dispatcher.run(Transpose::<F> { maps, first, out }).is_some()
        };

        if word == u64::MAX && try_cast_slice_mut(target).is_ok_and(transpose) {
            continue;
        }
        let slots = ones_of(word).zip(cast_slice_mut::<_, F::Bytes>(target));
        if let Some(maps) = rows {
            slots.for_each(|(index, slot)| *slot = must_cast(F::single(&maps[first + index])));
        } else if word.count_ones() >= WORTH_TRANSPOSING && transpose(&mut staged) {
            slots.for_each(|(index, slot)| *slot = must_cast(staged[index]));
        } else {
            slots.for_each(|(index, slot)| {
                *slot = must_cast(F::gathered(&maps.get::<Mixed>(first + index)))
            });
        }
    }
    written
}

/// Packs the 64 matrices from `first` on.
struct Transpose<'call, 'maps, F: Format> {
    maps: &'call Reader<'maps, Affine3>,
    first: usize,
    out: &'call mut [F::Matrix],
}

impl<F: Format> Task for Transpose<'_, '_, F> {
    type Output = ();

    const WIDTH: Width = Width::Eight;

    #[inline(always)]
    fn run<L: Lanes>(&mut self) {
        let (maps, first) = (self.maps, self.first / L::WIDTH);
        for (group, out) in L::groups_mut(self.out).iter_mut().enumerate() {
            F::store::<L>(maps.load::<L, Mixed>(first + group), cast_slice_mut(out.as_mut()));
        }
    }
}
