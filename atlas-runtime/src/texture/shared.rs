//! Room on shared pages for pixels that are made at run time: images, canvases and glyphs.
//!
//! etagere's shelf allocator divides each page into [`Plot`]s, each with a gutter that repeats its
//! edge. A plot is reference-counted, and batches hold it, so its place is not reused while
//! something can still draw from it. A page stores only the rows down to its lowest plot, rounded
//! up to a power of two, and is freed with its last plot. The first page stays, because a canvas
//! that lives for one frame would otherwise make a texture in each.

use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::{fmt, iter};

use atlas_format::Bitmap;
use etagere::{AllocId, AtlasAllocator, size2};

use super::{Texture, lock};
use crate::geometry::pixel_rect::PixelRect;

/// The side of a page, which every device takes. A plot too large for that gets a page of its own.
const SIDE: u32 = 2048;
/// What a page needs beyond its only plot: the gutters.
const OVERHEAD: [u32; 2] = [2, 2];
/// The longest side of a plot, whose page is then within 4096.
const MAX_SIDE: u32 = 4093;

static FIRST_PAGE: LazyLock<Arc<SharedPage>> =
    LazyLock::new(|| Arc::new(SharedPage::new([SIDE; 2])));
static OTHER_PAGES: Mutex<Vec<Weak<SharedPage>>> = Mutex::new(Vec::new());

/// There is no room for an image or a canvas of this size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "images"), expect(unreachable_pub, reason = "only images report it"))]
pub struct NoRoom {
    /// The width and height that were asked for.
    pub size: [u32; 2],
}

impl fmt::Display for NoRoom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        write!(formatter, "no room for {width}x{height} pixels: ")?;
        match Plot::check(self.size) {
            Ok(()) => write!(
                formatter,
                "the shared pages have reached 1 GiB; drop some canvases or images"
            ),
            Err(_) => write!(formatter, "each side must be from 1 to {MAX_SIDE} pixels"),
        }
    }
}

impl std::error::Error for NoRoom {}

struct SharedPage {
    texture: Texture,
    room: Mutex<Room>,
}

struct Room {
    allocator: AtlasAllocator,
    /// At each index, the number of plots that need two to that power of rows.
    needs: [u32; 13],
    rows: u32,
    /// How many plots have come or gone since more than a quarter of the rows were needed.
    idle: u32,
    /// The rows before the page last shrank.
    given_up: u32,
}

/// A rectangle of a shared page, and the pixels in it.
pub(crate) struct Plot {
    page: Arc<SharedPage>,
    id: AllocId,
    /// Without the gutter.
    rect: PixelRect,
}

impl SharedPage {
    fn new(size @ [width, height]: [u32; 2]) -> Self {
        let allocator = AtlasAllocator::new(size2(width as i32, height as i32));
        Self {
            texture: Texture::new(size, Bitmap::new([width, 1])),
            room: Mutex::new(Room { allocator, needs: [0; 13], rows: 1, idle: 0, given_up: 0 }),
        }
    }

    fn allocate(self: &Arc<Self>, size @ [width, height]: [u32; 2]) -> Option<Plot> {
        let room = &mut *lock(&self.room);
        let place = room.allocator.allocate(size2(width as i32 + 2, height as i32 + 2))?;
        let corner = [place.rectangle.min.x as u32 + 1, place.rectangle.min.y as u32 + 1];
        let plot =
            Plot { page: Arc::clone(self), id: place.id, rect: PixelRect::new(corner, size) };
        room.needs[plot.need()] += 1;
        self.fit_rows(room);
        Some(plot)
    }

    /// A change of height costs a whole upload. So a page shrinks only to a quarter or less, and
    /// waits before it gives up the same rows a second time.
    fn fit_rows(&self, room: &mut Room) {
        const PATIENCE: u32 = 1000;
        let power = room.needs.iter().rposition(|&plots| plots > 0).unwrap_or(0);
        let needed = self.texture.size()[1].min(1 << power);
        if needed > room.rows / 4 {
            room.idle = 0;
        } else {
            room.idle += 1;
            if room.rows == room.given_up && room.idle < PATIENCE {
                return;
            }
            room.given_up = room.rows;
        }
        if needed > room.rows || room.idle > 0 {
            room.rows = needed;
            self.texture.set_rows_in_use(needed);
        }
    }
}

