//! Carrying a mesh's vertices by a palette.

use core::fmt;

use bytemuck::{Pod, Zeroable, must_cast_slice, must_cast_slice_mut};
use swathe_scalar::shared as single;
use swathe_simd::layout;
use swathe_simd::shared::{
    components, components_mut, prefetch, scatter, skinned_normal, skinned_tangent,
};

use super::{Block, Morph, SkinnedMesh};
use crate::animation::LANES;
use crate::checks::check_lengths;
use crate::data::mask::WORD_BITS;
use crate::data::view::Entities;
use crate::data::{Element, ViewMut};
use crate::engine::dispatched;
use crate::{Affine3, Kernels, Lanes, Output, Vec3, Vec3xN, Vec4};

/// How many blocks early the output is asked for.
const AHEAD: usize = 24;
/// This many blocks have their normals normalized in a loop of their own, where the square roots overlap.
const RUN: usize = 16;

/// Where [`Kernels::skin`] writes: positions, and normals and tangents if they are wanted.
///
/// Each may have any layout, such as the fields of your vertex struct. Plain slices are fastest.
/// Vertices may be written out of order, so copy them to write-combined memory afterwards.
pub struct Skinned<'a> {
    positions: ViewMut<'a, Vec3>,
    normals: Option<ViewMut<'a, Vec3>>,
    tangents: Option<ViewMut<'a, Vec4>>,
}

impl<'a> Skinned<'a> {
    /// Asks for positions.
    #[inline]
    #[must_use]
    pub fn new(positions: &'a mut (impl Output<Vec3> + ?Sized)) -> Self {
        Self { positions: positions.view_mut(), normals: None, tangents: None }
    }

    /// Asks for unit normals too. They stay square to the surface under any scale, and a flattened
    /// surface's may be zero.
    #[inline]
    #[must_use]
    pub fn with_normals(self, normals: &'a mut (impl Output<Vec3> + ?Sized)) -> Self {
        Self { normals: Some(normals.view_mut()), ..self }
    }

    /// Asks for unit tangents too. Where the joints mirror a vertex, its `w` changes sign.
    #[inline]
    #[must_use]
    pub fn with_tangents(self, tangents: &'a mut (impl Output<Vec4> + ?Sized)) -> Self {
        Self { tangents: Some(tangents.view_mut()), ..self }
    }
}

impl Kernels {
    /// Adds the morph targets to each vertex, and carries it by the weighted sum of its joints'
    /// matrices. The results are in the mesh's own order. [`SkinnedMesh`] has an example.
    ///
    /// `morph_weights` has one for each target, or is empty for none. One that is not finite counts
    /// as 0. The pass stays on one thread: give each thread its own characters.
    ///
    /// # Panics
    ///
    /// Before it writes anything, if a length is not what the mesh needs, or the mesh lacks the
    /// normals or the tangents that are asked for.
    #[doc(alias = "BakeMesh", alias = "linear blend skinning")]
    #[track_caller]
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    pub fn skin(
        self,
        mesh: &SkinnedMesh,
        palette: &[Affine3],
        morph_weights: &[f32],
        mut out: Skinned<'_>,
    ) {
        mesh.check_palette("skin", palette.len());
        let (targets, weights) = (mesh.morph_target_count, morph_weights.len());
        assert!(
            weights == 0 || weights == targets,
            "skin: the mesh has {targets} morph targets, not {weights}"
        );
        assert!(out.normals.is_none() || mesh.has_normals(), "skin: the mesh has no normals");
        assert!(out.tangents.is_none() || mesh.has_tangents(), "skin: the mesh has no tangents");
        let lengths = [
            Some(out.positions.len()),
            out.normals.as_ref().map(ViewMut::len),
            out.tangents.as_ref().map(ViewMut::len),
        ];
        for len in lengths.into_iter().flatten() {
            check_lengths("skin", len, mesh.len);
        }

        // A weight of zero would not keep a matrix that is not finite from the other lanes.
        let is_finite =
            must_cast_slice::<_, f32>(palette).iter().fold(true, |all, it| all & it.is_finite());
        if is_finite && !self.dispatcher.is_scalar() {
            skin_blocks(self, mesh, palette, morph_weights, &mut out);
        } else {
            mesh.skin_singly(palette, morph_weights, &mut out);
        }
    }
}

