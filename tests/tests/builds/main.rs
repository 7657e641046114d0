//! What users see when real Cargo builds their crate.

mod analyzer;
mod compile_errors;
mod generated;
mod line_breaks;
mod other_engines;
mod packages;
mod readme;
mod rebuilds;
mod several_atlases;
mod stale;
mod warnings;
