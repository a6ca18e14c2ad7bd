//! A mesh against brute force.

use swathe::spatial::MeshScope;
use swathe::{
    Aabb, AabbTree, Affine3, Capsule, Hit, Kernels, Level, LevelBatches, Mask, Mat3, Ray, Sphere,
    TriMesh, Triangle, Vec3,
};
use swathe_catalogue::Random;

use super::levels::{Soup, v, within};
use super::scaled;
use crate::support::all_kernels;

/// One of each kind of query.
#[derive(Clone, Copy, Debug)]
struct Query {
    ray: Ray,
    capsule: Capsule,
    max: f32,
}

impl Query {
    /// Draws one among the triangles, often aimed at a corner or along an axis.
    fn new(random: &mut Random, soup: &Soup, size: f32) -> Self {
        let corner = random.pick(soup.vertices());
        let origin = random.pick(soup.vertices())
            + within(random, 2.0) * random.pick(&[0.0, 0.2, 1.0, 9.0]) * size;
        let aims =
            [corner - origin, random.direction(), random.direction(), -random.pick(&Vec3::AXES)];
        let length = random.pick(&[1.0, 1.0, 1.0, 1.000_09, 0.3, 7.0]);
        let ray = Ray { origin, direction: random.pick(&aims).normalize_or(Vec3::X) * length };
        let axis = random.pick(&[Vec3::ZERO, Vec3::Y, v(0.3, -0.9, 2.0)]) * size;
        let capsule =
            Capsule::new(origin, origin + axis, random.pick(&[0.0, 0.01, 0.5, 0.5]) * size);
        Self {
            ray,
            capsule,
            max: random.pick(&[0.0, 0.3, 5.0, f32::INFINITY, f32::INFINITY]) * size,
        }
    }
}

/// Returns the distances that are within `max` and their triangles, from the least on.
fn ranked(
    triangles: &[(usize, Triangle)],
    max: f32,
    test: impl Fn(Triangle) -> Option<f32>,
) -> Vec<(f32, usize)> {
    let found = triangles.iter().filter_map(|&(index, triangle)| Some((test(triangle)?, index)));
    let mut found: Vec<_> = found.filter(|&(distance, _)| distance <= max).collect();
    found.sort_by(|a, b| a.partial_cmp(b).unwrap());
    found
}

fn keys(hits: impl IntoIterator<Item = Hit>) -> Vec<(f32, usize)> {
    hits.into_iter().map(|hit| (hit.distance, hit.index)).collect()
}

/// Checks every query of `meshes` against the triangles of `soup` that `counts` takes.
fn check(
    meshes: &[TriMesh<impl MeshScope>],
    soup: &Soup,
    counts: impl Fn(usize) -> bool,
    query: Query,
) {
    let Query { ray, capsule, max } = query;
    let triangles: Vec<_> = soup.0.iter().copied().enumerate().filter(|it| counts(it.0)).collect();
    let (point, aabb) = (ray.origin, capsule.bounds());
    let rays = ranked(&triangles, max, |it| ray.intersect_triangle(it));
    let casts = ranked(&triangles, max, |it| Some(capsule.cast(ray.direction, max, it)?.distance));
    let closest = ranked(&triangles, max, |it| Some(it.closest_point(point).distance(point)));
    let contacts = ranked(&triangles, 0.0, |it| Some(capsule.contact(it)?.distance));
    let boxed = ranked(&triangles, 0.0, |it| it.overlaps_aabb(aabb).then_some(0.0));

    let (mut hits, mut indices) = (Vec::new(), Vec::new());
    for mesh in meshes {
        let nearest = [
            mesh.cast_ray(&ray, max),
            mesh.cast_capsule(capsule, ray.direction, max),
            mesh.closest_point(point, max),
        ];
        for (hit, expected) in nearest.into_iter().zip([&rays, &casts, &closest]) {
            assert_eq!(keys(hit).first(), expected.first(), "{query:?}");
        }
        assert_eq!(
            (mesh.any_hit(&ray, max), mesh.overlaps(capsule)),
            (!rays.is_empty(), !contacts.is_empty())
        );
        mesh.all_hits(&ray, max, &mut hits);
        assert_eq!(
            (keys(hits.clone()), hits.first()),
            (rays.clone(), nearest[0].as_ref()),
            "{query:?}"
        );
        mesh.contacts(capsule, &mut hits);
        assert_eq!(keys(hits.clone()), contacts, "{query:?}");
        mesh.in_aabb(&aabb, &mut indices);
        assert!(indices.iter().map(|&it| it as usize).eq(boxed.iter().map(|it| it.1)), "{query:?}");

        for hit in nearest.iter().flatten().chain(&hits) {
            let Triangle { a, b, c } = soup.0[hit.index];
            let size = (a.abs() + b.abs() + c.abs() + point.abs()).max_element();
            let weighted = a * hit.weights.x + b * hit.weights.y + c * hit.weights.z;
            assert!(weighted.distance(hit.point) <= size * 4e-6, "{hit:?} of {query:?}");
            assert!(hit.normal.is_normalized() && hit.weights.min_element() >= 0.0, "{hit:?}");
        }
    }
}

