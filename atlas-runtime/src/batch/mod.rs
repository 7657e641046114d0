//! The list of things to draw.
//!
//! Everything becomes a [`Quad`], or a [`Facet`] whose place a quad holds. `pieces` cuts sprites up;
//! `shapes`, `triangles`, `text` and `letters` make theirs; `records` adds them; `runs` divides
//! the list into draw calls; and `order` moves it about.

pub(crate) mod blend;
mod glyph;
mod journal;
mod letters;
mod neighbors;
mod order;
mod pieces;
mod records;
pub(crate) mod run;
mod runs;
mod shapes;
mod text;
pub(crate) mod triangles;

use std::sync::Arc;

use crate::animation::Animation;
use crate::atlas::sprite::Sprite;
use crate::geometry::camera::{Camera, nearest_pixel};
use crate::geometry::facet::Facet;
use crate::geometry::quad::Quad;
use crate::geometry::rect::Rect;
use crate::geometry::stroke::Stroker;
use crate::geometry::transform::Transform;
use crate::image::Image;
use crate::material::Material;
use crate::texture::Texture;
use crate::texture::picture::{Lease, Picture};
use blend::Blend;
use journal::{Journal, Step};
use order::Depths;
use run::{Run, State};
use runs::Runs;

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
    facets: Vec<Facet>,
    runs: Runs,
    params: [f32; 4],
    time: f32,
    depths: Depths,
    stroker: Stroker,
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

    /// Removes everything that was drawn or set. The last camera, the time and the memory stay.
    pub fn clear(&mut self) {
        self.quads.clear();
        self.facets.clear();
        self.runs.clear();
        self.params = [0.0; 4];
        self.depths.clear();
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
        self.change_state(|state| state.camera = camera);
    }

    /// The clip rectangle that was set last.
    pub fn clip_rect(&self) -> Option<Rect> {
        self.runs.state().clip
    }

    /// Hides what is drawn from now on outside a rectangle of the world. Each change starts
    /// another draw call.
    pub fn set_clip_rect(&mut self, clip: Option<Rect>) {
        self.journal.note_call(|| move |batch: &mut Self| batch.set_clip_rect(clip));
        self.change_state(|state| state.clip = clip);
    }

    /// Sets how what is drawn from now on combines with what lies behind it. Each change starts
    /// another draw call.
    pub fn set_blend(&mut self, blend: Blend) {
        self.journal.note_call(|| move |batch: &mut Self| batch.set_blend(blend));
        self.change_state(|state| state.blend = blend);
    }

    /// Draws with a shader of your own from now on, or with ours again. Each change starts another
    /// draw call.
    pub fn set_material(&mut self, material: Option<&Material>) {
        self.journal.note_call(|| {
            let material = material.cloned();
            move |batch: &mut Self| batch.set_material(material.as_ref())
        });
        self.change_state(|state| state.material = material.map(Material::current));
    }

    /// Sets the numbers that a material reads as `params`, for what is drawn from now on. This
    /// costs no draw call.
    pub fn set_params<const N: usize>(&mut self, params: [f32; N]) {
        const { assert!(N <= 4, "a sprite has up to four parameters") };
        self.journal.note_call(|| move |batch: &mut Self| batch.set_params(params));
        self.params = [0.0; 4];
        self.params[..N].copy_from_slice(&params);
    }

    /// The seconds that were set last.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// Sets the seconds that choose the frame of each [animation](Self::animation) in the batch.
    pub fn set_time(&mut self, seconds: f32) {
        self.time = seconds;
    }

    /// Draws a sprite with its pivot at a point, or under a [`Transform`].
    #[inline(always)]
    pub fn sprite(&mut self, sprite: Sprite, transform: impl Into<Transform>) {
        let transform = transform.into();
        self.journal.note(|| Step::Sprite(sprite, transform));
        self.whole(&sprite.atlas.tables().pictures[sprite.index as usize], transform);
    }

    /// Draws an animation that loops by itself, for a batch that is kept or becomes a mesh: it
    /// shows the frame for the batch's [time](Self::set_time). It costs a quad for each frame, so in
    /// a batch that is filled anew, draw [`Animation::frame_at`].
    pub fn animation(&mut self, animation: Animation, transform: impl Into<Transform>) {
        let transform = transform.into();
        self.journal.note_call(|| move |batch: &mut Self| batch.animation(animation, transform));
        animation.for_each_step(|sprite, timing| {
            let picture = &*sprite.picture();
            let transform = self.placed(transform, picture.size(), picture.region.pivot);
            let quad = Quad::new(picture.sides, picture.look, &transform);
            self.push_whole_facet(picture, quad, transform.scale, timing);
        });
    }

    /// Draws an image or a [`Target`](crate::Target) like a sprite.
    pub fn image(&mut self, image: &Image, transform: impl Into<Transform>) {
        self.picture(&image.picture, transform.into());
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
        let runs = self.runs.iter(&self.quads, &self.facets);
        runs.map(move |run| if was_filled_first { run.through(last_camera) } else { run })
    }

    /// The textures of all runs and their materials. One that several use comes several times.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.runs().flat_map(|run| {
            let samplers = run.material().into_iter().flat_map(Material::samplers);
            run.pages().chain(samplers.map(|sampler| sampler.texture))
        })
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
    /// since it was filled. It is kept until the next reload, or the next change to this batch,
    /// whose [time](Self::time) it does not have.
    pub fn reloaded(&self) -> Option<Arc<Self>> {
        self.journal.replayed(|steps| {
            let mut batch = Self::new();
            for step in steps {
                match step {
                    Step::Sprite(sprite, transform) => batch.sprite(*sprite, *transform),
                    Step::Camera(camera) => batch.set_camera(*camera),
                    Step::Depth(depth) => batch.set_depth(*depth),
                    Step::Other(call) => call(&mut batch),
                }
            }
            batch
        })
    }

    fn change_state(&mut self, change: impl FnOnce(&mut State)) {
        let mut state = self.runs.state().clone();
        change(&mut state);
        self.runs.set_state(state, self.len());
    }

    /// The part of the world that can show, as far as that is known.
    fn visible_area(&self) -> Option<Rect> {
        match (self.camera().view(), self.clip_rect()) {
            (Some(view), Some(clip)) => Some(view.intersection(clip).unwrap_or_default()),
            (view, clip) => view.or(clip),
        }
    }

    /// The most pixels of the screen that a pixel drawn under `transform` spans along either axis.
    #[inline]
    fn screen_scale(&self, transform: &Transform) -> f32 {
        self.camera().scale() * transform.scale[0].abs().max(transform.scale[1].abs())
    }

    /// Draws a picture that belongs to no atlas.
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
        self.push(picture, picture.sides, &transform);
    }

    /// Applies the anchor and the snapping to something of this size and pivot.
    #[inline(always)]
    fn placed(&self, mut transform: Transform, size: [f32; 2], pivot: [f32; 2]) -> Transform {
        if self.runs.state().camera.snap && transform.residual.is_none() {
            let origin =
                transform.anchor.map_or(pivot, |[across, down]| [across * size[0], down * size[1]]);
            transform.position = snapped(
                transform.position,
                [origin[0] * transform.scale[0], origin[1] * transform.scale[1]],
            );
        }
        transform.resolved(size, pivot)
    }
}

/// Moves `position` so that the corner that lies `reach` before it is on a whole pixel. The position
/// is rounded first, as a camera that follows it is, so that the two move in step.
#[cold]
fn snapped(position: [f32; 2], reach: [f32; 2]) -> [f32; 2] {
    [0, 1].map(|axis| nearest_pixel(nearest_pixel(position[axis]) - reach[axis]) + reach[axis])
}
