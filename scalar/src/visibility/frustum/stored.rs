//! A frustum as serde stores it. [`Frustum::planes`] would not do: it rounds away the anchor, and
//! building from its planes would add their slack a second time.

use super::{Frustum, FrustumError, check_plane};
use crate::interop::serde::is_rounded_unit;
use crate::{Plane, Vec3};

impl Frustum {
    /// Returns the planes about the anchor, facing inwards.
    pub(crate) fn stored_planes(&self) -> impl Iterator<Item = Plane> {
        self.sides().copied().map(reversed)
    }

    /// Takes what [`stored_planes`](Self::stored_planes) gave. A plane whose normal is not of unit
    /// length came from elsewhere, and is prepared as [`from_planes`](Self::from_planes) would.
    pub(crate) fn restore(
        anchor: Vec3,
        planes: impl Iterator<Item = Plane>,
    ) -> Result<Self, FrustumError> {
        if !anchor.is_finite() {
            return Err(FrustumError::Eye(anchor));
        }
        let mut frustum = Self::new(anchor, []);
        for (index, plane) in planes.enumerate() {
            let half_space = check_plane(index, plane)?;
            if is_rounded_unit(plane.normal) {
                frustum.add_side(reversed(plane));
            } else {
                frustum.cut(half_space);
            }
        }
        Ok(frustum)
    }
}

fn reversed(plane: Plane) -> Plane {
    Plane { normal: -plane.normal, d: -plane.d }
}
