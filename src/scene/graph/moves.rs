//! Moving nodes, one at a time or in bulk, and moving the origin.

use core::borrow::Borrow;

use arrayvec::ArrayVec;
use swathe_simd::shared::prefetch;

use super::page::Slot;
use super::{NodeId, NodeIds, Scene, SceneError};
use crate::checks::check_lengths;
use crate::data::view::Entities;
use crate::data::{Element, View};
use crate::{Aabb, DVec3, Input, Position, Quat, Transform, Vec3};

/// How many nodes an edit in bulk asks for the memory of at once.
const BLOCK: usize = 64;
/// The entries of so many are still in the cache once all have been checked.
const CACHED_EDITS: usize = 4096;

/// # Moving
///
/// An edit in bulk takes its values in any layout, or one for all, and is quicker than a loop.
/// Value `i` is for the `i`th of the nodes.
///
/// # Errors
///
/// Each fails if any handle is stale, and then moves no node.
///
/// # Panics
///
/// An edit in bulk panics, before it changes anything, if the lengths differ.
#[allow(clippy::missing_errors_doc, reason = "they share one section")]
impl Scene {
    /// Gives a node a local transform. A root keeps its position in `f64` along each axis on which
    /// the translation is the one that it has.
    #[inline]
    pub fn set_local(&mut self, node: NodeId, local: Transform) -> Result<(), SceneError> {
        let slot = self.find_to_edit(node)?;
        self.put_local(node.index, slot, local);
        Ok(())
    }

    /// Gives a node a translation in its parent's space, or a root one from the origin.
    #[doc(alias = "localPosition")]
    #[inline]
    pub fn set_translation(&mut self, node: NodeId, translation: Vec3) -> Result<(), SceneError> {
        let slot = self.find_to_edit(node)?;
        self.put_translation(node.index, slot, translation);
        Ok(())
    }

    /// Gives a node a rotation in its parent's space.
    #[doc(alias = "localRotation")]
    #[inline]
    pub fn set_rotation(&mut self, node: NodeId, rotation: Quat) -> Result<(), SceneError> {
        let slot = self.find_to_edit(node)?;
        self.local_mut(slot).rotation = rotation;
        Ok(())
    }

    /// Gives a root a position in `f64`. It fails for a node that has a parent.
    #[inline]
    pub fn set_position(
        &mut self,
        root: NodeId,
        position: impl Position,
    ) -> Result<(), SceneError> {
        self.table.find(root)?.position().ok_or(SceneError::NotARoot)?;
        let slot = self.find_to_edit(root)?;
        self.put_root(root.index, slot, position.position());
        Ok(())
    }

    /// [`set_local`](Self::set_local) for many nodes.
    #[track_caller]
    pub fn set_locals(
        &mut self,
        nodes: impl NodeIds,
        locals: impl Input<Transform>,
    ) -> Result<(), SceneError> {
        self.edit_each("Scene::set_locals", nodes, locals.view(), Self::put_local)
    }

    /// [`set_translation`](Self::set_translation) for many nodes.
    #[track_caller]
    pub fn set_translations(
        &mut self,
        nodes: impl NodeIds,
        translations: impl Input<Vec3>,
    ) -> Result<(), SceneError> {
        self.edit_each("Scene::set_translations", nodes, translations.view(), Self::put_translation)
    }

    /// [`set_rotation`](Self::set_rotation) for many nodes.
    #[track_caller]
    pub fn set_rotations(
        &mut self,
        nodes: impl NodeIds,
        rotations: impl Input<Quat>,
    ) -> Result<(), SceneError> {
        self.edit_each(
            "Scene::set_rotations",
            nodes,
            rotations.view(),
            |scene, _, slot, rotation| {
                scene.local_mut(slot).rotation = rotation;
            },
        )
    }

