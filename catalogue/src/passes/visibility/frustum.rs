use core::array::from_fn;

use swathe::{Aabb, Affine3, DepthRange, Frustum, Handedness, Mat4, Plane, Sphere, Vec3};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

pub(crate) const PASSES: &[Pass] = &[
    Pass::new("points_in_frustum", points_in_frustum, 0x1289_a6a9_407a_7b65),
    Pass::new("spheres_in_frustum", spheres_in_frustum, 0x6f69_4b9b_3919_d035),
    Pass::new("aabbs_in_frustum", aabbs_in_frustum, 0xcbc6_af8b_f368_5204),
    Pass::new("local_aabbs_in_frustum", local_aabbs_in_frustum, 0x6e13_2e48_77e7_16b4),
    Pass::new("points_in_frusta/2", points_in_frusta, 0x0d0c_0918_76e0_3b05),
    Pass::new("spheres_in_frusta/5", spheres_in_frusta, 0x86c7_5598_270d_6504),
    Pass::new("aabbs_in_frusta/2", aabbs_in_frusta, 0xdf87_5b40_192d_3014),
    Pass::new("local_aabbs_in_frusta/5", local_aabbs_in_frusta, 0x3f6c_0bdc_19a5_1a65),
];

fn points_in_frustum(setup: &mut Setup) -> Trial {
    let Scene { views: [view], edge } = Scene::new(&mut setup.random);
    let points = setup.input(|random| edge.point(random));
    Trial::expect(setup.mask(), |i, _| view.contains(points[i]))
        .from(move |kernels, visible| kernels.points_in_frustum(&view, &points, visible))
}

fn spheres_in_frustum(setup: &mut Setup) -> Trial {
    let Scene { views: [view], edge } = Scene::new(&mut setup.random);
    let spheres = setup.input(|random| edge.sphere(random));
    Trial::expect(setup.mask(), |i, _| view.intersects_sphere(spheres[i]))
        .from(move |kernels, visible| kernels.spheres_in_frustum(&view, &spheres, visible))
}

fn aabbs_in_frustum(setup: &mut Setup) -> Trial {
    let Scene { views: [view], edge } = Scene::new(&mut setup.random);
    let aabbs = setup.input(|random| edge.aabb(random));
    Trial::expect(setup.mask(), |i, _| view.intersects_aabb(aabbs[i]))
        .from(move |kernels, visible| kernels.aabbs_in_frustum(&view, &aabbs, visible))
}

fn local_aabbs_in_frustum(setup: &mut Setup) -> Trial {
    let Scene { views: [view], edge } = Scene::new(&mut setup.random);
    let (transforms, aabbs) = (setup.input(|random| edge.transform(random)), setup.input(local));
    Trial::expect(setup.mask(), |i, _| view.intersects_local_aabb(&transforms[i], aabbs[i]))
        .from(move |kernels, out| kernels.local_aabbs_in_frustum(&view, &transforms, &aabbs, out))
}

fn points_in_frusta(setup: &mut Setup) -> Trial {
    let Scene::<2> { views, edge } = Scene::new(&mut setup.random);
    let points = setup.input(|random| edge.point(random));
    Trial::expect(setup.masks(), |i, _| views.each_ref().map(|view| view.contains(points[i])))
        .from(move |kernels, visible| kernels.points_in_frusta(&views, &points, visible))
}

fn spheres_in_frusta(setup: &mut Setup) -> Trial {
    let Scene::<5> { views, edge } = Scene::new(&mut setup.random);
    let spheres = setup.input(|random| edge.sphere(random));
    let expect = |i, _| views.each_ref().map(|view| view.intersects_sphere(spheres[i]));
    Trial::expect(setup.masks(), expect)
        .from(move |kernels, visible| kernels.spheres_in_frusta(&views, &spheres, visible))
}

fn aabbs_in_frusta(setup: &mut Setup) -> Trial {
    let Scene::<2> { views, edge } = Scene::new(&mut setup.random);
    let aabbs = setup.input(|random| edge.aabb(random));
    Trial::expect(setup.masks(), |i, _| views.each_ref().map(|view| view.intersects_aabb(aabbs[i])))
        .from(move |kernels, visible| kernels.aabbs_in_frusta(&views, &aabbs, visible))
}

