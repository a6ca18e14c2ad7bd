//! The stage, drawn with the plugin and without it. No pixel may differ.

use std::any::TypeId;
use std::time::Duration;

use bevy::camera::visibility::*;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::prelude::*;
use swathe_bevy::{SpatialQuery, SwatheEnabled, Triangles};

use crate::renderer::Picture;
use crate::stage;
use crate::twins::{Twins, find};

const FRAMES: usize = 16;
const STEP: Duration = Duration::from_millis(200);
/// So many pixels must change for a thing to count as in the picture.
const NOTICEABLE: usize = 12;

#[test]
fn the_frames_are_those_of_stock_bevy() {
    let mut twins = Twins::new("stage", stage::build);
    twins.ours.app.init_resource::<Sabotage>().add_systems(Last, sabotage);
    let mut last = twins.draw(Duration::ZERO, "at the start");
    for frame in 0..FRAMES {
        twins.ours.app.insert_resource(SwatheEnabled(!(9..11).contains(&frame)));
        let picture = twins.draw(STEP, &format!("frame {frame}"));
        assert!(picture.difference(&last) > NOTICEABLE, "nothing moves in frame {frame}");
        last = picture;
    }

    // From here on time stands still, so that a picture changes only for the reason given.
    let still = twins.draw(Duration::ZERO, "at the end");
    assert!(twins.draw(Duration::ZERO, "at the end") == still, "the picture flickers");
    println!("the stage is in {}", still.save("stage").display());
    let is_listed = [&mut twins.ours, &mut twins.stock].map(|renderer| {
        let world = renderer.app.world_mut();
        let [camera, sheltered] = ["camera", "sheltered"].map(|name| find(world, name));
        world
            .get::<VisibleEntities>(camera)
            .unwrap()
            .get(TypeId::of::<Mesh3d>())
            .contains(&sheltered)
    });
    assert_eq!(is_listed, [false, true], "only the plugin knows what the roof hides");
    twins.ours.app.world_mut().run_system_cached(rays_hit_the_sprite_as_drawn).unwrap();
    each_fault_is_noticed(&mut twins, &still);
    each_case_is_in_the_picture(&mut twins, still);
}

fn rays_hit_the_sprite_as_drawn(
    sprite: Single<(&Sprite, &GlobalTransform)>,
    sprites: SpatialQuery<With<Sprite>, Triangles>,
) {
    let (half, middle) = (sprite.0.custom_size.unwrap() / 2.0, sprite.1.translation());
    let hits = |share: f32| {
        sprites.any_hit(Ray3d::new(middle + (half * share).extend(5.0), Dir3::NEG_Z), 9.0)
    };
    assert_eq!([0.0, 0.9, 1.1].map(hits), [true, true, false]);
}

/// Spoils, after `PostUpdate`, what the plugin has written about the entity of that name.
type Fault = (&'static str, fn(&mut World, Entity));

#[derive(Resource, Default)]
struct Sabotage(Option<Fault>);

fn sabotage(world: &mut World) {
    if let Some((name, spoil)) = world.resource::<Sabotage>().0 {
        let entity = find(world, name);
        spoil(world, entity);
    }
}

fn each<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    world: &mut World,
    edit: impl Fn(&mut C),
) {
    world.query::<&mut C>().iter_mut(world).for_each(|mut it| edit(&mut it));
}

fn unlist<Class: 'static>(world: &mut World, entity: Entity) {
    each(world, |lists: &mut VisibleEntities| {
        lists.get_mut(TypeId::of::<Class>()).retain(|&it| it != entity)
    });
}

fn drop_caster(list: &mut VisibleMeshEntities, entity: Entity) {
    list.entities.retain(|&it| it != entity);
}

/// Shows that the comparison can fail, for each thing that the plugin writes.
fn each_fault_is_noticed(twins: &mut Twins, right: &Picture) {
    let faults: [Fault; 8] = [
        ("morphed", unlist::<Mesh3d>),
        ("sprite", unlist::<Mesh2d>),
        ("text", unlist::<Sprite>),
        ("sun's caster", |world, entity| {
            each(world, |lists: &mut CascadesVisibleEntities| {
                lists.entities.values_mut().flatten().for_each(|it| drop_caster(it, entity));
            });
        }),
        ("bulb's caster", |world, entity| {
            each(world, |faces: &mut CubemapVisibleEntities| {
                faces.iter_mut().for_each(|it| drop_caster(it, entity))
            });
        }),
        ("torch's caster", |world, entity| each(world, |it| drop_caster(it, entity))),
        ("sprite", |world, entity| *world.get_mut(entity).unwrap() = ViewVisibility::HIDDEN),
        ("elbow", |world, entity| {
            let mut global = world.get_mut::<GlobalTransform>(entity).unwrap();
            *global = *global * Transform::from_xyz(0.1, 0.0, 0.0);
            // The plugin then puts it right in the next frame.
            world.get_mut::<Transform>(entity).unwrap().set_changed();
        }),
    ];
    for (number, fault) in faults.into_iter().enumerate() {
        twins.ours.app.insert_resource(Sabotage(Some(fault)));
        let changed = twins.ours.draw(Duration::ZERO).difference(right);
        println!("fault {number}, on the {}, changes {changed} pixels", fault.0);
        assert!(changed > NOTICEABLE, "it went unnoticed");
        twins.ours.app.insert_resource(Sabotage(None));
        twins.draw(Duration::ZERO, "after a fault");
    }
}

/// A case, the name of an entity, and an edit to it which takes that case out of the picture.
type Case = (&'static str, &'static str, fn(&mut EntityWorldMut));

fn hide(entity: &mut EntityWorldMut) {
    entity.insert(Visibility::Hidden);
}

const CASES: &[Case] = &[
    ("a shadow from behind an occluder", "sheltered", hide),
    ("an occluder", "roof", hide),
    ("a hierarchy", "elbow", |it| _ = it.remove::<ChildOf>()),
    ("a shadow from out of view", "sun's caster", hide),
    ("a shadow from out of view", "bulb's caster", hide),
    ("a shadow from out of view", "torch's caster", hide),
    ("directional shadows", "sun", |it| {
        it.get_mut::<DirectionalLight>().unwrap().shadow_maps_enabled = false
    }),
    ("animation", "hip", |it| _ = it.get_mut::<AnimationPlayer>().unwrap().seek_all_by(0.4)),
    ("skinned bounds", "skinned", hide),
    ("morphing", "morphed", |it| _ = it.insert(MeshMorphWeights::Value { weights: vec![0.0] })),
    ("render layers", "for the inset", |it| _ = it.remove::<RenderLayers>()),
    ("a range that shows", "near", hide),
    ("a range that hides", "far", |it| _ = it.insert(VisibilityRange::abrupt(0.0, 99.0))),
    ("`NoFrustumCulling`", "never culled", hide),
    ("`NoCpuCulling`", "left to the GPU", hide),
    ("what was spawned", "fleeting", |it| _ = it.despawn_children()),
    ("a second camera", "inset", |it| it.get_mut::<Camera>().unwrap().is_active = false),
    ("text", "text", hide),
    ("sprites", "sprite", hide),
    ("text in the UI", "caption", hide),
    ("the UI", "panel", hide),
];

fn each_case_is_in_the_picture(twins: &mut Twins, mut last: Picture) {
    for &(case, name, take_out) in CASES {
        twins.edit(name, take_out);
        let picture = twins.draw(Duration::ZERO, case);
        let changed = picture.difference(&last);
        println!("without {case} ({name}), {changed} pixels change");
        assert!(changed > NOTICEABLE, "it is not in the picture");
        last = picture;
    }
}
