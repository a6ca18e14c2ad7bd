//! A made-up level: a walled town on rolling ground, with terraces to climb and crates to hide behind.

use swathe::{Aabb, Random, Vec2, Vec3, math};

use super::Site;

/// From the middle of the town to its wall.
const REACH: i32 = 70;
/// The side of a plot, which has one building.
const PLOT: usize = 20;

impl Site {
    pub fn fort() -> Self {
        let (mut site, random) = (Self::default(), &mut Random::new(7));
        for corner in grid(2) {
            let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];
            site.add_quad(corners.map(|it| on_ground(corner + it * 2.0)));
        }
        for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            site.add_wall(way);
        }
        for middle in grid(PLOT).map(|corner| corner + PLOT as f32 / 2.0) {
            let half = Vec2::new(random.range_f32(3.0..6.0), random.range_f32(3.0..6.0));
            match random.range_u32(0..6) {
                0..3 => site.add_house(on_ground(middle), half, random.range_f32(3.5..6.0)),
                3 => site.add_house(on_ground(middle), Vec2::splat(2.5), 11.0),
                _ => site.add_terrace(on_ground(middle), half),
            }
            for _ in 0..6 {
                let place = on_ground(middle + random.on_unit_circle() * 8.0);
                site.add_crate(place, random.range_f32(0.3..0.6));
            }
        }
        site
    }

    fn add_wall(&mut self, outwards: Vec2) {
        let (middle, along) = (outwards * REACH as f32, outwards.perp());
        let flat = |point: Vec2| Vec3::new(point.x, 0.0, point.y);
        self.add_block(flat(middle), along.abs() * REACH as f32 + 0.5, 6.0);
        for merlon in (-REACH..=REACH).step_by(2) {
            self.add_block(flat(middle + along * merlon as f32), Vec2::splat(0.55), 7.0);
        }
    }

    fn add_house(&mut self, place: Vec3, half: Vec2, height: f32) {
        self.add_block(place, half, height);
        let (eaves, pitch) = (place + Vec3::Y * height, half.min_element());
        let ridge = rectangle(eaves + Vec3::Y * (pitch * 1.3), half - pitch + 0.05);
        self.add_solid(rectangle(eaves, half + 0.3), ridge);
    }

    /// Adds a platform with stairs all round.
    fn add_terrace(&mut self, place: Vec3, half: Vec2) {
        for stair in (0..9).map(|it| it as f32) {
            self.add_block(place, half - 1.0 + stair * 0.4, 1.0 - stair * 0.2);
        }
    }

    fn add_crate(&mut self, place: Vec3, half: f32) {
        self.add_block(place, Vec2::splat(half), 2.0 * half);
        self.boxes.push(Aabb::from_center_half_size(place + Vec3::Y * half, Vec3::splat(half)));
    }

    /// Adds a box that goes down far enough to meet the ground on every side.
    fn add_block(&mut self, place: Vec3, half: Vec2, height: f32) {
        self.add_solid(
            rectangle(place - Vec3::Y * 3.0, half),
            rectangle(place + Vec3::Y * height, half),
        );
    }

    fn add_solid(&mut self, bottom: [Vec3; 4], top: [Vec3; 4]) {
        for (left, right) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.add_quad([bottom[left], bottom[right], top[right], top[left]]);
        }
        self.add_quad(top);
    }

    /// The corners run anticlockwise.
    fn add_quad(&mut self, corners: [Vec3; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|it| first + it)));
    }
}

/// Returns the first corner of each square of a grid over the town.
fn grid(side: usize) -> impl Iterator<Item = Vec2> {
    let line = move || (-REACH..REACH).step_by(side).map(|it| it as f32);
    line().flat_map(move |x| line().map(move |z| Vec2::new(x, z)))
}

fn on_ground(Vec2 { x, y: z }: Vec2) -> Vec3 {
    Vec3::new(x, 1.2 * math::sin(x * 0.09) * math::cos(z * 0.07), z)
}

fn rectangle(middle: Vec3, Vec2 { x, y: z }: Vec2) -> [Vec3; 4] {
    [(-x, -z), (-x, z), (x, z), (x, -z)].map(|(x, z)| middle + Vec3::new(x, 0.0, z))
}
