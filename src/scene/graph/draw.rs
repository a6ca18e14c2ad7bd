//! From views to sorted draws and packed instances.

use alloc::vec::Vec;
use core::ops::Range;

use swathe_scalar::shared::key_recipe;
use swathe_simd::shared::prefetch;

use super::cull::{Reach, Seen, cull, find_pages};
use super::lists::{Draw, DrawLists, Drawn, InstanceBuffer, List};
use super::page::{SEATS, Slot};
use super::view::{DrawView, Order};
use super::{NodeFilter, PARTS_FOR_A_THREAD, Scene, SceneError, SceneQuery};
use crate::draw::pack_scattered;
use crate::engine::compiled;
use crate::spatial::bits::LANES;
use crate::{DrawKeys, Kernels, Slots, SortOrder, Sorter};

/// With no more levels than this, a mesh and a level make one `u32`.
const MAX_LEVELS: usize = 256;
/// The matrices of so many nodes that are near each other stay in the CPU's cache and its TLB.
const BAND: usize = 8192;
/// A draw is not cut into pieces of fewer instances.
const PIECE: usize = 32;
/// How many matrices a large view asks for before it packs them.
const BLOCK: usize = 64;

/// # Draw lists
impl<'a, F: NodeFilter + Sync> SceneQuery<'a, F> {
    /// Culls the nodes that have meshes for each view, chooses their levels of detail, sorts them
    /// into instanced draws, and packs their matrices into `buffer`, relative to the view's eye.
    ///
    /// The order of instances whose sort keys are equal is left open.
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
            find_pages(scene.kernels, self.scope(), view, reach);
        }
        let (kernels, part) = lists.share_pages(scene);
        let (reaches, parts) = (&lists.reaches, lists.pages.chunks(part));
        let seen = &mut lists.seen[..parts.len() * count];
        kernels.share(parts.zip(seen.chunks_mut(count.max(1))), |(pages, seen)| {
            cull(kernels, self.scope(), views, reaches, pages, seen);
        });

        let (parts, len) = (seen.len(), seen.iter().map(|seen| seen.slots.len()).sum::<usize>());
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
        self.lists.resize_with(self.lists.len().max(views), || List {
            draws: Vec::new(),
            instances: 0..0,
            keys: (Vec::new(), Sorter::new(kernels)),
            blended: (Vec::new(), Sorter::new(kernels)),
        });
        self.reaches.resize_with(self.lists.len(), Reach::default);
        self.views = views;
        for list in &mut self.lists {
            list.draws.clear();
            list.instances = 0..0;
            list.keys.1.set_kernels(kernels);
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
            let len: usize = seen_by(number).map(|seen| seen.slots.len()).sum();
            (list.instances, end) = (end..end + len, end + len);
            (view, list, seen_by(number), rest.split_off_mut(..len).expect("there is room"))
        });
        kernels.share(jobs, |(view, list, seen, slots)| list.sort(view, seen, slots));

        let size = slots.len().div_ceil(kernels.threads_for(slots.len())).max(1);
        let pages = &scene.pages.list[..];
        let world = move |it| &pages[Slot(it).page()].group(Slot(it).seat() / LANES).world[Slot(it).lane()];
        kernels.share(bytes.chunks_mut(stride * size).enumerate(), |(job, bytes)| {
            let (first, len) = (job * size, bytes.len() / stride);
            for (view, list) in views.iter().zip(&*lists) {
                list.in_bands(|piece| {
                    let [start, end] = piece.map(|it| it.saturating_sub(first).min(len));
                    for start in (start..end).step_by(BLOCK) {
                        let end = end.min(start + BLOCK);
                        let block = &slots[first..][start..end];
                        if list.instances.len() > BAND {
                            block.iter().for_each(|&slot| prefetch(world(slot)));
                        }
                        let into = Slots::new(&mut bytes[start * stride..end * stride], stride, offset);
                        pack_scattered(layout, block, world, view.eye, into);
                    }
                });
            }
        });
    }
}

impl List {
    /// Gives `take` the start and the end of pieces that cover the instances.
    ///
    /// One draw ranges over the whole view, but its first part lies where every other draw's first
    /// part does. So this takes the first part of each, then the second, and so on.
    #[inline]
    fn in_bands(&self, mut take: impl FnMut([usize; 2])) {
        let len = self.instances.len();
        let bands = (len / BAND).min(len / PIECE / self.draws.len().max(1));
        if bands < 2 {
            return take([self.instances.start, self.instances.end]);
        }
        for band in 0..bands {
            for draw in &self.draws {
                let [start, end] = [draw.instances.start, draw.instances.end].map(|it| it as usize);
                let size = (end - start).div_ceil(bands).max(PIECE);
                if start + band * size < end {
                    take([start + band * size, end.min(start + (band + 1) * size)]);
                }
            }
        }
    }

    /// Fills `slots` with what a view has `seen`, in its order, and finds the draws.
    #[inline]
    fn sort<'a>(
        &mut self,
        view: &DrawView<'_>,
        seen: impl Iterator<Item = &'a Seen> + Clone,
        slots: &mut [u32],
    ) {
        seen.clone().fold(0, |start, seen| {
            slots[start..][..seen.slots.len()].copy_from_slice(&seen.slots);
            start + seen.slots.len()
        });
        let (levels, first) = (view.levels() as u32, self.instances.start as u32);
        let draw = |(material, run): (u32, Range<usize>)| Draw {
            mesh: material / levels,
            level: material % levels,
            instances: first + run.start as u32..first + run.end as u32,
        };
        let pairs =
            |seen: &'a Seen| seen.materials.iter().copied().zip(seen.depths.iter().copied());
        let (keys, sorter) = &mut self.keys;
        keys.clear();
        match view.order {
            Order::ByMesh => {
                seen.for_each(|seen| keys.extend_from_slice(&seen.materials));
                sorter.sort(&*keys, SortOrder::Ascending, slots);
                self.draws.extend(sorter.rising_runs(|material| material).map(draw));
            }
            Order::FrontToBack(forward) => {
                // The keys depend only on how many bits the highest material has.
                let bits =
                    seen.clone().map(|seen| seen.materials.iter().fold(0, |all, it| all | it));
                let opaque = DrawKeys::opaque(
                    view.eye,
                    forward,
                    bits.fold(0, |all, it| all | it).saturating_add(1),
                );
                let recipe = key_recipe(&opaque);
                seen.for_each(|seen| {
                    keys.extend(pairs(seen).map(|(material, depth)| recipe.join(material, depth)))
                });
                sorter.sort(&*keys, SortOrder::Ascending, slots);
                self.draws.extend(sorter.rising_runs(|key| opaque.material(key)).map(draw));
            }
            Order::BackToFront(_) => {
                let (keys, sorter) = &mut self.blended;
                keys.clear();
                keys.extend(
                    seen.flat_map(pairs)
                        .map(|(material, depth)| u64::from(depth) << 32 | u64::from(material)),
                );
                sorter.sort(&*keys, SortOrder::Ascending, slots);
                self.draws.extend(sorter.runs(|key| key as u32).map(draw));
            }
        }
    }
}
