//! An export harms neither the sources, nor the user's files, nor another export.

use std::collections::BTreeMap;
use std::{fs, thread};

use atlas_build::{Builder, Effort, Format};
use atlas_tests::{Folder, art, repository};

fn project() -> Folder {
    let folder = Folder::new();
    folder.png("assets/a.png", &art::noise([3, 2], 1));
    folder
}

fn export(folder: &Folder, format: Format, out: &str) -> Result<usize, String> {
    let files =
        Builder::new(folder.join("assets")).effort(Effort::Quick).export(format, folder.join(out));
    files.map(|files| files.len()).map_err(|errors| errors.to_string())
}

fn add_font(folder: &Folder, name: &str) {
    let font = repository("tests/fixtures/main/fonts/blocks.fnt");
    folder.png("assets/blocks.png", &art::font_page()).copy(&font, &format!("assets/{name}.fnt"));
}

/// Makes the assets three pages and a font.
fn grow(folder: &Folder) {
    add_font(folder, "score");
    folder
        .png("assets/b.png", &art::noise([27, 27], 2))
        .png("assets/c.png", &art::noise([27, 27], 3))
        .write("assets/atlas.toml", "max_size = 32\nmax_pages = 4");
}

fn shrink(folder: &Folder) {
    for name in ["b.png", "c.png", "score.fnt", "blocks.png"] {
        folder.remove(&format!("assets/{name}"));
    }
}

fn names(folder: &Folder, path: &str) -> Vec<String> {
    folder.contents(path).into_keys().filter(|name| !name.starts_with(".atlas-")).collect()
}

#[test]
fn it_never_lands_among_the_assets() {
    let folder = project();
    for out in ["assets", "assets/new/deep", "elsewhere/../assets/x"] {
        assert!(
            export(&folder, Format::Phaser, out)
                .unwrap_err()
                .contains("would lie among the assets"),
            "{out}"
        );
    }
    assert_eq!((folder.contents("assets").len(), folder.contents("").len()), (1, 1));
    assert_eq!(export(&folder, Format::Phaser, "assets-out"), Ok(2));
}

#[test]
#[cfg(unix)]
fn links_lead_it_nowhere_harmful() {
    use std::os::unix::fs::symlink;

    let folder = project();
    folder
        .png("shared/b.png", &art::noise([2, 2], 2))
        .png("brand/atlas.png", &art::noise([2, 2], 3))
        .write("out/keep", "");
    for (target, link) in [
        ("shared", "assets/shared"),
        ("brand/atlas.png", "assets/logo.png"),
        ("assets", "door"),
        ("assets/a.png", "out/atlas.png"),
    ] {
        symlink(folder.join(target), folder.join(link)).unwrap();
    }
    for out in ["shared/sub", "brand", "door/sub", "out"] {
        assert!(export(&folder, Format::Pixi, out).is_err(), "{out}");
    }
    assert_eq!(art::load(&folder.join("assets/a.png")), art::noise([3, 2], 1));
}

#[test]
fn a_failure_leaves_the_last_export_whole() {
    let folder = project();
    export(&folder, Format::Libgdx, "out").unwrap();
    // The font's file cannot be written, and comes after the others.
    folder.write("out/blocks.fnt/in-the-way", "");
    let before = folder.contents("out");

    add_font(&folder, "blocks");
    assert!(export(&folder, Format::Libgdx, "out").unwrap_err().contains("`blocks.fnt`"));
    assert_eq!(folder.contents("out"), before);

    folder.write("assets/atlas.toml", "sprite.a.rename = 'size: 3'");
    assert!(export(&folder, Format::Libgdx, "out").unwrap_err().contains("cannot hold the name"));
    assert_eq!(folder.contents("out"), before);
}

#[test]
fn it_names_the_files_that_are_in_its_way() {
    let folder = project();
    add_font(&folder, "score");
    export(&folder, Format::Libgdx, "out").unwrap();
    let record = String::from_utf8(folder.contents("out")[".atlas-record"].clone()).unwrap();
    // Without its record, an export is one of an earlier release, or of another packer.
    folder.remove("out/.atlas-record");
    let error = export(&folder, Format::Libgdx, "out").unwrap_err();
    insta::assert_snapshot!("no_record", error.replace(folder.path().to_str().unwrap(), "."));

    folder.write("out/.atlas-record", record.replace('\n', "\r\n"));
    folder.png("out/atlas.png", &art::noise([2, 2], 1));
    let error = export(&folder, Format::Libgdx, "out").unwrap_err();
    insta::assert_snapshot!("edited_page", error.replace(folder.path().to_str().unwrap(), "."));
    folder.remove("out/atlas.png");
    assert_eq!(export(&folder, Format::Libgdx, "out"), Ok(3));
}

