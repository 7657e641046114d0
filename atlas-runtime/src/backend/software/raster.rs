//! Finds the pixels of a triangle, by its edge functions and the top-left fill rule.

use atlas_runtime::PixelRect;

/// Gives `paint` each pixel within `scissor` whose centre the triangle holds, and the weights of
/// the second and third corner there. A centre on an edge belongs to the triangle right of or below
/// it, so that neighbours neither overlap nor leave a gap.
pub(super) fn triangle(
    corners: [[f64; 2]; 3],
    scissor: PixelRect,
    mut paint: impl FnMut([u32; 2], [f64; 2]),
) {
    // Each edge as `[a, b, c]`, where `a * x + b * y + c` is 0 on it, and `area` at the corner opposite.
    let edges: [[f64; 3]; 3] = std::array::from_fn(|index| {
        let ([x0, y0], [x1, y1]) = (corners[(index + 1) % 3], corners[(index + 2) % 3]);
        [y0 - y1, x1 - x0, x0 * y1 - x1 * y0]
    });
    let area = edges[0][0] * corners[0][0] + edges[0][1] * corners[0][1] + edges[0][2];
    if !area.is_normal() {
        return;
    }
    let edges = edges.map(|edge| edge.map(|term| term * area.signum()));
    let first_at_or_after = |line: f64| (line - 0.5).ceil() as u32;
    let [top, bottom] =
        [f64::min, f64::max].map(|pick| pick(pick(corners[0][1], corners[1][1]), corners[2][1]));
    for y in first_at_or_after(top).max(scissor.top)..first_at_or_after(bottom).min(scissor.bottom)
    {
        let rests = edges.map(|[_, b, c]| b * (f64::from(y) + 0.5) + c);
        let (mut left, mut right) = (scissor.left, scissor.right);
        for (&[a, ..], rest) in edges.iter().zip(rests) {
            if a > 0.0 {
                left = left.max(first_at_or_after(-rest / a));
            } else if a < 0.0 {
                right = right.min(first_at_or_after(-rest / a));
            }
        }
        for x in left..right {
            let weight =
                |edge: usize| (edges[edge][0] * (f64::from(x) + 0.5) + rests[edge]) / area.abs();
            paint([x, y], [weight(1), weight(2)]);
        }
    }
}
