//! What `atlas2d-build` writes and the other atlas2d crates read. Games do not depend on this
//! crate, and its format changes freely between versions.
//!
//! The [`Blob`] holds tables and pixels, and is embedded in the game.
//! The [`Symbols`] hold what only the macro needs, so that no file name reaches the binary.

mod bitmap;
mod blob;
mod codec;
#[cfg(feature = "host")]
mod encode;
mod ending;
mod error;
mod font;
#[cfg(feature = "jpeg")]
mod jpeg;
pub mod level;
mod piece;
mod region;
#[cfg(feature = "host")]
pub mod stamps;
pub mod symbols;
mod tables;

pub use bitmap::{Bitmap, over, premultiplied};
pub use blob::Blob;
pub use codec::Encoding;
pub use ending::is_cut_jpeg;
pub use error::{Error, VERSION};
pub use font::*;
pub use piece::Piece;
pub use region::{Orientation, Region, Sampling};
pub use symbols::Symbols;
pub use tables::*;
