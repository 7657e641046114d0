//! Everything that another engine needs: pixels for its textures, and vertices for its triangles.

use atlas_runtime::{Batch, Patch, TextureCache, TextureDevice};
use atlas_tests::atlas;

/// Stands for the engine. Its textures are only their sizes.
struct Engine;

impl TextureDevice for Engine {
    type Handle = [u32; 2];

    fn create(&mut self, whole: Patch) -> [u32; 2] {
        whole.rect.size()
    }

    fn update(&mut self, _: &mut [u32; 2], _: Patch) {}

    fn delete(&mut self, _: [u32; 2]) {}
}

fn main() {
    // Either upload each page once, and read a sprite's rectangle...
    let textures: Vec<_> = atlas::ATLAS.pages().map(|page| page.pixels()).collect();
    let rect = atlas::GROUND.rect();
    let texel = textures[atlas::GROUND.page()].pixel([rect.x as u32, rect.y as u32]);
    println!("{texel:?}");

    // ...or let a batch do the geometry, and draw two triangles for each quad.
    let mut batch = Batch::new();
    batch.sprite(atlas::GROUND, [10.0, 20.0]);
    let mut cache = TextureCache::default();
    cache.sweep(&mut Engine);
    for texture in batch.textures() {
        cache.upload(&mut Engine, texture);
    }
    for run in batch.runs() {
        let sizes: Vec<_> = run.pages().filter_map(|page| cache.get(page)).collect();
        for vertex in run.quads.iter().flat_map(|quad| quad.vertices()) {
            let ([x, y], &[width, height]) = (vertex.texel(), sizes[vertex.slot()]);
            println!("{:?} shows {:?}", vertex.position(), [x / width as f32, y / height as f32]);
        }
    }
}
