//! Quads in order, divided into runs.
//!
//! The last run is open. A quad joins it if the state and the form are the same, and its texture has a
//! slot there or can get one. Otherwise another run starts. No record changes once it is added.

use std::ops::Range;

use super::resources::Resources;
use super::run::{Form, Header, Level, Run, State};
use crate::geometry::quad::{Mode, Quad, Shading};
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;
use crate::geometry::vertex::Detail;
use crate::texture::TextureId;
use crate::texture::picture::Binding;

#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub(super) quads: Vec<Quad>,
    /// The pictures that the open run is ready for, under one [`Form`], and their slot in it.
    pub(super) bindings: [Binding; 3],
    slot: usize,
    /// That of the next quad.
    state: State,
    headers: Vec<Header>,
    details: Vec<Detail>,
}

impl List {
    pub(crate) fn clear(&mut self) {
        self.quads.clear();
        self.headers.clear();
        self.details.clear();
        (self.bindings, self.state) = Default::default();
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.quads.len()
    }

    #[inline(always)]
    pub(super) fn state(&self) -> State {
        self.state
    }

    #[inline]
    pub(crate) fn set_state(&mut self, state: State) {
        if state != self.state {
            (self.state, self.bindings) = (state, Default::default());
        }
    }

    /// Whether a picture's quad can be pushed as it is. Asking for room here leaves the hot path
    /// without a call, and so with nothing to spill.
    #[inline(always)]
    pub(super) fn is_ready_for(&self, binding: Binding) -> bool {
        self.bindings[Form::Plain as usize] == binding && self.quads.len() != self.quads.capacity()
    }

    /// Makes the open run one that takes quads of this texture, mode and form.
    #[inline]
    pub(super) fn open(&mut self, texture: TextureId, mode: Mode, form: Form) {
        let open = self.headers.last_mut().filter(|open| {
            let takes_form =
                open.form == form || open.form == Form::Animated || form == Form::Animated;
            takes_form && open.state == self.state
        });
        let is_usable = |bound: &TextureId| {
            *bound == texture || *bound == TextureId::NONE || texture == TextureId::NONE
        };
        let found = open.and_then(|open| Some((open.textures.iter().position(is_usable)?, open)));
        let (slot, open) = match found {
            Some(found) => found,
            None => {
                let header = Header {
                    first_quad: self.quads.len(),
                    first_detail: self.details.len(),
                    textures: [TextureId::NONE; Run::MAX_PAGES],
                    state: self.state,
                    level: Level::Sprites,
                    form,
                };
                (0, self.headers.push_mut(header))
            }
        };
        if texture != TextureId::NONE {
            open.textures[slot] = texture;
        }
        if form == Form::Animated {
            open.form = form;
        }
        open.level = open.level.max(Level::of(mode));
        (self.slot, self.bindings) = (slot, Default::default());
    }

    /// Adds a quad, which has no slot yet, to the run that was opened for it. Everything that is
    /// drawn passes through here.
    #[inline(always)]
    pub(super) fn push(&mut self, mut quad: Quad) {
        if quad.flash.a != 0
            && let Some(open) = self.headers.last_mut()
        {
            open.level = open.level.max(Level::Shapes);
        }
        quad.shading = quad.shading.with_bits(Mode::default().in_slot(self.slot));
        self.quads.push(quad);
    }

    /// The same, in a run that is not plain.
    #[inline(always)]
    pub(super) fn push_detailed(&mut self, quad: Quad, detail: Detail) {
        let open = &self.headers[self.headers.len() - 1];
        let index = open.first_detail + self.quads.len() - open.first_quad;
        if self.details.len() < index {
            self.details.resize_with(index, Detail::default);
        }
        self.details.push(detail);
        self.push(quad);
    }

    /// Adds a rectangle of white.
    pub(crate) fn push_white(&mut self, sides: Sides) {
        self.open(TextureId::NONE, Shading::SOLID.mode, Form::Plain);
        self.push(Quad::new(sides, Shading::SOLID, &Transform::default().pose()));
    }

