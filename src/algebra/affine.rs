//! Points and directions between local and world space, by one affine map or one each.

use crate::data::{View, ViewMut};
use crate::engine::{Compiled, Current, compile, formula};
use crate::lanes::Mat3xN;
use crate::{Affine3, Input, Kernels, Mat3, Output, Vec3};

impl Kernels {
    /// Applies [`Affine3::transform_point3`] to each point. The map, the point or neither may be shared.
    ///
    /// ```
    /// # use swathe::{Affine3, Kernels, Vec3};
    /// let tanks = [Vec3::X, Vec3::Z].map(Affine3::from_translation);
    /// let mut muzzles = [Vec3::ZERO; 2];
    /// Kernels::detect().transform_points_by(&tanks, Vec3::Y, &mut muzzles);
    /// assert_eq!(muzzles, [Vec3::X + Vec3::Y, Vec3::Z + Vec3::Y]);
    /// ```
    #[doc(alias = "TransformPoint", alias = "local_to_world")]
    #[track_caller]
    pub fn transform_points_by(
        self,
        maps: impl Input<Affine3>,
        points: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.map_forwards(
            "transform_points_by",
            POINTS,
            maps.view(),
            points.view(),
            out.view_mut(),
        );
    }

    /// Applies [`Affine3::transform_vector3`] to each vector.
    #[doc(alias = "TransformVector")]
    #[track_caller]
    pub fn transform_vectors_by(
        self,
        maps: impl Input<Affine3>,
        vectors: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.map_forwards(
            "transform_vectors_by",
            VECTORS,
            maps.view(),
            vectors.view(),
            out.view_mut(),
        );
    }

    /// [`transform_points_by`](Self::transform_points_by), writing over `points`.
    #[track_caller]
    pub fn transform_points_by_in_place(
        self,
        maps: impl Input<Affine3>,
        points: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.map_in_place("transform_points_by_in_place", POINTS, maps.view(), points.view_mut());
    }

    /// [`transform_vectors_by`](Self::transform_vectors_by), writing over `vectors`.
    #[track_caller]
    pub fn transform_vectors_by_in_place(
        self,
        maps: impl Input<Affine3>,
        vectors: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.map_in_place(
            "transform_vectors_by_in_place",
            VECTORS,
            maps.view(),
            vectors.view_mut(),
        );
    }

    /// Applies [`Affine3::inverse_transform_point3`] to each point. A shared map is inverted once.
    /// A map with no inverse gives zero.
    ///
    /// ```
    /// # use swathe::{Affine3, Kernels, Vec3};
    /// let tanks = [Vec3::X, Vec3::Z].map(Affine3::from_translation);
    /// let mut player_from_each = [Vec3::ZERO; 2];
    /// Kernels::detect().inverse_transform_points_by(&tanks, Vec3::X, &mut player_from_each);
    /// assert_eq!(player_from_each, [Vec3::ZERO, Vec3::X - Vec3::Z]);
    /// ```
    #[doc(alias = "InverseTransformPoint", alias = "world_to_local")]
    #[track_caller]
    pub fn inverse_transform_points_by(
        self,
        maps: impl Input<Affine3>,
        points: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.map_backwards(
            "inverse_transform_points_by",
            POINTS,
            maps.view(),
            points.view(),
            out.view_mut(),
        );
    }

    /// Applies [`Affine3::inverse_transform_vector3`] to each vector.
    #[doc(alias = "InverseTransformVector")]
    #[track_caller]
    pub fn inverse_transform_vectors_by(
        self,
        maps: impl Input<Affine3>,
        vectors: impl Input<Vec3>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        self.map_backwards(
            "inverse_transform_vectors_by",
            VECTORS,
            maps.view(),
            vectors.view(),
            out.view_mut(),
        );
    }

    #[inline]
    #[track_caller]
    fn map_forwards<'a>(
        self,
        pass: &str,
        kind: Kind,
        maps: View<'a, Affine3>,
        values: View<'a, Vec3>,
        out: ViewMut<'_, Vec3>,
    ) {
        match maps.as_shared() {
            Some(map) => Vec3::run(self, pass, SharedMap::forwards(map, kind), values, out),
            None => Vec3::run(self, pass, Forwards(kind), (maps, values), out),
        }
    }

    #[inline]
    #[track_caller]
    fn map_in_place(
        self,
        pass: &str,
        kind: Kind,
        maps: View<'_, Affine3>,
        values: ViewMut<'_, Vec3>,
    ) {
        match maps.as_shared() {
            Some(map) => Vec3::run(self, pass, SharedMap::forwards(map, kind), Current, values),
            None => Vec3::run(self, pass, Forwards(kind), (maps, Current), values),
        }
    }

    #[inline]
    #[track_caller]
    fn map_backwards<'a>(
        self,
        pass: &str,
        kind: Kind,
        maps: View<'a, Affine3>,
        values: View<'a, Vec3>,
        out: ViewMut<'_, Vec3>,
    ) {
        match maps.as_shared() {
            Some(map) => Vec3::run(self, pass, SharedMap::backwards(map, kind), values, out),
            None => Vec3::run(self, pass, Backwards(kind), (maps, values), out),
        }
    }
}

#[derive(Clone, Copy)]
struct Kind {
    translates: bool,
}

const POINTS: Kind = Kind { translates: true };
const VECTORS: Kind = Kind { translates: false };

#[derive(Clone, Copy)]
struct Forwards(Kind);

#[derive(Clone, Copy)]
struct Backwards(Kind);

/// `matrix * (value - before) + after`. Taking away +0 and adding -0 change no bit, so this one
/// formula serves every use of a shared map.
#[derive(Clone, Copy)]
struct SharedMap {
    before: Vec3,
    matrix: Mat3,
    after: Vec3,
}

impl SharedMap {
    #[inline]
    fn forwards(map: Affine3, kind: Kind) -> Self {
        let after = if kind.translates { map.translation } else { -Vec3::ZERO };
        Self { before: Vec3::ZERO, matrix: map.matrix3, after }
    }

    #[inline]
    fn backwards(map: Affine3, kind: Kind) -> Self {
        let before = if kind.translates { map.translation } else { Vec3::ZERO };
        Self { before, matrix: map.matrix3.inverse(), after: -Vec3::ZERO }
    }
}

formula! {
    SharedMap: |this, value: Vec3| -> Vec3 { this.matrix * (value - this.before) + this.after }
    lanes { Mat3xN::splat(this.matrix) * (value - this.before) + this.after }
}

formula! {
    Forwards: |this, map: Affine3, value: Vec3| -> Vec3 {
        let turned = map.transform_vector3(value);
        if this.0.translates { turned + map.translation } else { turned }
    }
}

formula! {
    heavy Backwards: |this, map: Affine3, value: Vec3| -> Vec3 {
        map.inverse_transform_vector3(if this.0.translates { value - map.translation } else { value })
    }
}

compile! {
    Vec3: Compiled<SharedMap, Vec3, Vec3> + Compiled<SharedMap, Current, Vec3>
        + Compiled<Forwards, (Affine3, Vec3), Vec3> + Compiled<Forwards, (Affine3, Current), Vec3>
        + Compiled<Backwards, (Affine3, Vec3), Vec3>
}
