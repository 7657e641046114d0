//! Rectangles.

/// An upright rectangle, in pixels. `[x, y, width, height]` converts into one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left side.
    pub x: f32,
    /// The top side.
    pub y: f32,
    /// The extent to the right.
    pub width: f32,
    /// The extent downwards.
    pub height: f32,
}

impl Rect {
    /// A rectangle from its top-left corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// A rectangle of `size` whose middle is `center`.
    pub fn from_center(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        let ([x, y], [width, height]) = (center.into(), size.into());
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    /// The rectangle between two opposite corners, in either order.
    pub fn from_corners(first: impl Into<[f32; 2]>, second: impl Into<[f32; 2]>) -> Self {
        let (first, second) = (first.into(), second.into());
        Self::around([first, second, first, second])
    }

    /// The top-left corner.
    pub const fn position(self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// The width and height.
    pub const fn size(self) -> [f32; 2] {
        [self.width, self.height]
    }

    /// The middle.
    pub const fn center(self) -> [f32; 2] {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    /// The right side.
    pub const fn right(self) -> f32 {
        self.x + self.width
    }

    /// The bottom side.
    pub const fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The corners, clockwise from the top left.
    pub const fn corners(self) -> [[f32; 2]; 4] {
        let [left, top, right, bottom] = self.sides();
        [[left, top], [right, top], [right, bottom], [left, bottom]]
    }

    /// Whether it holds no point.
    pub const fn is_empty(self) -> bool {
        !(self.width > 0.0 && self.height > 0.0)
    }

    /// The rectangle, moved by `offset`.
    #[must_use]
    pub fn translate(self, offset: impl Into<[f32; 2]>) -> Self {
        let [x, y] = offset.into();
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// The rectangle with each side moved out by `margin`, or in if that is negative.
    #[must_use]
    pub const fn expand(self, margin: f32) -> Self {
        let Self { x, y, width, height } = self;
        Self::new(x - margin, y - margin, width + 2.0 * margin, height + 2.0 * margin)
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let ([first, _, second, _], [third, _, fourth, _]) = (self.corners(), other.corners());
        Self::around([first, second, third, fourth])
    }

    /// Whether the two share any area.
    pub fn intersects(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// Whether `point` is inside. The left and top sides are; the right and bottom are not.
    pub fn contains(self, point: impl Into<[f32; 2]>) -> bool {
        let ([x, y], [left, top, right, bottom]) = (point.into(), self.sides());
        (left..right).contains(&x) && (top..bottom).contains(&y)
    }

    /// The area that both rectangles cover, if there is any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (ours, theirs) = (self.sides(), other.sides());
        let [left, top] = [0, 1].map(|side| ours[side].max(theirs[side]));
        let [right, bottom] = [2, 3].map(|side| ours[side].min(theirs[side]));
        (left < right && top < bottom).then(|| Self::from_sides([left, top, right, bottom]))
    }

    pub(crate) fn around([[x, y], others @ ..]: [[f32; 2]; 4]) -> Self {
        Self::from_sides(others.iter().fold([x, y, x, y], |[left, top, right, bottom], &[x, y]| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        }))
    }

    /// Left, top, right and bottom.
    #[inline]
    pub(crate) const fn sides(self) -> [f32; 4] {
        [self.x, self.y, self.x + self.width, self.y + self.height]
    }

    pub(crate) const fn from_sides([left, top, right, bottom]: [f32; 4]) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }
}

impl From<[f32; 4]> for Rect {
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

impl From<Rect> for [f32; 4] {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        [x, y, width, height]
    }
}
