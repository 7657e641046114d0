//! Gives the assets of a new build the indices that they were compiled with, by their names.
//! What the new build lacks stays as it was, and what it adds has no constant and is left out.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::sync::Arc;

use atlas_build::{Atlas, Update};
use atlas_format::level::symbols::WorldSymbols;
use atlas_format::{self as format, Bitmap, Blob};

use super::{levels, limits, sprites};
use crate::atlas::tables::Tables;
use crate::atlas::timeline::Timeline;
use crate::atlas::world::World;
use crate::texture::Texture;
use crate::texture::picture::Picture;

pub(super) struct Merger {
    compiled: format::Tables,
    compiled_world: World,
    /// The types of the levels, as the last build had them.
    level_types: Option<WorldSymbols>,
    /// What the current tables were made from.
    last: Build,
    /// Whether single files have been updated since that build.
    is_updated: bool,
    /// The shaper borrows font files for ever, so each is kept once.
    files: Vec<&'static [u8]>,
    needing_a_rebuild: Vec<String>,
    /// Those of `needing_a_rebuild` that the user has yet to hear of.
    pub(super) unreported: Vec<String>,
}

struct Build {
    tables: format::Tables,
    pages: Vec<Texture>,
    files: Vec<&'static [u8]>,
    levels: Vec<Vec<u8>>,
    pictures: Vec<Picture>,
    /// The compiled index of each sprite.
    sprites: Vec<Option<u32>>,
}

impl Merger {
    pub(super) fn new(compiled_blob: &'static [u8], compiled: &Tables) -> Self {
        let Blob { mut tables, files, .. } =
            Blob::read(compiled_blob).expect("the macro has checked the blob");
        forget_encodings(&mut tables);
        let last = Build {
            tables: tables.clone(),
            pages: compiled.pages.clone(),
            files: files.clone(),
            levels: compiled.level_parts.iter().map(|part| part.to_vec()).collect(),
            pictures: compiled.pictures.clone(),
            sprites: (0..).take(tables.sprites.len()).map(Some).collect(),
        };
        Self {
            compiled: tables,
            compiled_world: compiled.world().clone(),
            level_types: None,
            last,
            is_updated: false,
            files,
            needing_a_rebuild: Vec::new(),
            unreported: Vec::new(),
        }
    }

    /// The same as [`Self::merge`], where only some files have been redone.
    pub(super) fn update(&mut self, current: &Tables, updates: Vec<Update>) -> Option<Tables> {
        let (mut merged, mut differs) = (current.clone(), false);
        for update in updates {
            differs |= match update {
                Update::Sprites(atlas) => sprites::update(&mut merged, *atlas),
                Update::Levels(parts) => levels::update(&mut merged, &self.compiled_world, parts),
            };
        }
        self.is_updated |= differs;
        merged.pages = textures_in_use(&merged);
        differs.then_some(merged)
    }

    /// The tables that follow `current`, unless nothing has changed.
    pub(super) fn merge(&mut self, current: &Tables, atlas: Atlas) -> Option<Tables> {
        let paintings = self.paintings(&atlas);
        let Atlas { mut tables, pages, files, levels, symbols, .. } = atlas;
        forget_encodings(&mut tables);
        self.check_level_types(symbols.world);
        // If nothing has moved, the textures stay, and renderers copy only what was repainted.
        if !mem::take(&mut self.is_updated)
            && tables == self.last.tables
            && files == self.last.files
        {
            let mut is_changed = false;
            for ((texture, pixels), painting) in self.last.pages.iter().zip(pages).zip(paintings) {
                is_changed |= painting.is_none() && texture.replace(pixels);
            }
            let has_new_levels = mem::replace(&mut self.last.levels, levels) != self.last.levels;
            let mut merged = (is_changed || has_new_levels).then(|| current.clone())?;
            if has_new_levels {
                self.merge_levels(&mut merged);
            }
            return Some(without_stale_silhouettes(merged));
        }
        let page = |((pixels, painting), page): ((_, Option<Texture>), _)| {
            painting.unwrap_or_else(|| Texture::rebuilt(page, pixels))
        };
        let pages: Vec<_> = pages.into_iter().zip(paintings).zip(&tables.pages).map(page).collect();
        let files: Vec<&[u8]> = files.iter().map(|file| self.keep(file)).collect();
        let built = Tables::new(tables.clone(), pages.clone(), &files);

        let mut merged = current.clone();
        let sprites = self.merge_pictures(&mut merged, &built, &tables);
        self.merge_timelines(&mut merged, &tables, &sprites);
        self.merge_slices(&mut merged, &tables, &sprites);

        let changes = limits::needing_a_rebuild(&self.compiled, &tables);
        let is_news = |change: &&String| !self.needing_a_rebuild.contains(change);
        let news: Vec<_> = changes.iter().filter(is_news).cloned().collect();
        self.unreported.extend(news);
        self.needing_a_rebuild = changes;
        self.last = Build { tables, pages, files, levels, pictures: built.pictures, sprites };
        self.merge_levels(&mut merged);
        merged.pages = textures_in_use(&merged);
        Some(without_stale_silhouettes(merged))
    }

