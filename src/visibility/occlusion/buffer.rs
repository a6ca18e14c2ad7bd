//! The buffer: making it, drawing in it, and looking at it.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::depths::{Depths, Eight, OPEN, STRIP_WIDTH, TILE_HEIGHT, Tile};
use super::draw::{Canvas, Placed, Queue, UNTOUCHED, draw_all};
use super::lens::Lens;
use super::projection::{AHEAD, Projection, dot};
use super::{BufferSizeError, Occluder, Viewpoint};
use crate::spatial::bits::LANES;
use crate::{Affine3, Kernels, Vec2};

/// Drawing a triangle takes about as long as a light pass over this many entities.
const WORK_OF_A_TRIANGLE: usize = 8;

/// A small depth buffer on the CPU, for occlusion culling that never hides anything visible.
///
/// In each frame, [`draw`](Self::draw) the occluders and then [test](Self::visible_aabbs) what you
/// mean to render. The [module's page](super) says why the answers are safe at any resolution.
///
/// ```
/// # use swathe::*;
/// let window = Viewport::new(Vec2::ZERO, Vec2::new(1920.0, 1080.0), YAxis::Down)?;
/// let (hand, depth) = (Handedness::Right, DepthRange::ZeroToOne);
/// let lens = Mat4::perspective(1.0, window.aspect_ratio(), 0.1, 1e3, hand, depth)?;
/// let camera = Camera::new(Vec3::Z * 10.0, Quat::IDENTITY, lens, hand, depth, window)?;
/// let sail = Occluder::new(&[Vec3::X * -4.0, Vec3::X * 4.0, Vec3::Y * 4.0], &[[0, 1, 2]])?;
///
/// let mut buffer = OcclusionBuffer::new(Kernels::detect(), 512, 288)?;
/// buffer.draw(&camera, [(&sail, Affine3::from_translation(-Vec3::Y))]);
/// let boxes = [-5.0, 5.0].map(|z| Aabb::from_center_half_size(Vec3::Z * z, Vec3::ONE));
/// let mut visible = Mask::new(2);
/// buffer.visible_aabbs(&boxes, &mut visible);
/// assert!(visible.iter_ones().eq([1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "occlusion culling", alias = "hi-z", alias = "software rasterizer")]
#[derive(Clone)]
pub struct OcclusionBuffer {
    pub(super) kernels: Kernels,
    pub(super) lens: Lens,
    width: u32,
    height: u32,
    // `Canvas` describes these.
    tiles: Vec<Tile>,
    floors: Vec<Eight>,
    farthest: Vec<Eight>,
    steps: Vec<[u32; LANES]>,
}

impl OcclusionBuffer {
    /// The most pixels along either side.
    pub const MAX_SIZE: u32 = 8192;

    /// Creates a buffer of about 8 bytes a pixel. Until it is drawn, everything is visible in it.
    ///
    /// It always spans the whole view, so its size and shape need not be the screen's. A larger
    /// buffer hides a little more, and takes longer to draw. 512 by 288 suits most games.
    ///
    /// # Errors
    ///
    /// If a side is zero, or more than [`MAX_SIZE`](Self::MAX_SIZE).
    #[inline]
    pub fn new(kernels: Kernels, width: u32, height: u32) -> Result<Self, BufferSizeError> {
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIZE {
            return Err(BufferSizeError { width, height });
        }
        let strips = (width as usize).div_ceil(STRIP_WIDTH);
        let rows = (height as usize).div_ceil(TILE_HEIGHT);
        Ok(Self {
            kernels,
            lens: Lens::undrawn(Vec2::new(width as f32, height as f32) * 0.5),
            width,
            height,
            tiles: vec![[Eight([OPEN; LANES]); TILE_HEIGHT]; strips * LANES * rows],
            floors: vec![Eight([OPEN; LANES]); strips * rows],
            farthest: vec![Eight([UNTOUCHED; LANES]); strips * rows],
            steps: vec![[0; LANES]; strips * LANES * (rows * TILE_HEIGHT + 1)],
        })
    }

