//! Divides a batch into draw calls, and gives each texture a slot in its call.
//!
//! The last run is open. A quad joins it if its texture has a slot there or can get one; otherwise,
//! or when the state changes, another run opens.

use crate::geometry::camera::Camera;
use crate::geometry::pixel_rect::PixelRect;
use crate::geometry::quad::Quad;
use crate::geometry::rect::Rect;
use crate::texture::{Texture, TextureId};

/// Consecutive quads that one draw call can take.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    /// Never empty.
    pub quads: &'a [Quad],
    header: &'a Header,
    camera: &'a Camera,
}

impl<'a> Run<'a> {
    /// The most textures that one run uses.
    pub const MAX_PAGES: usize = 4;

    /// The textures, in the order of [`Mode::slot`](crate::Mode::slot). A run of shapes alone has
    /// none, and its texels count as white.
    pub fn pages(&self) -> impl Iterator<Item = &'a Texture> + use<'a> {
        self.header.textures.iter().flatten()
    }

    /// The camera that the quads are seen through.
    pub fn camera(&self) -> Camera {
        *self.camera
    }

    /// The same quads, seen through another camera.
    #[must_use]
    pub fn through(self, camera: &'a Camera) -> Self {
        Self { camera, ..self }
    }

    /// The rectangle of the world outside which nothing is drawn.
    pub fn clip_rect(&self) -> Option<Rect> {
        self.header.state.clip
    }

    /// The pixels that may be drawn on, in a target of this size.
    pub fn scissor(&self, target_size: [u32; 2]) -> PixelRect {
        let whole = PixelRect::new([0, 0], target_size);
        self.clip_rect().map_or(whole, |clip| whole.intersection(self.camera.pixels_of(clip)))
    }

    /// Whether any quad has a [`sharpness`](crate::Mode::sharpness). If none has, a simpler shader
    /// will do.
    pub fn has_distance_fields(&self) -> bool {
        self.header.has_distance_fields
    }
}

/// What the user sets, and all quads of a run share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct State {
    pub(super) camera: Camera,
    pub(super) clip: Option<Rect>,
}

#[derive(Clone, Debug, Default)]
struct Header {
    /// The index of the first quad.
    start: usize,
    state: State,
    textures: [Option<Texture>; Run::MAX_PAGES],
    has_distance_fields: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Runs {
    finished: Vec<Header>,
    open: Header,
    /// The texture in slot 0 of the open run, kept here so that checking it follows no pointer.
    first_texture: TextureId,
}

impl Default for Runs {
    fn default() -> Self {
        Self { finished: Vec::new(), open: Header::default(), first_texture: TextureId::NONE[1] }
    }
}

impl Runs {
    /// Keeps only the camera.
    pub(super) fn clear(&mut self) {
        self.finished.clear();
        let state = State { camera: self.open.state.camera, ..State::default() };
        self.reopen(Header { state, ..Header::default() });
    }

    pub(super) fn iter<'a>(&'a self, quads: &'a [Quad]) -> impl Iterator<Item = Run<'a>> {
        let headers = self.finished.iter().chain([&self.open]);
        let ends = headers.clone().skip(1).map(|next| next.start).chain([quads.len()]);
        let runs = headers.zip(ends).map(|(header, end)| Run {
            quads: &quads[header.start..end],
            header,
            camera: &header.state.camera,
        });
        runs.filter(|run| !run.quads.is_empty())
    }

    #[inline(always)]
    pub(super) fn state(&self) -> &State {
        &self.open.state
    }

    pub(super) fn set_state(&mut self, state: State, quad_count: usize) {
        if state == self.open.state {
            return;
        }
        // A state that nothing was drawn under must not cost a draw call.
        let is_unused = self.open.start == quad_count;
        match self.finished.pop_if(|last| is_unused && last.state == state) {
            Some(last) => drop(self.reopen(last)),
            None => self.start(state, quad_count),
        }
    }

    pub(super) fn note_distance_field(&mut self) {
        self.open.has_distance_fields = true;
    }

    #[inline(always)]
    pub(super) fn is_in_first_slot(&self, texture: TextureId) -> bool {
        self.first_texture == texture
    }

    /// The slot of `texture` for the next quad, in a new run if the open one has no room for it.
    pub(super) fn slot(&mut self, texture: &Texture, quads: &mut [Quad]) -> u8 {
        let is_usable = |bound: &Option<Texture>| bound.as_ref().is_none_or(|it| it == texture);
        let slot = self.open.textures.iter().position(is_usable).unwrap_or_else(|| {
            self.start(self.open.state, quads.len());
            0
        });
        if self.open.textures[slot].is_none() {
            self.open.textures[slot] = Some(texture.clone());
            if slot == 0 {
                self.first_texture = texture.id();
                // All quads so far are shapes, which were waiting for a white texel.
                for quad in &mut quads[self.open.start..] {
                    quad.texels = self.white_texels();
                }
            }
        }
        slot as u8
    }

    /// The centre of the white texel in slot 0.
    pub(super) fn white_texels(&self) -> [u16; 4] {
        let white = self.open.textures[0].as_ref().map_or([0, 0], Texture::white);
        let [x, y] = white.map(|texel| ((f32::from(texel) + 0.5) * Quad::SUBTEXELS) as u16);
        [x, y, x, y]
    }

    fn start(&mut self, state: State, start: usize) {
        let closed = self.reopen(Header { start, state, ..Header::default() });
        if closed.start < start {
            self.finished.push(closed);
        }
    }

    /// Makes `header` the open run, and returns the one that was.
    fn reopen(&mut self, header: Header) -> Header {
        self.first_texture = header.textures[0].as_ref().map_or(TextureId::NONE[1], Texture::id);
        std::mem::replace(&mut self.open, header)
    }
}
