//! The list of things to draw.
//!
//! Everything becomes a [`Quad`](crate::backend::Quad) in a `list`, which divides them into runs.
//! `sprites`, `patches`, `shapes`, `triangles`, `text` and `levels` make them; `groups` sets some aside to
//! fade as one; and `order` and `append` move them about.

mod append;
pub(crate) mod blend;
mod fading;
pub(crate) mod groups;
mod journal;
mod letters;
mod levels;
pub(crate) mod list;
mod order;
mod patches;
pub(crate) mod resources;
pub(crate) mod run;
pub(crate) mod shapes;
mod sorter;
mod sprites;
mod text;
mod text_layers;
pub(crate) mod triangles;

use std::sync::Arc;

use crate::geometry::camera::{Camera, nearest_pixel};
use crate::geometry::clip::Clip;
use crate::geometry::outline::Path;
use crate::geometry::pose::Pose;
use crate::geometry::rect::Rect;
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;
use crate::material::Material;
use blend::Blend;
use fading::Fader;
use groups::{Group, Open, Scope};
use journal::{Journal, Step};
use list::List;
use order::Depths;
use patches::Cutter;
use resources::Resources;
use run::{Run, State};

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
#[derive(Clone, Debug)]
pub struct Batch {
    /// The list that is being added to. Within a layer, it has changed places with one of `layers`.
    list: List,
    /// Whether a transform is all there is to a pose: there is no group and no snapping.
    is_direct: bool,
    /// The contents of the groups at each depth of nesting.
    pub(crate) layers: Vec<List>,
    pub(crate) groups: Vec<Group>,
    pub(crate) resources: Resources,
    /// How many layers have begun and not ended.
    depth: usize,
    scope: Scope,
    open_groups: Vec<Open>,
    camera: Camera,
    /// What the camera sees, if that is known.
    view: Option<Sides>,
    time: f32,
    depths: Depths,
    cutter: Cutter,
    fader: Fader,
    path: Path,
    journal: Journal<Self>,
    /// Whether another engine draws it, which knows no groups and no repeated quads.
    pub(crate) is_plain: bool,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            list: List::default(),
            is_direct: true,
            layers: Vec::new(),
            groups: Vec::new(),
            resources: Resources::default(),
            depth: 0,
            scope: Scope::default(),
            open_groups: Vec::new(),
            camera: Camera::default(),
            view: None,
            time: 0.0,
            depths: Depths::default(),
            cutter: Cutter::default(),
            fader: Fader::default(),
            path: Path::default(),
            journal: Journal::default(),
            is_plain: false,
        }
    }
}

impl Batch {
    /// An empty batch with the default camera.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, with room for this many quads.
    pub fn with_capacity(quads: usize) -> Self {
        let mut batch = Self::new();
        batch.list.quads.reserve(quads);
        batch
    }

