//! Draws everything under `example-game/assets`, `platformer` and `quest`: `cargo run -p example-art`.
//!
//! The files are committed, so that building the game does not compile a vector rasteriser.

mod arcade_font;
mod buildings;
mod depths;
mod digits;
mod folder;
mod font;
mod grain;
mod interface;
mod invaders;
mod island;
mod jellyfish;
mod picture;
mod plants;
mod platformer;
mod quest;
mod rocks;
mod sea;
mod shape;
mod spots;
mod trail;
mod trees;

use std::io;

use folder::Folder;

fn main() -> io::Result<()> {
    let assets = Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets"));
    arcade_font::save(&assets)?;
    buildings::save(&assets)?;
    depths::save(&assets)?;
    font::save(&assets)?;
    interface::save(&assets)?;
    invaders::save(&assets)?;
    island::save(&assets)?;
    jellyfish::save(&assets)?;
    plants::save(&assets)?;
    rocks::save(&assets)?;
    sea::save(&assets)?;
    spots::save(&assets)?;
    trail::save(&assets)?;
    trees::save(&assets)?;
    platformer::save(&Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../platformer")))?;
    quest::save(&Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../quest")))
}
