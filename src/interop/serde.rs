//! The containers' serialised forms, which `docs/features.md` lists. None may change.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Batch, Columns, Element, Hierarchy, Mask};

impl<T: Element + Serialize> Serialize for Columns<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<T: Element + Serialize> Serialize for Batch<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.slice(..).serialize(serializer)
    }
}

impl<'de, T: Element + Deserialize<'de>> Deserialize<'de> for Batch<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<T>::deserialize(deserializer).map(Self::from_iter)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mask", expecting = "Mask")]
struct StoredMask<'a> {
    len: usize,
    words: Cow<'a, [u64]>,
}

impl Serialize for Mask {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredMask { len: self.len(), words: self.words().into() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mask {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMask { len, words } = StoredMask::deserialize(deserializer)?;
        // This comes first, so that a wrong length cannot ask for much memory.
        let (needed, found) = (len.div_ceil(Self::WORD_BITS), words.len());
        if found != needed {
            let problem = format_args!("a mask of {len} bits has {needed} words, not {found}");
            return Err(Error::custom(problem));
        }
        let in_last_word = len % Self::WORD_BITS;
        if in_last_word != 0 && words[needed - 1] >> in_last_word != 0 {
            return Err(Error::custom(format_args!(
                "a mask of {len} bits has one set past its end"
            )));
        }
        let mut mask = Self::new(len);
        mask.words_mut().copy_from_slice(&words);
        Ok(mask)
    }
}

impl Serialize for Hierarchy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.len()).map(|node| self.parent(node)))
    }
}

impl<'de> Deserialize<'de> for Hierarchy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::<Option<usize>>::deserialize(deserializer)?).map_err(Error::custom)
    }
}
