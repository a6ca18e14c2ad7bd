//! Where everything is. X runs east and Z south, Y is up, and a unit is a pixel.

use swathe::{CurveError, Ends, Spline, Vec2, Vec3};

pub const WIDTH: u16 = 720;
pub const HEIGHT: u16 = 420;

pub const LIGHTHOUSE: Vec3 = at(345.0, 205.0);
pub const PORT: Vec3 = at(630.0, 215.0);
/// The half-axes of the port's basin.
pub const BASIN: Vec2 = Vec2::new(68.0, 112.0);
/// Where every lane ends, just inside the basin.
pub const PORT_MOUTH: Vec3 = at(590.0, 215.0);

/// Each lane starts well outside the picture.
const LANES: [[Vec3; 6]; 4] = [
    [
        at(60.0, -420.0),
        at(190.0, -60.0),
        at(330.0, 45.0),
        at(450.0, 105.0),
        at(515.0, 200.0),
        PORT_MOUTH,
    ],
    [
        at(-330.0, 160.0),
        at(0.0, 70.0),
        at(170.0, 140.0),
        at(360.0, 112.0),
        at(490.0, 200.0),
        PORT_MOUTH,
    ],
    [
        at(-330.0, 180.0),
        at(0.0, 300.0),
        at(160.0, 255.0),
        at(350.0, 295.0),
        at(490.0, 230.0),
        PORT_MOUTH,
    ],
    [
        at(-20.0, 760.0),
        at(160.0, 450.0),
        at(310.0, 372.0),
        at(450.0, 330.0),
        at(515.0, 232.0),
        PORT_MOUTH,
    ],
];

pub const fn at(east: f32, south: f32) -> Vec3 {
    Vec3::new(east, 0.0, south)
}

pub fn lanes() -> Result<Vec<Spline<Vec3>>, CurveError> {
    LANES.iter().map(|points| Spline::centripetal_catmull_rom(points, Ends::Open)).collect()
}

/// Returns 0 in the middle of the basin and 1 on its shore.
pub fn basin_radius(point: Vec3) -> f32 {
    (Vec2::new(point.x - PORT.x, point.z - PORT.z) / BASIN).length()
}

/// Returns the moorings in the order that they fill: from the far shore towards the mouth.
pub fn moorings() -> Vec<Vec3> {
    let rows = (-30..=30).map(|row| row as f32 * 4.0);
    let spots = rows.flat_map(|z| (-10..=10).map(move |column| PORT + at(column as f32 * 7.0, z)));
    let mut spots: Vec<_> = spots.filter(|&spot| basin_radius(spot) < 0.9).collect();
    let remoteness = |spot: &Vec3| (*spot - PORT_MOUTH).dot(at(2.0, 0.0)) + (spot.z - PORT.z).abs();
    spots.sort_by(|a, b| remoteness(b).total_cmp(&remoteness(a)));
    spots
}
