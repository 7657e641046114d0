//! One frame of a sheet, and how to get it out of its page.

use atlas_format::{Bitmap, Borders, Orientation};
use serde::Serialize;

use crate::import::page;
use crate::import::record::EXPORT_AGAIN;
use crate::model::picture::Picture;
use crate::run::diagnostic::{Diagnostic, Span};
use crate::run::limits::{self, PixelBudget};

#[derive(Clone, Debug, Default, Serialize)]
pub(in crate::import) struct Frame {
    /// `None` if the frame goes by its number.
    pub(in crate::import) name: Option<String>,
    pub(in crate::import) page: usize,
    /// `[x, y, width, height]` as it lies in the page.
    pub(in crate::import) rect: [f32; 4],
    /// What the packer did to it.
    pub(in crate::import) orientation: Orientation,
    /// Where it lay before trimming.
    pub(in crate::import) offset: [f32; 2],
    /// The size before trimming, if it was trimmed.
    pub(in crate::import) size: [f32; 2],
    /// In pixels from the untrimmed corner.
    pub(in crate::import) pivot: [f32; 2],
    /// Whether the sheet says that the pivot is the corner, and is not merely silent.
    pub(in crate::import) has_corner_pivot: bool,
    /// The left, top, right and bottom of a nine-patch.
    pub(in crate::import) borders: Option<[f32; 4]>,
    /// Likewise. A negative one is that of the border.
    pub(in crate::import) padding: Option<[f32; 4]>,
    /// Whether its colours have been multiplied by alpha.
    pub(in crate::import) premultiplied: bool,
    pub(in crate::import) is_font_page: bool,
    pub(in crate::import) span: Option<Span>,
}

impl Frame {
    pub(super) fn error(&self, complaint: &str, label: impl Into<String>) -> Diagnostic {
        let frame =
            self.name.as_ref().map_or("a frame".to_owned(), |name| format!("frame `{name}`"));
        Diagnostic::new(format!("{frame} {complaint}"))
            .at(self.span.clone(), label)
            .with_help(EXPORT_AGAIN)
    }

    pub(super) fn polygon_error(&self) -> Diagnostic {
        self.error("is a polygon, so its rectangle may hold parts of other frames", "")
            .with_help("export the sheet with rectangular trimming")
    }

    pub(in crate::import) fn pixel_rect(&self) -> [u32; 4] {
        self.rect.map(|length| (length.round() as u32).min(limits::SIDE))
    }

    /// The picture, in the size that the sheet declares. Whatever reaches beyond that is cut off.
    pub(in crate::import) fn cut(
        &self,
        page: &Bitmap,
        budget: &PixelBudget<'_>,
    ) -> Result<Picture, Diagnostic> {
        let lengths = [self.offset, self.size, self.pivot].into_iter().flatten().chain(self.rect);
        if !lengths.into_iter().all(|length| length.abs() <= limits::SIDE as f32) {
            return Err(self.error(
                "has a length that is too large",
                format!("the limit is {}", limits::SIDE),
            ));
        }
        let rect @ [_, _, width, height] = self.pixel_rect();
        let [page_width, page_height] = page.size();
        if self.rect.iter().any(|&length| length < 0.0)
            || !(0..2).all(|axis| page::holds_ink(page, rect, axis))
        {
            let [x, y, width, height] = self.rect;
            let label = format!(
                "it is {width}x{height} at {x}, {y}, but the image is {page_width}x{page_height}"
            );
            return Err(self.error("lies outside its image", label));
        }
        budget.spend(limits::area([width, height]))?;

        let stored = if page::clip(page, rect) == rect {
            page.crop(rect)
        } else {
            let mut padded = Bitmap::new([width, height]);
            padded.copy_from(page, page::clip(page, rect), [0, 0]);
            padded
        };
        let upright = Picture::trim(self.orientation.inverse().apply(&stored));
        let size = self.size.map(|side| side.round() as u32);
        if size.contains(&0) {
            return Ok(upright);
        }
        limits::check_size(size)?;
        let offset = self.offset.map(|length| length.round() as i64);
        let fits = |axis: usize| {
            offset[axis] >= 0 && offset[axis] as u32 + upright.size[axis] <= size[axis]
        };
        Ok(if fits(0) && fits(1) {
            upright.within(size, offset.map(|length| length as u32))
        } else {
            upright.part(offset.map(|length| -length), size)
        })
    }

    /// libGDX loads borders that overlap, so skins that have them are in use.
    pub(super) fn nine_patch(&self, size: [u32; 2]) -> Option<Borders> {
        let borders = self.borders.or(self.padding.map(|_| [0.0; 4]))?;
        let fixed = borders.map(|side| side.round() as u16);
        let padding = self.padding.unwrap_or(borders);
        let padding = std::array::from_fn(|side| {
            if padding[side] < 0.0 { fixed[side] } else { padding[side].round() as u16 }
        });
        Some(Borders { fixed, padding }.within(size))
    }
}

/// No vertices at all stand for the frame's rectangle too.
pub(super) fn is_rectangle(vertices: &[[f32; 2]]) -> bool {
    let has_twin = |vertex: &[f32; 2], axis: usize| {
        vertices.iter().filter(|other| other[axis] == vertex[axis]).count() == 2
    };
    matches!(vertices.len(), 0 | 4)
        && vertices.iter().all(|vertex| has_twin(vertex, 0) && has_twin(vertex, 1))
}
