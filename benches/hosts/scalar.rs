//! The scalar backend beside a plain loop over the same single-value function, both on slices.
//!
//! Every speed-up that the program prints is over this backend, so it must not be slow.

use std::hint::black_box;
use std::time::Duration;

use swathe::*;
use swathe_catalogue::{Random, time_in_turns};

use crate::draw;

const LEN: usize = 4096;

/// Races `out[i] = single` against a pass. Each input is a slice in the pass, and one value in `single`.
macro_rules! race {
    ($name:literal: |$($input:ident),+| $single:expr, |$out:pat_param| $pass:expr) => {{
        // As arguments, the slices are known not to overlap each other or the closure's constants.
        #[inline(never)]
        #[allow(non_camel_case_types)]
        fn each<R, $($input: Copy),+>(out: &mut [R], $($input: &[$input],)+ single: impl Fn($($input),+) -> R) {
            $(let $input = &$input[..out.len()];)+
            for (index, out) in out.iter_mut().enumerate() {
                *out = single($($input[index]),+);
            }
        }

        fn first<R, $($input: Copy),+>($($input: &[$input],)+ single: impl Fn($($input),+) -> R) -> R {
            single($($input[0]),+)
        }

        let mut plain = vec![first($($input,)+ |$($input),+| $single); LEN];
        let $out = &mut plain.clone();
        print($name, &mut || each(black_box(&mut plain), $($input,)+ move |$($input),+| $single), &mut || $pass);
    }};
}

fn print(name: &str, plain: &mut dyn FnMut(), pass: &mut dyn FnMut()) {
    let timings = time_in_turns(2, Duration::from_millis(60), |job, calls| {
        (0..calls).for_each(|_| if job == 0 { plain() } else { pass() });
    });
    let [plain, pass] = [0, 1].map(|job| timings[job].best / LEN as f64);
    println!("  {name:<32} {plain:>7.3} {pass:>7.3} {:>6.2}x", plain / pass);
}

