//! The table that the program prints when it has no arguments.
//!
//! `first-run/` compiles this file too. It must stay quick to build, so it uses no crate but swathe.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::Duration;

use swathe::{Backend, BuildInfo, Cone, Kernels, Mask, Mat4, Random, Vec3, Vec3Batch};

use crate::time_in_turns;

/// The passes that stand for the rest: one that transforms, one that tests, one that updates.
pub const PASSES: [&str; 3] = ["transform_points", "points_in_cone", "damp/vec3"];
const ENTITIES: usize = 100_000;

/// One pass on one backend.
pub struct Row {
    pass: &'static str,
    backend: Backend,
    nanoseconds: f64,
    speed_up: f64,
    /// The first entity whose result is not the single-value function's.
    mismatch: Option<usize>,
}

/// Checks and times the three passes on every backend.
pub fn measure() -> Vec<Row> {
    let mut random = Random::new(1);
    let [point_list, target_list]: [Vec<Vec3>; 2] =
        [(); 2].map(|()| (0..ENTITIES).map(|_| random.in_unit_sphere() * 100.0).collect());
    let (points, targets) = (Vec3Batch::from(&point_list[..]), Vec3Batch::from(&target_list[..]));
    let model = Mat4::from_translation(Vec3::ONE) * Mat4::from_rotation_y(0.5);
    let cone = Cone::new(Vec3::ONE, Vec3::X, 0.9, 80.0).expect("it is a cone");
    // Slow enough that the points are still on their way when the timing ends.
    let (sharpness, dt) = (0.01, 1.0 / 60.0);

    let transform = rows(
        PASSES[0],
        &points,
        &|kernels, out| kernels.transform_points(black_box(&model), &points, out),
        &|out, i| same_bits(out.get(i), model.transform_point3(point_list[i])),
    );
    let test = rows(
        PASSES[1],
        &Mask::new(ENTITIES),
        &|kernels, seen| kernels.points_in_cone(black_box(&cone), &points, seen),
        &|seen, i| seen.contains(i) == cone.contains(point_list[i]),
    );
    let update = rows(
        PASSES[2],
        &points,
        &|kernels, current| kernels.damp(current, &targets, black_box(sharpness), dt),
        &|current, i| same_bits(current.get(i), point_list[i].damp(target_list[i], sharpness, dt)),
    );
    [transform, test, update].into_iter().flatten().collect()
}

/// `run` writes to a copy of `start`, and `is_right` judges one entity of that after a single call.
fn rows<Out: Clone>(
    pass: &'static str,
    start: &Out,
    run: &dyn Fn(Kernels, &mut Out),
    is_right: &dyn Fn(&Out, usize) -> bool,
) -> Vec<Row> {
    let all: Vec<Kernels> = Backend::available().flat_map(Kernels::with_backend).collect();
    let mut out = start.clone();
    let timings = time_in_turns(all.len(), Duration::from_millis(300), |index, calls| {
        (0..calls).for_each(|_| run(all[index], &mut out));
    });
    let row = |(index, &kernels): (usize, &Kernels)| {
        let mut out = start.clone();
        run(kernels, &mut out);
        Row {
            pass,
            backend: kernels.backend(),
            nanoseconds: timings[index].median / ENTITIES as f64,
            speed_up: timings[0].median / timings[index].median,
            mismatch: (0..ENTITIES).find(|&entity| !is_right(&out, entity)),
        }
    };
    all.iter().enumerate().map(row).collect()
}

fn same_bits(actual: Option<Vec3>, expected: Vec3) -> bool {
    let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
    actual.map(bits) == Some(bits(expected))
}

pub fn all_match(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.mismatch.is_none())
}

/// `help` is the command line that prints the program's help.
pub fn write(rows: &[Row], help: &str, out: &mut impl Write) -> io::Result<()> {
    let (build, chosen) = (BuildInfo::CURRENT, Kernels::detect().backend());
    writeln!(out, "swathe {} on {}: chose {chosen}", build.version, build.target)?;
    writeln!(out, "{ENTITIES} entities in columns, one thread\n")?;
    writeln!(out, "{:<18} {:<8} {:>9} {:>9}  result", "pass", "backend", "ns/entity", "speed-up")?;
    for Row { pass, backend, nanoseconds, speed_up, mismatch } in rows {
        write!(out, "{pass:<18} {backend:<8} {nanoseconds:>9.3} {speed_up:>8.1}x  ")?;
        match mismatch {
            None => writeln!(out, "same bits")?,
            Some(entity) => writeln!(out, "MISMATCH: entity {entity} differs from the reference")?,
        }
    }
    writeln!(out, "\n`{help}` lists the commands that cover every pass.")
}

#[test]
fn one_wrong_entity_on_one_backend_fails_and_is_named() {
    let widest = Kernels::detect().backend();
    let run = |kernels: Kernels, zero: &mut Vec3| {
        *zero = if kernels.backend() == widest { -Vec3::ZERO } else { Vec3::ZERO };
    };
    let rows =
        rows("zero", &Vec3::ONE, &run, &|&zero, i| i != 7 || same_bits(Some(zero), Vec3::ZERO));
    assert!(!all_match(&rows) && all_match(&rows[..rows.len() - 1]));
    let mut table = Vec::new();
    write(&rows, "", &mut table).unwrap();
    assert_eq!(String::from_utf8(table).unwrap().matches("MISMATCH: entity 7 ").count(), 1);
}
