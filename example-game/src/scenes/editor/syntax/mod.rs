//! Which bytes are keywords, types and so on. Tree-sitter is C, which does not build for the web,
//! so there a stand-in with the same methods takes its place.

#[cfg(not(target_arch = "wasm32"))]
mod parser;
#[cfg(any(target_arch = "wasm32", test))]
pub(super) mod precomputed;
mod token;

#[cfg(not(target_arch = "wasm32"))]
pub(super) use parser::Highlighter;
#[cfg(target_arch = "wasm32")]
pub(super) use precomputed::Highlighter;
pub(super) use token::{Edit, Kind, Place, Token};