    /// [`set_position`](Self::set_position) for many roots.
    #[track_caller]
    pub fn set_positions(
        &mut self,
        roots: impl NodeIds,
        positions: &[impl Position],
    ) -> Result<(), SceneError> {
        let (name, roots, mut positions) =
            ("Scene::set_positions", roots.into_iter(), positions.iter());
        check_lengths(name, self.check_each(roots.clone())?, positions.len());
        if roots.clone().any(|root| self.table[root.borrow().index].parent().is_some()) {
            return Err(SceneError::NotARoot);
        }
        self.edit_each(name, roots, View::shared(0_u32), |scene, root, slot, _| {
            scene.put_root(root, slot, positions.next().expect("the lengths are equal").position());
        })
    }

    /// Moves each node for `dt` seconds at a velocity in its parent's space, by [`DVec3::advance`].
    /// A root keeps the result in `f64`. If `dt` is zero, negative or NaN, none moves.
    #[doc(alias = "Translate", alias = "integrate")]
    #[track_caller]
    pub fn advance(
        &mut self,
        nodes: impl NodeIds,
        velocities: impl Input<Vec3>,
        dt: f32,
    ) -> Result<(), SceneError> {
        self.edit_each("Scene::advance", nodes, velocities.view(), |scene, node, slot, velocity| {
            if dt > 0.0 {
                if let Some(position) = scene.table[node].position() {
                    scene.put_root(node, slot, position.advance(velocity, dt));
                } else {
                    let Transform { translation, .. } = scene.local_mut(slot);
                    *translation = DVec3::from(*translation).advance(velocity, dt).as_vec3();
                }
            }
        })
    }

    /// Checks the nodes, and then gives `edit` each one's index, slot and value.
    ///
    /// Each step from a handle to its transform may miss the cache, so a whole block takes it together.
    #[inline]
    #[track_caller]
    pub(super) fn edit_each<T: Element>(
        &mut self,
        name: &str,
        nodes: impl NodeIds,
        values: View<'_, T>,
        mut edit: impl FnMut(&mut Self, u32, Slot, T),
    ) -> Result<(), SceneError> {
        let nodes = nodes.into_iter();
        let len = self.check_each(nodes.clone())?;
        check_lengths(name, len, values.len().unwrap_or(len));
        self.upkeep.ledger.is_edited |= len > 0;
        self.upkeep.ledger.moves += len;
        let (mut first, mut slots, mut staged) = (0, [Slot(0); BLOCK], [T::zeroed(); BLOCK]);
        in_blocks(nodes.take(len), |block| {
            if len > CACHED_EDITS {
                block.iter().for_each(|&node| self.table.prefetch(node));
            }
            for (slot, &node) in slots.iter_mut().zip(block) {
                *slot = self.table.find(node)?.slot();
                prefetch(&self.pages[slot.page()].groups[0]);
                prefetch(&self.pages[slot.page()].seats.dirty);
            }
            values.read(&Entities::Run(first..first + block.len()), &mut staged);
            first += block.len();
            for &slot in &slots[..block.len()] {
                prefetch(&self.pages.group(slot).locals[slot.lane()].translation);
            }
            for ((node, &slot), &value) in block.iter().zip(&slots).zip(&staged) {
                edit(self, node.index, slot, value);
            }
            Ok(())
        })
    }

    /// Returns how many the nodes are, if none is stale.
    #[inline]
    pub(super) fn check_each(&self, nodes: impl NodeIds) -> Result<usize, SceneError> {
        let mut len = 0;
        in_blocks(nodes, |block| {
            len += block.len();
            block.iter().for_each(|&node| self.table.prefetch(node));
            block.iter().try_for_each(|&node| self.table.find(node).map(|_| ()))
        })?;
        Ok(len)
    }

    #[inline]
    pub(super) fn find_to_edit(&mut self, node: NodeId) -> Result<Slot, SceneError> {
        let slot = self.table.find(node)?.slot();
        self.upkeep.ledger.is_edited = true;
        self.upkeep.ledger.moves += 1;
        Ok(slot)
    }

    /// Marks a node as moved, and lends its local transform.
    #[inline]
    pub(super) fn local_mut(&mut self, slot: Slot) -> &mut Transform {
        self.pages.edit(slot.page()).seats.dirty |= slot.bit();
        &mut self.pages.group_mut(slot).locals[slot.lane()]
    }