fn local_aabbs_in_frusta(setup: &mut Setup) -> Trial {
    let Scene::<5> { views, edge } = Scene::new(&mut setup.random);
    let (transforms, aabbs) = (setup.input(|random| edge.transform(random)), setup.input(local));
    let expect =
        |i, _| views.each_ref().map(|view| view.intersects_local_aabb(&transforms[i], aabbs[i]));
    Trial::expect(setup.masks(), expect)
        .from(move |kernels, out| kernels.local_aabbs_in_frusta(&views, &transforms, &aabbs, out))
}

struct Scene<const VIEWS: usize> {
    views: [Frustum; VIEWS],
    edge: Edge,
}

impl<const VIEWS: usize> Scene<VIEWS> {
    fn new(random: &mut Random) -> Self {
        let views: [Frustum; VIEWS] = from_fn(|_| frustum(random));
        Self { edge: Edge(views[VIEWS - 1].planes().collect()), views }
    }
}

/// A camera's view, or now and then a matrix's with no far plane to speak of, or up to nine planes.
fn frustum(random: &mut Random) -> Frustum {
    let (eye, hand) = (random.direction() * random.between(0.0, 20.0), Handedness::Right);
    if random.rarely(4) {
        let count = 1 + random.bits() % 9;
        let planes = (0..count).map(|_| Plane { normal: random.direction(), d: 90.0 });
        Frustum::from_planes(planes).expect("the planes are well formed")
    } else if random.rarely(3) {
        let depth = random.pick(&[DepthRange::OneToZero, DepthRange::NegOneToOne]);
        let far = random.pick(&[1e4, 1e7, f32::INFINITY]);
        let lens = Mat4::perspective(1.2, 1.5, 0.05, far, hand, depth).expect("it is well formed");
        let view = Mat4::from_rotation_translation(random.rotation(), eye);
        Frustum::from_view_projection(&(lens * view), depth).expect("it is well formed")
    } else {
        Frustum::perspective(eye, random.rotation(), 1.2, 1.5, 0.1, 100.0, hand)
            .expect("it is well formed")
    }
}

/// Draws shapes anywhere, or now and then within rounding of touching one of these planes.
struct Edge(Vec<Plane>);

impl Edge {
    /// `reach` gives how far the shape extends along a normal.
    fn center(&self, random: &mut Random, reach: impl Fn(Vec3) -> f32) -> Vec3 {
        let point = random.point();
        if !random.rarely(2) {
            return point;
        }
        let plane = random.pick(&self.0);
        let past = reach(plane.normal) + random.between(0.0, 3e-4);
        point - plane.normal * (plane.signed_distance(point) + past)
    }

    fn point(&self, random: &mut Random) -> Vec3 {
        self.center(random, |_| 0.0)
    }

    fn sphere(&self, random: &mut Random) -> Sphere {
        let radius = random.number(0.1, 2.0);
        Sphere::new(self.center(random, |_| radius), radius)
    }

    fn aabb(&self, random: &mut Random) -> Aabb {
        let half = local(random).max;
        let center = self.center(random, |normal| normal.abs().dot(half));
        Aabb { min: center - half, max: center + half }
    }

    fn transform(&self, random: &mut Random) -> Affine3 {
        let mut scale = Vec3::splat(random.between(0.5, 1.5));
        if random.rarely(3) {
            scale *= random.direction() * 9.0;
        }
        let reach = random.between(0.0, 2.0);
        let (rotation, center) = (random.rotation(), self.center(random, |_| reach));
        random.spoil(Affine3::from_scale_rotation_translation(scale, rotation, center))
    }
}

fn local(random: &mut Random) -> Aabb {
    let mut corner = || Vec3::from_array(from_fn(|_| random.between(0.1, 1.0)));
    let aabb = Aabb { min: -corner(), max: corner() };
    random.spoil(aabb)
}
