//! The open world on swathe.

use swathe::geometry::Nearest;
use swathe::{
    Aabb, AabbTree, Affine3, DVec3, DrawKeys, Field, Forest, Kernels, LodBands, Mask, MatrixLayout,
    Output, Picked, Slots, SortOrder, Sorter, Structs, Transform, Vec3,
};

use super::script::{Entity, Frame, ORIGIN, Script};
use super::{DETAIL, DT, HALF_SIZE, LEVELS, MESHES, Outcome, RAY_LENGTH, VIEWS};

const MESH_BOX: Aabb = Aabb::new(Vec3::splat(-HALF_SIZE), Vec3::splat(HALF_SIZE));

pub struct Game {
    kernels: Kernels,
    forest: Forest,
    tree: AabbTree,
    entities: Entities,
    bands: LodBands,
    seen: [Vec<u32>; VIEWS],
    list: List,
    hits: Vec<Option<Nearest>>,
    pub outcome: Outcome,
}

#[derive(Default)]
struct Entities {
    positions: Vec<DVec3>,
    velocities: Vec<Vec3>,
    locals: Vec<Transform>,
    meshes: Vec<u32>,
    world: Vec<Affine3>,
    bounds: Vec<Aabb>,
    changed: Mask,
    written: Mask,
}

/// One view's entities, gathered once from the million.
struct List {
    maps: Vec<Affine3>,
    materials: Vec<u32>,
    keys: Vec<u32>,
    order: Vec<u32>,
    sorter: Sorter<u32>,
}

impl Entities {
    fn resize(&mut self, len: usize) {
        self.positions.resize(len, DVec3::ZERO);
        self.velocities.resize(len, Vec3::ZERO);
        self.locals.resize(len, Transform::IDENTITY);
        self.meshes.resize(len, 0);
        self.world.resize(len, Affine3::IDENTITY);
        self.bounds.resize(len, Aabb::EMPTY);
        self.changed.resize(len, false);
        self.written.resize(len, false);
    }

    fn set(&mut self, index: usize, entity: &Entity) {
        (self.positions[index], self.velocities[index]) = (entity.position, entity.velocity);
        (self.locals[index], self.meshes[index]) = (entity.local, entity.mesh);
    }

    fn place(&mut self, kernels: Kernels, forest: &mut Forest) {
        let Self { locals, changed, world, written, bounds, .. } = self;
        forest.propagate(&*locals, changed, world, written);
        kernels.transform_aabbs(&*world, MESH_BOX, &mut bounds.view_mut().only(written));
    }
}

impl Game {
    pub fn new(kernels: Kernels, script: &Script) -> Self {
        let parents = script.entities.iter().map(|entity| entity.parent);
        let mut forest = Forest::new(kernels, parents).expect("they are trees");
        let mut entities = Entities::default();
        entities.resize(forest.len());
        script.entities.iter().enumerate().for_each(|(index, entity)| entities.set(index, entity));
        entities.place(kernels, &mut forest);
        let (maps, materials, keys, order) = Default::default();
        Self {
            kernels,
            forest,
            tree: AabbTree::new(kernels, &entities.bounds),
            entities,
            bands: LodBands::new(DETAIL).expect("they rise"),
            seen: Default::default(),
            list: List { maps, materials, keys, order, sorter: Sorter::new(kernels) },
            hits: Vec::new(),
            outcome: Outcome::default(),
        }
    }

    pub fn frame(&mut self, frame: &Frame) -> &Outcome {
        self.edit(frame);
        self.update(frame);
        self.tree.in_frusta(&frame.frusta, &mut self.seen);
        (0..VIEWS).for_each(|view| self.draw(frame, view));

        self.hits.resize(frame.rays.len(), None);
        self.tree.nearest_hit_of_each(&frame.rays, RAY_LENGTH, &mut self.hits);
        self.outcome.hits.clear();
        self.outcome.hits.extend(self.hits.iter().map(|hit| hit.map(|hit| hit.distance)));
        &self.outcome
    }

    fn edit(&mut self, frame: &Frame) {
        let Self { forest, tree, entities, .. } = self;
        for &root in &frame.despawns {
            forest.subtree(root).for_each(|node| _ = tree.remove(node));
            forest.remove_subtree(root).expect("it is there");
        }
        for (index, entity) in &frame.spawns {
            assert_eq!(forest.insert(entity.parent), Ok(*index));
            entities.resize(forest.len());
            entities.set(*index, entity);
        }
        for &(node, parent) in &frame.new_parents {
            forest.set_parent(node, Some(parent)).expect("the script makes no cycle");
        }
    }

    fn update(&mut self, frame: &Frame) {
        let (kernels, entities) = (self.kernels, &mut self.entities);
        let Entities { positions, velocities, locals, changed, .. } = entities;
        changed.fill(false);
        frame.movers.iter().for_each(|&root| changed.set(root as usize, true));
        kernels.advance_positions_among(positions, &*velocities, changed, DT);
        let locals = Structs::new(locals);
        let mut translations = locals.field(|local| &mut local.translation);
        kernels.relative_positions(positions, ORIGIN, &mut translations.view_mut().only(changed));

        entities.place(kernels, &mut self.forest);
        frame.spawns.iter().for_each(|&(index, _)| self.tree.insert(index, entities.bounds[index]));
        self.tree.update(&entities.bounds, &entities.written);
    }

    fn draw(&mut self, frame: &Frame, view: usize) {
        let (kernels, seen, out) = (self.kernels, &self.seen[view], &mut self.outcome.views[view]);
        let List { maps, materials, keys, order, sorter } = &mut self.list;
        let len = seen.len();
        let (maps, materials, keys) = (first(maps, len), first(materials, len), first(keys, len));
        kernels.gather(&self.entities.world, seen, maps);
        kernels.gather(&self.entities.meshes, seen, materials);

        let places = Field::new(maps, |map| map.translation);
        kernels.levels_of_detail(&self.bands, frame.eye, places, keys);
        materials.iter_mut().zip(&*keys).for_each(|(mesh, level)| *mesh = *mesh * LEVELS + level);
        order.clear();
        order.extend(0..len as u32);
        out.draws.clear();
        // The camera draws from front to back. A shadow map needs only the batches.
        if view == 0 {
            let recipe = DrawKeys::opaque(frame.eye, frame.forward, MESHES * LEVELS);
            kernels.draw_keys(&recipe, &*materials, places, keys);
            sorter.sort(&*keys, SortOrder::Ascending, order);
            out.draws.extend(sorter.runs(|key| recipe.material(key)));
        } else {
            sorter.sort(&*materials, SortOrder::Ascending, order);
            out.draws.extend(sorter.runs(|material| material));
        }

        let layout = MatrixLayout::Rows3x4;
        out.instances.resize(len, [0.0; 12]);
        let slots = Slots::new(&mut out.instances, layout.bytes(), 0);
        kernels.pack_transforms(layout, Picked::new(maps, order), frame.eye, slots);
    }
}

/// Returns the start of a buffer that only ever grows.
fn first<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    buffer.resize(buffer.len().max(len), T::default());
    &mut buffer[..len]
}
