//! The one limit on what a file may expand to.
//!
//! A few bytes of JSON can ask for any amount: an accessor need store nothing, and any number of
//! targets, primitives, nodes and channels can use it. But the JSON declares every count. So the whole
//! job is priced from it, before any buffer is read. A price is in bytes. It covers the result, the room
//! that a growing `Vec` leaves spare, and the copies made on the way. Work that takes time but no memory
//! has a price too. Two things depend on the data, and are paid for as they are found: spare vertices in a
//! Draco stream, and the keys that merging or copying curves adds. Prices are `f64`s, so that no product of counts can overflow.

use std::cell::Cell;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use crate::document::{Animation, Document, Mesh, MorphTarget, Primitive};
use crate::error::{Context, Result, fail};
use crate::json::{Whole, look_up};
use crate::vertices::Sources;
use crate::{draco, meshes, meshopt};

// The text.
const JSON_BYTE: f64 = 3.0;
const JSON_OBJECT: f64 = 512.0;
const JSON_VALUE: f64 = 48.0;

// The structure.
const NODE: f64 = 768.0;
const SKIN_JOINT: f64 = 320.0;
/// The skin of a node that has none in the file, or of one instance.
const RIGID_SKIN: f64 = 768.0;
const DRAWN_PRIMITIVE: f64 = 256.0;
const STORED_PRIMITIVE: f64 = 4096.0;
pub(crate) const CHANNEL: f64 = 512.0;
pub(crate) const KEY_NUMBER: f64 = 12.0;

// For each vertex.
const POSITION: f64 = 144.0;
const NORMAL: f64 = 36.0;
const TANGENT: f64 = 48.0;
const FOUR_JOINTS: f64 = 128.0;
/// A weight for one more joint in the vertex's group. A mesh keeps groups of eight and of sixteen.
const GROUP_JOINT: f64 = 4.5;
const MORPH_OFFSET: f64 = 12.0;
/// The time that it takes to visit a vertex for a morph target or a skin.
const VISIT: f64 = 8.0;

/// What one morph target adds to a block of eight vertices.
const MORPH_BLOCK: f64 = 640.0;
const TRIANGLE: f64 = 36.0;
/// The tables that the Draco decoder builds.
const DRACO_FACE: f64 = 128.0;

pub(crate) struct Budget {
    limit: usize,
    spent: Cell<f64>,
}

impl Budget {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, spent: Cell::new(0.0) }
    }

    pub(crate) fn spend(&self, bytes: f64) -> Result<()> {
        self.spent.set(self.spent.get() + bytes);
        if self.spent.get() > self.limit as f64 {
            let limit = self.limit as f64 / f64::from(1 << 20);
            fail!(
                "the file expands to more than the limit of {limit} MiB, which `Loader::limit` sets"
            );
        }
        Ok(())
    }

    pub(crate) fn left(&self) -> usize {
        self.limit.saturating_sub(self.spent.get() as usize)
    }

    pub(crate) fn spend_on_json(&self, json: &[u8]) -> Result<()> {
        let count = |wanted| json.iter().filter(|&&byte| byte == wanted).count() as f64;
        self.spend(
            json.len() as f64 * JSON_BYTE + count(b'{') * JSON_OBJECT + count(b',') * JSON_VALUE,
        )
    }

    /// Pays for the skeleton, the skins, the clips and decompressing buffer views.
    pub(crate) fn spend_on_rig(&self, document: &Document) -> Result<()> {
        self.spend(document.nodes.len() as f64 * NODE).context("its nodes")?;
        for (index, view) in document.views.iter().enumerate() {
            let Some((stream, _)) = meshopt::of(document, view) else { continue };
            let bytes = stream.count.0 as f64 * stream.stride.0 as f64 + stream.len.0 as f64;
            self.spend(bytes).context(format_args!("buffer view {index}"))?;
        }
        for (index, skin) in document.skins.iter().enumerate() {
            let matrices = numbers(document, skin.inverse_binds) * 4.0;
            self.spend(RIGID_SKIN + skin.joints.len() as f64 * SKIN_JOINT + matrices)
                .context(format_args!("skin {index}"))?;
        }
        for (index, animation) in document.animations.iter().enumerate() {
            self.spend(clip(document, animation)).context(format_args!("animation {index}"))?;
        }
        Ok(())
    }

    /// Pays for what these nodes draw. Data that they share is paid for once.
    pub(crate) fn spend_on_meshes(&self, document: &Document, drawn: &[usize]) -> Result<()> {
        let (mut meshes, mut shared, mut bindings) =
            (HashMap::new(), HashSet::new(), HashSet::new());
        for &index in drawn {
            let node = &document.nodes[index];
            let Some(Ok((number, mesh))) =
                node.mesh.map(|it| look_up("mesh", it, &document.meshes))
            else {
                continue;
            };
            let joints =
                node.skin.and_then(|it| document.skins.get(it.0)).map(|it| it.joints.len());
            let uses = match meshes.entry((number, joints)) {
                Entry::Occupied(uses) => uses.into_mut(),
                Entry::Vacant(room) => {
                    let uses = self.spend_on_mesh(document, mesh, joints, &mut shared);
                    room.insert(uses.context(format_args!("mesh {number}"))?)
                }
            };

            let copies = meshes::instance_count(document, node).unwrap_or(1).max(1);
            let transforms = node.extensions.instancing.attributes.values();
            let mut price = copies as f64 * uses.copy;
            price += transforms.map(|&it| numbers(document, Some(it)) * 4.0).sum::<f64>();
            if joints.is_some() && bindings.insert((number, node.skin)) {
                price += uses.binding;
            }
            self.spend(price).context(format_args!("node {index}"))?;
        }
        Ok(())
    }

    /// Pays for the vertices that a Draco stream turns out to have beyond those declared.
    pub(crate) fn spend_on_surplus(
        &self,
        document: &Document,
        primitive: &Primitive,
        sources: &Sources,
        len: usize,
    ) -> Result<()> {
        let price = |len: usize| {
            vertices(document, sources, len as f64)
                + len as f64 * draco::vertex_size(primitive) as f64
        };
        self.spend((price(len) - price(document.vertex_count(primitive))).max(0.0))
    }

    fn spend_on_mesh<'a>(
        &self,
        document: &Document,
        mesh: &'a Mesh,
        joints: Option<usize>,
        shared: &mut HashSet<Sources<'a>>,
    ) -> Result<Uses> {
        let mut uses = Uses { copy: RIGID_SKIN, binding: 0.0 };
        for primitive in &mesh.primitives {
            let (sources, len) =
                (Sources::new(primitive, joints), document.vertex_count(primitive) as f64);
            let price = vertices(document, &sources, len);
            let is_new = draco::of(document, primitive).is_some() || shared.insert(sources);
            self.spend(shape(document, primitive) + if is_new { price } else { 0.0 })?;

            let targets = primitive.targets.len() as f64;
            uses.copy += DRAWN_PRIMITIVE + targets * 4.0;
            uses.binding += len * (targets + VISIT);
        }
        Ok(uses)
    }
}

