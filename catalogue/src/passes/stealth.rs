//! The frame of a stealth game. Guards walk on rough ground, plant their feet, and turn their heads to
//! a thief if they see one. An entity is a joint.

use swathe::{
    Affine3, AnimationError, Animator, Channel, Clip, ClipSet, Field, IkChain, IkRig, IkTarget,
    Interpolation, Kernels, Keys, Mask, Playback, Playhead, PoseOutput, Quat, RootMotion, Skeleton,
    Tolerance, Transform, Vec3, Walker, WalkerSettings, Wrap,
};

use super::frames::trial;
use super::mesh::queries;
use crate::Trial;
use crate::plan::Setup;

/// A pelvis, two legs of three joints, and a head.
const JOINTS: usize = 8;
const THIEF: Vec3 = Vec3::new(4.0, -0.5, 4.0);
const DT: f32 = 1.0 / 60.0;

fn figure() -> Result<(Skeleton, ClipSet, IkRig), AnimationError> {
    let parents = [None, Some(0), Some(1), Some(2), Some(0), Some(4), Some(5), Some(0)];
    let places = [
        (0.0, 0.9),
        (0.1, 0.0),
        (0.0, -0.4),
        (0.0, -0.4),
        (-0.1, 0.0),
        (0.0, -0.4),
        (0.0, -0.4),
        (0.0, 0.7),
    ];
    let skeleton = Skeleton::new(parents, places.map(|(x, y)| Transform::from_xyz(x, y, 0.0)))?;

    let channel =
        |joint, keys| Channel::new(joint, Interpolation::Linear, vec![0.0, 0.5, 1.0], keys);
    let swing =
        |angle: f32| Keys::Rotations([angle, -angle, angle].map(Quat::from_rotation_x).into());
    let path = Keys::Translations([0.0, 1.0, 2.0].map(|z| Vec3::new(0.0, 0.9, z)).into());
    let walk =
        Clip::new(&skeleton, [channel(0, path), channel(1, swing(0.4)), channel(4, swing(-0.4))])?;
    let walk = walk.with_wrap(Wrap::Loop).with_root_motion(
        &skeleton,
        0,
        RootMotion::Ground { up: Vec3::Y },
    )?;
    let mut clips = ClipSet::new(&skeleton);
    clips.add(walk.packed(&skeleton, Tolerance::default())?)?;

    let [left, right] = [[1, 2, 3], [4, 5, 6]].map(|leg| IkChain::leg(leg, Vec3::Z));
    let ik = IkRig::new(&skeleton, Vec3::Y, [left, right, IkChain::aim(7, Vec3::Z, 1.2)])?;
    Ok((skeleton, clips, ik.with_pelvis(0, 0.4)?))
}

pub(super) fn frame(setup: &mut Setup) -> Trial {
    let ((mut level, rays), (skeleton, clips, ik)) =
        (queries(setup), figure().expect("it is sound"));
    let (count, random, kernels) = (rays.len() / JOINTS, &mut setup.random, Kernels::detect());
    let walker = Walker::new(kernels, WalkerSettings::default()).expect("they are the defaults");
    let guard = |index: usize| {
        let feet = walker.walk(&level, rays[index].origin, Vec3::Y * -2.0).position;
        let mut playhead = Playhead::new(&clips, 0);
        playhead.set_time(&clips, 0, random.between(0.0, 1.0));
        (
            playhead,
            Transform::from_translation(feet)
                .with_rotation(Quat::from_rotation_y(random.between(0.0, 6.0))),
        )
    };
    let (first_playheads, first_places): (Vec<_>, Vec<_>) = (0..count).map(guard).unzip();

    let (mut playheads, mut places) = (first_playheads.clone(), first_places.clone());
    let (mut playback, mut animator) = (Playback::new(kernels), Animator::new(kernels));
    let (mut in_cone, mut targets) = (Mask::new(count), vec![[IkTarget::NONE; 3]; count]);
    trial::<Affine3>(count * JOINTS, move |kernels, joints| {
        level.set_kernels(kernels);
        playback.set_kernels(kernels);
        animator.set_kernels(kernels);
        playheads.copy_from_slice(&first_playheads);
        let travels = playback.advance(&clips, &mut playheads, DT).travels();
        for ((place, start), travel) in places.iter_mut().zip(&first_places).zip(travels) {
            let motion = start.rotation * travel.translation - Vec3::Y * DT;
            place.translation = walker.walk(&level, start.translation, motion).position;
        }

        let eye = |place: &Transform| place.translation + Vec3::Y * 1.6;
        let facings = Field::new(&places, |place| place.rotation * Vec3::Z);
        kernels.cones_containing(Field::new(&places, eye), facings, 0.8, 9.0, THIEF, &mut in_cone);
        for (guard, (place, targets)) in places.iter().zip(&mut targets).enumerate() {
            let foot = |x: f32| place.transform_point(Vec3::X * x);
            let [left, right] =
                [0.1, -0.1].map(|x| walker.foothold(&level, place.translation, foot(x)));
            let sees = in_cone.contains(guard) && !level.any_hit_between(eye(place), THIEF);
            *targets = [left, right, if sees { IkTarget::at(THIEF) } else { IkTarget::NONE }];
        }

        let places = Field::new(&places, Transform::to_affine3);
        let crowd = clips.crowd(&playheads).placed(&places).with_ik(&ik, targets.as_flattened());
        animator.pose_crowd(&skeleton, &crowd, [PoseOutput::joints(joints)]);
    })
}
