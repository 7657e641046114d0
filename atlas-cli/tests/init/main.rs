//! `cargo atlas init`, as a user runs it.

mod corpus;
mod doubts;
mod layouts;
mod maps;
mod strips;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use atlas_build::{Bitmap, Builder};
use atlas_tests::{Folder, art};

fn init(directory: &Path) -> Output {
    Command::new(env!("CARGO_BIN_EXE_cargo-atlas")).arg("init").arg(directory).output().unwrap()
}

/// Runs `init`, checks that it printed what it wrote and that the folder builds with no warning.
fn settings(folder: &Folder) -> String {
    let output = init(folder.path());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let written = fs::read_to_string(folder.join("atlas.toml")).unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).starts_with(&written));
    let builder = Builder::new(folder.path()).effort(atlas_build::Effort::Quick);
    builder.on_warning(|warning| panic!("{warning}")).build().atlas.unwrap();
    written
}

/// The size of the cells of each file that the folder's settings cut.
fn cells(folder: &Folder) -> BTreeMap<String, [u32; 2]> {
    let assets = Builder::new(folder.path()).survey().unwrap().assets;
    let cut = assets.iter().filter(|asset| !asset.is_loose && asset.size() != [0, 0]);
    cut.map(|asset| (asset.file.clone(), asset.size())).collect()
}

/// A ball that swells from cell to cell.
fn balls([width, height]: [u32; 2], count: u32) -> Bitmap {
    Bitmap::from_fn([width * count, height], |[x, y]| {
        let distance = (x % width).abs_diff(width / 2).pow(2) + y.abs_diff(height / 2).pow(2);
        if distance < 20 + 3 * (x / width) { [200, 40 * (y % 3) as u8, 0, 255] } else { [0; 4] }
    })
}

#[test]
fn families_of_strips_share_a_section_that_spares_other_images() {
    let folder = Folder::new();
    folder.png("hero/run.png", &balls([20, 24], 6)).png("hero/idle.png", &balls([20, 24], 4));
    folder.png("fx/small.png", &balls([16, 16], 5)).png("fx/big.png", &balls([32, 32], 3));
    folder.png("coin_a.png", &balls([16, 18], 4)).png("coin_b.png", &balls([20, 18], 4));
    folder.png("rock.png", &balls([16, 16], 1));
    folder.png("bar.png", &Bitmap::from_fn([64, 16], |[_, y]| [y as u8 * 9, 0, 0, 255]));
    let expected = r#"
filter = "nearest" # most images are pixel art

[sprite."coin*"]
frames = 4 # 2 images, from the pixels

[sprite."fx/*"]
grid = "square" # 2 images, from the pixels

[sprite."hero/*"]
grid = [20, 24] # 2 images, from the pixels
"#;
    assert_eq!(settings(&folder).split_once('\n').unwrap().1, expected);
}

#[test]
fn maps_come_before_names_and_names_before_pixels() {
    let folder = Folder::new();
    for name in ["a_8x8", "b", "c", "lone", "run_strip8", "Idle (32x16)", "bg_64x32"] {
        folder.png(&format!("art/{name}.png"), &art::noise([64, 32], 1));
    }
    let tiled = r#"<map><tileset tilewidth="14" tileheight="13" margin="1" spacing="2">
        <image source="..\art\a_8x8.png"/></tileset>
        <tileset tilewidth="8" tileheight="8"><tile><image source="../art/lone.png"/></tile></tileset></map>"#;
    folder.write("maps/one.TMX", format!("\u{feff}{tiled}"));
    folder.write("b.tsj", r#"{"image": "art/b.png", "tilewidth": 16, "tileheight": 8}"#);
    folder.write(
        "c.ldtk",
        r#"{"defs": {"tilesets": [{"relPath": "art/c.png", "tileGridSize": 4}]}}"#,
    );
    let written = settings(&folder);
    assert!(written.contains("margin = 1\nspacing = 2\n") && !written.contains("nearest"));
    let expected = [
        ("a_8x8", [14, 13]),
        ("b", [16, 8]),
        ("c", [4, 4]),
        ("run_strip8", [8, 32]),
        ("Idle (32x16)", [32, 16]),
    ];
    assert_eq!(
        cells(&folder),
        expected.map(|(name, size)| (format!("art/{name}.png"), size)).into()
    );
}

#[test]
#[cfg(unix)]
fn file_names_stay_text() {
    let folder = Folder::new();
    let names = ["a\"]\nmax_size = 8 #'.png", "w[xy].png", "z*.png"];
    for (name, width) in names.iter().zip([16, 18, 20]) {
        folder.png(name, &balls([width, 22], width / 4));
    }
    for name in ["wx.png", "zz.png"] {
        folder.png(name, &balls([16, 16], 1));
    }
    folder.png("a\nmax_size = 8/screenshot.png", &art::noise([300, 100], 1));
    assert!(settings(&folder).contains(r#"# ignore = ["/a\nmax_size = 8/screenshot.png"]"#));
    assert_eq!(cells(&folder).keys().collect::<Vec<_>>(), names);
}

#[test]
fn clashes_are_renamed_and_long_sprites_get_room() {
    let folder = Folder::new();
    for name in ["atlas", "bigRock", "big_rock", "run_1"] {
        folder.png(&format!("{name}.png"), &art::noise([5, 5], 1));
    }
    folder.png("run.png", &balls([16, 16], 4)).png("sky.png", &art::noise([4099, 2], 1));
    let written = settings(&folder);
    assert_eq!(written.matches("rename = ").count(), 3, "{written}");
    assert!(written.contains("max_size = 8192"));
}

#[test]
fn nothing_is_overwritten_or_left_out() {
    let folder = Folder::new();
    folder.write("Atlas.toml", "# mine");
    assert_eq!(init(folder.path()).status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.join("Atlas.toml")).unwrap(), "# mine");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    folder.remove("Atlas.toml").write("torn.png", "");
    let output = init(folder.path());
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("torn.png")
    );
    assert!(!fs::read_to_string(folder.join("atlas.toml")).unwrap().contains("torn"));
}

#[test]
fn a_font_in_opaque_colour_is_declared_a_distance_field() {
    let folder = Folder::new();
    let font = "info size=9\ncommon lineHeight=9\npage id=0 file=f.png\nchar id=65 x=0 y=0 width=4 height=4 xadvance=4";
    folder.write("f.fnt", font).png("f.png", &Bitmap::from_fn([4, 4], |_| [90, 0, 0, 255]));
    assert!(settings(&folder).contains("f.fnt\"]\ndistance_field = \"msdf\""));
}

#[test]
fn a_missing_directory_is_named() {
    let output = init(&Folder::new().join("absent"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no directory"));
}
