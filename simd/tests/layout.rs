//! Moving packets to and from memory. It is a program of its own, so that CI's sanitizer builds little.

use swathe_simd::shared::{Dispatcher, Lender, Offsets, Task, Width, gather, scatter};
use swathe_simd::{Backend, Lanes, layout};

fn vector_backends() -> impl Iterator<Item = Dispatcher> {
    Backend::available().flat_map(Dispatcher::new).filter(|dispatcher| !dispatcher.is_scalar())
}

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

/// Loads and stores every short run of entities. Each ends where its allocation does, so that a
/// sanitizer sees any access past it.
struct Tails<const N: usize, const PAIRS: bool>;

impl<const N: usize, const PAIRS: bool> Task for Tails<N, PAIRS> {
    type Output = ();

    const WIDTH: Width = if PAIRS { Width::Sixteen } else { Width::Natural };

    fn run<L: Lanes>(&mut self) {
        for (len, offset) in (1..L::WIDTH).flat_map(|len| (0..=16).map(move |offset| (len, offset)))
        {
            let floats: Box<[f32]> = (0..offset + N * len).map(|index| index as f32).collect();
            let packet = layout::load_tail::<L, [L; N]>(&floats[offset..]);
            for (component, lanes) in packet.iter().enumerate() {
                for lane in 0..L::WIDTH {
                    assert_eq!(
                        lanes.lane(lane),
                        floats[offset + lane.min(len - 1) * N + component]
                    );
                }
            }

            let mut exact = floats.clone();
            layout::out_of_line::<L>(|| layout::store_tail::<L, _>(&packet, &mut exact[offset..]));
            assert_eq!(exact, floats);

            let mut stored = vec![-1.0; floats.len() + 16];
            layout::store_tail::<L, _>(&packet, &mut stored[offset..floats.len()]);
            assert_eq!(stored[offset..floats.len()], floats[offset..]);
            assert!(
                stored[..offset].iter().chain(&stored[floats.len()..]).all(|&guard| guard == -1.0)
            );
        }
    }
}

struct Gathered<const N: usize>;

impl<const N: usize> Task for Gathered<N> {
    type Output = ();

    const WIDTH: Width = Width::Eight;

    fn run<L: Lanes>(&mut self) {
        let value = |lane: usize| std::array::from_fn(|component| (lane * N + component) as f32);
        let packet = gather::<L, [L; N], [f32; N]>(value);
        for lane in 0..8 {
            assert_eq!(packet.map(|lanes| lanes.lane(lane)), value(lane));
        }
    }
}

struct Scattered<const N: usize>;

impl<const N: usize> Task for Scattered<N> {
    type Output = ();

    fn run<L: Lanes>(&mut self) {
        let floats = Vec::from_iter((0..N * L::WIDTH).map(|float| float as f32));
        let (packet, mut scattered) = (layout::load_rows::<L, [L; N]>(&floats), Vec::new());
        scatter::<L, _, [f32; N]>(&packet, |lane, value| scattered.push((lane, value)));
        assert_eq!(scattered, Vec::from_iter(floats.as_chunks().0.iter().copied().enumerate()));
    }
}

/// Loads and stores a field that ends where its struct does, so that a sanitizer sees any access past
/// the last. The other field would show any before one.
struct Strides<const N: usize, const PAIRS: bool>;

impl<const N: usize, const PAIRS: bool> Task for Strides<N, PAIRS> {
    type Output = ();

    const WIDTH: Width = if PAIRS { Width::Sixteen } else { Width::Natural };

    fn run<L: Lanes>(&mut self) {
        #[derive(Clone, Debug, PartialEq)]
        #[repr(C)]
        struct Holder<const N: usize>(f32, [f32; N]);

        let value = |index: usize| std::array::from_fn(|component| (index * N + component) as f32);
        let expected: Box<[Holder<N>]> =
            (0..2 * L::WIDTH).map(|index| Holder(-1.0, value(index))).collect();
        let (mut from, mut to) =
            (expected.clone(), vec![Holder(-1.0, [-2.0; N]); expected.len()].into_boxed_slice());
        // SAFETY: the second field is at this offset, and each is lent once.
        let [source, mut target] = [&mut from, &mut to]
            .map(|all| unsafe { Lender::new(all).field(Offsets::<[f32; N]>::of::<[f32; N]>(4)) });
        for group in 0..2 {
            let packet = source.as_ref().load::<L, [L; N]>(group).unwrap();
            for lane in 0..L::WIDTH {
                assert_eq!(packet.map(|lanes| lanes.lane(lane)), value(group * L::WIDTH + lane));
            }
            assert!(target.store::<L, _>(group, &packet));
            assert!(!target.store::<L, _>(2, &packet));
        }
        assert!(source.as_ref().load::<L, [L; N]>(2).is_none());
        let last = expected.len() - 1;
        target.set(last, source.as_ref().get(last));
        assert_eq!(to, expected);
    }
}

macro_rules! for_each_count {
    ($task:ident $(, $pairs:literal)?) => {
        for dispatcher in vector_backends() {
            dispatcher.run($task::<1 $(, $pairs)?>);
            dispatcher.run($task::<2 $(, $pairs)?>);
            dispatcher.run($task::<3 $(, $pairs)?>);
            dispatcher.run($task::<4 $(, $pairs)?>);
            dispatcher.run($task::<6 $(, $pairs)?>);
            dispatcher.run($task::<7 $(, $pairs)?>);
            dispatcher.run($task::<8 $(, $pairs)?>);
            dispatcher.run($task::<9 $(, $pairs)?>);
            dispatcher.run($task::<10 $(, $pairs)?>);
            dispatcher.run($task::<12 $(, $pairs)?>);
            dispatcher.run($task::<16 $(, $pairs)?>);
        }
    };
}

#[test]
fn every_component_count_is_transposed() {
    for_each_count!(RoundTrip);
}

#[test]
fn a_tail_stays_within_its_entities() {
    for_each_count!(Tails, false);
    for_each_count!(Tails, true);
}

#[test]
fn values_are_gathered_and_scattered() {
    for_each_count!(Gathered);
    for_each_count!(Scattered);
}

#[test]
fn a_stride_touches_only_its_field() {
    for_each_count!(Strides, false);
    for_each_count!(Strides, true);
}