const FORMATS: [Format; 3] = [Format::Phaser, Format::Pixi, Format::Libgdx];

#[test]
fn it_removes_its_own_files_that_are_gone() {
    for format in FORMATS {
        let folder = project();
        grow(&folder);
        assert!(export(&folder, format, "out").unwrap() >= 5);
        folder.write("out/.atlas-staging/arriving/atlas.png", "of an export that was killed");
        shrink(&folder);
        assert_eq!(export(&folder, Format::Phaser, "out"), Ok(2));
        assert!(!folder.join("out/.atlas-staging").exists());
        assert_eq!(names(&folder, "out"), ["atlas.json", "atlas.png"]);
    }
}

/// Between exports, a user adds and edits files. Theirs have the names and the bytes that exports write.
#[test]
fn no_export_changes_a_file_of_the_user() {
    let [small, large] = [project(), project()];
    grow(&large);
    let mut real = Vec::new();
    for (assets, format) in [&small, &large].into_iter().flat_map(|a| FORMATS.map(|f| (a, f))) {
        export(assets, format, "out").unwrap();
        real.extend(assets.contents("out").into_iter().filter(|file| !file.0.starts_with('.')));
    }
    let odd_names = ["ATLAS.PNG", "notes.txt", ".atlas-export-7/a.png", ".atlas-staging/a.png"];
    let (mut written, mut refused) = (0, 0);
    for seed in 0..60 {
        let (mut random, out) = (fastrand::Rng::with_seed(seed), Folder::new());
        let mut theirs = BTreeMap::new();
        for _ in 0..4 {
            for _ in 0..random.usize(..3) {
                let (mut name, mut bytes) = random.choice(&real).unwrap().clone();
                match random.u8(..12) {
                    0 | 1 => name = random.choice(odd_names).unwrap().to_owned(),
                    2 => name = ".atlas-record".to_owned(),
                    3 | 4 => name.clone_from(&random.choice(&real).unwrap().0),
                    _ => {}
                }
                // An edit keeps the length, so that only the contents tell.
                if let Ok(present) = fs::read(out.join(&name)) {
                    bytes = present;
                    let place = random.usize(..bytes.len());
                    bytes[place] = 0xff - random.u8(..64);
                }
                out.write(&name, &bytes);
                theirs.insert(name, bytes);
            }
            let (assets, format) = (random.choice([&small, &large]), random.choice(FORMATS));
            let before = out.contents("");
            if export(assets.unwrap(), format.unwrap(), out.path().to_str().unwrap()).is_ok() {
                written += usize::from(!theirs.is_empty());
            } else {
                assert!(!theirs.is_empty() && out.contents("") == before, "seed {seed}");
                refused += 1;
            }
            for (name, bytes) in &theirs {
                assert_eq!(fs::read(out.join(name)).ok().as_ref(), Some(bytes), "{seed}: {name}");
            }
        }
    }
    assert!(written >= 30 && refused >= 30, "{written} written beside them, {refused} refused");
}

#[test]
fn a_numbered_copy_of_an_export_is_the_users() {
    for (format, sheet) in [(Format::Pixi, "json"), (Format::Libgdx, "atlas")] {
        let folder = project();
        export(&folder, format, "out").unwrap();
        for stem in ["atlas2", "atlas-1", "atlas2026"] {
            for extension in ["png", sheet] {
                let original = folder.join(&format!("out/atlas.{extension}"));
                folder.copy(&original, &format!("out/{stem}.{extension}"));
            }
        }
        let before = names(&folder, "out");
        export(&folder, format, "out").unwrap();
        assert_eq!(names(&folder, "out"), before);
    }
}

#[test]
fn racing_exports_leave_one_of_them_whole() {
    let rivals = [project(), project()];
    rivals[1].png("assets/a.png", &art::noise([2, 5], 2));
    add_font(&rivals[1], "score");
    let alone = rivals.each_ref().map(|rival| {
        export(rival, Format::Phaser, "out").unwrap();
        rival.contents("out")
    });
    let shared = Folder::new();
    let out = shared.path().to_str().unwrap();
    for race in 0..200 {
        thread::scope(|scope| {
            for rival in &rivals {
                scope.spawn(move || export(rival, Format::Phaser, out).unwrap());
            }
        });
        assert!(alone.contains(&shared.contents("")), "race {race}: {:?}", names(&shared, ""));
    }
}
