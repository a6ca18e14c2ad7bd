//! The frames by full passes over plain arrays, with no index. To replace a tree is only to move it.

use swathe::{
    Aabb, Affine3, DrawKeys, Field, Hierarchy, Kernels, Mask, MatrixLayout, Picked, Slots,
    SortOrder, Sorter, Transform,
};

use super::world::{Change, DT, LEVELS, MESH_BOX, MESHES, Sight, VIEWS, World};

pub struct Game {
    kernels: Kernels,
    hierarchy: Hierarchy,
    locals: Vec<Transform>,
    /// Each node has a box of its own, as in a scene.
    local_boxes: Vec<Aabb>,
    maps: Vec<Affine3>,
    boxes: Vec<Aabb>,
    seen: [Mask; VIEWS],
    list: List,
}

#[derive(Default)]
struct List {
    nodes: Vec<u32>,
    maps: Vec<Affine3>,
    materials: Vec<u32>,
    keys: Vec<u32>,
    sorter: Option<Sorter<u32>>,
    draws: Vec<(u32, std::ops::Range<usize>)>,
    instances: [Vec<[f32; 12]>; VIEWS],
}

impl Game {
    pub fn new(kernels: Kernels, world: &World) -> Self {
        let len = world.parents.len();
        Self {
            kernels,
            hierarchy: Hierarchy::new(world.parents.clone()).expect("they are trees"),
            locals: world.locals.clone(),
            local_boxes: vec![MESH_BOX; len],
            maps: vec![Affine3::ZERO; len],
            boxes: vec![Aabb::EMPTY; len],
            seen: [(); VIEWS].map(|()| Mask::new(len)),
            list: List::default(),
        }
    }

    /// Returns how many instances were drawn.
    pub fn frame(&mut self, world: &World, change: Change, frame: usize) -> usize {
        let (kernels, all, places) = (self.kernels, 0..world.trees.len(), world.places(frame));
        let edit = |tree: usize| {
            let place = &mut self.locals[world.trees[tree].start].translation;
            *place = if let Change::AllMove | Change::FewMove = change {
                *place + world.velocities[tree] * DT
            } else {
                places[tree]
            };
        };
        match change {
            Change::AllMove | Change::AllJump => all.for_each(edit),
            Change::FewMove | Change::SomeJump | Change::SomeReplaced => {
                world.some(frame).for_each(edit)
            }
        }
        kernels.propagate(&self.hierarchy, &self.locals, &mut self.maps);
        kernels.transform_aabbs(&self.maps, &self.local_boxes, &mut self.boxes);
        kernels.aabbs_in_frusta(&world.sight(frame).frusta, &self.boxes, &mut self.seen);
        self.list.draws.clear();
        (0..VIEWS).map(|view| self.draw(world, world.sight(frame), view)).sum()
    }

    fn draw(&mut self, world: &World, sight: &Sight, view: usize) -> usize {
        let (kernels, List { nodes, maps, materials, keys, sorter, draws, instances }) =
            (self.kernels, &mut self.list);
        self.seen[view].indices_into(nodes);
        let (len, sorter) = (nodes.len(), sorter.get_or_insert_with(|| Sorter::new(kernels)));
        let (maps, materials, keys) = (first(maps, len), first(materials, len), first(keys, len));
        kernels.gather(&self.maps, nodes, maps);
        kernels.gather(&world.meshes, nodes, materials);
        let places = Field::new(maps, |map| map.translation);
        kernels.levels_of_detail(&world.bands, sight.eye, places, keys);
        materials.iter_mut().zip(&*keys).for_each(|(mesh, level)| *mesh = *mesh * LEVELS + level);
        nodes.splice(.., 0..len as u32);
        if view == 0 {
            let recipe = DrawKeys::opaque(sight.eye, sight.forward, MESHES * LEVELS);
            kernels.draw_keys(&recipe, &*materials, places, keys);
            sorter.sort(&*keys, SortOrder::Ascending, nodes);
            draws.extend(sorter.runs(|key| recipe.material(key)));
        } else {
            sorter.sort(&*materials, SortOrder::Ascending, nodes);
            draws.extend(sorter.runs(|material| material));
        }
        instances[view].resize(len, [0.0; 12]);
        let slots = Slots::new(&mut instances[view], 48, 0);
        kernels.pack_transforms(MatrixLayout::Rows3x4, Picked::new(maps, nodes), sight.eye, slots)
    }
}

/// Returns the start of a buffer that only ever grows.
fn first<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    buffer.resize(buffer.len().max(len), T::default());
    &mut buffer[..len]
}
