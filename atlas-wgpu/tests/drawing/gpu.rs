//! Draws into a texture, and reads it back.

use std::sync::LazyLock;

use atlas_runtime::{Alpha, Batch, Bitmap, Color};
use atlas_wgpu::{Attachments, Renderer};
use wgpu::{TextureFormat, TextureUsages};

/// A row of it is a whole number of wgpu's 256 bytes.
pub(crate) const SIZE: [u32; 2] = [64, 56];
pub(crate) const BACKGROUND: Color = Color::hex(0x406080);
pub(crate) const AMBER: Color = Color::rgba(255, 200, 40, 180);

/// With the limits of WebGL 2, which are the lowest.
pub(crate) static GPU: LazyLock<(wgpu::Device, wgpu::Queue)> = LazyLock::new(|| {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()));
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    pollster::block_on(adapter.expect("a Vulkan driver").request_device(&descriptor)).unwrap()
});

pub(crate) fn texture(format: TextureFormat, sample_count: u32) -> wgpu::Texture {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    GPU.0.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: if sample_count == 1 { usage | TextureUsages::COPY_SRC } else { usage },
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

pub(crate) struct Screen {
    pub(crate) renderer: Renderer,
    pub(crate) encoder: wgpu::CommandEncoder,
    pub(crate) color: wgpu::Texture,
    pub(crate) depth: Option<wgpu::Texture>,
    multisampled: Option<wgpu::Texture>,
}

impl Screen {
    pub(crate) fn new(format: TextureFormat, sample_count: u32) -> Self {
        Self {
            renderer: Renderer::new(&GPU.0, &GPU.1),
            encoder: GPU.0.create_command_encoder(&Default::default()),
            color: texture(format, 1),
            depth: None,
            multisampled: (sample_count > 1).then(|| texture(format, sample_count)),
        }
    }

    pub(crate) fn plain() -> Self {
        Self::new(TextureFormat::Rgba8Unorm, 1)
    }

    /// Draws the background and then `batch` in one pass, and submits it.
    pub(crate) fn draw(&mut self, batch: &Batch) {
        self.in_pass(|renderer, pass, attachments| renderer.draw(pass, attachments, batch))
            .unwrap();
        self.submit();
    }

    /// Records a pass that draws the background, and then whatever `draw` does.
    pub(crate) fn in_pass<T>(
        &mut self,
        draw: impl FnOnce(&mut Renderer, &mut wgpu::RenderPass<'_>, Attachments) -> T,
    ) -> T {
        let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
        let drawn = self.multisampled.as_ref().unwrap_or(&self.color);
        let (resolved, depth) = (view(&self.color), self.depth.as_ref().map(view));
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view(drawn),
                depth_slice: None,
                resolve_target: self.multisampled.is_some().then_some(&resolved),
                ops: Default::default(),
            })],
            depth_stencil_attachment: depth.as_ref().map(|view| {
                let depth_ops = Some(Default::default());
                wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
            }),
            ..Default::default()
        });
        let depth_stencil = self.depth.as_ref().map(wgpu::Texture::format);
        let attachments = Attachments { depth_stencil, ..Attachments::of(drawn) };
        let mut background = Batch::new();
        background.rect([0.0, 0.0, 99.0, 99.0], BACKGROUND);
        self.renderer.draw(&mut pass, attachments, &background).unwrap();
        draw(&mut self.renderer, &mut pass, attachments)
    }

    pub(crate) fn picture(&mut self, batch: &Batch) -> Bitmap {
        self.draw(batch);
        self.read()
    }

    /// Submits what has been recorded, and gives the sRGB values that result.
    pub(crate) fn read(&mut self) -> Bitmap {
        if self.color.format() == TextureFormat::Rgba16Float {
            self.submit();
            let mut plain = Self::plain();
            let image = plain.renderer.image(&self.color, Alpha::Straight);
            return plain.picture(&batch(|it| it.image(&image, [0.0, 0.0])));
        }
        let buffer = GPU.0.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * SIZE[0] * SIZE[1]).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE[0]), ..Default::default() };
        let copy = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        self.encoder.copy_texture_to_buffer(self.color.as_image_copy(), copy, self.color.size());
        self.submit();
        // Another test's thread may be the one that runs the callback.
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
        GPU.0.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        mapped.recv().unwrap().unwrap();
        Bitmap::from_premultiplied(SIZE, buffer.get_mapped_range(..).unwrap().to_vec())
    }

    pub(crate) fn submit(&mut self) {
        let next = GPU.0.create_command_encoder(&Default::default());
        GPU.1.submit([std::mem::replace(&mut self.encoder, next).finish()]);
    }
}

pub(crate) fn batch(fill: impl FnOnce(&mut Batch)) -> Batch {
    let mut batch = Batch::new();
    fill(&mut batch);
    batch
}
