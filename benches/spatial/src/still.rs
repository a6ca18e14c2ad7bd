//! The jobs of a world that stands still.

use packed_spatial_index::NeighborWorkspace;
use swathe::{AabbTree, Batch, Mask, Ray};

use crate::harness::{entrant, race, time};
use crate::peers;
use crate::scene::Scene;

pub fn build(Scene { boxes, .. }: &Scene) {
    fn built<T>(index: T) -> usize {
        drop(std::hint::black_box(index));
        0
    }
    let (kernels, packed) = (crate::arguments::kernels(), || peers::packed(boxes.iter().copied()));
    let obvhs: Vec<_> = boxes.iter().map(|&aabb| peers::obvhs_aabb(aabb)).collect();
    let entrants = vec![
        entrant("swathe", |_| built(AabbTree::new(kernels, boxes))),
        entrant("packed_spatial_index", |_| built(packed().finish())),
        entrant("packed_spatial_index, f32", |_| built(packed().finish_simd_f32())),
        entrant("obvhs, fastest", |_| built(peers::obvhs_binary(&obvhs))),
        entrant("parry3d", |_| built(peers::parry(boxes))),
    ];
    race("Build, ns a box", boxes.len() as f64, [3, 1], entrants);

    let mut tree = None;
    let bytes = allocation_counter::measure(|| tree = Some(AabbTree::new(kernels, boxes)));
    let [kept, most] =
        [bytes.bytes_current as f64, bytes.bytes_max as f64].map(|it| it / boxes.len() as f64);
    println!("swathe keeps {kept:.1} bytes a box, and takes {most:.1} while it builds");
}

pub fn views(scene: &Scene) {
    let (kernels, boxes) = (crate::arguments::kernels(), &scene.boxes);
    let views: &Vec<_> = &(0..25).map(|round| scene.views(round)).collect();
    let (tree, parry, columns) =
        (AabbTree::new(kernels, boxes), peers::parry(boxes), Batch::from(&boxes[..]));
    let packed = peers::packed(boxes.iter().copied()).finish().expect("the boxes are sound");

    let [mut ours, mut unsorted, mut parrys, mut brutes] = [(); 4].map(|()| vec![Vec::new(); 5]);
    let (mut packeds, mut masks) = (vec![Vec::new(); 5], vec![Mask::new(boxes.len()); 5]);
    let entrants = vec![
        entrant("swathe", |round| {
            tree.in_frusta(&views[round], &mut ours);
            ours.iter().map(Vec::len).sum()
        }),
        entrant("swathe, in any order", |round| {
            tree.in_any_order().in_frusta(&views[round], &mut unsorted);
            unsorted.iter().map(Vec::len).sum()
        }),
        entrant("parry3d", |round| {
            views[round]
                .iter()
                .zip(&mut parrys)
                .for_each(|(view, list)| peers::parry_view(&parry, view, list));
            parrys.iter().map(Vec::len).sum()
        }),
        entrant("packed_spatial_index", |round| {
            for (view, list) in views[round].iter().zip(&mut packeds) {
                packed.search_into(&peers::packed_frustum(view), list);
            }
            packeds.iter().map(Vec::len).sum()
        }),
        entrant("brute force", |round| {
            kernels.aabbs_in_frusta(&views[round], &columns, &mut masks);
            masks.iter().zip(&mut brutes).for_each(|(mask, list)| mask.indices_into(list));
            brutes.iter().map(Vec::len).sum()
        }),
    ];
    race("Five views to lists, µs", 1e3, [5, 5], entrants);
}

pub fn rays(scene: &Scene) {
    const RAYS: usize = 10_000;
    const REACH: f32 = 100.0;
    let (kernels, boxes, rays) =
        (crate::arguments::kernels(), &scene.boxes, &scene.rays(12 * RAYS));
    let (tree, wide, parry) =
        (AabbTree::new(kernels, boxes), peers::Wide::new(boxes), peers::parry(boxes));
    let parry_boxes: Vec<_> = boxes.iter().map(|&aabb| peers::parry_aabb(aabb)).collect();
    let packed = peers::packed(boxes.iter().copied()).finish_simd().expect("the boxes are sound");
    let workspace = &mut NeighborWorkspace::default();

    // Each round has new rays, which no cache has seen.
    fn count(rays: &[Ray], round: usize, mut hits: impl FnMut(&Ray) -> bool) -> usize {
        rays[round * RAYS..][..RAYS].iter().filter(|ray| hits(ray)).count()
    }
    let entrants = vec![
        entrant("swathe", |round| count(rays, round, |ray| tree.nearest_hit(ray, REACH).is_some())),
        entrant("obvhs", |round| count(rays, round, |ray| wide.hit(ray, REACH))),
        entrant("parry3d", |round| {
            count(rays, round, |ray| peers::parry_hit(&parry, &parry_boxes, ray, REACH))
        }),
        entrant("packed_spatial_index", |round| {
            count(rays, round, |ray| {
                packed.raycast_closest_with(peers::packed_ray(ray, REACH), workspace).is_some()
            })
        }),
    ];
    race("Nearest hit within 100 m, ns", RAYS as f64, [3, 4], entrants);

    let columns = Batch::from(&boxes[..]);
    let brute_force = rays[..50].iter().map(|ray| {
        let (nanoseconds, hit) = time(|| kernels.nearest_hit(ray, REACH, &columns));
        assert_eq!(hit, tree.nearest_hit(ray, REACH));
        nanoseconds
    });
    println!("{:>40} {:>12.1}", "brute force", crate::harness::median(brute_force.collect()));
}
