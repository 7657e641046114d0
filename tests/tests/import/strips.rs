//! Cutting images into cells, rows, parts, layers and glyphs.

use atlas_format::{Animation, Bitmap, Sampling};
use atlas_tests::aseprite::{Aseprite, Direction, Layer};
use atlas_tests::{Folder, Packed, art};
use insta::assert_snapshot;

fn folder(images: &[(&str, &Bitmap)], settings: &str) -> Folder {
    let folder = Folder::new();
    for (path, image) in images {
        folder.png(path, image);
    }
    folder.write("atlas.toml", settings);
    folder
}

fn animation<'a>(atlas: &'a Packed, name: &str) -> &'a Animation {
    atlas.tables.animations.iter().find(|animation| animation.name == name).expect(name)
}

fn frames<'a>(atlas: &'a Packed, name: &str) -> Vec<&'a str> {
    let frames = animation(atlas, name).frames.iter();
    frames.map(|frame| &*atlas.tables.sprites[frame.sprite as usize].name).collect()
}

#[test]
fn one_pattern_cuts_strips_of_any_size_into_animations() {
    let [wide, tall, run] = [[12, 4], [6, 12], [15, 7]].map(|size| art::noise(size, 1));
    let settings = "sprite.'fx/*'.grid = 'square'\nsprite.run.frames = 3\nanimation.run.fps = 20";
    let images = [("fx/wide.png", &wide), ("fx/tall.png", &tall), ("run.png", &run)];
    let atlas = folder(&images, settings).build();
    assert_eq!(frames(&atlas, "fx/wide"), ["fx/wide_0", "fx/wide_1", "fx/wide_2"]);
    assert_eq!(frames(&atlas, "fx/tall"), ["fx/tall_0", "fx/tall_1"]);
    assert_eq!(atlas.sprite("FX_TALL_1"), tall.crop([0, 6, 6, 6]));
    assert_eq!(atlas.sprite("RUN_2"), run.crop([10, 0, 5, 7]));
    assert_eq!(animation(&atlas, "run").frames[2].duration, 50_000);
}

#[test]
fn a_strip_gives_way_to_other_animations_and_their_settings() {
    let (strip, still) = (art::noise([12, 4], 1), art::noise([3, 3], 2));
    let images = ["run.png", "walk.png", "jump.png"].map(|path| (path, &strip));
    let images = [&images[..], &[("walk8.png", &still), ("walk9.png", &still)]].concat();
    let settings = "sprite.'[rwj]*[nkp]'.grid = [4, 4]\n\
        animation.Run.frames = ['run_2', 'run_0']\nanimation.'*'.durations = [10, 20]";
    let atlas = folder(&images, settings).build();
    assert_eq!(frames(&atlas, "Run"), ["run_2", "run_0"]);
    assert_eq!(frames(&atlas, "walk"), ["walk8", "walk9"]);
    assert_eq!(frames(&atlas, "jump").len(), 3);
}

#[test]
fn rows_are_animations_without_their_empty_ends() {
    let inked = |[x, y]: [u32; 2]| y >= 2 || [0, 2].contains(&(x / 2));
    let sheet = Bitmap::from_fn([8, 6], |pixel| [9, 9, 9, 255 * u8::from(inked(pixel))]);
    let settings = "sprite.hero = { grid = [2, 2], rows = ['idle', '', 'run'], rename = 'cat' }";
    let atlas = folder(&[("hero.png", &sheet)], settings).build();
    assert_eq!(frames(&atlas, "cat/idle"), ["cat_0", "cat_1", "cat_2"]);
    assert_eq!(frames(&atlas, "cat/run"), ["cat_8", "cat_9", "cat_10", "cat_11"]);
    assert_eq!((atlas.animation_count(), atlas.tables.grids[0].cells.len()), (2, 12));
}

