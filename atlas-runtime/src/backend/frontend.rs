//! All of a renderer that does not depend on its graphics API.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use super::call::{Backend, Expansion, Pass};
use super::error::DrawError;
use super::layers::{Layers, Views};
use super::loader::Pages;
use super::mesh::{KeptRun, Mesh, Meshes};
use super::painter::{Expander, Painter, PassInfo};
use super::textures::{Textures, bytes_of};
use crate::batch::Batch;
use crate::batch::blend::Blend;
use crate::batch::run::Run;
use crate::geometry::camera::Camera;
use crate::geometry::color::Color;
use crate::geometry::quad::Quad;
use crate::geometry::transform::Transform;
use crate::image::target::Target;
use crate::image::{Alpha, Filter, Image};
use crate::texture::TextureId;

/// What drawing took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The quads drawn.
    pub quads: usize,
    /// The draw calls made.
    pub draw_calls: usize,
    /// The further passes that faded and masked groups took.
    pub group_passes: usize,
    /// The bytes of pixels sent to the GPU.
    pub uploaded_bytes: usize,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.quads += other.quads;
        self.draw_calls += other.draw_calls;
        self.group_passes += other.group_passes;
        self.uploaded_bytes += other.uploaded_bytes;
    }
}

/// What a [`Frontend`] draws into.
#[derive(Clone, Copy, Debug)]
pub enum Surface<'a> {
    /// The back end's [`Pass::Screen`].
    Screen {
        /// Its width and height in pixels.
        size: [u32; 2],
        /// Whether it has several samples in a pixel.
        is_multisampled: bool,
    },
    /// A target.
    Target(&'a Target),
}

/// Draws batches and meshes with a [`Backend`], and owns the textures and buffers that it makes.
#[derive(Debug)]
pub struct Frontend<Texture, Buffer> {
    drawer: Drawer<Texture>,
    meshes: Meshes<Buffer>,
    /// What a translucent mesh is drawn into first.
    mesh_layer: Option<Target>,
}

#[derive(Debug)]
struct Drawer<Texture> {
    textures: Textures<Texture>,
    expander: Expander,
    layers: Layers,
    /// A run that shows groups, once those have their places.
    resolved: Vec<Quad>,
}

/// A batch, and how it is seen.
struct Scene<'a, Buffer> {
    batch: &'a Batch,
    camera: Option<Camera>,
    tint: Color,
    time: f32,
    /// Of a mesh.
    kept: &'a mut [KeptRun<Buffer>],
    /// Whether it is drawn into a scratch target.
    is_layer: bool,
}

impl<Texture, Buffer> Frontend<Texture, Buffer> {
    /// For a device whose textures have sides of up to `max_texture_side`.
    pub fn new(max_texture_side: u32, expansion: Expansion) -> Self {
        let drawer = Drawer {
            textures: Textures::new(max_texture_side),
            expander: Expander::new(expansion),
            layers: Layers::default(),
            resolved: Vec::new(),
        };
        Self { drawer, meshes: Meshes::new(), mesh_layer: None }
    }

    /// How quads are expanded.
    pub fn expansion(&self) -> Expansion {
        self.drawer.expander.expansion
    }

    /// Draws `batch` over what `surface` holds. The last pass is left for the caller to end.
    pub fn draw(
        &mut self,
        backend: &mut impl Backend<Texture = Texture, Buffer = Buffer>,
        surface: Surface<'_>,
        batch: &Batch,
    ) -> Result<Stats, DrawError> {
        self.meshes.sweep(backend);
        let (time, reloaded) = (batch.time(), batch.reloaded());
        let batch = reloaded.as_deref().unwrap_or(batch);
        let scene =
            Scene { batch, camera: None, tint: Color::WHITE, time, kept: &mut [], is_layer: false };
        self.drawer.draw(backend, surface, scene)
    }

    /// Draws `mesh` through `camera` likewise.
    pub fn draw_mesh(
        &mut self,
        backend: &mut impl Backend<Texture = Texture, Buffer = Buffer>,
        surface: Surface<'_>,
        mesh: &Mesh,
        camera: Camera,
    ) -> Result<Stats, DrawError> {
        self.meshes.sweep(backend);
        let (batch, position) =
            (&mesh.batch(), [0, 1].map(|it| camera.position[it] - mesh.offset[it]));
        let (camera, kept) = (Some(Camera { position, ..camera }), self.meshes.runs(batch));
        let mut scene =
            Scene { batch, camera, tint: mesh.tint, time: mesh.time, kept, is_layer: false };
        // It fades as one picture, unless it blends with what lies behind it.
        if mesh.tint.a == u8::MAX || batch.runs().any(|run| run.blend() != Blend::Normal) {
            return self.drawer.draw(backend, surface, scene);
        }
        check_apart(surface, batch)?;
        let size = surface.size();
        self.mesh_layer.take_if(|layer| layer.size() != size);
        let layer =
            self.mesh_layer.get_or_insert_with(|| Target::new(size).with_filter(Filter::Nearest));
        (scene.tint.a, scene.is_layer) = (u8::MAX, true);
        let mut stats = self.drawer.draw(backend, Surface::Target(layer), scene)?;
        let mut faded = Batch::new();
        faded.image(layer, Transform::default().tint(Color { a: mesh.tint.a, ..Color::WHITE }));
        stats += Stats { group_passes: 1, ..self.draw(backend, surface, &faded)? };
        Ok(stats)
    }

