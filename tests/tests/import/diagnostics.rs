//! What bad input prints. Each snapshot is one run over many faults, which are all reported.

use std::fs::File;

use atlas_format::Bitmap;
use atlas_tests::aseprite::{Aseprite, SliceKey};
use atlas_tests::{Folder, art};
use insta::assert_snapshot;

use crate::fixture::{FONT, aseprite, page, sprites, with_page};
use crate::fonts::syntaxes;

fn starling(image: &str, frames: &[&str]) -> String {
    let frames: String = frames.iter().map(|keys| format!("  <SubTexture {keys}/>\n")).collect();
    format!("<TextureAtlas imagePath=\"{image}\">\n{frames}</TextureAtlas>")
}

fn easeljs(frames: &str, animations: &str) -> String {
    format!(r#"{{"images": ["page.png"], "frames": {frames}, "animations": {{{animations}}}}}"#)
}

const OK: &str = r#"name="ok" x="0" y="0" width="4" height="3""#;

#[test]
fn images() {
    let folder = Folder::new();
    folder
        .write("empty.jpg", "")
        .write("pointer.png", "version https://git-lfs.github.com/spec/v1");
    folder.png("plain.9.png", &art::noise([5, 5], 1)).png("thin.9.png", &Bitmap::new([2, 9]));
    folder.write("torn.aseprite", &aseprite(&[10]).to_bytes()[..150]);
    assert_snapshot!(folder.errors());
}

#[test]
fn fonts() {
    let [_, xml, json, binary] = syntaxes();
    let folder = with_page(&[
        ("empty.fnt", ""),
        ("bare.fnt", "common lineHeight=8"),
        ("old.fnt", "BMF\x02"),
    ]);
    for (name, from, to) in [
        ("outside", "x=20", "x=30"),
        ("negative", "y=4", "y=-4"),
        ("lost_page", "page.png", "gone.png"),
        ("other_page", "xadvance=7 page=0", "xadvance=7 page=3"),
        ("no_advance", "xadvance=7", ""),
        ("word", "id=65", "id=A"),
    ] {
        folder.write(&format!("{name}.fnt"), FONT.replace(from, to));
    }
    let [xml, json] = [xml, json].map(|file| String::from_utf8(file).unwrap());
    folder.write("torn.xml", xml.split_once("<kernings").unwrap().0);
    folder.write("torn.json", json.split_once("kernings").unwrap().0);
    assert_snapshot!(folder.write("torn.bin", &binary[..60]).errors());
}

#[test]
fn sheets() {
    let frame = r#""frame": {"x": 0, "y": 0, "w": 4, "h": 3}"#;
    let packer = |entry: &str, rest: &str| {
        format!(
            "{{\"meta\": {{\"image\": \"page.png\"{rest}}},\n\"frames\": {{\"ok\": {{{entry}}}}}}}"
        )
    };
    let polygon = format!(r#"{frame}, "vertices": [[0,0],[4,0],[4,2],[3,3],[0,3]]"#);
    let folder = with_page(&[
        ("lost.xml", &starling("gone.png", &[OK])),
        ("nameless.xml", &starling("", &[OK])),
        ("ambiguous.xml", &starling("twin.png", &[OK])),
        ("outside.xml", &starling("page.png", &[&OK.replace("\"4\"", "\"40\"")])),
        ("twice.xml", &starling("page.png", &[OK, &OK.replace("\"3\"", "\"2\"")])),
        ("torn.json", &packer(frame, "")[..70]),
        ("comment.json", &format!("// Exported\n{}", packer(frame, ""))),
        ("frameless.json", &packer(r#""sourceSize": {"w": 1, "h": 1}"#, "")),
        ("polygon.json", &packer(&polygon, "")),
        ("tag.json", &packer(frame, r#", "frameTags": [{"name": "run", "from": 0, "to": 5}]"#)),
        ("cell.json", &easeljs(r#"{"width": 99, "height": 4}"#, "")),
        ("short.json", &easeljs("[[0, 0, 4]]", "")),
        ("image.json", &easeljs("[[0, 0, 4, 3, 1]]", "")),
        ("frame.json", &easeljs("[[0, 0, 4, 3]]", r#""run": [0, 1]"#)),
        ("next.json", &easeljs("[[0, 0, 4, 3]]", r#""run": [0, 0, "walk"]"#)),
        ("empty.atlas", ""),
        ("bounds.atlas", "page.png\nok\nbounds:1,2,3"),
        ("rotate.atlas", "page.png\nok\nbounds:1,2,3,4\nrotate:45"),
    ]);
    assert_snapshot!(folder.png("a/twin.png", &page()).png("b/twin.png", &page()).errors());
}

#[test]
fn names() {
    let folder = sprites("atlas map/spot_done map_spot/done a", "");
    folder.write("a.BMP", art::encode(&page(), image::ImageFormat::Bmp));
    assert_snapshot!(folder.errors());
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_differ_only_in_letter_case_clash() {
    let errors = sprites("a", "").png("a.PNG", &page()).errors();
    assert!(errors.contains("from `a.png`") && errors.contains("from `a.PNG`"), "{errors}");
}

#[test]
fn invalid_toml() {
    assert_snapshot!(sprites("hero/a", "[sprite.hero/*]\nscale = 2").errors());
}

#[test]
fn keys_and_values() {
    let settings = r#"filtre = "nearest"
filter = "pixel"
max_size = 100000
ignore = "drafts"
pivot = [0, 0]
[sprite]
scale = 2
[sprite.run1]
pivot = [0.5]
margin = 1
properties = { born = 2020-01-01 }
[animation.run]
fps = 5
durations = [1, 2]
[font.a]
ranges = ["z-a"]
"#;
    assert_snapshot!(
        sprites("run1 run2", settings).png("page.png", &page()).write("a.fnt", FONT).errors()
    );
}

#[test]
fn settings_that_do_not_fit_the_assets() {
    let settings = r#"[sprite]
"Hero/*".scale = 2
slim.scale = 2
slime = { nine_patch = [4, 0, 3, 0], properties = { speed = 1, hitPoints = 1 } }
bat = { padding = [1, 1, 1, 1], properties = { speed = ["fast"], hit_points = 2 } }
"hero/run1".grid = [8, 8]
[sheet]
skin.prefix = ""
[animation]
"hero/run".durations = [10]
gap.fps = 5
still = { frames = ["bat"], durations = [0] }
lost.frames = ["bet"]
last = { frames = ["bat"], next = "stil" }
[font]
a.chars = "AVé"
b.chars_from = ["locales/*.ftl"]
"#;
    let folder = sprites("hero/run1 hero/run2 gap1 gap3 slime bat", settings);
    assert_snapshot!(
        folder.png("page.png", &page()).write("a.fnt", FONT).write("b.fnt", FONT).errors()
    );
}

#[test]
fn settings_for_a_broken_file_are_no_second_fault() {
    let errors = sprites("", "sprite.hero.scale = 2").write("hero.png", "").errors();
    assert!(errors.ends_with("has 1 error"), "{errors}");
}

#[test]
fn overflow() {
    let folder = sprites("dot", "max_size = 32");
    for (seed, name) in (0..).zip(["castle", "hill", "tree"]) {
        folder.png(&format!("{name}.png"), &art::noise([28 - seed, 20], seed.into()));
    }
    assert_snapshot!(folder.errors());
    assert_snapshot!("too_long", folder.png("road.png", &art::noise([31, 2], 1)).errors());
}

/// The header of a QOI image, which is all that a refusal may need.
fn header([width, height]: [u32; 2]) -> Vec<u8> {
    [*b"qoif", width.to_be_bytes(), height.to_be_bytes(), [4, 0, 0, 0]].concat()
}

#[test]
fn limits() {
    let panel =
        SliceKey { bounds: [0, 0, 30_000, 30_000], center: Some([1; 4]), ..SliceKey::default() };
    let folder = with_page(&[
        ("deep.xml", &format!("<TextureAtlas>{}", "\n<a>".repeat(200))),
        ("deep.json", &easeljs(&"[\n".repeat(200), "")),
        ("far.fnt", &FONT.replace("x=20", "x=40000")),
        ("far.atlas", "page.png\nok\nbounds:0,0,1,1\noffsets:0,0,1e9,1"),
        ("long.json", &easeljs("[[0, 0, 4, 3]]", r#""run": [0, 4000000000]"#)),
        ("atlas.toml", "[sprite]\ncells.grid = [1, 1]\nscaled.scale = 64"),
    ]);
    folder.png("cells.png", &Bitmap::new([400, 300])).png("scaled.png", &Bitmap::new([600, 1]));
    folder
        .write("wide.qoi", header([40_000, 1]))
        .write("slice.ase", aseprite(&[1]).slice("a", &[panel]).to_bytes());
    for (path, length) in [("large.fnt", 33 << 20), ("large.png", 257 << 20)] {
        File::create(folder.join(path)).unwrap().set_len(length).unwrap();
    }
    assert_snapshot!(folder.errors());
}

#[test]
fn too_many_pixels() {
    let images = Folder::new();
    (0..5).for_each(|index| _ = images.write(&format!("{index}.qoi"), header([16_000; 2])));
    assert_snapshot!(images.errors());
    let frames = Folder::new();
    frames.write("a.ase", Aseprite::new([16_000; 2], &[10; 5]).to_bytes());
    assert!(frames.errors().contains("more than 1073741824 pixels"));
}

#[test]
fn a_newcomers_settings() {
    let folder = Folder::new();
    folder.png("hero/stand.png", &art::noise([31, 29], 1)).png("panel.png", &art::noise([4, 4], 2));
    let settings = r#"max_size = 32
max_pages = 4
[sprite.hero]
pivot = [16, 32]
[sprite."assets/panel.png"]
nine_patch = 1
rotate = false
[animation.walk]
loop = true
[font.body]
size = 16
"#;
    assert_snapshot!(folder.write("atlas.toml", settings).errors());
}
