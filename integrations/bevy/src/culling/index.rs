//! All that culling needs to know of each entity, kept up to date from Bevy's tables.

use std::any::TypeId;

use bevy_camera::primitives::{Aabb, Sphere};
use bevy_camera::visibility::{
    DynamicSkinnedMeshBounds, InheritedVisibility, Layer, NoCpuCulling, NoFrustumCulling,
    RenderLayers, ViewVisibility, VisibilityClass, VisibilityRange,
};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_mesh::Mesh3d;
use bevy_mesh::skinning::SkinnedMesh;
use bevy_transform::components::GlobalTransform;
use swathe::{AabbTree, Mask};

use super::bounds::{Bounds, Moves, Stretch, world_box};
use super::groups::Groups;
use super::mesh_bounds::MeshBounds;
use crate::tables::{Recently, Roster, Tables, WHOLE_TABLES, by_table, for_each_changed, index_of};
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
    is_mesh: Has<Mesh3d>,
    skin: (Has<SkinnedMesh>, Has<DynamicSkinnedMeshBounds>),
    #[cfg(feature = "light")]
    shadows: (Has<bevy_light::NotShadowCaster>, Has<bevy_light::DirectionalLight>),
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
    pub(super) bounds: Bounds,
    pub(super) for_cameras: Audience,
    #[cfg(feature = "light")]
    pub(super) for_lights: Audience,
    pub(super) layers: Groups<Layer>,
    pub(super) classes: Groups<TypeId>,
    /// The entities with a `VisibilityRange`.
    pub(super) ranged: Mask,
    /// The meshes that keep to their boxes, and so may be hidden by an occluder.
    pub(super) hideable: Mask,
    /// Those that are not the first to have their index.
    pub(super) reborn: Mask,
    /// Those that a camera sees in this frame, 64 to a word.
    pub(super) seen: Vec<u64>,
    /// During an update, the indices whose visibility, classes or layers have changed.
    restyled: Mask,
    /// Whether the last update found most members gone, so that working memory is to be given back.
    pub(super) has_shrunk: bool,
    /// The most members since then.
    peak: usize,
}

