//! Turns outlines into signed distance fields.
//!
//! Filtering one distance rounds every corner. Chlumský's multi-channel field gives the two edges
//! of a corner different pairs of the three channels. Each channel holds the distance to the line
//! of its nearest edge, which filters exactly, and the median of the three keeps the corner.
//!
//! Here the channels differ only beside the boundary. Further out all hold the true distance, so
//! that outlines and glows are round. So they do where unrelated edges would clash.

mod boundary;
mod ink;

use std::f32::consts::TAU;

use atlas_format::{Bitmap, Field};
use zeno::{Bounds, Command, Vector};

use crate::polygon::Segment;
use ink::{Ink, STEPS};

/// In ems: how far a segment may stray from its curve.
const TOLERANCE: f32 = 1.0 / 3200.0;
/// The cosine of 30 degrees. A gentler turn is taken for part of a curve.
const CORNER: f32 = 0.866;
/// No texel further than a diagonal from the boundary is filtered into a point on it.
const BESIDE: f32 = 1.5;
/// In texels: an edge that is out by less than this is in its place.
const SLACK: f32 = 0.04;
/// The share of their least distance that the field must keep between four texels on one side.
const CLEARANCE: f32 = 0.4;

/// A bit for each of red, green and blue.
type Channels = u8;
const ALL: Channels = 0b111;
const PAIRS: [Channels; 3] = [0b011, 0b110, 0b101];

/// Distances are in texels, and positive within the ink.
#[derive(Clone, Copy)]
struct Texel {
    /// To the boundary.
    distance: f32,
    /// To the line of each channel's nearest segment.
    channels: [f32; 3],
    /// How far away those segments are.
    nearness: [f32; 3],
}

struct Grid {
    texels: Vec<Texel>,
    size: [usize; 2],
    /// The centre of the first texel.
    origin: Vector,
    /// The greatest distance that is measured.
    reach: f32,
}

/// The field of an outline of `em` pixels to the em, and the offset of its top-left corner.
/// `None` if the outline is corrupt.
pub(crate) fn draw(outline: &[Command], field: Field, em: f32) -> Option<(Bitmap, [i32; 2])> {
    let contours = boundary::contours(outline, em * TOLERANCE)?;
    if contours.is_empty() {
        return Some((Bitmap::default(), [0; 2]));
    }
    let range = f32::from(field.range) / 4.0;
    let mut grid = Grid::around(&contours, (range / 2.0).max(BESIDE));
    for contour in &contours {
        for (segment, channels) in contour.iter().zip(color(contour)) {
            grid.measure(segment, channels);
        }
    }
    let ink = Ink::new(&contours, grid.origin, grid.size);
    grid.settle(&ink, field.multichannel);
    grid.mend_clashes(&ink);

    let byte = |distance: f32| ((distance / range + 0.5) * 255.0 + 0.5) as u8;
    let bitmap = Bitmap::from_fn(grid.size.map(|side| side as u32), |[x, y]| {
        let [red, green, blue] = grid.texels[y as usize * grid.size[0] + x as usize].channels;
        [byte(red), byte(green), byte(blue), 255]
    });
    Some((bitmap, [grid.origin.x, grid.origin.y].map(|side| side.floor() as i32)))
}

/// The channels of each segment. Exactly one is shared across each corner. Otherwise they go by
/// direction, so that the two sides of a hairline differ too, and filtering does not thin it.
fn color(contour: &[Segment]) -> Vec<Channels> {
    let count = contour.len();
    let directions: Vec<Vector> = contour.iter().map(Segment::direction).collect();
    let before = |index: usize| (index + count - 1) % count;
    let is_corner = |index: usize| directions[before(index)].dot(directions[index]) < CORNER;
    // Thirds of a turn, none of which ends where a stroke is level or upright.
    let sector = |index: usize| {
        let turns = libm::atan2f(directions[index].y, directions[index].x) / TAU + 1.0 + 1.0 / 24.0;
        (turns * 3.0) as usize % 3
    };
    let is_start = |&index: &usize| is_corner(index) || sector(index) != sector(before(index));
    let starts: Vec<usize> = (0..count).filter(is_start).collect();
    let mut channels = vec![ALL; count];
    for (edge, &start) in starts.iter().enumerate() {
        let end = starts.get(edge + 1).copied().unwrap_or(starts[0] + count);
        let joints = [(start, before(start)), (end % count, end % count)];
        let is_free = |&pair: &Channels| {
            joints
                .iter()
                .all(|&(joint, neighbour)| !is_corner(joint) || channels[neighbour] != pair)
        };
        let pair = (0..3).map(|step| PAIRS[(sector(start) + step) % 3]).find(is_free);
        for index in start..end {
            channels[index % count] = pair.expect("two neighbours leave one of three pairs");
        }
    }
    channels
}

impl Grid {
    fn around(contours: &[Vec<Segment>], reach: f32) -> Self {
        let ends = contours.iter().flatten().flat_map(|segment| [segment.from, segment.to]);
        let Bounds { min, max } = Bounds::from_points(ends);
        // The centres of the outermost texels are out of reach, so that nothing ends at the quad's edge.
        let margin = Vector::new(reach + 0.5, reach + 0.5);
        let (first, last) = ((min - margin).floor(), (max + margin).ceil());
        let size = [(last.x - first.x) as usize, (last.y - first.y) as usize];
        let far = Texel { distance: reach, channels: [0.0; 3], nearness: [reach; 3] };
        let origin = first + Vector::new(0.5, 0.5);
        Self { texels: vec![far; size[0] * size[1]], size, origin, reach }
    }

