//! The serialised forms, which `docs/storage.md` lists. Users have them in files, so none may change.
//!
//! Enums, and structs that hold only vectors and have no invariant, derive theirs where they are declared.

mod checked;
mod flat;
mod number;
mod plain;

pub use number::Number;

use crate::Vec3;

/// Declares a type's stored fields, where each comes from, and how the value is rebuilt from them. After `try`,
/// that is a constructor which may refuse them.
macro_rules! stored {
    ($name:literal, |$this:ident: $type:ty| $fields:tt => try $build:expr) => {
        stored!($name, |$this: $type| $fields => $build.map_err(serde::de::Error::custom));
    };
    (
        $name:literal, |$this:ident: $type:ty| { $($field:ident: $field_type:ty = $get:expr),+ $(,)? }
        => $build:expr
    ) => {
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(rename = $name, expecting = $name)]
            struct Stored {
                $($field: $field_type),+
            }

            impl serde::Serialize for $type {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let $this = self;
                    serde::Serialize::serialize(&Stored { $($field: $get),+ }, serializer)
                }
            }

            impl<'de> serde::Deserialize<'de> for $type {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let Stored { $($field),+ } = serde::Deserialize::deserialize(deserializer)?;
                    $build
                }
            }
        };
    };
}

use stored;

/// Returns whether `vector` is as near to unit length as normalising leaves one.
///
/// Normalising again could change its last bits, so a loaded vector that passes is kept as it is.
pub(crate) fn is_rounded_unit(vector: Vec3) -> bool {
    let square: f64 = vector.to_array().into_iter().map(|x| f64::from(x) * f64::from(x)).sum();
    // Normalising errs by at most 2.25 epsilons in the length, and so by 4.5 in its square.
    (square - 1.0).abs() <= 5.0 * f64::from(f32::EPSILON)
}
