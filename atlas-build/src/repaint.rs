//! The build script's short way: where an edit moves nothing, it paints the file's own rectangles into the pages
//! of the last build, and gives the bytes that a whole build would. In any doubt, it leaves all as it is.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use atlas_format::{Bitmap, Blob, Encoding, Orientation, Page, Region};

use crate::builder::Builder;
use crate::discover::files::File;
use crate::layout::alias::MOST_COMPARISONS;
use crate::layout::plain::gutter;
use crate::ledger::Ledger;
use crate::model::picture::Picture;
use crate::paint;
use crate::pipeline::Pipeline;

/// The last build's files, and what has been painted into them in memory.
pub(crate) struct Repainter<'a> {
    folder: &'a Path,
    pages: &'a [Page],
    blob: &'a [u8],
    ledger: &'a mut Ledger,
    /// Each with its rows that have changed.
    loaded: BTreeMap<u16, (Bitmap, Vec<Range<u32>>)>,
}

impl<'a> Repainter<'a> {
    /// `folder` has the pages.
    pub(crate) fn new(
        folder: &'a Path,
        pages: &'a [Page],
        blob: &'a [u8],
        ledger: &'a mut Ledger,
    ) -> Self {
        Self { folder, pages, blob, ledger, loaded: BTreeMap::new() }
    }

    /// Builds the file at `path` alone, and paints its sprites.
    pub(crate) fn paint(&mut self, builder: &Builder, path: &Path) -> Option<()> {
        let file =
            File::below(&builder.directory, path).filter(|file| self.ledger.is_lone(&file.path))?;
        let assets = Pipeline::alone(builder, &file).read()?.assets;
        let alone = Ledger::new(&assets);
        let regions = self.ledger.regions_of(&file.path, &alone)?;
        for (index, (source, number)) in assets.regions().iter().zip(regions).enumerate() {
            let (old, new, region) =
                (self.ledger.get(number), alone.get(index), self.region(number));
            if old.geometry != new.geometry || assets.sprites[index].standalone {
                return None;
            }
            let (rect @ [_, top, _, height], is_plain) =
                (region.rect.map(u32::from), self.pages[usize::from(region.page)].is_plain);
            if source.picture.is_empty() {
                continue;
            }
            let (page, rows) = self.page(region.page)?;
            let before = page.crop(rect);
            paint::repaint(page, source, &region, is_plain);
            if page.crop(rect) != before {
                rows.push(
                    top.saturating_sub(gutter(source.density))
                        ..(top + height + gutter(source.density)).min(page.size()[1]),
                );
                self.check_unmerged(number, [old.fingerprint, new.fingerprint], source.picture)?;
            }
            self.ledger.set(number, new);
        }
        Some(())
    }

    /// Fails if the region shared its texels with another, or would now.
    fn check_unmerged(
        &mut self,
        number: usize,
        fingerprints: [u64; 2],
        new: &Picture,
    ) -> Option<()> {
        let [was_like, is_like] = fingerprints.map(|it| self.ledger.with_fingerprint(it));
        let (own, place) = (self.region(number), |region: Region| (region.page, region.rect));
        // Among more, which are compared with which would change.
        if was_like.len().max(is_like.len()) >= MOST_COMPARISONS
            || was_like
                .iter()
                .any(|&other| other != number && place(self.region(other)) == place(own))
        {
            return None;
        }
        let visible = |bitmap: Bitmap| Picture::trim(bitmap).into_untrimmed();
        for other in is_like.into_iter().filter(|&other| other != number) {
            let region = self.region(other);
            let pixels = visible(region.extract_trimmed(&self.page(region.page)?.0));
            if Orientation::all().any(|it| it.turns_into(&new.ink, &pixels)) {
                return None;
            }
        }
        Some(())
    }

    fn region(&self, number: usize) -> Region {
        Blob::region(self.blob, number as u32)
    }

    fn page(&mut self, index: u16) -> Option<&mut (Bitmap, Vec<Range<u32>>)> {
        if !self.loaded.contains_key(&index) {
            let Page { size, encoding, .. } = self.pages[usize::from(index)];
            let (size @ [width, height], bytes) =
                (size.map(u32::from), fs::read(self.folder.join(index.to_string())).ok()?);
            let is_raw = encoding == Encoding::Raw && bytes.len() == (width * height * 4) as usize;
            let pixels = if is_raw {
                Bitmap::from_rgba(size, bytes)
            } else {
                encoding.decode(size, &bytes).ok()?
            };
            self.loaded.insert(index, (pixels, Vec::new()));
        }
        self.loaded.get_mut(&index)
    }

    /// Of a page that is stored as it is, only the rows that have changed are written.
    pub(crate) fn save(self) -> std::io::Result<()> {
        for (&index, (pixels, rows)) in self.loaded.iter().filter(|(_, (_, rows))| !rows.is_empty())
        {
            let (path, stride) =
                (self.folder.join(index.to_string()), pixels.size()[0] as usize * 4);
            match self.pages[usize::from(index)].encoding {
                Encoding::Raw => {
                    let mut file = fs::File::options().write(true).open(path)?;
                    for Range { start, end } in rows {
                        file.seek(SeekFrom::Start(u64::from(*start) * stride as u64))?;
                        file.write_all(
                            &pixels.rgba()[*start as usize * stride..*end as usize * stride],
                        )?;
                    }
                }
                encoding => fs::write(path, encoding.encode(pixels))?,
            }
        }
        Ok(())
    }
}
