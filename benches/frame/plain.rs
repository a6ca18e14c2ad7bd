//! The frame with glam, in the best loops found.
//!
//! They have no branch on visibility, and test the world-aligned box around each local one, which
//! is cheaper than swathe's test and keeps a little more.

use std::hint::black_box;
use std::ops::Mul;

use bytemuck::cast;
use glam::{Affine3, Affine3A, Quat, Vec3, Vec3A, Vec4};
use swathe::{Frustum, Plane};

use crate::scene::{DT, Frame, SHARPNESS, Scene, VIEWS};

/// The first is the one that speed-ups are given against.
pub fn frames(scene: &Scene) -> Vec<(String, Frame<'_>)> {
    vec![
        ("glam Vec3".into(), frame::<Affine3, _>(scene, one_by_one::<Affine3>)),
        ("glam Vec3A".into(), frame::<Affine3A, _>(scene, one_by_one::<Affine3A>)),
        ("glam Vec3A, planes in Vec4s".into(), frame::<Affine3A, _>(scene, four_at_once)),
    ]
}

/// Propagation alone.
pub fn propagation(scene: &Scene) -> impl FnMut() {
    let (locals, mut world) = (locals::<Affine3>(scene), vec![Affine3::IDENTITY; scene.len()]);
    move || propagate(&scene.parents, &locals, black_box(&mut world))
}

/// glam's packed or padded types.
trait Map: Copy + Default + Mul<Output = Self> + 'static {
    type Vector: Copy + From<Vec3>;

    fn compose(local: &Local<Self>) -> Self;
    fn lerp(from: Self::Vector, to: Self::Vector, t: f32) -> Self::Vector;
    /// Transforms a box that is given by its centre and half size.
    fn transform_box(&self, local: [Self::Vector; 2]) -> [Self::Vector; 2];
    fn dot(a: Self::Vector, b: Self::Vector) -> f32;
}

macro_rules! map {
    ($map:ty, $vector:ty) => {
        impl Map for $map {
            type Vector = $vector;

            fn compose(local: &Local<Self>) -> Self {
                let linear =
                    Self::from_scale_rotation_translation(local.scale, local.rotation, Vec3::ZERO);
                Self { translation: local.translation, ..linear }
            }

            fn lerp(from: $vector, to: $vector, t: f32) -> $vector {
                from + (to - from) * t
            }

            fn transform_box(&self, [center, half_size]: [$vector; 2]) -> [$vector; 2] {
                [self.matrix3 * center + self.translation, self.matrix3.abs() * half_size]
            }

            fn dot(a: $vector, b: $vector) -> f32 {
                a.dot(b)
            }
        }
    };
}

map!(Affine3, Vec3);
map!(Affine3A, Vec3A);

struct Local<M: Map> {
    translation: M::Vector,
    rotation: Quat,
    scale: Vec3,
}

fn vector<V: From<Vec3>>(vector: swathe::Vec3) -> V {
    cast::<_, Vec3>(vector).into()
}

fn locals<M: Map>(scene: &Scene) -> Vec<Local<M>> {
    let convert = |local: &swathe::Transform| Local {
        translation: vector(local.translation),
        rotation: cast(local.rotation),
        scale: vector(local.scale),
    };
    scene.locals.iter().map(convert).collect()
}

fn planes(view: &Frustum) -> [Plane; 6] {
    view.planes().collect::<Vec<_>>().try_into().expect("each view has six planes")
}

fn one_by_one<M: Map>(view: &Frustum) -> impl Fn([M::Vector; 2]) -> bool + use<M> {
    let planes = planes(view).map(|Plane { normal, d }| (vector(normal), vector(normal.abs()), d));
    move |[center, half_size]| {
        planes.iter().fold(true, |inside, &(normal, size, d)| {
            inside & (M::dot(normal, center) + d + M::dot(size, half_size) >= 0.0)
        })
    }
}

/// Vectorised by hand, with the same coefficient of four planes in each `Vec4`.
fn four_at_once(view: &Frustum) -> impl Fn([Vec3A; 2]) -> bool + use<> {
    let planes = planes(view).map(cast::<_, [f32; 4]>);
    let fours = [0, 2].map(|first| {
        let [x, y, z, d] = [0, 1, 2, 3]
            .map(|part| Vec4::from_array(std::array::from_fn(|plane| planes[first + plane][part])));
        [x, y, z, d, x.abs(), y.abs(), z.abs()]
    });
    move |[c, h]| {
        let furthest = |&[x, y, z, d, size_x, size_y, size_z]: &[Vec4; 7]| {
            (x * c.x + y * c.y + z * c.z + d) + (size_x * h.x + size_y * h.y + size_z * h.z)
        };
        furthest(&fours[0]).min(furthest(&fours[1])).cmpge(Vec4::ZERO).all()
    }
}

fn frame<M: Map, T: Fn([M::Vector; 2]) -> bool + 'static>(
    scene: &Scene,
    test: fn(&Frustum) -> T,
) -> Frame<'_> {
    let (mut locals, mut world) = (locals::<M>(scene), vec![M::default(); scene.len()]);
    let targets: Vec<M::Vector> = scene.targets.iter().copied().map(vector).collect();
    let boxes: Vec<_> =
        scene.boxes.iter().map(|local| [local.center(), local.half_size()].map(vector)).collect();
    let tests = scene.views.each_ref().map(test);
    let mut lists = [(); VIEWS].map(|()| vec![0; scene.len()]);

    Box::new(move || {
        let t = 1.0 - (-SHARPNESS * black_box(DT)).exp();
        for (local, &target) in locals.iter_mut().zip(&targets) {
            local.translation = M::lerp(local.translation, target, t);
        }
        propagate(&scene.parents, &locals, &mut world);
        cull(&world, &boxes, &tests, black_box(&mut lists))
    })
}

#[inline(never)]
fn propagate<M: Map>(parents: &[u32], locals: &[Local<M>], world: &mut [M]) {
    for (node, (&parent, local)) in parents.iter().zip(locals).enumerate() {
        let local = M::compose(local);
        world[node] = world.get(parent as usize).map_or(local, |&parent| parent * local);
    }
}

#[inline(never)]
fn cull<M: Map>(
    world: &[M],
    boxes: &[[M::Vector; 2]],
    tests: &[impl Fn([M::Vector; 2]) -> bool; VIEWS],
    lists: &mut [Vec<u32>; VIEWS],
) -> usize {
    let mut counts = [0; VIEWS];
    for (node, (map, &local)) in (0..).zip(world.iter().zip(boxes)) {
        let bounds = map.transform_box(local);
        for ((test, list), count) in tests.iter().zip(&mut *lists).zip(&mut counts) {
            list[*count] = node;
            *count += usize::from(test(bounds));
        }
    }
    counts.iter().sum()
}