    /// Adds what `change` makes of each quad of a run, in the current state. `moved` says where the
    /// polygons of one now lie.
    #[inline(always)]
    pub(crate) fn adopt(
        &mut self,
        run: Run<'_>,
        mut moved: impl FnMut(&Detail) -> Range<u32>,
        change: impl Fn(&Quad) -> Quad,
    ) {
        let mut opened_for = None;
        for (index, old) in run.quads.iter().enumerate() {
            let mut quad = change(old);
            if opened_for.replace(old.shading.mode) != Some(old.shading.mode) {
                self.open(run.texture_of(old), old.shading.mode, run.header.form);
            }
            quad.shading.mode = quad.shading.mode.in_slot(0);
            match run.details.get(index) {
                None => self.push(quad),
                Some(detail) => {
                    self.push_detailed(quad, Detail { polygons: moved(detail), ..*detail })
                }
            }
        }
    }

    /// The index of the run that holds a quad.
    pub(super) fn run_at(&self, quad: usize) -> usize {
        self.headers.partition_point(|header| header.first_quad <= quad).saturating_sub(1)
    }

    /// The same, if it is known to be `run` or a later one.
    #[inline]
    pub(super) fn run_from(&self, mut run: usize, quad: usize) -> usize {
        while self.headers.get(run + 1).is_some_and(|next| next.first_quad <= quad) {
            run += 1;
        }
        run
    }

    /// Whether the quads from `first` on can change places with no further ado.
    pub(super) fn ends_in_one_plain_run(&self, first: usize) -> bool {
        self.headers.last().is_none_or(|open| open.first_quad <= first && open.form == Form::Plain)
    }

    pub(crate) fn runs<'a>(&'a self, resources: &'a Resources) -> impl Iterator<Item = Run<'a>> {
        self.runs_from(0, 0..self.len(), resources)
    }

    /// What the runs have of some of the quads.
    pub(crate) fn runs_within<'a>(
        &'a self,
        quads: Range<usize>,
        resources: &'a Resources,
    ) -> impl Iterator<Item = Run<'a>> {
        self.runs_from(self.run_at(quads.start), quads, resources)
    }

    /// The same, if no run before `first_run` has any.
    #[inline(always)]
    pub(super) fn runs_from<'a>(
        &'a self,
        first_run: usize,
        Range { start, end }: Range<usize>,
        resources: &'a Resources,
    ) -> impl Iterator<Item = Run<'a>> {
        let headers = self.headers.iter().enumerate().skip(first_run);
        headers.take_while(move |(_, it)| it.first_quad < end).filter_map(move |(index, header)| {
            let (quads_end, details_end) = match self.headers.get(index + 1) {
                Some(next) => (next.first_quad, next.first_detail),
                None => (self.quads.len(), self.details.len()),
            };
            let quads = &self.quads[header.first_quad..quads_end];
            let details = &self.details[header.first_detail..details_end];
            let [from, to] =
                [start, end.min(quads_end)].map(|it| it.saturating_sub(header.first_quad));
            (from < to).then(|| Run { quads, details, header, resources }.part(from, to))
        })
    }

    /// Moves the quads from `first` on into `tail`, where they count from zero.
    pub(super) fn move_tail(&mut self, first: usize, tail: &mut Self) {
        let run = self.run_at(first);
        let Header { first_quad, first_detail, .. } = self.headers[run];
        let details_end =
            self.headers.get(run + 1).map_or(self.details.len(), |it| it.first_detail);
        let kept_details = (first_detail + first - first_quad).min(details_end);
        tail.clear();
        tail.quads.extend_from_slice(&self.quads[first..]);
        tail.details.extend(self.details.drain(kept_details..));
        tail.headers.extend(self.headers[run..].iter().map(|header| Header {
            first_quad: header.first_quad.saturating_sub(first),
            first_detail: header.first_detail.saturating_sub(kept_details),
            ..*header
        }));
        self.quads.truncate(first);
        self.headers.truncate(run + usize::from(first_quad < first));
        self.bindings = Default::default();
    }
}
