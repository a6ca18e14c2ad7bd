//! A model of what Bevy's renderer reads from the main world in each frame.
//!
//! It keeps each mesh's last transform, gathers the meshes that have changed, and copies the views'
//! lists. The real extraction also does materials and fills maps, so it takes at least as long.

use std::hint::black_box;

use bevy_app::{App, Last, PreUpdate};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{
    CascadesVisibleEntities, CubemapVisibleEntities, ViewVisibility, VisibleEntities,
    VisibleMeshEntities,
};
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh3d;
use bevy_transform::components::GlobalTransform;

#[derive(Component, Clone, Copy, Default)]
struct Previous(GlobalTransform);

pub fn add(app: &mut App) {
    app.register_required_components::<Mesh3d, Previous>();
    app.add_systems(PreUpdate, remember).add_systems(Last, (gather, copy_lists));
}

fn remember(mut meshes: Query<(&GlobalTransform, &mut Previous), Changed<GlobalTransform>>) {
    meshes.par_iter_mut().for_each(|(&now, mut previous)| previous.0 = now);
}

type Outdated = Or<(
    Changed<GlobalTransform>,
    Changed<Previous>,
    Changed<ViewVisibility>,
    Changed<Aabb>,
    Changed<Mesh3d>,
)>;

fn gather(meshes: Query<(&ViewVisibility, &GlobalTransform, &Previous, &Aabb), Outdated>) {
    meshes.par_iter().for_each_init(Vec::new, |gathered, (visibility, &now, &previous, &aabb)| {
        gathered.extend(visibility.get().then_some((now, previous, aabb)));
        black_box(gathered);
    });
}

fn copy_lists(
    cameras: Query<&VisibleEntities>,
    suns: Query<&CascadesVisibleEntities>,
    points: Query<&CubemapVisibleEntities>,
    spots: Query<&VisibleMeshEntities>,
    // Bevy looks up each entity's twin in the render world.
    twins: Query<Entity, With<Mesh3d>>,
    mut copy: Local<Vec<Entity>>,
) {
    let cascades = suns.iter().flat_map(|it| it.entities.values().flatten());
    let shadows = cascades.chain(points.iter().flat_map(|it| it.iter())).chain(&spots);
    let cameras = cameras.iter().flat_map(|it| it.entities.values());
    copy.clear();
    for list in cameras.chain(shadows.map(|it| &it.entities)) {
        copy.extend(list.iter().filter_map(|&it| twins.get(it).ok()));
    }
}
