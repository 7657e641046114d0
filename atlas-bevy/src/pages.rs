//! Keeps one of Bevy's images for each texture and filter that is in use.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use atlas_runtime::backend::plain::Location;
use atlas_runtime::backend::{Texture, WeakTexture};
use atlas_runtime::{Atlas, Filter};
use bevy::asset::RenderAssetUsages;
use bevy::asset::uuid::Uuid;
use bevy::image::ImageSampler;
use bevy::platform::collections::HashMap;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// The high half of each of our assets' ids.
pub(crate) const OURS: u64 = u64::from_be_bytes(*b"atlas2d\0");

/// A handle that needs no asset server.
pub(crate) fn handle<A: Asset>(of: impl Hash) -> Handle<A> {
    Uuid::from_u64_pair(OURS, FixedHasher.hash_one(of)).into()
}

pub(crate) fn image(texture: &Texture, filter: Filter) -> Handle<Image> {
    handle((texture, filter))
}

/// Keeps an image loaded.
pub(crate) type Lease = Arc<Handle<Image>>;

#[derive(Resource, Debug, Default)]
pub(crate) struct Pages(HashMap<AssetId<Image>, Page>);

#[derive(Debug)]
struct Page {
    lease: Lease,
    texture: WeakTexture,
    filter: Filter,
    /// That of the texture's pixels which the image has.
    revision: Option<u64>,
    early: Option<JoinHandle<Image>>,
}

impl Pages {
    /// Starts to decode the packed pages, where there are threads.
    pub(crate) fn of(atlas: Atlas) -> Self {
        let mut pages = Self::default();
        atlas.regions().for_each(|sprite| pages.keep_if_packed(&sprite.location()));
        for page in pages.0.values_mut() {
            let (Some(texture), filter) = (page.texture.upgrade(), page.filter) else { continue };
            page.early = thread::Builder::new().spawn(move || copy(&texture, filter)).ok();
        }
        pages
    }

    pub(crate) fn append(&mut self, other: &mut Self) {
        self.0.extend(other.0.drain());
    }

    pub(crate) fn keep_if_packed(&mut self, location: &Location) {
        if location.texture.is_plain() && !location.rect.is_empty() {
            self.lease(&location.texture, location.filter);
        }
    }

    /// The image is there by the end of this frame.
    pub(crate) fn lease(&mut self, texture: &Texture, filter: Filter) -> Lease {
        let image = image(texture, filter);
        let page = self.0.entry(image.id()).or_insert_with(|| Page {
            lease: image.into(),
            texture: texture.downgrade(),
            filter,
            revision: None,
            early: None,
        });
        Arc::clone(&page.lease)
    }
}

/// A packed page stays for as long as its atlas has it. A painting goes when nothing shows it.
pub(crate) fn upload(mut pages: ResMut<Pages>, mut images: ResMut<Assets<Image>>) {
    pages.0.retain(|&id, page| {
        let is_leased = Arc::strong_count(&page.lease) > 1;
        match page.texture.upgrade() {
            Some(texture) if is_leased || texture.is_plain() => {
                let revision = Some(texture.revision());
                if std::mem::replace(&mut page.revision, revision) != revision {
                    let early = page.early.take().filter(|_| revision == Some(0));
                    let early = early.and_then(|thread| thread.join().ok());
                    let image = early.unwrap_or_else(|| copy(&texture, page.filter));
                    images.insert(id, image).expect("a UUID is always free");
                }
                true
            }
            None if is_leased => true,
            _ => {
                images.remove(id);
                false
            }
        }
    });
}

/// Picking reads its pixels, so they stay in the main world too.
fn copy(texture: &Texture, filter: Filter) -> Image {
    let ([width, height], rgba) = (texture.size(), texture.bled_pixels().into_rgba());
    let (size, usage) =
        (Extent3d { width, height, depth_or_array_layers: 1 }, RenderAssetUsages::all());
    Image {
        sampler: if filter == Filter::Nearest {
            ImageSampler::nearest()
        } else {
            ImageSampler::linear()
        },
        ..Image::new(size, TextureDimension::D2, rgba, TextureFormat::Rgba8UnormSrgb, usage)
    }
}
