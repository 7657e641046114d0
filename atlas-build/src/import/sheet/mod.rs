//! Sheets that other packers made. Each format's reader fills in a [`Sheet`], and `cut` does the rest.

mod aseprite;
pub(super) mod cocos;
mod cut;
pub(super) mod easeljs;
mod frame;
pub(super) mod libgdx;
mod plist;
pub(super) mod starling;
pub(super) mod texture_packer;

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

pub(super) use cut::cut;
pub(super) use frame::Frame;

use super::images::{ImageId, ImageName};
use crate::discover::files::File;
use crate::model::assets::DEFAULT_DURATION;
use crate::model::names;

#[derive(Debug, Default, Serialize)]
pub(super) struct Sheet {
    pub(super) pages: Vec<ImageName>,
    pub(super) frames: Vec<Frame>,
    /// Stands for `frames`, which then depend on the size of the pages.
    grid: Option<easeljs::Grid>,
    sequences: Vec<Sequence>,
    /// Present in Aseprite's exports.
    export: Option<aseprite::Export>,
    /// Whether a file name such as `ui-0` makes it a part of the sheet `ui`.
    pub(super) multipack: bool,
}

/// One descriptor of a sheet.
#[derive(Serialize)]
pub(super) struct SheetPart<'a> {
    pub(super) file: &'a File,
    pub(super) sheet: Sheet,
    #[serde(skip)]
    pub(super) pages: Vec<ImageId>,
}

/// An animation as a sheet declares it.
#[derive(Debug, Serialize)]
struct Sequence {
    /// Empty for the one that goes by the sheet's own name.
    name: String,
    frames: Frames,
    /// Of each frame, in microseconds.
    duration: u32,
    then: Then,
    guessed: bool,
}

#[derive(Debug, Serialize)]
enum Frames {
    Named(Vec<String>),
    Numbered(Vec<u32>),
    All,
}

#[derive(Debug, Serialize)]
enum Then {
    Loop,
    Stop,
    Play(String),
}

impl Sequence {
    fn new(name: String, frames: Frames) -> Self {
        Self { name, frames, duration: DEFAULT_DURATION, then: Then::Loop, guessed: false }
    }
}

impl Sheet {
    /// Whether Aseprite made it, and of a single document.
    pub(super) fn is_export_of_one_file(&self) -> bool {
        self.export.as_ref().is_some_and(|export| export.is_of_one_file)
    }

    /// Adds the animations of Adobe Animate's symbols where one ends in a digit. The last number
    /// in `hit10000` and `hit20000` would not tell them apart.
    fn guess_symbols(&mut self) {
        let mut symbols = BTreeMap::<&str, BTreeMap<u32, String>>::new();
        for name in self.frames.iter().filter_map(|frame| frame.name.as_ref()) {
            let (symbol, digits) = names::split_symbol(name);
            if let (4, Ok(number)) = (digits.len(), digits.parse()) {
                symbols.entry(symbol).or_default().insert(number, name.clone());
            }
        }
        let split = symbols.keys().map(|symbol| names::split_number(symbol));
        let ambiguous: HashSet<&str> =
            split.filter(|(_, digits)| !digits.is_empty()).map(|(stem, _)| stem).collect();
        for (symbol, frames) in symbols {
            let name = symbol.trim_end_matches([' ', '_', '-']);
            let counts_from_zero = frames.keys().copied().eq(0..frames.len() as u32);
            if frames.len() > 1
                && counts_from_zero
                && ambiguous.contains(names::split_number(symbol).0)
            {
                let frames = Frames::Named(frames.into_values().collect());
                self.sequences
                    .push(Sequence { guessed: true, ..Sequence::new(name.to_owned(), frames) });
            }
        }
    }

    /// The asset name that the frames' names start with.
    pub(super) fn name<'a>(&self, file: &'a File) -> &'a str {
        let name = file.name();
        let (stem, number) = names::split_number(name);
        match stem.strip_suffix('-') {
            Some(whole) if self.multipack && !number.is_empty() => whole,
            _ if name.to_ascii_lowercase().ends_with(".atlas") => names::without_extension(name),
            _ => name,
        }
    }
}

/// A frame's name without the extension of the file that it was packed from.
fn frame_name(name: &str) -> String {
    let name = name.replace('\\', "/");
    if super::raster::has_extension(&name) {
        names::without_extension(&name).to_owned()
    } else {
        name
    }
}
