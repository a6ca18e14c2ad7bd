//! Why a file could not be loaded.

use std::{error, fmt, io};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a model could not be loaded. Its message says where in the file, and what is wrong there, as
/// in `animation 0: channel 3: key 7 is earlier than key 6`. It is one line, and any text
/// from the file is quoted and escaped, so it is safe to print.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    io: Option<io::ErrorKind>,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: shortened(message), io: None }
    }

    pub(crate) fn from_io(error: &io::Error) -> Self {
        Self { message: shortened(error), io: Some(error.kind()) }
    }

    /// Returns what the system said, if a file could not be read.
    #[must_use]
    pub fn io_error_kind(&self) -> Option<io::ErrorKind> {
        self.io
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl error::Error for Error {}

/// Returns an error with this message.
macro_rules! fail {
    ($($message:tt)+) => {
        return Err($crate::Error::new(format_args!($($message)+)))
    };
}

pub(crate) use fail;

pub(crate) trait Context<T> {
    /// Puts where an error happened in front of it.
    fn context(self, place: impl fmt::Display) -> Result<T>;
}

impl<T> Context<T> for Result<T> {
    fn context(self, place: impl fmt::Display) -> Self {
        self.map_err(|Error { message, io }| Error {
            message: shortened(format_args!("{place}: {message}")),
            io,
        })
    }
}

/// Makes one printable line. A file's text can be of any length, and a decoder or a caller's reader
/// may pass it on unescaped.
fn shortened(message: impl fmt::Display) -> String {
    const KEPT_AT_EACH_END: usize = 300;
    let mut message = message.to_string();
    if let Some((start, _)) = message.char_indices().nth(KEPT_AT_EACH_END)
        && let Some((end, _)) = message.char_indices().nth_back(KEPT_AT_EACH_END)
        && start < end
    {
        message.replace_range(start..end, "...");
    }
    let escaped = |it: char| match it {
        '"' | '\'' | '\\' => it.to_string(),
        _ => it.escape_debug().to_string(),
    };
    message.chars().map(escaped).collect()
}
