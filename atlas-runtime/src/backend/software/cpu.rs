//! The back end, whose textures are bitmaps.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use atlas_runtime::backend::{Backend, Call, DetailedVertex, Layout, Pass, Patch, Records, Vertex};
use atlas_runtime::{Bitmap, Color, DrawError, bytemuck};

use super::corner::Corner;
use super::pixel::{Shader, to_byte};
use super::raster;

/// Premultiplied. A pass holds the one that it draws into.
#[derive(Clone, Debug)]
pub(super) struct Texture(Arc<RwLock<Bitmap>>);

#[derive(Debug)]
pub(super) struct Cpu {
    screen: Texture,
    /// What the open pass draws into.
    target: Texture,
    has_skipped_material: bool,
}

impl Texture {
    fn new(bitmap: Bitmap) -> Self {
        Self(Arc::new(RwLock::new(bitmap)))
    }

    fn read(&self) -> RwLockReadGuard<'_, Bitmap> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Bitmap> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Cpu {
    pub(super) fn new(size: [u32; 2]) -> Self {
        let screen = Texture::new(Bitmap::new(size));
        Self { target: screen.clone(), screen, has_skipped_material: false }
    }

    pub(super) fn screen(&self) -> Vec<u8> {
        self.screen.read().rgba().to_vec()
    }

    /// Ends the pass.
    pub(super) fn finish(&mut self) -> Result<(), DrawError> {
        self.target = self.screen.clone();
        if std::mem::take(&mut self.has_skipped_material) {
            Err(DrawError::MaterialSkipped)
        } else {
            Ok(())
        }
    }
}

impl Backend for Cpu {
    type Texture = Texture;
    /// Words, so that the records are aligned.
    type Buffer = Vec<u32>;

    fn create_texture(&mut self, size: [u32; 2], rgba: Option<&[u8]>) -> Texture {
        Texture::new(
            rgba.map_or_else(|| Bitmap::new(size), |it| Bitmap::from_rgba(size, it.to_vec())),
        )
    }

    fn update_texture(&mut self, texture: &mut Texture, parts: &[Patch]) {
        for Patch { rect, rgba } in parts {
            let ([x, y, width, height], part) =
                (rect.to_array(), Bitmap::from_rgba(rect.size(), rgba.clone()));
            texture.write().copy_from(&part, [0, 0, width, height], [x, y]);
        }
    }

    fn create_buffer(&mut self, records: &[u8]) -> Vec<u32> {
        bytemuck::cast_slice(records).to_vec()
    }

    fn begin_pass(&mut self, pass: Pass<'_, Texture>, clear: Option<Color>) {
        self.target = match pass {
            Pass::Screen => self.screen.clone(),
            Pass::Target(texture) => texture.clone(),
            Pass::Scratch(texture) => texture.clone(),
        };
        if let Some(color) = clear {
            self.target.write().pixels_mut().fill(color.premultiplied().map(to_byte));
        }
    }

    fn draw(&mut self, call: Call<'_, Texture, Vec<u32>>) -> Result<(), DrawError> {
        self.has_skipped_material |= call.material.is_some();
        let pages = [0, 1, 2, 3].map(|slot| call.textures[slot].map(Texture::read));
        let mut image = self.target.write();
        let (width, pixels) = (image.size()[0] as usize, image.pixels_mut());
        let mut paint = |corners: [Corner; 4]| {
            let shader = Shader::new(
                &corners,
                pages[corners[0].mode.slot()].as_deref(),
                &call.uniforms,
                call.blend,
            );
            for triangle in [[0, 1, 2], [0, 2, 3]].map(|indices| indices.map(|it| &corners[it])) {
                raster::triangle(
                    triangle.map(|it| it.position),
                    call.scissor,
                    |[x, y], weights| {
                        shader.paint(
                            &mut pixels[y as usize * width + x as usize],
                            [x, y],
                            triangle,
                            weights,
                        );
                    },
                );
            }
        };
        let records = match call.records {
            Records::Streamed(bytes) => bytes,
            Records::Kept(words) => bytemuck::cast_slice(words),
        };
        if call.layout == Layout::Vertices {
            for quad in bytemuck::cast_slice::<_, [Vertex; 4]>(records) {
                paint(quad.map(|it| Corner::new(&it, it.shading.frame(), &call.uniforms)));
            }
            return Ok(());
        }
        for quad in bytemuck::cast_slice::<_, [DetailedVertex; 4]>(records) {
            let [start, end, period] = quad[0].timing;
            if period == 0.0 || (start..end).contains(&call.uniforms.time.rem_euclid(period)) {
                paint(quad.map(|it| Corner::new(&it.vertex, it.frame, &call.uniforms)));
            }
        }
        Ok(())
    }
}
