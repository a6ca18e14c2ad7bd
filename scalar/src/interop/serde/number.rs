//! A float that survives a text format.
//!
//! JSON has no infinity or NaN, and `serde_json` writes all three as `null`. So in a text format they are saved
//! as the strings `"inf"`, `"-inf"` and `"NaN"`. Older files have the `null`, and the type that holds the
//! number decides what that stood for. A binary format gets the plain float.

use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, IgnoredAny, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A stored float, or `None` for a `null`.
#[derive(Clone, Copy, Debug)]
pub struct Number<F = f32>(pub(super) Option<F>);

impl<F> From<F> for Number<F> {
    fn from(float: F) -> Self {
        Self(Some(float))
    }
}

impl Number {
    /// Returns a radius, a range or a limit, of which the only useful one that is not finite is infinity.
    pub(super) fn extent(self) -> f32 {
        self.0.unwrap_or(f32::INFINITY)
    }
}

macro_rules! numbers {
    ($($float:ident),+) => {$(
        impl From<Number<$float>> for $float {
            fn from(number: Number<$float>) -> Self {
                number.0.unwrap_or(Self::NAN)
            }
        }

        impl Serialize for Number<$float> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let float = $float::from(*self);
                if float.is_finite() || !serializer.is_human_readable() {
                    float.serialize(serializer)
                } else {
                    serializer.collect_str(&float)
                }
            }
        }

        impl<'de> Deserialize<'de> for Number<$float> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    deserializer.deserialize_any(Text::<$float>(PhantomData)).map(Self)
                } else {
                    $float::deserialize(deserializer).map(Self::from)
                }
            }
        }

        impl<'de> Visitor<'de> for Text<$float> {
            type Value = Option<$float>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"a number, "inf", "-inf" or "NaN""#)
            }

            fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
                Ok(Some(number as $float))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
                Ok(Some(number as $float))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
                Ok(Some(number as $float))
            }

            fn visit_unit<E>(self) -> Result<Self::Value, E> {
                Ok(None)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
                text.parse().map(Some).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
            }

            /// XML, and `serde_json` with `arbitrary_precision`, wrap a number's text in a map of one entry.
            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                match map.next_entry::<IgnoredAny, String>() {
                    Ok(Some((_, text))) if map.next_key::<IgnoredAny>()?.is_none() => self.visit_str(&text),
                    _ => Err(Error::invalid_type(Unexpected::Map, &self)),
                }
            }
        }
    )+};
}

/// Reads a float from whatever a text format has in its place.
struct Text<F>(PhantomData<F>);

numbers!(f32, f64);
