//! Gives each asset its constant, and finds the ones that clash.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use atlas_format::Symbols;
use atlas_format::symbols::{FontSymbol, Symbol};

use crate::emit::files;
use crate::emit::properties::properties;
use crate::model::assets::{Animation, Assets, Font};
use crate::model::label::Label;
use crate::model::names;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::section_key;

/// In a larger font only Latin-1 gets constants, because each one adds to every compilation.
const MOST_GLYPH_CONSTANTS: usize = 4096;

pub(crate) fn symbols<'a>(assets: &'a Assets, diagnostics: &mut Diagnostics) -> Symbols {
    let respelled = respelled(assets);
    let mut namer =
        Namer { respelled, taken: HashMap::new(), clashing_sheets: HashSet::new(), diagnostics };
    let mut sprites: Vec<Symbol> =
        assets.sprites.iter().map(|sprite| namer.name(&SPRITES, &sprite.label)).collect();
    // Cells are mostly reached by index, and a sheet of tiles always has spares.
    for &cell in assets.grids.iter().flat_map(|grid| &grid.cells) {
        sprites[cell.index()].implied = true;
    }
    let mut animation = |animation: &'a Animation| Symbol {
        implied: animation.guessed,
        ..namer.name(&ANIMATIONS, &animation.label)
    };
    let animations = assets.animations.iter().map(&mut animation).collect();
    let mut grids =
        Vec::from_iter(assets.grids.iter().map(|grid| namer.name(&SPRITES, &grid.label)));
    let of_levels = assets.levels.files();
    for symbol in sprites.iter_mut().chain(&mut grids) {
        symbol.implied |= of_levels.contains(&*symbol.file);
    }
    Symbols {
        sprites,
        animations,
        grids,
        slices: assets.slices.iter().map(|slice| namer.name(&SLICES, &slice.label)).collect(),
        fonts: assets.fonts.iter().map(|font| namer.font(font)).collect(),
        properties: properties(&assets.sprites, diagnostics),
        world: assets.levels.symbols.clone(),
        files: files::symbols(&assets.loose_files, diagnostics),
        pages: Vec::new(),
    }
}

/// By module, the names that need their punctuation to differ.
fn respelled(assets: &Assets) -> HashMap<&'static str, HashMap<&str, String>> {
    let sprites = assets.sprites.iter().map(|sprite| &*sprite.label.name);
    let grids = assets.grids.iter().map(|grid| &*grid.label.name);
    let animations = assets.animations.iter().map(|animation| &*animation.label.name);
    let slices = assets.slices.iter().map(|slice| &*slice.label.name);
    let fonts = assets.fonts.iter().map(|font| &*font.label.name);
    HashMap::from([
        (SPRITES.module, names::respelled(sprites.chain(grids))),
        (ANIMATIONS.module, names::respelled(animations)),
        (SLICES.module, names::respelled(slices)),
        (FONTS.module, names::respelled(fonts)),
    ])
}

/// A generated module, and the section of `atlas.toml` that renames what is in it.
struct Namespace {
    module: &'static str,
    section: &'static str,
}

const SPRITES: Namespace = Namespace { module: "", section: "sprite" };
const ANIMATIONS: Namespace = Namespace { module: "anim::", section: "animation" };
const SLICES: Namespace = Namespace { module: "slice::", section: "sprite" };
const FONTS: Namespace = Namespace { module: "font::", section: "font" };

struct Namer<'a, 'b> {
    respelled: HashMap<&'static str, HashMap<&'a str, String>>,
    taken: HashMap<String, &'a Label>,
    /// The files of the sheets that have been reported.
    clashing_sheets: HashSet<&'a str>,
    diagnostics: &'b mut Diagnostics,
}

impl<'a> Namer<'a, '_> {
    fn spelling<'c>(&'c self, namespace: &Namespace, label: &'c Label) -> &'c str {
        self.respelled[namespace.module].get(&*label.name).unwrap_or(&label.name)
    }

    fn name(&mut self, namespace: &Namespace, label: &'a Label) -> Symbol {
        let constant = names::constant(self.spelling(namespace, label));
        let clash = |message: String, key: &str| {
            Diagnostic::new(message).in_file(&label.file).with_help(format!(
                "rename the file, or set `rename = \"new_name\"` under [{}.{}] in atlas.toml; `cargo atlas init` does that",
                namespace.section,
                section_key(key)
            ))
        };
        match self.taken.entry([namespace.module, &constant].concat()) {
            Entry::Vacant(entry) if entry.key() == "ATLAS" => {
                let message = "the constant `ATLAS` is taken by the atlas itself".to_owned();
                self.diagnostics.push(clash(message, &label.name));
            }
            Entry::Vacant(entry) => {
                entry.insert(label);
            }
            Entry::Occupied(entry) if *entry.get() == label => {
                // No pattern could tell the two apart.
                let error =
                    Diagnostic::new(format!("two parts of this file are called `{}`", label.name));
                self.diagnostics.push(
                    error.in_file(&label.file).with_help("rename one, and save the file again"),
                );
            }
            Entry::Occupied(entry) => {
                let first = *entry.get();
                // A sheet beside its outdated sources clashes in every frame, and has one remedy.
                let is_part = |label: &&Label| label.root() != label.name;
                let same_name = first.name == label.name;
                let sheet = [label, first].into_iter().find(is_part).filter(|_| same_name);
                let key = if same_name { &sheet.unwrap_or(label).file } else { &label.name };
                let diagnostic = clash(format!("two assets would both be `{}`", entry.key()), key)
                    .note(format!("one is `{}` from `{}`", first.name, first.file))
                    .note(format!("the other is `{}` from `{}`", label.name, label.file));
                if sheet.is_none_or(|sheet| self.clashing_sheets.insert(&sheet.file)) {
                    self.diagnostics.push(diagnostic);
                }
            }
        }
        Symbol { constant, file: label.file.clone(), implied: false }
    }

    fn font(&mut self, font: &'a Font) -> FontSymbol {
        let last = if font.characters.len() > MOST_GLYPH_CONSTANTS { '\u{ff}' } else { char::MAX };
        let named = font.characters.iter().take_while(|&&character| character <= last);
        FontSymbol {
            symbol: self.name(&FONTS, &font.label),
            module: names::lower_identifier(self.spelling(&FONTS, &font.label)),
            glyphs: named.map(|&character| names::glyph_constant(character)).collect(),
        }
    }
}
