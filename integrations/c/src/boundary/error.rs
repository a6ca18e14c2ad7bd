//! A refusal, on its way to the caller.

use std::any::Any;
use std::cell::Cell;
use std::collections::TryReserveError;
use std::ffi::c_char;

use swathe::SceneError;
use swathe::lanes::UnsupportedBackend;

use crate::basics::Status;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// It is boxed, so that success is returned in a register.
pub(crate) struct Error(Box<(Status, String)>);

/// The most bytes in a message, with the zero that ends it.
const MESSAGE: usize = 1024;

thread_local! {
    /// It never moves, so a pointer that a caller has kept too long still leads to a string.
    static LAST: Cell<[u8; MESSAGE]> = const { Cell::new([0; MESSAGE]) };
}

pub(crate) fn last_error() -> *const c_char {
    LAST.with(|last| last.as_ptr().cast_const().cast())
}

impl Error {
    #[cold]
    pub fn new(status: Status, message: String) -> Self {
        Self(Box::new((status, message)))
    }

    #[cold]
    pub fn from_panic(panic: Box<dyn Any + Send>) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied());
        Self::new(Status::Internal, text.unwrap_or("it panicked").into())
    }

    /// Keeps the message for this thread.
    #[cold]
    pub fn report(self, function: &str) -> Status {
        let (status, message) = *self.0;
        let mut message = format!("{function}: {}", message.replace("`r#", "`"));
        while message.len() >= MESSAGE {
            message.pop();
        }
        let mut bytes = [0; MESSAGE];
        bytes[..message.len()].copy_from_slice(message.as_bytes());
        LAST.set(bytes);
        status
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    #[cold]
    fn from(error: E) -> Self {
        let any: &dyn Any = &error;
        let status = match any.downcast_ref() {
            Some(SceneError::Stale(_)) => Status::StaleNode,
            Some(SceneError::TooManyNodes) => Status::TooLarge,
            _ if any.is::<TryReserveError>() => Status::TooLarge,
            _ if any.is::<UnsupportedBackend>() => Status::Unsupported,
            _ if any.is::<swathe_gltf::Error>() => Status::BadFile,
            _ => Status::InvalidArgument,
        };
        // The host knows a node only as a number.
        let message = match any.downcast_ref() {
            Some(SceneError::Stale(node)) => {
                format!("the scene has no node {}: it is stale", node.to_bits())
            }
            Some(SceneError::Cycle(node)) => {
                format!("node {} would become its own ancestor", node.to_bits())
            }
            _ => error.to_string(),
        };
        Self::new(status, message)
    }
}

/// Refuses an argument that the library would panic for.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::boundary::Error::new($crate::basics::Status::InvalidArgument, format!($($message)+)));
        }
    };
}
