//! Divides a batch into draw calls, and gives each texture a slot in its call.
//!
//! The last run is open. A quad joins it if its texture has a slot there or can get one; otherwise,
//! or when the state changes, another run opens.

use super::run::{Header, Needs, Run, State};
use crate::geometry::facet::Facet;
use crate::geometry::quad::{Mode, Quad};
use crate::texture::{Texture, TextureId};

#[derive(Clone, Debug)]
pub(super) struct Runs {
    finished: Vec<Header>,
    open: Header,
    /// The texture that was drawn from last, kept here so that checking it follows no pointer. Under
    /// a state in which sprites become facets, it is no texture's.
    last_texture: TextureId,
    last_slot: u8,
}

impl Default for Runs {
    fn default() -> Self {
        Self {
            finished: Vec::new(),
            open: Header::default(),
            last_texture: TextureId::NONE[1],
            last_slot: 0,
        }
    }
}

impl Runs {
    /// Keeps only the camera.
    pub(super) fn clear(&mut self) {
        self.finished.clear();
        let state = State { camera: self.open.state.camera, ..State::default() };
        self.reopen(Header { state, ..Header::default() });
    }

    pub(super) fn iter<'a>(
        &'a self,
        quads: &'a [Quad],
        facets: &'a [Facet],
    ) -> impl Iterator<Item = Run<'a>> {
        let headers = self.finished.iter().chain([&self.open]);
        let ends = headers.clone().skip(1).map(|next| next.start).chain([quads.len()]);
        let runs = headers.zip(ends).map(|(header, end)| Run {
            quads: &quads[header.start..end],
            facets,
            header,
            camera: &header.state.camera,
        });
        runs.filter(|run| !run.quads.is_empty())
    }

    /// Forgets the quads from `first` on, and adds the headers that they had to `removed`.
    pub(super) fn truncate(&mut self, first: usize, removed: &mut Vec<Header>) {
        while self.open.start > first {
            let previous = self.finished.pop().expect("the first run starts at the first quad");
            removed.push(self.reopen(previous));
        }
        removed.push(self.open.clone());
        removed.reverse();
    }

    #[inline(always)]
    pub(super) fn open(&self) -> &Header {
        &self.open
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

    /// Those of the open run.
    #[inline(always)]
    pub(super) fn needs(&mut self) -> &mut Needs {
        &mut self.open.needs
    }

    #[inline(always)]
    pub(super) fn is_last_texture(&self, texture: TextureId) -> bool {
        self.last_texture == texture
    }

    #[inline(always)]
    pub(super) fn last_slot(&self) -> u8 {
        self.last_slot
    }

    /// The slot of `texture` for the next quad, in a new run if the open one has no room for it.
    pub(super) fn slot(&mut self, texture: &Texture, quads: &mut [Quad]) -> u8 {
        let is_usable = |bound: &Option<Texture>| bound.as_ref().is_none_or(|it| it == texture);
        let slot = self.open.textures.iter().position(is_usable).unwrap_or_else(|| {
            self.start(self.open.state.clone(), quads.len());
            0
        });
        if self.open.textures[slot].is_none() {
            self.open.textures[slot] = Some(texture.clone());
            self.open.needs.effects |= texture.white().is_none();
            self.open.needs.smooth |= texture.has_smooth();
            if slot == 0 {
                // All quads so far are shapes, which were waiting for a white texel.
                for quad in &mut quads[self.open.start..] {
                    self.whiten(quad);
                }
            }
        }
        if !self.open.state.shows_margins() {
            (self.last_texture, self.last_slot) = (texture.id(), slot as u8);
        }
        slot as u8
    }

    /// Points a solid quad at the white texel in slot 0, for shaders that know no [`Mode::SOLID`].
    pub(super) fn whiten(&self, quad: &mut Quad) {
        if !quad.mode.has(Mode::PLACEHOLDER) {
            let white = self.open.textures[0].as_ref().and_then(Texture::white).unwrap_or([0, 0]);
            let [x, y] = white.map(|texel| ((f32::from(texel) + 0.5) * Quad::SUBTEXELS) as u16);
            quad.texels = [x, y, x, y];
        }
    }

    fn start(&mut self, state: State, start: usize) {
        let closed = self.reopen(Header { start, state, ..Header::default() });
        if closed.start < start {
            self.finished.push(closed);
        }
    }

    /// Makes `header` the open run, and returns the one that was.
    fn reopen(&mut self, header: Header) -> Header {
        self.last_texture = TextureId::NONE[1];
        std::mem::replace(&mut self.open, header)
    }
}
