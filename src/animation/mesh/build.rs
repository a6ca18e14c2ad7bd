//! Sorting a mesh's vertices into blocks.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::array;

use super::{Block, Influences, Morph, MorphTarget, SkinnedMesh, Vertices};
use crate::animation::LANES;
use crate::lanes::{Vec3x8, Vec4x8};
use crate::{AnimationError, Vec3};

/// Writing a block's vertices one by one takes about as long as this many more joints would.
const JOINTS_TO_A_SCATTER: usize = 2;

/// Returns the vertices sorted by their joints, or in their own order if that is nearly as good.
fn cheapest_order(influences: &[impl AsRef<[(u16, f32)]>]) -> Vec<u32> {
    let joints_of = |vertex: u32| influences[vertex as usize].as_ref().iter().map(|it| it.0);
    let joints_in =
        |block: &[u32]| block.iter().copied().flat_map(joints_of).collect::<BTreeSet<_>>().len();
    let cost =
        |order: &[u32], extra| order.chunks(LANES).map(|it| joints_in(it) + extra).sum::<usize>();

    let own: Vec<u32> = (0..influences.len() as u32).collect();
    let mut sorted = own.clone();
    sorted.sort_by(|&a, &b| joints_of(a).cmp(joints_of(b)));
    if cost(&own, 0) <= cost(&sorted, JOINTS_TO_A_SCATTER) { own } else { sorted }
}

/// Cuts `order` into pairs of blocks, and fills the last with its last vertex.
fn in_blocks(order: &[u32]) -> Vec<[u32; LANES]> {
    let blocks_of = |pair: &[u32]| {
        [0, LANES].map(|start| array::from_fn(|lane| pair[(start + lane).min(pair.len() - 1)]))
    };
    let mut pairs: Vec<_> = order.chunks(2 * LANES).map(blocks_of).collect();
    // Output that is written roughly from start to end is fetched ahead by the CPU.
    pairs.sort_by_key(|pair| pair[0][0]);
    pairs.into_flattened()
}

impl SkinnedMesh {
    /// Prepares `vertices` for palettes of `palette_len` matrices, which is the [`len`](crate::Skin::len)
    /// of their skin.
    ///
    /// # Errors
    ///
    /// If the lengths of the lists do not agree. Or it names the first vertex with a number that is not
    /// finite, a negative weight, or a weight on a joint that is out of range.
    pub fn new(vertices: &Vertices, palette_len: usize) -> Result<Self, AnimationError> {
        let influences = vertices.check(palette_len)?;
        let order = in_blocks(&cheapest_order(&influences));

        let (blocks, positions, normals, tangents, morphs) = Default::default();
        let mut mesh = Self {
            len: influences.len(),
            palette_len,
            morph_target_count: vertices.morph_targets.len(),
            blocks,
            positions,
            normals,
            tangents,
            influences: [
                Influences::new::<1>(&order, &influences),
                Influences::new::<2>(&order, &influences),
            ],
            morphs,
        };
        let targets = vertices.morph_targets.iter().map(MorphTarget::lists).enumerate();
        let targets: Vec<_> =
            targets.filter(|(_, lists)| lists.iter().any(|list| !list.is_empty())).collect();
        for block in order {
            mesh.add_block(vertices, &targets, block);
        }
        Ok(mesh)
    }

    fn add_block(
        &mut self,
        source: &Vertices,
        targets: &[(usize, [&[Vec3]; 3])],
        vertices: [u32; LANES],
    ) {
        // Adding zero turns -0 into 0, so that a neighbour's morph target changes no bit either.
        let packet = |list: &[Vec3]| {
            Vec3x8::from_fn(|lane| {
                list.get(vertices[lane] as usize).map_or(Vec3::ZERO, |&value| value + 0.0)
            })
        };
        self.positions.push(packet(&source.positions));
        if !source.normals.is_empty() {
            self.normals.push(packet(&source.normals));
        }
        if !source.tangents.is_empty() {
            self.tangents
                .push(Vec4x8::from_fn(|lane| source.tangents[vertices[lane] as usize] + 0.0));
        }

        let first_morph = self.morphs.len();
        let morphs =
            targets.iter().map(|&(target, lists)| Morph { target, offsets: lists.map(packet) });
        self.morphs.extend(morphs.filter(|morph| morph.offsets != [Vec3x8::default(); 3]));

        let is_run = vertices.windows(2).all(|pair| pair[1] == pair[0] + 1);
        self.blocks.push(Block { vertices, is_run, morphs: first_morph..self.morphs.len() });
    }
}
