//! Why a batch was not drawn as it is.

use std::fmt;

use crate::material::ShaderError;

/// Why a renderer could not draw a batch as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawError {
    /// A page or a target is larger than the device's largest texture.
    PageTooLarge(PageTooLarge),
    /// The device did not compile or link a shader: ours, or that of an
    /// [unchecked](crate::Material::unchecked) material.
    Shader(ShaderError),
    /// The batch shows the target that it is drawn into.
    TargetShowsItself,
    /// The batch has a material, which needs a GPU. It was drawn as if it had none.
    MaterialSkipped,
    /// The renderer cannot do this, for the reason given.
    Unsupported(&'static str),
}

/// A texture that the device does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageTooLarge {
    /// Its width and height.
    pub size: [u32; 2],
    /// The longest side that the device takes.
    pub limit: u32,
}

impl fmt::Display for DrawError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PageTooLarge(PageTooLarge { size: [width, height], limit }) => write!(
                formatter,
                "a page of {width}x{height} exceeds this device's largest texture, {limit}x{limit}; \
                 for an atlas, set `max_size = {limit}` in atlas.toml, and `max_pages` if need be; an \
                 image must be two pixels smaller than that"
            ),
            Self::Shader(error) => error.fmt(formatter),
            Self::TargetShowsItself => {
                formatter.write_str("a target cannot be drawn into itself; use a second one")
            }
            Self::MaterialSkipped => formatter
                .write_str("the software renderer runs no shaders, and drew without the material"),
            Self::Unsupported(reason) => formatter.write_str(reason),
        }
    }
}

impl std::error::Error for DrawError {}

impl From<ShaderError> for DrawError {
    fn from(error: ShaderError) -> Self {
        Self::Shader(error)
    }
}
