//! Draws whole pictures.
//!
//! One that is like the last is a comparison and a copy. Any other first gets its texture a slot.

use std::sync::Arc;

use super::Batch;
use super::journal::Step;
use super::run::Form;
use crate::animation::Animation;
use crate::atlas::sprite::Sprite;
use crate::geometry::pose::Pose;
use crate::geometry::quad::{Mode, Quad, Shading};
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;
use crate::geometry::vertex::Detail;
use crate::hint::out_of_line;
use crate::image::Image;
use crate::texture::picture::{Binding, Picture};

impl Batch {
    /// Draws a sprite with its pivot at a point, or under a [`Transform`].
    #[inline(always)]
    pub fn sprite(&mut self, sprite: Sprite, transform: impl Into<Transform>) {
        let transform = transform.into();
        self.journal.note(|| Step::Sprite(sprite, transform));
        self.picture(&sprite.atlas.tables().pictures[sprite.index as usize], transform);
    }

    /// Draws an animation that loops by itself, for a batch that is kept or becomes a mesh: it
    /// shows the frame for the batch's [time](Self::set_time). It costs a quad for each frame, so in
    /// a batch that is filled anew, draw [`Animation::frame_at`].
    pub fn animation(&mut self, animation: Animation, transform: impl Into<Transform>) {
        let transform = transform.into();
        self.journal.note_call(|| move |batch: &mut Self| batch.animation(animation, transform));
        animation.for_each_step(|sprite, timing| {
            let picture = &*sprite.picture();
            let pose = self.pose(transform, picture.size(), picture.pivot());
            if self.list.state().shows_margins() {
                return self.untrimmed(
                    picture.whole(),
                    picture.whole().piece.shading,
                    &pose,
                    timing,
                );
            }
            self.bind(picture, picture.piece.shading.mode, Form::Animated);
            for quad in quads(picture, &pose) {
                self.list.push_detailed(quad, Detail { timing, ..Detail::default() });
            }
        });
    }

    /// Draws an image or a [`Target`](crate::Target) like a sprite.
    #[inline]
    pub fn image(&mut self, image: &Image, transform: impl Into<Transform>) {
        self.loose_picture(&image.picture, transform.into());
    }

    /// Draws a canvas like a sprite. What shows is what it holds when the batch is rendered.
    #[cfg(feature = "canvas")]
    #[inline]
    pub fn canvas(&mut self, canvas: &crate::canvas::Canvas, transform: impl Into<Transform>) {
        self.loose_picture(&canvas.picture, transform.into());
    }

    /// Draws a picture that belongs to no atlas.
    #[inline(always)]
    fn loose_picture(&mut self, picture: &Arc<Picture>, transform: Transform) {
        self.journal.note_call(|| {
            let picture = Arc::clone(picture);
            move |batch: &mut Self| batch.loose_picture(&picture, transform)
        });
        self.picture(picture, transform);
    }

    #[inline(always)]
    fn picture(&mut self, picture: &Picture, transform: Transform) {
        if self.is_direct && transform.residual.is_none() && self.list.is_ready_for(picture.binding)
        {
            let pose = transform.resolved(picture.size(), picture.pivot()).pose();
            self.list.push(Quad::new(picture.sides, picture.piece.shading, &pose));
        } else {
            let pose = self.pose(transform, picture.size(), picture.pivot());
            self.whole(picture, picture.piece.shading, pose);
        }
    }

    /// Adds a picture with its pivot at the origin of `pose`. A glyph's `shading` may be an outline's.
    #[inline(always)]
    pub(super) fn whole(&mut self, picture: &Picture, shading: Shading, pose: Pose) {
        if self.list.is_ready_for(picture.binding) {
            self.list.push(Quad::new(picture.sides, shading, &pose));
        } else {
            out_of_line(move || self.any_picture(picture, shading, pose));
        }
    }

    #[inline(always)]
    fn any_picture(&mut self, picture: &Picture, shading: Shading, pose: Pose) {
        if self.list.state().shows_margins() {
            let shading =
                if picture.cut.is_some() { picture.whole().piece.shading } else { shading };
            self.untrimmed(picture.whole(), shading, &pose, [0.0; 3]);
        } else if picture.cut.is_some() {
            self.bind_plain(picture);
            quads(picture, &pose).for_each(|quad| self.list.push(quad));
        } else if picture.visible {
            self.bind_plain(picture);
            self.list.push(Quad::new(picture.sides, shading, &pose));
        }
    }

    /// Adds a picture that is not cut with all its margins, and those that a material asks for.
    #[inline(always)]
    fn untrimmed(
        &mut self,
        picture: &Picture,
        mut shading: Shading,
        pose: &Pose,
        timing: [f32; 3],
    ) {
        let material = self.resources.materials.get(self.list.state().material);
        let margin = material.map_or(0.0, |material| material.shader().margin_pixels());
        let mut area = picture.whole_area();
        if margin > 0.0 {
            area = area.expand([margin / picture.texel_size; 2]);
            shading.mode = shading.mode | Mode::CLEAR_BEYOND;
        }
        let sides = area.translate(picture.region.pivot.map(|it| -it)).scale(picture.texel_size);
        let coordinates = Some([picture.piece.coordinates_of(area), picture.frame()]);
        self.push_unbounded(
            picture,
            sides,
            shading,
            pose,
            Detail { coordinates, timing, ..Detail::default() },
        );
    }

    /// Adds a quad that may sample all of a picture that is not cut, at the coordinates of `detail`.
    #[inline(always)]
    pub(super) fn push_unbounded(
        &mut self,
        picture: &Picture,
        sides: Sides,
        shading: Shading,
        pose: &Pose,
        detail: Detail,
    ) {
        let form = if detail.timing[2] > 0.0 { Form::Animated } else { Form::Detailed };
        self.bind(picture, shading.mode, form);
        let shading = Shading { texels: picture.bounds, ..shading.with_margins([0; 4]) };
        let detail = Detail { params: self.scope.params, ..detail };
        self.list.push_detailed(Quad::new(sides, shading, pose), detail);
    }

    /// Readies the list for plain quads of `picture`, and of any like it.
    #[inline(always)]
    pub(super) fn bind_plain(&mut self, picture: &Picture) {
        self.bind(picture, picture.piece.shading.mode, Form::Plain);
    }

    #[inline(always)]
    fn bind(&mut self, picture: &Picture, mode: Mode, form: Form) {
        let binding = Binding::new(picture.texture.id(), mode);
        self.resources.hold_place(picture);
        if self.list.bindings[form as usize] != binding {
            self.resources.hold_texture(&picture.texture);
            self.list.open(picture.texture.id(), mode, form);
            self.list.bindings[form as usize] = binding;
        }
    }
}

/// One for each piece of a sprite.
#[inline(always)]
fn quads(picture: &Picture, pose: &Pose) -> impl Iterator<Item = Quad> {
    let shift = [0, 1].map(|axis| pose.shift[axis] - picture.pivot()[axis]);
    let pose = Pose { shift, ..*pose };
    picture
        .pieces()
        .iter()
        .map(move |piece| Quad::new(piece.area.scale(picture.texel_size), piece.shading, &pose))
}
