//! Blend modes.

/// How what is drawn combines with what lies behind it. In the formulas, `s` is the premultiplied
/// source, `a` its alpha and `d` the destination.
///
/// Adding light needs no other mode, and no draw call: see [`Transform::additive`](crate::Transform::additive).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Blend {
    /// Covers: `s + d * (1 - a)`.
    #[default]
    Normal,
    /// Darkens, for shadows and light maps: `s * d + d * (1 - a)`. The destination keeps its alpha.
    Multiply,
    /// Lightens, but never past white: `s + d * (1 - s)`.
    Screen,
    /// Overwrites, alpha too, over the whole untrimmed sprite: `s`.
    Replace,
}
