//! Opaque handles and enums.

use std::marker::PhantomData;
use std::sync::Arc;

use super::{Access, Error, Jobs, Region, Result, check};
use crate::basics::{Kernels, Status};

/// Declares a handle that dereferences to its value, and the function that frees it.
macro_rules! handle {
    ($(#[$meta:meta])* struct $name:ident($value:ty), $free:ident) => {
        $(#[$meta])*
        pub struct $name {
            value: $value,
            /// The value's kernels may borrow this, so it is dropped last.
            #[allow(dead_code)]
            pub(crate) jobs: Option<std::sync::Arc<$crate::boundary::Jobs>>,
        }

        impl $crate::boundary::Handle for $name {
            type Value = $value;

            fn wrap(value: $value, jobs: Option<std::sync::Arc<$crate::boundary::Jobs>>) -> Self {
                Self { value, jobs }
            }
        }

        impl std::ops::Deref for $name {
            type Target = $value;

            fn deref(&self) -> &$value {
                &self.value
            }
        }

        impl std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $value {
                &mut self.value
            }
        }

        /// Frees the handle, unless it is null.
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $free(handle: *mut $name) {
            if !handle.is_null() {
                // SAFETY: it came from `New`, and the caller gives it up.
                drop(unsafe { Box::from_raw(handle) });
            }
        }
    };
}

pub(crate) trait Handle {
    type Value;

    fn wrap(value: Self::Value, jobs: Option<Arc<Jobs>>) -> Self;
}

/// Where the caller wants a new handle.
pub(crate) struct New<'a, H>(pub &'a mut *mut H);

impl<H: Handle> New<'_, H> {
    pub fn set(self, value: H::Value) {
        self.set_handle(H::wrap(value, None));
    }

    /// For a value that keeps a copy of `kernels`.
    pub fn set_with(self, kernels: &Kernels, value: H::Value) {
        self.set_handle(H::wrap(value, kernels.jobs.clone()));
    }

    pub fn set_handle(self, handle: H) {
        *self.0 = Box::into_raw(Box::new(handle));
    }
}

/// Borrows a handle or a value that may be null.
#[inline(always)]
pub(crate) unsafe fn borrow<'a, H>(name: &'static str, handle: *const H) -> Result<Option<&'a H>> {
    check(&[Region::packed(name, Access::Read, handle, usize::from(!handle.is_null()))])?;
    // SAFETY: it is aligned, and the caller has not freed it.
    Ok(unsafe { handle.as_ref() })
}

/// Declares an enum for C, and the value that each member stands for.
macro_rules! choice {
    (
        $(#[$meta:meta])*
        enum $name:ident: $value:ty { $($(#[$doc:meta])* $member:ident = $number:literal => $meaning:expr,)+ }
    ) => {
        $(#[$meta])*
        #[repr(u32)]
        #[allow(dead_code, reason = "C names the members")]
        #[derive(Clone, Copy)]
        pub enum $name { $($(#[$doc])* $member = $number,)+ }

        impl $crate::boundary::Choice for $name {
            type Value = $value;

            #[inline]
            fn meaning(number: u32) -> Option<$value> {
                match number {
                    $($number => Some($meaning),)+
                    _ => None,
                }
            }
        }
    };
}

pub(crate) trait Choice {
    type Value;

    fn meaning(number: u32) -> Option<Self::Value>;
}

/// What C gives for an `E`, which may be any number. The header calls it `E`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Unchecked<E>(u32, PhantomData<E>);

impl<E> Unchecked<E> {
    #[inline]
    pub(crate) fn get(self, name: &str) -> Result<E::Value>
    where
        E: Choice,
    {
        E::meaning(self.0).ok_or_else(|| {
            Error::new(
                Status::UnknownEnum,
                format!("`{name}` is {}, which is no member of its enum", self.0),
            )
        })
    }
}
