//! The geometry of a region, worked out once so that drawing it is a copy.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use atlas_format::{self as format, Bitmap, Region, Sampling};

use super::piece::Piece;
#[cfg(feature = "_shared-pages")]
use super::shared::Plot;
use super::{Texture, TextureId};
use crate::geometry::quad::{Kind, Mode, Shading, fraction};
use crate::geometry::sides::Sides;
use crate::geometry::transform::Transform;

/// Keeps a picture's place on its texture from being reused, for as long as it is held.
pub(crate) type Lease = Arc<dyn Any + Send + Sync>;

/// A rectangle of a texture, ready to become a quad.
#[derive(Clone, Debug)]
#[repr(C)] // What a plain sprite reads comes first.
pub(crate) struct Picture {
    /// The sides of the quad, in pixels from the pivot.
    pub(crate) sides: Sides,
    pub(crate) binding: Binding,
    /// If it is `cut`, the texture coordinates of this mean nothing.
    pub(crate) piece: Piece,
    pub(crate) texture: Texture,
    /// Whether there is anything to draw.
    pub(crate) visible: bool,
    pub(crate) region: Region,
    /// The side of a texel, in pixels. All else here but `sides` counts texels.
    pub(crate) texel_size: f32,
    /// What may be sampled of the untrimmed picture: up to the centres of a clear gutter, and else
    /// to those of the outermost texels.
    pub(crate) bounds: [u16; 4],
    pub(crate) lease: Option<Lease>,
    pub(crate) cut: Option<Arc<Cut>>,
}

/// Equal for pictures that a batch can add one after another without a further look at them: they
/// are one quad each, of one texture, and need the same of the shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Binding(u64);

impl Binding {
    /// That of a picture which always needs a look. It is not the default, which no picture has.
    pub(crate) const NONE: Self = Self(1);

    #[inline(always)]
    pub(crate) fn new(texture: TextureId, mode: Mode) -> Self {
        Self(texture.0 << 16 | u64::from(mode.0 & !(Mode::NEAREST | Mode::TRANSPOSED).0))
    }
}

/// What a sprite that is stored in pieces has in place of a rectangle.
#[derive(Debug)]
pub(crate) struct Cut {
    pieces: Vec<Piece>,
    stored: Vec<format::Piece>,
    whole: OnceLock<Picture>,
}

impl Picture {
    pub(crate) fn new(texture: Texture, region: Region) -> Self {
        let visible = region.rect[2] > 0;
        let mut shading = match region.sampling {
            Sampling::DistanceField { range } => Shading {
                params: [range.into(), fraction(0.5), 0],
                ..Shading::of(Mode::of(Kind::Field))
            },
            sampling => Shading::of(
                Mode::of(Kind::Sprite)
                    .with(Mode::NEAREST, sampling == Sampling::Nearest)
                    .with(Mode::SMOOTH, region.smooth),
            ),
        };
        shading.mode = shading.mode.with(Mode::EMPTY, !visible);
        // Linear filtering spreads a trimmed edge over half a pixel of the margin, so the quad
        // reaches that far into its clear gutter. It is then transparent wherever it is clamped.
        let spread = if shading.mode.kind() == Kind::Field { 0.0 } else { 0.5 };
        let piece = Piece::whole(&region, grown_ink(&region, spread, 0.0), shading);
        Self {
            sides: piece
                .area
                .translate(region.pivot.map(|length| -length))
                .scale(region.density.recip()),
            binding: if visible { Binding::new(texture.id(), shading.mode) } else { Binding::NONE },
            piece,
            texture,
            visible,
            region,
            texel_size: region.density.recip(),
            bounds: piece.texels_of(grown_ink(&region, 0.5, -0.5)),
            lease: None,
            cut: None,
        }
    }

    /// The picture of a sprite that is stored as `stored`.
    pub(crate) fn in_pieces(self, stored: &[format::Piece]) -> Self {
        let mode = Mode::default().with(Mode::NEAREST, self.region.sampling == Sampling::Nearest);
        let pieces = stored.iter().map(|piece| Piece::of_cut(piece, stored, &self.region, mode));
        let cut = Cut { pieces: pieces.collect(), stored: stored.to_vec(), whole: OnceLock::new() };
        Self { cut: Some(Arc::new(cut)), binding: Binding::NONE, ..self }
    }

    /// The rectangles that it is drawn as.
    #[inline]
    pub(crate) fn pieces(&self) -> &[Piece] {
        match &self.cut {
            Some(cut) => &cut.pieces,
            None => &std::slice::from_ref(&self.piece)[..usize::from(self.visible)],
        }
    }

