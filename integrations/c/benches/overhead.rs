//! Times passes through the shared library, against the same passes from Rust.
//!
//! `cargo bench -p swathe-c -- PATH/TO/libswathe_c.so`

use std::error::Error;
use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::{null, null_mut};
use std::time::Instant;

use libloading::Library;
use swathe::*;

type Any = *const c_void;

#[derive(Clone, Copy)]
#[repr(C)]
struct Entity {
    body: Sphere,
    rotation: Quat,
    goal: Quat,
    world: Vec3,
    turned: Quat,
}

/// Prints the least time that each takes, in runs that alternate between the two.
fn race(name: &str, len: usize, mut run: impl FnMut(bool)) {
    let repeats = (65_536 / len).min(1024);
    let mut best = [f64::MAX; 2];
    for round in 0..1000 {
        let start = Instant::now();
        (0..repeats).for_each(|_| run(black_box(round % 2 == 1)));
        best[round % 2] = best[round % 2].min(start.elapsed().as_secs_f64() * 1e9 / repeats as f64);
    }
    let [rust, c] = best;
    println!(
        "{name:20}{len:6}{rust:10.1} ns from Rust{c:10.1} ns from C{:7.3}x{:+9.1} ns",
        c / rust,
        c - rust
    );
}

fn at<T>(value: &T) -> Any {
    std::ptr::from_ref(value).cast()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args()
        .skip(1)
        .find(|it| !it.starts_with('-'))
        .ok_or("give the shared library's path")?;
    // SAFETY: loading it runs no code.
    let library = unsafe { Library::new(path)? };

    /// Returns a closure that calls a function of the library, and checks its status.
    macro_rules! c {
        ($name:ident($($argument:ident: $type:ty),*)) => {{
            // SAFETY: this is its signature in the header.
            let function = *unsafe { library.get::<extern "C" fn($($type),*) -> u32>(stringify!($name).as_bytes())? };
            move |$($argument: $type),*| assert_eq!(function($($argument),*), 0)
        }};
    }
    let transform =
        c!(swathe_transform_points(k: Any, n: usize, m: Any, a: Any, s: usize, out: Any, t: usize));
    let slerp = c!(swathe_slerp(k: Any, n: usize, a: Any, s: usize, b: Any, t: usize, c: Any, u: usize, out: Any, v: usize));
    let in_cone =
        c!(swathe_points_in_cone(k: Any, n: usize, cone: Any, a: Any, s: usize, out: Any));
    let cull =
        c!(swathe_spheres_in_frustum(k: Any, n: usize, frustum: Any, a: Any, s: usize, out: Any));

    let (kernels, matrix) = (Kernels::detect(), Mat4::from_quat(Quat::from_rotation_y(0.5)));
    let lens = Mat4::perspective(1.0, 1.5, 0.1, 90.0, Handedness::Left, DepthRange::ZeroToOne)?;
    let (cone, frustum) = (
        Cone::new(Vec3::ZERO, Vec3::Z, 0.6, 90.0)?,
        Frustum::from_view_projection(&lens, DepthRange::ZeroToOne)?,
    );
    let (mut c_cone, mut c_frustum) = (null_mut(), null_mut());
    c!(swathe_cone_new(a: Any, b: Any, c: f32, d: f32, out: *mut *mut c_void))(
        at(&Vec3::ZERO),
        at(&Vec3::Z),
        0.6,
        90.0,
        &raw mut c_cone,
    );
    c!(swathe_frustum_new(out: *mut *mut c_void))(&raw mut c_frustum);
    c!(swathe_frustum_set_matrix(frustum: Any, matrix: Any, depth: u32))(c_frustum, at(&lens), 0);

    for len in [16_384, 16] {
        let mut entities: Vec<_> = (0..len)
            .map(|i| {
                let wave = |rate: f32| math::sin(i as f32 * rate);
                let (rotation, goal) =
                    (Quat::from_rotation_y(wave(1.1)), Quat::from_rotation_x(2.0 * wave(2.3)));
                let body = Sphere::new(Vec3::new(wave(0.7), wave(1.3), wave(2.9)) * 100.0, 1.0);
                Entity { body, rotation, goal, world: Vec3::ZERO, turned: goal }
            })
            .collect();
        let (spheres, points): (Vec<_>, Vec<_>) =
            entities.iter().map(|it| (it.body, it.body.center)).unzip();
        let (from, to): (Vec<_>, Vec<_>) = entities.iter().map(|it| (it.rotation, it.goal)).unzip();
        let (mut moved, mut turned) = (points.clone(), to.clone());
        let (mut mask, mut words) = (Mask::new(len), vec![0_u64; len.div_ceil(64)]);
        let (words, size) = (words.as_mut_ptr().cast_const().cast(), size_of::<Entity>());

        macro_rules! race {
            ($name:literal, $rust:expr, $c:expr) => {
                race($name, len, |is_c| if is_c { $c } else { $rust })
            };
        }
        macro_rules! field {
            ($name:ident) => {
                entities.as_mut_ptr().wrapping_byte_add(std::mem::offset_of!(Entity, $name)).cast()
            };
        }
        race!(
            "transform, packed",
            kernels.transform_points(&matrix, &points, &mut moved),
            transform(
                null(),
                len,
                at(&matrix),
                points.as_ptr().cast(),
                12,
                moved.as_mut_ptr().cast(),
                12
            )
        );
        race!(
            "transform, in place",
            kernels.transform_points_in_place(&matrix, &mut moved),
            transform(
                null(),
                len,
                at(&matrix),
                moved.as_mut_ptr().cast(),
                12,
                moved.as_mut_ptr().cast(),
                12
            )
        );
        race!(
            "transform, fields",
            {
                let (points, mut out) = fields!(&mut entities, Entity { body.center, world });
                kernels.transform_points(&matrix, points, &mut out);
            },
            transform(null(), len, at(&matrix), field!(body), size, field!(world), size)
        );
        race!(
            "cone, packed",
            kernels.points_in_cone(&cone, &points, &mut mask),
            in_cone(null(), len, c_cone, points.as_ptr().cast(), 12, words)
        );
        race!(
            "cone, fields",
            kernels.points_in_cone(&cone, fields!(&entities, Entity { body.center }), &mut mask),
            in_cone(null(), len, c_cone, field!(body), size, words)
        );
        race!(
            "slerp, packed",
            kernels.slerp(&from, &to, 0.3, &mut turned),
            slerp(
                null(),
                len,
                from.as_ptr().cast(),
                16,
                to.as_ptr().cast(),
                16,
                at(&0.3_f32),
                0,
                turned.as_mut_ptr().cast(),
                16
            )
        );
        race!(
            "slerp, fields",
            {
                let (from, to, mut out) = fields!(&mut entities, Entity { rotation, goal, turned });
                kernels.slerp(from, to, 0.3, &mut out);
            },
            slerp(
                null(),
                len,
                field!(rotation),
                size,
                field!(goal),
                size,
                at(&0.3_f32),
                0,
                field!(turned),
                size
            )
        );
        race!(
            "cull, packed",
            kernels.spheres_in_frustum(&frustum, &spheres, &mut mask),
            cull(null(), len, c_frustum, spheres.as_ptr().cast(), 16, words)
        );
        race!(
            "cull, fields",
            kernels.spheres_in_frustum(&frustum, fields!(&entities, Entity { body }), &mut mask),
            cull(null(), len, c_frustum, field!(body), size, words)
        );
    }
    Ok(())
}
