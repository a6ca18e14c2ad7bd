//! Timing a game's two versions against each other.

use std::time::Instant;

/// Each version plays this many frames in a row, and so has the caches to itself.
const STRETCH: usize = 10;

/// The time of a frame, in microseconds.
pub struct Times {
    pub ours: f64,
    pub plain: f64,
}

/// Plays `frames` frames of each version, by turns, and returns each one's median.
///
/// A game that moves on, and never repeats a frame, leaves the branch predictor nothing to learn.
pub fn time_frames(frames: usize, mut ours: impl FnMut(), mut plain: impl FnMut()) -> Times {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..frames.div_ceil(STRETCH) {
        for (frame, times) in
            [&mut ours as &mut dyn FnMut(), &mut plain].into_iter().zip(&mut times)
        {
            for _ in 0..STRETCH {
                let start = Instant::now();
                frame();
                times.push(start.elapsed().as_secs_f64() * 1e6);
            }
        }
    }
    let [ours, plain] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    Times { ours, plain }
}
