//! The geometry of a region, worked out once so that drawing it is a copy.

use std::any::Any;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use atlas_format::{self as format, Bitmap, Region, Sampling};

use super::cut::Piece;
#[cfg(feature = "_shared-pages")]
use super::shared::Plot;
use super::{Texture, TextureId};
use crate::geometry::facet::bounds_of;
use crate::geometry::quad::{Look, Mode, Quad};
use crate::geometry::transform::Transform;

/// Keeps a picture's place on its texture from being reused, for as long as it is held.
pub(crate) type Lease = Arc<dyn Any + Send + Sync>;

/// A rectangle of a texture, ready to become a quad. Sides are left, top, right and bottom.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub(crate) texture: Texture,
    /// The sides of the quad, in pixels from the pivot.
    pub(crate) sides: [f32; 4],
    pub(crate) look: Look,
    /// The texture's id, if a slot is all that drawing needs. Otherwise an id that no slot has.
    pub(crate) fast_id: TextureId,
    /// Whether there is anything to draw.
    pub(crate) visible: bool,
    pub(crate) region: Region,
    /// The side of a texel, in pixels.
    pub(crate) texel_size: f32,
    pub(crate) lease: Option<Lease>,
    /// If this is present, `look` and the texture coordinates mean nothing.
    pub(crate) cut: Option<Arc<Cut>>,
}

/// What a sprite that is stored in pieces has in place of a rectangle.
#[derive(Debug)]
pub(crate) struct Cut {
    pub(crate) pieces: Vec<Piece>,
    stored: Vec<format::Piece>,
    whole: OnceLock<Picture>,
}

impl Picture {
    pub(crate) fn new(texture: Texture, region: Region) -> Self {
        let visible = region.rect[2] > 0;
        let is_field = matches!(region.sampling, Sampling::DistanceField { .. });
        let area = drawn_area(&region);
        let [pivot_x, pivot_y] = region.pivot;
        let mode = Mode::default()
            .with(Mode::NEAREST, region.sampling == Sampling::Nearest)
            .with(Mode::TRANSPOSED, region.orientation.transpose)
            .with(Mode::SMOOTH, region.smooth && !is_field)
            .with(Mode::EMPTY, !visible);
        texture.0.has_smooth.fetch_or(region.smooth, Ordering::Relaxed);
        Self {
            sides: [area[0] - pivot_x, area[1] - pivot_y, area[2] - pivot_x, area[3] - pivot_y],
            look: Look { texels: texels(&region, area), margins: margins(&region, area), mode },
            fast_id: if visible && !is_field { texture.id() } else { TextureId::NONE[0] },
            visible,
            region,
            texel_size: 1.0,
            texture,
            lease: None,
            cut: None,
        }
    }

