//! Keeps a back end's copies in step with the textures that batches use, and within a budget.

use std::collections::BTreeMap;

use super::call::{Backend, Pass};
use super::error::{DrawError, PageTooLarge};
use super::loader::{Decoded, Loader};
use crate::geometry::color::Color;
use crate::texture::history::Revision;
use crate::texture::{Changes, Texture, TextureId, WeakTexture};

#[derive(Debug)]
pub(super) struct Textures<Handle> {
    /// The longest side that the device takes.
    pub(super) limit: u32,
    /// In bytes.
    pub(super) budget: usize,
    pub(super) loader: Loader,
    copies: BTreeMap<TextureId, DeviceCopy<Handle>>,
    /// Counts the batches.
    now: u64,
}

#[derive(Debug)]
pub(super) struct DeviceCopy<Handle> {
    pub(super) handle: Handle,
    /// It may have fewer rows than its texture.
    pub(super) size: [u32; 2],
    source: WeakTexture,
    /// `None` if it is drawn into.
    revision: Option<Revision>,
    last_used: u64,
}

impl<Handle> Textures<Handle> {
    pub(super) fn new(limit: u32) -> Self {
        Self {
            limit,
            budget: usize::MAX,
            loader: Loader::default(),
            copies: BTreeMap::new(),
            now: 0,
        }
    }

    pub(super) fn get(&self, texture: TextureId) -> Option<&DeviceCopy<Handle>> {
        self.copies.get(&texture)
    }

    pub(super) fn bytes(&self) -> usize {
        self.copies.values().map(|copy| bytes_of(copy.size)).sum()
    }

    /// Brings the copies of what one batch needs up to date, and returns how many bytes of pixels
    /// that took.
    pub(super) fn prepare<'a>(
        &mut self,
        backend: &mut impl Backend<Texture = Handle>,
        needed: impl Iterator<Item = &'a Texture> + Clone,
    ) -> Result<usize, DrawError> {
        self.now += 1;
        for texture in needed.clone() {
            self.keep(texture);
        }
        let mut bytes = self.catch_up(backend);
        for texture in needed {
            self.check(texture)?;
            if self.loader.is_running(texture) {
                bytes += self.receive(backend);
            }
            match self.get(texture.id()) {
                Some(DeviceCopy { revision: None, .. }) => {}
                copy => {
                    bytes += self.apply(
                        backend,
                        texture,
                        texture.changes_since(copy.and_then(|it| it.revision)),
                    )
                }
            }
        }
        self.make_room(backend, 0);
        Ok(bytes)
    }

    /// Frees the copies of textures that are gone, takes in a preloaded page if one is ready, and returns its bytes.
    pub(super) fn catch_up(&mut self, backend: &mut impl Backend<Texture = Handle>) -> usize {
        self.free(backend, |_| false);
        if self.loader.is_ready() { self.receive(backend) } else { 0 }
    }

    /// Has the loader decode a texture, unless it has a copy.
    pub(super) fn request(&mut self, texture: Texture) -> Result<(), DrawError> {
        self.check(&texture)?;
        if !self.keep(&texture) {
            self.loader.push(texture);
        }
        Ok(())
    }

    /// Waits for the page that the loader is decoding, and returns its bytes.
    pub(super) fn receive(&mut self, backend: &mut impl Backend<Texture = Handle>) -> usize {
        // A batch may have needed it first.
        let new = self.loader.finish().filter(|(texture, _)| self.get(texture.id()).is_none());
        let bytes = new.map_or(0, |(texture, decoded)| self.apply(backend, &texture, decoded));
        self.loader.start();
        bytes
    }

    /// Counts a copy as used now, and tells whether there is one.
    fn keep(&mut self, texture: &Texture) -> bool {
        self.copies.get_mut(&texture.id()).map(|copy| copy.last_used = self.now).is_some()
    }

    fn apply(
        &mut self,
        backend: &mut impl Backend<Texture = Handle>,
        texture: &Texture,
        (revision, changes): Decoded,
    ) -> usize {
        match (changes, self.copies.get_mut(&texture.id())) {
            (Changes::Whole(whole), _) => {
                self.make_room(backend, whole.rgba.len());
                let handle = backend.create_texture(whole.rect.size(), Some(&whole.rgba));
                self.insert(backend, texture, handle, whole.rect.size(), Some(revision));
                whole.rgba.len()
            }
            (Changes::Parts(parts), Some(copy)) if !parts.is_empty() => {
                backend.update_texture(&mut copy.handle, &parts);
                copy.revision = Some(revision);
                parts.iter().map(|part| part.rgba.len()).sum()
            }
            _ => 0,
        }
    }

    /// Frees the longest unused, until so many more bytes fit. A target could not be made again, and stays.
    fn make_room(&mut self, backend: &mut impl Backend<Texture = Handle>, bytes: usize) {
        while self.budget != usize::MAX && self.bytes() + bytes > self.budget {
            let spare = self
                .copies
                .iter()
                .filter(|(_, it)| it.revision.is_some() && it.last_used < self.now);
            let Some((&oldest, copy)) = spare.min_by_key(|(_, copy)| copy.last_used) else {
                return;
            };
            copy.source.upgrade().inspect(Texture::release_pixels);
            self.free(backend, |id| id == oldest);
        }
    }

    /// The copy that a target is drawn into. It is made, transparent, on first use.
    pub(super) fn attachment(
        &mut self,
        backend: &mut impl Backend<Texture = Handle>,
        texture: &Texture,
    ) -> Result<&mut Handle, DrawError> {
        if self.get(texture.id()).is_none_or(|copy| copy.revision.is_some()) {
            self.check(texture)?;
            let handle = backend.create_texture(texture.size(), None);
            backend.begin_pass(Pass::Target(&handle), Some(Color::TRANSPARENT));
            self.insert(backend, texture, handle, texture.size(), None);
        }
        Ok(&mut self.copies.get_mut(&texture.id()).expect("it has been made").handle)
    }

    pub(super) fn insert(
        &mut self,
        backend: &mut impl Backend<Texture = Handle>,
        texture: &Texture,
        handle: Handle,
        size: [u32; 2],
        revision: Option<Revision>,
    ) {
        let copy =
            DeviceCopy { handle, size, source: texture.downgrade(), revision, last_used: self.now };
        if let Some(old) = self.copies.insert(texture.id(), copy) {
            backend.free_texture(old.handle);
        }
    }

    /// Frees the copies of those textures that `is_unwanted`, or that are gone.
    pub(super) fn free(
        &mut self,
        backend: &mut impl Backend<Texture = Handle>,
        is_unwanted: impl Fn(TextureId) -> bool,
    ) {
        for (_, copy) in
            self.copies.extract_if(.., |&id, it| it.source.is_gone() || is_unwanted(id))
        {
            backend.free_texture(copy.handle);
        }
    }

    fn check(&self, texture: &Texture) -> Result<(), DrawError> {
        let (size @ [width, height], limit) = (texture.size(), self.limit);
        if width.max(height) > limit {
            return Err(DrawError::PageTooLarge(PageTooLarge { size, limit }));
        }
        Ok(())
    }
}

pub(super) fn bytes_of([width, height]: [u32; 2]) -> usize {
    width as usize * height as usize * 4
}
