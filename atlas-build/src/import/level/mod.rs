//! Compiles maps and projects. Each becomes a [`Draft`] by itself, which is cached; then the drafts
//! are joined, their types are united, and their tiles are cut out.

mod draft;
#[cfg(feature = "ldtk")]
mod ldtk;
mod naming;
mod reader;
#[cfg(feature = "tiled")]
mod tiled;
mod tiles;
mod types;

use std::collections::{BTreeMap, HashMap, HashSet};

use atlas_format::level::symbols::{LevelSymbol, Name};
use atlas_format::level::{self as format, Key};
use serde_bytes::ByteBuf;

use super::include::Kind;
use crate::discover::files::{File, Files};
use crate::model::assets::{Assets, LooseFile};
use crate::model::levels::{LevelSource, Levels};
use crate::model::names;
use crate::run::cache;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::Settings;
use draft::{Draft, DraftLevel, Sheet};
use naming::{key, unique};
use reader::{Library, Reader};
use types::Types;

pub(super) fn import(
    included: &[(&File, Kind)],
    files: &Files,
    assets: &Assets,
    settings: &Settings,
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) -> Levels {
    if included.is_empty() {
        return Levels::default();
    }
    let library = Library::new(files, included.iter().map(|it| it.0), &assets.loose_files);
    let drafts =
        context.threads.map(included, |&(file, kind)| draft(file, kind, &library, context));
    let (mut levels, mut types) = (Levels::default(), Types::default());
    let (mut all, mut sheets, mut int_grids) = (Vec::new(), Vec::new(), Vec::new());
    for (draft, (file, _)) in drafts.into_iter().zip(included) {
        let Some(draft) = diagnostics.take(draft) else { continue };
        levels.sources.push(source(file, &draft));
        all.extend(draft.levels);
        types.merge(draft.types);
        sheets.extend(draft.sheets);
        int_grids.extend(draft.int_grids);
        levels.images.extend(draft.images.into_iter().map(|path| (key(&path), path)));
        let warning = |message| Diagnostic::new(message).in_file(&file.path).into_warning();
        levels.warnings.extend(draft.warnings.into_iter().map(warning));
    }
    #[cfg(feature = "tiled")]
    tiled::world::place(&library, &mut all, diagnostics);

    let sheets = distinct(&sheets, &mut levels.world.aliases);
    levels.symbols = types.symbols();
    levels.symbols.tilesets = tileset_names(&sheets);
    levels.symbols.int_grids = naming::int_grid_names(int_grids);
    add_levels(all, &mut levels);
    let with_sprites: HashSet<&str> =
        assets.sprites.iter().map(|sprite| &*sprite.label.file).collect();
    tiles::cut(sheets, &with_sprites, &library, settings, context, &mut levels, diagnostics);
    levels
}

fn source(file: &File, draft: &Draft) -> LevelSource {
    LevelSource { file: file.path.clone(), reads: draft.reads.clone(), frame: draft.frame }
}

/// The key and the part of each level of `old`, from `files` as they are now, unless more has changed than those.
pub(crate) fn redo(
    old: &mut LevelSource,
    (files, loose, all): (&Files, &[LooseFile], &[String]),
    context: Context<'_>,
) -> Option<Vec<(Key, Vec<u8>)>> {
    let find =
        |path: &String| files.binary_search_by(|it| it.path.cmp(path)).ok().map(|it| &files[it]);
    let (file, kind) = find(&old.file).and_then(|file| Some((file, Kind::of(file)?)))?;
    let included = all.iter().filter_map(find);
    let draft = draft(file, kind, &Library::new(files, included, loose), context).ok()?;
    *old = Some(source(file, &draft)).filter(|new| new.frame == old.frame)?;
    Some(draft.levels.into_iter().map(|level| (level.entry.key, level.part.into_vec())).collect())
}

/// The first fault of each file that has any, for `cargo atlas init`.
#[cfg(feature = "survey")]
pub(super) fn faults(
    files: &Files,
    all: &[(&File, Kind)],
    context: Context<'_>,
) -> Vec<(String, Option<Diagnostic>)> {
    let library = Library::new(files, all.iter().map(|it| it.0), &[]);
    context.threads.map(all, |&(file, kind)| {
        let errors = draft(file, kind, &library, context).err();
        (file.path.clone(), errors.and_then(|errors| errors.into_iter().next()))
    })
}

