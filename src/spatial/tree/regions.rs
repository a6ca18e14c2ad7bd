//! Listing the entities in a region.
//!
//! A leaf's boxes get the very test that the brute-force pass makes. The boxes above get a test that
//! errs outwards by more than any rounding, so it drops nothing that the other would keep. All that
//! is under a box well inside the region is listed with no test.

use swathe_scalar::shared::{CULLING_SLACK, FrustumTest, SQUARE_SLACK, TINY_SQUARE, frustum_test};

use super::nodes::{CLUSTERS, LEAVES, MAX_LEVELS, Tree, is_usable};
use super::scope::Filter;
use crate::engine::dispatched;
use crate::lanes::{AabbxN, SpherexN};
use crate::spatial::LANES;
use crate::spatial::found::{Sink, lanes_of, square_with_slack};
use crate::{Aabb, Cone, Frustum, LaneMask, Lanes, Sphere, Vec3, Vec3xN};

trait Region {
    /// Returns which boxes may have one of the region's entities within them, and which surely have
    /// no others.
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask);
    /// Returns which entities are in the region.
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask;
}

impl Region for Aabb {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        (
            self.keeps(boxes),
            ordered(self.min.into(), boxes.min) & ordered(boxes.max, self.max.into()),
        )
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        overlap(*self, boxes)
    }
}

/// [`Aabb::overlaps`] for boxes that are each usable or `EMPTY`.
#[inline(always)]
pub(super) fn overlap<L: Lanes>(one: Aabb, others: AabbxN<L>) -> L::Mask {
    ordered(one.min.into(), others.max) & ordered(others.min, one.max.into())
}

#[inline(always)]
fn ordered<L: Lanes>(low: Vec3xN<L>, high: Vec3xN<L>) -> L::Mask {
    low.x.cmple(high.x) & low.y.cmple(high.y) & low.z.cmple(high.z)
}

impl Region for Sphere {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        let (below, above) = (boxes.min - self.center, -(boxes.max - self.center));
        let nearest = below.max(above).max(Vec3::ZERO.into()).length_squared();
        let furthest = below.min(above).length_squared();
        (
            nearest.cmple(square_with_slack(self.radius)),
            (furthest * SQUARE_SLACK + TINY_SQUARE).cmplt(self.radius * self.radius),
        )
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        // A spare lane's infinities would take the test's slow way.
        let boxes = AabbxN::select(boxes.is_empty(), Aabb::new(Vec3::NAN, Vec3::NAN).into(), boxes);
        SpherexN::splat(*self).overlaps_aabb(boxes)
    }
}

impl Region for FrustumTest<'_> {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        let (min, max) = (boxes.min - self.anchor, boxes.max - self.anchor);
        let (center, half) = ((max + min) * 0.5, (max - min) * 0.5);
        // It is infinite wherever an entity's own test could overflow, and then settles nothing.
        let slack = (center.abs() + half).element_sum() * 4.0 * CULLING_SLACK + TINY_SQUARE;
        let [mut nearest, mut furthest] = [L::splat(f32::NEG_INFINITY); 2];
        for side in self.first.iter().chain(self.rest) {
            if side.normal != Vec3::ZERO {
                let beyond = Vec3xN::<L>::splat(side.normal).dot(center) + side.d;
                let thickness = Vec3xN::<L>::splat(side.normal.abs()).dot(half);
                nearest = nearest.max(beyond - thickness);
                furthest = furthest.max(beyond + thickness);
            }
        }
        (!nearest.cmpgt(slack), furthest.cmplt(-slack))
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        boxes.passes_exact_test(self)
    }
}

impl Region for Cone {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        // The sphere around a box reaches at most the root of 2 times as far from the centre of a
        // box that holds it as that box's corners do.
        let center = boxes.center();
        let slack = (center.abs() * 1e-6 + (center - self.apex()).abs() * 2e-5).element_sum();
        let radius = boxes.half_size().length() * 1.5 + slack + 2.0 * Self::APEX_RADIUS;
        let touched = SpherexN::new(center, radius).is_in_cone(self) | !radius.cmplt(f32::INFINITY);
        (touched, L::Mask::splat(false))
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        SpherexN::new(boxes.center(), boxes.half_size().length()).is_in_cone(self)
    }
}

