//! A smooth pixel is the average of the texels that it covers.

use atlas_runtime::miniquad::{FilterMode, MipmapFilterMode, RenderingBackend, TextureParams};
use atlas_runtime::{Alpha, Batch, Bitmap, Image, PixelRect, Renderer, Transform};
use atlas_tests::gl::Gl;
use atlas_tests::{art, corpus, smooth};

use crate::{BACKGROUND, Render, on_every_renderer};

on_every_renderer!(a_pixel_is_the_average_of_what_it_covers, a_smooth_font_keeps_its_ink);

fn a_pixel_is_the_average_of_what_it_covers(render: Render<'_>) {
    let mut random = fastrand::Rng::with_seed(9);
    let samples = art::samples().into_iter().filter(|(name, _)| name.contains("/a"));
    for (name, image) in samples.step_by(2) {
        let scale = [(); 2].map(|()| [0.0625, 0.11, -0.3, 0.7, 1.0, -2.3][random.usize(..6)]);
        let position = [(); 2].map(|()| 32.0 + random.f32());
        let sprite = smooth::ATLAS.sprite(&name).unwrap();
        let picture =
            render([64, 64], &|batch| batch.sprite(sprite, Transform::at(position).stretch(scale)));
        let least = if name.starts_with("nearest") { 0.0 } else { 1.0 };
        let size = scale.map(|scale| f64::from(scale.abs().recip()).max(least));
        for pixel in PixelRect::new([0, 0], [64, 64]).pixels() {
            let point = [0, 1]
                .map(|axis| f64::from((pixel[axis] as f32 + 0.5 - position[axis]) / scale[axis]));
            if (0..2).all(|axis| (0.1..f64::from(image.size()[axis]) - 0.1).contains(&point[axis]))
            {
                let (ours, exact) = (
                    picture.pixel(pixel),
                    art::area_average(&image, point, size, BACKGROUND.into()),
                );
                let is_near =
                    (0..3).all(|channel| (f64::from(ours[channel]) - exact[channel]).abs() <= 2.5);
                assert!(is_near, "{name} at {scale:?}: {pixel:?} is {ours:?}, not {exact:?}");
            }
        }
    }
}

fn a_smooth_font_keeps_its_ink(render: Render<'_>) {
    let ink = |scale: f32, shift: f32| {
        let picture = render([40, 16], &|batch| {
            batch.rect([0.0, 0.0, 40.0, 16.0], atlas_runtime::Color::BLACK);
            batch.text(smooth::font::BLOCKS, "A V", Transform::at([4.0 + shift; 2]).scale(scale));
        });
        picture.pixels().iter().map(|pixel| f32::from(pixel[1])).sum::<f32>() / (scale * scale)
    };
    for shift in [0.0, 0.2, 0.4, 0.6] {
        let ratio = ink(0.15, shift) / ink(1.0, 0.0);
        assert!((0.95..1.05).contains(&ratio), "{ratio}");
    }
}

/// Images of one size, side by side in rows.
struct Scene {
    images: Vec<Bitmap>,
    columns: u32,
}

impl Scene {
    fn of(folder: &str, size: [u32; 2], columns: u32) -> Self {
        let (mut paths, mut folders) = (Vec::new(), vec![corpus(folder)]);
        while let Some(folder) = folders.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() { folders.push(path) } else { paths.push(path) }
            }
        }
        paths.retain(|path| {
            image::image_dimensions(path).is_ok_and(|found| size == <[u32; 2]>::from(found))
        });
        paths.sort();
        fastrand::Rng::with_seed(1).shuffle(&mut paths);
        let images: Vec<_> =
            paths[..(columns * columns) as usize].iter().map(|path| art::load(path)).collect();
        Self { images, columns }
    }

    fn corner(&self, index: u32) -> [u32; 2] {
        let [width, height] = self.images[0].size();
        [index % self.columns * width, index / self.columns * height]
    }

    fn whole(&self) -> Bitmap {
        let [width, height] = self.images[0].size();
        let mut whole = Bitmap::new([width * self.columns, height * self.columns]);
        for (index, image) in (0..).zip(&self.images) {
            whole.copy_from(image, [0, 0, width, height], self.corner(index));
        }
        whole
    }
}