/// Returns the weight of a block's morph, if it has any effect.
#[inline(always)]
fn weight_of(morph: &Morph, weights: &[f32]) -> Option<f32> {
    weights.get(morph.target).copied().filter(|weight| *weight != 0.0 && weight.is_finite())
}

impl SkinnedMesh {
    fn skin_singly(&self, palette: &[Affine3], morph_weights: &[f32], out: &mut Skinned<'_>) {
        for (index, block) in self.blocks.iter().enumerate() {
            let matrices: [Affine3; LANES] = core::array::from_fn(|lane| {
                let add = |sum, (joint, weight): (usize, f32)| sum + palette[joint] * weight;
                self.influences[0].of_vertex(index, lane).fold(Affine3::ZERO, add)
            });
            let morphed = |value: Vec3, list: usize, lane: usize| {
                self.morphs[block.morphs.clone()].iter().fold(value, |sum, morph| {
                    weight_of(morph, morph_weights)
                        .map_or(sum, |it| sum + morph.offsets[list].lane(lane) * it)
                })
            };
            write_any(&mut out.positions, block, &|lane| {
                matrices[lane].transform_point3(morphed(self.positions[index].lane(lane), 0, lane))
            });
            if let Some(normals) = &mut out.normals {
                write_any(normals, block, &|lane| {
                    single::skinned_normal(
                        &matrices[lane].matrix3,
                        morphed(self.normals[index].lane(lane), 1, lane),
                    )
                    .normalize()
                });
            }
            if let Some(tangents) = &mut out.tangents {
                write_any(tangents, block, &|lane| {
                    let tangent = self.tangents[index].lane(lane);
                    let tangent = morphed(tangent.truncate(), 2, lane).extend(tangent.w);
                    single::skinned_tangent(&matrices[lane].matrix3, tangent)
                });
            }
        }
    }
}

dispatched! {
    Natural =>
    fn skin_blocks(mesh: &SkinnedMesh, palette: &[Affine3], morph_weights: &[f32], out: &mut Skinned<'_>) {
        let mut positions = Sink::new(&mut out.positions);
        let (mut normals, mut tangents) = (out.normals.as_mut().map(Sink::new), out.tangents.as_mut().map(Sink::new));
        let (mut rooms, mut carried) = ((None, None, None), [Vec3xN::<L>::zeroed(); RUN]);
        let in_group = L::WIDTH / LANES;
        for (run, blocks) in mesh.blocks.chunks(RUN).enumerate() {
            let (first, groups) = (run * RUN, blocks.len() / in_group);
            let morphing = Morphing { morphs: &mesh.morphs, weights: morph_weights, blocks, first };
            let own_positions = morphing.apply(&mesh.positions, 0, &mut rooms.0);
            let own_normals = if normals.is_some() { morphing.apply(&mesh.normals, 1, &mut rooms.1) } else { &[] };
            let own_tangents = if tangents.is_some() { morphing.apply(&mesh.tangents, 2, &mut rooms.2) } else { &[] };

            for (group, carried) in carried[..groups].iter_mut().enumerate() {
                let (index, blocks) = (first / in_group + group, &blocks[layout::eights_of_group::<L>(group)]);
                positions.prefetch::<L>(index);
                normals.iter().for_each(|normals| normals.prefetch::<L>(index));
                let matrices = mesh.influences[in_group - 1].blend::<L>(index, palette);
                positions.write::<L>(blocks, matrices.transform_point3(load_group::<L, _>(own_positions, group)));
                if normals.is_some() {
                    *carried = skinned_normal(&matrices.matrix3, load_group::<L, _>(own_normals, group));
                }
                if let Some(tangents) = &mut tangents {
                    tangents.prefetch::<L>(index);
                    tangents.write::<L>(blocks, skinned_tangent(&matrices.matrix3, load_group::<L, _>(own_tangents, group)));
                }
            }
            if let Some(normals) = &mut normals {
                for normal in &mut carried[..groups] {
                    *normal = normal.normalize();
                }
                for (group, &normal) in carried[..groups].iter().enumerate() {
                    normals.write::<L>(&blocks[layout::eights_of_group::<L>(group)], normal);
                }
            }
        }
    }
}

#[inline(always)]
fn load_group<L: Lanes, P: Pod>(packets: &[impl Pod], group: usize) -> P {
    layout::load_packets::<L, P>(must_cast_slice(&packets[layout::eights_of_group::<L>(group)]))
}

