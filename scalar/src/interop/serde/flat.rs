//! Vectors, quaternions and matrices, as flat tuples of floats. These are glam's forms too.

use core::fmt;

use bytemuck::must_cast;
use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeTupleStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Affine3, Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};

/// Reads the `N` floats of the type that it names.
struct Floats<const N: usize>(&'static str);

impl<'de, const N: usize> Visitor<'de> for Floats<N> {
    type Value = [f32; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {N} numbers of one {}", self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<[f32; N], A::Error> {
        let mut floats = [0.0; N];
        for (index, float) in floats.iter_mut().enumerate() {
            *float = numbers.next_element()?.ok_or_else(|| Error::invalid_length(index, &self))?;
        }
        Ok(floats)
    }
}

macro_rules! flat {
    ($($type:ident: $len:literal),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut tuple = serializer.serialize_tuple_struct(stringify!($type), $len)?;
                for float in must_cast::<Self, [f32; $len]>(*self) {
                    tuple.serialize_field(&float)?;
                }
                tuple.end()
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let name = stringify!($type);
                deserializer.deserialize_tuple_struct(name, $len, Floats::<$len>(name)).map(must_cast)
            }
        }
    )+};
}

flat!(Vec2: 2, Vec3: 3, Vec4: 4, Quat: 4, Mat2: 4, Mat3: 9, Mat4: 16, Affine3: 12);
