use swathe_simd::shared::Task;
use swathe_simd::{Lanes, layout};

use crate::support::vector_backends;

/// Loads numbered floats as `N` components, checks where each one lands, and stores them back.
struct RoundTrip<const N: usize>;

impl<const N: usize> Task for RoundTrip<N> {
    type Output = ();

    fn run<L: Lanes>(&mut self) {
        let floats: Vec<f32> = (0..N * L::WIDTH).map(|index| index as f32).collect();
        let from_rows = layout::load_rows::<L, [L; N]>(&floats);
        let gathered = layout::load_gathered::<L, [L; N]>(&floats);
        let from_packets = layout::load_packets::<L, [L; N]>(&floats);
        for component in 0..N {
            for lane in 0..L::WIDTH {
                assert_eq!(from_rows[component].lane(lane), floats[lane * N + component]);
                assert_eq!(gathered[component].lane(lane), floats[lane * N + component]);
                let in_packets = (lane / 8 * N + component) * 8 + lane % 8;
                assert_eq!(from_packets[component].lane(lane), floats[in_packets]);
            }
        }

        let (mut rows, mut packets) = (vec![-1.0; floats.len()], vec![-1.0; floats.len()]);
        layout::store_rows::<L, _>(&from_rows, &mut rows);
        layout::store_packets::<L, _>(&from_packets, &mut packets);
        assert_eq!(rows, floats);
        assert_eq!(packets, floats);
    }
}

#[test]
fn every_component_count_is_transposed() {
    for dispatcher in vector_backends() {
        dispatcher.run(RoundTrip::<1>);
        dispatcher.run(RoundTrip::<2>);
        dispatcher.run(RoundTrip::<3>);
        dispatcher.run(RoundTrip::<4>);
        dispatcher.run(RoundTrip::<6>);
        dispatcher.run(RoundTrip::<7>);
        dispatcher.run(RoundTrip::<8>);
        dispatcher.run(RoundTrip::<9>);
        dispatcher.run(RoundTrip::<10>);
        dispatcher.run(RoundTrip::<12>);
        dispatcher.run(RoundTrip::<16>);
    }
}
