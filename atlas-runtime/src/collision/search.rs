//! Finds a pixel of the world that is solid in two colliders, however they are turned and scaled.
//!
//! The box that they share is halved again and again. A part is dropped as soon as either mask has nothing
//! solid under it, so the work lies where their edges come close, and not in their areas.

use super::Collider;

/// Below this many pixels, asking each is quicker.
const FEW: i64 = 12;
/// In texels. It covers what rounding does to the corners of a part.
const SLACK: f64 = 1e-6;

/// The first and the last pixel of the world along each axis.
type Part = [[i64; 2]; 2];

/// A collider with its matrix inverted.
struct Probe<'a> {
    collider: &'a Collider<'a>,
    /// The point of the mask at the centre of the world's pixel 0, 0, and the steps to the next across and down.
    origin: [f64; 2],
    steps: [[f64; 2]; 2],
}

pub(super) fn overlap(first: &Collider<'_>, second: &Collider<'_>) -> Option<[f32; 2]> {
    let shared = first.bounds().intersection(second.bounds());
    let [left, top, right, bottom] = shared
        .filter(|it| (it.width * it.height).is_finite())?
        .sides()
        .map(|side| side as i32 as i64);
    if first.matrix == second.matrix && !meet_as_words(first, second) {
        return None;
    }
    let probes = [Probe::new(first)?, Probe::new(second)?];
    search(&probes, [[left - 1, right], [top - 1, bottom]])
}

/// Texels of one size and direction meet only their four nearest, and so a word of them at a time.
fn meet_as_words(first: &Collider<'_>, second: &Collider<'_>) -> bool {
    let shifts = |shift: f64| (shift - SLACK).floor() as i64..=(shift + SLACK).ceil() as i64;
    let [across, down] = first.to_mask(second.corner);
    shifts(across).any(|x| shifts(down).any(|y| first.mask.overlap(second.mask, [x, y]).is_some()))
}

fn search(
    probes: &[Probe<'_>; 2],
    part @ [[left, right], [top, bottom]]: Part,
) -> Option<[f32; 2]> {
    let (width, height) = (right - left + 1, bottom - top + 1);
    let at = |x: i64, y: i64| {
        let center = [x as f32 + 0.5, y as f32 + 0.5];
        probes
            .iter()
            .all(|probe| probe.is_solid(x, y) && probe.collider.contains(center))
            .then_some(center)
    };
    if width.saturating_mul(height) <= FEW {
        return (top..=bottom).find_map(|y| (left..=right).find_map(|x| at(x, y)));
    }
    if let Some(center) = at(left + width / 2, top + height / 2) {
        return Some(center);
    }
    let halves = |axis: usize| {
        let [start, end] = part[axis];
        [[start, start + (end - start) / 2], [start + (end - start) / 2 + 1, end]].map(|span| {
            let mut half = part;
            half[axis] = span;
            (span[0] <= span[1] && probes.iter().all(|probe| probe.may_be_solid(half)))
                .then_some(half)
        })
    };
    // Along an edge that is level or upright, only one way of halving drops anything.
    let longer = usize::from(height > width);
    let mut kept = halves(longer);
    if kept.iter().all(Option::is_some)
        && width.min(height) > 1
        && probes.iter().all(Probe::is_upright)
    {
        kept = Some(halves(1 - longer)).filter(|other| other.contains(&None)).unwrap_or(kept);
    }
    kept.into_iter().flatten().find_map(|half| search(probes, half))
}

impl<'a> Probe<'a> {
    /// `None` if it has no area.
    fn new(collider: &'a Collider<'a>) -> Option<Self> {
        let (origin, steps) = (
            collider.to_mask([0.5; 2]),
            [[1.0, 0.0], [0.0, 1.0]].map(|it| collider.matrix.solve(it)),
        );
        steps.as_flattened().iter().all(|it| it.is_finite()).then_some(Self {
            collider,
            origin,
            steps,
        })
    }

    fn is_upright(&self) -> bool {
        self.steps[0][0] * self.steps[0][1] == 0.0
    }

    #[inline(always)]
    fn point(&self, x: f64, y: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + self.steps[0][axis] * x + self.steps[1][axis] * y)
    }

    /// It may say so of a point that lies on a texel's very edge.
    #[inline(always)]
    fn is_solid(&self, x: i64, y: i64) -> bool {
        let [u, v] = self.point(x as f64, y as f64);
        u > -SLACK
            && v > -SLACK
            && self.collider.mask.is_solid([(u + 1e-9) as u32, (v + 1e-9) as u32])
    }

    /// Whether any texel is solid in the upright box around the centres of a part's pixels.
    #[inline(always)]
    fn may_be_solid(&self, [[left, right], [top, bottom]]: Part) -> bool {
        let middle = self.point((left + right) as f64 / 2.0, (top + bottom) as f64 / 2.0);
        let (width, height, mask) =
            ((right - left) as f64, (bottom - top) as f64, self.collider.mask);
        let [columns, rows] = [0, 1].map(|axis| {
            let reach = (self.steps[0][axis].abs() * width + self.steps[1][axis].abs() * height)
                / 2.0
                + SLACK;
            (middle[axis] - reach) as u32
                ..((middle[axis] + reach + 1.0) as u32).min(mask.size[axis])
        });
        mask.has_solid(columns, rows)
    }
}
