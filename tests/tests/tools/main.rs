//! Hot reload and exports.

mod destination;
mod export;
mod formats;
mod hot_reload;
