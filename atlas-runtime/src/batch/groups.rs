//! Things that move, fade or are masked as one.
//!
//! An opaque group only changes the pose of what it holds. Any other is a *layer*: its quads go to a
//! list of their own, which the renderer draws into a scratch target, and one quad shows that.

use std::mem;
use std::ops::Range;

use bytemuck::Zeroable;

use super::Batch;
use super::blend::Blend;
use super::list::List;
use super::run::{Form, State};
use super::shapes::Edges;
use crate::geometry::camera::Camera;
use crate::geometry::clip::Clip;
use crate::geometry::color::Color;
use crate::geometry::pose::Pose;
use crate::geometry::quad::{Mode, Quad, Shading};
use crate::geometry::rect::Rect;
use crate::geometry::rounded_box::RoundedBox;
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;
use crate::image::source::Source;
use crate::texture::TextureId;

/// What a [masked](Batch::masked) group shows through. A sprite, an image, a target, a canvas and a
/// [`RoundedBox`] each convert into one.
#[derive(Clone, Debug)]
pub struct Mask(MaskShape);

#[derive(Clone, Debug)]
enum MaskShape {
    Picture(Source),
    Box(RoundedBox),
}

/// A finished layer. One that lies within another comes before it.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// How many layers it lies in, with itself.
    pub(crate) depth: usize,
    /// Quads of the list at that depth.
    pub(crate) mask: Range<usize>,
    pub(crate) contents: Range<usize>,
    /// [`Mode::MASKED`] if it has a mask, with [`Mode::CONJOINT`] if that is a second picture.
    pub(crate) mode: Mode,
    /// Whether the contents multiply, and so must start from white.
    pub(crate) starts_white: bool,
}

/// What the innermost group sets.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scope {
    pub(super) parent: Option<Pose>,
    /// Whether it is an overlay, which does not snap.
    pub(super) is_pinned: bool,
    /// The clip that a clip rectangle set here lies within.
    pub(super) outer_clip: Option<Clip>,
    /// What the clips outside the layers around it leave of the world.
    pub(super) window: Option<Sides>,
    pub(super) clip_rect: Option<Rect>,
    pub(super) params: [f32; 4],
    pub(super) edges: Edges,
    pub(super) first_mark: usize,
}

/// A group that has begun, with what its end restores.
#[derive(Clone, Debug)]
pub(super) struct Open {
    scope: Scope,
    state: State,
    pub(super) camera: Camera,
    layer: Option<Layer>,
}

/// A layer that has begun.
#[derive(Clone, Debug)]
struct Layer {
    group: Group,
    /// The quad that will show it.
    quad: Quad,
    /// The index of the first group within it.
    first_inner: usize,
}

impl Batch {
    /// Draws things that move and fade as one. In `draw`, positions and clip rectangles are measured
    /// from `transform`, and what is set holds until the group ends. Groups nest.
    ///
    /// An opaque or an invisible group costs no pass. All faded groups share one more pass for each depth of nesting.
    ///
    /// ```
    /// # use atlas_tests::manual::*;
    /// # let mut batch = Batch::new();
    /// batch.group(Transform::at([200.0, 100.0]).rotate(0.1).opacity(0.5), |batch| {
    ///     batch.rounded_rect([0.0, 0.0, 120.0, 40.0], 8.0, Color::BLACK);
    ///     batch.text(atlas::font::BODY, "Paused", [12.0, 10.0]); // the panel does not show through
    /// });
    /// ```
    pub fn group<T>(
        &mut self,
        transform: impl Into<Transform>,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.begin_group(transform.into(), None, 1);
        let result = draw(self);
        self.end_group();
        result
    }

    /// Draws a [group](Self::group) that shows only through the alpha of `mask`, which lies where
    /// `transform` would draw it.
    ///
    /// ```
    /// # use atlas_tests::manual::*;
    /// # let mut batch = Batch::new();
    /// let window = RoundedBox::new([0.0, 0.0, 64.0, 64.0], 32.0);
    /// batch.masked(window, [200.0, 100.0], |batch| batch.sprite(atlas::SHIP, [8.0, 8.0]));
    /// ```
    pub fn masked<T>(
        &mut self,
        mask: impl Into<Mask>,
        transform: impl Into<Transform>,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.begin_group(transform.into(), Some(&mask.into()), 1);
        let result = draw(self);
        self.end_group();
        result
    }

