//! The report, used with a pointer and the search field.

use atlas_build::{Atlas, Builder, Effort};
use atlas_format::{Bitmap, Orientation};
use atlas_tests::{Folder, Packed, art, corpus, repository};
use serde_json::{Value, json};

use crate::drive;

/// A sprite of this size fills its thumbnail pixel for pixel.
const THUMBNAIL_SIZE: [u32; 2] = [36, 36];

fn browse(atlas: &Atlas, queries: &[&str]) -> Value {
    let folder = Folder::new();
    let file = folder.write("report.html", atlas.report()).join("report.html");
    drive("report.js", [&*file.to_string_lossy()].iter().chain(queries))
}

#[test]
#[ignore = "needs Chromium"]
fn mirrored_and_turned_aliases_are_shown_upright() {
    let (folder, ink) = (Folder::new(), art::noise([20, 12], 1));
    let names = ["north", "south", "east", "west", "inner", "outer", "upper", "lower"];
    let mut sources = Vec::new();
    for (name, orientation) in names.iter().zip(Orientation::all()) {
        let (turned, mut source) = (orientation.apply(&ink), Bitmap::new(THUMBNAIL_SIZE));
        source.copy_from(&turned, [0, 0, turned.size()[0], turned.size()[1]], [3, 7]);
        folder.png(&format!("{name}.png"), &source);
        sources.push(source);
    }
    folder.write("atlas.toml", "[sprite.'*']\npivot = [0.25, 1.0]");

    let seen = browse(&folder.build(), &names);
    for (index, source) in sources.iter().enumerate() {
        let (found, facts) = (&seen["searches"][index], &seen["searches"][index]["facts"]);
        assert!(found["thumbnail"] == json!(source.rgba()), "{}: {facts}", names[index]);
        assert_eq!(facts["Aliases"].as_str().unwrap().lines().count(), names.len() - 1);
        assert_eq!(facts["Trimmed"], if index < 4 { "20 × 12 at 3, 7" } else { "12 × 20 at 3, 7" });
        assert_eq!(facts["Pivot"], "9, 36");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn cut_sprites_are_shown_whole() {
    let (folder, ink) = (Folder::new(), art::noise([6, 5], 1));
    let panel = Bitmap::from_fn([32, 30], |[x, y]| ink.pixel([x.min(5), y.min(4)]));
    let panel = art::padded(&panel, [3, 0, 1, 6]);
    let sources = [Orientation::CLOCKWISE.apply(&panel), panel];
    folder.png("north.png", &sources[0]).png("south.png", &sources[1]);

    let seen = browse(&folder.write("atlas.toml", "cut = true").build(), &["north", "south"]);
    for (index, source) in sources.iter().enumerate() {
        let found = &seen["searches"][index];
        assert!(found["facts"]["Lies"].as_str().unwrap().starts_with("cut into"));
        assert!(found["thumbnail"] == json!(source.rgba()), "{}", found["facts"]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn awkward_names_and_properties_stay_text() {
    const PROPERTY: &str = "</script><b>bold</b>";
    let names = [
        "one</script><script>alert(1)</script>",
        "two<!--<script>",
        "three \"double\" 'single' `back` &amp;",
        "four<img src=x onerror=alert(4)>",
        "five {{data}} {{modules}} é\u{2028}中",
    ];
    let folder = Folder::new();
    let settings = format!("[sprite.'four*']\nproperties = {{ note = '{PROPERTY}' }}");
    let mut builder = Builder::new(folder.path()).settings(settings);
    for (seed, name) in (0..).zip(names) {
        builder = builder.file(format!("{name}.png"), art::png(&art::noise([5, 4], seed)));
    }
    let atlas = Packed::build(&builder);

    let seen = browse(&atlas, &names);
    for (index, name) in names.into_iter().enumerate() {
        let (found, file) = (&seen["searches"][index], format!("{name}.png"));
        let symbol = atlas.symbols.sprites.iter().find(|symbol| symbol.file == file).unwrap();
        assert_eq!(found["matches"], "1");
        assert_eq!(found["name"], name);
        assert_eq!(found["facts"]["File"], file);
        assert_eq!(found["copied"], format!("atlas::{}", symbol.constant));
    }
    assert_eq!(seen["searches"][3]["facts"]["note"], format!("\"{PROPERTY}\""));
}

#[test]
#[ignore = "needs Chromium"]
fn the_viewer_answers_the_pointer_animations_play_and_fonts_have_samples() {
    let folder = Folder::new();
    // It is so much larger than the rest that it covers the middle of the page.
    folder.png("backdrop.png", &art::noise([300, 300], 1));
    for (name, seed) in [("run1.png", 2), ("run2.png", 3), ("twin.png", 3)] {
        folder.png(name, &art::noise([8, 8], seed));
    }
    for file in ["fonts/spot_done.fnt", "fonts/spot_done.png"] {
        folder.copy(&repository("example-game/assets").join(file), file);
    }

    let seen = browse(&folder.build(), &[]);
    let controls = ["show-boxes", "show-pivots", "show-aliases", "zoom-in", "zoom-fit", "zoom-out"];
    assert_eq!(
        seen["viewer"],
        json!({ "hovered": "backdrop", "copied": "atlas::BACKDROP", "effectiveControls": controls })
    );
    assert_eq!(seen["animation"], json!({ "framesSeen": 2, "copied": "atlas::anim::RUN" }));
    assert_eq!(seen["fonts"][0]["copied"], "atlas::font::SPOT_DONE");
    assert!(seen["fonts"][0]["inkedPixels"].as_u64().unwrap() > 2000, "{}", seen["fonts"]);
}

#[test]
#[ignore = "needs Chromium and the corpus"]
fn thousands_of_sprites_stay_quick() {
    let atlas = Packed::build(&Builder::new(corpus("sprites/dcss")).effort(Effort::Quick));
    let last = &atlas.symbols.sprites.last().unwrap().file;
    let seen = browse(&atlas, &["png", last]);
    let [all, one] = [0, 1].map(|index| &seen["searches"][index]);
    assert_eq!(all["matches"], "2,750");
    assert_eq!(one["facts"]["File"], **last);
    assert!(seen["rows"].as_u64().unwrap() < 40, "rows out of view exist");

    // The limits leave room for a busy machine.
    let times = [&seen["loadMilliseconds"], &all["milliseconds"], &one["milliseconds"]];
    let times = times.map(|time| time.as_f64().unwrap());
    println!("milliseconds to load, to find all and to find one: {times:.0?}");
    assert!(times[0] < 10_000.0 && times[1].max(times[2]) < 2000.0, "{times:?}");
}
