//! A small game that shows what the atlas can do. `--help` lists its scenes and options.
//!
//! It is a library so that its benchmark can drive a scene.

mod clock;
#[cfg(not(target_arch = "wasm32"))]
mod cost;
mod game;
mod gpu;
mod input;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod overlay;
mod scenes;
mod screen;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

pub use input::Input;
pub use scenes::{Editor, SAMPLE, Scene};
pub use screen::Screen;

atlas_runtime::include_atlas!(mod atlas);

#[cfg(not(target_arch = "wasm32"))]
pub use native::run;
#[cfg(target_arch = "wasm32")]
pub use web::run;
