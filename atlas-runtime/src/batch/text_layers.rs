//! The layers of a text. Each is drawn for all letters before the next, so that no outline cuts into
//! a neighbour.

use std::sync::Mutex;

use atlas_format::{Layer, Sampling};

use crate::atlas::font::Font;
use crate::font::face::Face;
use crate::geometry::color::Color;
use crate::geometry::pose::Pose;
use crate::geometry::quad::{Shading, fraction};
use crate::geometry::sides::Sides;
use crate::text::layout::Layout;
use crate::text::style::{Effects, TextStyle};
use crate::texture::lock;
use crate::texture::picture::Picture;

/// From the bottom up. The first three are drawn from a distance field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextLayer {
    Shadow,
    Glow,
    Outline,
    /// A baked outline or shadow.
    Backing,
    Fill,
}

impl TextLayer {
    /// Those that any of `faces` has in this style.
    #[inline(always)]
    pub(super) fn all<'a>(
        style: &TextStyle,
        faces: impl IntoIterator<Item = &'a Face> + Clone,
    ) -> impl Iterator<Item = Self> {
        const ALL: &[TextLayer] = {
            use TextLayer::{Backing, Fill, Glow, Outline, Shadow};
            &[Shadow, Glow, Outline, Backing, Fill]
        };
        let first = if style.effects.has_any() { Self::Shadow } else { Self::Backing };
        let is_used =
            move |layer: &Self| faces.clone().into_iter().any(|it| layer.is_in(style, it));
        ALL[first as usize..].iter().copied().filter(is_used)
    }

    #[inline(always)]
    pub(super) fn is_in(self, style: &TextStyle, face: &Face) -> bool {
        match self.color(style) {
            Some(color) => color.a > 0 && field_range(face).is_some(),
            None => self == Self::Fill || face.font.sets.backing,
        }
    }

    /// Which pictures of a font it draws.
    #[inline(always)]
    pub(super) fn set(self) -> Layer {
        if self == Self::Backing { Layer::Backing } else { Layer::Fill }
    }

    /// Its pose in a text that has `pose` within `group`, and the [`Shading::params`] of its field.
    #[inline(always)]
    pub(super) fn look(
        self,
        style: &TextStyle,
        face: &Face,
        pose: &Pose,
        group: &Option<Pose>,
    ) -> (Pose, Option<[u16; 2]>) {
        let (Some(color), Effects { outline, shadow, glow }) = (self.color(style), &style.effects)
        else {
            return (*pose, None);
        };
        let range = field_range(face).unwrap_or(1.0);
        let edge = 0.5 - if outline.1.a > 0 { outline.0.max(0.0) / range } else { 0.0 };
        let fall = if self == Self::Glow { fraction(glow.0 / range).max(1) } else { 0 };
        let [x, y] = if self == Self::Shadow { shadow.0 } else { [0.0; 2] };
        // A text's tint colours only its letters. That of a group colours all.
        let tint = Color { a: pose.tint.a, ..group.map_or(Color::WHITE, |group| group.tint) };
        let shift = [pose.shift[0] + x, pose.shift[1] + y];
        (Pose { tint: color.tinted(tint), shift, ..*pose }, Some([fraction(edge), fall]))
    }

    /// That of a glyph's picture, with what [`Self::look`] gave.
    #[inline(always)]
    pub(super) fn shading(picture: &Picture, params: Option<[u16; 2]>) -> Shading {
        let own = picture.piece.shading;
        params.map_or(own, |[edge, fall]| Shading { params: [own.params[0], edge, fall], ..own })
    }

    #[inline(always)]
    fn color(self, style: &TextStyle) -> Option<Color> {
        match self {
            Self::Shadow => Some(style.effects.shadow.1),
            Self::Glow => Some(style.effects.glow.1),
            Self::Outline => Some(style.effects.outline.1),
            Self::Backing | Self::Fill => None,
        }
    }
}

/// Warns, once for each font, of effects on a text that has no distance field to draw them from.
pub(super) fn check_effects(layout: &Layout) {
    static WARNED: Mutex<Vec<Font>> = Mutex::new(Vec::new());
    let font = layout.style.font;
    if layout.parts.faces().chain([&*layout.face]).any(|face| field_range(face).is_some())
        || lock(&WARNED).contains(&font)
    {
        return;
    }
    lock(&WARNED).push(font);
    let message = format!(
        "the font `{font}` is no distance field, so `outline`, `shadow` and `glow` do nothing to it\n\
         help: in atlas.toml, give it `distance_field = \"msdf\"`, or bake an `outline` or a `shadow`"
    );
    // The web has no standard error.
    if cfg!(all(debug_assertions, target_family = "wasm")) {
        panic!("{message}");
    }
    eprintln!("warning: {message}");
}

/// In pixels, if the font is a distance field.
fn field_range(face: &Face) -> Option<f32> {
    match face.pictures.first()?.region.sampling {
        Sampling::DistanceField { range } => Some(f32::from(range) / Shading::SUBTEXELS),
        _ => None,
    }
}

/// Tells whether rectangles that come in rows, each from left to right, may overlap. If they come in
/// another order, it errs towards yes.
pub(super) struct Overlap {
    /// The bottom of the earlier rows.
    above: f32,
    /// The right side and the bottom of this one.
    reach: [f32; 2],
    is_found: bool,
}

impl Overlap {
    pub(super) fn new() -> Self {
        Self { above: f32::NEG_INFINITY, reach: [f32::NEG_INFINITY; 2], is_found: false }
    }

    #[inline]
    pub(super) fn add(&mut self, Sides { start: [left, top], end }: Sides) {
        if top >= self.reach[1] {
            self.above = self.reach[1];
        } else {
            self.is_found |= left < self.reach[0] || top < self.above;
        }
        self.reach = [end[0], end[1].max(self.reach[1])];
    }

    pub(super) fn is_found(&self) -> bool {
        self.is_found
    }
}
