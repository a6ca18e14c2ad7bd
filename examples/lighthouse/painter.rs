//! The scene from above.

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle, StyledDrawable};
use embedded_graphics::text::Text;
use swathe::{Kernels, Mask, Noise, Octaves, Vec2, Vec3, Vec3Batch, math};

use crate::Result;
use crate::canvas::{Canvas, Ink, LIGHT_LEVELS};
use crate::chart::{BASIN, HEIGHT, LIGHTHOUSE, PORT, WIDTH, at, basin_radius};
use crate::scene::{Scene, Telescope};

/// The ink of the ground below each height.
const CONTOURS: [(f32, Ink); 6] = [
    (-75.0, Ink::Deep),
    (-24.0, Ink::Sea),
    (-5.0, Ink::Shoal),
    (0.0, Ink::Surf),
    (4.0, Ink::Sand),
    (26.0, Ink::Grass),
];
/// The ink of a ship for so many seconds after it was reported.
const AFTERGLOW: [(f32, Ink); 3] = [(0.4, Ink::Flash), (1.3, Ink::Glowing), (2.2, Ink::Fading)];

pub struct Painter {
    kernels: Kernels,
    /// The place of each pixel.
    places: Vec3Batch,
    ground: Canvas,
}

impl Painter {
    pub fn new(kernels: Kernels) -> Result<Self> {
        let row = |y: u16| (0..WIDTH).map(move |x| at(x.into(), y.into()));
        let places: Vec3Batch = (0..HEIGHT).flat_map(row).collect();
        let noise =
            Noise::fractal(11, Octaves { count: 5, frequency: 0.014, ..Octaves::default() })?;
        let mut roughness = vec![0.0; places.len()];
        kernels.noise(&noise, &places, &mut roughness);
        let ink = |(place, rough)| grade(elevation(place, rough), &CONTOURS, Ink::Hill) as u8;
        let ground = Canvas { pixels: places.iter().zip(roughness).map(ink).collect() };
        Ok(Self { kernels, places, ground })
    }

    pub fn paint(&self, scene: &Scene) -> Canvas {
        let mut canvas = self.ground.clone();
        self.shine(&mut canvas, scene);

        let fleet = &scene.fleet;
        for ((position, velocity), &age) in
            fleet.positions.iter().zip(&fleet.velocities).zip(&scene.beam.ages)
        {
            // At rest, a ship swings to lie east and west.
            let heading = (velocity + Vec3::X * 3.0).normalize();
            ship(&mut canvas, position, heading, grade(age, &AFTERGLOW, Ink::Ship));
        }
        for (index, (position, &tilt)) in
            scene.buoys.positions.iter().zip(&scene.buoys.tilts).enumerate()
        {
            buoy(&mut canvas, position, tilt * 1.6, [Ink::Green, Ink::Red][index % 2]);
        }
        telescope(&mut canvas, scene);
        for (diameter, ink) in [(13, Ink::White), (9, Ink::Red), (5, Ink::Flash)] {
            disc(&mut canvas, LIGHTHOUSE, diameter, PrimitiveStyle::with_fill(ink));
        }
        for (position, &wings) in scene.gulls.positions.iter().zip(&scene.gulls.wings) {
            gull(&mut canvas, position, wings);
        }
        legend(&mut canvas, scene);
        canvas
    }

    /// Lights the pixels by the very test that finds the ships.
    fn shine(&self, canvas: &mut Canvas, scene: &Scene) {
        let (cone, mut lit) = (&scene.beam.cone, Mask::new(self.places.len()));
        self.kernels.points_in_cone(cone, &self.places, &mut lit);
        for (index, place) in
            lit.iter_ones().filter_map(|index| Some((index, self.places.get(index)?)))
        {
            let nearness = 1.0 - place.distance(LIGHTHOUSE) / cone.range();
            canvas.light(index, 1 + (nearness * nearness * (f32::from(LIGHT_LEVELS) - 1.01)) as u8);
        }
    }
}

/// Returns the ink of the first step that `value` is below.
fn grade(value: f32, steps: &[(f32, Ink)], beyond: Ink) -> Ink {
    steps.iter().find(|&&(limit, _)| value < limit).map_or(beyond, |&(_, ink)| ink)
}