    /// Offers a segment to the texels within its reach.
    fn measure(&mut self, segment: &Segment, channels: Channels) {
        let (from, to) = (segment.from - self.origin, segment.to - self.origin);
        let (direction, length) = (segment.direction(), from.distance_to(to));
        let near = |a: f32, b: f32, count: usize| {
            (a.min(b) - self.reach).ceil() as usize
                ..((a.max(b) + self.reach) as usize + 1).min(count)
        };
        let columns = near(from.x, to.x, self.size[0]);
        for row in near(from.y, to.y, self.size[1]) {
            for column in columns.clone() {
                let (x, y) = (column as f32 - from.x, row as f32 - from.y);
                let along = x * direction.x + y * direction.y;
                let across = y * direction.x - x * direction.y;
                let beyond = if along < 0.0 {
                    -along
                } else if along > length {
                    along - length
                } else {
                    0.0
                };
                let distance = (beyond * beyond + across * across).sqrt();
                // Of two segments whose shared end is nearest, the one that faces the texel wins.
                let nearness = distance - across.abs() / 1024.0;
                let texel = &mut self.texels[row * self.size[0] + column];
                texel.distance = if distance < texel.distance { distance } else { texel.distance };
                for channel in 0..3 {
                    if channels >> channel & 1 == 1 && nearness < texel.nearness[channel] {
                        (texel.nearness[channel], texel.channels[channel]) = (nearness, across);
                    }
                }
            }
        }
    }

    /// Signs each true distance, and puts it in the channels that have nothing better.
    fn settle(&mut self, ink: &Ink, multichannel: bool) {
        for (index, texel) in self.texels.iter_mut().enumerate() {
            let is_ink = ink.covers(index % self.size[0] * STEPS, index / self.size[0] * STEPS);
            let sign = if is_ink { 1.0 } else { -1.0 };
            for channel in 0..3 {
                if texel.nearness[channel] == self.reach {
                    texel.channels[channel] = sign * self.reach;
                }
                texel.channels[channel] = texel.channels[channel].clamp(-self.reach, self.reach);
            }
            let [red, green, blue] = texel.channels;
            let is_sound = median(red, green, blue) * sign > -SLACK;
            let keeps_channels = multichannel && texel.distance < BESIDE && is_sound;
            texel.distance *= sign;
            if !keeps_channels {
                texel.channels = [texel.distance; 3];
            }
        }
    }

    /// Gives a texel its true distance wherever that draws the glyph better.
    fn mend_clashes(&mut self, ink: &Ink) {
        let (width, mut errors) = (self.size[0], vec![None; self.texels.len()]);
        for index in width + 1..self.texels.len() - 1 - width {
            let Texel { distance, channels, .. } = self.texels[index];
            if channels == [distance; 3] {
                continue;
            }
            // The four that the texel is filtered into.
            let cells = [index - width - 1, index - width, index - 1, index];
            let before =
                cells.map(|cell| *errors[cell].get_or_insert_with(|| self.error_in(cell, ink)));
            if before == [0.0; 4] {
                continue;
            }
            self.texels[index].channels = [distance; 3];
            let after = cells.map(|cell| self.error_in(cell, ink));
            if after.iter().sum::<f32>() >= before.iter().sum() {
                self.texels[index].channels = channels;
                continue;
            }
            for (cell, error) in cells.into_iter().zip(after) {
                errors[cell] = Some(error);
            }
        }
    }

    /// How far the filtered field lies on the wrong side, summed over the points between the texel
    /// at `index` and the three right of and below it.
    fn error_in(&self, index: usize, ink: &Ink) -> f32 {
        let width = self.size[0];
        let at = |offset: usize| self.texels[index + offset].channels;
        let (top_left, top_right, bottom_left, bottom_right) =
            (at(0), at(1), at(width), at(width + 1));
        // A field that only comes near zero, away from the boundary, is drawn as a speck too.
        let distances = [0, 1, width, width + 1].map(|offset| self.texels[index + offset].distance);
        let least = distances.into_iter().fold(f32::MAX, f32::min);
        let greatest = distances.into_iter().fold(f32::MIN, f32::max);
        let (inside, outside) = (least.max(0.0) * CLEARANCE, greatest.min(0.0) * CLEARANCE);
        let mut error = 0.0;
        for row in 0..STEPS {
            let down = row as f32 / STEPS as f32;
            let (left, right) =
                (mix(top_left, bottom_left, down), mix(top_right, bottom_right, down));
            for column in 0..STEPS {
                let [red, green, blue] = mix(left, right, column as f32 / STEPS as f32);
                let distance = median(red, green, blue);
                let is_ink =
                    ink.covers(index % width * STEPS + column, index / width * STEPS + row);
                let wrong = if is_ink { inside - distance } else { distance - outside };
                if wrong > SLACK {
                    error += wrong;
                }
            }
        }
        error
    }
}

#[inline(always)]
fn mix(from: [f32; 3], to: [f32; 3], amount: f32) -> [f32; 3] {
    [
        from[0] + (to[0] - from[0]) * amount,
        from[1] + (to[1] - from[1]) * amount,
        from[2] + (to[2] - from[2]) * amount,
    ]
}

#[inline(always)]
fn median(red: f32, green: f32, blue: f32) -> f32 {
    red.min(green).max(red.max(green).min(blue))
}