    /// Copies the records of `mesh` to the device now, and not when it is first drawn.
    pub fn upload_mesh(
        &mut self,
        backend: &mut impl Backend<Texture = Texture, Buffer = Buffer>,
        mesh: &Mesh,
        is_multisampled: bool,
    ) {
        self.meshes.sweep(backend);
        let (batch, mut views) = (mesh.batch(), Views::new(None));
        for (run, kept) in
            batch.runs().zip(self.meshes.runs(&batch)).filter(|(run, _)| !run.shows_groups())
        {
            self.drawer.expander.keep(backend, run, kept, *views.of(&run), is_multisampled);
        }
    }

    /// Begins a pass that fills `surface` with one colour.
    pub fn clear(
        &mut self,
        backend: &mut impl Backend<Texture = Texture, Buffer = Buffer>,
        surface: Surface<'_>,
        color: Color,
    ) -> Result<(), DrawError> {
        self.drawer.begin(backend, surface, Some(color))
    }

    /// An image that shows one of the back end's own textures.
    ///
    /// # Panics
    /// If a side is zero or above 16,383.
    #[track_caller]
    pub fn image(
        &mut self,
        backend: &mut impl Backend<Texture = Texture, Buffer = Buffer>,
        texture: Texture,
        size: [u32; 2],
        alpha: Alpha,
    ) -> Image {
        let image = Image::external(size, alpha);
        self.drawer.textures.insert(backend, image.texture(), texture, size, None);
        image
    }

    /// Decodes `pages` on another thread, where there are threads. For an atlas, it waits and uploads
    /// as many as the budget holds. For a sprite it returns at once, and a later draw uploads the page.
    pub fn preload(
        &mut self,
        backend: &mut impl Backend<Texture = Texture, Buffer = Buffer>,
        pages: impl Into<Pages>,
    ) -> Result<Stats, DrawError> {
        let (pages, textures) = (pages.into(), &mut self.drawer.textures);
        let mut stats = Stats { uploaded_bytes: textures.catch_up(backend), ..Stats::default() };
        let mut room = textures.budget;
        for texture in pages.textures() {
            let Some(rest) = room.checked_sub(bytes_of(texture.size())) else { continue };
            room = rest;
            textures.request(texture.clone())?;
            while pages.is_whole() && textures.get(texture.id()).is_none() {
                stats.uploaded_bytes += textures.receive(backend);
            }
        }
        Ok(stats)
    }

    /// Whether drawing `pages` would decode nothing.
    pub fn is_loaded(&self, pages: impl Into<Pages>) -> bool {
        pages
            .into()
            .textures()
            .iter()
            .all(|texture| self.drawer.textures.get(texture.id()).is_some())
    }

    /// Frees `pages`, on the device and in memory.
    pub fn unload(
        &mut self,
        backend: &mut impl Backend<Texture = Texture, Buffer = Buffer>,
        pages: impl Into<Pages>,
    ) {
        let textures = pages.into().all_textures();
        for texture in &textures {
            self.drawer.textures.loader.cancel(texture);
            texture.release_pixels();
        }
        let ids: BTreeSet<TextureId> = textures.iter().map(|texture| texture.id()).collect();
        self.drawer.textures.free(backend, |id| ids.contains(&id));
    }

    /// From the next draw on, frees the textures that have been unused for longest whenever all would
    /// take more than `bytes`. They come back when they are drawn. Targets, and what one batch needs
    /// at once, always stay. At first there is no limit.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.drawer.textures.budget = bytes;
    }

    /// That of [`Self::set_memory_budget`].
    pub fn memory_budget(&self) -> usize {
        self.drawer.textures.budget
    }

    /// What its textures take on the device now.
    pub fn texture_bytes(&self) -> usize {
        self.drawer.textures.bytes()
    }

    /// Frees every texture and buffer.
    pub fn destroy(mut self, backend: &mut impl Backend<Texture = Texture, Buffer = Buffer>) {
        self.drawer.textures.free(backend, |_| true);
        self.meshes.free(backend, |_| true);
    }
}

