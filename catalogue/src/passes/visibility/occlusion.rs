//! Occlusion has no single-value form, so the scalar backend is the reference. The hashes hold every
//! target to the same picture.

use swathe::{
    Aabb, Affine3, Backend, Camera, DepthRange, Handedness, Kernels, Mat4, Occluder,
    OcclusionBuffer, Quat, Sphere, Vec2, Vec3, Viewport, YAxis,
};

use crate::plan::Setup;
use crate::store::Found;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("OcclusionBuffer::draw", draw, 0xd3ef_d372_ea48_2e55),
    Pass::new("OcclusionBuffer::visible_aabbs", visible_aabbs, 0x4dc7_32f9_afee_afb5),
    Pass::new("OcclusionBuffer::visible_spheres", visible_spheres, 0x43ad_23ea_d789_b8d4),
];

/// A camera at the origin, and a folded screen to place in front of it.
fn stage() -> (Camera, Occluder) {
    let (hand, depth) = (Handedness::Left, DepthRange::ZeroToOne);
    let window = Viewport::new(Vec2::ZERO, Vec2::ONE, YAxis::Down).expect("it has an area");
    let lens = Mat4::perspective(1.2, 1.5, 0.1, 100.0, hand, depth).expect("it is a lens");
    let camera = Camera::new(Vec3::ZERO, Quat::IDENTITY, lens, hand, depth, window);
    let corners =
        [(-4.0, 1.0), (0.0, 0.0), (4.0, 2.0)].map(|(x, z)| [-3.0, 3.0].map(|y| Vec3::new(x, y, z)));
    let screen =
        Occluder::new(corners.as_flattened(), &[[0, 1, 2], [2, 1, 3], [2, 3, 4], [4, 3, 5]]);
    (camera.expect("it is finite"), screen.expect("it is finite"))
}

fn empty_buffer() -> OcclusionBuffer {
    let kernels = Kernels::with_backend(Backend::Scalar).expect("every CPU has it");
    OcclusionBuffer::new(kernels, 72, 30).expect("it is small")
}

/// Draws a place that is mostly in view.
fn place(random: &mut Random) -> Vec3 {
    Vec3::new(random.between(-20.0, 20.0), random.between(-10.0, 10.0), random.between(-2.0, 60.0))
}

/// An entity is a placed occluder.
fn draw(setup: &mut Setup) -> Trial {
    let (len, random) = (setup.plain_argument(size_of::<Affine3>()), &mut setup.random);
    let placement = |_| {
        let placement = Affine3::from_rotation_translation(random.rotation(), place(random));
        random.spoil(placement)
    };
    let (placements, (camera, screen)) = (Vec::from_iter((0..len).map(placement)), stage());
    let mut buffer = empty_buffer();
    buffer.draw(&camera, placements.iter().map(|&placement| (&screen, placement)));
    let expected = Vec::from_iter(buffer.distances());
    Trial::expect(Found::default(), |_, _| expected.clone()).from_warm(move |kernels, found| {
        buffer.set_kernels(kernels);
        buffer.draw(&camera, placements.iter().map(|&placement| (&screen, placement)));
        found.0.clear();
        found.0.extend(buffer.distances());
    })
}

fn drawn_buffer() -> OcclusionBuffer {
    let ((camera, screen), mut buffer) = (stage(), empty_buffer());
    buffer.draw(
        &camera,
        [-4.0, 5.0].map(|x| (&screen, Affine3::from_translation(Vec3::new(x, 0.0, 9.0)))),
    );
    buffer
}

fn visible_aabbs(setup: &mut Setup) -> Trial {
    let boxes = setup.input(|random| {
        let aabb = Aabb::from_center_half_size(place(random), random.direction().abs() * 2.0);
        random.spoil(aabb)
    });
    let mut buffer = drawn_buffer();
    Trial::expect(setup.mask(), |i, _| buffer.is_aabb_visible(boxes[i])).from(
        move |kernels, visible| {
            buffer.set_kernels(kernels);
            buffer.visible_aabbs(&boxes, visible);
        },
    )
}

fn visible_spheres(setup: &mut Setup) -> Trial {
    let spheres = setup.input(|random| {
        let sphere = Sphere::new(place(random), random.between(0.0, 2.0));
        random.spoil(sphere)
    });
    let mut buffer = drawn_buffer();
    Trial::expect(setup.mask(), |i, _| buffer.is_sphere_visible(spheres[i])).from(
        move |kernels, visible| {
            buffer.set_kernels(kernels);
            buffer.visible_spheres(&spheres, visible);
        },
    )
}
