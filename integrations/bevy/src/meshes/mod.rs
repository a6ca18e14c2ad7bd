//! A `TriMesh` for each mesh asset that a query has needed, until that asset changes or goes.

mod lazy_map;
mod shape;

use std::sync::{Arc, OnceLock};

use bevy_app::{App, PostUpdate};
use bevy_asset::{AssetEvent, AssetEventSystems, AssetId};
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh;

use lazy_map::LazyMap;
pub(crate) use shape::{Outline, Shape};

/// Building a mesh's tree takes about as long as testing all its triangles this many times.
#[cfg(feature = "picking")]
const SCANS_FOR_A_BUILD: u32 = 16;

#[derive(Resource, Default)]
pub(crate) struct MeshShapes(LazyMap<AssetId<Mesh>, Entry>);

#[derive(Default)]
struct Entry {
    /// A build in the background shares this, and may outlast the entry.
    shape: Arc<OnceLock<Option<Shape>>>,
    /// How often the mesh has been tested with no tree.
    #[cfg(feature = "picking")]
    scans: std::sync::atomic::AtomicU32,
}

impl MeshShapes {
    /// Returns the shape of the asset `id`, which is `mesh`, unless its triangles cannot be read.
    pub(crate) fn get(&self, id: AssetId<Mesh>, mesh: &Mesh) -> Option<&Shape> {
        self.0.get(id).shape.get_or_init(|| Shape::new(mesh)).as_ref()
    }

    /// [`get`](Self::get), for a caller that can scan the triangles and would not wait.
    ///
    /// A build starts in the background once the scans have cost as much as that will. So a mesh
    /// that changes in every frame, or that the pointer only brushes, is never built.
    #[cfg(feature = "picking")]
    pub(crate) fn get_if_ready(&self, id: AssetId<Mesh>, mesh: &Mesh) -> Option<&Shape> {
        let Entry { shape, scans } = self.0.get(id);
        let is_due =
            || scans.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == SCANS_FOR_A_BUILD;
        if shape.get().is_none() && is_due() {
            let (shape, outline) = (shape.clone(), Outline::read(mesh));
            let build = move || _ = shape.get_or_init(|| outline?.build());
            match bevy_tasks::AsyncComputeTaskPool::try_get() {
                Some(pool) => pool.spawn(async { build() }).detach(),
                None => build(),
            }
        }
        shape.get()?.as_ref()
    }

    pub(crate) fn count(&self) -> usize {
        self.0.count(&|entry| entry.shape.get().is_some_and(Option::is_some))
    }
}

pub(crate) fn prepare(app: &mut App) {
    app.init_resource::<MeshShapes>();
    app.add_systems(PostUpdate, forget_outdated.after(AssetEventSystems));
}

fn forget_outdated(
    mut events: If<MessageReader<AssetEvent<Mesh>>>,
    mut shapes: ResMut<MeshShapes>,
) {
    use AssetEvent::{Modified, Removed, Unused};

    // Picking goes by this mark to tell whether the assets have been written since.
    shapes.set_changed();
    for event in events.read() {
        if let Modified { id } | Removed { id } | Unused { id } = *event {
            shapes.0.remove(id);
        }
    }
}