    /// `clips` is the number of clip rectangles that its contents may add to those around it.
    pub(super) fn begin_group(&mut self, transform: Transform, mask: Option<&Mask>, clips: u8) {
        self.journal.note_call(|| {
            let mask = mask.cloned();
            move |batch: &mut Self| batch.begin_group(transform, mask.as_ref(), clips)
        });
        let (size, pivot) = mask.map_or(([0.0; 2], [0.0; 2]), Mask::size_and_pivot);
        let (mut pose, state) = (self.pose(transform, size, pivot), self.list.state());
        let mut open = Open { scope: self.scope, state, camera: self.camera, layer: None };
        // A layer is clipped as a whole, which leaves room for the clips within it.
        let is_clip_full =
            self.resources.clips.get(state.clip).is_some_and(|it| !it.has_room_for(clips));
        if pose.tint.a < u8::MAX || mask.is_some() || is_clip_full {
            self.scope.window = self.visible_area();
            let mut layer = self.begin_layer(mem::replace(&mut pose.tint.a, u8::MAX));
            if let Some(Mask(shape)) = mask {
                self.draw_mask(shape, &pose.colorless());
                (layer.group.mode, layer.group.mask.end) = (Mode::MASKED, self.list.len());
            }
            // Multiplying and screening give the same when done in two steps.
            self.list.set_state(State { clip: None, ..state });
            layer.group.starts_white = state.blend == Blend::Multiply;
            open.layer = Some(layer);
        }
        self.scope = Scope {
            parent: Some(pose),
            is_pinned: self.scope.is_pinned || transform.residual.is_some(),
            outer_clip: self.resources.clips.get(self.list.state().clip).copied(),
            clip_rect: None,
            first_mark: self.depths.marks.len(),
            ..self.scope
        };
        self.open_groups.push(open);
        self.is_direct = false;
    }

    pub(super) fn end_group(&mut self) {
        self.journal.note_call(|| Self::end_group);
        // The group's own drawing may have cleared the batch.
        let Some(Open { scope, state, camera, layer }) = self.open_groups.pop() else { return };
        self.sort_scope();
        if let Some(layer) = layer {
            self.end_layer(layer);
        }
        self.scope = scope;
        self.list.set_state(state);
        self.use_camera(camera);
    }

    fn draw_mask(&mut self, shape: &MaskShape, pose: &Pose) {
        match shape {
            MaskShape::Box(shape) => self.push_box(shape, pose),
            MaskShape::Picture(source) => {
                source.with_picture(|picture| self.whole(picture, picture.piece.shading, *pose));
            }
        }
    }

    /// Has `draw` add quads that must count as one picture: in a layer, if they would otherwise
    /// show through each other and `overlap` says that they do.
    #[inline(always)]
    pub(super) fn as_one(
        &mut self,
        pose: &Pose,
        overlap: impl FnOnce() -> bool,
        draw: impl FnOnce(&mut Self, &Pose),
    ) {
        let state = self.list.state();
        let shows_through = match state.blend {
            Blend::Normal => pose.tint.a < u8::MAX || pose.additive,
            Blend::Multiply | Blend::Screen => true,
            Blend::Replace => false,
        };
        let (mut pose, mut layer) = (*pose, None);
        if shows_through && !self.is_plain && overlap() {
            let layer = layer.insert(self.begin_layer(mem::replace(&mut pose.tint.a, u8::MAX)));
            let mode = &mut layer.quad.shading.mode;
            *mode = mode.with(Mode::ADDITIVE, mem::take(&mut pose.additive));
            self.list.set_state(State { material: state.material, ..self.list.state() });
        }
        draw(self, &pose);
        if let Some(layer) = layer {
            self.end_layer(layer);
        }
    }

    /// Has `draw` add a layer that shows only within `area` of the world.
    pub(super) fn cropped(&mut self, area: Sides, opacity: u8, draw: impl FnOnce(&mut Self)) {
        let material = self.list.state().material;
        let mut layer = self.begin_layer(opacity);
        self.list.push_white(area);
        (layer.group.mode, layer.group.mask.end) = (Mode::MASKED, self.list.len());
        self.list.set_state(State { material, ..self.list.state() });
        draw(self);
        self.end_layer(layer);
    }

