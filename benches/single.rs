//! Single-value calls beside glam's, on data in the level-1 cache.
//!
//! Throughput is that of a loop of independent calls, which the compiler may vectorise. For latency,
//! each call waits for the result of the one before.

mod harness;

use std::hint::black_box;

use bytemuck::{Pod, cast};
use swathe::{Affine3, Mat4, Vec3};
use swathe_catalogue::Random;

const COUNT: usize = 128;

type Job = Box<dyn FnMut()>;

/// Times one expression on our types, and on glam's of the same layout. After `=>` comes the way to
/// a number of the result, for the next call to wait for.
///
/// The expression is inlined into each loop. Otherwise a long one would be timed through a call.
macro_rules! compare {
    ($name:literal, |$($arg:ident: $glam:ident = $values:ident),+| $call:expr $(=> $($field:tt).+)?) => {{
        let ours = (0..COUNT).map(|index| ($($values[index],)+)).collect();
        let theirs = (0..COUNT).map(|index| ($(cast::<_, glam::$glam>($values[index]),)+)).collect();
        report(
            $name,
            jobs(ours, #[inline(always)] |($($arg,)+)| $call, |result| result$($(.$field)+)?),
            jobs(theirs, #[inline(always)] |($($arg,)+)| $call, |result| result$($(.$field)+)?),
        )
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

    println!("{:<28} {:^25} {:^25}", "", "throughput", "latency");
    println!("{:<28}{}", "nanoseconds a call", "   swathe     glam   ratio".repeat(2));
    let ratios = [
        compare!("Vec3::normalize", |a: Vec3 = points| a.normalize_or_zero() => x),
        compare!("Vec3::length", |a: Vec3 = points| a.length()),
        compare!("Vec3::angle_between", |a: Vec3 = points, b: Vec3 = directions| a.angle_between(b)),
        compare!("Quat::normalize", |a: Quat = turns| a.normalize() => x),
        compare!("Quat * Quat", |a: Quat = turns, b: Quat = more_turns| a * b => x),
        compare!("Quat * Vec3", |a: Quat = turns, b: Vec3 = points| a * b => x),
        compare!("Quat::slerp", |a: Quat = turns, b: Quat = more_turns| a.slerp(b, 0.3) => x),
        compare!("Mat4 * Mat4", |a: Mat4 = matrices, b: Mat4 = more_matrices| a * b => w_axis.x),
        compare!("Mat4::transform_point3", |a: Mat4 = matrices, b: Vec3 = points| a.transform_point3(b) => x),
        compare!("Mat4::project_point3", |a: Mat4 = matrices, b: Vec3 = points| a.project_point3(b) => x),
        compare!("Mat4::inverse", |a: Mat4 = matrices| a.inverse() => w_axis.x),
        compare!("Mat4 to scale and rotation", |a: Mat4 = matrices| a.to_scale_rotation_translation() => 1 .x),
        compare!("Affine3 * Affine3", |a: Affine3 = affines, b: Affine3 = more_affines| a * b => translation.x),
        compare!("Affine3::transform_point3", |a: Affine3 = affines, b: Vec3 = points| a.transform_point3(b) => x),
        compare!("Affine3::inverse", |a: Affine3 = affines| a.inverse() => translation.x),
    ];
    let [throughput, latency] = [0, 1].map(|column| {
        ratios.iter().map(|row| row[column]).product::<f64>().powf(1.0 / ratios.len() as f64)
    });
    println!("{:<28} {throughput:>24.2}x {latency:>24.2}x", "geometric mean");
}

fn draw<T: Pod>(value: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(value).take(COUNT).collect()
}

/// Returns the loop for throughput, and the one for latency.
fn jobs<A: Copy + 'static, R: Copy + 'static>(
    inputs: Vec<A>,
    call: impl Fn(A) -> R + Copy + 'static,
    number: impl Fn(R) -> f32 + 'static,
) -> [Job; 2] {
    let mut results: Vec<R> = inputs.iter().copied().map(call).collect();
    let (chained_inputs, mut chained_results) = (inputs.clone(), results.clone());
    let independent = move || {
        for (result, &input) in black_box(&mut results[..]).iter_mut().zip(black_box(&inputs[..])) {
            *result = call(input);
        }
    };
    let chained = move || {
        // The index never changes by the result, but the CPU must wait to find that out.
        let (inputs, nothing, mut index) = (black_box(&chained_inputs[..]), black_box(0), 0);
        for (next, result) in (1..).zip(black_box(&mut chained_results[..])) {
            *result = call(inputs[index]);
            index = next | (number(*result).to_bits() as usize & nothing);
        }
    };
    [Box::new(independent), Box::new(chained)]
}

/// Prints a row, and returns its two ratios.
fn report(name: &str, ours: [Job; 2], theirs: [Job; 2]) -> [f64; 2] {
    let [_, chain_alone] = jobs(vec![1.0; COUNT], |number| number, |number| number);
    let mut jobs: Vec<Job> = ours.into_iter().chain(theirs).chain([chain_alone]).collect();
    let times = harness::best_times(jobs.len(), |job| jobs[job]());
    let time = |job: usize| times[job] / COUNT as f64;
    let columns = [[time(0), time(2)], [time(1) - time(4), time(3) - time(4)]];
    let cells =
        columns.map(|[ours, theirs]| format!("{ours:>8.2} {theirs:>8.2} {:>6.2}x", ours / theirs));
    println!("{name:<28} {}", cells.join(" "));
    columns.map(|[ours, theirs]| ours / theirs)
}
