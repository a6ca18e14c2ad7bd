//! The peers of the passes that place entities: matrices, hierarchy, bounds and upload.

use std::hint::black_box;
use std::ops::Mul;

use bytemuck::cast;
use glam::{Affine3, Affine3A, Mat3, Mat4, Quat, Vec3, Vec3A};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::Peers;

pub(crate) const PEERS: &[Peers] = &[
    ("compose_affines", compose),
    ("to_affines", compose),
    ("propagate/transforms", propagate_transforms),
    ("propagate/reordered", propagate_transforms),
    ("propagate/parts", propagate_transforms),
    ("propagate/affines", |race| {
        let (packed, padded) = (maps(race, Affine3::from_mat4), maps(race, Affine3A::from_mat4));
        propagate(race, "glam Affine3", packed, |map| map);
        propagate(race, "glam Affine3A", padded, |map| map);
    }),
    ("transform_aabbs", transform_aabbs),
    ("transform_spheres", transform_spheres),
    ("pack_matrices/rows3x4", |race| {
        let maps = maps(race, Affine3::from_mat4);
        race.map(Peer, "glam Affine3", maps, |map| {
            let rows = Mat4::from(map).transpose();
            [rows.x_axis, rows.y_axis, rows.z_axis]
        });
        race.memcpy(12);
    }),
    ("pack_matrices/columns4x4", |race| {
        let maps = maps(race, Affine3::from_mat4);
        race.map(Peer, "glam Affine3", maps, Mat4::from);
        race.memcpy(14);
    }),
    ("pack_matrices_among/columns4x4", pack_chosen),
];

type Parts = (Vec3, Quat, Vec3);

fn parts(race: &mut Race) -> Vec<Parts> {
    let matrices: Vec<Mat4> = race.draw(Random::matrix);
    matrices.iter().map(Mat4::to_scale_rotation_translation).collect()
}

fn maps<M>(race: &mut Race, convert: fn(Mat4) -> M) -> Vec<M> {
    race.draw(Random::matrix).into_iter().map(convert).collect()
}

fn packed((scale, rotation, translation): Parts) -> Affine3 {
    Affine3::from_scale_rotation_translation(scale, rotation, translation)
}

fn padded((scale, rotation, translation): Parts) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale, rotation, translation)
}

fn compose(race: &mut Race) {
    let parts = parts(race);
    race.map(Peer, "glam Affine3", parts.clone(), packed);
    race.map(Peer, "glam Affine3A", parts, padded);
    race.memcpy(11);
}

fn propagate_transforms(race: &mut Race) {
    let parts = parts(race);
    propagate(race, "glam Affine3", parts.clone(), packed);
    propagate(race, "glam Affine3A", parts, padded);
}

/// A flat loop over trees of 64 nodes, with parents first.
fn propagate<T: Copy + 'static, M: Copy + Mul<Output = M> + 'static>(
    race: &mut Race,
    name: &str,
    locals: Vec<T>,
    convert: impl Fn(T) -> M + Copy + 'static,
) {
    #[inline(never)]
    fn run<T: Copy, M: Copy + Mul<Output = M>>(
        parents: &[u32],
        locals: &[T],
        world: &mut [M],
        convert: impl Fn(T) -> M,
    ) {
        for (node, (&parent, &local)) in parents.iter().zip(locals).enumerate() {
            let local = convert(local);
            world[node] = world.get(parent as usize).map_or(local, |&parent| parent * local);
        }
    }

    let parent = |node: u32| match node % 64 {
        0 => u32::MAX,
        place => node - 1 - race.random.bits() % place,
    };
    let parents: Vec<u32> = (0..locals.len() as u32).map(parent).collect();
    let mut world: Vec<M> = locals.iter().copied().map(convert).collect();
    race.add(Peer, name, move || run(&parents, &locals, black_box(&mut world), convert));
}

/// These do less than the pass does: they allow for neither rounding nor empty boxes.
fn transform_aabbs(race: &mut Race) {
    let boxes: Vec<[Vec3; 2]> = race.draw(Random::point::<swathe::Aabb>);
    let wide_boxes = boxes.iter().map(|corners| corners.map(Vec3A::from)).collect();
    let (packed, padded) = (maps(race, Affine3::from_mat4), maps(race, Affine3A::from_mat4));
    race.map2(Peer, "glam Affine3", packed, boxes, |map, [min, max]| {
        let center = map.transform_point3((min + max) * 0.5);
        let reach = map.matrix3.abs() * ((max - min) * 0.5);
        [center - reach, center + reach]
    });
    race.map2(Peer, "glam Affine3A", padded, wide_boxes, |map, [min, max]: [Vec3A; 2]| {
        let center = map.transform_point3a((min + max) * 0.5);
        let reach = map.matrix3.abs() * ((max - min) * 0.5);
        [center - reach, center + reach]
    });
}

/// This takes the longest column for the scale, which is too small under shear.
fn transform_spheres(race: &mut Race) {
    let spheres: Vec<[f32; 4]> = race.draw(Random::point::<swathe::Sphere>);
    let maps = maps(race, Affine3::from_mat4);
    race.map2(Peer, "glam Affine3", maps, spheres, |map, [x, y, z, radius]| {
        let Mat3 { x_axis, y_axis, z_axis } = map.matrix3;
        let longest =
            x_axis.length_squared().max(y_axis.length_squared()).max(z_axis.length_squared());
        (map.transform_point3(Vec3::new(x, y, z)), radius * longest.sqrt())
    });
}

/// This is given its list of indices for nothing.
fn pack_chosen(race: &mut Race) {
    let maps = maps(race, Affine3::from_mat4);
    let chosen: Vec<usize> = (0..maps.len()).filter(|_| race.random.bits() & 1 == 1).collect();
    let mut upload: Vec<[f32; 16]> = vec![[0.0; 16]; chosen.len()];
    race.add(Peer, "glam Affine3", move || {
        for (slot, &index) in black_box(&mut upload).iter_mut().zip(&chosen) {
            *slot = cast(Mat4::from(maps[index]));
        }
    });
}
