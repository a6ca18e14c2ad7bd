use swathe_scalar::shared::{self as scalar, Draw, FloatRange, Palette, random_shapes as shapes};
use swathe_scalar::{HsvRanges, Quat, Vec2, Vec3, Vec4};
use swathe_simd::Lanes;
use swathe_simd::shared::{self as lanes, Below, Task, WordBuffer, random_shapes as lane_shapes};

use crate::support::{Random, vector_backends};

fn word(random: &mut Random) -> u32 {
    match () {
        () if random.rarely(8) => 0,
        () if random.rarely(8) => u32::MAX,
        () => random.bits(),
    }
}

fn words(random: &mut Random) -> (u32, u32, u32, u32) {
    [(); 4].map(|()| word(random)).into()
}

fn draw_at(position: u64) -> Draw {
    Draw { seed: 0x0123_4567_89ab_cdef, stream: 77, position }
}

#[test]
fn own_blocks_with_and_without_a_carry() {
    for first in [0, 0x5_8000_0000, u64::MAX - (1 << 31)].map(draw_at) {
        twins!(|r| (word(r),), with first: Draw, |count: u32| -> (u32, u32, u32, u32) {
            first.after(count.into()).own_block().into()
        } lanes { lanes::own_block::<L>(first, count).into() });
    }
}

#[test]
fn runs_of_words_from_any_position() {
    struct Run(Draw);

    impl Task for Run {
        type Output = ();

        fn run<L: Lanes>(&mut self) {
            let (mut buffer, most) = (WordBuffer::<L>::zeroed(), WordBuffer::<L>::GROUPS);
            for groups in [0, 1, 16, 17, most - 1, most] {
                let words = (0..groups * L::WIDTH).map(|count| self.0.after(count as u64).word());
                assert_eq!(buffer.fill(self.0, groups), words.collect::<Vec<_>>(), "{:?}", self.0);
            }
        }
    }

    // A block's index carries at 2^34, and wraps with the position.
    for edge in [1000_u64, 1 << 34, 0] {
        for before in [0, 1, 2, 3, 64, 67, 128, 132, 258, 512, 513] {
            for dispatcher in vector_backends() {
                dispatcher.run(Run(draw_at(edge.wrapping_sub(before)))).unwrap();
            }
        }
    }
}

#[test]
fn float_ranges() {
    for range in [10.0..20.0, -3e38..3e38, -1e-45..0.0, -0.0..0.0, 2.0..1.0, 0.0..f32::INFINITY] {
        let range = FloatRange::new(&range);
        twins!(|r| (word(r),), with range: FloatRange, |word: u32| -> (f32, f32) {
            (scalar::unit(word), range.pick(word))
        } lanes { (lanes::unit(word), lanes::pick_float(&range, word)) });
    }
}

#[test]
fn integer_ranges() {
    for count in [0, 1, 6, 1 << 20, 1_000_000_000, (1 << 31) + 1, u32::MAX] {
        twins!(|r| (word(r), word(r)), with count: u32, |word: u32, index: u32| -> u32 {
            scalar::below(count, word, draw_at(9).after(index.into()))
        } lanes { Below::new(count).pick::<L>(word, draw_at(9), index) });
    }
}

#[test]
fn points_and_rotations() {
    twins!(words, |a: u32, b: u32, c: u32, d: u32| -> (Vec2, Vec2, Vec3, Vec3, Quat) {
        let words = [a, b, c, d];
        let circles = (shapes::on_unit_circle(words), shapes::in_unit_circle(words));
        let spheres = (shapes::on_unit_sphere(words), shapes::in_unit_sphere(words));
        (circles.0, circles.1, spheres.0, spheres.1, shapes::rotation(words))
    } lanes {
        let words = [a, b, c, d];
        let circles = (lane_shapes::on_unit_circle(words), lane_shapes::in_unit_circle(words));
        let spheres = (lane_shapes::on_unit_sphere(words), lane_shapes::in_unit_sphere(words));
        (circles.0, circles.1, spheres.0, spheres.1, lane_shapes::rotation(words))
    });
}

#[test]
fn colors() {
    let wide =
        HsvRanges { hue: -3.0..3.0, saturation: -1.0..2.0, value: -1.0..9.0, alpha: 0.0..1.0 };
    let broken = HsvRanges { hue: 0.0..f32::NAN, ..HsvRanges::default() };
    for palette in [HsvRanges::default(), wide, broken].iter().map(Palette::new) {
        twins!(words, with palette: Palette, |a: u32, b: u32, c: u32, d: u32| -> Vec4 {
            palette.pick([a, b, c, d])
        } lanes { lanes::pick_color(&palette, [a, b, c, d]) });
    }
}
