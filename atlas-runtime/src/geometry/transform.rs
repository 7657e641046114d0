//! Where and how something is drawn.

use std::f32::consts::FRAC_PI_2;

use super::color::Color;
use super::matrix::Matrix;
use super::pose::Pose;
use super::rect::Rect;

/// Where and how something is drawn: scaled, sheared and then rotated about its pivot, which lands on the
/// position. A plain point converts into one.
///
/// ```
/// # use atlas_runtime::{Color, Transform};
/// let hero = Transform::at([40.0, 80.0]).scale(2.0).flip_x(true).tint(Color::hex(0xff8080));
/// assert_eq!(hero.to_world([3.0, 1.0]), [34.0, 82.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transform {
    pub(crate) position: [f32; 2],
    pub(crate) scale: [f32; 2],
    pub(crate) shear: [f32; 2],
    pub(crate) rotation: f32,
    pub(crate) anchor: Option<[f32; 2]>,
    pub(crate) tint: Color,
    /// Its alpha says how far the picture is mixed towards it.
    pub(crate) flash: Color,
    pub(crate) additive: bool,
    /// Set if it is placed on the screen, where snapping or rounding to the world's precision would
    /// make it shake: what `position` lacks of the exact place.
    pub(crate) residual: Option<[f32; 2]>,
}

