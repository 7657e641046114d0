//! Draws the sprites and fonts that `atlas2d-build` packed, in one draw call.
//!
//! ```no_run
//! # use atlas_tests::manual::{Renderer, atlas, miniquad::RenderingBackend};
//! # fn frame(renderer: &mut Renderer, ctx: &mut dyn RenderingBackend) {
//! # /*
//! atlas_runtime::include_atlas!(mod atlas);
//! # */
//!
//! let mut batch = atlas_runtime::Batch::new();
//! batch.sprite(atlas::MAP_SPOT_DONE, [40.0, 80.0]);
//! batch.text(atlas::font::SPOT_DONE, "12", [40.0, 80.0]);
//! renderer.draw(ctx, &batch);
//! batch.clear();
//! # }
//! ```
//!
//! Coordinates are pixels, x right and y down. Angles are radians, clockwise on screen.
//! Wherever a point is expected, `[f32; 2]` and the vectors of glam, mint and nalgebra work.
//!
//! | Feature | Adds |
//! |---|---|
//! | `miniquad`, the default | `Renderer`, which draws on the GPU |
//! | `software` | `SoftwareRenderer`, which draws into an image |
//! | `images` | `Image::from_rgba`, for pixels that are given at run time |
//! | `png`, `jpeg` | `Image::decode` |
//! | `canvas` | `Canvas`, an image that the game can change |
//! | `line-breaking` | Wrapping by Unicode's rules |
//! | `shaping` | Fonts that are shaped at run time |
//! | `plain` | `backend::plain`, for an engine that draws by itself |
//! | `hot-reload` | Saving an asset changes the running game |

// The back ends see this crate as any other crate does.
extern crate self as atlas_runtime;

mod animation;
mod atlas;
pub mod backend;
mod batch;
#[cfg(feature = "canvas")]
mod canvas;
mod collision;
mod font;
mod geometry;
mod hint;
mod image;
mod level;
mod material;
mod text;
mod texture;

pub use animation::Animation;
pub use animation::clip::{Clip, Progress, Repeat};
pub use atlas::Atlas;
pub use atlas::font::{Font, Glyph};
pub use atlas::grid::Grid;
pub use atlas::nine_patch::NinePatch;
pub use atlas::slice::Slice;
pub use atlas::sprite::{Piece, Sprite};
pub use atlas_format::{Bitmap, Orientation};
pub use backend::call::Expansion;
pub use backend::error::{DrawError, PageTooLarge};
pub use backend::frontend::Stats;
pub use backend::loader::Pages;
pub use backend::mesh::Mesh;
#[cfg(feature = "miniquad")]
pub use backend::miniquad::renderer::{Destination, Renderer};
#[cfg(feature = "software")]
pub use backend::software::SoftwareRenderer;
pub use batch::Batch;
pub use batch::blend::Blend;
pub use batch::groups::Mask;
pub use batch::shapes::{Edges, Paint};
pub use batch::triangles::Corner;
pub use bytemuck;
#[cfg(feature = "canvas")]
pub use canvas::{Canvas, shape::Shape};
pub use collision::{Collider, Hit};
pub use geometry::camera::{Camera, Fit};
pub use geometry::color::Color;
pub use geometry::follow::Follow;
pub use geometry::pixel_rect::PixelRect;
pub use geometry::rect::Rect;
pub use geometry::rounded_box::RoundedBox;
pub use geometry::transform::Transform;
#[cfg(feature = "images")]
pub use image::pixels::ImageError;
pub use image::source::Source;
pub use image::target::Target;
pub use image::{Alpha, Filter, Image};
pub use level::Level;
pub use level::cells::LayerCopy;
pub use level::fields::{Field, Items, List, Property, Schema};
pub use level::layer::Layer;
pub use level::object::{Object, ObjectId, ObjectShape};
pub use level::tile::{Tile, Tileset};
pub use material::{Material, Shader, ShaderError};
#[cfg(feature = "miniquad")]
pub use miniquad;
pub use text::glyphs::PlacedGlyph;
pub use text::layout::Layout;
pub use text::markup::{Markup, MarkupError};
pub use text::span::{RichText, Span};
pub use text::style::{Align, TextStyle};
#[cfg(feature = "images")]
pub use texture::shared::NoRoom;

/// Declares a module with a constant for each asset that the build script packed.
///
/// | Form | Meaning |
/// |---|---|
/// | `include_atlas!(mod atlas)` | The atlas of `atlas_build::compile` |
/// | `include_atlas!(pub mod atlas)` | The same, for other crates to use |
/// | `include_atlas!(mod ui = "ui")` | The atlas that the build script named `"ui"` |
/// | `include_atlas!(#[warn(dead_code)] mod atlas)` | Warns about assets that the game never uses |
///
/// The module holds `ATLAS` and the [`Sprite`]s, [`NinePatch`]es and [`Grid`]s. Inside it, `font`
/// holds the [`Font`]s and their [`Glyph`]s, `anim` the [`Animation`]s, `slice` the [`Slice`]s,
/// `file` what stays out of the atlas, and `properties` what `atlas.toml` says about sprites. With levels, it also has `level`,
/// `tileset`, the enum `Entity` and the types of their properties.
#[macro_export]
macro_rules! include_atlas {
    ($($input:tt)*) => {
        $crate::__include_atlas! { [] $($input)* }
    };
}

/// For an adapter. What stands in the brackets comes before the enum `Entity`.
#[doc(hidden)]
#[macro_export]
macro_rules! __include_atlas {
    ($($input:tt)*) => {
        $crate::__private::include_atlas! { $crate $($input)* }
    };
}

/// Passes its input on only if fonts cannot be shaped.
#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "shaping"))]
macro_rules! __without_shaping {
    ($($input:tt)*) => { $($input)* };
}

#[doc(hidden)]
#[macro_export]
#[cfg(feature = "shaping")]
macro_rules! __without_shaping {
    ($($input:tt)*) => {};
}

/// The state of an atlas. The recipe, which names its directory, reaches the binary only for hot reload.
#[doc(hidden)]
#[macro_export]
#[cfg(feature = "hot-reload")]
macro_rules! __state {
    ($recipe:literal) => {
        $crate::__private::State::new(::core::include_bytes!(::core::concat!(
            ::core::env!("OUT_DIR"),
            $recipe
        )))
    };
}

#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "hot-reload"))]
macro_rules! __state {
    ($recipe:literal) => {
        $crate::__private::State::new(&[])
    };
}

/// What the generated code names.
#[doc(hidden)]
pub mod __private {
    pub use atlas_format::level::Value;
    pub use atlas_macros::include_atlas;

    pub use crate::atlas::{Embedded, EmbeddedFont, State};
    pub use crate::text::check::assert_covers;
}
