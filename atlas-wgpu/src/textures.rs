//! Makes and changes textures, without disturbing the commands that still need them.

use atlas_runtime::PixelRect;
use atlas_runtime::backend::Patch;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::attachments::is_linear_light;
use crate::lease::{Frame, Lease};

/// Not sRGB: colours are premultiplied as sRGB values, and distance fields are no colours.
pub(crate) const PAGE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

#[derive(Debug)]
pub(crate) struct Texture {
    pub(crate) view: TextureView,
    pub(crate) origin: Origin,
    pub(crate) lease: Lease,
}

/// Where a texture's pixels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Uploaded,
    Scratch,
    /// The user's commands: it is a target, or the user's own.
    User,
}

/// What a texture or an attachment holds. `light.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Values = 0,
    Light = 1,
    GroupLight = 2,
}

impl From<Encoding> for f32 {
    fn from(encoding: Encoding) -> Self {
        (encoding as u8).into()
    }
}

impl Texture {
    pub(crate) fn new(texture: &wgpu::Texture, origin: Origin) -> Self {
        Self { view: texture.create_view(&Default::default()), origin, lease: Lease::default() }
    }

    pub(crate) fn encoding(&self) -> Encoding {
        match (is_linear_light(self.view.texture().format()), self.origin) {
            (false, _) => Encoding::Values,
            (true, Origin::Scratch) => Encoding::GroupLight,
            (true, _) => Encoding::Light,
        }
    }

    fn description(&self) -> Description {
        let texture = self.view.texture();
        let size = [texture.width(), texture.height()];
        Description { size, format: texture.format(), origin: self.origin }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Description {
    size: [u32; 2],
    format: TextureFormat,
    origin: Origin,
}

#[derive(Debug)]
pub(crate) struct Textures {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// Those that were replaced, and when. They serve again once they are idle.
    pub(crate) spares: Vec<(Texture, Frame)>,
}

impl Textures {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), spares: Vec::new() }
    }

    /// A texture of these pixels, or without any, one to draw into.
    pub(crate) fn create(&self, size: [u32; 2], rgba: Option<&[u8]>) -> Texture {
        let origin = if rgba.is_some() { Origin::Uploaded } else { Origin::User };
        let texture = self.blank(Description { size, format: PAGE_FORMAT, origin });
        if let Some(rgba) = rgba {
            self.write(&texture, PixelRect::new([0, 0], size), rgba);
        }
        texture
    }

    /// Draws that may not have been submitted keep the old pixels, and a duplicate takes the change.
    pub(crate) fn update(&mut self, texture: &mut Texture, parts: &[Patch], now: Frame) {
        let old = texture.view.texture().clone();
        if self.make_idle(texture, texture.description(), now) {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let new = texture.view.texture().as_image_copy();
            encoder.copy_texture_to_texture(old.as_image_copy(), new, old.size());
            self.queue.submit([encoder.finish()]);
        }
        parts.iter().for_each(|part| self.write(texture, part.rect, &part.rgba));
    }

    /// Makes `texture` one that groups can be drawn into now.
    pub(crate) fn make_scratch(
        &mut self,
        texture: &mut Texture,
        format: TextureFormat,
        now: Frame,
    ) {
        texture.origin = Origin::Scratch;
        self.make_idle(texture, Description { format, ..texture.description() }, now);
    }

    /// Frees the spares that have long been unused.
    pub(crate) fn sweep(&mut self, now: Frame) {
        self.spares.retain(|(_, last_used)| last_used.is_recent(now));
    }

    /// Replaces `texture` unless it is idle and as `wanted`, and tells whether it did.
    fn make_idle(&mut self, texture: &mut Texture, wanted: Description, now: Frame) -> bool {
        let serves = |texture: &Texture| texture.lease.is_idle() && texture.description() == wanted;
        if serves(texture) {
            return false;
        }
        // The latest, so that a surplus grows old.
        let new = match self.spares.iter().rposition(|(spare, _)| serves(spare)) {
            Some(index) => self.spares.remove(index).0,
            None => self.blank(wanted),
        };
        self.spares.push((std::mem::replace(texture, new), now));
        true
    }

    fn blank(&self, Description { size, format, origin }: Description) -> Texture {
        let usage = match origin {
            Origin::Uploaded => TextureUsages::COPY_DST | TextureUsages::COPY_SRC,
            Origin::Scratch | Origin::User => TextureUsages::RENDER_ATTACHMENT,
        };
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("atlas2d"),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Texture::new(&texture, origin)
    }

    fn write(&self, texture: &Texture, rect: PixelRect, rgba: &[u8]) {
        let [x, y, width, height] = rect.to_array();
        let origin = wgpu::Origin3d { x, y, z: 0 };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.view.texture().as_image_copy() },
            rgba,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            extent([width, height]),
        );
    }
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}
