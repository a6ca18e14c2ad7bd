//! What an `Occluder` hides, and all the cases in which it must not.

use std::any::TypeId;

use bevy_app::{App, PostUpdate};
use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::*;
use bevy_camera::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_light::DirectionalLight;
use bevy_math::{Mat4, Quat, Rect, UVec2, Vec2, Vec3, Vec3A};
use bevy_mesh::skinning::SkinnedMesh;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_shape::{Cuboid, Rectangle};
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe_bevy::{Occluder, SwatheEnabled, SwathePlugin, TwoSidedOccluder};

use crate::app_with;
use crate::compare::lists;

/// A camera, a wall that faces it 10 m away, and a crate 10 m behind that.
struct Stage {
    app: App,
    camera: Entity,
    wall: Entity,
    mesh: Handle<Mesh>,
    hidden: Entity,
}

fn crate_at(place: Transform) -> impl Bundle {
    (Mesh3d::default(), Aabb::from_min_max(-Vec3::ONE, Vec3::ONE), place)
}

fn listed(app: &App, camera: Entity) -> &[Entity] {
    app.world().get::<VisibleEntities>(camera).unwrap().get(TypeId::of::<Mesh3d>())
}

fn flat() -> Projection {
    let area = Rect::new(-30.0, -20.0, 30.0, 20.0);
    Projection::Orthographic(OrthographicProjection {
        area,
        ..OrthographicProjection::default_3d()
    })
}

impl Stage {
    fn new() -> Self {
        let mut app = app_with(Some(SwathePlugin::default()));
        let world = app.world_mut();
        let mesh = world.resource_mut::<Assets<Mesh>>().add(Rectangle::new(6.0, 6.0));
        let camera = world.spawn(Camera3d::default()).id();
        let wall = (Mesh3d(mesh.clone()), Transform::from_xyz(0.0, 0.0, -10.0), Occluder);
        let wall = world.spawn(wall).id();
        let hidden = world.spawn(crate_at(Transform::from_xyz(0.0, 0.0, -20.0))).id();
        let mut stage = Self { app, camera, wall, mesh, hidden };
        assert!(stage.hides(), "a wall hides from its first frame");
        stage
    }

    fn hides(&mut self) -> bool {
        self.app.update();
        !listed(&self.app, self.camera).contains(&self.hidden)
    }

    fn give(&mut self, entity: Entity, bundle: impl Bundle) -> &mut Self {
        self.app.world_mut().entity_mut(entity).insert(bundle);
        self
    }

    fn scale_wall(&mut self, x: f32, z: f32) -> &mut Self {
        self.give(self.wall, Transform::from_xyz(0.0, 0.0, -10.0).with_scale(Vec3::new(x, 1.0, z)))
    }

    fn turn_wall(&mut self) -> &mut Self {
        self.scale_wall(-1.0, -1.0)
    }

    fn mirror_camera(&mut self) -> &mut Self {
        self.give(self.camera, Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)))
    }

    fn invert_culling(&mut self) -> &mut Self {
        self.give(self.camera, Camera { invert_culling: true, ..Default::default() })
    }

    fn fade_wall(&mut self, from: f32) -> &mut Self {
        let range =
            VisibilityRange { start_margin: 0.0..0.0, end_margin: from..15.0, use_aabb: false };
        self.give(self.wall, range)
    }

    fn replace_mesh(&mut self, mesh: impl Into<Mesh>) -> &mut Self {
        self.app
            .world_mut()
            .resource_mut::<Assets<Mesh>>()
            .insert(&self.mesh, mesh.into())
            .unwrap();
        self
    }

    /// Sets the matrix as the renderer does.
    fn draw_with(&mut self, clip_from_view: Mat4) -> &mut Self {
        let target_info =
            Some(RenderTargetInfo { physical_size: UVec2::splat(800), scale_factor: 1.0 });
        let computed = ComputedCameraValues { clip_from_view, target_info, ..Default::default() };
        self.give(self.camera, Camera { computed, ..Default::default() })
    }
}

