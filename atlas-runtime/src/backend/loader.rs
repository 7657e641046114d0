//! Decodes the pages that have been preloaded, on another thread where there are threads.
//!
//! One is decoded at a time, so that a long queue holds no pixels.

use std::collections::VecDeque;
use std::thread::{self, JoinHandle};

use crate::atlas::Atlas;
use crate::atlas::sprite::Sprite;
use crate::texture::history::Revision;
use crate::texture::{Changes, Texture};

/// What to preload or unload. An [`Atlas`] converts into all its pages, and a [`Sprite`] into the one
/// that it lies on, which is its own if it is `standalone`.
#[derive(Clone, Copy, Debug)]
pub struct Pages {
    atlas: Atlas,
    only: Option<Sprite>,
}

impl From<Atlas> for Pages {
    fn from(atlas: Atlas) -> Self {
        Self { atlas, only: None }
    }
}

impl From<Sprite> for Pages {
    fn from(sprite: Sprite) -> Self {
        Self { atlas: sprite.atlas, only: Some(sprite) }
    }
}

impl Pages {
    pub(super) fn is_whole(self) -> bool {
        self.only.is_none()
    }

    /// Those that it is drawn from now.
    pub(super) fn textures(self) -> Vec<Texture> {
        match self.only {
            Some(sprite) => vec![sprite.picture().texture.clone()],
            None => self.atlas.textures(),
        }
    }

    /// Those too that a hot reload has replaced. One may come twice.
    pub(super) fn all_textures(self) -> Vec<Texture> {
        let mut textures = self.textures();
        textures.extend(self.atlas.pages().filter(|_| self.is_whole()).cloned());
        textures
    }
}

pub(super) type Decoded = (Revision, Changes);

#[derive(Debug, Default)]
pub(super) struct Loader {
    /// It has no thread where none can be started.
    running: Option<(Texture, Option<JoinHandle<Decoded>>)>,
    queue: VecDeque<Texture>,
}

impl Loader {
    pub(super) fn push(&mut self, texture: Texture) {
        if !self.is_running(&texture) && !self.queue.contains(&texture) {
            self.queue.push_back(texture);
            self.start();
        }
    }

    pub(super) fn is_running(&self, texture: &Texture) -> bool {
        self.running.as_ref().is_some_and(|(running, _)| running == texture)
    }

    pub(super) fn is_ready(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, it)| it.as_ref().is_none_or(JoinHandle::is_finished))
    }

    /// Waits for the page that is being decoded, if there is one. Call [`Self::start`] once it is dropped.
    pub(super) fn finish(&mut self) -> Option<(Texture, Decoded)> {
        let (texture, thread) = self.running.take()?;
        let decoded = thread.and_then(|thread| thread.join().ok());
        let decoded = decoded.unwrap_or_else(|| texture.changes_since(None));
        Some((texture, decoded))
    }

    pub(super) fn cancel(&mut self, texture: &Texture) {
        self.queue.retain(|other| other != texture);
        if self.is_running(texture) {
            self.running = None;
            self.start();
        }
    }

    pub(super) fn start(&mut self) {
        if self.running.is_none()
            && let Some(texture) = self.queue.pop_front()
        {
            let (own, thread) =
                (texture.clone(), thread::Builder::new().name("atlas preload".to_owned()));
            self.running = Some((texture, thread.spawn(move || own.changes_since(None)).ok()));
        }
    }
}