impl<Texture> Drawer<Texture> {
    fn draw<Device: Backend<Texture = Texture>>(
        &mut self,
        backend: &mut Device,
        surface: Surface<'_>,
        scene: Scene<'_, Device::Buffer>,
    ) -> Result<Stats, DrawError> {
        let Scene { batch, camera, tint, time, kept, is_layer } = scene;
        check_apart(surface, batch)?;
        let uploaded_bytes = self.textures.prepare(backend, batch.resources.textures())?;
        let (mut stats, mut views) =
            (Stats { uploaded_bytes, ..Stats::default() }, Views::new(camera));
        let hue = Color { a: u8::MAX, ..tint };
        self.layers.plan(batch, &mut views, surface.size(), self.textures.limit, hue)?;
        let Self { textures, expander, layers, resolved } = self;
        for scratch in layers.scratches() {
            let target = scratch.target.as_ref().expect("one that is used has a target");
            let handle = textures.attachment(backend, target.texture())?;
            backend.begin_pass(Pass::Scratch(handle), Some(Color::TRANSPARENT));
            let pass =
                PassInfo { size: target.size(), is_multisampled: false, tint: Color::WHITE, time };
            let (mut painter, mut views) =
                (Painter { backend, textures, expander, pass }, Views::new(None));
            for run in scratch.list.runs(&scratch.resources) {
                stats += draw_run(&mut painter, layers, resolved, run, &mut views, None)?;
            }
            stats.group_passes += 1;
        }

        match surface {
            Surface::Target(target) if is_layer => {
                let handle = self.textures.attachment(backend, target.texture())?;
                backend.begin_pass(Pass::Scratch(handle), Some(Color::TRANSPARENT));
            }
            _ => self.begin(backend, surface, None)?,
        }
        let Self { textures, expander, layers, resolved } = self;
        let is_multisampled = matches!(surface, Surface::Screen { is_multisampled: true, .. });
        let pass = PassInfo { size: surface.size(), is_multisampled, tint, time };
        let (mut painter, mut kept) =
            (Painter { backend, textures, expander, pass }, kept.iter_mut());
        for run in batch.runs() {
            stats += draw_run(&mut painter, layers, resolved, run, &mut views, kept.next())?;
        }
        layers.clear();
        Ok(stats)
    }

    fn begin(
        &mut self,
        backend: &mut impl Backend<Texture = Texture>,
        surface: Surface<'_>,
        clear: Option<Color>,
    ) -> Result<(), DrawError> {
        let pass = match surface {
            Surface::Screen { .. } => Pass::Screen,
            Surface::Target(it) => Pass::Target(&*self.textures.attachment(backend, it.texture())?),
        };
        backend.begin_pass(pass, clear);
        Ok(())
    }
}

fn draw_run<Device: Backend>(
    painter: &mut Painter<'_, Device>,
    layers: &Layers,
    resolved: &mut Vec<Quad>,
    mut run: Run<'_>,
    views: &mut Views,
    kept: Option<&mut KeptRun<Device::Buffer>>,
) -> Result<Stats, DrawError> {
    let (view, mut stats) = (views.of(&run), Stats { quads: run.quads.len(), ..Stats::default() });
    if !run.shows_groups() {
        stats.draw_calls = painter.draw(run, *view, TextureId::NONE, kept)?;
        return Ok(stats);
    }
    // Groups are tinted already, so the other quads get the tint's colour one by one.
    let tint = painter.pass.tint;
    painter.pass.tint = Color { a: tint.a, ..Color::WHITE };
    while !run.quads.is_empty() {
        let scratch = layers.resolve(&run, view, Color { a: u8::MAX, ..tint }, resolved);
        let first = Run { quads: resolved, ..run.part(0, resolved.len()) };
        stats.draw_calls += painter.draw(first, *view, scratch, None)?;
        run = run.part(resolved.len(), run.quads.len());
    }
    painter.pass.tint = tint;
    Ok(stats)
}

fn check_apart(surface: Surface<'_>, batch: &Batch) -> Result<(), DrawError> {
    match surface {
        Surface::Target(target) if batch.resources.textures().any(|it| it == target.texture()) => {
            Err(DrawError::TargetShowsItself)
        }
        _ => Ok(()),
    }
}

impl Surface<'_> {
    fn size(self) -> [u32; 2] {
        match self {
            Self::Screen { size, .. } => size,
            Self::Target(target) => target.size(),
        }
    }
}