/// Returns boxes, a grid with exact ties, doubles, slivers and triangles of no area.
fn clutter(random: &mut Random) -> Soup {
    let mut soup =
        Soup::junkyard(random, 12).sheet(v(-4.0, 1.0, -4.0), Vec3::X * 8.0, Vec3::Z * 8.0, 4);
    for _ in 0..8 {
        let (a, b) = (within(random, 8.0).round(), within(random, 8.0).round());
        let odd = [[a, a, a], [a, b, b], [a, b, a.lerp(b, 0.5)], [a, b, a.lerp(b, 0.3)]];
        soup.0.extend(
            odd.map(|[a, b, c]| Triangle::new(a, b, c)).into_iter().chain([random.pick(&soup.0)]),
        );
    }
    soup
}

#[test]
fn queries_equal_brute_force_at_any_scale_and_place() {
    let random = &mut Random::new(1, false);
    for (size, far) in
        [(1.0, 0.0), (1.0, 0.0), (1.0, 3e4), (1e-24, 0.0), (1e-12, 0.0), (1e14, 9.0), (1e28, 0.0)]
    {
        let soup = clutter(random).moved(
            Affine3::from_scale(Vec3::splat(size)) * Affine3::from_translation(Vec3::splat(far)),
        );
        let meshes: Vec<_> = all_kernels().map(|kernels| soup.mesh_on(kernels)).collect();
        assert_eq!(Some(meshes[0].bounds()), Aabb::from_points(soup.vertices().iter().copied()));
        (0..scaled(120))
            .for_each(|_| check(&meshes, &soup, |_| true, Query::new(random, &soup, size)));
    }
}

fn maps(random: &mut Random) -> [Affine3; 7] {
    let mut placed = |scale| {
        Affine3::from_scale_rotation_translation(scale, random.rotation(), within(random, 9.0))
    };
    [
        placed(Vec3::ONE),
        placed(v(-2.0, 0.5, 1.0)),
        placed(v(1.0, 1e-4, 3.0)),
        placed(v(1.0, 0.0, 1.0)),
        placed(v(1.0, 0.2, 3.0)) * placed(v(2.0, 0.3, -1.0)),
        Affine3::from_translation(Vec3::splat(2e4)) * placed(Vec3::ONE),
        Affine3::from_mat3(Mat3::from_cols(Vec3::ONE, Vec3::ONE * 2.0, Vec3::Z)),
    ]
}

#[test]
fn a_placed_mesh_is_the_mesh_of_its_moved_vertices() {
    let random = &mut Random::new(2, false);
    let soup = clutter(random);
    let meshes: Vec<_> = all_kernels().map(|kernels| soup.mesh_on(kernels)).collect();
    for map in maps(random) {
        let (moved, placed) =
            (soup.moved(map), meshes.iter().map(|mesh| mesh.placed(map)).collect::<Vec<_>>());
        assert!(moved.vertices().iter().all(|&vertex| placed[0].bounds().contains(vertex)));
        assert_eq!(
            [placed[0].triangle(7), placed[0].triangle(soup.0.len())],
            [Some(moved.0[7]), None]
        );
        (0..scaled(80))
            .for_each(|_| check(&placed, &moved, |_| true, Query::new(random, &moved, 1.0)));
    }
    let nowhere = meshes[0].placed(Affine3::NAN);
    assert!(
        nowhere.bounds().is_empty() && nowhere.closest_point(Vec3::ZERO, f32::INFINITY).is_none()
    );
}

