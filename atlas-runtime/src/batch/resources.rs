//! What the runs of a batch refer to. Runs hold only numbers, so they are cheap to start and to sort.

use std::ops::Range;
use std::sync::Arc;

use crate::geometry::camera::Camera;
use crate::geometry::clip::Clip;
use crate::geometry::vertex::{Detail, Polygon};
use crate::material::Material;
use crate::texture::picture::{Lease, Picture};
use crate::texture::{Texture, TextureId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Resources {
    /// In the order of their ids.
    textures: Vec<Texture>,
    leases: Vec<Lease>,
    /// The camera of what was drawn before any was set, if that is not the default one.
    pub(crate) first_camera: Option<Camera>,
    pub(crate) cameras: Table<Camera>,
    pub(crate) clips: Table<Clip>,
    pub(crate) materials: Table<Material>,
    pub(crate) polygons: Vec<Polygon>,
}

#[derive(Clone, Debug)]
pub(crate) struct Table<T>(pub(super) Vec<T>);

impl Resources {
    pub(crate) fn clear(&mut self) {
        self.textures.clear();
        self.leases.clear();
        self.first_camera = None;
        self.cameras.0.clear();
        self.clips.0.clear();
        self.materials.0.clear();
        self.polygons.clear();
    }

    pub(crate) fn texture(&self, id: TextureId) -> Option<&Texture> {
        self.textures.binary_search_by_key(&id, Texture::id).ok().map(|index| &self.textures[index])
    }

    /// Those of the quads and of the materials. One may come several times.
    pub(crate) fn textures(&self) -> impl Iterator<Item = &Texture> + Clone {
        let pictures = self.materials.0.iter().flat_map(Material::pictures);
        self.textures.iter().chain(pictures.map(|picture| &picture.texture))
    }

    pub(super) fn hold_texture(&mut self, texture: &Texture) {
        if let Err(index) = self.textures.binary_search_by_key(&texture.id(), Texture::id) {
            self.textures.insert(index, texture.clone());
        }
    }

    /// Keeps a picture's place on its texture from being reused.
    #[inline]
    pub(super) fn hold_place(&mut self, picture: &Picture) {
        if let Some(lease) = &picture.lease
            && !self.leases.last().is_some_and(|last| Arc::ptr_eq(last, lease))
        {
            self.leases.push(Arc::clone(lease));
        }
    }

    /// Holds the pixels that `other` holds.
    pub(super) fn include(&mut self, other: &Self) {
        other.textures.iter().for_each(|texture| self.hold_texture(texture));
        self.leases.extend_from_slice(&other.leases);
    }

    /// Copies the polygons that `detail` has in `other`, and returns where they lie here.
    pub(crate) fn add_polygons(&mut self, other: &Self, detail: &Detail) -> Range<u32> {
        let first = self.polygons.len() as u32;
        self.polygons.extend_from_slice(detail.polygons_in(&other.polygons));
        first..self.polygons.len() as u32
    }
}

impl<T: Clone + PartialEq> Table<T> {
    /// The number of `value`. One that was added lately keeps its number, so that runs can merge.
    pub(crate) fn number(&mut self, value: &T) -> u32 {
        const LATELY: usize = 16;
        let known = self.0.iter().enumerate().rev().take(LATELY).find(|(_, other)| *other == value);
        known.map(|(index, _)| index).unwrap_or_else(|| {
            self.0.push(value.clone());
            self.0.len() - 1
        }) as u32
    }

    #[inline]
    pub(crate) fn get(&self, number: Option<u32>) -> Option<&T> {
        number.map(|number| &self.0[number as usize])
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