    /// The picture as one rectangle, for what reads across it. A cut one is put together when this
    /// is first called, on a shared page if there are any.
    pub(crate) fn whole(&self) -> &Self {
        let Some(cut) = &self.cut else { return self };
        cut.whole.get_or_init(|| {
            let bordered = self.texture.read(|page| self.region.assemble(&cut.stored, page));
            #[cfg(feature = "_shared-pages")]
            if let Some(plot) = Plot::unbudgeted(&bordered) {
                let (texture, [x, y, ..]) = plot.place();
                return Self::new(texture, self.region.assembled_at([x, y])).leased(plot);
            }
            Self::new(Texture::loose(bordered), self.region.assembled_at([0, 0]))
        })
    }

    /// All of a texture.
    pub(crate) fn of_texture(texture: Texture) -> Self {
        let size @ [width, height] = texture.size().map(|side| side as u16);
        Self::new(texture, Region { rect: [0, 0, width, height], size, ..Region::default() })
    }

    /// All of a plot, which the picture keeps alive.
    #[cfg(feature = "_shared-pages")]
    pub(crate) fn of_plot(plot: &Arc<Plot>, pivot: [f32; 2], sampling: Sampling) -> Self {
        let (texture, rect @ [_, _, width, height]) = plot.place();
        let region = Region { rect, size: [width, height], pivot, sampling, ..Region::default() };
        Self::new(texture, region).leased(Arc::<Plot>::clone(plot))
    }

    /// The picture as one that a batch can draw only while it holds `lease`.
    fn leased(self, lease: Lease) -> Self {
        Self { lease: Some(lease), binding: Binding::NONE, ..self }
    }

    /// The picture as one whose pixels are `density` texels wide.
    pub(crate) fn shrunk(self, density: f32) -> Self {
        let (sides, region) =
            (self.sides.scale(density.recip()), Region { density, ..self.region });
        Self { sides, region, texel_size: density.recip(), ..self }
    }

    /// The picture with another pivot, filter or smoothing.
    pub(crate) fn restyled(&self, change: impl FnOnce(&mut Region)) -> Self {
        let mut region = self.region;
        change(&mut region);
        let mut picture = Self::new(self.texture.clone(), region);
        if self.piece.shading.mode.has(Mode::STRAIGHT) {
            picture = picture.with_straight_alpha();
        }
        match &self.lease {
            Some(lease) => picture.leased(Arc::clone(lease)),
            None => picture,
        }
    }

    pub(crate) fn with_straight_alpha(mut self) -> Self {
        self.piece.shading.mode = self.piece.shading.mode | Mode::STRAIGHT;
        Self { binding: Binding::new(self.texture.id(), self.piece.shading.mode), ..self }
    }

    /// A copy of the pixels that trimming left, upright.
    pub(crate) fn trimmed_pixels(&self) -> Bitmap {
        self.read(Region::extract_trimmed)
    }

    /// Lends `extract` a region that shows the picture, and the pixels that it is in.
    pub(crate) fn read(&self, extract: impl FnOnce(&Region, &Bitmap) -> Bitmap) -> Bitmap {
        self.texture.read(|page| match &self.cut {
            Some(cut) => {
                extract(&self.region.assembled_at([0, 0]), &self.region.assemble(&cut.stored, page))
            }
            None => extract(&self.region, page),
        })
    }

    /// The same drawing, for points that are measured from the untrimmed corner.
    pub(crate) fn corner_transform(&self, transform: Transform) -> Transform {
        transform.at_corner(self.size(), self.pivot())
    }

    /// The untrimmed image, with whatever of the gutter shows beyond it.
    #[inline]
    pub(crate) fn whole_area(&self) -> Sides {
        self.piece.area.union(Sides::of_size(self.texels()))
    }

    /// The texture coordinates of the untrimmed image.
    #[inline]
    pub(crate) fn frame(&self) -> Sides {
        self.piece.coordinates_of(Sides::of_size(self.texels()))
    }

    /// Its width and height before trimming.
    #[inline(always)]
    pub(crate) fn texels(&self) -> [f32; 2] {
        [self.region.size[0] as f32, self.region.size[1] as f32]
    }

    /// The same, in pixels.
    #[inline(always)]
    pub(crate) fn size(&self) -> [f32; 2] {
        [self.texels()[0] * self.texel_size, self.texels()[1] * self.texel_size]
    }

    /// In pixels.
    #[inline(always)]
    pub(crate) fn pivot(&self) -> [f32; 2] {
        [self.region.pivot[0] * self.texel_size, self.region.pivot[1] * self.texel_size]
    }
}

/// What trimming left, with each side moved out by `clear` if it borders on transparency, and else by `edge`.
fn grown_ink(region: &Region, clear: f32, edge: f32) -> Sides {
    let [left, top, right, bottom] = region.clear_sides.map(|is| if is { clear } else { edge });
    let [width, height] = region.trimmed_size().map(f32::from);
    let grown = Sides { start: [-left, -top], end: [width + right, height + bottom] };
    grown.translate(region.offset.map(f32::from))
}
