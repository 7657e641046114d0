//! Walks a segment through a mask, pixel by pixel, without skipping any that it crosses:
//! Amanatides and Woo's grid traversal, after clipping the segment by Liang and Barsky's method.

use crate::geometry::mask::Mask;

/// The first solid pixel from `from` to `to`, and how far along, from 0 to 1, the segment enters it.
pub(super) fn first_solid(mask: &Mask, from: [f64; 2], to: [f64; 2]) -> Option<([u32; 2], f64)> {
    let delta = [to[0] - from[0], to[1] - from[1]];
    let (mut along, end) = inside(mask.size, from, delta)?;
    let mut pixel =
        [0, 1].map(|axis| ((from[axis] + delta[axis] * along) as u32).min(mask.size[axis] - 1));
    while !mask.is_solid(pixel) {
        let leaves_at = [0, 1].map(|axis| {
            let border = f64::from(pixel[axis]) + f64::from(delta[axis] > 0.0);
            if delta[axis] == 0.0 { f64::INFINITY } else { (border - from[axis]) / delta[axis] }
        });
        // One axis at a time, so that the segment cannot slip between pixels that meet at a corner.
        let axis = usize::from(leaves_at[1] < leaves_at[0]);
        along = leaves_at[axis].max(along);
        let next = pixel[axis].checked_add_signed(if delta[axis] > 0.0 { 1 } else { -1 });
        pixel[axis] = next.filter(|&next| along <= end && next < mask.size[axis])?;
    }
    Some((pixel, along))
}

/// The stretch of the segment that lies within an image of `size`.
fn inside(size: [u32; 2], from: [f64; 2], delta: [f64; 2]) -> Option<(f64, f64)> {
    let (mut start, mut end) = (0.0f64, 1.0f64);
    for axis in 0..2 {
        let length = f64::from(size[axis]);
        if !delta[axis].is_finite()
            || length == 0.0
            || (delta[axis] == 0.0 && !(0.0..length).contains(&from[axis]))
        {
            return None;
        }
        if delta[axis] != 0.0 {
            let [near, far] = [0.0, length].map(|border| (border - from[axis]) / delta[axis]);
            (start, end) = (start.max(near.min(far)), end.min(near.max(far)));
        }
    }
    (start <= end).then_some((start, end))
}