#[test]
fn parts_have_their_own_pivots_and_grids() {
    let sheet = art::noise([8, 8], 3);
    let parts = "[sprite.town]\npivot = [1, 1]\n\
        parts.door = { rect = [2, 1, 4, 6], pivot = [0.5, 1] }\nparts.flag.rect = [0, 0, 6, 2]\n";
    let build = |rest| folder(&[("town.png", &sheet)], &format!("{parts}{rest}")).build();
    let atlas = build("[sprite.'town/flag']\nframes = 2");
    assert_eq!(atlas.sprite("TOWN_DOOR"), sheet.crop([2, 1, 4, 6]));
    assert_eq!(
        ["TOWN_DOOR", "TOWN_FLAG_1"].map(|name| atlas.region(name).pivot),
        [[2.0, 6.0], [3.0, 2.0]]
    );
    assert_eq!(atlas.sprites().len(), 3);
    assert_eq!(build("grid = [4, 4]").sprites().len(), 2 + 4);
}

#[test]
fn each_cell_of_an_animation_has_its_own() {
    let images = [1, 2].map(|seed| art::noise([4, 2], seed));
    let file = Aseprite::new([4, 2], &[30, 70]).layer(Layer::default());
    let file = file.cel(0, 0, [0, 0], &images[0]).cel(1, 0, [0, 0], &images[1]);
    let settings = "sprite.water = { grid = [2, 2], filter = 'nearest' }\n\
        animation.water = { rename = 'sea', next = 'water' }";
    let atlas = folder(&[], settings).write("water.aseprite", file.to_bytes()).build();
    assert_eq!(frames(&atlas, "sea_1"), ["water_0_1", "water_1_1"]);
    let second = animation(&atlas, "sea_1");
    assert_eq!(
        (second.frames[1].duration, second.next, atlas.animation_count()),
        (70_000, Some(1), 2)
    );
    assert_eq!(atlas.sprite("WATER_1_1"), images[1].crop([2, 0, 2, 2]));
    assert_eq!(atlas.region("WATER_1_1").sampling, Sampling::Nearest);
}

#[test]
fn layers_become_sprites_with_the_files_animations() {
    let [body, sword] = [1, 2].map(|seed| art::noise([4, 4], seed));
    let hidden = Layer { visible: false, ..Layer::default() };
    let file = Aseprite::new([4, 4], &[50, 50]).layer(Layer::default()).layer(Layer::default());
    let file = file.layer(hidden).cel(1, 0, [0, 0], &body).cel(1, 1, [0, 0], &sword);
    let file = file.tag("run", [0, 1], Direction::Forward, 0).to_bytes();
    let settings = "sprite.hero.layers = true\nsprite.'hero/Layer 2'.rename = 'sword'";
    let atlas = folder(&[], settings).write("hero.aseprite", file).build();
    assert_eq!([atlas.sprite("HERO_LAYER_1"), atlas.sprite("SWORD_1")], [body, sword]);
    assert_eq!(frames(&atlas, "sword/run"), ["sword_0", "sword_1"]);
    assert_eq!(atlas.sprites().len(), 4);
}

#[test]
fn an_image_becomes_a_font() {
    let image = art::noise([9, 8], 4);
    let settings = "[font.hud]\nfile = 'Letters.png'\ngrid = [3, 4]\nchars = \"BA\\r\\né1\"";
    let atlas = folder(&[("letters.png", &image)], settings).build();
    let font = atlas.font("HUD");
    assert_eq!((&*font.characters, font.line_height), (&[' ', '1', 'A', 'B', 'é'][..], 4.0));
    for (character, x, y) in [('A', 3, 0), ('é', 0, 4), ('1', 3, 4)] {
        let (region, advance) = atlas.glyph(font, character);
        assert_eq!((atlas.pixels(region), advance), (image.crop([x, y, 3, 4]), 3.0));
    }
    assert_eq!(atlas.sprites().len(), 0);
}

#[test]
fn mistakes_in_cutting() {
    let image = art::noise([10, 4], 1);
    let paths = ["a.png", "b.png", "c.png", "d.png", "e.png", "f.png"];
    let settings = "sprite.a.frames = 3\nsprite.b.grid = 'square'\n\
        sprite.c = { frames = 2, rows = ['x', 'y'] }\nsprite.d.parts.door.rect = [8, 0, 4, 4]\n\
        sprite.e = { grid = 'round', frames = 2 }\nfont.f.file = 'f.png'\n\
        font.g = { file = 'f.png', grid = [5, 4], chars = 'abc' }";
    assert_snapshot!(folder(&paths.map(|path| (path, &image)), settings).errors());
}