    /// The picture of a sprite that is stored as `stored`.
    pub(crate) fn in_pieces(self, stored: &[format::Piece]) -> Self {
        let pieces = stored.iter().map(|piece| Piece::new(piece, &self.region, self.look.mode));
        let cut = Cut { pieces: pieces.collect(), stored: stored.to_vec(), whole: OnceLock::new() };
        Self { cut: Some(Arc::new(cut)), fast_id: TextureId::NONE[0], ..self }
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

    /// All of a plot, which the picture keeps alive.
    #[cfg(feature = "_shared-pages")]
    pub(crate) fn of_plot(plot: &Arc<Plot>, pivot: [f32; 2], sampling: Sampling) -> Self {
        let (texture, rect @ [_, _, width, height]) = plot.place();
        let region = Region { rect, size: [width, height], pivot, sampling, ..Region::default() };
        Self::new(texture, region).leased(Arc::<Plot>::clone(plot))
    }

    /// The picture as one that a batch can draw only while it holds `lease`.
    #[cfg(feature = "_shared-pages")]
    fn leased(self, lease: Lease) -> Self {
        Self { lease: Some(lease), fast_id: TextureId::NONE[0], ..self }
    }

    /// The picture as one whose pixels are `density` texels wide.
    pub(crate) fn shrunk(self, density: f32) -> Self {
        Self { sides: self.sides.map(|side| side / density), texel_size: density.recip(), ..self }
    }

    /// The picture with another pivot, filter or smoothing. It leaves the batch's hot path, which
    /// may have bound its texture before that had anything smooth.
    pub(crate) fn restyled(&self, change: impl FnOnce(&mut Region)) -> Self {
        let mut region = self.region;
        change(&mut region);
        let mut picture = Self::new(self.texture.clone(), region);
        picture.look.mode =
            picture.look.mode.with(Mode::STRAIGHT, self.look.mode.has(Mode::STRAIGHT));
        Self { fast_id: TextureId::NONE[0], lease: self.lease.clone(), ..picture }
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
        transform.at_corner(self.size(), self.region.pivot)
    }

    pub(crate) fn drawn_area(&self) -> [f32; 4] {
        drawn_area(&self.region)
    }

    /// Its `sides` without what only filtering, or the range of a distance field, reaches.
    pub(crate) fn ink_sides(&self) -> [f32; 4] {
        let texels = match self.region.sampling {
            Sampling::DistanceField { range: quarter_texels } => f32::from(quarter_texels) / 8.0,
            _ => 0.5,
        };
        let ([left, top, right, bottom], inset) = (self.sides, texels * self.texel_size);
        [left + inset, top + inset, right - inset, bottom - inset]
    }

    pub(crate) fn texels_of(&self, area: [f32; 4]) -> [u16; 4] {
        texels(&self.region, area)
    }

    /// The sides of the untrimmed image, with whatever of the gutter shows beyond them.
    pub(crate) fn whole_area(&self) -> [f32; 4] {
        let ([left, top, right, bottom], [width, height]) = (self.drawn_area(), self.size());
        [left.min(0.0), top.min(0.0), right.max(width), bottom.max(height)]
    }

    /// The upright texture coordinate of each side of `area`, in texels. It may lie outside the picture.
    pub(crate) fn coordinates_of(&self, area: [f32; 4]) -> [f32; 4] {
        coordinates(&self.region, area)
    }

    /// As [`Facet::frame`](crate::Facet::frame).
    pub(crate) fn frame(&self) -> [f32; 4] {
        let [width, height] = self.size();
        let [left, top, right, bottom] = self.coordinates_of([0.0, 0.0, width, height]);
        if self.region.orientation.transpose {
            [top, left, bottom, right]
        } else {
            [left, top, right, bottom]
        }
    }

    /// As [`Facet::bounds`](crate::Facet::bounds): the centres of a clear gutter, and else those of
    /// the outermost texels.
    pub(crate) fn bounds(&self) -> [u16; 4] {
        let reach = self.region.clear_sides.map(|clear| if clear { 0.5 } else { -0.5 });
        bounds_of(self.texels_of(grown_ink(&self.region, reach)), self.look.mode)
    }

    /// Before trimming.
    #[inline(always)]
    pub(crate) fn size(&self) -> [f32; 2] {
        [self.region.size[0] as f32, self.region.size[1] as f32]
    }
}

/// The sides of what can show, from the untrimmed corner. Linear filtering spreads a trimmed
/// edge over half a pixel of the margin, so the quad reaches that far into its clear gutter. So
/// does one that is not filtered, which is then transparent wherever it is clamped.
fn drawn_area(region: &Region) -> [f32; 4] {
    let spreads = !matches!(region.sampling, Sampling::DistanceField { .. });
    grown_ink(region, region.clear_sides.map(|clear| if clear && spreads { 0.5 } else { 0.0 }))
}

/// As [`Quad::margins`], beyond the drawn `area`. A glyph overhangs its image, and fades out for ever.
fn margins(region: &Region, area: [f32; 4]) -> [u8; 4] {
    let [width, height] = region.size.map(f32::from);
    let margins = [area[0], area[1], width - area[2], height - area[3]];
    match region.sampling {
        Sampling::DistanceField { .. } => [0; 4],
        _ => margins.map(|margin| if margin < 0.0 { u8::MAX } else { (margin * 2.0) as u8 }),
    }
}

/// The sides of what trimming left, each moved out by its `reach`.
fn grown_ink(region: &Region, reach: [f32; 4]) -> [f32; 4] {
    let [x, y] = region.offset.map(f32::from);
    let [width, height] = region.trimmed_size().map(f32::from);
    [x - reach[0], y - reach[1], x + width + reach[2], y + height + reach[3]]
}

fn texels(region: &Region, area: [f32; 4]) -> [u16; 4] {
    coordinates(region, area).map(|texel| (texel * Quad::SUBTEXELS + 0.5) as u16)
}

/// The texture coordinates of an area that is measured from the untrimmed corner.
fn coordinates(region: &Region, area: [f32; 4]) -> [f32; 4] {
    let origin = region.orientation.axes([region.rect[0], region.rect[1]]);
    let flipped = [region.orientation.flip_x, region.orientation.flip_y];
    std::array::from_fn(|side| {
        let axis = side % 2;
        let inside = area[side] - f32::from(region.offset[axis]);
        let length = f32::from(region.trimmed_size()[axis]);
        f32::from(origin[axis]) + if flipped[axis] { length - inside } else { inside }
    })
}
