//! Single-value calls beside glam's, in a loop over data in the level-1 cache.

use std::hint::black_box;
use std::time::Duration;

use bytemuck::{Pod, cast};
use swathe::{Affine3, Mat4, Vec3};
use swathe_catalogue::{Random, time_in_turns};

const COUNT: usize = 128;

/// Times one expression on our types, and on glam's of the same layout.
macro_rules! compare {
    ($name:literal, |$($arg:ident: $glam:ty = $values:ident),+| $call:expr) => {{
        let ours = (0..COUNT).map(|index| ($($values[index],)+)).collect();
        let theirs = (0..COUNT).map(|index| ($(cast::<_, $glam>($values[index]),)+)).collect();
        report($name, [job(ours, |($($arg,)+)| $call), job(theirs, |($($arg,)+)| $call)]);
    }};
}

fn main() {
    let mut random = Random::new(0, false);
    let points = draw(|| random.point::<Vec3>());
    let directions = draw(|| random.direction());
    let (turns, more_turns) = (draw(|| random.rotation()), draw(|| random.rotation()));
    let (matrices, more_matrices): (Vec<Mat4>, _) =
        (draw(|| random.matrix()), draw(|| random.matrix()));
    let (affines, more_affines) = (
        draw(|| Affine3::from_mat4(random.matrix())),
        draw(|| Affine3::from_mat4(random.matrix())),
    );

    println!("{:<28} {:>8} {:>8} {:>7}", "nanoseconds a call", "swathe", "glam", "ratio");
    compare!("Vec3::normalize", |a: glam::Vec3 = points| a.normalize_or_zero());
    compare!("Vec3::length", |a: glam::Vec3 = points| a.length());
    compare!("Vec3::angle_between", |a: glam::Vec3 = points, b: glam::Vec3 = directions| a.angle_between(b));
    compare!("Quat::normalize", |a: glam::Quat = turns| a.normalize());
    compare!("Quat * Quat", |a: glam::Quat = turns, b: glam::Quat = more_turns| a * b);
    compare!("Quat * Vec3", |a: glam::Quat = turns, b: glam::Vec3 = points| a * b);
    compare!("Quat::slerp", |a: glam::Quat = turns, b: glam::Quat = more_turns| a.slerp(b, 0.3));
    compare!("Mat4 * Mat4", |a: glam::Mat4 = matrices, b: glam::Mat4 = more_matrices| a * b);
    compare!("Mat4::transform_point3", |a: glam::Mat4 = matrices, b: glam::Vec3 = points| a.transform_point3(b));
    compare!("Mat4::project_point3", |a: glam::Mat4 = matrices, b: glam::Vec3 = points| a.project_point3(b));
    compare!("Mat4::inverse", |a: glam::Mat4 = matrices| a.inverse());
    compare!("Mat4 to scale and rotation", |a: glam::Mat4 = matrices| a.to_scale_rotation_translation());
    compare!("Affine3 * Affine3", |a: glam::Affine3 = affines, b: glam::Affine3 = more_affines| a * b);
    compare!("Affine3::transform_point3", |a: glam::Affine3 = affines, b: glam::Vec3 = points| a.transform_point3(b));
    compare!("Affine3::inverse", |a: glam::Affine3 = affines| a.inverse());
}

fn draw<T: Pod>(value: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(value).take(COUNT).collect()
}

fn job<A: Copy + 'static, R: 'static>(
    inputs: Vec<A>,
    call: impl Fn(A) -> R + Copy + 'static,
) -> Box<dyn FnMut()> {
    let mut results: Vec<R> = inputs.iter().copied().map(call).collect();
    Box::new(move || {
        for (result, &input) in black_box(&mut results[..]).iter_mut().zip(black_box(&inputs[..])) {
            *result = call(input);
        }
    })
}

fn report(name: &str, mut jobs: [Box<dyn FnMut()>; 2]) {
    let timings = time_in_turns(2, Duration::from_millis(200), |index, calls| {
        (0..calls).for_each(|_| jobs[index]())
    });
    let [ours, theirs] = [0, 1].map(|index| timings[index].best / COUNT as f64);
    println!("{name:<28} {ours:>8.2} {theirs:>8.2} {:>6.2}x", ours / theirs);
}
