//! Choosing the times that all of a packed clip's tracks share.
//!
//! Each key is put as late as the budget allows, among the curves' own knots. Even times are then
//! taken in their place if they need hardly more keys, since those are found with no search.

use alloc::vec::Vec;

use super::curve::Curve;
use super::tolerance::Budget;
use crate::math;

/// Returns the times, with each jump's twice, and how far they let each joint's skin stray. `errors`
/// has what each joint's own curves have cost already. In all, a `share` of the budget may be spent.
pub(super) fn choose(
    curves: &[&Curve],
    duration: f32,
    budget: &Budget<'_>,
    share: f32,
    errors: &[f32],
    most_keys: usize,
) -> Option<(Vec<f32>, Vec<f32>)> {
    let shortcut = |start, end| {
        let mut errors = errors.to_vec();
        curves.iter().for_each(|curve| errors[curve.joint] += curve.shortcut_error(start, end));
        let errors = budget.summed(&errors);
        errors.iter().all(|&it| it <= share * budget.total).then_some(errors)
    };
    let knots = sorted(curves.iter().flat_map(|it| &it.times).copied().chain([0.0, duration]));
    let jumps = sorted(curves.iter().flat_map(|it| it.jumps()).filter(|&time| time > 0.0));

    let (mut fewest, mut last) = (alloc::vec![0.0], 0);
    while last + 1 < knots.len() {
        let next_jump = jumps.get(jumps.partition_point(|&it| it <= knots[last]));
        let open = knots.partition_point(|it| it <= next_jump.unwrap_or(&duration)) - 1 - last;
        last += furthest(open, |step| shortcut(knots[last], knots[last + step]).is_some());
        fewest.push(knots[last]);
        if fewest.len() + jumps.len() > most_keys {
            return None;
        }
    }

    let spans = (fewest.len() - 1) * 9 / 8;
    let even = (0..=spans).map(|key| duration * (key as f32 / spans.max(1) as f32));
    let even = jumps.is_empty().then(|| sorted(even));
    let own = Some(knots).filter(|knots| knots.len() <= spans + 1);
    own.into_iter().chain(even).chain([fewest]).find_map(|mut times| {
        let mut worst = budget.summed(errors);
        for pair in times.windows(2) {
            let errors = shortcut(pair[0], pair[1])?;
            worst.iter_mut().zip(errors).for_each(|(worst, it)| *worst = math::max(*worst, it));
        }
        times.extend(&jumps);
        times.sort_by(f32::total_cmp);
        Some((times, worst))
    })
}

fn sorted(times: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut times = Vec::from_iter(times.map(f32::abs));
    times.sort_unstable_by(f32::total_cmp);
    times.dedup();
    times
}

/// Returns a long step of up to `limit` that `fits`, or else 1. It doubles the step, and then bisects.
fn furthest(limit: usize, fits: impl Fn(usize) -> bool) -> usize {
    let (mut good, mut bad) = (1, limit + 1);
    while good + 1 < bad {
        let step = if bad > limit { limit.min(2 * good) } else { good.midpoint(bad) };
        *(if fits(step) { &mut good } else { &mut bad }) = step;
    }
    good
}