type Case = (&'static str, fn(&mut Stage) -> &mut Stage);

#[test]
fn nothing_is_hidden_by_a_wall_that_may_not_be_drawn_solid() {
    let cases: [Case; 22] = [
        ("invisible", |it| it.give(it.wall, Visibility::Hidden)),
        ("disabled", |it| it.give(it.wall, Disabled)),
        ("despawned", |it| (it.app.world_mut().despawn(it.wall), it).1),
        ("unmarked", |it| (it.app.world_mut().entity_mut(it.wall).remove::<Occluder>().id(), it).1),
        ("no longer two-sided", |it| {
            let mut wall = it.app.world_mut().entity_mut(it.wall);
            wall.remove::<Occluder>().insert(TwoSidedOccluder);
            assert!(it.hides());
            it.app.world_mut().entity_mut(it.wall).remove::<TwoSidedOccluder>();
            it
        }),
        ("made smaller while culling was paused", |it| {
            let resumes = |mut frame: Local<u32>| (*frame += 1, *frame > 5).1;
            it.app.configure_sets(PostUpdate, VisibilitySystems::CheckVisibility.run_if(resumes));
            it.replace_mesh(Rectangle::new(0.5, 0.5));
            (0..5).for_each(|_| it.app.update());
            it
        }),
        ("on another layer", |it| it.give(it.wall, RenderLayers::layer(1))),
        ("out of range", |it| it.give(it.wall, VisibilityRange::abrupt(0.0, 5.0))),
        ("fading", |it| it.fade_wall(8.0)),
        ("skinned", |it| it.give(it.wall, SkinnedMesh::default())),
        ("facing away", Stage::turn_wall),
        ("mirrored", |it| it.scale_wall(-1.0, 1.0)),
        ("seen in a mirror", Stage::mirror_camera),
        ("with culling inverted", Stage::invert_culling),
        ("cut off by the near plane", |it| {
            it.give(
                it.camera,
                Projection::Perspective(PerspectiveProjection { near: 12.0, ..Default::default() }),
            )
        }),
        ("where depth rises", |it| {
            let lens = PerspectiveProjection::default().get_clip_from_view();
            it.draw_with(
                Mat4::from_translation(Vec3::Z)
                    * Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0))
                    * lens,
            )
        }),
        ("made smaller", |it| it.replace_mesh(Rectangle::new(0.5, 0.5))),
        ("not finite", |it| it.replace_mesh(Rectangle::new(f32::INFINITY, 6.0))),
        ("unloaded", |it| {
            (it.app.world_mut().resource_mut::<Assets<Mesh>>().remove(&it.mesh), it).1
        }),
        ("for a camera that culls nothing", |it| it.give(it.camera, NoCpuCulling)),
        ("before a mesh that is never culled", |it| it.give(it.hidden, NoFrustumCulling)),
        ("before a skin with a fixed box", |it| it.give(it.hidden, SkinnedMesh::default())),
    ];
    for (name, change) in cases {
        assert!(!change(&mut Stage::new()).hides(), "{name}");
    }
}

#[test]
fn a_wall_that_is_drawn_solid_hides() {
    let cases: [Case; 10] = [
        ("two-sided, facing away", |it| it.give(it.wall, TwoSidedOccluder).turn_wall()),
        ("two-sided, mirrored", |it| it.give(it.wall, TwoSidedOccluder).scale_wall(-1.0, 1.0)),
        ("in a mirror that inverts culling", |it| it.mirror_camera().invert_culling()),
        ("yet to fade", |it| it.fade_wall(12.0)),
        ("orthographic", |it| it.give(it.camera, flat())),
        ("by the renderer's matrix", |it| {
            it.draw_with(PerspectiveProjection::default().get_clip_from_view())
        }),
        ("another mesh", |it| it.replace_mesh(Cuboid::new(6.0, 6.0, 1.0))),
        ("compressed", |it| {
            let mut mesh = Mesh::from(Cuboid::new(6.0, 6.0, 1.0));
            mesh.compress_positions().unwrap();
            it.replace_mesh(mesh)
        }),
        ("a skin whose box follows it", |it| {
            it.give(it.hidden, (SkinnedMesh::default(), DynamicSkinnedMeshBounds))
        }),
        ("out of sight while its data goes to the GPU, and then switched off and on", |it| {
            let mut mesh = Mesh::from(Rectangle::new(7.0, 7.0));
            mesh.asset_usage = RenderAssetUsages::RENDER_WORLD;
            assert!(!it.give(it.wall, Visibility::Hidden).replace_mesh(mesh).hides());
            let mut meshes = it.app.world_mut().resource_mut::<Assets<Mesh>>();
            meshes.get_mut_untracked(&it.mesh).unwrap().take_gpu_data().unwrap();
            assert!(it.give(it.wall, Visibility::Visible).hides());
            it.app.insert_resource(SwatheEnabled(false));
            assert!(!it.hides());
            it.app.insert_resource(SwatheEnabled(true));
            it
        }),
    ];
    for (name, change) in cases {
        let mut stage = Stage::new();
        assert!(change(&mut stage).hides(), "{name}");
        assert!(listed(&stage.app, stage.camera).contains(&stage.wall), "{name}");
    }
}

