//! All that culling needs to know of each entity, kept up to date from Bevy's tables.

use std::any::TypeId;

use bevy_camera::primitives::{Aabb, Sphere};
use bevy_camera::visibility::{
    InheritedVisibility, Layer, NoCpuCulling, NoFrustumCulling, RenderLayers, ViewVisibility,
    VisibilityClass, VisibilityRange,
};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_mesh::Mesh3d;
use bevy_transform::components::GlobalTransform;
use swathe::Mask;

use super::bounds::{Bounds, Stretch, world_box};
use super::groups::Groups;
use super::mesh_bounds::MeshBounds;
use crate::tables::{
    Roster, Tables, WHOLE_TABLES, by_table, for_each_changed, index_of, set_if_known,
};
use crate::threads::Pool;

/// The entities that a view may see, or that have a box for the game to find.
type IsMember =
    (Or<(With<InheritedVisibility>, With<Aabb>)>, Or<(With<GlobalTransform>, With<Mesh3d>)>);

#[derive(QueryData)]
#[query_data(contiguous(mutable))]
struct Member {
    global: Option<Ref<'static, GlobalTransform>>,
    aabb: Option<Ref<'static, Aabb>>,
    mesh_bounds: Option<Ref<'static, MeshBounds>>,
    inherited: Option<Ref<'static, InheritedVisibility>>,
    classes: Option<Ref<'static, VisibilityClass>>,
    layers: Option<Ref<'static, RenderLayers>>,
    has_view_visibility: Has<ViewVisibility>,
    has_sphere: Has<Sphere>,
    has_range: Has<VisibilityRange>,
    is_never_culled: Has<NoFrustumCulling>,
    is_left_to_the_gpu: Has<NoCpuCulling>,
    #[cfg(feature = "light")]
    shadows: (Has<Mesh3d>, Has<bevy_light::NotShadowCaster>, Has<bevy_light::DirectionalLight>),
}

type Columns<'a> = MemberContiguousItem<'a, 'a>;

#[derive(SystemParam)]
pub(crate) struct Members<'w, 's> {
    query: Query<'w, 's, (Entity, Member), IsMember>,
    locations: &'w Entities,
}

/// The entities that one kind of view deals with.
#[derive(Default)]
pub(super) struct Audience {
    /// Those that it may see. None is hidden.
    pub(super) eligible: Mask,
    /// Those that it sees wherever they are.
    pub(super) unculled: Mask,
}

/// The scene as of the last `CheckVisibility`. The masks go by index.
#[derive(Resource, Default)]
pub(crate) struct SceneIndex {
    pub(crate) roster: Roster,
    pub(crate) bounds: Bounds,
    pub(super) for_cameras: Audience,
    #[cfg(feature = "light")]
    pub(super) for_lights: Audience,
    pub(super) layers: Groups<Layer>,
    pub(super) classes: Groups<TypeId>,
    /// The entities with a `VisibilityRange`.
    pub(super) ranged: Mask,
    /// Those that are not the first to have their index.
    pub(super) reborn: Mask,
    /// Those that a camera sees in this frame, 64 to a word.
    pub(super) seen: Vec<u64>,
    /// During an update, the indices whose visibility, classes or layers have changed.
    restyled: Mask,
}

/// Keeps the index for lights and for the game, where Bevy culls for the cameras.
pub(crate) fn update_index(mut index: ResMut<SceneIndex>, members: Members) {
    index.update(&members);
}

impl SceneIndex {
    pub(super) fn pool(&self) -> Pool {
        Pool::for_entities(self.roster.len())
    }

