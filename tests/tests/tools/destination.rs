//! An export harms neither the sources, nor the user's files, nor another export.

use std::thread;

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
    folder.contents(path).into_keys().filter(|name| name != ".atlas-lock").collect()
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
fn it_replaces_no_file_of_the_user() {
    let theirs = [
        (Format::Phaser, "config.xml", "<config/>"),
        (Format::Pixi, "Config.XML", "<config/>"),
        (Format::Libgdx, "config.fnt", "info face=\"config\" size=9 unicode=1 stretchH=100"),
        (Format::Phaser, "atlas.png", "a painting"),
        (Format::Phaser, "atlas.json", r#"{ "meta": { "app": "another", "image": "atlas.png" } }"#),
        (
            Format::Libgdx,
            "atlas.atlas",
            "atlas.png\nsize: 8,8\nfilter: Linear,Linear\nrepeat: none",
        ),
    ];
    for (format, name, text) in theirs {
        let folder = project();
        add_font(&folder, "config");
        folder.write(&format!("out/{name}"), text);
        let error = export(&folder, format, "out").unwrap_err();
        assert!(
            error.contains(&format!("`{name}`")) && error.contains("no export wrote it"),
            "{error}"
        );
        assert_eq!(names(&folder, "out"), [name]);
        assert_eq!(folder.contents("out")[name], text.as_bytes());
    }
}

#[test]
fn it_removes_its_own_files_that_are_gone_whichever_version_wrote_them() {
    for (format, font) in [(Format::Phaser, "xml"), (Format::Pixi, "xml"), (Format::Libgdx, "fnt")]
    {
        for is_first_version in [false, true] {
            let folder = project();
            grow(&folder);
            assert!(export(&folder, format, "out").unwrap() >= 5);
            if is_first_version {
                // It wrote the same sheets and fonts, and pages with no mark.
                for name in names(&folder, "out").iter().filter(|name| name.ends_with(".png")) {
                    let path = format!("out/{name}");
                    folder.png(&path, &art::load(&folder.join(&path)));
                }
            }
            let copy = format!("copy.{font}");
            folder
                .copy(&folder.join(&format!("out/score.{font}")), &format!("out/{copy}"))
                .png("out/atlas9.png", &art::noise([2, 2], 1))
                .write("out/.atlas-export-77/atlas.png", "of an export that was killed");
            shrink(&folder);
            assert_eq!(export(&folder, Format::Phaser, "out"), Ok(2));
            assert_eq!(names(&folder, "out"), ["atlas.json", "atlas.png", "atlas9.png", &copy]);
        }
    }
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