    /// The number of quads.
    pub fn len(&self) -> usize {
        self.list.len() + self.layers.iter().map(List::len).sum::<usize>()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes everything that was drawn or set. The last camera, the time and the memory stay.
    pub fn clear(&mut self) {
        let had_camera = self.has_camera();
        self.list.clear();
        self.layers.iter_mut().for_each(List::clear);
        self.groups.clear();
        self.resources.clear();
        self.open_groups.clear();
        self.depths.marks.clear();
        self.journal.clear();
        (self.depth, self.scope, self.is_direct) = (0, Scope::default(), true);
        if had_camera {
            self.set_camera(self.camera);
        }
    }

    /// The camera that was set last.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Sets the camera of what is drawn from now on. Each change starts another draw call.
    pub fn set_camera(&mut self, camera: Camera) {
        self.journal.note(|| Step::Camera(camera));
        let number = self.resources.cameras.number(&camera);
        self.list.set_state(State { camera: Some(number), ..self.list.state() });
        let old = self.camera;
        self.use_camera(camera);
        if camera != old && self.scope.parent.is_some() {
            // The clips around a group stay where they are on the screen.
            let outer_clip = self.scope.outer_clip.map(|clip| clip.between_cameras(&old, &camera));
            (self.scope.outer_clip, self.scope.window) = (outer_clip, None);
            self.apply_clips();
        }
    }

    /// Shows all that the batch holds through `camera`, in place of those that it was drawn under.
    /// That is how a kept batch scrolls.
    pub fn replace_camera(&mut self, camera: Camera) {
        self.journal.note(|| Step::AllCameras(camera));
        self.resources.cameras.0.fill(camera);
        self.resources.first_camera = Some(camera);
        self.open_groups.iter_mut().for_each(|open| open.camera = camera);
        self.use_camera(camera);
    }

    /// The clip rectangle that was set last.
    pub fn clip_rect(&self) -> Option<Rect> {
        self.scope.clip_rect
    }

    /// Hides what is drawn from now on outside a rectangle of the world, or of the
    /// [group](Self::group). Each change starts another draw call.
    pub fn set_clip_rect(&mut self, clip: Option<Rect>) {
        self.journal.note_call(|| move |batch: &mut Self| batch.set_clip_rect(clip));
        self.scope.clip_rect = clip;
        self.apply_clips();
    }

    fn apply_clips(&mut self) {
        let own = self.scope.clip_rect.map(|clip| self.scope.placed(Clip::new(clip.into())));
        let clip =
            Clip::both(self.scope.outer_clip, own).map(|it| self.resources.clips.number(&it));
        self.list.set_state(State { clip, ..self.list.state() });
    }

    /// Sets how what is drawn from now on combines with what lies behind it. Each change starts
    /// another draw call.
    #[inline]
    pub fn set_blend(&mut self, blend: Blend) {
        self.journal.note_call(|| move |batch: &mut Self| batch.set_blend(blend));
        self.list.set_state(State { blend, ..self.list.state() });
    }

    /// Draws with a shader of your own from now on, or with ours again. Each change starts another
    /// draw call.
    pub fn set_material(&mut self, material: Option<&Material>) {
        self.journal.note_call(|| {
            let material = material.cloned();
            move |batch: &mut Self| batch.set_material(material.as_ref())
        });
        let material = material.map(|it| self.resources.materials.number(&it.current()));
        self.list.set_state(State { material, ..self.list.state() });
    }

    /// Sets the numbers that a material reads as `params`, for what is drawn from now on. This
    /// costs no draw call.
    pub fn set_params<const N: usize>(&mut self, params: [f32; N]) {
        const { assert!(N <= 4, "a sprite has up to four parameters") };
        self.journal.note_call(|| move |batch: &mut Self| batch.set_params(params));
        self.scope.params = [0.0; 4];
        self.scope.params[..N].copy_from_slice(&params);
    }

    /// The seconds that were set last.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// Sets the seconds that choose the frame of each [animation](Self::animation) in the batch, and of
    /// the tiles of each [level](Self::level) that is drawn from now on.
    pub fn set_time(&mut self, seconds: f32) {
        self.time = seconds;
    }

    /// The quads in order, divided wherever a new draw call must start.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.list.runs(&self.resources)
    }

    /// The batch to draw in place of this one, if a hot reload has changed the art since it was
    /// filled. It is kept until the next reload, or the next change to this batch, whose
    /// [time](Self::time) it does not have.
    pub(crate) fn reloaded(&self) -> Option<Arc<Self>> {
        self.journal.replayed(|steps| {
            let mut batch = Self::new();
            for step in steps {
                match step {
                    Step::Sprite(sprite, transform) => batch.sprite(*sprite, *transform),
                    Step::Camera(camera) => batch.set_camera(*camera),
                    Step::AllCameras(camera) => batch.replace_camera(*camera),
                    Step::Depth(depth) => batch.set_depth(*depth),
                    Step::Other(call) => call(&mut batch),
                }
            }
            batch
        })
    }

    /// Whether it has ever been given one.
    fn has_camera(&self) -> bool {
        !self.resources.cameras.0.is_empty() || self.resources.first_camera.is_some()
    }

    fn use_camera(&mut self, camera: Camera) {
        if camera != self.camera {
            (self.camera, self.view) = (camera, camera.view().map(Sides::from));
        }
        self.is_direct = !camera.snap && self.scope.parent.is_none();
    }

    /// The part of the world that can show, as far as that is known.
    #[inline]
    fn visible_area(&self) -> Option<Sides> {
        let clip = self.resources.clips.get(self.list.state().clip).map(|clip| clip.bounds);
        let both = |a: Option<Sides>, b| a.zip(b).map(|(a, b)| a.intersection(b)).or(a).or(b);
        both(both(self.view, self.scope.window), clip)
    }

    /// Applies the snapping, the anchor and the group to something of this size and pivot.
    #[inline(always)]
    fn pose(&self, mut transform: Transform, size: [f32; 2], pivot: [f32; 2]) -> Pose {
        if self.camera.snap && transform.residual.is_none() && !self.scope.is_pinned {
            let origin =
                transform.anchor.map_or(pivot, |[across, down]| [across * size[0], down * size[1]]);
            transform.position = snapped(
                transform.position,
                [origin[0] * transform.scale[0], origin[1] * transform.scale[1]],
            );
        }
        let pose = transform.resolved(size, pivot).pose();
        match &self.scope.parent {
            Some(parent) => pose.within(parent),
            None => pose,
        }
    }
}

/// Moves `position` so that the corner that lies `reach` before it is on a whole pixel. The position
/// is rounded first, as a camera that follows it is, so that the two move in step.
#[inline]
fn snapped(position: [f32; 2], reach: [f32; 2]) -> [f32; 2] {
    [0, 1].map(|axis| nearest_pixel(nearest_pixel(position[axis]) - reach[axis]) + reach[axis])
}
