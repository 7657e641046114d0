//! The GPU's copies of textures.

use std::fmt;

use atlas_runtime::{Patch, PixelRect, Texture, TextureCache, TextureDevice};
use wgpu::{TextureUsages, TextureView};

/// A page or a target is larger than the device's largest texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageTooLarge {
    /// Its width and height.
    pub size: [u32; 2],
    /// The longest side that the device takes.
    pub limit: u32,
}

impl fmt::Display for PageTooLarge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: [width, height], limit } = self;
        write!(
            formatter,
            "a page of {width}x{height} exceeds this device's largest texture, {limit}x{limit}; \
             request a higher `max_texture_dimension_2d`, or for an atlas, set `max_size = {limit}` \
             in atlas.toml, and `max_pages` if need be"
        )
    }
}

impl std::error::Error for PageTooLarge {}

#[derive(Debug)]
pub(crate) struct Textures {
    gpu: Gpu,
    /// Fills unused slots, and colours shapes that come with no page.
    white: TextureView,
    cache: TextureCache<TextureView>,
}

impl Textures {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu { device: device.clone(), queue: queue.clone(), is_duplicated: false };
        let white = gpu.blank([1, 1], TextureUsages::COPY_DST);
        gpu.write(&white, PixelRect::new([0, 0], [1, 1]), &[255; 4]);
        Self { gpu, white, cache: TextureCache::default() }
    }

    /// Deletes the copies of textures that are gone, and uploads what the GPU lacks of `textures`.
    pub(crate) fn upload<'a>(
        &mut self,
        textures: impl IntoIterator<Item = &'a Texture>,
    ) -> Result<(), PageTooLarge> {
        self.cache.sweep(&mut self.gpu);
        for texture in textures {
            self.check(texture)?;
            self.cache.upload(&mut self.gpu, texture);
            self.gpu.is_duplicated = false;
        }
        Ok(())
    }

    /// The copy that a target is drawn into. It is made, transparent, on first use.
    pub(crate) fn attachment(&mut self, texture: &Texture) -> Result<TextureView, PageTooLarge> {
        if !self.get(Some(texture)).texture().usage().contains(TextureUsages::RENDER_ATTACHMENT) {
            self.check(texture)?;
            self.insert(texture, self.gpu.blank(texture.size(), TextureUsages::RENDER_ATTACHMENT));
        }
        Ok(self.get(Some(texture)).clone())
    }

    pub(crate) fn insert(&mut self, texture: &Texture, copy: TextureView) {
        self.cache.insert(&mut self.gpu, texture, copy);
    }

    pub(crate) fn remove(&mut self, texture: &Texture) {
        self.cache.remove(&mut self.gpu, texture);
    }

    /// The copy to bind to a slot, once its texture has been uploaded.
    pub(crate) fn get(&self, texture: Option<&Texture>) -> &TextureView {
        texture.and_then(|texture| self.cache.get(texture)).unwrap_or(&self.white)
    }

    fn check(&self, texture: &Texture) -> Result<(), PageTooLarge> {
        let size @ [width, height] = texture.size();
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        if width.max(height) > limit { Err(PageTooLarge { size, limit }) } else { Ok(()) }
    }
}

#[derive(Debug)]
struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// Whether the texture that is being uploaded has a copy that no draw has used.
    is_duplicated: bool,
}

impl Gpu {
    const PAGE: TextureUsages = TextureUsages::COPY_DST.union(TextureUsages::COPY_SRC);

    fn duplicate(&self, old: &wgpu::Texture) -> TextureView {
        let new = self.blank([old.width(), old.height()], Self::PAGE);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(
            old.as_image_copy(),
            new.texture().as_image_copy(),
            old.size(),
        );
        self.queue.submit([encoder.finish()]);
        new
    }

    fn blank(&self, size: [u32; 2], usage: TextureUsages) -> TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("atlas2d"),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            // Not sRGB: colours are premultiplied as sRGB values, and distance fields are no colours.
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    fn write(&self, copy: &TextureView, rect: PixelRect, rgba: &[u8]) {
        let [x, y, width, height] = rect.to_array();
        let origin = wgpu::Origin3d { x, y, z: 0 };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..copy.texture().as_image_copy() },
            rgba,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            extent([width, height]),
        );
    }
}

impl TextureDevice for Gpu {
    type Handle = TextureView;

    fn create(&mut self, whole: Patch) -> TextureView {
        let copy = self.blank(whole.rect.size(), Self::PAGE);
        self.write(&copy, whole.rect, &whole.rgba);
        copy
    }

    /// The queue's writes land before any draw that has not been submitted yet, and nothing tells
    /// whether there is one. So those keep the old texture, and the change goes into a duplicate.
    fn update(&mut self, copy: &mut TextureView, part: Patch) {
        if !std::mem::replace(&mut self.is_duplicated, true) {
            *copy = self.duplicate(copy.texture());
        }
        self.write(copy, part.rect, &part.rgba);
    }

    /// Dropping frees it once the commands that use it have run.
    fn delete(&mut self, _: TextureView) {}
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}