#[test]
fn a_refitted_mesh_answers_as_a_new_one() {
    let random = &mut Random::new(3, false);
    let (before, after) = (clutter(random), clutter(random));
    let mut meshes: Vec<_> = all_kernels().map(|kernels| before.mesh_on(kernels)).collect();
    meshes.iter_mut().for_each(|mesh| mesh.refit(after.vertices()).unwrap());
    assert_eq!(meshes[0].bounds(), after.mesh().bounds());
    (0..scaled(80)).for_each(|_| check(&meshes, &after, |_| true, Query::new(random, &after, 1.0)));
}

#[test]
fn layers_and_filters_narrow_every_query() {
    let random = &mut Random::new(4, false);
    let (soup, map) = (clutter(random), maps(random)[1]);
    let layers: Vec<u32> = (0..soup.0.len()).map(|index| (index / 24 % 4) as u32).collect();
    let (mut mesh, moved) = (soup.mesh(), soup.moved(map));
    check(&[mesh.in_layers(4)], &soup, |_| true, Query::new(random, &soup, 1.0));
    mesh.set_all_layers(&layers);
    for _ in 0..scaled(60) {
        check(
            &[mesh.in_layers(2)],
            &soup,
            |index| layers[index] & 2 != 0,
            Query::new(random, &soup, 1.0),
        );
        let chained =
            mesh.except(73).in_layers(1).placed(map).filtered(|index| index % 3 != 0).in_layers(2);
        let counts = |index| index != 73 && layers[index] == 3 && index % 3 != 0;
        check(&[chained], &moved, counts, Query::new(random, &moved, 1.0));
    }
}

#[test]
fn many_meshes_answer_as_one() {
    let random = &mut Random::new(5, false);
    let soup = Soup::default().block(-Vec3::ONE, Vec3::ONE);
    let (mesh, mut places) = (soup.mesh(), [(); 5].map(|()| maps(random)).concat());
    places.extend([0.0, 0.0, 2.0].map(|x| Affine3::from_translation(Vec3::X * x)));
    let whole = places.iter().fold(Soup::default(), |all, &place| all.and(soup.moved(place)));
    let (merged, list) =
        (whole.mesh(), places.iter().map(|&place| mesh.placed(place)).collect::<Vec<_>>());
    let boxes: Vec<_> = list.iter().map(TriMesh::bounds).collect();
    let tree = AabbTree::new(Kernels::detect(), &boxes);

    /// An index of a user's own.
    struct ByBounds<'a>(&'a [swathe::spatial::MeshView<'a>]);
    impl Level for ByBounds<'_> {
        fn meshes_near(
            &self,
            vicinity: &swathe::spatial::Vicinity,
            visit: &mut swathe::spatial::Visit<'_>,
        ) {
            let near = self
                .0
                .iter()
                .enumerate()
                .rev()
                .filter(|it| it.1.bounds().overlaps(vicinity.bounds()));
            near.for_each(|(number, mesh)| visit.mesh(number, mesh));
        }
    }

    for _ in 0..scaled(200) {
        let Query { ray, capsule, max } = Query::new(random, &whole, 1.0);
        let answers = |level: &dyn Level| {
            let hits = [
                level.cast_ray(&ray, max),
                level.cast_capsule(capsule, ray.direction, max),
                level.closest_point(ray.origin, max),
            ];
            let hits = hits.map(|hit| {
                hit.map(|hit| (hit.mesh * 12 + hit.index, hit.distance, hit.point, hit.normal))
            });
            let mut lists = [Vec::new(), Vec::new()];
            level.all_hits(&ray, max, &mut lists[0]);
            level.contacts(capsule, &mut lists[1]);
            let lists = lists.map(|list| {
                Vec::from_iter(list.iter().map(|hit| (hit.mesh * 12 + hit.index, hit.distance)))
            });
            (
                hits,
                lists,
                level.any_hit(&ray, max),
                level.overlaps(capsule),
                level.push_out(capsule),
            )
        };
        for level in [&list as &dyn Level, &tree.of_meshes(|index| list[index]), &ByBounds(&list)] {
            assert_eq!(answers(level), answers(&merged));
        }
    }

    let eyes: Vec<_> = (0..300).map(|_| Query::new(random, &whole, 1.0).ray.origin).collect();
    let thief = Vec3::splat(0.5);
    let expected: Mask = eyes.iter().map(|&eye| merged.any_hit_between(eye, thief)).collect();
    let mut blocked = [(); 3].map(|()| Mask::filled(eyes.len(), true));
    list[..].any_hit_between_each(&eyes, thief, &mut blocked[0]);
    tree.of_meshes(|index| list[index]).any_hit_between_each(&eyes, thief, &mut blocked[1]);
    list[..0].any_hit_between_each(&eyes, thief, &mut blocked[2]);
    assert_eq!(blocked, [expected.clone(), expected, Mask::new(eyes.len())]);
}

