//! JSON as glTF defines it, which allows more than serde's derived readers do: an integer may be
//! written as `3.0`, and where a key is repeated the last value counts.

use std::borrow::Borrow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};

use crate::Error;
use crate::error::Result;

pub(crate) fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        // A cut in the middle of a number is a bad number to the parser.
        let is_cut = error.is_eof() || json.starts_with('{') && !json.trim_end().ends_with('}');
        let problem = if is_cut { "it is cut short" } else { "it is not valid glTF 2" };
        Error::new(format_args!("{problem}: {error}"))
    })
}

/// Declares structs that are read from objects. A field that is absent or `null` has its default.
macro_rules! objects {
    ($($(#[$meta:meta])* $name:ident { $($key:literal => $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Default)]
        pub(crate) struct $name {
            $(pub(crate) $field: $type,)*
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(json: D) -> std::result::Result<Self, D::Error> {
                json.deserialize_map(Self::default())
            }
        }

        impl<'de> serde::de::Visitor<'de> for $name {
            type Value = Self;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<M: serde::de::MapAccess<'de>>(
                mut self,
                mut map: M,
            ) -> std::result::Result<Self, M::Error> {
                while let Some($crate::json::Text(key)) = map.next_key()? {
                    match key.as_str() {
                        $($key => self.$field = map.next_value::<Option<_>>()?.unwrap_or_default(),)*
                        _ => _ = map.next_value::<serde::de::IgnoredAny>()?,
                    }
                }
                Ok(self)
            }
        }
    )*};
}

pub(crate) use objects;

/// An index, a size or a code. One that is too large for this CPU becomes `usize::MAX`, which is past
/// the end of any list.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Whole(pub(crate) usize);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(json: D) -> std::result::Result<Self, D::Error> {
        match f64::deserialize(json)? {
            number if number >= 0.0 && number.fract() == 0.0 => Ok(Self(number as usize)),
            number => {
                Err(de::Error::invalid_value(Unexpected::Float(number), &"a whole number from 0"))
            }
        }
    }
}

/// A string, in which half of a surrogate pair becomes the replacement character.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Text(pub(crate) String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(json: D) -> std::result::Result<Self, D::Error> {
        json.deserialize_bytes(Self::default())
    }
}

impl Visitor<'_> for Text {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> std::result::Result<Self, E> {
        Ok(Self(String::from_utf8_lossy(bytes).into_owned()))
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        &self.0
    }
}

/// Returns the number in a property that glTF requires.
pub(crate) fn required(name: &str, number: Option<Whole>) -> Result<usize> {
    number.map(|it| it.0).ok_or_else(|| Error::new(format_args!("it has no {name}")))
}

/// Returns the item that a property refers to, and its index. `kind` is what an error calls it.
pub(crate) fn look_up<'a, T>(
    kind: &str,
    index: impl Into<Option<Whole>>,
    items: &'a [T],
) -> Result<(usize, &'a T)> {
    let (index, count) = (required(kind, index.into())?, items.len());
    let missing = || Error::new(format_args!("there is no {kind} {index}: there are {count}"));
    Ok((index, items.get(index).ok_or_else(missing)?))
}
