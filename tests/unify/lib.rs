//! Nothing but a list of dependencies.
//!
//! Cargo compiles a crate again for each set of features, and with it all that depends on it. Without
//! this list, the font and image crates would be compiled for the tests, for their build script, and
//! for the projects that they build. The tests of the packages do without it.
