//! Advancing a crowd that blends a walk and a run, beside posing it.

use std::hint::black_box;

use glam::Mat4;
use swathe::{
    Animator, Clip, ClipSet, Crowd, Kernels, MatrixLayout, Playable, Playback, Playhead, PoseLayer,
    PoseOutput, RootMotion, Tolerance, Vec3,
};

use crate::harness::{Entrant, entrant, median_times};
use crate::rig::{JOINTS, Play, Rig};

const CHARACTERS: usize = 2048;
const GROUND: RootMotion = RootMotion::Ground { up: Vec3::Y };
const TURNING: RootMotion = RootMotion::GroundAndTurn { up: Vec3::Y };

fn crowd(rig: &Rig, motion: RootMotion, is_in_step: bool) -> (ClipSet, Vec<Playhead>) {
    let (mut clips, mut random) = (ClipSet::new(&rig.skeleton), fastrand::Rng::with_seed(3));
    for (clip, left) in rig.clips.iter().zip([0.1, 0.2]) {
        let steps = [(left * clip.duration(), 0), (0.6 * clip.duration(), 1)];
        let clip = clip.clone().with_root_motion(&rig.skeleton, 0, motion).expect("it is the top");
        let playable = Playable::new(clip).with_events(steps);
        clips
            .add(if is_in_step { playable.in_step_at(0, [0, 1]) } else { playable })
            .expect("it loops");
    }
    let playhead = |_| {
        let (mut playhead, pace) = (Playhead::new(&clips, 0), 0.01 + 0.98 * random.f32());
        playhead.blend(&clips, &[(0, 1.0 - pace), (1, pace)], 0.0);
        playhead.advance(&clips, random.f32() * 9.0, |_| {});
        playhead
    };
    let playheads = (0..CHARACTERS).map(playhead).collect();
    (clips, playheads)
}

fn posing<'a, Layers: AsRef<[PoseLayer<'a>]>>(
    name: &'static str,
    kernels: Kernels,
    rig: &'a Rig,
    crowd: Crowd<'a, impl Fn(usize) -> Layers + Sync + 'a>,
) -> Entrant<'a> {
    let (mut animator, mut buffer) =
        (Animator::new(kernels), vec![Mat4::ZERO; CHARACTERS * JOINTS]);
    entrant(name, move |_| {
        let palettes =
            PoseOutput::packed_palettes(&rig.skin, MatrixLayout::Columns4x4, &mut buffer);
        animator.pose_crowd(&rig.skeleton, &crowd, [palettes]);
        CHARACTERS
    })
}

pub fn advancing(kernels: Kernels, rig: &Rig) {
    let advance = |name, motion, is_in_step| {
        let (clips, mut playheads) = crowd(rig, motion, is_in_step);
        let mut playback = Playback::new(kernels);
        entrant(name, move |_| {
            let advanced = playback.advance(&clips, &mut playheads, 1.0 / 60.0);
            black_box(advanced.travels());
            advanced.events().map(black_box).count()
        })
    };
    // The poses are those of the first table, with no root motion to take out.
    let random = &mut fastrand::Rng::with_seed(2);
    let plays: Vec<_> = (0..CHARACTERS).map(|_| Play::new(random)).collect();
    let (mut clips, (_, playheads)) = (ClipSet::new(&rig.skeleton), crowd(rig, GROUND, false));
    for clip in &rig.clips {
        clips.add(clip.clone()).expect("it is for this skeleton");
    }
    let pack = |clip: &Clip| clip.packed(&rig.skeleton, Tolerance::default()).expect("it fits");
    let packed: Vec<_> = rig.clips.iter().map(pack).collect();
    let mut jobs = [
        posing(
            "posing packed clips",
            kernels,
            rig,
            Crowd::new(CHARACTERS, |it| plays[it].layers(&packed)),
        ),
        posing(
            "posing plain clips",
            kernels,
            rig,
            Crowd::new(CHARACTERS, |it| plays[it].layers(&rig.clips)),
        ),
        posing("the same from playheads", kernels, rig, clips.crowd(&playheads)),
        advance("advancing", GROUND, false),
        advance("in step by markers", GROUND, true),
        advance("in step, and turning", TURNING, true),
    ];

    let times = median_times(jobs.len(), [30, 8], |job, round| _ = jobs[job].1(round));
    println!(
        "\ntwo layers with events and root motion, for each of {CHARACTERS} characters (medians)"
    );
    for ((name, _), time) in jobs.iter().zip(&times) {
        println!(
            "{name:>40} {:>12.3} {:>8.2} of a pose",
            time / CHARACTERS as f64,
            time / times[0]
        );
    }
}
