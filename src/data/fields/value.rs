//! The types that a field may have.

use crate::data::Element;

/// A type that stands for a `T` in a struct of yours: `T`, an array of its floats, or, with their
/// features, the glam or mint type. Implement it for a wrapper of your own.
///
/// ```
/// # use swathe::{Field, data::FieldValue, Kernels, Vec3};
/// #[derive(Clone, Copy)]
/// struct OnGround { east: f32, north: f32 }
///
/// impl FieldValue<Vec3> for OnGround {
///     fn into_value(self) -> Vec3 {
///         Vec3::new(self.east, 0.0, self.north)
///     }
///     fn from_value(value: Vec3) -> Self {
///         Self { east: value.x, north: value.z }
///     }
/// }
///
/// let posts = [OnGround { east: 1.0, north: 2.0 }];
/// let bounds = Kernels::detect().bounds(Field::new(&posts, |post| *post));
/// assert_eq!(bounds.unwrap().max, Vec3::new(1.0, 0.0, 2.0));
/// ```
pub trait FieldValue<T: Element>: Copy {
    /// Converts the field to what the pass reads.
    fn into_value(self) -> T;
    /// Converts what the pass wrote to the field.
    fn from_value(value: T) -> Self;
}