/// Prints the table of `docs/performance.md`.
#[test]
#[ignore = "needs OpenGL and the corpus"]
fn real_art_is_nearer_its_average_than_with_trilinear_mipmaps() {
    const SHIFT: f32 = 0.3;
    const SIDE: u32 = 128;
    let tiles = Scene::of("sprites/dcss", [32, 32], 24);
    let large = Scene::of("sprites/kenney-platformer-redux", [128, 256], 5);
    let mut gl = Gl::new([SIDE; 2]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    for (name, scene) in [("Tiles", tiles), ("Large sprites", large)] {
        let (whole, [width, height]) = (scene.whole(), scene.images[0].size());
        let mut ways = [(); 3].map(|()| Vec::new());
        for pixels in &scene.images {
            let params =
                TextureParams { width, height, allocate_mipmaps: true, ..Default::default() };
            let texture = gl
                .ctx
                .new_texture_from_data_and_format(&pixels.clone().into_premultiplied(), params);
            gl.ctx.texture_generate_mipmaps(texture);
            gl.ctx.texture_set_min_filter(texture, FilterMode::Linear, MipmapFilterMode::Linear);
            let image = Image::from_rgba(pixels.size(), pixels.rgba()).unwrap();
            ways[0].push(image.clone());
            ways[1].push(renderer.image(&mut gl.ctx, texture, Alpha::Premultiplied));
            ways[2].push(image.with_smooth(true));
        }
        for zoom in [1.0, 0.7, 0.5, 0.25, 0.125, 0.1, 0.0625] {
            let side = SIDE.min((whole.size()[0] as f32 * zoom) as u32);
            let inner = PixelRect { left: 1, top: 1, right: side, bottom: side };
            let center =
                |pixel: [u32; 2]| pixel.map(|it| f64::from((it as f32 + 0.5 - SHIFT) / zoom));
            let size = [f64::from(zoom).recip(); 2];
            let exact = |pixel| art::area_average(&whole, center(pixel), size, BACKGROUND.into());
            let exact: Vec<_> = inner.pixels().map(exact).collect();
            let pictures = ways.each_ref().map(|images| {
                let mut batch = Batch::new();
                for (index, image) in (0..).zip(images) {
                    let position = scene.corner(index).map(|along| along as f32 * zoom + SHIFT);
                    batch.image(image, Transform::at(position).scale(zoom));
                }
                gl.clear(BACKGROUND);
                gl.draw(&mut renderer, &batch);
                gl.pixels()
            });
            let [plain, trilinear, smooth] = pictures.each_ref().map(|picture| {
                let errors = inner.pixels().zip(&exact).flat_map(|(pixel, exact)| {
                    picture
                        .pixel(pixel)
                        .into_iter()
                        .zip(exact)
                        .map(|(ours, exact)| (f64::from(ours) - exact).abs())
                });
                errors.sum::<f64>() / (3 * exact.len()) as f64
            });
            println!("| {name} | {zoom} | {plain:.2} | {trilinear:.2} | {smooth:.2} |");
            // At its own size, all three are linear filtering.
            assert!(zoom == 1.0 || smooth <= trilinear, "{name} at {zoom}");
            // A pixel that two images share shows only the one that holds its centre.
            let lies_in_one = |pixel: [u32; 2]| {
                let image_at = |axis: usize, side: f64| {
                    (center(pixel)[axis] + side * size[axis]) as u32 / [width, height][axis]
                };
                (0..2).all(|axis| image_at(axis, -0.5) == image_at(axis, 0.5))
            };
            for (pixel, exact) in inner.pixels().zip(&exact).filter(|(it, _)| lies_in_one(*it)) {
                let ours = pictures[2].pixel(pixel);
                let is_near = (0..3).all(|it| ours[it].abs_diff(exact[it].round() as u8) <= 2);
                assert!(is_near, "{name} at {zoom}: {pixel:?} is {ours:?}, not {exact:?}");
            }
        }
    }
}
