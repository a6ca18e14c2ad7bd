//! Guards that move, are culled, cast rays and are posed. The same game in C++ and in C# prints the same hash.

use std::error::Error;

use bytemuck::{Pod, cast_slice};
use swathe::*;

const GUARDS: usize = 256;
const FRAMES: u16 = 900;
const DT: f32 = 1.0 / 64.0;

struct Guard {
    body: Sphere,
    motion: Vec3,
    facing: Quat,
    goal: Quat,
    /// It dies away until it is too small for a normal float, which flush-to-zero would change.
    recoil: Vec3,
    gaze: Ray,
}

fn guard(i: usize) -> Guard {
    let centred = |value: usize, middle: f32| value as f32 - middle;
    Guard {
        body: Sphere::new(
            Vec3::new(centred(i % 16, 8.0) * 4.0, 2.0, centred(i / 16, 8.0) * 4.0),
            1.0,
        ),
        motion: Vec3::new(centred(i % 7, 3.0) / 128.0, -1.0 / 16.0, centred(i % 5, 2.0) / 128.0),
        facing: Quat::IDENTITY,
        goal: Quat::IDENTITY,
        recoil: Vec3::new(1.0, 0.0, (i % 3) as f32),
        gaze: Ray::default(),
    }
}

fn hills(kernels: Kernels) -> Result<TriMesh, MeshError> {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for (x, z) in (0..33 * 33).map(|at| (at % 33, at / 33)) {
        let at = z * 33 + x;
        vertices.push(Vec3::new(
            x as f32 * 4.0 - 64.0,
            ((x * 7 + z * 13) % 5) as f32 / 4.0,
            z as f32 * 4.0 - 64.0,
        ));
        if x < 32 && z < 32 {
            triangles.extend([[at, at + 33, at + 1], [at + 1, at + 33, at + 34]]);
        }
    }
    TriMesh::new(kernels, &vertices, &triangles)
}

/// FNV-1a, on 32 bits at a time.
fn mix(hash: &mut u64, values: &[impl Pod]) {
    for &word in cast_slice::<_, u32>(values) {
        *hash = (*hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let kernels = Kernels::detect();
    let (level, walker) = (hills(kernels)?, Walker::new(kernels, WalkerSettings::default())?);
    let lens = Mat4::perspective(1.0, 1.5, 0.25, 60.0, Handedness::Left, DepthRange::ZeroToOne)?;
    let viewport = Viewport::new(Vec2::ZERO, Vec2::ONE, YAxis::Down)?;

    // A spine of three joints, which bows in the middle.
    let skeleton =
        Skeleton::new([None, Some(0), Some(1)], [Transform::from_xyz(0.0, 0.5, 0.0); 3])?;
    let keys = Keys::Rotations(vec![Quat::IDENTITY, Quat::from_xyzw(0.5, 0.0, 0.0, 1.0)]);
    let bow = Clip::new(&skeleton, [Channel::new(1, Interpolation::Linear, vec![0.0, 1.0], keys)])?
        .with_wrap(Wrap::PingPong);
    let mut animator = Animator::new(kernels);

    let mut guards: Vec<_> = (0..GUARDS).map(guard).collect();
    let (mut steps, mut hits) = (vec![Step::default(); GUARDS], vec![None; GUARDS]);
    let (mut placements, mut joints) =
        (vec![Affine3::IDENTITY; GUARDS], vec![Affine3::IDENTITY; 3 * GUARDS]);
    let (mut seen, mut visible, mut hash) = (Mask::new(GUARDS), Vec::new(), 0xcbf2_9ce4_8422_2325);
    for frame in (0..FRAMES).map(f32::from) {
        // Move.
        let (mut positions, motions, mut facings, mut goals, mut recoils, mut eyes, mut gazes) = fields!(&mut guards, Guard { body.center, motion, facing, goal, recoil, gaze.origin, gaze.direction });
        walker.walk_each(&level, &mut positions, &motions, &mut steps);
        kernels.lerp_in_place(&mut recoils, Vec3::ZERO, 1.0 / 8.0);
        kernels.look_rotation(&motions, Vec3::Y, Handedness::Left, &mut goals);
        kernels.slerp_in_place(&mut facings, &goals, 1.0 / 16.0);
        kernels.compose_affines(Vec3::ONE, &facings, &positions, &mut placements);
        kernels.points_to_world(&placements, Vec3::new(0.0, 1.5, 0.0), &mut eyes);
        kernels.rotate_vectors::<Vec3>(&facings, Vec3::new(0.0, 0.5, 1.0), &mut gazes);

        // Cull.
        let eye = Vec3::new(frame / 16.0 - 28.0, 8.0, -40.0);
        let camera = Camera::new(
            eye,
            Quat::IDENTITY,
            lens,
            Handedness::Left,
            DepthRange::ZeroToOne,
            viewport,
        )?;
        kernels.spheres_in_frustum(
            &Frustum::from_camera(&camera),
            fields!(&guards, Guard { body }),
            &mut seen,
        );
        seen.indices_into(&mut visible);

        // Cast.
        level.cast_rays(fields!(&guards, Guard { gaze }), 50.0, &mut hits);

        // Pose.
        let layers = |i: usize| [PoseLayer::new(&bow, frame * DT + i as f32 / 16.0)];
        let crowd = Crowd::new(GUARDS, layers).placed(&placements).listed(&visible);
        animator.pose_crowd(&skeleton, &crowd, [PoseOutput::joints(&mut joints)]);

        mix(&mut hash, &visible);
        mix(&mut hash, &joints[..3 * visible.len()]);
        for (guard, hit) in guards.iter().zip(&hits) {
            mix(&mut hash, &[guard.recoil]);
            mix(&mut hash, &[hit.map_or(f32::INFINITY, |hit| hit.distance)]);
        }
    }
    println!(
        "{} guards in view, {} see the ground, hash {hash:016x}",
        visible.len(),
        hits.iter().flatten().count()
    );
    Ok(())
}