#[test]
fn what_is_hidden_casts_shadows_and_shows_to_other_cameras() {
    let mut stage = Stage::new();
    let is_visible = |it: &Stage| it.app.world().get::<ViewVisibility>(it.hidden).unwrap().get();
    assert!(is_visible(&stage), "picking goes by it");

    let sun = DirectionalLight { shadow_maps_enabled: true, ..Default::default() };
    let sun = stage.app.world_mut().spawn(sun).id();
    assert!(stage.hides() && is_visible(&stage));
    assert!(lists(stage.app.world(), sun).values().any(|list| list.contains(&stage.hidden)));

    stage.app.world_mut().despawn(sun);
    let other = (Camera3d::default(), Transform::from_xyz(0.0, 0.0, -12.0));
    let other = stage.app.world_mut().spawn(other).id();
    assert!(stage.hides() && is_visible(&stage));
    assert_eq!(listed(&stage.app, other), [stage.hidden]);
}

/// Returns whether the line from `from` to `to` passes through a placed cube of side 2.
fn is_blocked(from: Vec3A, to: Vec3A, cube: &GlobalTransform) -> bool {
    let [from, to] = [from, to].map(|it| cube.affine().inverse().transform_point3a(it));
    let [low, high] = [-1.0, 1.0].map(|side| (side - from) / (to - from));
    let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
    enters <= leaves && (0.0..1.0).contains(&enters)
}

/// Everything jumps in every frame, so after the first few there is no tree.
#[test]
fn every_point_of_a_hidden_mesh_is_behind_a_block() {
    let (mut app, mut rng) = (app_with(Some(SwathePlugin::default())), Rng::with_seed(1));
    let world = app.world_mut();
    let cube = world.resource_mut::<Assets<Mesh>>().add(Cuboid::from_length(2.0));
    let camera = world.spawn(Camera3d::default()).id();
    let blocks = [(); 30].map(|()| world.spawn((Mesh3d(cube.clone()), Occluder)).id());
    let crates = [(); 300].map(|()| world.spawn(crate_at(Transform::IDENTITY)).id());
    let mut point = move || Vec3::from_array([(); 3].map(|()| rng.f32() * 2.0 - 1.0));

    for frame in 0..12 {
        let mut place = |center: Vec3, reach: f32, size: f32| Transform {
            translation: center + point() * reach,
            rotation: Quat::from_scaled_axis(point() * if reach < 2.0 { 0.2 } else { 3.0 }),
            scale: (point() * 0.5 + 1.0) * size,
        };
        let world = app.world_mut();
        blocks
            .iter()
            .for_each(|&it| *world.get_mut(it).unwrap() = place(Vec3::Z * -40.0, 20.0, 3.0));
        crates
            .iter()
            .for_each(|&it| *world.get_mut(it).unwrap() = place(Vec3::Z * -70.0, 30.0, 0.7));
        let lens = if frame % 2 == 0 { Projection::default() } else { flat() };
        let part =
            SubCameraView { full_size: UVec2::splat(8), offset: Vec2::ONE, size: UVec2::splat(6) };
        let sub_camera_view = (frame % 4 == 0).then_some(part);
        let clip = sub_camera_view
            .map_or(lens.get_clip_from_view(), |it| lens.get_clip_from_view_for_sub(&it));
        let eye = place(Vec3::ZERO, 1.0, 1.0);
        world.entity_mut(camera).insert((
            lens,
            eye,
            Camera { sub_camera_view, ..Default::default() },
        ));
        app.update();

        let global = |entity| app.world().get::<GlobalTransform>(entity).unwrap();
        let (to_clip, mut blocked) = (clip * eye.to_matrix().inverse(), 0);
        for &hidden in crates.iter().filter(|it| !listed(&app, camera).contains(it)) {
            for _ in 0..20 {
                let to =
                    global(hidden).transform_point((point() * 2.0).clamp(-Vec3::ONE, Vec3::ONE));
                let on_screen = to_clip.project_point3(to);
                if on_screen.truncate().abs().max_element() <= 1.0 {
                    let from = to_clip.inverse().project_point3(on_screen.with_z(1.0));
                    let mut blocks = blocks.iter().map(|&it| global(it));
                    assert!(
                        blocks.any(|it| is_blocked(from.into(), to.into(), it)),
                        "frame {frame}"
                    );
                    blocked += 1;
                }
            }
        }
        assert!(blocked > 100, "frame {frame} hid only {blocked} points");
    }
}