#[rustfmt::skip]
#[allow(non_camel_case_types)]
pub fn report(_: Kernels) {
    println!("\nA plain loop, and the scalar backend");
    let k = Kernels::with_backend(Backend::Scalar).expect("every CPU has it");
    let [a, b] = &[1, 2].map(|seed| draw::<Vec3, Vec<_>>(LEN, seed, Random::point));
    let [p, q] = &[3, 4].map(|seed| draw::<_, Vec<_>>(LEN, seed, Random::rotation));
    let [t, u] = &[5, 6].map(|seed| draw::<_, Vec<_>>(LEN, seed, |random| random.between(0.1, 1.0)));
    let [m, n] = &[7, 8].map(|seed| draw::<_, Vec<_>>(LEN, seed, |random| Affine3::from_mat4(random.matrix())));
    let flat: &Vec<Vec2> = &draw(LEN, 9, Random::point);
    let balls: &Vec<_> = &draw(LEN, 10, |random| Sphere::new(random.point(), 2.0));
    let boxes: &Vec<_> = &draw(LEN, 11, |random| Aabb::from_center_half_size(random.point(), Vec3::ONE));
    let poses: &Vec<_> = &m.iter().copied().map(Transform::from_affine3).collect();
    let (matrix, ball, room, ray, cone, frustum, noise) = black_box((
        Random::new(1, false).matrix(),
        Sphere::new(Vec3::ONE, 60.0),
        Aabb::from_center_half_size(Vec3::ONE, Vec3::splat(60.0)),
        Ray::new(Vec3::ONE, Vec3::new(1.0, 2.0, 3.0)).expect("it has a direction"),
        Cone::new(Vec3::ZERO, Vec3::ONE, 0.8, 100.0).expect("it is an ordinary cone"),
        Frustum::perspective(Vec3::ZERO, Quat::IDENTITY, 1.2, 1.8, 0.1, 250.0, Handedness::Right).expect("so is the lens"),
        Noise::new(1),
    ));
    let (plane, rail, hand) = black_box((Plane { normal: Vec3::Y, d: 1.0 }, Segment::new(a[0], b[0]), Handedness::Right));
    let frustum = &frustum;
    let (dt, mask) = (black_box(0.01), &mut Mask::new(LEN));

    race!("transform_points": |a| matrix.transform_point3(a), |out| k.transform_points(&matrix, a, out));
    race!("project_points": |a| matrix.project_point3(a), |out| k.project_points(&matrix, a, out));
    race!("points_to_world": |m, a| m.transform_point3(a), |out| k.points_to_world(m, a, out));
    race!("mul_matrices": |m, n| m * n, |out| k.mul_matrices(m, n, out));
    race!("invert_affines": |m| m.inverse(), |out| k.invert_affines(m, out));
    race!("to_affines": |poses| poses.to_affine3(), |out| k.to_affines(poses, out));
    race!("transform_aabbs": |m, boxes| m.transform_aabb(boxes), |out| k.transform_aabbs(m, boxes, out));
    race!("transform_spheres": |m, balls| m.transform_sphere(balls), |out| k.transform_spheres(m, balls, out));
    race!("points_in_cone": |a| cone.contains(a), |_| k.points_in_cone(&cone, a, mask));
    race!("spheres_in_cone": |balls| cone.overlaps_sphere(balls), |_| k.spheres_in_cone(&cone, balls, mask));
    race!("points_in_frustum": |a| frustum.contains(a), |_| k.points_in_frustum(frustum, a, mask));
    race!("spheres_in_frustum": |balls| frustum.intersects_sphere(balls), |_| k.spheres_in_frustum(frustum, balls, mask));
    race!("aabbs_in_frustum": |boxes| frustum.intersects_aabb(boxes), |_| k.aabbs_in_frustum(frustum, boxes, mask));
    race!("local_aabbs_in_frustum": |m, boxes| frustum.intersects_local_aabb(&m, boxes), |_| k.local_aabbs_in_frustum(frustum, m, boxes, mask));
    race!("points_in_range": |a| a.is_in_range(ball.center, ball.radius), |_| k.points_in_range(a, ball.center, ball.radius, mask));
    race!("points_in_aabb": |a| room.contains(a), |_| k.points_in_aabb(&room, a, mask));
    race!("shapes_in_sphere": |balls| ball.overlaps(balls), |_| k.shapes_in_sphere(&ball, balls, mask));
    race!("shapes_in_aabb": |boxes| room.overlaps(boxes), |_| k.shapes_in_aabb(&room, boxes, mask));
    race!("ray_hits/sphere": |balls| ray.intersect_sphere(balls).is_some_and(|at| at <= 99.0), |_| k.ray_hits(&ray, 99.0, balls, mask));
    race!("ray_hits/aabb": |boxes| ray.intersect_aabb(boxes).is_some_and(|at| at <= 99.0), |_| k.ray_hits(&ray, 99.0, boxes, mask));
    race!("less_than": |t, u| t < u, |_| k.less_than(t, u, mask));
    race!("signed_distance_to_plane": |a| plane.signed_distance(a), |out| k.signed_distance_to_plane(&plane, a, out));
    race!("distance_to_segment": |a| rail.distance(a), |out| k.distance_to_segment(&rail, a, out));
    race!("length": |a| a.length(), |out| k.length(a, out));
    race!("distance, one shared": |a| a.distance(ball.center), |out| k.distance(a, ball.center, out));
    race!("dot": |a, b| a.dot(b), |out| k.dot(a, b, out));
    race!("cross": |a, b| a.cross(b), |out| k.cross(a, b, out));
    race!("normalize/vec2": |flat| flat.normalize(), |out| k.normalize(flat, out));
    race!("normalize/vec3": |a| a.normalize(), |out| k.normalize(a, out));
    race!("angle_between": |a, b| a.angle_between(b), |out| k.angle_between(a, b, out));
    race!("clamp_length": |a| a.clamp_length(dt, ball.radius), |out| k.clamp_length(a, dt, ball.radius, out));
    race!("rotate_vectors": |p, a| p * a, |out| k.rotate_vectors(p, a, out));
    race!("mul_quats": |p, q| p * q, |out| k.mul_quats(p, q, out));
    race!("slerp": |p, q, t| p.slerp(q, t), |out| k.slerp(p, q, t, out));
    race!("look_rotation": |a, b| Quat::look_rotation(a, b, hand), |out| k.look_rotation(a, b, hand, out));
    race!("lerp/f32": |t, u| math::lerp(t, u, dt), |out| k.lerp(t, u, dt, out));
    race!("lerp/vec3": |a, b, t| a.lerp(b, t), |out| k.lerp(a, b, t, out));
    race!("lerp/quat": |p, q, t| p.lerp(q, t), |out| k.lerp(p, q, t, out));
    race!("smoothstep": |t| math::smoothstep(t, dt, ball.radius), |out| k.smoothstep(t, dt, ball.radius, out));
    race!("delta_angle": |t, u| math::delta_angle(t, u), |out| k.delta_angle(t, u, out));
    race!("atan2": |t, u| math::atan2(t, u), |out| k.atan2(t, u, out));
    race!("exp": |t| math::exp(t), |out| k.exp(t, out));
    race!("noise": |a| noise.sample(a), |out| k.noise(&noise, a, out));
    race!("advance": |a, b| a.advance(b, dt), |out| k.advance(out, b, dt));
    race!("damp": |a, b| a.damp(b, 1e-3, dt), |out| k.damp(out, b, 1e-3, dt));
    race!("move_towards": |a, b| a.move_towards(b, dt * 1e-2), |out| k.move_towards(out, b, dt * 1e-2));
    race!("spin": |p, a| p.spin(a, dt), |out| k.spin(out, a, dt));
}
