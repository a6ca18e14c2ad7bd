//! The rival's camera and draw list. The level is small enough for a plain loop to cull it quickest.

use glam::{Affine3A, Mat4, Vec3A};
use hecs::Entity;
use parry3d::math::Vector;
use parry3d::query::{ShapeCastOptions, cast_shapes};
use parry3d::shape::Ball;

use super::systems::placement;
use super::{Body, Game, Pose, Thief, to_parry, wide};
use crate::game::Site;
use crate::game::figure::BOUNDS;
use crate::game::screen::{BOOM, CLEARANCE, FIELD_OF_VIEW, PIVOT_HEIGHT, RANGE, SIZE};
use crate::game::stage::{GUARD_MESH, THIEF_MESH, prop_mesh};

#[derive(Default)]
pub struct Screen {
    pub eye: Vec3A,
    pub instances: Vec<[f32; 12]>,
    palettes: Vec<Affine3A>,
    /// Each as its centre and half its size.
    props: Vec<(Vec3A, Vec3A)>,
    seen: Vec<(Affine3A, Option<Entity>)>,
    /// From the top bits down: a mesh, a depth, and an index into `seen`.
    keys: Vec<u64>,
}

impl Screen {
    pub fn new(site: &Site) -> Self {
        let props = site.boxes.iter().map(|it| (wide(it.center()), wide(it.half_size()))).collect();
        Self { props, ..Self::default() }
    }

    pub fn meshes(&self) -> impl Iterator<Item = u32> {
        self.keys.chunk_by(|a, b| a >> 56 == b >> 56).map(|draw| (draw[0] >> 56) as u32)
    }

    pub fn draw(&mut self, game: &mut Game) {
        let Self { eye, instances, palettes, props, seen, keys } = self;
        let forward;
        (*eye, forward) = follow_thief(game);
        let (eye, planes) = (*eye, planes(*eye, forward));

        seen.clear();
        keys.clear();
        let mut consider = |mesh: u32, center: Vec3A, half: Vec3A, place: Affine3A, person| {
            if planes.iter().all(|(normal, d)| normal.dot(center) + d >= -normal.abs().dot(half)) {
                let depth = (place.translation - eye).dot(forward).max(0.0).to_bits();
                keys.push(u64::from(mesh) << 56 | u64::from(depth) << 24 | seen.len() as u64);
                seen.push((place, person));
            }
        };
        for (prop, &(center, half)) in (0..).zip(&*props) {
            consider(
                prop_mesh(prop),
                center,
                half,
                Affine3A::from_translation(center.into()),
                None,
            );
        }
        for (person, body, thief) in game.world.query_mut::<(Entity, &Body, Option<&Thief>)>() {
            let (place, mesh) = (placement(body), thief.map_or(GUARD_MESH, |_| THIEF_MESH));
            let half = place.matrix3.abs() * wide(BOUNDS.half_size());
            consider(mesh, body.position + wide(BOUNDS.center()), half, place, Some(person));
        }
        keys.sort_unstable();

        instances.clear();
        palettes.clear();
        let poses = game.world.view_mut::<&Pose>();
        for (place, person) in keys.iter().map(|key| seen[*key as usize & 0xff_ffff]) {
            let rows =
                Mat4::from(Affine3A { translation: place.translation - eye, ..place }).transpose();
            instances.push(std::array::from_fn(|index| rows.as_ref()[index]));
            if let Some(pose) = person.and_then(|person| poses.get(person)) {
                palettes.extend(pose.iter().zip(&game.poser.inverse_binds).map(|(a, b)| *a * *b));
            }
        }
    }
}

/// Returns where the camera is, and the way that it looks.
fn follow_thief(Game { world, level, .. }: &mut Game) -> (Vec3A, Vec3A) {
    let thief =
        world.query_mut::<&Body>().with::<&Thief>().into_iter().next().expect("there is one");
    let pivot = thief.position + Vec3A::Y * PIVOT_HEIGHT;
    let back = placement(thief).matrix3 * wide(BOOM.normalize());
    let [still, start] = [Vector::ZERO, to_parry(pivot)].map(parry3d::math::Pose::from_translation);
    let (ball, options) =
        (Ball::new(CLEARANCE), ShapeCastOptions::with_max_time_of_impact(BOOM.length()));
    let wall = cast_shapes(&still, Vector::ZERO, &*level, &start, to_parry(back), &ball, options);
    let wall = wall.expect("parry has this pair");
    (pivot + back * wall.map_or(BOOM.length(), |hit| hit.time_of_impact), -back)
}

/// The sides come first, since they rule out the most.
fn planes(eye: Vec3A, forward: Vec3A) -> [(Vec3A, f32); 6] {
    let right = forward.cross(Vec3A::Y).normalize();
    let (up, tall) = (right.cross(forward), forward * (FIELD_OF_VIEW / 2.0).tan());
    let wide = tall * (SIZE.x / SIZE.y);
    let planes = [wide + right, wide - right, tall + up, tall - up, forward, -forward];
    let offsets = [0.0, 0.0, 0.0, 0.0, -RANGE[0], RANGE[1]];
    std::array::from_fn(|side| (planes[side], offsets[side] - planes[side].dot(eye)))
}
