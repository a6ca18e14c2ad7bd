//! A playhead's stored form, which `docs/storage.md` describes. It may not change.

use alloc::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fades::LARGEST;
use super::playhead::{Layer, Playhead};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Playhead", expecting = "Playhead")]
struct Stored<'a> {
    layers: Cow<'a, [Layer]>,
}

impl<const LAYERS: usize> Serialize for Playhead<LAYERS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { layers: self.active().into() }.serialize(serializer)
    }
}

impl<'de, const LAYERS: usize> Deserialize<'de> for Playhead<LAYERS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let layers = Stored::deserialize(deserializer)?.layers;
        let len = layers.len();
        if len > LAYERS {
            let problem = format_args!("a `Playhead<{LAYERS}>` has no room for {len} layers");
            return Err(Error::custom(problem));
        }
        for (index, layer) in layers.iter().enumerate() {
            if let Some(flaw) = flaw_of(layer) {
                return Err(Error::custom(format_args!("layer {index}: {flaw}")));
            }
        }
        let mut playhead = Self { len, ..Self::default() };
        playhead.active_mut().copy_from_slice(&layers);
        Ok(playhead)
    }
}

fn flaw_of(&Layer { position, speed, weight, target, fade, .. }: &Layer) -> Option<&'static str> {
    if position < 0 {
        Some("its position is negative")
    } else if !speed.is_finite() {
        Some("its speed is not finite")
    } else if ![weight, target, fade].iter().all(|it| (0.0..=LARGEST).contains(it)) {
        Some("its weight, its target and its fade must be from 0 to a million")
    } else {
        None
    }
}
