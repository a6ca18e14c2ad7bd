use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::Peers;

pub(crate) const PEERS: &[Peers] = &[("sin_cos", sin_cos), ("atan2", atan2), ("exp", exp)];

fn numbers(race: &mut Race) -> Vec<f32> {
    race.draw(|random| random.between(-10.0, 10.0))
}

fn sin_cos(race: &mut Race) {
    let angles = numbers(race);
    race.map(Peer, "std", angles, f32::sin_cos);
}

fn atan2(race: &mut Race) {
    let [y, x] = [(); 2].map(|()| race.draw(Random::point::<f32>));
    race.map2(Peer, "std", y, x, f32::atan2);
}

fn exp(race: &mut Race) {
    let x = numbers(race);
    race.map(Peer, "std", x, f32::exp);
}
