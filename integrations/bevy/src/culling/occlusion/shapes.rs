//! Mesh assets as occluders. Each is prepared when first needed, and kept until it changes or goes.

use bevy_asset::{AssetEvent, AssetId, Assets, RenderAssetUsages};
use bevy_ecs::resource::Resource;
use bevy_mesh::{Mesh, PrimitiveTopology};
use bevy_platform::collections::{HashMap, HashSet};
use bevy_reflect::structs::Struct;
use swathe::Occluder;

use crate::meshes::Outline;

/// An asset, and whether both its sides hide things.
type Key = (AssetId<Mesh>, bool);

#[derive(Resource, Default)]
pub(super) struct Shapes {
    /// A mesh that cannot serve has `None`.
    prepared: HashMap<Key, Option<Occluder>>,
    /// The assets that may have morph targets.
    pub(super) morphed: HashSet<AssetId<Mesh>>,
}

impl Shapes {
    /// Forgets what is out of date. Returns the new assets whose data is about to leave for the GPU.
    pub(super) fn follow<'a>(
        &mut self,
        meshes: &Assets<Mesh>,
        events: impl Iterator<Item = &'a AssetEvent<Mesh>>,
    ) -> HashSet<AssetId<Mesh>> {
        use AssetEvent::{Added, LoadedWithDependencies, Modified, Removed, Unused};

        let changed = events.filter_map(|event| match *event {
            Added { id } | Modified { id } | Removed { id } | Unused { id } => Some(id),
            LoadedWithDependencies { .. } => None,
        });
        let mut leaving = HashSet::new();
        for id in changed {
            self.prepared.remove(&(id, false));
            self.prepared.remove(&(id, true));
            self.morphed.remove(&id);
            let Some(mesh) = meshes.get(id) else { continue };
            self.morphed.extend(may_morph(mesh).then_some(id));
            leaving
                .extend((!mesh.asset_usage.contains(RenderAssetUsages::MAIN_WORLD)).then_some(id));
        }
        leaving
    }

    /// Returns whether the asset can serve.
    pub(super) fn prepare(&mut self, meshes: &Assets<Mesh>, key: Key) -> bool {
        let new = || read(meshes.get(key.0).filter(|mesh| !may_morph(mesh))?, key.1);
        self.prepared.entry(key).or_insert_with(new).is_some()
    }

    pub(super) fn get(&self, key: Key) -> Option<&Occluder> {
        self.prepared.get(&key)?.as_ref()
    }
}

/// Morph targets are a feature of Bevy that the game may lack, so this asks by reflection.
fn may_morph(mesh: &Mesh) -> bool {
    let targets = mesh.field("morph_targets").and_then(|it| it.reflect_ref().as_enum().ok());
    targets.is_some_and(|targets| targets.variant_name() != "NoData")
}

fn read(mesh: &Mesh, is_two_sided: bool) -> Option<Occluder> {
    let new = if is_two_sided { Occluder::two_sided } else { Occluder::new };
    let is_list = mesh.primitive_topology() == PrimitiveTopology::TriangleList;
    let outline = if is_list { Outline::read(mesh) } else { None };
    let shape = outline.and_then(|it| new(&it.vertices, &it.triangles).ok());
    if shape.is_none() {
        log::warn!(
            "An `Occluder` hides nothing. Its mesh must be a list of triangles with valid indices \
             and finite positions, which the main world still has."
        );
    }
    shape
}
