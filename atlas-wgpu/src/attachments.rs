//! The description of a render pass.

use wgpu::TextureFormat;

/// What a render pass draws into, which wgpu's pass does not tell.
///
/// ```no_run
/// # use atlas_wgpu::Attachments;
/// # fn run(color: &wgpu::Texture, depth: &wgpu::Texture) {
/// let with_depth = Attachments { depth_stencil: Some(depth.format()), ..Attachments::of(color) };
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attachments {
    /// The width and height in pixels.
    pub size: [u32; 2],
    /// The format of the view that is the pass's one colour attachment.
    pub format: TextureFormat,
    /// The samples in each pixel.
    pub sample_count: u32,
    /// The format of the depth and stencil attachment, which is neither tested nor written.
    pub depth_stencil: Option<TextureFormat>,
    /// Whether the attachment takes linear light, as sRGB and floating-point formats do.
    ///
    /// An opaque pixel that replaces another looks the same either way. If this is set, all blending
    /// is in linear light. If not, it is of sRGB values, as in the other renderers and in most paint programs.
    pub linear_light: bool,
}

impl Attachments {
    /// One colour attachment, without multisampling.
    pub fn new(size: [u32; 2], format: TextureFormat) -> Self {
        let linear_light = is_linear_light(format);
        Self { size, format, sample_count: 1, depth_stencil: None, linear_light }
    }

    /// A pass that draws into `texture`, through a view of the texture's own format. With
    /// multisampling, give the multisampled texture, and not the one that it resolves to.
    pub fn of(texture: &wgpu::Texture) -> Self {
        let plain = Self::new([texture.width(), texture.height()], texture.format());
        Self { sample_count: texture.sample_count(), ..plain }
    }

    /// The format in which groups blend as they would here: with the same curve and the same ceiling.
    pub(crate) fn scratch_format(self) -> TextureFormat {
        match (self.linear_light, is_float(self.format)) {
            (false, _) => TextureFormat::Rgba8Unorm,
            (true, false) => TextureFormat::Rgba8UnormSrgb,
            (true, true) => TextureFormat::Rgba16Float,
        }
    }
}

/// Whether shaders read and write linear light in this format.
pub(crate) fn is_linear_light(format: TextureFormat) -> bool {
    format.has_srgb_suffix() || is_float(format)
}

fn is_float(format: TextureFormat) -> bool {
    use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    matches!(format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
}