    /// Has `draw` add each of `pictures`, the first lowest, so that none shows through a later one
    /// that is as opaque, and they do not darken where they meet.
    pub(super) fn conjoint(&mut self, pictures: Range<usize>, draw: &impl Fn(&mut Self, usize)) {
        if pictures.len() == 1 {
            return draw(self, pictures.start);
        }
        let (material, middle) =
            (self.list.state().material, pictures.start.midpoint(pictures.end));
        let mut layer = self.begin_layer(u8::MAX);
        self.list.set_state(State { material, ..self.list.state() });
        self.conjoint(middle..pictures.end, draw);
        (layer.group.mode, layer.group.mask.end) = (Mode::MASKED | Mode::CONJOINT, self.list.len());
        self.conjoint(pictures.start..middle, draw);
        self.end_layer(layer);
    }

    /// Turns to the list of the next depth, with only the camera set.
    fn begin_layer(&mut self, opacity: u8) -> Layer {
        let camera = self.list.state().camera;
        if self.layers.len() == self.depth {
            self.layers.push(List::default());
        }
        mem::swap(&mut self.list, &mut self.layers[self.depth]);
        self.depth += 1;
        self.list.set_state(State { camera, ..State::default() });
        let nothing = self.list.len()..self.list.len();
        Layer {
            group: Group {
                depth: self.depth,
                mask: nothing.clone(),
                contents: nothing,
                mode: Mode::default(),
                starts_white: false,
            },
            quad: Quad {
                color: Color { a: opacity, ..Color::WHITE },
                shading: Shading::of(Mode::NEAREST),
                ..Quad::zeroed()
            },
            first_inner: self.groups.len(),
        }
    }

    fn end_layer(&mut self, Layer { group, mut quad, first_inner }: Layer) {
        quad.shading.mode = quad.shading.mode | group.mode;
        let contents = group.mask.end..self.list.len();
        self.depth -= 1;
        mem::swap(&mut self.list, &mut self.layers[self.depth]);
        if quad.color.a == 0 {
            return self.groups.truncate(first_inner);
        }
        let state = self.list.state();
        // What replaces has done so within the layer, whose empty corners must not.
        let blend = if state.blend == Blend::Replace { Blend::Normal } else { state.blend };
        self.list.set_state(State { material: None, blend, ..state });
        self.list.open(TextureId::LAYER, quad.shading.mode, Form::Plain);
        self.list.push(Group::shown_by(quad, self.groups.len()));
        self.list.set_state(state);
        self.groups.push(Group { contents, ..group });
    }
}

impl Scope {
    /// A clip of the group, in the world.
    pub(super) fn placed(&self, clip: Clip) -> Clip {
        self.parent.map_or(clip, |parent| clip.map(|point| parent.to_world(point)))
    }
}

impl Group {
    /// `quad`, as the one that shows the group at `index`. The renderer gives it its place and its
    /// texels, so until then those hold the index.
    pub(super) fn shown_by(mut quad: Quad, index: usize) -> Quad {
        quad.shading.texels = bytemuck::cast(index as u64);
        quad
    }

    pub(crate) fn index_in(quad: &Quad) -> usize {
        bytemuck::cast::<_, u64>(quad.shading.texels) as usize
    }

    /// The group, once its list has been added at `start` of the one at `depth`.
    pub(super) fn moved(&self, depth: usize, start: usize) -> Self {
        let moved = |quads: &Range<usize>| start + quads.start..start + quads.end;
        Self { depth, mask: moved(&self.mask), contents: moved(&self.contents), ..*self }
    }
}

impl Mask {
    fn size_and_pivot(&self) -> ([f32; 2], [f32; 2]) {
        match &self.0 {
            MaskShape::Box(RoundedBox { sides, .. }) => (sides.size(), sides.start.map(|it| -it)),
            MaskShape::Picture(source) => source.with_picture(|it| (it.size(), it.pivot())),
        }
    }
}

impl<Picture: Into<Source>> From<Picture> for Mask {
    fn from(picture: Picture) -> Self {
        Self(MaskShape::Picture(picture.into()))
    }
}

impl From<RoundedBox> for Mask {
    fn from(shape: RoundedBox) -> Self {
        Self(MaskShape::Box(shape))
    }
}