#[test]
fn batches_are_their_single_queries() {
    let random = &mut Random::new(6, false);
    let soup = clutter(random);
    let queries: Vec<_> = (0..300).map(|_| Query::new(random, &soup, 1.0)).collect();
    let (rays, capsules): (Vec<_>, Vec<_>) = queries.iter().map(|it| (it.ray, it.capsule)).unzip();
    let (points, boxes): (Vec<_>, Vec<_>) = capsules.iter().map(|it| (it.a, it.bounds())).unzip();
    let spheres: Vec<_> = capsules.iter().map(|it| Sphere::new(it.a, it.radius)).collect();
    let mesh = soup.mesh_on(super::threaded());

    macro_rules! same {
        ($blank:expr, $batch:ident($($argument:expr),+), |$i:ident, $out:ident| $single:expr) => {
            let mut all = vec![$blank; queries.len()];
            mesh.$batch($($argument),+, &mut all);
            for ($i, found) in all.iter().enumerate() {
                let $out = &mut $blank;
                $single;
                assert_eq!(found, $out);
            }
        };
        ($batch:ident($($argument:expr),+), |$i:ident| $single:expr) => {
            let mut mask = Mask::filled(queries.len(), true);
            mesh.$batch($($argument),+, &mut mask);
            assert!(mask.iter().eq((0..queries.len()).map(|$i| $single)));
        };
    }
    same!(None, cast_rays(&rays, 5.0), |i, out| *out = mesh.cast_ray(&rays[i], 5.0));
    same!(None, cast_spheres(&spheres, Vec3::X, 2.0), |i, out| *out =
        mesh.cast_sphere(spheres[i], Vec3::X, 2.0));
    same!(None, cast_capsules(&capsules, &points, 2.0), |i, out| *out =
        mesh.cast_capsule(capsules[i], points[i], 2.0));
    same!(None, closest_points(&points, 1.0), |i, out| *out = mesh.closest_point(points[i], 1.0));
    same!(None, push_out_each(&capsules), |i, out| *out = mesh.push_out(capsules[i]));
    same!(Vec::new(), all_hits_of_each(&rays, 5.0), |i, out| mesh.all_hits(&rays[i], 5.0, out));
    same!(Vec::new(), contacts_of_each(&capsules), |i, out| mesh.contacts(capsules[i], out));
    same!(Vec::<u32>::new(), in_each_aabb(&boxes), |i, out| mesh.in_aabb(&boxes[i], out));
    same!(any_hit_of_each(&rays, 5.0), |i| mesh.any_hit(&rays[i], 5.0));
    same!(any_hit_between_each(&points, Vec3::Y), |i| mesh.any_hit_between(points[i], Vec3::Y));
    same!(overlaps_each(&capsules), |i| mesh.overlaps(capsules[i]));
}
