//! What a camera or a light can see.

pub(crate) mod culling;
mod error;
mod lens;
mod matrix;
pub(super) mod precise;
#[cfg(feature = "serde")]
mod stored;

use alloc::vec::Vec;
use core::fmt;

pub use error::FrustumError;
use precise::HalfSpace;

use crate::{Plane, Vec3};

/// The space inside a list of planes: what a camera or a light can see.
///
/// Its tests are for culling, so they err one way. A shape is dropped only if it is empty, or lies
/// wholly beyond one plane whatever the rounding. So a shape that is infinite or NaN is kept, and so
/// is a large one just outside an edge, which no one plane shuts out.
///
/// A shape is dropped once it is beyond a plane by `4e-6` of the sum of its size and its distance
/// from the frustum's anchor. The anchor is the eye for a constructor that is given one, and
/// otherwise the world's origin.
///
/// Up to six planes take no allocation.
///
/// ```
/// # use swathe_scalar::{Frustum, Handedness, Quat, Sphere, Vec3};
/// let fov = 90_f32.to_radians();
/// let view = Frustum::perspective(Vec3::ZERO, Quat::IDENTITY, fov, 1.0, 0.1, 1e3, Handedness::Left)?;
/// assert!(!view.contains(Vec3::new(12.0, 0.0, 10.0)));
/// assert!(view.intersects_sphere(Sphere::new(Vec3::new(12.0, 0.0, 10.0), 1.5)));
/// # Ok::<(), swathe_scalar::CameraError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Frustum {
    /// The origin of the planes' coordinates. They face outwards.
    pub(crate) anchor: Vec3,
    /// Filled up with planes of all zeros, which nothing is beyond.
    first: [Plane; 6],
    rest: Vec<Plane>,
    /// The `d` of each of the first planes about the world's origin, for the lanes' rough test.
    rough_offsets: [f32; 6],
}

impl Frustum {
    /// Creates the space in front of every one of `planes`, such as a portal's or a shadow
    /// caster's. Their normals point inwards, and may have any length. With no plane, everything
    /// is inside.
    ///
    /// ```
    /// # use swathe_scalar::{Frustum, Plane, Vec3};
    /// let above_water = Frustum::from_planes([Plane { normal: Vec3::Y, d: -2.0 }])?;
    /// assert!(above_water.contains(Vec3::Y * 2.0) && !above_water.contains(Vec3::Y));
    /// # Ok::<(), swathe_scalar::FrustumError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns a [`FrustumError`] that names the first plane which is not finite or has no normal.
    pub fn from_planes(planes: impl IntoIterator<Item = Plane>) -> Result<Self, FrustumError> {
        let mut frustum = Self::new(Vec3::ZERO, []);
        for (index, plane) in planes.into_iter().enumerate() {
            frustum.cut(check_plane(index, plane)?);
        }
        Ok(frustum)
    }

    /// Returns the planes in the world's coordinates, with unit normals that point inwards, as for
    /// a culling shader. A plane that shuts nothing out, such as an infinite far one, is left out.
    #[doc(alias = "CalculateFrustumPlanes")]
    pub fn planes(&self) -> impl Iterator<Item = Plane> + Clone {
        self.sides().map(|side| {
            let beyond_origin = HalfSpace::from(side.normal.extend(side.d)).at(-self.anchor);
            Plane { normal: -side.normal, d: -beyond_origin as f32 }
        })
    }

    fn sides(&self) -> impl Iterator<Item = &Plane> + Clone {
        self.first.iter().chain(&self.rest).filter(|side| side.normal != Vec3::ZERO)
    }

    pub(super) fn new(anchor: Vec3, half_spaces: impl IntoIterator<Item = HalfSpace>) -> Self {
        let (first, rough_offsets) = ([NO_SIDE; 6], [f32::NEG_INFINITY; 6]);
        let mut frustum = Self { anchor, first, rest: Vec::new(), rough_offsets };
        half_spaces.into_iter().for_each(|half_space| frustum.cut(half_space));
        frustum
    }

    /// Takes away what is outside `half_space`.
    fn cut(&mut self, half_space: HalfSpace) {
        if let Some(side) = half_space.to_side() {
            self.add_side(side);
        }
    }

    fn add_side(&mut self, side: Plane) {
        match self.first.iter().position(|slot| *slot == NO_SIDE) {
            Some(slot) => {
                self.first[slot] = side;
                self.rough_offsets[slot] = side.height(-self.anchor);
            }
            None => self.rest.push(side),
        }
    }
}

const NO_SIDE: Plane = Plane { normal: Vec3::ZERO, d: 0.0 };

fn check_plane(index: usize, plane: Plane) -> Result<HalfSpace, FrustumError> {
    let coefficients = plane.normal.extend(plane.d);
    if !coefficients.is_finite() || plane.normal == Vec3::ZERO {
        return Err(FrustumError::Plane { index, plane });
    }
    Ok(coefficients.into())
}

impl fmt::Debug for Frustum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Frustum ")?;
        f.debug_list().entries(self.planes()).finish()
    }
}
