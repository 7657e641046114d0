//! The back end, which gives each pass its encoder.

use atlas_runtime::backend::{Backend, Call, Pass, Patch};
use atlas_runtime::{Color, DrawError};
use wgpu::{Buffer, BufferUsages, CommandEncoder, RenderPass, TextureFormat, TextureView};

use crate::attachments::Attachments;
use crate::lease::Lease;
use crate::objects::{Bound, Objects, constant};
use crate::textures::{Origin, PAGE_FORMAT, Texture};

const STALE: &str = "what fades as one or is masked is drawn before the commands of your pass's \
    encoder, so it cannot show a target or a texture of your own; use `draw_to_view` or \
    `draw_mesh_to_view`, which take the encoder";

/// Where commands go.
pub(crate) enum Destination<'a, 'pass> {
    /// Only textures are made or freed.
    Nowhere,
    /// The screen is this pass. Any other is submitted at once, and so runs before it.
    Pass(&'a mut RenderPass<'pass>, Attachments),
    /// All passes go to this encoder, and the screen is this view.
    View(&'a mut CommandEncoder, &'a TextureView, Attachments),
    /// All passes go to this encoder, and there is no screen.
    Targets(&'a mut CommandEncoder),
}

/// The objects during one draw, which dropping this finishes.
pub(crate) struct Gpu<'a, 'pass> {
    objects: &'a mut Objects,
    destination: Destination<'a, 'pass>,
    /// The open pass, unless that is the user's.
    pass: Option<(RenderPass<'static>, TextureView, Attachments)>,
    /// For the passes that must run before the user's.
    early: Option<CommandEncoder>,
    bound: Option<Bound>,
    leases: Vec<Lease>,
}

impl<'a, 'pass> Gpu<'a, 'pass> {
    pub(crate) fn new(objects: &'a mut Objects, destination: Destination<'a, 'pass>) -> Self {
        let leases = match destination {
            Destination::Nowhere => Vec::new(),
            _ => Vec::from_iter(objects.begin_draw()),
        };
        Self { objects, destination, pass: None, early: None, bound: None, leases }
    }

    fn scratch_format(&self) -> TextureFormat {
        match self.destination {
            Destination::Pass(_, screen) | Destination::View(_, _, screen) => {
                screen.scratch_format()
            }
            Destination::Targets(_) | Destination::Nowhere => PAGE_FORMAT,
        }
    }

    fn open(&mut self, view: &TextureView, attachments: Attachments, clear: Option<Color>) {
        let encoder = match &mut self.destination {
            Destination::View(encoder, ..) | Destination::Targets(encoder) => &mut **encoder,
            Destination::Pass(..) | Destination::Nowhere => self.early.get_or_insert_with(|| {
                self.objects.device.create_command_encoder(&Default::default())
            }),
        };
        let load = clear.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b, a] = color.premultiplied().map(f64::from);
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let color =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("atlas2d"),
            color_attachments: &[Some(color)],
            ..Default::default()
        });
        let attachments = Attachments { depth_stencil: None, ..attachments };
        self.pass = Some((pass.forget_lifetime(), view.clone(), attachments));
    }

    /// Whether the open pass may show `texture`.
    fn check(&self, texture: &Texture) -> Result<(), DrawError> {
        match &self.pass {
            Some((_, view, _)) if view.texture() == texture.view.texture() => {
                Err(DrawError::TargetShowsItself)
            }
            Some(_) if self.early.is_some() && texture.origin == Origin::User => {
                Err(DrawError::Unsupported(STALE))
            }
            _ => Ok(()),
        }
    }
}

impl Drop for Gpu<'_, '_> {
    fn drop(&mut self) {
        self.pass = None;
        self.objects.arena.flush(&self.objects.queue);
        if let Some(early) = self.early.take() {
            self.objects.queue.submit([early.finish()]);
        }
        // An encoder that is never submitted drops its callbacks, which ends the leases too.
        let leases = std::mem::take(&mut self.leases);
        let release = move || drop(leases);
        match &mut self.destination {
            Destination::Pass(pass, Attachments { size: [width, height], .. }) => {
                pass.set_scissor_rect(0, 0, *width, *height);
                pass.on_submitted_work_done(release);
            }
            Destination::View(encoder, ..) | Destination::Targets(encoder) => {
                encoder.on_submitted_work_done(release);
            }
            Destination::Nowhere => {}
        }
    }
}

impl Backend for Gpu<'_, '_> {
    type Texture = Texture;
    type Buffer = Buffer;

    fn create_texture(&mut self, size: [u32; 2], rgba: Option<&[u8]>) -> Texture {
        self.objects.textures.create(size, rgba)
    }

    fn update_texture(&mut self, texture: &mut Texture, parts: &[Patch]) {
        self.objects.textures.update(texture, parts, self.objects.now);
    }

    fn free_texture(&mut self, texture: Texture) {
        self.objects.bindings.forget(&texture.view);
    }

    fn create_buffer(&mut self, records: &[u8]) -> Buffer {
        constant(&self.objects.device, BufferUsages::VERTEX, records)
    }

    fn begin_pass(&mut self, pass: Pass<'_, Texture>, clear: Option<Color>) {
        self.bound = None;
        self.pass = None;
        let texture = match (pass, &mut self.destination) {
            (Pass::Target(texture), _) => texture,
            (Pass::Scratch(texture), _) => {
                let format = self.scratch_format();
                self.objects.textures.make_scratch(texture, format, self.objects.now);
                texture
            }
            (Pass::Screen, &mut Destination::View(_, view, attachments)) => {
                return self.open(view, attachments, clear);
            }
            (Pass::Screen, Destination::Pass(pass, attachments)) => {
                let [width, height] = attachments.size.map(|side| side as f32);
                return pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
            }
            (Pass::Screen, _) => unreachable!("only a draw that has a screen asks for it"),
        };
        self.leases.push(texture.lease.clone());
        self.open(&texture.view, Attachments::of(texture.view.texture()), clear);
    }

    fn draw(&mut self, call: Call<'_, Texture, Buffer>) -> Result<(), DrawError> {
        for texture in call.textures.into_iter().flatten() {
            self.check(texture)?;
        }
        match (&mut self.pass, &mut self.destination) {
            (Some((pass, _, attachments)), _) => {
                self.objects.record(pass, *attachments, call, &mut self.bound, &mut self.leases)
            }
            (None, Destination::Pass(pass, attachments)) => {
                self.objects.record(pass, *attachments, call, &mut self.bound, &mut self.leases)
            }
            (None, _) => unreachable!("a pass has begun"),
        }
    }
}
