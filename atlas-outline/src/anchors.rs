//! Where a font attaches marks to their bases: a `MarkBasePos` subtable of `GPOS`.

use skrifa::raw::ReadError;
use skrifa::raw::tables::gpos::{AnchorTable, BaseArray, MarkBasePosFormat1};
use skrifa::raw::tables::layout::CoverageTable;

/// One subtable, for some of the font's glyphs.
pub(crate) struct Anchors<'a> {
    bases: CoverageTable<'a>,
    records: BaseArray<'a>,
    marks: Vec<Mark>,
}

struct Mark {
    column: usize,
    class: usize,
    x: Option<i32>,
}

impl<'a> Anchors<'a> {
    /// A glyph's column is its index in `glyphs`, which are in ascending order.
    pub(crate) fn new(table: &MarkBasePosFormat1<'a>, glyphs: &[u32]) -> Result<Self, ReadError> {
        let (array, mut marks) = (table.mark_array()?, Vec::new());
        for (glyph, record) in table.mark_coverage()?.iter().zip(array.mark_records()) {
            if let Ok(column) = glyphs.binary_search(&glyph.to_u32()) {
                let x = fixed_x(record.mark_anchor(array.offset_data()));
                marks.push(Mark { column, class: record.mark_class().into(), x });
            }
        }
        Ok(Self { bases: table.base_coverage()?, records: table.base_array()?, marks })
    }

    /// The column of each mark that attaches to `base`, and how far right of the base its origin then
    /// lies, in the font's units. That is `None` where only the shaper can tell.
    pub(crate) fn reaches(&self, base: u32) -> Vec<(usize, Option<i32>)> {
        let Some(index) = self.bases.get(base) else { return Vec::new() };
        let Ok(record) = self.records.base_records().get(index as usize) else { return Vec::new() };
        let anchors = record.base_anchors(self.records.offset_data());
        let classes = Vec::from_iter(anchors.iter().map(|anchor| anchor.map(fixed_x)));
        let reach = |mark: &Mark| {
            let base_x = (*classes.get(mark.class)?)?;
            Some((mark.column, base_x.zip(mark.x).map(|(base, mark)| base - mark)))
        };
        self.marks.iter().filter_map(reach).collect()
    }
}

/// The other formats depend on hinting or on variations.
fn fixed_x(anchor: Result<AnchorTable<'_>, ReadError>) -> Option<i32> {
    match anchor {
        Ok(AnchorTable::Format1(anchor)) => Some(anchor.x_coordinate().into()),
        _ => None,
    }
}
