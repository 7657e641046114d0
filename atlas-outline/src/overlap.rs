//! Removes the overlap of contours.
//!
//! A rasteriser adds up the area of each contour in a pixel, so a pixel that two cover in part comes
//! out too dark. Such an outline is cut into level bands, and the ink of each band into trapezoids.

use zeno::{Bounds, Command, Vector};

use crate::polygon::{Segment, flatten};

/// In pixels: how far a segment may stray from its curve.
const TOLERANCE: f32 = 1.0 / 64.0;
/// In pixels: how far apart the lines are on which an overlap is looked for.
const SEARCH: f32 = 1.0 / 4.0;
/// In pixels: the tallest band. Edges that cross within one put a pixel out by half of this at most.
const BAND: f32 = 1.0 / 8.0;
/// Sorting a band takes quadratic time. No sound glyph comes near this.
const MOST_CROSSINGS: usize = 256;

#[derive(Clone, Copy)]
struct Crossing<'a> {
    x: f32,
    /// Its share in the winding number.
    share: i32,
    segment: &'a Segment,
}

/// An outline that covers the same ink once. `None` if this one does, or is too intricate to tell.
pub(crate) fn remove(outline: &[Command]) -> Option<Vec<Command>> {
    let segments = flatten(outline, TOLERANCE)?;
    let Bounds { min, max } = Bounds::from_points(segments.iter().map(|segment| segment.from));
    let levels = |step: f32| {
        ((min.y / step).floor() as i32..=(max.y / step).ceil() as i32)
            .map(move |index| index as f32 * step)
    };
    if !overlaps(&crossings(&segments, &Vec::from_iter(levels(SEARCH)))?) {
        return None;
    }
    let mut levels = Vec::from_iter(levels(BAND).chain(segments.iter().map(|it| it.from.y)));
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let mut trapezoids = Vec::new();
    for (band, row) in levels.windows(2).zip(crossings(&segments, &levels)?) {
        add_trapezoids([band[0], band[1]], &row, &mut trapezoids);
    }
    Some(trapezoids)
}

/// For each band between two `levels`, what crosses its middle, from left to right.
fn crossings<'a>(segments: &'a [Segment], levels: &[f32]) -> Option<Vec<Vec<Crossing<'a>>>> {
    let middles: Vec<f32> = levels.windows(2).map(|band| band[0].midpoint(band[1])).collect();
    let mut rows = vec![Vec::<Crossing<'_>>::new(); middles.len()];
    for segment in segments {
        let top = segment.from.y.min(segment.to.y);
        let mut band = middles.partition_point(|&middle| middle < top);
        // This sorts by hand, because build scripts run unoptimised.
        while band < middles.len()
            && let Some((x, share)) = segment.crossing(middles[band])
        {
            let (row, mut place) = (&rows[band][..], 0);
            if row.len() == MOST_CROSSINGS {
                return None;
            }
            while place < row.len() && row[place].x < x {
                place += 1;
            }
            rows[band].insert(place, Crossing { x, share, segment });
            band += 1;
        }
    }
    Some(rows)
}

/// Contours that wind opposite ways count too, because their areas cancel in a pixel that they share.
fn overlaps(rows: &[Vec<Crossing<'_>>]) -> bool {
    let mut inward = 0;
    for row in rows {
        let mut is_ink = false;
        for crossing in row {
            if inward == 0 {
                inward = crossing.share;
            }
            if (crossing.share == inward) == is_ink {
                return true;
            }
            is_ink = !is_ink;
        }
    }
    false
}

fn add_trapezoids([top, bottom]: [f32; 2], row: &[Crossing<'_>], outline: &mut Vec<Command>) {
    let at = |Segment { from, to }: &Segment, y: f32| {
        Vector::new(from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x), y)
    };
    let mut winding = 0;
    for Crossing { share, segment, .. } in row {
        if winding == 0 {
            outline.push(Command::MoveTo(at(segment, bottom)));
            outline.push(Command::LineTo(at(segment, top)));
        }
        winding += share;
        if winding == 0 {
            outline.push(Command::LineTo(at(segment, top)));
            outline.push(Command::LineTo(at(segment, bottom)));
            outline.push(Command::Close);
        }
    }
}
