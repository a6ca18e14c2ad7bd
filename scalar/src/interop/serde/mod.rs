//! The serialised forms, which `docs/features.md` lists. Users have them in files, so none may change.
//!
//! Enums and the other structs with public fields derive theirs where they are declared.

mod checked;
mod flat;

use crate::Vec3;

/// Returns whether `vector` is as near to unit length as normalising leaves one.
///
/// Normalising again could change its last bits, so a loaded vector that passes is kept as it is.
pub(crate) fn is_rounded_unit(vector: Vec3) -> bool {
    let square: f64 = vector.to_array().into_iter().map(|x| f64::from(x) * f64::from(x)).sum();
    // Normalising errs by at most 2.25 epsilons in the length, and so by 4.5 in its square.
    (square - 1.0).abs() <= 5.0 * f64::from(f32::EPSILON)
}
