//! The geometry of a region, worked out once so that drawing it is a copy.

use std::any::Any;
use std::sync::Arc;

use atlas_format::{Bitmap, Region, Sampling};

use super::{Texture, TextureId};
use crate::geometry::quad::{Mode, Quad};
use crate::geometry::transform::Transform;

/// Keeps a picture's place on its texture from being reused, for as long as it is held.
pub(crate) type Lease = Arc<dyn Any + Send + Sync>;

/// A rectangle of a texture, ready to become a quad. Sides are left, top, right and bottom.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub(crate) texture: Texture,
    /// The sides of the quad, in pixels from the pivot.
    pub(crate) sides: [f32; 4],
    /// As [`Quad::texels`].
    pub(crate) texels: [u16; 4],
    pub(crate) mode: Mode,
    /// The texture's id, if a slot is all that drawing needs. Otherwise an id that no slot has.
    pub(crate) fast_id: TextureId,
    /// Whether there is anything to draw.
    pub(crate) visible: bool,
    pub(crate) region: Region,
    pub(crate) lease: Option<Lease>,
}

impl Picture {
    pub(crate) fn new(texture: Texture, region: Region) -> Self {
        let visible = region.rect[2] > 0;
        let is_field = matches!(region.sampling, Sampling::DistanceField { .. });
        let area = drawn_area(&region);
        let [pivot_x, pivot_y] = region.pivot;
        Self {
            sides: [area[0] - pivot_x, area[1] - pivot_y, area[2] - pivot_x, area[3] - pivot_y],
            texels: texels(&region, area),
            mode: Mode::default()
                .with(Mode::NEAREST, region.sampling == Sampling::Nearest)
                .with(Mode::TRANSPOSED, region.orientation.transpose),
            fast_id: if visible && !is_field { texture.id() } else { TextureId::NONE[0] },
            visible,
            region,
            texture,
            lease: None,
        }
    }

    /// The picture as one that a batch can draw only while it holds `lease`.
    #[cfg(feature = "_shared-pages")]
    pub(crate) fn leased(self, lease: Lease) -> Self {
        Self { lease: Some(lease), fast_id: TextureId::NONE[0], ..self }
    }

    /// The picture as one whose pixels are `density` texels wide.
    pub(crate) fn shrunk(self, density: f32) -> Self {
        Self { sides: self.sides.map(|side| side / density), ..self }
    }

    /// A copy of the pixels that trimming left, upright.
    pub(crate) fn trimmed_pixels(&self) -> Bitmap {
        self.texture.read(|page| self.region.extract_trimmed(page))
    }

    /// The same drawing, for points that are measured from the untrimmed corner.
    pub(crate) fn corner_transform(&self, transform: Transform) -> Transform {
        transform.at_corner(self.size(), self.region.pivot)
    }

    pub(crate) fn drawn_area(&self) -> [f32; 4] {
        drawn_area(&self.region)
    }

    pub(crate) fn texels_of(&self, area: [f32; 4]) -> [u16; 4] {
        texels(&self.region, area)
    }

    /// Before trimming.
    #[inline(always)]
    pub(crate) fn size(&self) -> [f32; 2] {
        [self.region.size[0] as f32, self.region.size[1] as f32]
    }
}

/// The sides of what can show, from the untrimmed corner. Linear filtering spreads a trimmed
/// edge over half a pixel of the margin, so the quad reaches that far into its clear gutter.
fn drawn_area(region: &Region) -> [f32; 4] {
    let spreads = region.sampling == Sampling::Linear;
    let reach = region.clear_sides.map(|clear| if clear && spreads { 0.5 } else { 0.0 });
    let [x, y] = region.offset.map(f32::from);
    let [width, height] = region.trimmed_size().map(f32::from);
    [x - reach[0], y - reach[1], x + width + reach[2], y + height + reach[3]]
}

/// The texture coordinates of an area that is measured from the untrimmed corner.
fn texels(region: &Region, area: [f32; 4]) -> [u16; 4] {
    let origin = region.orientation.axes([region.rect[0], region.rect[1]]);
    let flipped = [region.orientation.flip_x, region.orientation.flip_y];
    std::array::from_fn(|side| {
        let axis = side % 2;
        let inside = area[side] - f32::from(region.offset[axis]);
        let length = f32::from(region.trimmed_size()[axis]);
        let texel = f32::from(origin[axis]) + if flipped[axis] { length - inside } else { inside };
        (texel * Quad::SUBTEXELS + 0.5) as u16
    })
}
