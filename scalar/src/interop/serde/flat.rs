//! Vectors, quaternions and matrices, as flat tuples of floats. These are glam's forms too.

use core::fmt;

use bytemuck::must_cast;
use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeTupleStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Number;
use crate::{Affine3, DVec3, Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};

/// The components of a value, in which a `null` can still be told from a NaN. On its own it is stored as the
/// vector of that length.
#[derive(Clone, Copy)]
pub(super) struct Numbers<const N: usize>(pub [Number; N]);

impl<const N: usize> Numbers<N> {
    const VECTOR: &str = ["Vec2", "Vec3"][N - 2];

    fn save<S: Serializer>(self, name: &'static str, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple_struct(name, N)?;
        self.0.iter().try_for_each(|number| tuple.serialize_field(number))?;
        tuple.end()
    }

    fn load<'de, D: Deserializer<'de>>(
        name: &'static str,
        deserializer: D,
    ) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple_struct(name, N, Reader(name))
    }
}

impl<const N: usize> From<[f32; N]> for Numbers<N> {
    fn from(floats: [f32; N]) -> Self {
        Self(floats.map(Number::from))
    }
}

impl<const N: usize> Serialize for Numbers<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.save(Self::VECTOR, serializer)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Numbers<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(Self::VECTOR, deserializer)
    }
}

/// Reads the `N` numbers of the type that it names.
struct Reader<const N: usize>(&'static str);

impl<'de, const N: usize> Visitor<'de> for Reader<N> {
    type Value = Numbers<N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {N} numbers of one {}", self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Numbers<N>, A::Error> {
        let mut numbers = [Number(None); N];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = items.next_element()?.ok_or_else(|| Error::invalid_length(index, &self))?;
        }
        Ok(Numbers(numbers))
    }
}

macro_rules! flat {
    ($($type:ident: $len:literal),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Numbers::from(must_cast::<Self, [f32; $len]>(*self)).save(stringify!($type), serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let Numbers(numbers) = Numbers::<$len>::load(stringify!($type), deserializer)?;
                Ok(must_cast(numbers.map(f32::from)))
            }
        }
    )+};
}

flat!(Vec2: 2, Vec3: 3, Vec4: 4, Quat: 4, Mat2: 4, Mat3: 9, Mat4: 16, Affine3: 12);

impl Serialize for DVec3 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_array().map(Number::from).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DVec3 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(<[Number<f64>; 3]>::deserialize(deserializer)?.map(f64::from).into())
    }
}