    /// Changes the backend and the threads. No result changes.
    #[inline]
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.kernels = kernels;
    }

    /// Returns the number of pixels across.
    #[inline]
    #[must_use]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Returns the number of pixels down.
    #[inline]
    #[must_use]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Clears the buffer, and draws each occluder where its matrix places it, as `view` sees it. The
    /// view is a [`Camera`](crate::Camera) or a [`Cascade`](crate::Cascade).
    ///
    /// The picture does not depend on the order of the occluders. One whose matrix is not finite hides
    /// nothing, and neither does the part of one that the near plane cuts off.
    pub fn draw<'a>(
        &mut self,
        view: &impl Viewpoint,
        occluders: impl IntoIterator<Item = (&'a Occluder, Affine3)>,
    ) {
        let view = view.projection(Vec2::new(self.width as f32, self.height as f32) * 0.5);
        self.lens = Lens::new(&view, view.origin);
        self.tiles.fill([Eight([OPEN; LANES]); TILE_HEIGHT]);
        self.floors.fill(Eight([OPEN; LANES]));

        let mut queue = const { Queue::new_const() };
        for (occluder, placement) in occluders {
            let bounds = placement.transform_aabb(occluder.bounds());
            if placement.is_finite() && self.is_aabb_visible(bounds) {
                let distance = dot(view.rows[AHEAD], view.offset(bounds.center())) as f32;
                queue.push(Placed { occluder, placement, distance });
            }
            if queue.is_full() {
                self.draw_queue(&view, &mut queue);
            }
        }
        self.draw_queue(&view, &mut queue);
    }

    #[inline]
    fn draw_queue(&mut self, view: &Projection, queue: &mut Queue<'_>) {
        queue.sort_unstable_by(|one, other| one.distance.total_cmp(&other.distance));
        let triangles =
            queue.iter().map(|it| it.occluder.faces.len()).fold(0, usize::saturating_add);
        let threads = self.kernels.threads_for(triangles.saturating_mul(WORK_OF_A_TRIANGLE));
        let (kernels, rows, width) = (self.kernels, self.rows(), self.width as usize);
        let strips = width.div_ceil(STRIP_WIDTH).div_ceil(threads);
        let canvases = (self.tiles.chunks_mut(strips * LANES * rows))
            .zip(self.steps.chunks_mut(strips * LANES * (rows * TILE_HEIGHT + 1)))
            .zip(self.floors.chunks_mut(strips * rows).zip(self.farthest.chunks_mut(strips * rows)))
            .enumerate()
            .map(|(part, ((tiles, steps), (floors, farthest)))| {
                let first = part * strips * STRIP_WIDTH;
                let columns = [first, width.min(first + strips * STRIP_WIDTH) - 1];
                Canvas { tiles, floors, farthest, steps, rows, columns }
            });
        kernels.share(canvases, |mut canvas| draw_all(kernels.alone(), &mut canvas, view, queue));
        queue.clear();
    }

    /// Returns, for each pixel, the distance ahead of the eye beyond which nothing is seen in it. That
    /// is infinite unless occluders cover the whole pixel. The pixels come in rows from the top left.
    #[doc(alias = "depth", alias = "debug")]
    #[inline]
    #[must_use]
    pub fn distances(&self) -> impl ExactSizeIterator<Item = f32> + Clone {
        let (width, rows) = (self.width as usize, self.rows());
        (0..width * self.height as usize).map(move |pixel| {
            let (x, y) = (pixel % width, pixel / width);
            match self.tiles[x / LANES * rows + y / TILE_HEIGHT][y % TILE_HEIGHT].0[x % LANES] {
                OPEN => f32::INFINITY,
                nearness if self.lens.is_perspective => 1.0 / nearness,
                nearness => -nearness,
            }
        })
    }

    #[inline(always)]
    fn rows(&self) -> usize {
        (self.height as usize).div_ceil(TILE_HEIGHT)
    }

    #[inline(always)]
    pub(super) fn depths(&self) -> Depths<'_> {
        let columns = [0, self.width as usize - 1];
        Depths { tiles: &self.tiles, floors: &self.floors, rows: self.rows(), columns }
    }
}

impl fmt::Debug for OcclusionBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("OcclusionBuffer");
        fields.field("width", &self.width).field("height", &self.height).finish_non_exhaustive()
    }
}
