//! The boxes of skinned meshes, which follow their joints.
//!
//! The arithmetic is Bevy's, step for step, so the boxes are equal. But joints are read straight
//! from their tables, and a run of entities with the same assets looks those up once.

use bevy_asset::{AssetId, Assets};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{DynamicSkinnedMeshBounds, VisibilitySystems, calculate_bounds};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3A};
use bevy_mesh::skinning::{JointAabb, SkinnedMesh, SkinnedMeshInverseBindposes as Bindposes};
use bevy_mesh::{Mesh, Mesh3d};
use bevy_shape::Aabb3d;
use bevy_transform::components::GlobalTransform;

use crate::tables::{Place, WHOLE_TABLES, by_table};
use crate::takeover::{Takeover, copies_of};
use crate::threads::in_small_batches;

pub(super) fn install(takeover: &mut Takeover<'_, '_>) {
    // Bevy's function is private, so it is known as the one that is added with this one.
    let set = VisibilitySystems::CalculateBounds;
    if let Some([_, node]) = takeover.find(set.clone(), [copies_of(calculate_bounds), set.intern()])
    {
        takeover.put(node, bound_skinned_meshes);
    }
}

type Skinned =
    (&'static mut Aabb, &'static Mesh3d, &'static SkinnedMesh, Option<&'static GlobalTransform>);

/// The box round the vertices that one joint moves.
struct Limb {
    joint: usize,
    inverse_bindpose: Affine3A,
    aabb: JointAabb,
}

/// The limbs of the assets that a thread met last. There are none if those are missing or unfit.
#[derive(Default)]
struct Limbs(Option<(AssetId<Mesh>, AssetId<Bindposes>)>, Vec<Limb>);

fn bound_skinned_meshes(
    (meshes, bindposes): (Res<Assets<Mesh>>, Res<Assets<Bindposes>>),
    mut skinned: Query<Skinned, With<DynamicSkinnedMeshBounds>>,
    joints: Query<(Entity, &GlobalTransform)>,
    locations: &Entities,
) {
    if skinned.is_empty() {
        return;
    }
    let tables = by_table(locations, joints.contiguous_iter().expect(WHOLE_TABLES));
    let read = |joint: Entity| {
        let (table, row) = Place::of(joint, locations)?.split();
        Some(tables.get(table)?.as_ref()?.1[row].affine())
    };
    let read_limbs = |(mesh, poses)| {
        let poses: &Bindposes = bindposes.get(poses)?;
        let limbs = meshes.get(mesh)?.skinned_mesh_bounds()?.iter().map(|(joint, &aabb)| {
            let joint = usize::from(joint.0);
            Some(Limb { joint, inverse_bindpose: Affine3A::from_mat4(*poses.get(joint)?), aabb })
        });
        limbs.collect::<Option<Vec<_>>>()
    };
    skinned.par_iter_mut().batching_strategy(in_small_batches()).for_each_init(
        Limbs::default,
        |limbs, (mut aabb, mesh, skin, global)| {
            let assets = (mesh.id(), skin.inverse_bindposes.id());
            if limbs.0 != Some(assets) {
                *limbs = Limbs(Some(assets), read_limbs(assets).unwrap_or_default());
            }
            let Some(whole) = enclose(&limbs.1, |joint| read(*skin.joints.get(joint)?)) else {
                return;
            };
            *aabb = global.map_or(whole, |it| placed(whole.into(), it.affine().inverse())).into();
        },
    );
}

#[inline]
fn enclose(limbs: &[Limb], joint: impl Fn(usize) -> Option<Affine3A>) -> Option<Aabb3d> {
    let (mut min, mut max) = (Vec3A::MAX, Vec3A::MIN);
    for limb in limbs {
        let part = placed(limb.aabb, joint(limb.joint)? * limb.inverse_bindpose);
        (min, max) = (min.min(part.min), max.max(part.max));
    }
    (!min.cmpgt(max).any()).then_some(Aabb3d { min, max })
}

#[inline]
fn placed(aabb: JointAabb, affine: Affine3A) -> Aabb3d {
    let axes = [affine.matrix3.x_axis, affine.matrix3.y_axis, affine.matrix3.z_axis];
    let sum = |[x, y, z]: [Vec3A; 3], by: bevy_math::Vec3| x * by.x + y * by.y + z * by.z;
    let center = sum(axes, aabb.center) + affine.translation;
    let half = sum(axes.map(Vec3A::abs), aabb.half_size);
    Aabb3d { min: center - half, max: center + half }
}
