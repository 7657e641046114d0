//! Many standalone sprites, and the renderer's budget.

use atlas_runtime::{Batch, Bitmap, SoftwareRenderer, Sprite};
use atlas_tests::{Folder, Project, art};

const SETTINGS: &str = "sprite.'*'.standalone = true";

fn painting(size: [u32; 2], index: u32) -> Bitmap {
    Bitmap::from_fn(size, |_| [(index % 50 * 5) as u8, (index / 50 * 10) as u8, 0, 255])
}

fn gallery(count: u32) -> Vec<Sprite> {
    let folder = Folder::new();
    for index in 0..count {
        folder.png(&format!("{index:03}a.png"), &painting([16, 16], index));
    }
    folder
        .write("atlas.toml", SETTINGS)
        .build()
        .runtime()
        .sprites()
        .map(|(_, sprite)| sprite)
        .collect()
}

fn show(renderer: &mut SoftwareRenderer, sprites: &[Sprite]) -> usize {
    let mut batch = Batch::new();
    sprites.iter().for_each(|&sprite| batch.sprite(sprite, [0.0, 0.0]));
    renderer.draw(&batch).uploaded_bytes
}

#[test]
fn there_may_be_more_than_256() {
    let mut renderer = SoftwareRenderer::new([16, 16]);
    for (index, sprite) in (0..).zip(gallery(300)) {
        show(&mut renderer, &[sprite]);
        assert_eq!(renderer.pixels(), painting([16, 16], index));
    }
}

#[test]
fn the_budget_frees_the_longest_unused_and_never_what_a_batch_needs() {
    let (all, mut renderer) = (gallery(5), SoftwareRenderer::new([1, 1]));
    let loaded = |renderer: &SoftwareRenderer| {
        Vec::from_iter((0..5).filter(|&it| renderer.is_loaded(all[it])))
    };
    renderer.set_memory_budget(3 * 1024);
    for index in [0, 1, 2, 0, 3] {
        show(&mut renderer, &all[index..=index]);
    }
    assert_eq!((loaded(&renderer), renderer.texture_bytes()), (vec![0, 2, 3], 3 * 1024));
    assert_eq!(show(&mut renderer, &all), 2 * 1024);
    assert_eq!(show(&mut renderer, &all), 0);
    show(&mut renderer, &all[..1]);
    assert_eq!(renderer.texture_bytes(), 3 * 1024);
    renderer.unload(all[0]);
    assert_eq!(renderer.texture_bytes(), 2 * 1024);
}

#[test]
fn one_that_is_preloaded_arrives_with_a_later_draw() {
    let (all, mut renderer) = (gallery(3), SoftwareRenderer::new([1, 1]));
    renderer.preload(all[1]).unwrap();
    renderer.preload(all[2]).unwrap();
    while !renderer.is_loaded(all[2]) {
        show(&mut renderer, &[]);
    }
    assert!(!renderer.is_loaded(all[0]));
    assert_eq!(show(&mut renderer, &all[1..]), 0);
}

#[test]
fn preloading_frees_nothing_that_the_last_batch_showed() {
    let (all, mut renderer) = (gallery(2), SoftwareRenderer::new([1, 1]));
    renderer.set_memory_budget(1500);
    show(&mut renderer, &all[..1]);
    while !renderer.is_loaded(all[1]) {
        renderer.preload(all[1]).unwrap();
    }
    assert_eq!(show(&mut renderer, &all[..1]), 0);
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused_and_one_with_a_tail_is_not() {
    let (folder, file) =
        (Folder::new(), art::jpeg(&art::noise([40, 40], 1), image::ColorType::Rgb8));
    for settings in ["", SETTINGS] {
        let build = |file: &[u8]| {
            folder
                .write("atlas.toml", settings)
                .write("a.jpg", file)
                .builder()
                .defer_paintings()
                .build()
                .atlas
        };
        assert!(
            build(&file[..file.len() - 200])
                .unwrap_err()
                .to_string()
                .contains("this JPEG is cut short")
        );
        build(&[&file[..], b"a phone's video"].concat()).unwrap();
    }
}

#[test]
fn a_damaged_painting_is_named_by_a_check() {
    let (folder, file) = (Folder::new(), art::png(&art::noise([40, 40], 1)));
    folder.write("atlas.toml", SETTINGS).write("torn.png", &file[..file.len() / 2]);
    let atlas = folder.builder().defer_paintings().build().atlas.unwrap();
    assert!(atlas.check_paintings(folder.path()).unwrap_err().to_string().contains("torn.png"));
}

const GAME: &str = r#"
use atlas_runtime::{Batch, SoftwareRenderer};
atlas_runtime::include_atlas!(mod atlas);

/// In kB. The program's own bytes are a file's, which the system may drop.
fn memory() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.trim_end_matches("kB").trim().parse().ok()).unwrap()
}

fn main() {
    let (mut batch, mut renderer) = (Batch::new(), SoftwareRenderer::new([1, 1]));
    renderer.set_memory_budget(64_000_000);
    let all = Vec::from_iter(atlas::ATLAS.sprites().map(|(_, sprite)| sprite));
    for (index, &sprite) in all.iter().enumerate() {
        all.get(index + 1).map(|&next| renderer.preload(next));
        batch.clear();
        batch.sprite(sprite, [0.0, 0.0]);
        renderer.draw(&batch);
        let [red, green, ..] = renderer.pixels().pixel([0, 0]);
        println!("{red} {green} {} {}", renderer.texture_bytes(), memory() * 1024);
    }
}"#;

#[test]
#[cfg(target_os = "linux")]
#[ignore = "is slow"]
fn a_thousand_are_paged_through_within_the_budget() {
    const SIZE: [u32; 2] = [320, 256];
    const CONSTANT: u32 = 8_000_000;
    let project = Project::new("gallery");
    project.manifest(", default-features = false, features = [\"software\"]", "");
    for index in 0..1000 {
        project.png(&format!("assets/{index:03}a.png"), &painting(SIZE, index));
    }
    project.write("assets/atlas.toml", SETTINGS).write("src/main.rs", GAME);
    let output = project.cargo("run -q").output();
    assert_eq!(output.lines().count(), 1000);
    for (index, line) in (0..).zip(output.lines()) {
        let numbers = Vec::from_iter(line.split(' ').map(|it| it.parse::<u32>().unwrap()));
        let [red, green, textures, memory] = numbers[..] else { panic!("{line}") };
        assert_eq!([red, green], [index % 50 * 5, index / 50 * 10]);
        assert!(
            textures <= 64_000_000 && memory <= 64_000_000 + SIZE[0] * SIZE[1] * 4 + CONSTANT,
            "{line}"
        );
        assert!(index < 999 || textures > 63_000_000, "{line}");
    }
}
