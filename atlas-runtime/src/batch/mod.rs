//! The list of things to draw.
//!
//! Everything becomes one kind of record, the [`Quad`]: `pieces` cuts sprites up, `shapes` and
//! `text` make theirs, and `runs` divides the list into draw calls.

mod journal;
mod pieces;
pub(crate) mod runs;
mod shapes;
mod text;

use std::sync::Arc;

use atlas_format::Sampling;

use crate::atlas::sprite::Sprite;
use crate::geometry::camera::Camera;
use crate::geometry::quad::{Mode, Quad};
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;
use crate::texture::Texture;
use crate::texture::picture::{Lease, Picture};
use journal::{Journal, Step};
use runs::{Run, Runs, State};

/// Sprites, text and shapes, to be drawn in the order that they were added.
///
/// A batch is plain data. Keep one and [clear](Self::clear) it each frame, and it stops
/// allocating once it has seen its largest frame.
///
/// ```
/// # use atlas_runtime::{Batch, Color};
/// let mut batch = Batch::new();
/// batch.rect([10.0, 10.0, 200.0, 20.0], Color::hex(0x203040));
/// batch.line([10.0, 40.0], [210.0, 40.0], 2.0, Color::WHITE);
/// assert_eq!(batch.runs().count(), 1);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Batch {
    quads: Vec<Quad>,
    runs: Runs,
    /// The number of quads when a camera was first set.
    first_camera_at: Option<usize>,
    leases: Vec<Lease>,
    journal: Journal<Self>,
}

impl Batch {
    /// An empty batch with the default camera.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, with room for this many quads.
    pub fn with_capacity(quads: usize) -> Self {
        Self { quads: Vec::with_capacity(quads), ..Self::default() }
    }

    /// The number of quads.
    pub fn len(&self) -> usize {
        self.quads.len()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.quads.is_empty()
    }

    /// Removes everything drawn and the clip rectangle. The last camera and the memory stay.
    pub fn clear(&mut self) {
        self.quads.clear();
        self.runs.clear();
        self.leases.clear();
        self.journal.clear();
        if self.first_camera_at.take().is_some() {
            self.set_camera(self.camera());
        }
    }

    /// The camera that was set last.
    #[inline(always)]
    pub fn camera(&self) -> Camera {
        self.runs.state().camera
    }

    /// Sets the camera of what is drawn from now on. What was drawn under another camera stays
    /// where it is, at the cost of a draw call.
    ///
    /// A batch that was filled before it ever had a camera is seen through the last one set. So a
    /// kept batch can scroll.
    pub fn set_camera(&mut self, camera: Camera) {
        self.journal.note(|| Step::Camera(camera));
        self.first_camera_at.get_or_insert(self.len());
        self.runs.set_state(State { camera, ..*self.runs.state() }, self.len());
    }

    /// The clip rectangle that was set last.
    pub fn clip_rect(&self) -> Option<Rect> {
        self.runs.state().clip
    }

    /// Hides what is drawn from now on outside a rectangle of the world. Each change starts
    /// another draw call.
    pub fn set_clip_rect(&mut self, clip: Option<Rect>) {
        self.journal.note_call(|| move |batch: &mut Self| batch.set_clip_rect(clip));
        self.runs.set_state(State { clip, ..*self.runs.state() }, self.len());
    }

    /// Draws a sprite with its pivot at a point, or under a [`Transform`].
    #[inline(always)]
    pub fn sprite(&mut self, sprite: Sprite, transform: impl Into<Transform>) {
        let transform = transform.into();
        self.journal.note(|| Step::Sprite(sprite, transform));
        self.whole(&sprite.atlas.tables().pictures[sprite.index as usize], transform);
    }

    /// Draws a canvas like a sprite. What shows is what it holds when the batch is rendered.
    #[cfg(feature = "canvas")]
    pub fn canvas(&mut self, canvas: &crate::canvas::Canvas, transform: impl Into<Transform>) {
        self.picture(&canvas.picture, transform.into());
    }

