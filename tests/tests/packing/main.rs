//! What packing saves, what the cache may not change, and palettes.

mod cache;
mod cut;
mod edits;
mod palette;
mod pinned;
mod savings;
mod standalone;
