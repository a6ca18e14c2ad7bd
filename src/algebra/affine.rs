//! Points and directions between local and world space, by one affine map or one each.

use crate::engine::passes;
use crate::lanes::Mat3xN;
use crate::{Affine3, Input, Kernels, Mat3, Output, Vec3};

impl Kernels {
    /// Applies [`Affine3::transform_point3`] to each point. The map, the point or neither may be shared.
    ///
    /// ```
    /// # use swathe::{Affine3, Kernels, Vec3};
    /// let tanks = [Vec3::X, Vec3::Z].map(Affine3::from_translation);
    /// let mut muzzles = [Vec3::ZERO; 2];
    /// Kernels::detect().points_to_world(&tanks, Vec3::Y, &mut muzzles);
    /// assert_eq!(muzzles, [Vec3::X + Vec3::Y, Vec3::Z + Vec3::Y]);
    /// ```
    #[doc(alias = "TransformPoint", alias = "local_to_world")]
    #[track_caller]
    pub fn points_to_world(
        self,
        maps: impl Input<Affine3>,
        points: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.forwards("points_to_world", Kind::Points, maps, points, out);
    }

    /// Applies [`Affine3::transform_vector3`] to each vector.
    #[doc(alias = "TransformVector")]
    #[track_caller]
    pub fn vectors_to_world(
        self,
        maps: impl Input<Affine3>,
        vectors: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.forwards("vectors_to_world", Kind::Vectors, maps, vectors, out);
    }

    /// [`points_to_world`](Self::points_to_world), writing over `points`.
    #[track_caller]
    pub fn points_to_world_in_place(
        self,
        maps: impl Input<Affine3>,
        points: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.forwards_in_place("points_to_world_in_place", Kind::Points, maps, points);
    }

    /// [`vectors_to_world`](Self::vectors_to_world), writing over `vectors`.
    #[track_caller]
    pub fn vectors_to_world_in_place(
        self,
        maps: impl Input<Affine3>,
        vectors: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.forwards_in_place("vectors_to_world_in_place", Kind::Vectors, maps, vectors);
    }

    /// Applies [`Affine3::inverse_transform_point3`] to each point. A shared map is inverted once.
    /// A map with no inverse gives zero.
    ///
    /// ```
    /// # use swathe::{Affine3, Kernels, Vec3};
    /// let tanks = [Vec3::X, Vec3::Z].map(Affine3::from_translation);
    /// let mut player_from_each = [Vec3::ZERO; 2];
    /// Kernels::detect().points_to_local(&tanks, Vec3::X, &mut player_from_each);
    /// assert_eq!(player_from_each, [Vec3::ZERO, Vec3::X - Vec3::Z]);
    /// ```
    #[doc(alias = "InverseTransformPoint", alias = "world_to_local")]
    #[track_caller]
    pub fn points_to_local(
        self,
        maps: impl Input<Affine3>,
        points: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.backwards("points_to_local", Kind::Points, maps, points, out);
    }

    /// Applies [`Affine3::inverse_transform_vector3`] to each vector.
    #[doc(alias = "InverseTransformVector")]
    #[track_caller]
    pub fn vectors_to_local(
        self,
        maps: impl Input<Affine3>,
        vectors: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.backwards("vectors_to_local", Kind::Vectors, maps, vectors, out);
    }

    #[track_caller]
    fn forwards(
        self,
        name: &str,
        kind: Kind,
        maps: impl Input<Affine3>,
        values: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        match maps.view().as_shared() {
            Some(map) => self.by_one_map(name, &OneMap::forwards(map, kind), values, out),
            None => self.by_own_maps(name, kind, maps, values, out),
        }
    }

    #[track_caller]
    fn forwards_in_place(
        self,
        name: &str,
        kind: Kind,
        maps: impl Input<Affine3>,
        values: &mut (impl Output<Vec3> + ?Sized),
    ) {
        match maps.view().as_shared() {
            Some(map) => self.by_one_map_in_place(name, &OneMap::forwards(map, kind), values),
            None => self.by_own_maps_in_place(name, kind, maps, values),
        }
    }

    #[track_caller]
    fn backwards(
        self,
        name: &str,
        kind: Kind,
        maps: impl Input<Affine3>,
        values: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        match maps.view().as_shared() {
            Some(map) => self.by_one_map(name, &OneMap::backwards(map, kind), values, out),
            None => self.by_own_inverses(name, kind, maps, values, out),
        }
    }
}

passes! {
    fn by_one_map(name: &str, map: &OneMap, values: in Vec3, out: out Vec3),
    fn by_one_map_in_place(name: &str, map: &OneMap, values: inout Vec3) {
        Light => map.matrix * (values - map.before) + map.after,
        lanes => Mat3xN::splat(map.matrix) * (values - map.before) + map.after;
    }

    fn by_own_maps(name: &str, kind: Kind, maps: in Affine3, values: in Vec3, out: out Vec3),
    fn by_own_maps_in_place(name: &str, kind: Kind, maps: in Affine3, values: inout Vec3) {
        Light => {
            let turned = maps.transform_vector3(values);
            if kind == Kind::Points { turned + maps.translation } else { turned }
        };
    }

    fn by_own_inverses(name: &str, kind: Kind, maps: in Affine3, values: in Vec3, out: out Vec3) {
        Heavy => {
            let offsets = if kind == Kind::Points { values - maps.translation } else { values };
            maps.inverse_transform_vector3(offsets)
        };
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Points,
    Vectors,
}

/// `matrix * (value - before) + after`. Taking away +0 and adding -0 change no bit, so this one
/// formula serves every use of a shared map.
#[derive(Clone, Copy)]
struct OneMap {
    before: Vec3,
    matrix: Mat3,
    after: Vec3,
}

impl OneMap {
    #[inline]
    fn forwards(map: Affine3, kind: Kind) -> Self {
        let after = if kind == Kind::Points { map.translation } else { -Vec3::ZERO };
        Self { before: Vec3::ZERO, matrix: map.matrix3, after }
    }

    #[inline]
    fn backwards(map: Affine3, kind: Kind) -> Self {
        let before = if kind == Kind::Points { map.translation } else { Vec3::ZERO };
        Self { before, matrix: map.matrix3.inverse(), after: -Vec3::ZERO }
    }
}
