//! The GPU's copies of textures.

use std::fmt;

use atlas_runtime::{Patch, Texture, TextureCache, TextureDevice};
use miniquad::{Backend, PassAction, RenderPass, RenderingBackend, TextureId, TextureParams};

/// A page is larger than the device's largest texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageTooLarge {
    /// The page's width and height.
    pub size: [u32; 2],
    /// The longest side that the device takes.
    pub limit: u32,
}

impl fmt::Display for PageTooLarge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: [width, height], limit } = self;
        write!(
            formatter,
            "a page of {width}x{height} exceeds this device's largest texture, {limit}x{limit}; for \
             an atlas, set `max_size = {limit}` in atlas.toml, and `max_pages` if need be; an image \
             must be three pixels smaller than that"
        )
    }
}

impl std::error::Error for PageTooLarge {}

#[derive(Clone, Copy, Debug)]
pub(super) struct GpuTexture {
    pub(super) id: TextureId,
    pub(super) size: [u32; 2],
    origin: Origin,
}

#[derive(Clone, Copy, Debug)]
enum Origin {
    Uploaded,
    Target(RenderPass),
    /// The user made it, and deletes it.
    Borrowed,
}

#[derive(Debug)]
pub(super) struct Textures {
    limit: u32,
    /// Fills unused slots, and colours shapes that come with no page.
    white: GpuTexture,
    cache: TextureCache<GpuTexture>,
}

impl Textures {
    pub(super) fn new(ctx: &mut dyn RenderingBackend, limit: u32) -> Self {
        let id = ctx.new_texture_from_rgba8(1, 1, &[255; 4]);
        let white = GpuTexture { id, size: [1, 1], origin: Origin::Uploaded };
        Self { limit, white, cache: TextureCache::default() }
    }

    /// Deletes the copies of textures that are gone, uploads what the GPU lacks of `textures`, and
    /// returns how many bytes that was.
    pub(super) fn upload<'a>(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        textures: impl IntoIterator<Item = &'a Texture>,
    ) -> Result<usize, PageTooLarge> {
        self.cache.sweep(&mut Gpu(ctx));
        let mut bytes = 0;
        for texture in textures {
            self.check(texture)?;
            bytes += self.cache.upload(&mut Gpu(ctx), texture);
        }
        Ok(bytes)
    }

    /// The pass that draws into the texture of a target. It is made, transparent, on first use.
    pub(super) fn pass(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        texture: &Texture,
    ) -> Result<RenderPass, PageTooLarge> {
        if let Origin::Target(pass) = self.get(Some(texture)).origin {
            return Ok(pass);
        }
        self.check(texture)?;
        let size @ [width, height] = texture.size();
        let id = ctx.new_render_texture(TextureParams { width, height, ..Default::default() });
        let pass = ctx.new_render_pass(id, None);
        ctx.begin_pass(Some(pass), PassAction::clear_color(0.0, 0.0, 0.0, 0.0));
        ctx.end_render_pass();
        self.cache.insert(
            &mut Gpu(ctx),
            texture,
            GpuTexture { id, size, origin: Origin::Target(pass) },
        );
        Ok(pass)
    }

    /// Makes the user's own `id` the copy of `texture`.
    pub(super) fn borrow(
        &mut self,
        ctx: &mut dyn RenderingBackend,
        texture: &Texture,
        id: TextureId,
    ) {
        let copy = GpuTexture { id, size: texture.size(), origin: Origin::Borrowed };
        self.cache.insert(&mut Gpu(ctx), texture, copy);
    }

    fn check(&self, texture: &Texture) -> Result<(), PageTooLarge> {
        let size @ [width, height] = texture.size();
        if width.max(height) > self.limit {
            return Err(PageTooLarge { size, limit: self.limit });
        }
        Ok(())
    }

    /// The copy to bind to a slot, once its texture has been uploaded.
    pub(super) fn get(&self, texture: Option<&Texture>) -> GpuTexture {
        *texture.and_then(|texture| self.cache.get(texture)).unwrap_or(&self.white)
    }

    pub(super) fn unload(&mut self, ctx: &mut dyn RenderingBackend, texture: &Texture) {
        self.cache.remove(&mut Gpu(ctx), texture);
    }

    pub(super) fn delete(mut self, ctx: &mut dyn RenderingBackend) {
        self.cache.clear(&mut Gpu(ctx));
        Gpu(ctx).delete(self.white);
    }
}

struct Gpu<'a>(&'a mut dyn RenderingBackend);

impl TextureDevice for Gpu<'_> {
    type Handle = GpuTexture;

    fn create(&mut self, whole: Patch) -> GpuTexture {
        let size @ [width, height] = whole.rect.size();
        let id = self.0.new_texture_from_rgba8(width as u16, height as u16, &whole.rgba);
        GpuTexture { id, size, origin: Origin::Uploaded }
    }

    fn update(&mut self, copy: &mut GpuTexture, part: Patch) {
        let [x, y, width, height] = part.rect.to_array().map(|length| length as i32);
        self.0.texture_update_part(copy.id, x, y, width, height, &part.rgba);
    }

    fn delete(&mut self, copy: GpuTexture) {
        // miniquad remembers what is bound by name, and OpenGL hands a deleted name out again.
        // On OpenGL, this call only makes it forget.
        if self.0.info().backend == Backend::OpenGl {
            self.0.commit_frame();
        }
        match copy.origin {
            Origin::Uploaded => self.0.delete_texture(copy.id),
            Origin::Target(pass) => self.0.delete_render_pass(pass),
            Origin::Borrowed => {}
        }
    }
}