/// The morph targets of a run of blocks. They are added before the matrices take all the registers.
struct Morphing<'a> {
    morphs: &'a [Morph],
    weights: &'a [f32],
    blocks: &'a [Block],
    first: usize,
}

impl Morphing<'_> {
    /// Returns the run's share of the mesh's `packets`, plus the offsets in that `list` of each morph.
    #[inline(always)]
    fn apply<'a, P: Pod>(
        &self,
        packets: &'a [P],
        list: usize,
        room: &'a mut Option<[P; RUN]>,
    ) -> &'a [P] {
        let packets = &packets[self.first..][..self.blocks.len()];
        if self.weights.is_empty() {
            return packets;
        }
        let sums = &mut room.get_or_insert_with(|| [P::zeroed(); RUN])[..packets.len()];
        for (index, sum) in sums.iter_mut().enumerate() {
            let mut packet = packets[index];
            for morph in &self.morphs[self.blocks[index].morphs.clone()] {
                let Some(weight) = weight_of(morph, self.weights) else { continue };
                let floats = components_mut::<f32, _>(&mut packet);
                for (float, offset) in components::<f32, _>(&morph.offsets[list]).iter().enumerate()
                {
                    floats[float] += offset * weight;
                }
            }
            *sum = packet;
        }
        sums
    }
}

/// An output whose layout has been looked at once.
enum Sink<'a, 'view, T: Element> {
    Slice(&'a mut [T]),
    Other(&'a mut ViewMut<'view, T>),
}

impl<'a, 'view, T: Element> Sink<'a, 'view, T> {
    #[inline(always)]
    fn new(view: &'a mut ViewMut<'view, T>) -> Self {
        if view.as_slice_mut().is_none() {
            return Self::Other(view);
        }
        Self::Slice(view.as_slice_mut().unwrap_or_default())
    }

    /// Asks for the part of the output that the blocks after this one are likely to write.
    #[inline(always)]
    fn prefetch<L: Lanes>(&self, group: usize) {
        for block in layout::eights_of_group::<L>(group) {
            if let Self::Slice(slice) = self
                && let Some(later) = slice.as_chunks::<LANES>().0.get(block + AHEAD)
            {
                prefetch(later);
            }
        }
    }

    #[inline(always)]
    fn write<L: Lanes>(&mut self, blocks: &[Block], packet: T::Packet<L>) {
        let (first, last) = (&blocks[0], &blocks[blocks.len() - 1]);
        let start = first.vertices[0] as usize;
        let is_run =
            first.is_run & last.is_run && last.vertices[0] as usize + LANES == start + L::WIDTH;
        match self {
            Self::Slice(slice) if is_run => {
                layout::store_rows::<L, _>(
                    &packet,
                    must_cast_slice_mut(&mut slice[start..][..L::WIDTH]),
                );
            }
            Self::Slice(slice) => {
                let slice = &mut **slice;
                scatter::<L, _, T>(
                    &packet,
                    #[inline(always)]
                    |lane, value| {
                        slice[blocks[lane / LANES].vertices[lane % LANES] as usize] = value
                    },
                );
            }
            Self::Other(view) => {
                let mut values = [[T::zeroed(); LANES]; 2];
                layout::store_rows::<L, _>(&packet, must_cast_slice_mut(&mut values));
                for (block, values) in blocks.iter().zip(&values) {
                    write_any(view, block, &|lane| values[lane]);
                }
            }
        }
    }
}

/// Writes a block's values to an output of any layout, and keeps to its limit.
#[inline(never)]
fn write_any<T: Element>(view: &mut ViewMut<'_, T>, block: &Block, value: &dyn Fn(usize) -> T) {
    let (mut vertices, mut values, mut count) = ([0; LANES], [T::zeroed(); LANES], 0);
    for (lane, &vertex) in block.vertices.iter().enumerate() {
        let vertex = vertex as usize;
        (vertices[count], values[count]) = (vertex, value(lane));
        count += (view.limit.chosen(vertex / WORD_BITS) >> (vertex % WORD_BITS) & 1) as usize;
    }
    view.write(&Entities::Picked(&vertices[..count]), &values[..count]);
}

impl fmt::Debug for Skinned<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Skinned")
            .field("len", &self.positions.len())
            .field("has_normals", &self.normals.is_some())
            .field("has_tangents", &self.tangents.is_some())
            .finish()
    }
}