impl Plot {
    /// Fails for a size that no page could take.
    pub(crate) fn check(size: [u32; 2]) -> Result<(), NoRoom> {
        if size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Ok(())
        } else {
            Err(NoRoom { size })
        }
    }

    #[cfg(feature = "images")]
    pub(crate) fn new(pixels: &Bitmap) -> Result<Arc<Self>, NoRoom> {
        const ONE_GIB_OF_TEXELS: u64 = 1 << 28;
        Self::within_budget(pixels, ONE_GIB_OF_TEXELS)
    }

    /// For glyphs, whose cache has a budget of its own, and for cut sprites that are put together.
    /// Canvases cannot crowd them out.
    pub(crate) fn unbudgeted(pixels: &Bitmap) -> Option<Arc<Self>> {
        Self::within_budget(pixels, u64::MAX).ok()
    }

    fn within_budget(pixels: &Bitmap, budget: u64) -> Result<Arc<Self>, NoRoom> {
        let plot = Self::allocate(pixels.size(), budget)?;
        let (rect, whole) = (plot.rect, PixelRect::new([0, 0], pixels.size()));
        plot.page.texture.write(|page| {
            page.copy_from(pixels, whole.to_array(), [rect.left, rect.top]);
            Some(plot.extrude(page, rect))
        });
        Ok(Arc::new(plot))
    }

    fn allocate(size: [u32; 2], budget: u64) -> Result<Self, NoRoom> {
        Self::check(size)?;
        let mut pages = lock(&OTHER_PAGES);
        pages.retain(|page| page.strong_count() > 0);
        let mut texels = 0;
        for page in
            iter::once(Arc::clone(&FIRST_PAGE)).chain(pages.iter().filter_map(Weak::upgrade))
        {
            if let Some(plot) = page.allocate(size) {
                return Ok(plot);
            }
            texels += PixelRect::new([0, 0], page.texture.size()).area();
        }
        let needed = [size[0] + OVERHEAD[0], size[1] + OVERHEAD[1]];
        let page_size = if needed[0].max(needed[1]) > SIDE { needed } else { [SIDE; 2] };
        if texels + PixelRect::new([0, 0], page_size).area() > budget {
            return Err(NoRoom { size });
        }
        let page = Arc::new(SharedPage::new(page_size));
        pages.push(Arc::downgrade(&page));
        page.allocate(size).ok_or(NoRoom { size })
    }

    /// The texture, and the plot's `[x, y, width, height]` in it.
    pub(super) fn place(&self) -> (Texture, [u16; 4]) {
        (self.page.texture.clone(), self.rect.to_array().map(|length| length as u16))
    }

    /// Repeats the plot's edge into the gutter, where `changed` touches it. Returns `changed` with
    /// that part of the gutter.
    fn extrude(&self, page: &mut Bitmap, changed: PixelRect) -> PixelRect {
        let rect = self.rect;
        let grown = PixelRect {
            left: changed.left - u32::from(changed.left == rect.left),
            top: changed.top - u32::from(changed.top == rect.top),
            right: changed.right + u32::from(changed.right == rect.right),
            bottom: changed.bottom + u32::from(changed.bottom == rect.bottom),
        };
        let gutters = [
            PixelRect { right: changed.left, ..grown },
            PixelRect { left: changed.right, ..grown },
            PixelRect { bottom: changed.top, ..grown },
            PixelRect { top: changed.bottom, ..grown },
        ];
        let width = page.size()[0];
        for [x, y] in gutters.into_iter().flat_map(PixelRect::pixels) {
            let edge = [x.clamp(rect.left, rect.right - 1), y.clamp(rect.top, rect.bottom - 1)];
            page.pixels_mut()[(y * width + x) as usize] = page.pixel(edge);
        }
        grown
    }

    /// The power of two of the rows that reach past the gutter.
    fn need(&self) -> usize {
        (self.rect.bottom + 1).next_power_of_two().ilog2() as usize
    }
}

#[cfg(feature = "canvas")]
impl Plot {
    /// A copy of a part, which is measured from the plot's corner and must lie within it.
    pub(crate) fn pixels(&self, part: PixelRect) -> Bitmap {
        self.page.texture.read(|page| page.crop(self.in_page(part).to_array()))
    }

    /// One pixel, likewise.
    pub(crate) fn pixel(&self, [x, y]: [u32; 2]) -> [u8; 4] {
        self.page.texture.read(|page| page.pixel([self.rect.left + x, self.rect.top + y]))
    }

    /// Lets `edit` change each pixel of `part`. Only those that it really changes are uploaded.
    pub(crate) fn edit(&self, part: PixelRect, mut edit: impl FnMut([u32; 2], &mut [u8; 4])) {
        let part = part.intersection(PixelRect::new([0, 0], self.rect.size()));
        self.page.texture.write(|page| {
            let width = page.size()[0];
            let pixels = page.pixels_mut();
            let mut changed: Option<PixelRect> = None;
            for [x, y] in part.pixels() {
                let pixel =
                    &mut pixels[((self.rect.top + y) * width + self.rect.left + x) as usize];
                let before = *pixel;
                edit([x, y], pixel);
                if *pixel != before {
                    let here = PixelRect::new([x, y], [1, 1]);
                    changed = Some(changed.map_or(here, |changed| changed.union(here)));
                }
            }
            Some(self.extrude(page, self.in_page(changed?)))
        });
    }

    fn in_page(&self, part: PixelRect) -> PixelRect {
        PixelRect::new([self.rect.left + part.left, self.rect.top + part.top], part.size())
    }
}

impl Drop for Plot {
    fn drop(&mut self) {
        let room = &mut *lock(&self.page.room);
        room.allocator.deallocate(self.id);
        room.needs[self.need()] -= 1;
        self.page.fit_rows(room);
    }
}

impl fmt::Debug for Plot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Plot({:?} of {:?})", self.rect.to_array(), self.page.texture)
    }
}
