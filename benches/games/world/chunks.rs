//! The plain game's index: square chunks of ground, each with a box round its entities' boxes.

use glam::{Vec3A, Vec4};

use super::script::REACH;

const CHUNK: f32 = 32.0;
const SIDE: usize = (2.0 * REACH / CHUNK) as usize;
/// The chunks in a strip, which culling can rule out together.
const STRIP: usize = SIDE / 5;
/// No entity's box reaches further than this from its centre.
const MARGIN: f32 = 2.0;

/// An entity as its chunk holds it, with all that culling and sorting need.
#[derive(Clone, Copy)]
pub struct Item {
    pub center: [f32; 3],
    pub entity: u32,
    pub half_size: [f32; 3],
    pub mesh: u32,
}

impl Item {
    fn extent(&self) -> (Vec3A, Vec3A) {
        (self.center.into(), self.half_size.into())
    }
}

pub struct Chunks {
    items: Vec<Vec<Item>>,
    /// Each chunk's least and greatest corner. They only grow.
    boxes: Vec<(Vec3A, Vec3A)>,
    /// The same for each strip.
    strips: Vec<(Vec3A, Vec3A)>,
    /// Each entity's chunk, and its place there.
    homes: Vec<Option<(u16, u16)>>,
}

/// Up to eight planes, four to a vector.
pub struct Planes([[Vec4; 4]; 2]);

impl Planes {
    pub fn new(frustum: &swathe::Frustum) -> Self {
        let mut planes = [[Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::MAX]; 2];
        for (index, plane) in frustum.planes().enumerate() {
            let numbers = plane.normal.extend(plane.d).to_array();
            planes[index / 4]
                .iter_mut()
                .zip(numbers)
                .for_each(|(four, number)| four[index % 4] = number);
        }
        Self(planes)
    }

    /// Returns whether a box is at least partly inside, and whether it is wholly so.
    #[inline]
    fn test(&self, (center, half): (Vec3A, Vec3A)) -> (bool, bool) {
        let four = |[x, y, z, d]: [Vec4; 4]| {
            let distance = x * center.x + y * center.y + z * center.z + d;
            (distance, x.abs() * half.x + y.abs() * half.y + z.abs() * half.z)
        };
        let ((a, a_reach), (b, b_reach)) = (four(self.0[0]), four(self.0[1]));
        let touches = a.cmpge(-a_reach) & b.cmpge(-b_reach);
        (touches.all(), (a.cmpge(a_reach) & b.cmpge(b_reach)).all())
    }
}

fn column(coordinate: f32) -> usize {
    (((coordinate + REACH) / CHUNK) as usize).min(SIDE - 1)
}

impl Chunks {
    pub fn new() -> Self {
        let boxes = vec![(Vec3A::splat(1e9), Vec3A::splat(-1e9)); SIDE * SIDE];
        let strips = vec![boxes[0]; boxes.len().div_ceil(STRIP)];
        Self { items: vec![Vec::new(); SIDE * SIDE], boxes, strips, homes: Vec::new() }
    }

    /// Adds an entity, or moves it.
    pub fn put(&mut self, item: Item) {
        let (entity, (center, half)) = (item.entity as usize, item.extent());
        let chunk = column(center.z) * SIDE + column(center.x);
        for (min, max) in [&mut self.boxes[chunk], &mut self.strips[chunk / STRIP]] {
            (*min, *max) = (min.min(center - half), max.max(center + half));
        }
        if entity >= self.homes.len() {
            self.homes.resize(entity + 1, None);
        }
        match self.homes[entity] {
            Some((home, place)) if home as usize == chunk => {
                self.items[chunk][place as usize] = item
            }
            _ => {
                self.remove(entity);
                self.homes[entity] = Some((chunk as u16, self.items[chunk].len() as u16));
                self.items[chunk].push(item);
            }
        }
    }

    pub fn remove(&mut self, entity: usize) {
        let Some((chunk, place)) = self.homes[entity].take() else { return };
        let items = &mut self.items[chunk as usize];
        items.swap_remove(place as usize);
        if let Some(moved) = items.get(place as usize) {
            self.homes[moved.entity as usize] = Some((chunk, place));
        }
    }

    /// Takes whole the chunks that are inside, and tests the entities of those on the edge.
    pub fn cull<T>(&self, planes: &Planes, list: &mut Vec<T>, entry: impl Fn(&Item) -> T) {
        let test =
            |&(min, max): &(Vec3A, Vec3A)| planes.test(((min + max) * 0.5, (max - min) * 0.5));
        let strips = self.boxes.chunks(STRIP).zip(self.items.chunks(STRIP)).zip(&self.strips);
        for ((boxes, items), _) in strips.filter(|(_, strip)| test(strip).0) {
            for (bounds, items) in boxes.iter().zip(items) {
                match test(bounds) {
                    (false, _) => {}
                    (true, true) => list.extend(items.iter().map(&entry)),
                    (true, false) => list.extend(
                        items.iter().filter(|item| planes.test(item.extent()).0).map(&entry),
                    ),
                }
            }
        }
    }

    /// Tries the chunks near the ray from its start outwards, so that a hit rules out later ones.
    pub fn cast(&self, origin: Vec3A, direction: Vec3A, length: f32) -> Option<f32> {
        let (inverse, end, mut best) = (direction.recip(), origin + direction * length, length);
        let entry = |min: Vec3A, max: Vec3A, limit: f32| {
            let (a, b) = ((min - origin) * inverse, (max - origin) * inverse);
            let (near, far) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
            (near <= far.min(limit)).then_some(near)
        };
        let span = |from: f32, to: f32| {
            let (low, high) = (column(from.min(to) - MARGIN), column(from.max(to) + MARGIN));
            (0..=high - low).map(move |step| if from <= to { low + step } else { high - step })
        };
        for row in span(origin.z, end.z) {
            for chunk in span(origin.x, end.x).map(|column| row * SIDE + column) {
                if entry(self.boxes[chunk].0, self.boxes[chunk].1, best).is_some() {
                    for (center, half) in self.items[chunk].iter().map(Item::extent) {
                        // The ball round a box is cheaper to miss.
                        if (center - origin).cross(direction).length_squared()
                            <= half.length_squared()
                        {
                            best = entry(center - half, center + half, best).unwrap_or(best);
                        }
                    }
                }
            }
        }
        (best < length).then_some(best)
    }
}
