//! Builds an atlas from a fuzzed file, as a user's build would. `fuzz/run` runs the targets.

use std::io::Cursor;
use std::num::NonZero;
use std::sync::LazyLock;

use atlas_build::{Builder, Effort};
use image::{ImageFormat, Rgba, RgbaImage};

static PAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    png(&RgbaImage::from_fn(24, 16, |x, y| Rgba([x as u8, y as u8, 9, (x * y % 5 * 60) as u8])))
});

/// `image` as a file.
pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).expect("the image is not empty");
    file.into_inner()
}

/// A build of nothing but the image `a.png`, which descriptors of that name take for their page.
pub fn builder() -> Builder {
    let empty = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
    Builder::new(empty).file("a.png", &**PAGE).effort(Effort::Quick).threads(NonZero::<usize>::MIN)
}

/// Runs a build, and writes out its atlas or its errors.
pub fn finish(builder: Builder) {
    match builder.build().atlas {
        Ok(atlas) => assert!(!atlas.blob().is_empty()),
        Err(errors) => assert!(errors.to_string().starts_with("error")),
    }
}

/// Builds the map or project `path`, and draws it as the report does.
pub fn level(path: &str, bytes: &[u8]) {
    let builder = builder().file(path, bytes).settings(format!("include = [{path:?}]"));
    match builder.build().atlas {
        Ok(atlas) => assert!(atlas.report().contains("levels")),
        Err(errors) => assert!(errors.to_string().starts_with("error")),
    }
}

/// Declares a target that builds the file `$path`, made of `$start` and the fuzzed bytes.
#[macro_export]
macro_rules! target {
    ($path:literal, $start:literal) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            $crate::finish($crate::builder().file($path, [$start, bytes].concat()));
        });
    };
}
