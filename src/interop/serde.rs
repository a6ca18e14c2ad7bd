//! The containers' serialised forms, which `docs/storage.md` lists. None may change.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::any::TypeId;

use bytemuck::cast;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use swathe_scalar::shared::Number;

use crate::animation::{Root, StoredChannel};
use crate::data::Element;
use crate::{
    Affine3, Batch, Clip, Columns, Forest, Hierarchy, Kernels, Mask, Skeleton, Skin, Transform,
    Wrap,
};

impl<T: Element + Serialize> Serialize for Columns<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_float::<T>() {
            return serializer.collect_seq(self.iter().map(|it| Number::from(cast::<T, f32>(it))));
        }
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
        if is_float::<T>() {
            let numbers = Vec::<Number>::deserialize(deserializer)?;
            return Ok(numbers.into_iter().map(|it| cast::<f32, T>(it.into())).collect());
        }
        Vec::<T>::deserialize(deserializer).map(Self::from_iter)
    }
}

/// A plain `f32` is the one element whose own stored form loses an infinity in JSON.
fn is_float<T: Element>() -> bool {
    TypeId::of::<T>() == TypeId::of::<f32>()
}

/// For a field that is a list of such floats.
pub(crate) mod floats {
    use super::{Deserialize, Deserializer, Number, Serializer, Vec};

    pub(crate) fn serialize<S: Serializer>(list: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(list.iter().copied().map(Number::from))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<f32>, D::Error> {
        Ok(Vec::<Number>::deserialize(from)?.into_iter().map(f32::from).collect())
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

#[derive(Serialize, Deserialize)]
#[serde(rename = "Forest", expecting = "Forest")]
struct StoredForest {
    parents: Vec<Option<usize>>,
    free: Vec<usize>,
}

impl Serialize for Forest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parent = |node| self.contains(node).then(|| self.parent(node)).flatten();
        let parents = (0..self.len()).map(parent).collect();
        let free = (0..self.len()).filter(|&node| !self.contains(node)).collect();
        StoredForest { parents, free }.serialize(serializer)
    }
}

/// The forest gets [`Kernels::detect`], and all its nodes are new.
impl<'de> Deserialize<'de> for Forest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredForest { parents, free } = StoredForest::deserialize(deserializer)?;
        let mut forest = Self::new(Kernels::detect(), parents).map_err(Error::custom)?;
        for node in free {
            let problem = if node >= forest.len() {
                "is past the end"
            } else if !forest.contains(node) {
                "is listed twice"
            } else if forest.parent(node).is_some() {
                "has a parent"
            } else if forest.children(node).next().is_some() {
                "has a child"
            } else {
                forest.remove(node).map_err(Error::custom)?;
                continue;
            };
            return Err(Error::custom(format_args!("the free index {node} of a forest {problem}")));
        }
        Ok(forest)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Skeleton", expecting = "Skeleton")]
struct StoredSkeleton<'a> {
    parents: Cow<'a, Hierarchy>,
    rest_pose: Cow<'a, [Transform]>,
}

impl Serialize for Skeleton {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredSkeleton {
            parents: Cow::Borrowed(self.hierarchy()),
            rest_pose: self.rest_pose().into(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Skeleton {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSkeleton { parents, rest_pose } = StoredSkeleton::deserialize(deserializer)?;
        Self::from_parts(parents.into_owned(), rest_pose.into_owned()).map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Clip", expecting = "Clip")]
struct StoredClip {
    joint_count: usize,
    channels: Vec<StoredChannel>,
    wrap: Wrap,
    root_motion: Option<Root>,
}

impl Serialize for Clip {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (joint_count, channels) = (self.joint_count(), self.stored_channels());
        StoredClip { joint_count, channels, wrap: self.wrap(), root_motion: self.root() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Clip {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredClip { joint_count, channels, wrap, root_motion } =
            StoredClip::deserialize(deserializer)?;
        let clip = Self::from_stored_channels(joint_count, channels)
            .map_err(Error::custom)?
            .with_wrap(wrap);
        root_motion.into_iter().try_fold(clip, Self::with_root).map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Skin", expecting = "Skin")]
struct StoredSkin {
    joint_count: usize,
    joints: Vec<(usize, Affine3)>,
}

impl Serialize for Skin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredSkin { joint_count: self.joint_count(), joints: self.joints().collect() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Skin {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSkin { joint_count, joints } = StoredSkin::deserialize(deserializer)?;
        Self::from_joints(joint_count, joints).map_err(Error::custom)
    }
}