/// The cache has it if the file is the same, and all that it asked of other files has the same answer.
fn draft(
    file: &File,
    kind: Kind,
    library: &Library<'_>,
    context: Context<'_>,
) -> Result<Draft, Diagnostics> {
    let job = context.cache.map(|_| cache::Key::of_job(&("level", file, library.project_of(file))));
    let job = job.unwrap_or_default();
    let recalled = context.recall::<Draft>(job).and_then(Result::ok);
    if let Some(draft) = recalled.filter(|draft| library.confirms(&draft.answers)) {
        return Ok(draft);
    }
    context.remember(job, 0, |_| {
        let (reader, mut draft) = (Reader::new(library), Draft::default());
        match kind {
            #[cfg(feature = "tiled")]
            Kind::Tiled => tiled::read(file, &reader, &mut draft),
            #[cfg(feature = "ldtk")]
            Kind::Ldtk => ldtk::read(file, &reader, &mut draft),
            _ => {}
        }
        draft.reads = reader.files_read();
        let answers = if context.cache.is_some() { reader.answers() } else { Vec::new() };
        let entries = Vec::from_iter(draft.levels.iter().map(|it| &it.entry));
        let frame = cache::Key::of_job(&(entries, &draft.sheets, &draft.types, &draft.images)).0;
        reader.errors().or(Draft { answers, frame, ..draft })
    })
}

/// Of equal sheets, that of the first file stays, and the others become its `aliases`.
fn distinct(all: &[(Key, ByteBuf)], aliases: &mut BTreeMap<Key, Key>) -> Vec<(Key, Sheet)> {
    let (mut firsts, mut seen, mut sheets) = (HashMap::new(), HashSet::new(), Vec::new());
    for (key, bytes) in all.iter().filter(|(key, _)| seen.insert(*key)) {
        match *firsts.entry(bytes).or_insert(*key) {
            first if first != *key => _ = aliases.insert(*key, first),
            _ => sheets.push((*key, format::read(bytes).expect("a draft wrote it"))),
        }
    }
    sheets
}

/// A level takes its longer name only where its short one is another's too.
fn add_levels(mut all: Vec<DraftLevel>, levels: &mut Levels) {
    let mut counts = HashMap::<String, usize>::new();
    for level in &all {
        *counts.entry(names::constant(&level.entry.name)).or_default() += 1;
    }
    for level in all.iter_mut().filter(|level| counts[&names::constant(&level.entry.name)] > 1) {
        level.entry.name.clone_from(&level.longer_name);
    }
    let texts: Vec<&str> = all.iter().map(|level| &*level.entry.name).collect();
    let constants = unique(&texts, names::constant, &["ALL"]);
    let modules =
        unique(&Vec::from_iter(constants.iter().map(String::as_str)), names::lower_identifier, &[]);
    for ((level, identifier), module) in all.into_iter().zip(constants).zip(modules) {
        let DraftLevel { entry, file, layers, objects, part, .. } = level;
        let name = Name { text: entry.name.clone(), identifier, key: entry.key };
        levels.symbols.levels.push(LevelSymbol { name, module, file, layers, objects });
        levels.world.levels.push(entry);
        levels.parts.push(part.into_vec());
    }
}

fn tileset_names(sheets: &[(Key, Sheet)]) -> Vec<Name> {
    let mut named: Vec<_> = sheets.iter().filter(|(_, sheet)| !sheet.name.is_empty()).collect();
    named.sort_by_key(|(_, sheet)| (&sheet.name, &sheet.file));
    let constants =
        unique(&Vec::from_iter(named.iter().map(|it| &*it.1.name)), names::constant, &[]);
    let name = |((key, sheet), identifier): (&(Key, Sheet), _)| Name {
        text: sheet.name.clone(),
        identifier,
        key: *key,
    };
    named.into_iter().zip(constants).map(name).collect()
}
