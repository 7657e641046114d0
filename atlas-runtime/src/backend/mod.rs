//! The insides of the renderers, and all that a renderer of your own needs.
//!
//! Implement [`Backend`], and let a [`Frontend`] drive it. That keeps your textures and meshes up to
//! date, draws groups into scratch targets, and hands over one [`Call`] at a time. Draw each with the
//! shader in [`wgsl`], or a translation of it, and blend as its [`Blend`](crate::Blend) says.

pub(crate) mod call;
pub(crate) mod error;
pub(crate) mod frontend;
mod layers;
pub(crate) mod loader;
pub(crate) mod mesh;
#[cfg(feature = "miniquad")]
pub(crate) mod miniquad;
mod painter;
#[cfg(feature = "plain")]
pub mod plain;
#[cfg(feature = "software")]
pub(crate) mod software;
mod textures;

pub use call::{Attribute, Backend, Call, Layout, Pass, Records, Slot, Uniforms, Variant};
pub use frontend::{Frontend, Surface};

pub use crate::batch::run::{Level, Run};
pub use crate::geometry::matrix::Matrix;
pub use crate::geometry::quad::{Kind, Mode, Quad, Shading};
pub use crate::geometry::sides::Sides;
pub use crate::geometry::vertex::{DetailedVertex, Vertex};
pub use crate::texture::{Patch, Texture, WeakTexture};

/// The one source of the shader. Each stage is [`INTERFACE`](wgsl::INTERFACE), its own text, and the
/// functions that `shader/hooks.wgsl` describes.
pub mod wgsl {
    /// What the stages share.
    pub const INTERFACE: &str = include_str!("shader/interface.wgsl");
    /// An entry point for each [`Layout`](super::Layout).
    pub const VERTEX: &str = include_str!("shader/vertex.wgsl");
    /// The entry point `atlas_fragment`, and what a material calls.
    pub const FRAGMENT: &str = include_str!("shader/fragment.wgsl");
}
