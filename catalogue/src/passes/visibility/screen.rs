use swathe::{Camera, DepthRange, Handedness, Mat4, Vec2, Vec3, Viewport, YAxis};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

pub(crate) const PASSES: &[Pass] =
    &[Pass::new("world_to_screen", world_to_screen, 0xb286_81d0_a329_f25b)];

const WINDOW: Vec2 = Vec2::new(800.0, 600.0);

fn world_to_screen(setup: &mut Setup) -> Trial {
    let depth = setup.random.pick(&[DepthRange::OneToZero, DepthRange::NegOneToOne]);
    let camera = camera(&mut setup.random, depth);
    let points = setup.input(|random| point_before(&camera, random));
    let outputs = (setup.output::<Vec2>(), setup.mask());
    Trial::expect(outputs, |i, _| camera.world_to_screen(points[i])).from(
        move |kernels, (pixels, shown)| kernels.world_to_screen(&camera, &points, pixels, shown),
    )
}

fn camera(random: &mut Random, depth: DepthRange) -> Camera {
    let hand = Handedness::Right;
    let lens = if random.rarely(3) {
        Mat4::orthographic(-80.0, 80.0, -60.0, 60.0, 0.1, 100.0, hand, depth)
    } else {
        Mat4::perspective(1.2, 1.5, 0.1, 100.0, hand, depth)
    };
    let window = Viewport::new(Vec2::ZERO, WINDOW, random.pick(&[YAxis::Up, YAxis::Down]));
    let (eye, rotation) = (random.direction() * 20.0, random.rotation());
    lens.and_then(|lens| Camera::new(eye, rotation, lens, hand, depth, window?))
        .expect("it is well formed")
}

/// A point anywhere, or now and then one on an edge of the screen, a clipping plane or the eye.
fn point_before(camera: &Camera, random: &mut Random) -> Vec3 {
    if !random.rarely(2) {
        return random.point();
    }
    let spot = Vec2::new(random.pick(&[0.0, 0.3, 1.0]), random.pick(&[0.0, 0.6, 1.0]));
    camera.pixel_to_world(spot * WINDOW, random.pick(&[0.0, 0.1, 7.0, 100.0]))
}
