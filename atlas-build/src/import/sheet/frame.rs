//! One frame of a sheet, and how to get it out of its page.

use atlas_format::{Bitmap, Borders, Orientation};
use serde::Serialize;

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

    /// The picture and its pivot. A frame that reaches beyond its stated size gets a larger one.
    pub(in crate::import) fn cut(
        &self,
        page: &Bitmap,
        budget: &PixelBudget<'_>,
    ) -> Result<(Picture, [f32; 2]), Diagnostic> {
        let lengths = [self.offset, self.size, self.pivot].into_iter().flatten().chain(self.rect);
        if !lengths.into_iter().all(|length| length.abs() <= limits::SIDE as f32) {
            return Err(self.error(
                "has a length that is too large",
                format!("the limit is {}", limits::SIDE),
            ));
        }
        let rect @ [x, y, width, height] = self.rect.map(|length| length.round() as u32);
        let [page_width, page_height] = page.size();
        if self.rect.iter().any(|&length| length < 0.0)
            || x + width > page_width
            || y + height > page_height
        {
            let [x, y, width, height] = self.rect;
            let label = format!(
                "it is {width}x{height} at {x}, {y}, but the image is {page_width}x{page_height}"
            );
            return Err(self.error("lies outside its image", label));
        }
        budget.spend(limits::area([width, height]))?;

        let mut upright = self.orientation.inverse().apply(&page.crop(rect));
        if self.premultiplied {
            upright = Bitmap::from_premultiplied(upright.size(), upright.into_rgba());
        }
        let [(width, left, pivot_x), (height, top, pivot_y)] = [0, 1].map(|axis| {
            let offset = self.offset[axis].round();
            let overhang = (-offset).max(0.0);
            let end = self.size[axis].round().max(offset + upright.size()[axis] as f32);
            ((end + overhang) as u32, (offset + overhang) as u32, self.pivot[axis] + overhang)
        });
        limits::check_size([width, height])?;
        Ok((Picture::trim(upright).within([width, height], [left, top]), [pivot_x, pivot_y]))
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