/// Entities on their way to a sink, which takes them many at a time.
struct Outbox<'a, 'b> {
    tree: &'a Tree,
    filter: Filter,
    sink: &'a mut Sink<'b>,
    entities: [u32; 3 * LANES * LANES],
    len: usize,
}

impl Outbox<'_, '_> {
    #[inline]
    fn send(&mut self) {
        let entities = self.entities[..core::mem::take(&mut self.len)].iter().copied();
        if self.filter == Filter::NONE {
            self.sink.extend(entities);
        } else {
            self.sink.extend(entities.filter(|&entity| self.filter.admits(self.tree, entity)));
        }
    }
}

impl Tree {
    #[inline(always)]
    fn list<L: Lanes>(&self, region: &impl Region, filter: Filter, sink: &mut Sink<'_>) {
        let mut outbox = Outbox { tree: self, filter, sink, entities: [0; _], len: 0 };
        // Each node to visit, with its level and whether it is wholly inside.
        let mut visits = [(0, 0, false); (LANES - 1) * MAX_LEVELS];
        visits[0] = (self.root, self.top as u8, false);
        let (leaves, mut count) = (&self.levels[LEAVES], 1);
        while count > 0 {
            count -= 1;
            let (number, level, is_inside) = visits[count];
            let node = &self.levels[usize::from(level)].nodes[number];
            if !filter.may_admit(node) {
                continue;
            }
            let (mut touched, mut inside) = (node.lanes(), u32::MAX);
            if !is_inside {
                let masks =
                    region.sort_out(self.levels[usize::from(level)].boxes[number].load::<L>());
                (touched, inside) = (touched & masks.0.bitmask(), masks.1.bitmask());
            }
            if usize::from(level) > CLUSTERS {
                for lane in lanes_of(touched) {
                    visits[count] = (node.children[lane], level - 1, inside >> lane & 1 == 1);
                    count += 1;
                }
                continue;
            }

            let mut len = outbox.len;
            for lane in lanes_of(touched & inside) {
                let leaf = &leaves.nodes[node.children[lane]];
                outbox.entities[len..].as_chunks_mut().0[0] = leaf.children;
                len += usize::from(leaf.len);
            }
            for lane in lanes_of(touched & !inside) {
                let leaf = &leaves.nodes[node.children[lane]];
                let kept = region.keeps(leaves.boxes[node.children[lane]].load::<L>()).bitmask();
                for (lane, &entity) in leaf.children.iter().enumerate() {
                    outbox.entities[len] = entity;
                    len += ((kept & leaf.lanes()) >> lane & 1) as usize;
                }
            }
            outbox.len = len;
            if len + LANES * LANES > outbox.entities.len() {
                outbox.send();
            }
        }
        outbox.send();
    }
}

dispatched! {
    pub(super) fn in_frustum(tree: &Tree, filter: Filter, frustum: &Frustum, sink: &mut Sink<'_>) {
        sink.reset(tree.slots.len());
        tree.list::<L>(&frustum_test(frustum), filter, sink);
        let is_kept = |&&(entity, aabb): &&(u32, Aabb)| {
            filter.admits(tree, entity) && frustum.intersects_aabb(aabb)
        };
        sink.extend(tree.loose.iter().filter(is_kept).map(|&(entity, _)| entity));
    }
}

dispatched! {
    pub(super) fn in_aabb(tree: &Tree, filter: Filter, aabb: Aabb, sink: &mut Sink<'_>) {
        sink.reset(tree.slots.len());
        if is_usable(aabb) {
            tree.list::<L>(&aabb, filter, sink);
        }
    }
}

dispatched! {
    pub(super) fn in_sphere(tree: &Tree, filter: Filter, sphere: Sphere, sink: &mut Sink<'_>) {
        sink.reset(tree.slots.len());
        if sphere.center.is_finite() && (0.0..f32::INFINITY).contains(&sphere.radius) {
            tree.list::<L>(&sphere, filter, sink);
        }
    }
}

dispatched! {
    pub(super) fn in_cone(tree: &Tree, filter: Filter, cone: &Cone, sink: &mut Sink<'_>) {
        sink.reset(tree.slots.len());
        tree.list::<L>(cone, filter, sink);
    }
}