    pub(super) fn update(&mut self, members: &Members) {
        let tables = members.query.contiguous_iter().expect(WHOLE_TABLES);
        let tables = by_table(members.locations, tables);
        let pool = self.pool();
        let Self { roster, bounds, restyled, .. } = self;
        let is_busy = bounds.is_busy;
        if is_busy {
            pool.for_each(bounds.halves().into_iter(), |half| find_moved(&tables, half));
        }
        pool.join(
            || {
                if !is_busy {
                    find_moved(&tables, bounds.whole());
                }
                bounds.refit();
            },
            || {
                roster.update(&tables);
                find_restyled(&tables, restyled);
            },
        );
        self.resize();

        let row_of = |roster: &Roster, index: usize| {
            let (table, row) = roster.place(index)?.split();
            Some((&tables[table].as_ref()?.1, row))
        };
        let mut indices = std::mem::take(&mut self.restyled);
        let Roster { joined, reshaped, left, .. } = &self.roster;
        for &index in left.iter().chain(joined).chain(reshaped) {
            let aabb = row_of(&self.roster, index as usize).and_then(|(columns, row)| {
                let own = columns.aabb.as_ref().map(|aabbs| &aabbs[row]);
                let aabb = own.or_else(|| Some(&columns.mesh_bounds.as_ref()?[row].0))?;
                Some(world_box(aabb, &columns.global.as_ref()?[row]))
            });
            self.bounds.set(index as usize, aabb);
            indices.set(index as usize, true);
            // A camera may have seen another entity that had this index.
            self.seen[index as usize / 64] &= !(1 << (index % 64));
        }
        self.bounds.settle();
        for index in indices.iter_ones() {
            match row_of(&self.roster, index) {
                Some((columns, row)) => self.describe(index, columns, row),
                None => self.forget(index),
            }
        }
        indices.fill(false);
        self.restyled = indices;
    }

    fn resize(&mut self) {
        let len = self.roster.len();
        self.bounds.resize(len);
        self.layers.resize(len);
        self.classes.resize(len);
        let Audience { eligible, unculled } = &mut self.for_cameras;
        for mask in [eligible, unculled, &mut self.ranged, &mut self.reborn, &mut self.restyled] {
            mask.resize(len, false);
        }
        #[cfg(feature = "light")]
        for mask in [&mut self.for_lights.eligible, &mut self.for_lights.unculled] {
            mask.resize(len, false);
        }
        self.seen.resize(self.ranged.words().len(), 0);
    }

    fn describe(&mut self, index: usize, columns: &Columns<'_>, row: usize) {
        let is_shown = !columns.is_left_to_the_gpu
            && columns.inherited.as_ref().is_some_and(|it| it[row].get());
        let (has_aabb, has_global) = (columns.aabb.is_some(), columns.global.is_some());
        self.for_cameras.eligible.set(index, is_shown && has_global && columns.has_view_visibility);
        // Of those with no box, each camera adds the ones whose sphere it sees.
        self.for_cameras
            .unculled
            .set(index, columns.is_never_culled || !(has_aabb || columns.has_sphere));
        #[cfg(feature = "light")]
        {
            let (is_mesh, casts_no_shadow, is_sun) = columns.shadows;
            self.for_lights.eligible.set(index, is_shown && is_mesh && !casts_no_shadow && !is_sun);
            self.for_lights
                .unculled
                .set(index, columns.is_never_culled || !(has_aabb && has_global));
        }
        self.ranged.set(index, columns.has_range);
        self.reborn.set(index, self.roster.entity(index).generation().to_bits() != 0);
        match &columns.layers {
            Some(layers) => self.layers.assign(index, layers[row].iter()),
            None => self.layers.assign(index, [0]),
        }
        let classes = columns.classes.as_ref().map_or(&[][..], |classes| &classes[row]);
        self.classes.assign(index, classes.iter().copied());
    }

    fn forget(&mut self, index: usize) {
        self.for_cameras.eligible.set(index, false);
        #[cfg(feature = "light")]
        self.for_lights.eligible.set(index, false);
    }
}

fn find_moved(tables: &Tables<'_, Columns<'_>>, mut stretch: Stretch<'_>) {
    for (entities, columns) in tables.iter().flatten() {
        let Some(globals) = &columns.global else { continue };
        let mut shift =
            |row: usize, aabb| stretch.shift(index_of(entities[row]), aabb, &globals[row]);
        if let Some(aabbs) = &columns.aabb {
            for_each_changed(globals, |row| shift(row, &aabbs[row]));
            for_each_changed(aabbs, |row| shift(row, &aabbs[row]));
        } else if let Some(bounds) = &columns.mesh_bounds {
            for_each_changed(globals, |row| shift(row, &bounds[row].0));
            for_each_changed(bounds, |row| shift(row, &bounds[row].0));
        }
    }
}

fn find_restyled(tables: &Tables<'_, Columns<'_>>, restyled: &mut Mask) {
    for (entities, columns) in tables.iter().flatten() {
        let mut list = |row: usize| set_if_known(restyled, entities[row]);
        columns.inherited.iter().for_each(|column| for_each_changed(column, &mut list));
        columns.classes.iter().for_each(|column| for_each_changed(column, &mut list));
        columns.layers.iter().for_each(|column| for_each_changed(column, &mut list));
    }
}
