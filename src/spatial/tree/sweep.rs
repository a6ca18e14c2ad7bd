//! Updating a tree in which most entities have moved, by going through all its nodes in order.
//!
//! Threads take a page of nodes each, and write only to that. Whatever changes the tree's shape is
//! left for [`settle`](Tree::settle), so the tree comes out the same with any number of threads.

use swathe_simd::layout;
use swathe_simd::shared::{enclosing, prefetch};

use super::level::{Level, Node};
use super::nodes::{CLUSTERS, LEAVES, Tree};
use super::refit::jumped;
use crate::engine::dispatched;
use crate::lanes::AabbxN;
use crate::spatial::bits::lanes_of;
use crate::spatial::walk::{Boxes, gather_boxes};
use crate::{Aabb, Kernels, Vec3};

impl Tree {
    /// Returns the kernels for an update. A smaller tree fits in one core's caches, and passing its
    /// nodes between cores would cost all that threads gain.
    #[inline]
    pub(super) fn updaters(&self) -> Kernels {
        if self.kernels.threads_for(self.held / 8) > 1 {
            self.kernels
        } else {
            self.kernels.alone()
        }
    }

    /// Gives every entity in a leaf its box from `boxes`, and lists no leaves.
    #[inline]
    pub(super) fn write_leaves(&mut self, new: &[Aabb]) {
        let (kernels, Level { boxes, nodes, .. }) = (self.updaters(), &mut self.levels[LEAVES]);
        kernels.share(boxes.pages_mut().zip(nodes.pages_mut()), |(boxes, nodes)| {
            write_page(kernels, boxes, nodes, new);
        });
    }

    /// Gives each cluster the boxes of its leaves. It lists the clusters, and the leaves that need more.
    #[inline]
    pub(super) fn refit_clusters(&mut self) {
        let (kernels, drift) = (self.updaters(), self.upkeep.drift);
        let [leaves, Level { boxes, nodes, .. }] =
            self.levels.get_disjoint_mut([LEAVES, CLUSTERS]).expect("they differ");
        let pages = boxes.pages_mut().zip(nodes.pages_mut());
        kernels.share(pages, |(boxes, nodes)| refit_page(kernels, boxes, nodes, leaves, drift));

        for cluster in 0..self.levels[CLUSTERS].nodes.len {
            let Node { children, unsettled, len, .. } = self.levels[CLUSTERS].nodes[cluster];
            if len > 0 {
                self.levels[LEAVES].stale.extend(lanes_of(unsettled.into()).map(|it| children[it]));
                self.list_stale(CLUSTERS, cluster);
            }
        }
    }
}

dispatched! {
    fn write_page(leaves: &mut [Boxes], nodes: &[Node], boxes: &[Aabb]) {
        for (position, (leaf, node)) in leaves.iter_mut().zip(nodes).enumerate() {
            if let Some(later) = nodes.get(position + 3) {
                later.children().iter().for_each(|&it| prefetch(&boxes[it as usize]));
            }
            if node.len > 0 {
                // A spare lane may name an index that is gone.
                let indices = node.children.map(|index| index.min(boxes.len() as u32 - 1));
                let fetched = gather_boxes::<L>(boxes, &indices);
                let in_use = layout::first_lanes::<L>(node.len.into());
                leaf.store(&AabbxN::select(in_use, fetched, Aabb::EMPTY.into()));
            }
        }
    }
}

dispatched! {
    fn refit_page(clusters: &mut [Boxes], nodes: &mut [Node], leaves: &Level, drift: Vec3) {
        for (position, cluster) in clusters.iter_mut().enumerate() {
            if let Some(later) = nodes.get(position + 1) {
                later.children().iter().for_each(|&leaf| leaves.prefetch(leaf));
            }
            let mut unsettled = 0;
            for (lane, &leaf) in nodes[position].children().iter().enumerate() {
                let (boxes, in_use) = (leaves.boxes[leaf].load::<L>(), leaves.nodes[leaf].lanes());
                match jumped(boxes, cluster.get(lane), drift) & in_use {
                    0 => cluster.set(lane, enclosing(boxes)),
                    _ => unsettled |= 1 << lane,
                }
            }
            nodes[position].unsettled = unsettled;
        }
    }
}
