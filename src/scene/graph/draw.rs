//! From views to sorted draws and packed instances.

use super::cull::{Reach, Seen, cull, find_pages};
use super::lists::{DrawLists, Drawn, InstanceBuffer, List};
use super::pack::Packer;
use super::page::SEATS;
use super::view::DrawView;
use super::{NodeFilter, PARTS_FOR_A_THREAD, Scene, SceneError, SceneQuery};
use crate::Kernels;
use crate::engine::compiled;

/// With no more levels than this, a mesh and a level make one `u32`.
const MAX_LEVELS: usize = 256;

/// # Draw lists
impl<'a, F: NodeFilter + Sync> SceneQuery<'a, F> {
    /// Culls the nodes that have meshes for each view, chooses their levels of detail, sorts them
    /// into instanced draws, and packs their matrices into `buffer`, relative to the view's eye.
    ///
    /// Mirrored instances get draws of their own. The order of instances whose sort keys are equal is left open.
    ///
    /// ```
    /// # use swathe::*;
    /// let mut scene = Scene::new(Kernels::detect());
    /// for (mesh, z) in [(7, 30.0), (2, 20.0), (7, 10.0), (7, -10.0)] {
    ///     scene.spawn(Node::new(Transform::from_xyz(0.0, 0.0, z)).with_mesh(mesh, Aabb::new(-Vec3::ONE, Vec3::ONE)))?;
    /// }
    /// let eye = Vec3::Z;
    /// let frustum = Frustum::perspective(eye, Quat::IDENTITY, 1.0, 1.5, 0.1, 1e3, Handedness::Left)?;
    /// let (mut lists, mut instances) = (DrawLists::new(MatrixLayout::Rows3x4), Vec::<[f32; 12]>::new());
    /// scene.update().draw(&[DrawView::new(frustum, eye).front_to_back(Vec3::Z)], &mut lists, &mut instances)?;
    ///
    /// assert!(lists.draws(0).iter().map(|draw| (draw.mesh, draw.instances.clone())).eq([(2, 0..1), (7, 1..3)]));
    /// assert!(instances.iter().map(|rows| rows[11]).eq([19.0, 9.0, 29.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the buffer is a slice that is too small, or a view has more than 256 levels of detail.
    /// Nothing is then written, and each view has no draws.
    #[doc(alias = "render", alias = "cull", alias = "instancing")]
    pub fn draw<'b>(
        &self,
        views: &[DrawView<'_>],
        lists: &'b mut DrawLists,
        buffer: &mut (impl InstanceBuffer + ?Sized),
    ) -> Result<Drawn<'b>, SceneError>
    where
        'a: 'b,
    {
        let (scene, count) = (self.scene, views.len());
        lists.start(scene.kernels, count);
        if let Some(levels) = views.iter().map(DrawView::levels).find(|&levels| levels > MAX_LEVELS)
        {
            return Err(SceneError::TooManyLevels(levels));
        }
        for (view, reach) in views.iter().zip(&mut lists.reaches) {
            find_pages(scene.kernels, self.scope_of_views(), view, reach);
        }
        let (kernels, part) = lists.share_pages(scene);
        let (reaches, parts) = (&lists.reaches, lists.pages.chunks(part));
        let seen = &mut lists.seen[..parts.len() * count];
        kernels.share(parts.zip(seen.chunks_mut(count.max(1))), |(pages, seen)| {
            cull(kernels, self.scope_of_views(), views, reaches, pages, seen);
        });

        let (parts, len) = (seen.len(), seen.iter().map(|seen| seen.len).sum::<usize>());
        let needed = len.saturating_mul(lists.stride);
        let bytes = buffer.bytes(needed);
        if bytes.len() < needed {
            return Err(SceneError::BufferTooSmall { needed, len: bytes.len() });
        }
        finish(kernels, scene, views, lists, parts, &mut bytes[..needed]);
        Ok(Drawn { scene, lists })
    }
}

impl DrawLists {
    /// Leaves so many views with no draws.
    #[inline]
    fn start(&mut self, kernels: Kernels, views: usize) {
        let kernels = kernels.alone();
        self.lists.resize_with(self.lists.len().max(views), || List::new(kernels));
        self.reaches.resize_with(self.lists.len(), Reach::default);
        self.views = views;
        for list in &mut self.lists {
            list.draws.clear();
            list.instances = 0..0;
            list.blended.1.set_kernels(kernels);
        }
    }

    /// Lists the pages that any view reaches. Returns the kernels for so many, and how many make a part.
    #[inline]
    fn share_pages(&mut self, scene: &Scene) -> (Kernels, usize) {
        self.reached.truncate(0);
        self.reached.resize(scene.pages.list.len(), false);
        self.reaches[..self.views].iter().for_each(|reach| self.reached |= &reach.touched);
        self.reached.indices_into(&mut self.pages);
        let (kernels, parts) = match scene.kernels.threads_for(self.pages.len() * 2 * SEATS) {
            1 => (scene.kernels.alone(), 1),
            threads => {
                (scene.kernels, threads.saturating_mul(PARTS_FOR_A_THREAD).min(self.pages.len()))
            }
        };
        self.seen.resize_with(self.seen.len().max(parts * self.views), Seen::default);
        (kernels, self.pages.len().div_ceil(parts).max(1))
    }
}

compiled! {
    /// Sorts and packs the first `parts` of what was seen.
    fn finish(
        kernels: Kernels,
        scene: &Scene,
        views: &[DrawView<'_>],
        lists: &mut DrawLists,
        parts: usize,
        bytes: &mut [u8],
    ) {
        let (layout, stride, offset) = (lists.layout, lists.stride, lists.offset);
        let DrawLists { lists, slots, seen, .. } = lists;
        let seen_by = |view: usize| seen[..parts].iter().skip(view).step_by(views.len());
        slots.resize(bytes.len() / stride, 0);
        let (mut rest, mut end) = (&mut slots[..], 0);
        let jobs = views.iter().zip(&mut *lists).enumerate().map(move |(number, (view, list))| {
            let len: usize = seen_by(number).map(|seen| seen.len).sum();
            (list.instances, end) = (end..end + len, end + len);
            (view, list, seen_by(number), rest.split_off_mut(..len).expect("there is room"))
        });
        kernels.share(jobs, |(view, list, seen, slots)| list.sort(view, seen, slots));

        let size = slots.len().div_ceil(kernels.threads_for(slots.len())).max(1);
        kernels.share(bytes.chunks_mut(stride * size).enumerate(), |(job, bytes)| {
            let slots = &slots[job * size..][..bytes.len() / stride];
            let mut packer = Packer::new(scene, slots, bytes, (layout, stride, offset));
            views.iter().zip(&*lists).for_each(|(view, list)| packer.pack(list, job * size, view.eye));
        });
    }
}
