//! From two clips to palettes: plain and packed, with few clips and with many, and with IK.

use std::hint::black_box;

use bytemuck::cast_slice;
use fastrand::Rng;
use glam::{Affine3A, Mat4};
use swathe::{
    Affine3, Animator, Clip, Crowd, IkChain, IkRig, IkTarget, Kernels, MatrixLayout, PoseOutput,
    Tolerance, Vec3,
};

use crate::harness::compare;
use crate::rig::{self, JOINTS, Play, Rig};
use crate::{assert_close, plain};

const CROWD: usize = 2048;

pub fn run(kernels: Kernels, rig: &Rig) {
    against_glam(kernels, rig, CROWD);
    against_glam(kernels, rig, 1);
    against_glam(kernels, &Rig::with_clips(512), CROWD);
    own_times(kernels, rig);
    planted_feet(kernels, rig);
}

/// Characters, and their palettes.
struct Stage<'a> {
    rig: &'a Rig,
    plays: Vec<Play>,
    animator: Animator,
    palettes: Vec<[Mat4; JOINTS]>,
}

impl<'a> Stage<'a> {
    fn new(kernels: Kernels, rig: &'a Rig, characters: usize) -> Self {
        let (random, pairs) = (&mut Rng::with_seed(2), rig.clips.len() / 2);
        let play = |_| Play {
            clips: [0, 1].map(|it| 2 * random.usize(..pairs) + it),
            ..Play::new(random)
        };
        let (plays, palettes) =
            ((0..characters).map(play).collect(), vec![[Mat4::ZERO; JOINTS]; characters]);
        Self { rig, plays, animator: Animator::new(kernels), palettes }
    }

    fn pose(&mut self, clips: &[Clip], ik: Option<(&IkRig, &[IkTarget], &[Affine3])>) {
        let (plays, buffer) = (black_box(&self.plays), self.palettes.as_flattened_mut());
        let palettes =
            PoseOutput::packed_palettes(&self.rig.skin, MatrixLayout::Columns4x4, buffer);
        let mut crowd = Crowd::new(plays.len(), |it| plays[it].layers(clips));
        if let Some((rig, targets, places)) = ik {
            crowd = crowd.placed(places).with_ik(rig, targets);
        }
        self.animator.pose_crowd(&self.rig.skeleton, &crowd, [palettes]);
    }

    fn floats(&self) -> &[f32] {
        cast_slice(self.palettes.as_flattened())
    }
}

fn against_glam(kernels: Kernels, rig: &Rig, characters: usize) {
    let [mut on_packed, mut on_floats, mut on_glam] =
        [(); 3].map(|()| Stage::new(kernels, rig, characters));
    let (packed, mut poser) = (rig.pack(&rig.clips), plain::Poser::new(rig));
    let inverse_binds = poser.inverse_binds;
    let mut glam = || {
        for (&play, palette) in black_box(&on_glam.plays).iter().zip(&mut on_glam.palettes) {
            poser.pose(play, Affine3A::IDENTITY, |joint, map| {
                palette[joint] = (*map * inverse_binds[joint]).into()
            });
        }
    };
    compare(
        &format!(
            "two of {} clips to palettes, for each joint of {characters} times {JOINTS}",
            packed.len()
        ),
        characters * JOINTS,
        &mut [
            ("swathe, packed", &mut || on_packed.pose(&packed, None)),
            ("swathe, not packed", &mut || on_floats.pose(&rig.clips, None)),
            ("glam", &mut glam),
        ],
    );
    assert_close(on_floats.floats(), on_glam.floats());
    let pairs = on_packed.floats().iter().zip(on_glam.floats());
    assert!(pairs.into_iter().all(|(a, b)| (a - b).abs() < 5e-3), "the packed side disagrees");
}

/// No two channels have a key at the same time, but for their ends.
fn own_times(kernels: Kernels, rig: &Rig) {
    let (random, shifts) = (&mut Rng::with_seed(4), &mut Rng::with_seed(5));
    let uneven =
        [36, 24].map(|spans| rig::clip(random, &rig.skeleton, spans, || 0.8 * shifts.f32() - 0.4));
    let (baked, packed) = (rig.pack(&rig.clips), rig.pack(&uneven));
    let [mut a, mut b, mut c, mut d] = [(); 4].map(|()| Stage::new(kernels, rig, CROWD));
    compare(
        "the same with two clips, baked or with their own times for each channel",
        CROWD * JOINTS,
        &mut [
            ("baked", &mut || a.pose(&rig.clips, None)),
            ("baked, packed", &mut || b.pose(&baked, None)),
            ("own times", &mut || c.pose(&uneven, None)),
            ("own times, packed", &mut || d.pose(&packed, None)),
        ],
    );
    let bytes = [&rig.clips[0], &baked[0], &uneven[0], &packed[0]].map(Clip::size_in_bytes);
    println!("{:>40} {bytes:?}", "bytes of the first clip");
}

/// Each foot has its own slope, and the pelvis drops for the lower one.
fn planted_feet(kernels: Kernels, rig: &Rig) {
    let legs = [[8, 9, 10], [22, 23, 24]].map(|leg| IkChain::leg(leg, Vec3::Z).softened(0.03));
    let ik = IkRig::new(&rig.skeleton, Vec3::Y, legs).and_then(|it| it.with_pelvis(0, 0.2));
    let (ik, clips) = (ik.expect("they are limbs"), rig.pack(&rig.clips));
    let places =
        Vec::from_iter((0..CROWD).map(|it| Affine3::from_translation(Vec3::X * it as f32)));
    let mut random = Rng::with_seed(6);
    let mut near =
        |point: Vec3| point + (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * 0.2;
    let feet = places.iter().flat_map(|place| [place.translation; 2]);
    let ground = Vec::from_iter(feet.map(|foot| IkTarget::ground(near(foot), near(Vec3::Y))));

    let [mut without, mut with] = [(); 2].map(|()| Stage::new(kernels, rig, CROWD));
    compare(
        "two packed clips to palettes, for each character",
        CROWD,
        &mut [
            ("no IK", &mut || without.pose(&clips, None)),
            ("two planted feet and a pelvis", &mut || {
                with.pose(&clips, Some((&ik, &ground, &places)))
            }),
        ],
    );
}

pub fn sizes(model: &swathe_gltf::Model) {
    println!("\nthe model's clips in bytes, as floats and packed");
    let boxes = model.joint_boxes();
    let tolerance = Tolerance::default().for_skin(&boxes);
    for (index, animation) in model.animations.iter().enumerate() {
        let packed = animation.clip.packed(&model.skeleton, tolerance).expect("it fits");
        let (before, after) = (animation.clip.size_in_bytes(), packed.size_in_bytes());
        println!("{index:>40} {before:>12} {after:>8} {:>8.2}", after as f64 / before as f64);
    }
}
