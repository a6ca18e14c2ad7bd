//! A mesh against brute force, and a crowd against its characters. An entity is a query, and the level
//! is a small patch of rough ground.

use swathe::{Capsule, Hit, Kernels, Ray, Step, TriMesh, Triangle, Vec3, Walker, WalkerSettings};

use crate::plan::Setup;
use crate::store::Plain;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("TriMesh::cast_rays", cast_rays, 0x07d6_229b_04d7_6fed),
    Pass::new("TriMesh::cast_capsules", cast_capsules, 0x18f5_69e2_c272_a20c),
    Pass::new("TriMesh::closest_points", closest_points, 0x33bb_be8a_a8e1_4383),
    Pass::new("Walker::walk_each", walk_each, 0x9549_100c_dba0_27d9),
];

/// The ground has this many cells along each side, each 2 across.
const CELLS: u32 = 4;

fn ground(random: &mut Random) -> TriMesh {
    let side = CELLS + 1;
    let vertex = |at: u32| {
        let height = if random.rarely(2) { 0.0 } else { random.between(-2.0, 0.0) };
        Vec3::new((at % side * 2) as f32, height, (at / side * 2) as f32)
    };
    let vertices: Vec<_> = (0..side * side).map(vertex).collect();
    let cells = (0..CELLS * CELLS).map(|cell| cell + cell / CELLS);
    let halves = cells.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
    TriMesh::new(Kernels::detect(), &vertices, &Vec::from_iter(halves)).expect("it is finite")
}

/// Draws the ground, and a ray from just above it for each entity.
pub(super) fn queries(setup: &mut Setup) -> (TriMesh, Vec<Ray>) {
    let (len, random) = (setup.plain_argument(size_of::<Ray>()), &mut setup.random);
    let (mesh, width) = (ground(random), 2.0 * CELLS as f32);
    let ray = |_| {
        let origin = Vec3::new(
            random.between(0.0, width),
            random.between(0.0, 0.5),
            random.between(0.0, width),
        );
        let ray = Ray { origin, direction: random.direction() };
        let plumb = Ray { origin: origin.floor(), direction: -Vec3::Y };
        if random.rarely(6) { plumb } else { random.spoil(ray) }
    };
    (mesh, (0..len).map(ray).collect())
}

/// `test` is the distance from one query to one triangle, and `batch` makes all the queries.
fn nearest(
    (mut mesh, len): (TriMesh, usize),
    test: impl Fn(usize, Triangle) -> Option<f32>,
    batch: impl Fn(&TriMesh, &mut [Option<Hit>]) + Send + 'static,
) -> Trial {
    let stored =
        |hit: Option<(f32, usize)>| hit.map_or([u32::MAX; 2], |it| [it.0.to_bits(), it.1 as u32]);
    let mut hits = vec![None; len];
    Trial::expect(Plain::new(vec![[0; 2]; len]), |i, _| {
        let found =
            (0..mesh.len()).filter_map(|index| Some((test(i, mesh.triangle(index)?)?, index)));
        stored(found.reduce(|best, next| if next.0 < best.0 { next } else { best }))
    })
    .from(move |kernels, out| {
        mesh.set_kernels(kernels);
        batch(&mesh, &mut hits);
        for (out, hit) in out.current.iter_mut().zip(&hits) {
            *out = stored(hit.map(|hit| (hit.distance, hit.index)));
        }
    })
}

fn cast_rays(setup: &mut Setup) -> Trial {
    let (mesh, rays) = queries(setup);
    let batch = rays.clone();
    nearest(
        (mesh, rays.len()),
        |i, triangle| rays[i].intersect_triangle(triangle),
        move |mesh, hits| {
            mesh.cast_rays(&batch, f32::INFINITY, hits);
        },
    )
}

fn cast_capsules(setup: &mut Setup) -> Trial {
    let (mesh, rays) = queries(setup);
    let body = |ray: &Ray| Capsule::new(ray.origin, ray.origin + Vec3::Y, 0.3);
    let (capsules, ways): (Vec<_>, Vec<_>) =
        rays.iter().map(|ray| (body(ray), ray.direction)).unzip();
    let test =
        |i: usize, triangle| Some(body(&rays[i]).cast(rays[i].direction, 2.0, triangle)?.distance);
    nearest((mesh, rays.len()), test, move |mesh, hits| {
        mesh.cast_capsules(&capsules, &ways, 2.0, hits)
    })
}

fn closest_points(setup: &mut Setup) -> Trial {
    let (mesh, rays) = queries(setup);
    let points: Vec<_> = rays.iter().map(|ray| ray.origin).collect();
    let test = |i: usize, triangle: Triangle| {
        Some(triangle.closest_point(rays[i].origin).distance(rays[i].origin))
            .filter(|&it| it <= 9.0)
    };
    nearest((mesh, rays.len()), test, move |mesh, hits| mesh.closest_points(&points, 9.0, hits))
}

/// Each character lands, and then takes the step that is timed.
fn walk_each(setup: &mut Setup) -> Trial {
    let (mut mesh, rays) = queries(setup);
    let walker =
        |kernels| Walker::new(kernels, WalkerSettings::default()).expect("they are the defaults");
    let alone = walker(Kernels::detect());
    let starts: Vec<_> =
        rays.iter().map(|ray| alone.walk(&mesh, ray.origin, Vec3::Y * -2.0).position).collect();
    let motions: Vec<_> =
        rays.iter().map(|ray| (ray.direction * 0.2).clamp_length_max(1.0)).collect();
    let mut steps = vec![Step::default(); rays.len()];
    Trial::expect(Plain::new(vec![Vec3::ZERO; rays.len()]), |i, _| {
        alone.walk(&mesh, starts[i], motions[i]).position
    })
    .from(move |kernels, out| {
        mesh.set_kernels(kernels);
        out.current.copy_from_slice(&starts);
        walker(kernels).walk_each(&mesh, &mut out.current, &motions, &mut steps);
    })
}
