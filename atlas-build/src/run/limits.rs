//! How much input a build takes. `docs/limits.md` states the same figures.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use crate::run::diagnostic::Diagnostic;

/// Files and folders visited. Links between folders can multiply them.
pub(crate) const ENTRIES: usize = 500_000;
pub(crate) const FILE_BYTES: u64 = 256 << 20;
pub(crate) const DESCRIPTOR_BYTES: u64 = 32 << 20;
/// Levels of XML, JSON and Aseprite groups. The TOML parser has a limit of its own.
pub(crate) const NESTING: usize = 128;
/// The side of an image, and the magnitude of any length in a descriptor.
pub(crate) const SIDE: u32 = 32_767;
pub(crate) const IMAGE_PIXELS: u64 = 1 << 28;
pub(crate) const TOTAL_PIXELS: u64 = 1 << 30;
/// The sprites, glyphs and animation frames of one atlas.
const TOTAL_ITEMS: u64 = 1_000_000;
/// The glyphs of one font, or the frames of one sheet or animation.
pub(crate) const ITEMS: usize = 100_000;
/// Of one Aseprite export, in which each frame's name is searched for each tag's.
pub(crate) const TAGS_TIMES_FRAMES: usize = 10_000_000;
/// Of all layers of one map or project.
#[cfg(feature = "_levels")]
pub(crate) const CELLS: u64 = 1 << 24;
/// The properties of one map, with the defaults of their classes.
#[cfg(feature = "tiled")]
pub(crate) const VALUES: usize = 1 << 21;

/// Texture coordinates count quarter texels in 16 bits.
pub(crate) const PAGE_SIDE: u32 = 16_384;
pub(crate) const PAGES: u32 = 256;

pub(crate) fn check_length(bytes: u64, limit: u64) -> Result<(), Diagnostic> {
    if bytes > limit {
        return Err(Diagnostic::new(format!("this file is larger than {} MiB", limit >> 20))
            .with_help("split it, or list it under `ignore` in atlas.toml"));
    }
    Ok(())
}

pub(crate) fn check_size([width, height]: [u32; 2]) -> Result<(), Diagnostic> {
    if width.max(height) > SIDE || area([width, height]) > IMAGE_PIXELS {
        return Err(Diagnostic::new(format!("an image of {width}x{height} pixels is too large"))
            .note(format!("the limits are {SIDE} pixels a side and {IMAGE_PIXELS} in all"))
            .with_help("scale it down or split it"));
    }
    Ok(())
}

pub(crate) fn check_count(count: usize, what: &str) -> Result<(), Diagnostic> {
    if count > ITEMS {
        return Err(Diagnostic::new(format!("there are more than {ITEMS} {what}"))
            .with_help("split them over several files"));
    }
    Ok(())
}

pub(crate) fn check_total(count: usize) -> Result<(), Diagnostic> {
    if count as u64 > TOTAL_ITEMS {
        return Err(Diagnostic::new(format!(
            "there are more than {TOTAL_ITEMS} sprites, glyphs and frames"
        ))
        .with_help("split them into several atlases"));
    }
    Ok(())
}

pub(crate) fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

/// Counts the items of files as threads read them, so that no more are read past the limit.
#[derive(Debug, Default)]
pub(crate) struct ItemTally(AtomicUsize);

impl ItemTally {
    pub(crate) fn add(&self, items: usize) {
        self.0.fetch_add(items, Ordering::Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        check_total(self.0.load(Ordering::Relaxed))
    }
}

/// Counts pixels before they are made. Small files can describe any number of them.
#[derive(Debug, Default)]
pub(crate) struct PixelBudget<'a> {
    spent: AtomicU64,
    whole: Option<&'a PixelBudget<'a>>,
}

impl PixelBudget<'_> {
    /// A budget that draws on this one, and counts its own share.
    pub(crate) fn account(&self) -> PixelBudget<'_> {
        PixelBudget { spent: AtomicU64::new(0), whole: Some(self) }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    /// Fails if spending `pixels` would.
    pub(crate) fn check(&self, pixels: u64) -> Result<(), Diagnostic> {
        match self.whole {
            Some(whole) => whole.check(pixels),
            None => check_pixels(self.spent().saturating_add(pixels)),
        }
    }

    pub(crate) fn spend(&self, pixels: u64) -> Result<(), Diagnostic> {
        let pixels = pixels.min(TOTAL_PIXELS + 1);
        let spent = self.spent.fetch_add(pixels, Ordering::Relaxed) + pixels;
        match self.whole {
            Some(whole) => whole.spend(pixels),
            None => check_pixels(spent),
        }
    }
}

fn check_pixels(total: u64) -> Result<(), Diagnostic> {
    if total > TOTAL_PIXELS {
        return Err(Diagnostic::new(format!("the assets have more than {TOTAL_PIXELS} pixels"))
            .with_help(
                "in atlas.toml, set `standalone = true` for paintings, which then do not count, or list some files under `ignore`; or make several atlases",
            ));
    }
    Ok(())
}
