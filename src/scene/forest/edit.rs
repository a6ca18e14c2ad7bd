//! Adding, removing and moving nodes.

use core::cmp::Reverse;

use crate::scene::Locals;
use crate::scene::links::{NONE, node_or_none};
use crate::scene::propagation::LocalViews;
use crate::{Affine3, Forest, HierarchyError, Mask};

impl Forest {
    /// Adds a node as a child of `parent`, or as a root, and returns its index.
    ///
    /// That is the lowest free index, if one is free. Otherwise it is the old [`len`](Self::len), and
    /// your arrays must grow with the forest.
    ///
    /// # Errors
    ///
    /// If there is no such parent, or no index is left below `2^32 - 1`.
    #[doc(alias = "spawn")]
    pub fn insert(&mut self, parent: Option<usize>) -> Result<usize, HierarchyError> {
        self.require(parent)?;
        let node = match self.free.pop() {
            Some(Reverse(node)) => node as usize,
            None if self.len() == NONE as usize => return Err(HierarchyError::TooManyNodes),
            None => {
                self.links.grow();
                self.line.push(0);
                self.masks().into_iter().for_each(|mask| mask.push(false));
                self.len() - 1
            }
        };
        self.links.set_used(node, true);
        self.links.attach(node, parent);
        self.stale.set(node, true);
        Ok(node)
    }

    /// Makes room for the length to grow by `additional`, so that no edit has to allocate.
    pub fn reserve(&mut self, additional: usize) {
        self.links.reserve(additional);
        self.line.reserve(additional);
        self.free.reserve(self.len() - self.free.len() + additional);
        self.masks().into_iter().for_each(|mask| mask.reserve(additional));
    }

    /// Removes one node. Its children become roots, with the local transforms that they have.
    ///
    /// # Errors
    ///
    /// If there is no such node.
    pub fn remove(&mut self, node: usize) -> Result<(), HierarchyError> {
        self.require(Some(node))?;
        while let Some(child) = self.links.first_child(node) {
            self.links.detach(child);
            self.stale.set(child, true);
        }
        self.remove_leaf(node);
        Ok(())
    }

    /// Removes a node and its descendants, and returns how many they were. To learn which, walk
    /// its [`subtree`](Self::subtree) first.
    ///
    /// # Errors
    ///
    /// If there is no such node.
    #[doc(alias = "despawn", alias = "Destroy")]
    pub fn remove_subtree(&mut self, node: usize) -> Result<usize, HierarchyError> {
        self.require(Some(node))?;
        self.links.detach(node);
        let (mut next, mut count) = (Some(node), 0);
        while let Some(node) = next {
            next = self.links.first_child(node);
            if next.is_none() {
                next = node_or_none(self.links.parents[node]);
                self.remove_leaf(node);
                count += 1;
            }
        }
        Ok(count)
    }

    /// Makes `node` a child of `parent`, or a root. Its descendants go with it. Naming the
    /// parent that it has changes nothing.
    ///
    /// The check for a cycle takes time for the depth of `parent` or the size of the subtree,
    /// whichever is less. The place among the siblings takes no more steps than they are many, and
    /// few if one has an index near `node`.
    ///
    /// # Errors
    ///
    /// If either node does not exist, or `parent` is `node` or one of its descendants. The forest is
    /// then as it was.
    #[doc(alias = "SetParent", alias = "reparent")]
    pub fn set_parent(&mut self, node: usize, parent: Option<usize>) -> Result<(), HierarchyError> {
        self.check_move(node, parent)?;
        self.move_node(node, parent);
        Ok(())
    }

    /// [`set_parent`](Self::set_parent), returning the local transform that keeps `node` where it
    /// is in the world. Store that among your locals. It can have shear, which a
    /// [`Transform`](crate::Transform) drops.
    ///
    /// It works from the `locals` of both nodes' ancestors, so it needs no propagation first, and
    /// takes time for their depth.
    ///
    /// ```
    /// # use swathe::{Forest, Kernels, Transform, Vec3};
    /// let mut forest = Forest::new(Kernels::detect(), [None, None])?;
    /// let (lift, rider) = (0, 1);
    /// let mut locals = [Transform::from_xyz(0.0, 10.0, 0.0), Transform::from_xyz(1.0, 12.0, 0.0)];
    /// locals[rider] = Transform::from_affine3(forest.set_parent_keeping_pose(rider, Some(lift), &locals)?);
    /// assert_eq!(locals[rider].translation, Vec3::new(1.0, 2.0, 0.0));
    /// # Ok::<(), swathe::HierarchyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `set_parent`, or if the world transform of `parent` has no inverse.
    ///
    /// # Panics
    ///
    /// If `locals` is not as long as the forest.
    #[doc(alias = "worldPositionStays")]
    #[track_caller]
    pub fn set_parent_keeping_pose<Form>(
        &mut self,
        node: usize,
        parent: Option<usize>,
        locals: impl Locals<Form>,
    ) -> Result<Affine3, HierarchyError> {
        let locals = locals.views();
        locals.check_lengths("set_parent_keeping_pose", self.len());
        self.check_move(node, parent)?;
        let local = match parent {
            _ if parent == self.parent(node) => locals.get(node),
            None => self.pose(node, &locals),
            Some(parent) => {
                let frame = self.pose(parent, &locals);
                frame.try_inverse().ok_or(HierarchyError::NoInverse { node: parent })?;
                Affine3::change_of_basis(&self.pose(node, &locals), &frame)
            }
        };
        self.move_node(node, parent);
        Ok(local)
    }

    /// Works out one world transform, with the bits that propagation gives.
    fn pose(&mut self, node: usize, locals: &LocalViews<'_>) -> Affine3 {
        let mut depth = 0;
        for (slot, node) in self.line.iter_mut().zip(self.links.lineage(node)) {
            (*slot, depth) = (node as u32, depth + 1);
        }
        let from_root = self.line[..depth].iter().rev().map(|&node| locals.get(node as usize));
        from_root.reduce(|parent, local| parent * local).expect("the line starts with the node")
    }

    fn masks(&mut self) -> [&mut Mask; 3] {
        [&mut self.stale, &mut self.waiting, &mut self.parts.held_back]
    }

    fn remove_leaf(&mut self, node: usize) {
        self.links.detach(node);
        self.links.set_used(node, false);
        self.free.push(Reverse(node as u32));
    }

    fn move_node(&mut self, node: usize, parent: Option<usize>) {
        if parent != self.parent(node) {
            self.links.detach(node);
            self.links.attach(node, parent);
            self.stale.set(node, true);
        }
    }

    fn check_move(&self, node: usize, parent: Option<usize>) -> Result<(), HierarchyError> {
        self.require(Some(node))?;
        self.require(parent)?;
        let Some(parent) = parent else { return Ok(()) };
        // A climb that is to meet `node` stays within its subtree, so it takes no more steps than
        // that has nodes. Walking the subtree alongside ends a climb that cannot.
        let mut climb = self.links.lineage(parent).zip(self.links.subtree(node));
        if climb.any(|(ancestor, _)| ancestor == node) {
            return Err(HierarchyError::Cycle { node });
        }
        Ok(())
    }

    fn require(&self, node: Option<usize>) -> Result<(), HierarchyError> {
        match node {
            Some(node) if !self.contains(node) => Err(HierarchyError::NoSuchNode { node }),
            _ => Ok(()),
        }
    }
}
