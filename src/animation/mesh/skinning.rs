//! Carrying a mesh's vertices by a palette.

use core::fmt;

use bytemuck::{Zeroable, must_cast_slice, must_cast_slice_mut};
use swathe_scalar::shared as single;
use swathe_simd::layout;
use swathe_simd::shared::{
    components, components_mut, prefetch, scatter, skinned_normal, skinned_tangent,
};

use super::{Block, Morph, SkinnedMesh};
use crate::animation::{LANES, load};
use crate::checks::check_lengths;
use crate::data::mask::WORD_BITS;
use crate::data::view::Entities;
use crate::data::{Element, ViewMut};
use crate::engine::dispatched;
use crate::lanes::Vec4xN;
use crate::{Affine3, Affine3xN, Kernels, Lanes, Output, Vec3, Vec3xN, Vec4};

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
                let weighted = block
                    .joints
                    .clone()
                    .map(|it| (self.joints[it], self.weights[it].as_array()[lane]));
                let add = |sum, (joint, weight)| sum + palette[usize::from(joint)] * weight;
                weighted.filter(|&(_, weight)| weight > 0.0).fold(Affine3::ZERO, add)
            });
            let morphed = |value: Vec3, list: usize, lane: usize| {
                self.morphs[block.morphs.clone()].iter().fold(value, |sum, morph| {
                    weight_of(morph, morph_weights)
                        .map_or(sum, |it| sum + morph.offsets[list].lane(lane) * it)
                })
            };
            write_any(&mut out.positions, block, &|lane| {
                matrices[lane].transform_point3(morphed(block.positions.lane(lane), 0, lane))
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
    fn skin_blocks(mesh: &SkinnedMesh, palette: &[Affine3], morph_weights: &[f32], out: &mut Skinned<'_>) {
        let mut positions = Sink::new(&mut out.positions);
        let (mut normals, mut tangents) = (out.normals.as_mut().map(Sink::new), out.tangents.as_mut().map(Sink::new));
        let mut carried = [Vec3xN::<L>::zeroed(); RUN];
        for (run, blocks) in mesh.blocks.chunks(RUN).enumerate() {
            for (index, (block, carried)) in (run * RUN..).zip(blocks.iter().zip(&mut carried)) {
                positions.prefetch(index);
                normals.iter().for_each(|normals| normals.prefetch(index));
                let mut matrices = Affine3xN::<L>::zeroed();
                for (&joint, weights) in mesh.joints[block.joints.clone()].iter().zip(&mesh.weights[block.joints.clone()]) {
                    let (entries, weights) = (components::<f32, _>(&palette[usize::from(joint)]), load::<L, L>(weights));
                    for (entry, sum) in components_mut::<L, _>(&mut matrices).iter_mut().enumerate() {
                        *sum += weights * entries[entry];
                    }
                }
                let morphs = (&mesh.morphs[block.morphs.clone()], morph_weights);
                positions.write::<L>(block, matrices.transform_point3(morphed(load::<L, _>(&block.positions), 0, morphs)));
                if normals.is_some() {
                    *carried = skinned_normal(&matrices.matrix3, morphed(load::<L, _>(&mesh.normals[index]), 1, morphs));
                }
                if let Some(tangents) = &mut tangents {
                    tangents.prefetch(index);
                    let tangent = load::<L, Vec4xN<L>>(&mesh.tangents[index]);
                    let tangent = morphed(tangent.truncate(), 2, morphs).extend(tangent.w);
                    tangents.write::<L>(block, skinned_tangent(&matrices.matrix3, tangent));
                }
            }
            if let Some(normals) = &mut normals {
                for normal in &mut carried[..blocks.len()] {
                    *normal = normal.normalize();
                }
                for (block, &normal) in blocks.iter().zip(&carried) {
                    normals.write::<L>(block, normal);
                }
            }
        }
    }
}

#[inline(always)]
fn morphed<L: Lanes>(
    mut values: Vec3xN<L>,
    list: usize,
    (morphs, weights): (&[Morph], &[f32]),
) -> Vec3xN<L> {
    for morph in morphs {
        if let Some(weight) = weight_of(morph, weights) {
            values += load::<L, Vec3xN<L>>(&morph.offsets[list]) * weight;
        }
    }
    values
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
    fn prefetch(&self, block: usize) {
        if let Self::Slice(slice) = self
            && let Some(later) = slice.as_chunks::<LANES>().0.get(block + AHEAD)
        {
            prefetch(later);
        }
    }

    #[inline(always)]
    fn write<L: Lanes>(&mut self, block: &Block, packet: T::Packet<L>) {
        match self {
            Self::Slice(slice) if block.is_run => {
                let run = &mut slice[block.vertices[0] as usize..][..LANES];
                layout::store_rows::<L, _>(&packet, must_cast_slice_mut(run));
            }
            Self::Slice(slice) => {
                let slice = &mut **slice;
                scatter::<L, _, T>(
                    &packet,
                    #[inline(always)]
                    |lane, value| slice[block.vertices[lane] as usize] = value,
                );
            }
            Self::Other(view) => {
                let mut values = [T::zeroed(); LANES];
                layout::store_rows::<L, _>(&packet, must_cast_slice_mut(&mut values));
                write_any(view, block, &|lane| values[lane]);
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
