//! What a canvas is painted and erased with.

use crate::atlas::sprite::Sprite;
use crate::geometry::rect::Rect;
use crate::geometry::transform::Transform;

/// An area of a [`Canvas`](crate::Canvas), in its pixels from its top-left corner. It covers the
/// pixels whose centres it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A disc.
    Circle {
        /// Its middle.
        center: [f32; 2],
        /// Its reach.
        radius: f32,
    },
    /// An upright rectangle.
    Rect(Rect),
    /// The solid pixels of a sprite, as if it were drawn on the canvas.
    Stamp(Sprite, Transform),
}

impl Shape {
    /// Calls `visit` with the shape's bounds and with a test of whether it holds a point.
    pub(super) fn with_test<T>(
        self,
        visit: impl FnOnce(Rect, &dyn Fn([f32; 2]) -> bool) -> T,
    ) -> T {
        match self {
            Self::Circle { center: [x, y], radius } => {
                let bounds = Rect::new(x - radius, y - radius, 2.0 * radius, 2.0 * radius);
                visit(bounds, &|point| {
                    (point[0] - x).powi(2) + (point[1] - y).powi(2) <= radius * radius
                })
            }
            Self::Rect(rect) => visit(rect, &|point| rect.contains(point)),
            Self::Stamp(sprite, transform) => {
                let stamp = sprite.collider(transform);
                visit(stamp.bounds(), &|point| stamp.contains(point))
            }
        }
    }
}