    #[inline]
    fn put_local(&mut self, node: u32, slot: Slot, local: Transform) {
        self.put_translation(node, slot, local.translation);
        let Transform { rotation, scale, .. } = self.local_mut(slot);
        (*rotation, *scale) = (local.rotation, local.scale);
    }

    #[inline]
    fn put_translation(&mut self, node: u32, slot: Slot, translation: Vec3) {
        let old = core::mem::replace(&mut self.local_mut(slot).translation, translation);
        if let Some(kept) = self.table[node].position() {
            self.put_root(node, slot, self.edited(kept, old, translation));
        }
    }

    /// Returns a root's position once its translation has changed. The axes that have not stay in `f64`.
    #[inline]
    pub(super) fn edited(&self, position: DVec3, old: Vec3, new: Vec3) -> DVec3 {
        let (kept, mut position) = (position.to_array(), self.absolute(new).to_array());
        for axis in (0..3).filter(|&axis| old[axis].to_bits() == new[axis].to_bits()) {
            position[axis] = kept[axis];
        }
        position.into()
    }

    #[inline]
    pub(super) fn put_root(&mut self, root: u32, slot: Slot, position: DVec3) {
        self.table[root].set_position(position);
        self.local_mut(slot).translation = position.relative_to(self.origin);
    }

    /// Adds the origin, in a way that keeps the sign of a zero.
    #[inline]
    pub(super) fn absolute(&self, offset: Vec3) -> DVec3 {
        DVec3::from(offset) - (DVec3::ZERO - self.origin)
    }
}

#[inline]
pub(super) fn in_blocks(
    nodes: impl NodeIds,
    mut take: impl FnMut(&[NodeId]) -> Result<(), SceneError>,
) -> Result<(), SceneError> {
    let mut nodes = nodes.into_iter().map(|node| *node.borrow());
    loop {
        let mut block = ArrayVec::<_, BLOCK>::new();
        block.extend(nodes.by_ref().take(BLOCK));
        take(&block)?;
        if !block.is_full() {
            return Ok(());
        }
    }
}

/// # Large worlds
impl Scene {
    /// Returns the point that all `f32` coordinates in world space are measured from. It starts at zero.
    #[inline]
    #[must_use]
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// Moves the origin. The roots keep their positions, so no error builds up, but every node's
    /// world transform changes, and the next update takes time for all.
    ///
    /// # Errors
    ///
    /// If the origin is not finite.
    #[doc(alias = "floating origin", alias = "rebase")]
    #[cfg_attr(not(precompiled), inline)]
    pub fn set_origin(&mut self, origin: DVec3) -> Result<(), SceneError> {
        if !origin.is_finite() {
            return Err(SceneError::OriginNotFinite);
        } else if origin == self.origin {
            return Ok(());
        }
        let shift = core::mem::replace(&mut self.origin, origin).relative_to(origin);
        for index in 0..self.table.end() {
            if let Some(entry) = self.table.get(index)
                && let Some(position) = entry.position()
            {
                self.local_mut(entry.slot()).translation = position.relative_to(origin);
            }
        }
        for page in 0..self.pages.list.len() {
            let Aabb { min, max } = self.pages[page].home;
            let home = Aabb::new(min + shift, max + shift);
            if home.is_finite() {
                self.pages[page].home = home;
            }
        }
        self.pages.index_homes();
        self.upkeep.ledger.is_edited = true;
        Ok(())
    }

    /// Moves the origin to `eye` if that is more than `reach` from it, and returns `eye` as measured
    /// from the origin, for the camera. Call it at the start of each frame. With a reach of 1,000,
    /// what is near the eye is placed to within 0.0001.
    ///
    /// # Errors
    ///
    /// If `eye` is not finite.
    #[inline]
    pub fn follow(&mut self, eye: DVec3, reach: f32) -> Result<Vec3, SceneError> {
        if !eye.is_finite() || eye.distance(self.origin) > reach {
            self.set_origin(eye)?;
        }
        Ok(eye.relative_to(self.origin))
    }
}