    /// The texture of each page that is a painting. Only one that has changed is decoded.
    fn paintings(&self, atlas: &Atlas) -> Vec<Option<Texture>> {
        let known = self.last.tables.pages.iter().map(|page| page.key).zip(&self.last.pages);
        let known: HashMap<_, _> = known.collect();
        let texture = |(index, page): (usize, &format::Page)| {
            let decode = || {
                let pixels = atlas.decode_painting(index).inspect_err(|error| eprintln!("{error}"));
                Texture::loose(pixels.unwrap_or_else(|_| Bitmap::new(page.size.map(u32::from))))
            };
            page.key.map(|_| known.get(&page.key).map_or_else(decode, |&known| known.clone()))
        };
        atlas.tables.pages.iter().enumerate().map(texture).collect()
    }

    fn merge_levels(&self, merged: &mut Tables) {
        let Build { levels, pictures, sprites, .. } = &self.last;
        levels::merge(merged, &self.compiled_world, levels, pictures, sprites);
    }

    fn check_level_types(&mut self, symbols: WorldSymbols) {
        let types = WorldSymbols { levels: Vec::new(), tilesets: Vec::new(), ..symbols };
        if self.level_types.replace(types).is_some_and(|old| Some(old) != self.level_types) {
            self.unreported.push("the levels have other classes or fields".to_owned());
        }
    }

    fn keep(&mut self, file: &[u8]) -> &'static [u8] {
        if let Some(kept) = self.files.iter().find(|kept| **kept == file) {
            return kept;
        }
        let kept = file.to_vec().leak();
        self.files.push(kept);
        kept
    }

    /// Returns the compiled index of each new sprite.
    fn merge_pictures(
        &self,
        merged: &mut Tables,
        built: &Tables,
        new: &format::Tables,
    ) -> Vec<Option<u32>> {
        let sprites = indices(&self.compiled.sprites, &new.sprites, |sprite| &sprite.name);
        for (from, to) in pairs(&sprites) {
            merged.pictures[to] = built.pictures[from].clone();
            merged.sprites[to].borders = new.sprites[from].borders;
        }
        for (from, to) in pairs(&indices(&self.compiled.fonts, &new.fonts, |font| &font.name)) {
            merged.faces[to] = Arc::clone(&built.faces[from]);
            let (old, new) = (&self.compiled.fonts[to], &new.fonts[from]);
            for (id, character) in old.characters.iter().enumerate() {
                if let Ok(new_id) = new.characters.binary_search(character) {
                    let picture = &built.pictures[new.first_region as usize + new_id];
                    merged.pictures[old.first_region as usize + id] = picture.clone();
                }
            }
        }
        sprites
    }

    fn merge_timelines(&self, merged: &mut Tables, new: &format::Tables, sprites: &[Option<u32>]) {
        let animations =
            indices(&self.compiled.animations, &new.animations, |animation| &animation.name);
        for (from, to) in pairs(&animations) {
            let animation = &new.animations[from];
            let frame = |frame: &format::Frame| {
                Some(format::Frame { sprite: sprites[frame.sprite as usize]?, ..*frame })
            };
            let frames: Vec<_> = animation.frames.iter().filter_map(frame).collect();
            if frames.iter().any(|frame| frame.duration > 0) {
                let next = animation.next.and_then(|next| animations[next as usize]);
                merged.timelines[to] =
                    Timeline::new(&format::Animation { frames, next, ..animation.clone() });
            }
        }
    }

    fn merge_slices(&self, merged: &mut Tables, new: &format::Tables, sprites: &[Option<u32>]) {
        for (from, to) in pairs(&indices(&self.compiled.slices, &new.slices, |slice| &slice.name)) {
            let key = |key: &format::SliceKey| {
                Some(format::SliceKey { sprite: sprites[key.sprite as usize]?, ..*key })
            };
            merged.slices[to].keys = new.slices[from].keys.iter().filter_map(key).collect();
            merged.slices[to].keys.sort_by_key(|key| key.sprite);
        }
    }
}

/// How a page would be stored is no change.
fn forget_encodings(tables: &mut format::Tables) {
    tables.pages.iter_mut().for_each(|page| page.encoding = format::Encoding::Raw);
}

/// For each of `new`, the index of its namesake in `compiled`.
fn indices<T>(compiled: &[T], new: &[T], name: impl Fn(&T) -> &String) -> Vec<Option<u32>> {
    let by_name: HashMap<&String, u32> = compiled.iter().map(&name).zip(0..).collect();
    new.iter().map(|item| by_name.get(name(item)).copied()).collect()
}

/// The new and the compiled index of each that has both.
fn pairs(indices: &[Option<u32>]) -> impl Iterator<Item = (usize, usize)> {
    indices.iter().enumerate().filter_map(|(from, to)| Some((from, (*to)? as usize)))
}

/// Keeps the silhouettes whose pixels are the same, because they could not be freed.
fn without_stale_silhouettes(mut tables: Tables) -> Tables {
    for (silhouette, picture) in tables.silhouettes.iter_mut().zip(&tables.pictures) {
        if silhouette.get().is_some_and(|old| old.pixels != picture.trimmed_pixels()) {
            silhouette.take();
        }
    }
    tables
}

/// Those of the last build, and the older ones that hold the pictures of deleted files.
fn textures_in_use(tables: &Tables) -> Vec<Texture> {
    let glyphs = tables.faces.iter().flat_map(|face| &face.pictures);
    let tiles = tables.world().tilesets.values().flat_map(|tileset| &tileset.pictures);
    let textures = tables.pictures.iter().chain(glyphs).chain(tiles).map(|it| &it.texture);
    let by_id: BTreeMap<_, _> = textures.map(|texture| (texture.id(), texture)).collect();
    by_id.into_values().cloned().collect()
}
