use std::hint::black_box;

use bytemuck::Pod;
use glam::{FloatExt, Vec2, Vec3, Vec3A, Vec4};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::Peers;

pub(crate) const PEERS: &[Peers] = &[
    ("remap", remap),
    ("lerp/f32", |race| lerp(race, "f32", <f32 as FloatExt>::lerp)),
    ("lerp/vec2", |race| lerp(race, "glam Vec2", Vec2::lerp)),
    ("lerp/vec3", |race| {
        lerp(race, "glam Vec3", Vec3::lerp);
        lerp(race, "glam Vec3A", Vec3A::lerp);
    }),
    ("lerp/vec4", |race| lerp(race, "glam Vec4", Vec4::lerp)),
    ("move_towards/f32", |race| move_towards(race, "f32", <f32 as FloatExt>::move_towards)),
    ("move_towards/vec2", |race| move_towards(race, "glam Vec2", Vec2::move_towards)),
    ("move_towards/vec3", |race| {
        move_towards(race, "glam Vec3", Vec3::move_towards);
        move_towards(race, "glam Vec3A", Vec3A::move_towards);
    }),
];

fn remap(race: &mut Race) {
    let values = race.draw(Random::point::<f32>);
    let [a, b, c, d] = black_box([-100.0, 100.0, 0.8, 2.0]);
    race.map(Peer, "glam", values, move |value: f32| value.remap(a, b, c, d));
}

fn lerp<T: Pod>(race: &mut Race, name: &str, lerp: impl Fn(T, T, f32) -> T + Copy + 'static) {
    let [mut out, a, b] = [(); 3].map(|()| race.draw::<T, T>(Random::point));
    let t: Vec<f32> = race.draw(|random| random.between(0.0, 1.0));

    #[inline(never)]
    fn each<T: Copy>(out: &mut [T], a: &[T], b: &[T], t: &[f32], lerp: impl Fn(T, T, f32) -> T) {
        for (((out, &a), &b), &t) in out.iter_mut().zip(a).zip(b).zip(t) {
            *out = lerp(a, b, t);
        }
    }
    race.add(Peer, name, move || each(black_box(&mut out), &a, &b, &t, lerp));
}

fn move_towards<T: Pod>(
    race: &mut Race,
    name: &str,
    advance: impl Fn(T, T, f32) -> T + Copy + 'static,
) {
    let [current, targets] = [(); 2].map(|()| race.draw::<T, T>(Random::point));
    let steps = race.draw(|random| random.between(1e-4, 2e-4));
    race.update2(Peer, name, current, targets, steps, advance);
}
