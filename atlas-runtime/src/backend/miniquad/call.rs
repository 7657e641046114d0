//! What one draw call gives its shader.

use atlas_runtime::{Color, Run, View};
use miniquad::TextureId;

use super::form::Form;
use super::pass::Surface;
use super::shaders::{self, Uniforms, Variant};
use super::textures::Textures;

/// What all calls of one batch or mesh share.
pub(super) struct Drawing {
    pub(super) surface: Surface,
    pub(super) is_multisampled: bool,
    pub(super) tint: Color,
    pub(super) time: f32,
}

impl Drawing {
    pub(super) fn view(&self, run: &Run<'_>) -> View {
        run.view(self.surface.size, self.is_multisampled)
    }

    /// The least shader that can draw `run`.
    pub(super) fn variant(&self, run: &Run<'_>, view: &View, form: Form) -> Variant {
        let details = matches!(form, Form::DetailedFacets | Form::DetailedVertices);
        let effects =
            details || form == Form::FacetVertices || !run.is_plain() || self.is_multisampled;
        Variant {
            form,
            pages: run.pages().count().max(1),
            fields: run.has_distance_fields(),
            effects,
            details,
            straight: run.has_straight_alpha(),
            neighbors: run.has_neighbors(),
            pieces: run.has_pieces() && (details || (effects && form == Form::Quads)),
            smooth: run.has_smooth(),
            turned_clip: view.turned_clip.is_some(),
        }
    }
}

/// The uniforms and the textures of one call. The next call reuses the room.
#[derive(Debug, Default)]
pub(super) struct Inputs {
    pub(super) numbers: Vec<f32>,
    pub(super) images: Vec<TextureId>,
}

impl Inputs {
    pub(super) fn gather(
        &mut self,
        textures: &Textures,
        drawing: &Drawing,
        run: &Run<'_>,
        view: &View,
    ) {
        let Self { numbers, images } = self;
        let Drawing { surface, tint, time, .. } = drawing;
        let mut pages = run.pages();
        let pages = [(); Run::MAX_PAGES].map(|()| textures.get(pages.next()));
        let View { origin, offset, axis, scale, scissor, .. } = *view;
        let height = surface.size[1] as f32;
        let [[a, b, c], [d, e, f]] = view.turned_clip.unwrap_or_default();
        let [sign, start] = if surface.counts_up() { [-1.0, height] } else { [1.0, 0.0] };
        let uniforms = Uniforms {
            camera: [offset[0], offset[1], axis[0], axis[1]],
            origin: [origin[0], origin[1], scale.abs(), *time],
            clip: [[a, b, c, sign], [d, e, f, start]],
            screen: surface.projection(),
            scissor: [scissor.left, scissor.top, scissor.right, scissor.bottom]
                .map(|side| side as f32),
            tint: <[u8; 4]>::from(*tint).map(|channel| f32::from(channel) / 255.0),
            page_sizes: pages.map(|page| page.size),
        };
        numbers.clear();
        uniforms.write(numbers);
        images.clear();
        images.extend(pages.map(|page| page.id));
        let Some(material) = run.material() else { return };
        for sampler in material.samplers() {
            let copy = textures.get(Some(sampler.texture));
            images.push(copy.id);
            shaders::write_sampler(&sampler, copy.size, numbers);
        }
        numbers.extend(material.numbers());
    }
}