impl Transform {
    /// Puts the pivot at `position`, and changes nothing else.
    #[inline]
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        let position = position.into();
        Self {
            position,
            scale: [1.0; 2],
            shear: [0.0; 2],
            rotation: 0.0,
            anchor: None,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            additive: false,
            residual: None,
        }
    }

    /// Uses another pivot, given as fractions of the size of whatever is drawn: `[0.5, 0.5]` is
    /// the middle of a sprite, or of a block of text.
    #[inline]
    pub fn anchor(self, fractions: impl Into<[f32; 2]>) -> Self {
        Self { anchor: Some(fractions.into()), ..self }
    }

    /// Moves the position.
    #[inline]
    pub fn translate(self, offset: impl Into<[f32; 2]>) -> Self {
        let [x, y] = offset.into();
        let Some(residual) = self.residual else {
            return Self { position: [self.position[0] + x, self.position[1] + y], ..self };
        };
        let sum = |axis: usize, offset: f32| {
            f64::from(self.position[axis]) + f64::from(residual[axis] + offset)
        };
        let Self { position, residual, .. } = Self::pinned_at([sum(0, x), sum(1, y)]);
        Self { position, residual, ..self }
    }

    /// Multiplies the size.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.stretch([factor, factor])
    }

    /// Multiplies the width and the height, each by its own factor.
    #[inline]
    pub fn stretch(self, factors: impl Into<[f32; 2]>) -> Self {
        let [x, y] = factors.into();
        Self { scale: [self.scale[0] * x, self.scale[1] * y], ..self }
    }

    /// Slants: each pixel below the pivot moves right by the first factor, and each pixel right of
    /// it moves down by the second. Upright letters lean forwards with `[-0.2, 0.0]`.
    #[inline]
    pub fn shear(self, factors: impl Into<[f32; 2]>) -> Self {
        let [x, y] = factors.into();
        Self { shear: [self.shear[0] + x, self.shear[1] + y], ..self }
    }

    /// Mirrors left and right about the pivot, if `flip` holds.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.stretch([if flip { -1.0 } else { 1.0 }, 1.0])
    }

    /// Mirrors top and bottom about the pivot, if `flip` holds.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.stretch([1.0, if flip { -1.0 } else { 1.0 }])
    }

    /// Flips a tile in place by Tiled's three flags. As there, the diagonal flip swaps x and y, and
    /// comes first.
    ///
    /// The tile's pivot plays no part. The position is the top-left corner of the flipped tile,
    /// or the point of it that an earlier [`anchor`](Self::anchor) chose.
    ///
    /// ```
    /// # use atlas_runtime::Transform;
    /// # let gid = 0xa000_0007_u32;
    /// let [horizontal, vertical, diagonal] = [31, 30, 29].map(|bit| gid >> bit & 1 == 1);
    /// let tile = Transform::at([32.0, 16.0]).flip_tile(horizontal, vertical, diagonal);
    /// ```
    pub fn flip_tile(self, horizontal: bool, vertical: bool, diagonal: bool) -> Self {
        let [x, y] = self.anchor.unwrap_or_default();
        let [x, y] = [if horizontal { 1.0 - x } else { x }, if vertical { 1.0 - y } else { y }];
        let flipped = self.flip_x(horizontal).flip_y(vertical);
        if !diagonal {
            return flipped.anchor([x, y]);
        }
        let ([across, down], shear) = (flipped.scale, [-self.shear[1], -self.shear[0]]);
        Self { scale: [down, -across], shear, ..flipped }.rotate(FRAC_PI_2).anchor([y, x])
    }

    /// Turns clockwise about the pivot.
    #[inline]
    pub fn rotate(self, radians: f32) -> Self {
        Self { rotation: self.rotation + radians, ..self }
    }

    /// Multiplies every pixel by a colour.
    #[inline]
    pub fn tint(self, color: Color) -> Self {
        Self { tint: self.tint.tinted(color), ..self }
    }

    /// Multiplies the opacity, from invisible at 0 to unchanged at 1.
    #[inline]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { tint: self.tint.opacity(opacity), ..self }
    }

    /// Mixes the tinted picture towards `color`, from not at all at 0 to wholly at 1. Alpha stays.
    #[inline]
    pub fn flash(self, color: Color, amount: f32) -> Self {
        Self { flash: color.opacity(amount), ..self }
    }

    /// Adds light to what lies behind, where normal blending would cover it.
    #[inline]
    pub fn additive(self) -> Self {
        Self { additive: true, ..self }
    }

    /// Attaches this transform to `parent`, as a sword to a hand: its position is measured from the
    /// parent's pivot, and it takes on the parent's flips, scale, shear, rotation and colour.
    ///
    /// ```
    /// # use atlas_runtime::Transform;
    /// let hero = Transform::at([100.0, 50.0]).flip_x(true);
    /// let sword = Transform::at([6.0, -9.0]).rotate(0.5).within(hero);
    /// assert_eq!((sword.position(), sword.rotation()), ([94.0, 41.0], -0.5));
    /// ```
    pub fn within(self, parent: Self) -> Self {
        let Self { position, residual, .. } = parent.translate(parent.reach(self.position));
        let [across, down] = parent.scale;
        let scale = [self.scale[0] * across, self.scale[1] * down];
        let attached = Self {
            position,
            residual,
            scale,
            tint: self.tint.tinted(parent.tint),
            flash: if self.flash.a > 0 { self.flash } else { parent.flash },
            additive: self.additive || parent.additive,
            ..self
        };
        let keeps_shape = across.abs() == down.abs() || self.rotation == 0.0;
        if keeps_shape && self.shear == [0.0; 2] && parent.shear == [0.0; 2] {
            let rotation = parent.rotation + self.rotation * across.signum() * down.signum();
            return Self { rotation, ..attached };
        }
        // Turn the x axis back to level, and read the scale and the shear off what is left.
        let matrix = parent.matrix() * self.matrix();
        let [x, y] = matrix.x.map(|part| part * scale[0].signum());
        let Matrix { x: [width, _], y: [slant, height] } = Matrix::rotation(-y.atan2(x)) * matrix;
        let shear = [if height == 0.0 { 0.0 } else { slant / height }, 0.0];
        Self { scale: [width, height], shear, rotation: y.atan2(x), ..attached }
    }

    /// Where the pivot lands.
    pub const fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The factors of the width and the height. A flip makes one negative.
    pub const fn scale_factors(&self) -> [f32; 2] {
        self.scale
    }

    /// The factors of its [shear](Self::shear).
    pub const fn shear_factors(&self) -> [f32; 2] {
        self.shear
    }

    /// The clockwise angle.
    pub const fn rotation(&self) -> f32 {
        self.rotation
    }

    /// The [anchor](Self::anchor), if one was given.
    pub const fn anchor_fractions(&self) -> Option<[f32; 2]> {
        self.anchor
    }

    /// The tint, with the opacity as its alpha.
    pub const fn color(&self) -> Color {
        self.tint
    }

    /// Whether it [adds light](Self::additive).
    pub const fn is_additive(&self) -> bool {
        self.additive
    }

    /// Where a point that is measured from the pivot, or from the anchor if there is one, is drawn.
    #[inline]
    pub fn to_world(&self, local: impl Into<[f32; 2]>) -> [f32; 2] {
        let [x, y] = self.reach(local.into());
        [self.position[0] + x, self.position[1] + y]
    }

    /// Keeps `position` exact, for an overlay.
    pub(crate) fn pinned_at(position: [f64; 2]) -> Self {
        let residual = position.map(|along| (along - f64::from(along as f32)) as f32);
        Self { residual: Some(residual), ..Self::at(position.map(|along| along as f32)) }
    }

    #[inline(always)]
    pub(crate) fn matrix(&self) -> Matrix {
        let mut matrix = Matrix::scaling(self.scale);
        if self.shear[0] != 0.0 || self.shear[1] != 0.0 {
            (matrix.y[0], matrix.x[1]) =
                (self.shear[0] * self.scale[1], self.shear[1] * self.scale[0]);
        }
        if self.rotation == 0.0 { matrix } else { Matrix::rotation(self.rotation) * matrix }
    }

    /// How far from the position a point is drawn.
    #[inline(always)]
    pub(crate) fn reach(&self, local: [f32; 2]) -> [f32; 2] {
        self.matrix().apply(local)
    }

    /// It must have no anchor.
    #[inline(always)]
    pub(crate) fn pose(&self) -> Pose {
        let (Self { position, tint, flash, additive, .. }, matrix) = (*self, self.matrix());
        let shift =
            self.residual.map_or(Pose::NO_SHIFT, |residual| matrix.inverse().apply(residual));
        Pose { matrix, position, tint, flash, shift, additive }
    }

    /// The same drawing without an anchor, for something of this size and pivot.
    #[inline(always)]
    pub(crate) fn resolved(self, size: [f32; 2], pivot: [f32; 2]) -> Self {
        let Some([across, down]) = self.anchor else { return self };
        let offset = self.reach([pivot[0] - across * size[0], pivot[1] - down * size[1]]);
        Self { anchor: None, ..self.translate(offset) }
    }

    /// The same drawing with its pivot in the top-left corner, for something of this size and pivot.
    pub(crate) fn at_corner(self, size: [f32; 2], pivot: [f32; 2]) -> Self {
        let resolved = self.resolved(size, pivot);
        Self { position: resolved.to_world(pivot.map(|length| -length)), ..resolved }
    }

    /// The upright rectangle of the world around one that is measured from the pivot.
    pub fn bounds(&self, local: Rect) -> Rect {
        Rect::around(local.corners().map(|corner| self.to_world(corner)))
    }

    /// The reverse of [`Self::to_world`].
    pub fn to_local(&self, world: impl Into<[f32; 2]>) -> [f32; 2] {
        let [x, y] = world.into();
        let offset = [x - self.position[0], y - self.position[1]];
        self.matrix().solve(offset.map(f64::from)).map(|along| along as f32)
    }
}

/// At the origin, and otherwise unchanged.
impl Default for Transform {
    fn default() -> Self {
        Self::at([0.0, 0.0])
    }
}

impl<Point: Into<[f32; 2]>> From<Point> for Transform {
    #[inline]
    fn from(position: Point) -> Self {
        Self::at(position)
    }
}
