//! The format's version, and the error for a file that is of another or damaged.

use std::fmt;

/// Changes whenever the meaning of a blob's or a symbol file's bytes does.
pub const VERSION: u32 = 2;

/// Why a file could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// It has this format version, and not [`VERSION`].
    Version(u32),
    /// It is cut short, or no atlas at all.
    Damaged,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(found) => {
                write!(formatter, "it has format version {found}, but version {VERSION} is needed")
            }
            Self::Damaged => formatter.write_str("it is damaged"),
        }
    }
}

impl std::error::Error for Error {}
