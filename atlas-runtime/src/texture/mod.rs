//! The one owner of pixels, and the protocol by which renderers copy them.
//!
//! A [`Texture`] is reference-counted. Atlas tables, canvases, glyphs and batches hold it; a
//! renderer holds only a [`WeakTexture`], its own copy, and the [`Revision`] of that copy. Before
//! drawing, it asks for the [`Changes`] since that revision. Once the texture is gone, it deletes
//! the copy. The front end does this for every back end. The design is epaint's.

pub(crate) mod history;
pub(crate) mod picture;
pub(crate) mod piece;
#[cfg(feature = "_shared-pages")]
pub(crate) mod shared;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use atlas_format::{self as format, Bitmap, Encoding};

use crate::geometry::pixel_rect::PixelRect;
use history::{History, Revision};

/// Pixels that batches draw from: a page of an atlas, one that images and glyphs share, or a target.
///
/// Clones are the same texture, which is freed with the last of them. Only another engine needs
/// this type, for the [pixels](Self::pixels) of a page.
#[derive(Clone)]
pub struct Texture(Arc<Inner>);

/// Tells a [`Texture`] from every other that the program has made or will make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TextureId(u64);

/// Watches a [`Texture`] without keeping it alive.
#[derive(Clone, Debug)]
pub struct WeakTexture(Weak<Inner>);

/// What brings a copy of a [`Texture`] up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Changes {
    /// Replace the copy with one of this patch's size. It may be shorter than the texture, whose
    /// other rows are unused.
    Whole(Patch),
    /// Write these into the copy. There are none if it is up to date.
    Parts(Vec<Patch>),
}

/// The pixels of one rectangle of a [`Texture`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Where they go.
    pub rect: PixelRect,
    /// Premultiplied sRGB, four bytes a pixel, in rows from the top.
    pub rgba: Vec<u8>,
}

struct Inner {
    id: TextureId,
    size: [u32; 2],
    /// The pixels of an embedded page, as they lie in the program.
    encoded: Option<(Encoding, &'static [u8])>,
    is_plain: bool,
    contents: Mutex<Contents>,
}

struct Contents {
    /// The rows in use. An embedded page has them only once something has read them.
    pixels: Option<Bitmap>,
    history: History,
}

impl TextureId {
    /// What an empty slot holds.
    pub(crate) const NONE: Self = Self(0);
    /// Stands for whichever scratch target a group is drawn into.
    pub(crate) const LAYER: Self = Self(1);

    fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(TextureId::LAYER.0 + 1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Texture {
    /// A page that is decoded whenever its pixels are needed.
    pub(crate) fn embedded(page: &format::Page, bytes: &'static [u8]) -> Self {
        Self::make(page.size.map(u32::from), Some((page.encoding, bytes)), None, page.is_plain)
    }

    /// A texture of `size` whose first rows are `pixels`.
    #[cfg(feature = "_shared-pages")]
    pub(crate) fn new(size: [u32; 2], pixels: Bitmap) -> Self {
        Self::make(size, None, Some(pixels), false)
    }

    /// A texture that holds `pixels` alone.
    pub(crate) fn loose(pixels: Bitmap) -> Self {
        Self::make(pixels.size(), None, Some(pixels), false)
    }

    /// A texture whose pixels only renderers hold. To the protocol, it is transparent for ever.
    pub(crate) fn blank(size: [u32; 2]) -> Self {
        Self::make(size, None, None, false)
    }

    fn make(
        size: [u32; 2],
        encoded: Option<(Encoding, &'static [u8])>,
        pixels: Option<Bitmap>,
        is_plain: bool,
    ) -> Self {
        let contents = Mutex::new(Contents { pixels, history: History::default() });
        Self(Arc::new(Inner { id: TextureId::next(), size, encoded, is_plain, contents }))
    }

    /// The key to keep a copy under.
    #[inline]
    pub(crate) fn id(&self) -> TextureId {
        self.0.id
    }

    /// Width and height in texels. They never change.
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    /// Whether it is a page that was packed for an engine that draws mere rectangles of straight alpha.
    pub fn is_plain(&self) -> bool {
        self.0.is_plain
    }

    /// It grows whenever its pixels have changed.
    pub fn revision(&self) -> u64 {
        lock(&self.0.contents).history.observe().0
    }

    /// A handle that tells when the texture has been freed.
    pub fn downgrade(&self) -> WeakTexture {
        WeakTexture(Arc::downgrade(&self.0))
    }

    /// A copy of all pixels, with straight alpha. Drawing needs them
    /// [premultiplied](Bitmap::into_premultiplied).
    pub fn pixels(&self) -> Bitmap {
        with_rows(self.rows_in_use(&lock(&self.0.contents)), self.size()[1])
    }

    /// The current revision, and what a copy of revision `since` lacks. Pass `None` if there is no
    /// copy yet.
    pub(crate) fn changes_since(&self, since: Option<Revision>) -> (Revision, Changes) {
        let contents = &mut *lock(&self.0.contents);
        let revision = contents.history.observe();
        let patch = |rect, pixels: Bitmap| Patch { rect, rgba: pixels.into_premultiplied() };
        let Some(rects) = since.and_then(|since| contents.history.since(since)) else {
            let pixels = self.rows_in_use(contents);
            return (
                revision,
                Changes::Whole(patch(PixelRect::new([0, 0], pixels.size()), pixels)),
            );
        };
        let mut patches = Vec::new();
        if let Some(pixels) = &contents.pixels {
            patches.extend(rects.map(|rect| patch(rect, pixels.crop(rect.to_array()))));
        }
        (revision, Changes::Parts(patches))
    }

    /// Frees the decoded copy that hit tests and [`Sprite::pixels`](crate::Sprite::pixels) keep of
    /// an embedded page. It is decoded again if they need it again.
    pub(crate) fn release_pixels(&self) {
        let contents = &mut *lock(&self.0.contents);
        // The program does not hold what hot reload has repainted.
        if self.0.encoded.is_some() && contents.history.observe() == Revision::default() {
            contents.pixels = None;
        }
    }

    /// Lends the rows in use, which then stay in memory. Drawing never calls this.
    pub(crate) fn read<T>(&self, read: impl FnOnce(&Bitmap) -> T) -> T {
        read(lock(&self.0.contents).pixels.get_or_insert_with(|| self.decode()))
    }

    fn rows_in_use(&self, contents: &Contents) -> Bitmap {
        contents.pixels.clone().unwrap_or_else(|| self.decode())
    }

    fn decode(&self) -> Bitmap {
        let Some((encoding, bytes)) = self.0.encoded else { return Bitmap::new(self.size()) };
        // The build has read only the header of a JPEG that is embedded as it is.
        encoding.decode(self.size(), bytes).unwrap_or_else(|_| {
            eprintln!("atlas2d: the file of a painting is damaged; `cargo atlas check` names it");
            Bitmap::new(self.size())
        })
    }
}

#[cfg(feature = "hot-reload")]
impl Texture {
    /// A page of a new build.
    pub(crate) fn rebuilt(page: &format::Page, pixels: Bitmap) -> Self {
        Self::make(pixels.size(), None, Some(pixels), page.is_plain)
    }

    /// Takes `new` pixels of the same size, and tells whether any differ. Only the band of rows
    /// that holds those counts as changed.
    pub(crate) fn replace(&self, new: Bitmap) -> bool {
        let Contents { pixels, history } = &mut *lock(&self.0.contents);
        let old = pixels.take().unwrap_or_else(|| self.decode());
        let new = pixels.insert(new);
        let [width, height] = new.size();
        let stride = width as usize * 4;
        let differs = |&y: &u32| {
            let row = y as usize * stride..(y as usize + 1) * stride;
            old.rgba()[row.clone()] != new.rgba()[row]
        };
        let Some(top) = (0..height).find(differs) else { return false };
        let bottom = (top..height).rfind(differs).unwrap_or(top) + 1;
        history.record(PixelRect { left: 0, top, right: width, bottom });
        true
    }
}

#[cfg(feature = "_shared-pages")]
impl Texture {
    /// Lends the rows in use to `edit`, which returns the rectangle that it changed.
    fn write(&self, edit: impl FnOnce(&mut Bitmap) -> Option<PixelRect>) {
        let Contents { pixels, history } = &mut *lock(&self.0.contents);
        if let Some(changed) = edit(pixels.get_or_insert_with(|| self.decode())) {
            history.record(changed);
        }
    }

    /// Adds transparent rows, or drops the last ones. Every copy must then be made again.
    fn set_rows_in_use(&self, rows: u32) {
        let contents = &mut *lock(&self.0.contents);
        contents.pixels = contents.pixels.take().map(|pixels| with_rows(pixels, rows));
        contents.history.invalidate();
    }
}

impl WeakTexture {
    /// The texture, unless it has been freed.
    pub fn upgrade(&self) -> Option<Texture> {
        self.0.upgrade().map(Texture)
    }

    /// Whether the texture has been freed, so that nothing can draw from it again.
    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
    }
}

impl PartialEq for Texture {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Texture {}

impl Hash for Texture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size();
        write!(formatter, "Texture(#{}, {width}x{height})", self.id().0)
    }
}

/// `pixels`, cut off or filled up with transparent rows.
fn with_rows(pixels: Bitmap, rows: u32) -> Bitmap {
    let [width, height] = pixels.size();
    if height == rows {
        return pixels;
    }
    let mut resized = Bitmap::new([width, rows]);
    resized.copy_from(&pixels, [0, 0, width, height.min(rows)], [0, 0]);
    resized
}

/// Locks a mutex, poisoned or not: no panic in this crate leaves its data half-changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
