//! Draws one batch into another.

use super::Batch;
use super::groups::Group;
use super::list::List;
use super::run::{Run, State};
use super::sorter::Mark;
use crate::geometry::clip::Clip;
use crate::geometry::pose::Pose;
use crate::geometry::transform::Transform;
use crate::texture::TextureId;

impl Batch {
    /// Draws all that `other` holds, with its blend modes and materials, and within both batches'
    /// clip rectangles. If `other` never had a camera, it takes this batch's. Depths that it has
    /// not sorted yet come along. Where that would nest three turned clips, it is a
    /// [masked group](Self::masked), and so sorted and blended by itself.
    pub fn append(&mut self, other: &Self) {
        if let Some(reloaded) = other.reloaded() {
            return self.append(&reloaded);
        }
        let clips = other.resources.clips.0.iter().map(|clip| clip.rectangles).max().unwrap_or(0);
        let ours = self.resources.clips.get(self.list.state().clip);
        let may_turn = |ours: &Clip| ours.is_turned() || self.camera.rotation != 0.0;
        if ours.is_some_and(|ours| may_turn(ours) && !ours.has_room_for(clips)) {
            self.begin_group(Transform::default(), None, clips);
            self.append(other);
            return self.end_group();
        }
        self.journal.note_call(|| {
            let other = other.clone();
            move |batch: &mut Self| batch.append(&other)
        });
        let (ours, first_quad, first_group) =
            (self.list.state(), self.list.len(), self.groups.len());
        self.resources.include(&other.resources);
        self.layers
            .resize_with(self.layers.len().max(self.depth + other.layers.len()), List::default);
        self.groups.extend(other.groups.iter().map(|group| {
            let depth = self.depth + group.depth;
            group.moved(depth, self.layers[depth - 1].len())
        }));

        for (depth, list) in [&other.list].into_iter().chain(&other.layers).enumerate() {
            // What lies in a layer gets our clip, and adds its light, when that is drawn.
            let parent =
                self.scope.parent.map(|it| Pose { additive: it.additive && depth == 0, ..it });
            for run in list.runs(&other.resources) {
                let state = self.state_for(
                    &run,
                    other,
                    State { clip: ours.clip.filter(|_| depth == 0), ..ours },
                );
                let list = if depth == 0 {
                    &mut self.list
                } else {
                    &mut self.layers[self.depth + depth - 1]
                };
                list.set_state(state);
                let moved = |detail: &_| self.resources.add_polygons(&other.resources, detail);
                list.adopt(run, moved, |quad| {
                    let placed = |parent: Option<Pose>| parent.map_or(*quad, |it| quad.within(&it));
                    if run.texture_of(quad) != TextureId::LAYER {
                        return placed(parent);
                    }
                    // The layer's contents have the colours already.
                    let parent = parent.map(|it| Pose { additive: it.additive, ..it.colorless() });
                    Group::shown_by(placed(parent), first_group + Group::index_in(quad))
                });
            }
        }
        self.list.set_state(ours);

        let marks = &mut self.depths.marks;
        let ours = marks[self.scope.first_mark..].last().copied();
        let moved = |mark: &Mark| Mark { first_quad: first_quad as u32 + mark.first_quad, ..*mark };
        marks.extend(other.depths.marks.iter().map(moved));
        marks.extend(ours.map(|mark| Mark { first_quad: self.list.len() as u32, ..mark }));
    }

    /// The state in this batch of a run of `other`.
    fn state_for(&mut self, run: &Run<'_>, other: &Self, ours: State) -> State {
        let (mut camera, mut our_clip) =
            (ours.camera, self.resources.clips.get(ours.clip).copied());
        if other.has_camera() && run.camera() != self.camera {
            let theirs = run.camera();
            camera = Some(self.resources.cameras.number(&theirs));
            our_clip = our_clip.map(|clip| clip.between_cameras(&self.camera, &theirs));
        }
        let clip = Clip::both(our_clip, run.clip().map(|clip| self.scope.placed(clip)));
        State {
            camera,
            clip: clip.map(|clip| self.resources.clips.number(&clip)),
            material: run.material().map(|material| self.resources.materials.number(material)),
            blend: run.blend(),
        }
    }
}
