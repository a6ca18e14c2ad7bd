//! Why a skeleton, a clip, a skin or a mesh could not be made.

use core::fmt;

use crate::HierarchyError;

/// Why a [`Skeleton`](crate::Skeleton), a [`Clip`](crate::Clip), a [`Skin`](crate::Skin) or a
/// [`SkinnedMesh`](crate::SkinnedMesh) could not be made. It names the joint, the channel or the vertex.
///
/// ```
/// # use swathe::{Channel, Clip, Interpolation, Keys, Skeleton, Transform, Vec3};
/// let skeleton = Skeleton::new([None], [Transform::IDENTITY])?;
/// let backwards = Channel::new(0, Interpolation::Linear, vec![1.0, 0.0], Keys::Scales(vec![Vec3::ONE; 2]));
/// let error = Clip::new(&skeleton, [backwards]).unwrap_err();
/// assert_eq!(error.to_string(), "channel 0: key 1 is earlier than key 0");
/// # Ok::<(), swathe::AnimationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnimationError {
    place: Place,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Whole,
    Joint(usize),
    Channel(usize),
    Event(usize),
    Vertex(usize),
    MorphTarget(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Parents(HierarchyError),
    Count {
        of: &'static str,
        found: usize,
        needed: usize,
    },
    NoMultiple {
        of: &'static str,
        found: usize,
        unit: usize,
    },
    NoSuchJoint {
        joint: usize,
        count: usize,
    },
    NotFinite(&'static str),
    /// A key's index, and what is wrong with it.
    Key(usize, &'static str),
    Unsorted(usize),
    Other(&'static str),
}

impl Cause {
    pub(super) fn at(self, place: Place) -> AnimationError {
        AnimationError { place, cause: self }
    }

    pub(super) fn check_count(of: &'static str, found: usize, needed: usize) -> Result<(), Self> {
        if found == needed { Ok(()) } else { Err(Self::Count { of, found, needed }) }
    }

    pub(super) fn check_joint(joint: usize, count: usize) -> Result<(), Self> {
        if joint < count { Ok(()) } else { Err(Self::NoSuchJoint { joint, count }) }
    }
}

impl AnimationError {
    /// Returns the position of the channel that is at fault, if one is.
    #[must_use]
    pub fn channel(&self) -> Option<usize> {
        if let Place::Channel(index) = self.place { Some(index) } else { None }
    }

    /// Returns the vertex that is at fault, if one is.
    #[must_use]
    pub fn vertex(&self) -> Option<usize> {
        if let Place::Vertex(index) = self.place { Some(index) } else { None }
    }

    /// Returns the joint that is at fault, if one is.
    #[must_use]
    pub fn joint(&self) -> Option<usize> {
        if let Place::Joint(index) = self.place { Some(index) } else { None }
    }

    /// Returns what is wrong without saying where, for a loader that has its own names for the places.
    #[must_use]
    pub fn reason(&self) -> impl fmt::Display {
        &self.cause
    }
}

impl fmt::Display for AnimationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::Whole => {}
            Place::Joint(index) => write!(f, "joint {index}: ")?,
            Place::Channel(index) => write!(f, "channel {index}: ")?,
            Place::Event(index) => write!(f, "event {index}: ")?,
            Place::Vertex(index) => write!(f, "vertex {index}: ")?,
            Place::MorphTarget(index) => write!(f, "morph target {index}: ")?,
        }
        self.cause.fmt(f)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parents(error) => error.fmt(f),
            Self::Count { of, found, needed } => {
                write!(f, "the number of {of} is {found}, but must be {needed}")
            }
            Self::NoMultiple { of, found, unit } => {
                write!(f, "the number of {of} is {found}, but must be a multiple of {unit}")
            }
            Self::NoSuchJoint { joint, count } => {
                write!(f, "there is no joint {joint}: there are {count}")
            }
            Self::NotFinite(what) => write!(f, "its {what} is not finite"),
            Self::Key(key, flaw) => write!(f, "key {key} {flaw}"),
            Self::Unsorted(key) => write!(f, "key {key} is earlier than key {}", key - 1),
            Self::Other(flaw) => f.write_str(flaw),
        }
    }
}

impl core::error::Error for AnimationError {}
