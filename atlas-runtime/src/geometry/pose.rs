//! A transform that is ready for quads.

use super::color::Color;
use super::matrix::Matrix;
use super::sides::Sides;

/// What all quads of one drawing share. Its point `p` lies at `position + matrix * (p + shift)`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Pose {
    pub(crate) matrix: Matrix,
    pub(crate) position: [f32; 2],
    pub(crate) tint: Color,
    pub(crate) flash: Color,
    pub(crate) shift: [f32; 2],
    pub(crate) additive: bool,
}

impl Pose {
    /// Adding a negative zero changes no number, so the compiler leaves the sum out.
    pub(crate) const NO_SHIFT: [f32; 2] = [-0.0; 2];

    /// This pose, measured from `parent` and in its colours.
    #[inline(always)]
    pub(crate) fn within(self, parent: &Self) -> Self {
        let offset = [self.position[0] + parent.shift[0], self.position[1] + parent.shift[1]];
        let placed = if self.matrix == Matrix::IDENTITY {
            // Tiles then share their position and their sides exactly, however the parent turns.
            Self { shift: [self.shift[0] + offset[0], self.shift[1] + offset[1]], ..*parent }
        } else {
            let [x, y] = parent.matrix.apply(offset);
            let position = [parent.position[0] + x, parent.position[1] + y];
            Self { matrix: parent.matrix * self.matrix, position, ..self }
        };
        Self {
            tint: self.tint.tinted(parent.tint),
            flash: if self.flash.a > 0 { self.flash } else { parent.flash },
            additive: self.additive || parent.additive,
            ..placed
        }
    }

    /// The same place, with no effect on colours.
    pub(crate) fn colorless(self) -> Self {
        Self { tint: Color::WHITE, flash: Color::TRANSPARENT, additive: false, ..self }
    }

    /// What it makes of a flat colour.
    pub(crate) fn paint(&self, color: Color) -> Color {
        let tinted = color * self.tint;
        Color { a: tinted.a, ..tinted.lerp(self.flash, f32::from(self.flash.a) / 255.0) }
    }

    /// The rectangle of its own points around one of the world.
    pub(crate) fn local_bounds(&self, world: Sides) -> Sides {
        let from_position = world.translate([-self.position[0], -self.position[1]]);
        from_position
            .bounds_after(self.matrix.inverse())
            .translate([-self.shift[0], -self.shift[1]])
    }

    pub(crate) fn to_world(self, [x, y]: [f32; 2]) -> [f32; 2] {
        let [x, y] = self.matrix.apply([x + self.shift[0], y + self.shift[1]]);
        [self.position[0] + x, self.position[1] + y]
    }
}
