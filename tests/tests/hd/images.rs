//! Images that are decoded at run time, and large ones.

use atlas_runtime::backend::{Backend, Call, Frontend, Pass, Patch, Surface};
use atlas_runtime::{
    Batch, Bitmap, Color, DrawError, Expansion, Image, ImageError, SoftwareRenderer,
};
use atlas_tests::art;

fn drawn(image: &Image) -> Bitmap {
    let (mut batch, mut renderer) = (Batch::new(), SoftwareRenderer::new(image.size()));
    batch.image(image, [0.0, 0.0]);
    renderer.draw(&batch);
    renderer.pixels()
}

#[test]
fn a_png_or_a_jpeg_is_decoded_and_anything_else_refused() {
    for size in [[7, 5], [600, 440]] {
        let pixels = art::noise(size, 1);
        for file in [art::png(&pixels), art::jpeg(&pixels, image::ColorType::Rgb8)] {
            let expected =
                Image::from_rgba(size, &image::load_from_memory(&file).unwrap().into_rgba8())
                    .unwrap();
            assert_eq!(drawn(&Image::decode(&file).unwrap()), drawn(&expected));
            assert_eq!(Image::decode(&file[..file.len() - 30]), Err(ImageError::Damaged));
        }
    }
    assert_eq!(Image::decode(b"<html>404</html>"), Err(ImageError::Format));
    for size @ [width, height] in [[16_384_u32, 1], [9000, 9000]] {
        let mut file = art::png(&art::noise([1, 1], 1));
        file[16..24].copy_from_slice([width.to_be_bytes(), height.to_be_bytes()].as_flattened());
        let check = crc32fast::hash(&file[12..29]);
        file[29..33].copy_from_slice(&check.to_be_bytes());
        assert_eq!(Image::decode(&file), Err(ImageError::TooLarge { size }));
    }
}

/// A device that only counts the texels of its textures.
#[derive(Default)]
struct Counter(u64);

impl Backend for Counter {
    type Texture = u64;
    type Buffer = ();

    fn create_texture(&mut self, [width, height]: [u32; 2], _: Option<&[u8]>) -> u64 {
        self.0 += u64::from(width * height);
        u64::from(width * height)
    }
    fn free_texture(&mut self, texels: u64) {
        self.0 -= texels;
    }
    fn update_texture(&mut self, _: &mut u64, _: &[Patch]) {}
    fn create_buffer(&mut self, _: &[u8]) {}
    fn begin_pass(&mut self, _: Pass<'_, u64>, _: Option<Color>) {}
    fn draw(&mut self, _: Call<'_, u64, ()>) -> Result<(), DrawError> {
        Ok(())
    }
}

#[test]
#[ignore = "takes 2 GB"]
fn five_hundred_large_images_take_their_own_size() {
    const SURFACE: Surface<'_> = Surface::Screen { size: [8, 8], is_multisampled: false };
    let (pixels, mut batch) = (vec![255; 4 << 20], Batch::new());
    for _ in 0..500 {
        batch.image(&Image::from_rgba([1024; 2], &pixels).unwrap(), [0.0, 0.0]);
    }
    let (mut device, mut frontend) =
        (Counter::default(), Frontend::new(4096, Expansion::Instances));
    frontend.draw(&mut device, SURFACE, &batch).unwrap();
    assert!((500 << 20..=550 << 20).contains(&device.0), "{}", device.0);
    drop(batch);
    frontend.draw(&mut device, SURFACE, &Batch::new()).unwrap();
    assert!(device.0 < 1 << 20);
}