/// A part of an update, which any thread can do.
enum Job<'a> {
    Roster(&'a mut Roster),
    Styles(&'a mut Mask),
    Boxes(Stretch<'a>),
}

/// Keeps the index for lights and for the game, where Bevy culls for the cameras.
pub(crate) fn update_index(mut index: ResMut<SceneIndex>, members: Members) {
    index.update(&members);
}

impl SceneIndex {
    /// Returns the tree of all boxes, and builds it if culling has been doing without.
    pub(crate) fn tree(&self) -> &AabbTree {
        self.bounds.tree_for_game(&self.roster)
    }

    pub(super) fn pool(&self) -> Pool {
        Pool::for_entities(self.roster.len())
    }

    pub(super) fn update(&mut self, members: &Members) {
        let tables = members.query.contiguous_iter().expect(WHOLE_TABLES);
        let tables = by_table(members.locations, tables);
        let pool = self.pool();
        let Self { roster, bounds, restyled, .. } = self;
        let lens = tables.iter().map(|it| it.as_ref().map_or(0, |(entities, _)| entities.len()));
        let mut jobs = vec![Job::Roster(roster), Job::Styles(restyled)];
        jobs.extend(bounds.stretches(lens).map(Job::Boxes));
        let mut moves = Vec::new();
        pool.share(&mut moves, jobs.into_iter(), |moves, job| match job {
            Job::Roster(roster) => roster.update(&tables),
            Job::Styles(restyled) => find_restyled(&tables, restyled),
            Job::Boxes(stretch) => find_moved(&tables, stretch, moves),
        });
        self.resize();

        let row_of = |roster: &Roster, index: usize| {
            let (table, row) = roster.place(index)?.split();
            Some((&tables[table].as_ref()?.1, row))
        };
        let mut indices = std::mem::take(&mut self.restyled);
        let Roster { joined, reshaped, shifted, left, .. } = &self.roster;
        for &index in joined.iter().chain(reshaped).chain(shifted) {
            let aabb = row_of(&self.roster, index as usize).and_then(|(columns, row)| {
                let measured = columns.mesh_bounds.as_ref().map(|bounds| &bounds[row].0);
                let aabb = measured.or_else(|| Some(&columns.aabb.as_ref()?[row]))?;
                Some(world_box(aabb, &columns.global.as_ref()?[row]))
            });
            self.bounds.set(self.roster.places[index as usize], aabb);
        }
        let is_culled =
            |&table: &usize| tables[table].as_ref().is_some_and(|it| !it.1.is_left_to_the_gpu);
        self.bounds.culled.clear();
        self.bounds.culled.extend((0..tables.len()).filter(is_culled));
        self.bounds.settle(&self.roster, moves);
        for &index in left.iter().chain(joined).chain(reshaped) {
            indices.set(index as usize, true);
            // A camera may have seen another entity that had this index.
            self.seen[index as usize / 64] &= !(1 << (index % 64));
        }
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
        let count = self.roster.count();
        self.has_shrunk = count < self.peak / 4;
        self.peak = if self.has_shrunk { count } else { self.peak.max(count) };
        self.layers.resize(len);
        self.classes.resize(len);
        let Audience { eligible, unculled } = &mut self.for_cameras;
        let others = [&mut self.ranged, &mut self.hideable, &mut self.reborn, &mut self.restyled];
        for mask in [eligible, unculled].into_iter().chain(others) {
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
            let (is_mesh, (casts_no_shadow, is_sun)) = (columns.is_mesh, columns.shadows);
            self.for_lights.eligible.set(index, is_shown && is_mesh && !casts_no_shadow && !is_sun);
            self.for_lights
                .unculled
                .set(index, columns.is_never_culled || !(has_aabb && has_global));
        }
        self.ranged.set(index, columns.has_range);
        let (is_skinned, box_follows_skin) = columns.skin;
        let keeps_to_box =
            has_aabb && !columns.is_never_culled && (!is_skinned || box_follows_skin);
        self.hideable.set(index, columns.is_mesh && keeps_to_box);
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

fn find_moved(tables: &Tables<'_, Columns<'_>>, mut stretch: Stretch<'_>, moves: &mut Moves) {
    let Some((entities, columns)) = &tables[stretch.table] else { return };
    let Some(globals) = &columns.global else { return };
    let (recently, rows) = (Recently::of(globals), stretch.rows());
    let (entities, placed) =
        (&entities[rows.clone()], &globals.changed_ticks_slice()[rows.clone()]);
    let globals = &globals[rows.clone()];
    let mut shift = |row: usize, aabb: &Aabb| {
        stretch.shift(row, entities[row], world_box(aabb, &globals[row]), moves);
    };
    if let Some(bounds) = &columns.mesh_bounds {
        let (ticks, bounds) = (&bounds.changed_ticks_slice()[rows.clone()], &bounds[rows]);
        for ticks in [placed, ticks] {
            recently.for_each(ticks, |row| shift(row, &bounds[row].0));
        }
    } else if let Some(aabbs) = &columns.aabb {
        let (ticks, aabbs) = (&aabbs.changed_ticks_slice()[rows.clone()], &aabbs[rows]);
        for ticks in [placed, ticks] {
            recently.for_each(ticks, |row| shift(row, &aabbs[row]));
        }
    }
}

fn find_restyled(tables: &Tables<'_, Columns<'_>>, restyled: &mut Mask) {
    for (entities, columns) in tables.iter().flatten() {
        let mut list = |row: usize| {
            // One that is past the end is about to join the roster, and is read in full for that reason.
            if index_of(entities[row]) < restyled.len() {
                restyled.set(index_of(entities[row]), true);
            }
        };
        columns.inherited.iter().for_each(|column| for_each_changed(column, &mut list));
        columns.classes.iter().for_each(|column| for_each_changed(column, &mut list));
        columns.layers.iter().for_each(|column| for_each_changed(column, &mut list));
    }
}
