//! Whether the two sides play the same game.
//!
//! Two character controllers part ways at the first wall, and the games then drift apart. So the rival
//! starts each checked frame from our state, and most of its results, though not all, must be ours.

use anyhow::Result;
use swathe::{Transform, Vec3};

use crate::game::components::{Guard, Pose, Thief};
use crate::game::screen::Screen;
use crate::game::{Game, Snapshot};
use crate::plain;

const CHECKED_FRAMES: usize = 30;
const FRAMES_BETWEEN: usize = 7;

pub fn frame_by_frame(
    (ours, screen): (&mut Game, &mut Screen),
    (rival, rival_screen): (&mut plain::Game, &mut plain::Screen),
) -> Result<()> {
    let [mut places, mut joints, mut sights, mut hits, mut lists] = [Tally::default(); 5];
    for _ in 0..CHECKED_FRAMES {
        (0..FRAMES_BETWEEN).for_each(|_| ours.step());
        let before = ours.snapshot();
        rival.restore(&before, ours);
        ours.step();
        plain::SYSTEMS.iter().for_each(|(_, system)| system(rival));

        let theirs = rival.outcomes();
        let mut query = ours.world.query::<(&Transform, &Pose, Option<&Guard>, Option<&Thief>)>();
        for (row, ((place, pose, guard, thief), theirs)) in query.iter().zip(theirs).enumerate() {
            places.add(place.translation.distance(theirs.position) < 0.01);
            let pairs = pose.iter().zip(theirs.joints);
            joints.add(pairs.into_iter().all(|(a, b)| a.translation.distance(b) < 0.03));
            match (guard.and_then(|it| it.quarry), theirs.quarry) {
                (None, None) => {}
                (a, b) => sights.add(a.zip(b).is_some_and(|(a, b)| a.distance(b) < 0.1)),
            }
            if let Some(thief) =
                thief.filter(|it| it.hits.max(theirs.hits) > before.thieves[row].1.hits)
            {
                hits.add(thief.hits == theirs.hits);
            }
        }
        drop(query);

        let camera = screen.draw(ours)?;
        rival_screen.draw(rival);
        let (count, other) = (screen.instances.len(), rival_screen.instances.len());
        let has_same_eye = camera.position().distance(rival_screen.eye.to_array().into()) < 0.1;
        let has_same_meshes =
            screen.lists.draws(0).iter().map(|it| it.mesh).eq(rival_screen.meshes());
        lists.add(has_same_eye && has_same_meshes && count.abs_diff(other) <= 1 + count / 100);
    }
    println!("From the same state, after one frame, the sides agree on");
    places.expect("positions, within 1 cm", 0.9);
    joints.expect("poses, within 3 cm at every joint", 0.9);
    sights.expect("thieves that are seen", 0.97);
    hits.expect("hits", 0.9);
    lists.expect("cameras and draw lists", 0.9);
    Ok(())
}

/// A side whose people got stuck or fell through the floor would have different work to do.
pub fn distances_walked(start: &Snapshot, ours: &Game, rival: &plain::Game) {
    let median_way = |ends: Vec<Vec3>| {
        let ways = start.guards.iter().zip(&ends[start.thieves.len()..]);
        crate::median(
            ways.map(|((it, _), &end)| it.place.translation.distance(end).into()).collect(),
        )
    };
    let ours =
        median_way(ours.world.query::<&Transform>().iter().map(|it| it.translation).collect());
    let theirs = median_way(rival.outcomes().iter().map(|it| it.position).collect());
    println!(
        "Left to themselves, our median guard goes {ours:.2} m and the rival's {theirs:.2} m."
    );
    assert!((ours - theirs).abs() < 0.1 * ours, "the sides play different games");
}

#[derive(Clone, Copy, Default)]
struct Tally {
    agreed: u32,
    all: u32,
}

impl Tally {
    fn add(&mut self, agrees: bool) {
        self.agreed += u32::from(agrees);
        self.all += 1;
    }

    fn expect(self, what: &str, least_share: f32) {
        println!("{:>8} of {:<6} {what}", self.agreed, self.all);
        assert!(self.agreed as f32 >= least_share * self.all as f32, "too few agree");
    }
}
