//! Between macroquad's values and ours.

use atlas_runtime::{Bitmap, Color, Rect};
use macroquad::prelude as theirs;

/// Turns a colour or a rectangle of macroquad's into ours and back, and a [`Bitmap`] into its
/// `Image`. Vectors need no conversion.
pub trait Convert {
    /// The other library's type.
    type Other;

    /// The same value, as the other library has it.
    fn convert(self) -> Self::Other;
}

impl Convert for theirs::Color {
    type Other = Color;

    fn convert(self) -> Color {
        [self.r, self.g, self.b, self.a].into()
    }
}

impl Convert for Color {
    type Other = theirs::Color;

    fn convert(self) -> theirs::Color {
        theirs::Color::from_rgba(self.r, self.g, self.b, self.a)
    }
}

impl Convert for theirs::Rect {
    type Other = Rect;

    fn convert(self) -> Rect {
        Rect::new(self.x, self.y, self.w, self.h)
    }
}

impl Convert for Rect {
    type Other = theirs::Rect;

    fn convert(self) -> theirs::Rect {
        theirs::Rect::new(self.x, self.y, self.width, self.height)
    }
}

impl Convert for Bitmap {
    type Other = theirs::Image;

    /// # Panics
    /// If a side is above 65,535.
    fn convert(self) -> theirs::Image {
        let [width, height] =
            self.size().map(|side| side.try_into().expect("macroquad's sides have 16 bits"));
        theirs::Image { bytes: self.rgba().to_vec(), width, height }
    }
}