    /// The quads in order, divided wherever a new draw call must start.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let was_filled_first = self.first_camera_at == Some(self.len());
        let last_camera = &self.runs.state().camera;
        let runs = self.runs.iter(&self.quads);
        runs.map(move |run| if was_filled_first { run.through(last_camera) } else { run })
    }

    /// The textures of all runs. One that several use comes several times.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.runs().flat_map(|run| run.pages())
    }

    /// For a program with one renderer, of its own: gives `copy` each rectangle
    /// `[x, y, width, height]` of a texture that has changed since the last call, and its
    /// premultiplied pixels. A [`TextureCache`](crate::TextureCache) serves any number of them.
    pub fn changes(&self, mut copy: impl FnMut(&Texture, [u32; 4], &[u8])) {
        for texture in self.textures() {
            for patch in texture.take_changes() {
                copy(texture, patch.rect.to_array(), &patch.rgba);
            }
        }
    }

    /// For renderers: the batch to draw in place of this one, if a hot reload has changed the art
    /// since it was filled. It is kept until the next reload, or the next change to this batch.
    pub fn reloaded(&self) -> Option<Arc<Self>> {
        self.journal.replayed(|steps| {
            let mut batch = Self::new();
            for step in steps {
                match step {
                    Step::Sprite(sprite, transform) => batch.sprite(*sprite, *transform),
                    Step::Camera(camera) => batch.set_camera(*camera),
                    Step::Other(call) => call(&mut batch),
                }
            }
            batch
        })
    }

    /// Draws a picture that belongs to no atlas.
    #[cfg(feature = "canvas")]
    fn picture(&mut self, picture: &Picture, transform: Transform) {
        self.journal.note_call(|| {
            let picture = picture.clone();
            move |batch: &mut Self| batch.picture(&picture, transform)
        });
        self.whole(picture, transform);
    }

    #[inline(always)]
    fn whole(&mut self, picture: &Picture, transform: Transform) {
        let transform = self.placed(transform, picture.size(), picture.region.pivot);
        self.push(picture, picture.sides, picture.texels, &transform);
    }

    /// Applies the anchor and the snapping to something of this size and pivot.
    #[inline(always)]
    fn placed(&self, mut transform: Transform, size: [f32; 2], pivot: [f32; 2]) -> Transform {
        if self.runs.state().camera.snap && !transform.pinned {
            let origin =
                transform.anchor.map_or(pivot, |[across, down]| [across * size[0], down * size[1]]);
            transform.position = snapped(
                transform.position,
                [origin[0] * transform.scale[0], origin[1] * transform.scale[1]],
            );
        }
        transform.resolved(size, pivot)
    }

    /// Adds `texels` of a picture, between `sides` that are measured from the position.
    #[inline(always)]
    fn push(
        &mut self,
        picture: &Picture,
        sides: [f32; 4],
        texels: [u16; 4],
        transform: &Transform,
    ) {
        let mode = if self.runs.is_in_first_slot(picture.fast_id) {
            picture.mode
        } else {
            let Some(mode) = self.bind(picture, transform.scale) else { return };
            mode
        };
        self.quads.push(Quad::new(sides, texels, mode, transform));
    }

    /// Gives the picture's texture a slot, and returns its mode; or `None` if it shows nothing.
    #[cold]
    fn bind(&mut self, picture: &Picture, [scale_x, scale_y]: [f32; 2]) -> Option<Mode> {
        if !picture.visible {
            return None;
        }
        if let Some(lease) = &picture.lease
            && !self.leases.last().is_some_and(|last| Arc::ptr_eq(last, lease))
        {
            self.leases.push(Arc::clone(lease));
        }
        let mode = picture.mode.in_slot(self.runs.slot(&picture.texture, &mut self.quads));
        let Sampling::DistanceField { range: quarter_texels } = picture.region.sampling else {
            return Some(mode);
        };
        self.runs.note_distance_field();
        let range = f32::from(quarter_texels) / 4.0;
        Some(mode.sharpened(range * scale_x.abs().midpoint(scale_y.abs())))
    }
}

/// Moves `position` so that the corner that lies `reach` before it is on a whole pixel.
#[cold]
fn snapped(position: [f32; 2], reach: [f32; 2]) -> [f32; 2] {
    [0, 1].map(|axis| (position[axis] - reach[axis] + 0.5).floor() + reach[axis])
}
