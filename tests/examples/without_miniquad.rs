//! The two ways into another engine: give it pixels and rectangles, or be a back end.

use atlas_runtime::backend::{Backend, Call, Frontend, Pass, Patch, Records, Surface, Vertex};
use atlas_runtime::{Batch, Color, DrawError, Expansion, bytemuck};
use atlas_tests::atlas;

/// Stands for the engine. Its textures are only their sizes, and it prints what it would draw.
struct Engine;

impl Backend for Engine {
    type Texture = [u32; 2];
    type Buffer = Vec<u8>;

    fn create_texture(&mut self, size: [u32; 2], _rgba: Option<&[u8]>) -> [u32; 2] {
        size
    }

    fn update_texture(&mut self, _: &mut [u32; 2], _: &[Patch]) {}

    fn create_buffer(&mut self, records: &[u8]) -> Vec<u8> {
        records.to_vec()
    }

    fn begin_pass(&mut self, _: Pass<'_, [u32; 2]>, _clear: Option<Color>) {}

    fn draw(&mut self, call: Call<'_, [u32; 2], Vec<u8>>) -> Result<(), DrawError> {
        let records = match call.records {
            Records::Streamed(records) => records,
            Records::Kept(records) => records,
        };
        // A real engine hands the records and `call.uniforms` to the shader in `backend::wgsl`.
        for record in records.chunks(records.len() / call.quads / 4) {
            let vertex: Vertex = bytemuck::pod_read_unaligned(&record[..size_of::<Vertex>()]);
            let Some(&[width, height]) = call.textures[vertex.shading.mode.slot()] else {
                continue;
            };
            let [x, y, ..] = vertex.lookup;
            println!("{:?} shows {:?}", vertex.position, [x / width as f32, y / height as f32]);
        }
        Ok(())
    }
}

fn main() -> Result<(), DrawError> {
    // Either upload each page once, and read a sprite's rectangle...
    let textures: Vec<_> = atlas::ATLAS.pages().map(|page| page.pixels()).collect();
    let rect = atlas::GROUND.rect();
    let texel = textures[atlas::GROUND.page()].pixel([rect.x as u32, rect.y as u32]);
    println!("{texel:?}");

    // ...or let a front end turn each batch into draw calls.
    let mut frontend = Frontend::new(4096, Expansion::Vertices);
    let mut batch = Batch::new();
    batch.sprite(atlas::GROUND, [10.0, 20.0]);
    let screen = Surface::Screen { size: [800, 600], is_multisampled: false };
    frontend.draw(&mut Engine, screen, &batch)?;
    Ok(())
}
