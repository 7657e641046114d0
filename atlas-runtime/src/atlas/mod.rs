//! Atlases, and the handles of what they hold.
//!
//! A handle is a pointer to its atlas and an index. Its `const fn`s read the embedded blob.
//! Everything else reads `tables`, which are decoded on first use and which `hot_reload` replaces.

pub(crate) mod font;
pub(crate) mod grid;
#[cfg(feature = "hot-reload")]
mod hot_reload;
mod lookup;
pub(crate) mod name;
pub(crate) mod nine_patch;
pub(crate) mod slice;
pub(crate) mod sprite;
pub(crate) mod tables;
pub(crate) mod timeline;
pub(crate) mod world;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::OnceLock;

use atlas_format::{Blob, Region};

use crate::texture::Texture;
use tables::Tables;

/// What the macro embeds. It has no interior mutability, so that `const fn`s can read it.
#[doc(hidden)]
pub struct Embedded {
    pub blob: &'static [u8],
    /// A function, because rustc checks all data that a constant can reach, for each constant.
    pub page: &'static (dyn Fn(usize) -> &'static [u8] + Sync),
    pub fonts: &'static [EmbeddedFont],
    pub state: &'static State,
}

/// What is known of a font at compile time.
#[doc(hidden)]
pub struct EmbeddedFont {
    pub characters: &'static [char],
    /// Of a shaped font, the first and last of each run of characters that its files have.
    pub coverage: &'static [[char; 2]],
    pub first_region: u32,
    pub line_height: f32,
    pub base: f32,
}

/// What is known of an atlas once it has been used.
#[doc(hidden)]
pub struct State {
    tables: OnceLock<Tables>,
    index: OnceLock<lookup::Index>,
    #[cfg(feature = "hot-reload")]
    live: hot_reload::Live,
}

impl State {
    /// `recipe` repeats the build, and is empty without hot reload.
    pub const fn new(_recipe: &'static [u8]) -> Self {
        Self {
            tables: OnceLock::new(),
            index: OnceLock::new(),
            #[cfg(feature = "hot-reload")]
            live: hot_reload::Live::new(_recipe),
        }
    }
}

/// One compiled folder of art: `atlas::ATLAS`.
///
/// ```
/// # use atlas_tests::manual::*;
/// assert_eq!(atlas::ATLAS.sprite("map/spot_done"), Some(atlas::MAP_SPOT_DONE));
/// ```
#[derive(Clone, Copy)]
pub struct Atlas(pub(crate) &'static Embedded);

impl Atlas {
    #[doc(hidden)]
    pub const fn __new(embedded: &'static Embedded) -> Self {
        Self(embedded)
    }

    /// The textures, in the order that [`Sprite::page`](crate::Sprite::page) counts them.
    pub fn pages(self) -> impl ExactSizeIterator<Item = &'static Texture> {
        self.compiled_tables().pages.iter()
    }

    /// The textures that its sprites and fonts are drawn from now. They are its
    /// [pages](Self::pages), until a hot reload replaces those.
    pub fn textures(self) -> Vec<Texture> {
        self.tables().pages.clone()
    }

    /// A region as it was compiled.
    pub(crate) const fn region(self, index: u32) -> Region {
        Blob::region(self.0.blob, index)
    }

    /// The tables that are in force.
    #[inline(always)]
    pub(crate) fn tables(self) -> impl Deref<Target = Tables> {
        #[cfg(feature = "hot-reload")]
        return self.0.state.live.tables(self.0.blob, self.compiled_tables());
        #[cfg(not(feature = "hot-reload"))]
        self.compiled_tables()
    }

    /// A part of the tables that are in force, which keeps them alive.
    #[inline(always)]
    pub(crate) fn entry<T>(self, select: impl Fn(&Tables) -> &T) -> impl Deref<Target = T> {
        Entry { tables: self.tables(), select }
    }

    #[inline(always)]
    pub(crate) fn compiled_tables(self) -> &'static Tables {
        self.0.state.tables.get_or_init(|| {
            let Blob { tables, files, levels, .. } =
                Blob::read(self.0.blob).expect("the macro has checked the blob");
            let pages = tables.pages.iter().zip((0..).map(self.0.page));
            let pages = pages.map(|(page, bytes)| Texture::embedded(page, bytes)).collect();
            Tables { level_parts: levels, ..Tables::new(tables, pages, &files) }
        })
    }
}

struct Entry<Owner, Select> {
    tables: Owner,
    select: Select,
}

impl<T, Owner, Select> Deref for Entry<Owner, Select>
where
    Owner: Deref<Target = Tables>,
    Select: Fn(&Tables) -> &T,
{
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        (self.select)(&self.tables)
    }
}

impl PartialEq for Atlas {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Atlas {}

impl Hash for Atlas {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tables { sprites, faces, pages, .. } = self.compiled_tables();
        let [sprites, fonts, pages] = [sprites.len(), faces.len(), pages.len()];
        write!(formatter, "Atlas({sprites} sprites, {fonts} fonts, {pages} pages)")
    }
}
