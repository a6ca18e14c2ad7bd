//! All are branch-free, write a byte an entity, and leave out the slack for rounding.

use std::array::from_fn;
use std::hint::black_box;

use bytemuck::cast;
use glam::{Affine3, Affine3A, Vec3, Vec3A, Vec4};
use swathe::{Frustum, Handedness};
use swathe_catalogue::Random;
use ultraviolet::{Vec3x8, f32x8};

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned, packets};

pub(crate) const PEERS: &[Peers] = &[
    ("points_in_frustum", points),
    ("spheres_in_frustum", spheres),
    ("aabbs_in_frustum", aabbs),
    ("local_aabbs_in_frustum", local_aabbs::<1>),
    ("spheres_in_frusta/5", spheres_in_five),
    ("local_aabbs_in_frusta/5", local_aabbs::<5>),
];

type Planes<V> = [(V, f32); 6];

fn planes(random: &mut Random) -> Planes<Vec3> {
    let (eye, turn) = (random.direction(), random.rotation());
    let view = Frustum::perspective(eye, turn, 1.2, 1.5, 0.1, 100.0, Handedness::Right).unwrap();
    let planes: Vec<_> = view.planes().map(|plane| (cast(plane.normal), plane.d)).collect();
    black_box(planes.try_into().unwrap())
}

fn padded(planes: Planes<Vec3>) -> Planes<Vec3A> {
    planes.map(|(normal, d)| (normal.into(), d))
}

#[inline(always)]
fn all<V: Copy>(planes: &Planes<V>, test: impl Fn(V, f32) -> bool) -> bool {
    planes.iter().fold(true, |all, &(normal, d)| all & test(normal, d))
}

#[inline(always)]
fn sees(planes: &Planes<Vec3>, (center, radius): (Vec3, f32)) -> bool {
    all(planes, |normal, d| normal.dot(center) + d >= -radius)
}

fn draw_spheres(race: &mut Race) -> Vec<(Vec3, f32)> {
    let centers: Vec<Vec3> = race.draw(Random::point::<swathe::Vec3>);
    centers.into_iter().map(|center| (center, race.random.between(0.1, 2.0))).collect()
}

fn points(race: &mut Race) {
    let (points, planes) = (race.draw(Random::point::<swathe::Vec3>), planes(&mut race.random));
    race.map(Peer, "glam Vec3", points, move |point| sees(&planes, (point, 0.0)));
}

fn spheres(race: &mut Race) {
    let (spheres, planes) = (draw_spheres(race), planes(&mut race.random));
    race.map(Peer, "glam Vec3", spheres.clone(), move |sphere| sees(&planes, sphere));

    let fours: Vec<Vec4> = spheres.iter().map(|(center, radius)| center.extend(*radius)).collect();
    let padded = padded(planes);
    race.map(Peer, "glam Vec3A", fours, move |sphere| {
        all(&padded, |normal, d| normal.dot(Vec3A::from_vec4(sphere)) + d >= -sphere.w)
    });

    let (centers, radii): (Vec<Vec3>, Vec<f32>) = spheres.into_iter().unzip();
    let radii = radii.as_chunks::<8>().0.iter().map(|&eight| f32x8::from(eight)).collect();
    let wide = planes.map(|(normal, d)| (Vec3x8::splat(normal.to_array().into()), f32x8::splat(d)));
    race.map2(Peer, "ultraviolet", packets(&centers), radii, move |center, radius: f32x8| {
        use wide_of_ultraviolet::CmpGe;
        let inside = wide.iter().fold(!f32x8::ZERO, |inside, &(normal, d)| {
            inside & (normal.dot(center) + d).cmp_ge(-radius)
        });
        inside.move_mask() as u8
    });
}

fn spheres_in_five(race: &mut Race) {
    let (spheres, views) = (draw_spheres(race), [(); 5].map(|()| planes(&mut race.random)));
    race.map(Peer, "glam Vec3", spheres, move |sphere| {
        view_bits(&views, |view| sees(view, sphere))
    });
}

#[inline(always)]
fn view_bits<V>(views: &[V], sees: impl Fn(&V) -> bool) -> u8 {
    views.iter().fold(0, |bits, view| bits << 1 | u8::from(sees(view)))
}

/// Each box is a centre and half a size, which saves the peers a step.
fn aabbs(race: &mut Race) {
    let (centers, planes) = (race.draw(Random::point::<swathe::Vec3>), planes(&mut race.random));
    let halves = race.draw(|random| random.direction().abs());
    race.map2(Peer, "glam Vec3", centers, halves, move |center, half| {
        all(&planes, |normal, d| normal.dot(center) + d >= -normal.abs().dot(half))
    });
}

/// The exact test of each turned box, and the looser test of the world's box around it.
fn local_aabbs<const VIEWS: usize>(race: &mut Race) {
    let views: [_; VIEWS] = from_fn(|_| planes(&mut race.random));
    let transforms: Vec<Affine3> = race.draw(|random| {
        swathe::Affine3::from_rotation_translation(random.rotation(), random.point())
            .to_cols_array()
    });
    let centers: Vec<Vec3> = race.draw(|random| random.direction() * 0.2);
    let halves: Vec<Vec3> = race.draw(|random| random.direction().abs());

    // `Affine3` and `Affine3A` share no trait.
    macro_rules! enter {
        ($name:literal, $views:expr, $transforms:expr, $boxes:expr) => {
            let (views, transforms, boxes): (_, Vec<_>, Vec<_>) = ($views, $transforms, $boxes);
            race.map2(
                Peer,
                $name,
                transforms.clone(),
                boxes.clone(),
                move |model, (center, half)| {
                    let (center, across) =
                        (model.matrix3 * center + model.translation, model.matrix3.transpose());
                    view_bits(&views, |view| {
                        all(view, |n, d| n.dot(center) + d >= -(across * n).abs().dot(half))
                    })
                },
            );
            race.map2(
                Peer,
                concat!($name, " loose"),
                transforms,
                boxes,
                move |model, (center, half)| {
                    let (center, half) =
                        (model.matrix3 * center + model.translation, model.matrix3.abs() * half);
                    view_bits(&views, |view| {
                        all(view, |n, d| n.dot(center) + d >= -n.abs().dot(half))
                    })
                },
            );
        };
    }
    let padded_transforms =
        transforms.iter().map(|model| Affine3A::from_cols_array(&model.to_cols_array()));
    let padded_boxes = aligned(&centers).into_iter().zip(aligned(&halves));
    enter!(
        "Vec3A",
        views.map(padded),
        padded_transforms.collect::<Vec<_>>(),
        padded_boxes.collect::<Vec<_>>()
    );
    enter!("Vec3", views, transforms, centers.into_iter().zip(halves).collect::<Vec<_>>());
}