/// Returns roughly how far inland a place is.
fn elevation(place: Vec3, roughness: f32) -> f32 {
    let from_port = (place.z - PORT.z).abs();
    let coast = place.x - 535.0 - from_port * 0.12 + roughness * 55.0;
    let basin = (basin_radius(place) - 1.0) * BASIN.x + roughness * 10.0;
    let channel = math::max(from_port - 24.0, place.x - PORT.x) + roughness * 10.0;
    let rock = 19.0 - place.distance(LIGHTHOUSE) + roughness * 22.0;
    math::max(rock, math::min(coast, math::min(basin, channel)))
}

fn pixel(place: Vec3) -> Point {
    Point::new(place.x.round() as i32, place.z.round() as i32)
}

fn line(canvas: &mut Canvas, from: Vec3, to: Vec3, width: u32, ink: Ink) {
    let Ok(()) = Line::new(pixel(from), pixel(to))
        .draw_styled(&PrimitiveStyle::with_stroke(ink, width), canvas);
}

fn disc(canvas: &mut Canvas, center: Vec3, diameter: u32, style: PrimitiveStyle<Ink>) {
    let Ok(()) = Circle::with_center(pixel(center), diameter).draw_styled(&style, canvas);
}

fn ship(canvas: &mut Canvas, position: Vec3, heading: Vec3, ink: Ink) {
    // From a whole pixel, a ship keeps its shape as it moves.
    let stern = (position - heading).round();
    line(canvas, stern, stern + heading * 2.4, 1, ink);
}

fn buoy(canvas: &mut Canvas, position: Vec3, tilt: f32, ink: Ink) {
    let mast = Vec2::NEG_Y.rotate_angle(tilt) * 8.0;
    let top = position + at(mast.x, mast.y);
    line(canvas, position, top, 1, ink);
    disc(canvas, position, 5, PrimitiveStyle::with_fill(ink));
    disc(canvas, top, 2, PrimitiveStyle::with_fill(Ink::White));
}

fn gull(canvas: &mut Canvas, position: Vec3, wings: f32) {
    for side in [-4.0, 4.0] {
        line(canvas, position, position + at(side, -wings), 1, Ink::White);
    }
}

fn telescope(canvas: &mut Canvas, scene: &Scene) {
    for yaw in [Telescope::YAW_LIMITS.start(), Telescope::YAW_LIMITS.end()] {
        let way = Vec3::Z.rotate_axis(Vec3::Y, *yaw);
        for dash in (2..10).map(|dash| dash as f32 * 8.0) {
            line(canvas, LIGHTHOUSE + way * dash, LIGHTHOUSE + way * (dash + 3.0), 1, Ink::Limit);
        }
    }
    let aim = scene.telescope.rotation * Vec3::Z;
    line(canvas, LIGHTHOUSE, LIGHTHOUSE + aim * 18.0, 3, Ink::Sight);
    if let Some(ship) = scene.telescope.ship.and_then(|ship| scene.fleet.positions.get(ship)) {
        line(
            canvas,
            LIGHTHOUSE,
            LIGHTHOUSE + aim * (ship.distance(LIGHTHOUSE) - 4.0),
            1,
            Ink::Sight,
        );
        disc(canvas, ship, 13, PrimitiveStyle::with_stroke(Ink::Sight, 1));
    }
}

fn legend(canvas: &mut Canvas, scene: &Scene) {
    let top = i32::from(HEIGHT) - 18;
    let panel = Rectangle::new(Point::new(0, top), Size::new(WIDTH.into(), 18));
    let Ok(()) = canvas.fill_solid(&panel, Ink::Panel);
    let mut cursor = Point::new(8, top + 12);
    for (text, ink) in [
        (
            format!("{} ships, {:>3} in port", scene.fleet.positions.len(), scene.fleet.moored),
            Ink::Ship,
        ),
        (format!("{:>4} reports from the beam", scene.beam.reports.len()), Ink::Glowing),
        ("telescope on the nearest".into(), Ink::Sight),
        ("gulls in orbit".into(), Ink::White),
        ("buoys on noise".into(), Ink::Green),
    ] {
        let Ok(end) = Text::new(&text, cursor, MonoTextStyle::new(&FONT_6X10, ink)).draw(canvas);
        cursor = end + Point::new(24, 0);
    }
}