/// The prices of using a mesh that has been paid for.
struct Uses {
    /// For each node or instance that draws it.
    copy: f64,
    /// For each skin that moves it, since `Model::joint_boxes` may have to visit it again.
    binding: f64,
}

/// Returns how many numbers reading an accessor decodes.
fn numbers(document: &Document, index: Option<Whole>) -> f64 {
    let Some(accessor) = index.and_then(|it| document.accessors.get(it.0)) else { return 0.0 };
    (document.count(index) as f64 + sparse_count(document, index))
        * accessor.width().unwrap_or(0) as f64
}

fn sparse_count(document: &Document, index: Option<Whole>) -> f64 {
    let sparse = index.and_then(|it| document.accessors.get(it.0)?.sparse.as_ref()?.count);
    sparse.map_or(0.0, |count| count.0 as f64)
}

fn clip(document: &Document, animation: &Animation) -> f64 {
    let samplers = animation.channels.iter().filter_map(|it| animation.samplers.get(it.sampler?.0));
    samplers
        .map(|it| {
            CHANNEL + (numbers(document, it.input) + numbers(document, it.output)) * KEY_NUMBER
        })
        .sum()
}

/// Prices all of a primitive that it shares with no other.
fn shape(document: &Document, primitive: &Primitive) -> f64 {
    let lookups = (primitive.attributes.len() + primitive.targets.len()) as f64 * JSON_VALUE;
    let faces = match draco::of(document, primitive) {
        Some(stream) => {
            let source =
                stream.view.and_then(|it| document.views.get(it.0)).map_or(0, |it| it.len.0);
            let values =
                document.vertex_count(primitive) as f64 * draco::vertex_size(primitive) as f64;
            source as f64
                + values
                + draco::most_faces(document, primitive) as f64 * (DRACO_FACE + TRIANGLE)
        }
        None => {
            let corners = match primitive.indices {
                Some(_) => numbers(document, primitive.indices),
                None => document.vertex_count(primitive) as f64,
            };
            let is_list = primitive.mode.is_none_or(|mode| mode.0 == meshes::TRIANGLES);
            corners * TRIANGLE / if is_list { 3.0 } else { 1.0 }
        }
    };
    STORED_PRIMITIVE + lookups + faces
}

/// Prices `len` vertices. A list whose count is wrong is read before that is found, so it is priced by its own.
fn vertices(document: &Document, sources: &Sources, len: f64) -> f64 {
    let list = |index: Option<Whole>, price: f64| match index {
        Some(_) => {
            len.max(document.count(index) as f64) * price + sparse_count(document, index) * VISIT
        }
        None => 0.0,
    };
    let sets = sources.influences.iter().flat_map(|set| [set.joints, set.weights]);
    let influences: f64 = sets.map(|it| list(Some(it), FOUR_JOINTS / 2.0)).sum();
    let joints_among =
        |vertices: usize| sources.joints.unwrap_or(0).min(vertices * 4 * sources.influences.len());

    let target = |&MorphTarget { positions, normals, tangents }| {
        let lists = [positions, normals, tangents];
        let is_dense =
            |it: Option<Whole>| it.and_then(|it| document.accessors.get(it.0)?.view).is_some();
        let moved: f64 = lists
            .iter()
            .map(|&it| if is_dense(it) { len } else { sparse_count(document, it) })
            .sum();
        let offsets: f64 = lists.iter().map(|&it| list(it, MORPH_OFFSET)).sum();
        JSON_OBJECT + len * VISIT + offsets + moved.min((len / 8.0).ceil()) * MORPH_BLOCK
    };
    list(sources.positions, POSITION)
        + list(sources.normals, NORMAL)
        + list(sources.tangents, TANGENT)
        + influences
        + len * (joints_among(8) + joints_among(16)) as f64 * GROUP_JOINT
        + sources.targets.iter().map(target).sum::<f64>()
}
