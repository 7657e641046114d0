//! The renderers. They import this crate by its public name, and a test compiles them outside it,
//! so anyone can write another.

#[cfg(feature = "miniquad")]
pub(crate) mod miniquad;
#[cfg(feature = "software")]
pub(crate) mod software;
