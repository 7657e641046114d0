//! Numbered frames with tags and slices, as Aseprite and animated images have them.

use std::collections::{HashMap, HashSet};

use atlas_format::Borders;
use serde::Serialize;

use crate::model::assets::{self, Animation, Assets, Sprite};
use crate::model::ids::SpriteId;
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::diagnostic::{Diagnostic, Span};
use crate::run::limits::{self, PixelBudget};

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Timeline {
    /// How long each frame shows.
    pub(super) milliseconds: Vec<u32>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Tag {
    /// Empty for the animation that goes by the file's own name.
    pub(super) name: String,
    pub(super) from: u32,
    /// Inclusive.
    pub(super) to: u32,
    pub(super) reverse: bool,
    pub(super) ping_pong: bool,
    /// Zero is for ever.
    pub(super) repeat: u32,
    /// Of its name, if it comes from a text.
    pub(super) span: Option<Span>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Slice {
    pub(super) name: String,
    pub(super) keys: Vec<SliceKey>,
}

/// A slice from one frame on, until its next key.
#[derive(Clone, Debug, Serialize)]
pub(super) struct SliceKey {
    pub(super) frame: u32,
    /// `[x, y, width, height]`. With no area, the slice is absent.
    pub(super) bounds: [i32; 4],
    /// The middle of a nine-patch, from the corner of `bounds`.
    pub(super) center: Option<[i32; 4]>,
    /// From the corner of `bounds`.
    pub(super) pivot: Option<[i32; 2]>,
}

impl Tag {
    /// This tag as it would be if only the frames of `outer` were left, if it lies among them.
    pub(super) fn within(&self, outer: &Self) -> Option<Self> {
        let (from, to) = (self.from.checked_sub(outer.from)?, self.to.checked_sub(outer.from)?);
        (self.to <= outer.to).then(|| Self { from, to, ..self.clone() })
    }
}

impl Timeline {
    /// The highest number of a frame that a tag or a slice names.
    pub(super) fn last_counted(&self) -> u32 {
        let keys = self.slices.iter().flat_map(|slice| &slice.keys).map(|key| key.frame);
        self.tags.iter().map(|tag| tag.to).chain(keys).max().unwrap_or(0)
    }

    /// `pictures` holds one for each duration. A single frame is a still, and gets no number.
    pub(super) fn into_assets(
        mut self,
        label: &Label,
        pictures: Vec<Picture>,
        budget: &PixelBudget<'_>,
    ) -> Result<Assets, Diagnostic> {
        let count = pictures.len();
        let sprites = pictures.into_iter().enumerate().map(|(index, picture)| {
            let label = if count == 1 { label.clone() } else { label.numbered(index) };
            Sprite { counted: true, ..Sprite::new(label, picture) }
        });
        let mut assets = Assets { sprites: sprites.collect(), ..Assets::default() };
        if self.tags.is_empty() && count > 1 {
            self.tags.push(Tag { to: count as u32 - 1, ..Tag::default() });
        }
        let tagged =
            self.tags.iter().map(|tag| count.min(tag.to.saturating_sub(tag.from) as usize + 1));
        limits::check_total(
            tagged.fold(self.slices.len().saturating_mul(count), usize::saturating_add),
        )?;
        number_repeats(self.tags.iter_mut().map(|tag| &mut tag.name).collect());
        number_repeats(self.slices.iter_mut().map(|slice| &mut slice.name).collect());
        for tag in &self.tags {
            assets.animations.push(self.animation(label, tag)?);
        }
        for slice in &mut self.slices {
            slice.keys.sort_by_key(|key| key.frame);
            let label = label.part(&slice.name);
            assets.sprites.extend(slice.nine_patch(&label, &assets.sprites[..count], budget)?);
            assets.slices.push(assets::Slice { label, keys: slice.in_each_frame(count as u32) });
        }
        Ok(assets)
    }

    fn animation(&self, label: &Label, tag: &Tag) -> Result<Animation, Diagnostic> {
        let Some(milliseconds) = self
            .milliseconds
            .get(tag.from as usize..=tag.to as usize)
            .filter(|part| !part.is_empty())
        else {
            let message =
                format!("the tag `{}` runs from frame {} to {}", tag.name, tag.from, tag.to);
            return Err(Diagnostic::new(message)
                .at(tag.span.clone(), "")
                .note(format!("frames count from 0, and the file has {}", self.milliseconds.len()))
                .with_help("export all frames, or remove the tag"));
        };
        let frame = |(sprite, milliseconds): (u32, &u32)| assets::Frame {
            sprite: SpriteId(sprite),
            duration: milliseconds.saturating_mul(1000),
        };
        let mut frames: Vec<_> = (tag.from..).zip(milliseconds).map(frame).collect();
        if tag.reverse {
            frames.reverse();
        }
        let label = if tag.name.is_empty() { label.clone() } else { label.part(&tag.name) };
        let repeat = (tag.repeat > 0).then_some(tag.repeat);
        Ok(Animation {
            label,
            frames,
            ping_pong: tag.ping_pong,
            repeat,
            next: None,
            guessed: false,
        })
    }
}

/// Aseprite lets tags, and slices, share a name. The second `fall` becomes `fall_2`, or the next
/// number that is free.
fn number_repeats(names: Vec<&mut String>) {
    let mut taken: HashSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let mut numbers = HashMap::new();
    for name in names {
        let number = numbers.entry(name.to_lowercase()).or_insert(0);
        *number += 1;
        if *number > 1 {
            while !taken.insert(format!("{name}_{number}").to_lowercase()) {
                *number += 1;
            }
            *name = format!("{name}_{number}");
        }
    }
}

impl Slice {
    /// This slice as it would be without the frames before `first`.
    pub(super) fn starting_at(&self, first: u32) -> Self {
        let earlier = self.keys.iter().map(|key| key.frame).filter(|&frame| frame <= first);
        let in_force = earlier.max().unwrap_or(0);
        let keys = self.keys.iter().filter(|key| key.frame >= in_force);
        let keys = keys.map(|key| SliceKey { frame: key.frame.saturating_sub(first), ..*key });
        Self { name: self.name.clone(), keys: keys.collect() }
    }

    fn in_each_frame(&self, frame_count: u32) -> Vec<assets::SliceKey> {
        let in_frame = |frame| {
            let key = self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last()?;
            let rect @ [x, y, width, height] = key.bounds.map(|length| length as f32);
            let [across, down] = key
                .pivot
                .map_or([width / 2.0, height / 2.0], |pivot| pivot.map(|length| length as f32));
            if width <= 0.0 || height <= 0.0 {
                return None;
            }
            Some(assets::SliceKey {
                sprite: SpriteId(frame),
                rect: rect.into(),
                point: [x + across, y + down],
            })
        };
        (0..frame_count).filter_map(in_frame).collect()
    }

    /// A slice with a centre is a nine-patch too, cut from the first frame where it has one.
    fn nine_patch(
        &self,
        label: &Label,
        frames: &[Sprite],
        budget: &PixelBudget<'_>,
    ) -> Result<Option<Sprite>, Diagnostic> {
        let mut present = self.keys.iter().filter(|key| key.bounds[2] > 0 && key.bounds[3] > 0);
        let first =
            present.find_map(|key| Some((key, key.center?, frames.get(key.frame as usize)?)));
        let Some((key, center, frame)) = first else { return Ok(None) };
        let size = [key.bounds[2], key.bounds[3]].map(i32::unsigned_abs);
        limits::check_size(size)?;
        budget.spend(limits::area(size))?;
        let side = |length: i32| length.clamp(0, limits::SIDE as i32) as u16;
        let [x, y, center_width, center_height] = center.map(side);
        let [width, height] = size.map(|length| length as u16);
        let (left, top) = (x.min(width), y.min(height));
        let fixed = [
            left,
            top,
            width.saturating_sub(x + center_width),
            height.saturating_sub(y + center_height),
        ];
        let corner = [key.bounds[0], key.bounds[1]].map(i64::from);
        let picture = frame.picture.part(corner, size);
        let borders = Some(Borders { fixed, padding: fixed });
        Ok(Some(Sprite { borders, counted: true, ..Sprite::new(label.clone(), picture) }))
    }
}
