//! Draws the sprites and fonts that `atlas2d-build` packed, inside a macroquad game.
//!
//! ```no_run
//! use atlas_macroquad::{Convert, draw};
//! use macroquad::prelude::*;
//!
//! draw_circle(80.0, 80.0, 40.0, DARKBLUE);
//! draw(|batch| batch.circle(vec2(80.0, 80.0), 20.0, ORANGE.convert()));
//! ```
//!
//! All of `atlas_runtime` is exported here too. As with macroquad's own functions, call these from
//! the game's thread, once its window is open.

mod context;
mod convert;
mod drawing;
mod probe;
mod textures;
mod view;

pub use atlas_runtime::*;
pub use convert::Convert;
pub use drawing::{
    camera, clear, draw, draw_mesh, draw_to, is_loaded, material, preload, set_memory_budget,
    texture_bytes, unload,
};
pub use textures::{copy, image, texture};
