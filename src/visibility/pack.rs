//! Matrices written into a buffer that a GPU will read.

use bytemuck::{Pod, Zeroable, cast_slice_mut, must_cast, try_cast_slice_mut};
use swathe_simd::shared::{Task, Width, components, widen_columns, widen_rows};
use swathe_simd::{Lanes, layout};

use crate::checks::check_lengths;
use crate::driver::{Compiled, Pass, Staging, compile, in_blocks};
use crate::mask::{WORD_BITS, ones_of};
use crate::view::{Mixed, Reader};
use crate::{Affine3, Affine3xN, Input, Kernels, Mask, Mat4, Mat4xN, Vec4, View};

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
        let pack = Pack { layout, chosen: None, buffer: cast_slice_mut(buffer), count: 0 };
        Affine3::evaluate(self, "pack_matrices", pack, maps.view()).count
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
        let pack = Pack { layout, chosen: Some(chosen), buffer: cast_slice_mut(buffer), count: 0 };
        Affine3::evaluate(self, "pack_matrices_among", pack, maps.view()).count
    }
}

struct Pack<'a> {
    layout: MatrixLayout,
    chosen: Option<&'a Mask>,
    buffer: &'a mut [u8],
    /// The number of matrices written.
    count: usize,
}

compile!(Affine3: Compiled<Pack<'_>, Affine3, ()>);

impl Pass<Affine3, ()> for Pack<'_> {
    #[inline]
    fn run(&mut self, kernels: Kernels, name: &str, maps: &mut View<'_, Affine3>, (): &mut ()) {
        let Self { layout, chosen, buffer, count } = self;
        let len = chosen.map(Mask::len).or(maps.len()).unwrap_or(1);
        check_lengths(name, len, maps.len().unwrap_or(len));
        *count = chosen.map_or(len, Mask::count_ones);
        let size = layout.bytes();
        assert!(
            *count <= buffer.len() / size,
            "{name}: the buffer is too small: it has {} bytes, for {count} matrices of {size}",
            buffer.len()
        );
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
    }
}

/// A [`MatrixLayout`] as a type.
trait Format {
    type Matrix: Pod;
    /// The same, at any alignment.
    type Bytes: Pod;

    fn single(map: &Affine3) -> Self::Matrix;
    /// Writes a matrix for each lane, one after another.
    fn store<L: Lanes>(maps: Affine3xN<L>, floats: &mut [f32]);
}

enum Rows3x4 {}
enum Columns4x4 {}
enum Rows4x4 {}

impl Format for Rows3x4 {
    type Matrix = [f32; 12];
    type Bytes = [u8; 48];

    #[inline(always)]
    fn single(map: &Affine3) -> [f32; 12] {
        widen_rows(map)
    }

    #[inline(always)]
    fn store<L: Lanes>(maps: Affine3xN<L>, floats: &mut [f32]) {
        let rows: [L; 12] = components(&Mat4xN::from(maps).transpose()).as_chunks().0[0];
        layout::store_rows::<L, _>(&rows, floats);
    }
}

impl Format for Columns4x4 {
    type Matrix = Mat4;
    type Bytes = [u8; 64];

    #[inline(always)]
    fn single(map: &Affine3) -> Mat4 {
        widen_columns(map)
    }

    #[inline(always)]
    fn store<L: Lanes>(maps: Affine3xN<L>, floats: &mut [f32]) {
        layout::store_rows::<L, _>(&Mat4xN::from(maps), floats);
    }
}

impl Format for Rows4x4 {
    type Matrix = Mat4;
    type Bytes = [u8; 64];

    #[inline(always)]
    fn single(map: &Affine3) -> Mat4 {
        let [x, y, z]: [Vec4; 3] = must_cast(widen_rows(map));
        Mat4::from_cols(x, y, z, Vec4::W)
    }

    #[inline(always)]
    fn store<L: Lanes>(maps: Affine3xN<L>, floats: &mut [f32]) {
        layout::store_rows::<L, _>(&Mat4xN::from(maps).transpose(), floats);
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
                *slot = must_cast(F::single(&maps.get::<Mixed>(first + index)))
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
