//! Compares with the software renderer.

use std::f32::consts::PI;

use atlas_runtime::{Batch, Bitmap, Camera, SoftwareRenderer};

use crate::gpu::{BACKGROUND, SIZE, Screen, batch};

/// In 255ths.
pub(crate) const TOLERANCE: u8 = 2;
/// A sample that is this many pixels from an edge, or from a boundary of texels, may take either side.
const REACH: f32 = 1.0 / 64.0;

#[track_caller]
pub(crate) fn compare(screen: &mut Screen, name: &str, fill: impl Fn(&mut Batch)) {
    compare_through(screen, name, Camera::default(), TOLERANCE, fill);
}

/// Each pixel must be as in software, or where that jumps within [`REACH`], as on either side.
#[track_caller]
pub(crate) fn compare_through(
    screen: &mut Screen,
    name: &str,
    camera: Camera,
    tolerance: u8,
    fill: impl Fn(&mut Batch),
) {
    let moved = |[x, y]: [f32; 2]| {
        let position = [camera.position[0] + x / camera.zoom, camera.position[1] + y / camera.zoom];
        batch(|it| {
            it.set_camera(Camera { position, ..camera });
            fill(it);
        })
    };
    let mut software = SoftwareRenderer::new(SIZE);
    let mut in_software = |offset| {
        software.clear(BACKGROUND);
        software.draw_to(None, &moved(offset)).unwrap();
        premultiplied(software.pixels())
    };
    let (ours, expected) = (premultiplied(screen.picture(&moved([0.0; 2]))), in_software([0.0; 2]));
    assert!(expected.pixels().iter().any(|&it| it != expected.pixel([0, 0])), "{name} is blank");
    let opposites = [0.0, 0.25, 0.5, 0.75].map(|half_turns| {
        let (sin, cos) = (half_turns * PI).sin_cos();
        [-REACH, REACH].map(|reach| in_software([reach * cos, reach * sin]))
    });
    for pixel in (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| [x, y])) {
        let (ours, expected) = (ours.pixel(pixel), expected.pixel(pixel));
        let sides = opposites.iter().map(|pair| pair.each_ref().map(|it| it.pixel(pixel)));
        let mut right = sides.filter(|&sides| is_jump(expected, sides)).flatten().chain([expected]);
        assert!(
            right.any(|right| (0..4).all(|it| right[it].abs_diff(ours[it]) <= tolerance)),
            "{name}: {pixel:?} is {ours:?}, and not {expected:?}"
        );
    }
}

/// The bytes that were drawn. Dividing by a small alpha would magnify their differences.
fn premultiplied(picture: Bitmap) -> Bitmap {
    Bitmap::from_rgba(SIZE, picture.into_premultiplied())
}

/// On a slope, the middle is the mean of the sides, but for their rounding.
fn is_jump(middle: [u8; 4], [before, after]: [[u8; 4]; 2]) -> bool {
    (0..4).any(|it| {
        (u16::from(before[it]) + u16::from(after[it])).abs_diff(2 * u16::from(middle[it])) > 2
    })
}
