//! Compiles the atlases that the tests use, from generated art.

#[path = "../src/art.rs"]
#[expect(dead_code, unreachable_pub, reason = "the library uses the rest")]
mod art;
#[path = "../src/aseprite.rs"]
#[expect(dead_code, unreachable_pub, reason = "the library uses the rest")]
mod aseprite;
mod snippets;
#[path = "../src/truetype.rs"]
#[expect(dead_code, unreachable_pub, reason = "the library uses the rest")]
mod truetype;

use atlas_build::{Builder, Effort};

fn main() {
    let mut builder = Builder::new("fixtures/main");
    for (name, bitmap) in art::samples() {
        builder = builder.file(format!("{name}.png"), art::png(&bitmap));
    }
    builder = builder.file("fonts/blocks.png", art::png(&art::font_page()));
    builder.clone().name("release").effort(Effort::Best).compile();
    builder.clone().name("smooth").settings("smooth = true").compile();
    builder.compile();

    let mut paged = Builder::new("fixtures/paged").name("paged");
    for (seed, name) in (0..).zip('a'..='f') {
        paged = paged.file(format!("{name}.png"), art::png(&art::noise([10, 10], seed)));
    }
    paged.compile();

    Builder::new("fixtures/text")
        .name("text")
        .file("sans.ttf", dejavu::sans::regular())
        .file("bold.ttf", dejavu::sans::bold())
        .file("italic.ttf", dejavu::serif::italic())
        .file("code.ttf", ttf_firacode::REGULAR)
        .file("dots.ttf", truetype::bitmap_font().to_bytes())
        .file("colors.ttf", truetype::color_font().to_bytes())
        .file("korean.ttf", truetype::squares("하한").to_bytes())
        .file("disc.png", art::png(&art::distance_field()))
        .compile();

    let mut cuttable = Builder::new("fixtures/cut");
    for (name, bitmap) in art::cuttable() {
        cuttable = cuttable.file(format!("{name}.png"), art::png(&bitmap));
    }
    cuttable.clone().name("uncut").compile();
    cuttable.name("cut").settings("cut = true").compile();

    let mut levels =
        Builder::new("fixtures/levels").file("tiles.png", art::png(&art::tileset([8, 8], [4, 2])));
    levels = levels.file("key.png", art::png(&art::noise([3, 5], 1)));
    levels.name("levels").effort(Effort::Best).compile();

    manual();

    Builder::new("../example-game/assets").name("example").compile();

    let painting = art::png(&art::noise([256, 256], 2));
    Builder::new("fixtures/far").name("unloaded").file("painting.png", painting).compile();

    Builder::new("fixtures/far")
        .name("paintings")
        .file("color.jpg", art::jpeg(&art::noise([21, 13], 3), image::ColorType::Rgb8))
        .file("grey.jpg", art::jpeg(&art::noise([9, 17], 4), image::ColorType::L8))
        .settings("sprite.'*'.standalone = true")
        .compile();

    let strip = art::png(&art::noise([4090, 3], 1));
    Builder::new("fixtures/far").name("far").file("strip.png", strip).compile();
}

/// The assets that the documentation's examples name, and those examples.
fn manual() {
    let key = aseprite::SliceKey { bounds: [0, 0, 1, 1], ..Default::default() };
    let hero = aseprite::Aseprite::new([4, 4], &[100])
        .tag("jump", [0, 0], aseprite::Direction::Forward, 1)
        .slice("muzzle", &[key]);
    let mut builder = Builder::new("fixtures/manual")
        .name("manual")
        .file("hero.aseprite", hero.to_bytes())
        .file("sfx/jump.ogg", b"OggS")
        .file("fonts/damage.ttf", dejavu::sans::regular())
        .file("fonts/body.ttf", dejavu::sans::regular());
    for name in "map/spot_done ship rock spark panel ui/panel_9 tiles/cave hero/run1 hero/run2 enemies/slime".split(' ') {
        builder = builder.file(format!("{name}.png"), art::png(&art::noise([8, 8], 1)));
    }
    builder.compile();

    let out_dir = std::env::var("OUT_DIR").expect("Cargo sets it");
    std::fs::write(format!("{out_dir}/snippets.rs"), snippets::gather()).expect("it is writable");
}
