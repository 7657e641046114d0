//! Keeps a back end's copies in step with the textures that batches use.

use std::collections::BTreeMap;

use super::call::{Backend, Pass};
use super::error::{DrawError, PageTooLarge};
use crate::geometry::color::Color;
use crate::texture::history::Revision;
use crate::texture::{Changes, Texture, TextureId, WeakTexture};

#[derive(Debug)]
pub(super) struct Textures<Handle> {
    /// The longest side that the device takes.
    pub(super) limit: u32,
    copies: BTreeMap<TextureId, DeviceCopy<Handle>>,
}

#[derive(Debug)]
pub(super) struct DeviceCopy<Handle> {
    pub(super) handle: Handle,
    /// It may have fewer rows than its texture.
    pub(super) size: [u32; 2],
    source: WeakTexture,
    /// `None` if it is drawn into.
    revision: Option<Revision>,
}

impl<Handle> Textures<Handle> {
    pub(super) fn new(limit: u32) -> Self {
        Self { limit, copies: BTreeMap::new() }
    }

    pub(super) fn get(&self, texture: TextureId) -> Option<&DeviceCopy<Handle>> {
        self.copies.get(&texture)
    }

    /// Makes or updates the copy of `texture`, and returns how many bytes of pixels that took.
    pub(super) fn upload(
        &mut self,
        backend: &mut impl Backend<Texture = Handle>,
        texture: &Texture,
    ) -> Result<usize, DrawError> {
        self.check(texture)?;
        let copy = self.copies.get_mut(&texture.id());
        if copy.as_ref().is_some_and(|copy| copy.revision.is_none()) {
            return Ok(0);
        }
        match (texture.changes_since(copy.as_ref().and_then(|copy| copy.revision)), copy) {
            ((revision, Changes::Whole(whole)), _) => {
                let handle = backend.create_texture(whole.rect.size(), Some(&whole.rgba));
                self.insert(backend, texture, handle, whole.rect.size(), Some(revision));
                Ok(whole.rgba.len())
            }
            ((revision, Changes::Parts(parts)), Some(copy)) if !parts.is_empty() => {
                backend.update_texture(&mut copy.handle, &parts);
                copy.revision = Some(revision);
                Ok(parts.iter().map(|part| part.rgba.len()).sum())
            }
            _ => Ok(0),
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
        let copy = DeviceCopy { handle, size, source: texture.downgrade(), revision };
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
