//! The manual's snippets compile, and its links lead somewhere.

use std::fs;
use std::path::Path;

use atlas_runtime::{Batch, Bitmap, Color, Renderer};
use atlas_tests::gl::Gl;
use atlas_tests::{art, repository};

#[allow(clippy::needless_borrow, reason = "a reader's batch is no reference")]
#[expect(unused, reason = "a snippet shows a call, and not what is done with its result")]
mod snippets {
    use atlas_runtime::miniquad::RenderingBackend;
    use atlas_tests::manual::*;

    include!(concat!(env!("OUT_DIR"), "/snippets.rs"));
}

/// Those of its headings, as GitHub makes them.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter_map(|line| Some(line.strip_prefix('#')?.split_once(' ')?.1));
    let is_dropped = |it: char| !it.is_alphanumeric() && !" -_".contains(it);
    headings
        .map(|heading| heading.to_lowercase().replace(is_dropped, "").replace(' ', "-"))
        .collect()
}

#[test]
fn every_link_resolves() {
    let docs = fs::read_dir(repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let mut count = 0;
    for page in docs.chain(["README.md", "ARCHITECTURE.md", "CHANGELOG.md"].map(repository)) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(file.exists(), "{page:?}: {target}");
            assert!(
                anchor.is_empty() || anchors(&file).contains(&anchor.into()),
                "{page:?}: {target}"
            );
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
#[ignore = "needs OpenGL"]
fn the_recipes_card_fades_as_one() {
    const SIZE: [u32; 2] = [240, 300];
    let mut gl = Gl::new(SIZE);
    let mut renderer = Renderer::new(&mut gl.ctx);
    let [behind, opaque, fading] = [0.0, 1.0, 0.5].map(|seconds| {
        let mut batch = Batch::new();
        snippets::recipes_4(&mut batch, &mut renderer, &mut gl.ctx, seconds);
        gl.clear(Color::hex(0x3c6458));
        gl.draw(&mut renderer, &batch);
        gl.pixels()
    });
    assert_eq!(opaque.pixel([38, 150]), [0xf2, 0xe6, 0xcc, 255], "the frame");
    let halfway = Bitmap::from_fn(SIZE, |at| {
        std::array::from_fn(|it| behind.pixel(at)[it].midpoint(opaque.pixel(at)[it]))
    });
    assert!(art::difference(&fading, &halfway) <= 2);
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        let both = Bitmap::from_fn([2 * SIZE[0], SIZE[1]], |[x, y]| {
            [&opaque, &fading][(x / SIZE[0]) as usize].pixel([x % SIZE[0], y])
        });
        fs::write(repository("docs/images/card.png"), art::png(&both)).unwrap();
    }
}
