//! Keeps a renderer's copies in step with the textures that batches use.

use std::collections::BTreeMap;

use super::history::Revision;
use super::{Changes, Patch, Texture, TextureId, WeakTexture};

/// Where a renderer keeps its copies of textures.
pub trait TextureDevice {
    /// The renderer's own texture.
    type Handle;

    /// Makes a copy of the size and pixels of `whole`. It must filter linearly, clamp to its edge
    /// and leave the values as they are, with no sRGB decoding.
    fn create(&mut self, whole: Patch) -> Self::Handle;
    /// Overwrites a part of a copy.
    fn update(&mut self, copy: &mut Self::Handle, part: Patch);
    /// Frees a copy.
    fn delete(&mut self, copy: Self::Handle);
}

/// One renderer's copies of [`Texture`]s. Before drawing a batch, call [`sweep`](Self::sweep), and
/// [`upload`](Self::upload) each of its [textures](crate::Batch::textures).
#[derive(Debug)]
pub struct TextureCache<Handle> {
    entries: BTreeMap<TextureId, Entry<Handle>>,
}

#[derive(Debug)]
struct Entry<Handle> {
    source: WeakTexture,
    revision: Revision,
    copy: Handle,
}

impl<Handle> Default for TextureCache<Handle> {
    fn default() -> Self {
        Self { entries: BTreeMap::new() }
    }
}

impl<Handle> TextureCache<Handle> {
    /// Makes or updates the copy of `texture`, and returns how many bytes of pixels that took.
    pub fn upload(
        &mut self,
        device: &mut impl TextureDevice<Handle = Handle>,
        texture: &Texture,
    ) -> usize {
        let entry = self.entries.get_mut(&texture.id());
        let (revision, changes) = texture.changes_since(entry.as_ref().map(|entry| entry.revision));
        match changes {
            Changes::Whole(whole) => {
                self.remove(device, texture);
                let (bytes, copy) = (whole.rgba.len(), device.create(whole));
                let source = texture.downgrade();
                self.entries.insert(texture.id(), Entry { source, revision, copy });
                bytes
            }
            Changes::Parts(parts) => {
                let entry = entry.expect("parts are given only since a revision");
                let bytes = parts.iter().map(|part| part.rgba.len()).sum();
                for part in parts {
                    device.update(&mut entry.copy, part);
                }
                entry.revision = revision;
                bytes
            }
        }
    }

    /// Makes `copy` the copy of `texture`: what a [`Target`](crate::Target) is drawn into.
    pub fn insert(
        &mut self,
        device: &mut impl TextureDevice<Handle = Handle>,
        texture: &Texture,
        copy: Handle,
    ) {
        self.remove(device, texture);
        let (source, revision) = (texture.downgrade(), texture.revision());
        self.entries.insert(texture.id(), Entry { source, revision, copy });
    }

    /// The copy of `texture`, if it has been uploaded.
    pub fn get(&self, texture: &Texture) -> Option<&Handle> {
        self.entries.get(&texture.id()).map(|entry| &entry.copy)
    }

    /// Deletes the copy of `texture`, if there is one.
    pub fn remove(&mut self, device: &mut impl TextureDevice<Handle = Handle>, texture: &Texture) {
        if let Some(entry) = self.entries.remove(&texture.id()) {
            device.delete(entry.copy);
        }
    }

    /// Deletes the copies of textures that have been freed.
    pub fn sweep(&mut self, device: &mut impl TextureDevice<Handle = Handle>) {
        for (_, entry) in self.entries.extract_if(.., |_, entry| entry.source.is_gone()) {
            device.delete(entry.copy);
        }
    }

    /// Deletes all copies.
    pub fn clear(&mut self, device: &mut impl TextureDevice<Handle = Handle>) {
        for entry in std::mem::take(&mut self.entries).into_values() {
            device.delete(entry.copy);
        }
    }
}
