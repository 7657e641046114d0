//! The constants for animations, grids, nine-patches, slices and properties, in a user's crate.

use atlas_tests::aseprite::{Aseprite, Direction, Layer, SliceKey};
use atlas_tests::{Project, art};
use insta::assert_snapshot;

const SETTINGS: &str = r#"
sprite.tiles.grid = [2, 3]
sprite.panel = { nine_patch = [1, 2, 3, 0], padding = [2, 2, 1, 1] }
sprite.hero.pivot = [0.25, 1.0]
sprite.slime.properties = { hit_points = 3, speed = -1, type = "goo", drops = [["a"], []] }
sprite.run1.properties = { speed = 2.5, flying = true }
animation."hero/in" = { next = "hero/out", fps = 4 }
animation."hero/out".next = "hero/in"
"#;

const MAIN: &str = r#"use atlas_runtime::{Rect, Sprite, Transform};

atlas_runtime::include_atlas!(#[warn(dead_code)] mod atlas);

const CORNER: Sprite = atlas::TILES.at(2, 1);
const HIT_POINTS: i32 = atlas::properties::SLIME.hit_points;

fn main() {
    let breathe = atlas::anim::HERO_IN;
    assert_eq!(breathe.next().and_then(|next| next.next()), Some(breathe));
    assert_eq!((breathe.duration(), breathe.frame_at(0.3)), (0.5, atlas::HERO_1));
    assert_eq!(atlas::anim::RUN.frames().len(), 2);

    assert_eq!((atlas::TILES.len(), atlas::TILES[5], CORNER.size()), (6, CORNER, [2.0, 3.0]));
    assert_eq!(atlas::PANEL.borders(), [1.0, 2.0, 3.0, 0.0]);
    assert_eq!(atlas::PANEL.content([10.0, 10.0, 20.0, 9.0]), Rect::new(12.0, 12.0, 17.0, 6.0));

    let (fist, hero) = (atlas::slice::HERO_FIST, Transform::at([100.0, 50.0]));
    assert_eq!(fist.rect(breathe.frame_at(0.0), hero), None);
    assert_eq!(fist.rect(atlas::HERO_1, hero), Some(Rect::new(103.0, 45.0, 3.0, 2.0)));
    assert_eq!(fist.rect(atlas::HERO_1, hero.flip_x(true)), Some(Rect::new(94.0, 45.0, 3.0, 2.0)));
    assert_eq!(fist.point(atlas::HERO_1, hero.flip_y(true)), Some([104.0, 55.0]));

    let slime = atlas::properties::SLIME;
    assert_eq!((HIT_POINTS, slime.speed, slime.type_, slime.drops[0]), (3, -1.0, "goo", &["a"][..]));
    let (_, named) = atlas::ATLAS.sprites().find(|&(name, _)| name == "run1").unwrap();
    assert_eq!(atlas::properties::speed(named), Some(2.5));
    assert_eq!(atlas::properties::flying(atlas::SLIME), None);
    print!("checked");
}
"#;

#[test]
fn generated_constants_work_and_only_the_unused_ones_warn() {
    let fist = SliceKey { frame: 1, bounds: [5, 1, 3, 2], pivot: Some([1, 0]), center: None };
    let hero = Aseprite::new([8, 6], &[100; 4])
        .layer(Layer::default())
        .cel(1, 0, [3, 1], &art::noise([4, 4], 1))
        .tag("in", [0, 1], Direction::Forward, 0)
        .tag("out", [1, 2], Direction::Forward, 0)
        .tag("spare", [3, 3], Direction::Forward, 0)
        .slice("fist", &[fist]);
    let project = Project::new("generated");
    project.write("assets/hero.aseprite", hero.to_bytes()).write("assets/atlas.toml", SETTINGS);
    for (seed, name) in (0..).zip(["tiles", "panel", "slime", "run1", "run2"]) {
        project.png(&format!("assets/{name}.png"), &art::noise([6, 6], seed));
    }
    project.write("src/main.rs", MAIN);
    let run = project.cargo("run -q");
    let unused: Vec<&str> =
        run.stderr.lines().filter_map(|line| line.strip_prefix("warning: constant ")).collect();
    assert_eq!(unused, ["`HERO_3` is never used", "`HERO_SPARE` is never used"], "{}", run.stderr);
    assert_eq!(run.output(), "checked");

    project.write("src/main.rs", MAIN.replace("SLIME.hit_points", "SLIME.hit_pionts"));
    let errors = project.cargo("build -q").errors();
    assert_snapshot!(&errors[errors.find("error[").unwrap()..]);
}

#[test]
fn without_the_feature_a_standalone_jpeg_is_embedded_as_its_pixels() {
    let (project, file) =
        (Project::new("no-jpeg"), art::jpeg(&art::noise([9, 7], 1), image::ColorType::Rgb8));
    project
        .write("assets/sky.jpg", &file)
        .write("assets/atlas.toml", "sprite.sky.standalone = true");
    project.write("src/main.rs", r#"atlas_runtime::include_atlas!(mod atlas); fn main() { print!("{:?}", atlas::SKY.pixels().rgba()); }"#);
    let expected = image::load_from_memory(&file).unwrap().into_rgba8().into_raw();
    assert_eq!(project.cargo("run -q").output(), format!("{expected:?}"));
}

#[test]
fn the_cells_of_a_grid_of_over_4096_have_no_constants() {
    let project = Project::new("many-cells");
    project
        .png("assets/most.png", &art::noise([64, 64], 1))
        .png("assets/more.png", &art::noise([241, 17], 2))
        .write("assets/atlas.toml", "sprite.most.grid = [1, 1]\nsprite.more.grid = [1, 1]");
    let main = |cell: &str| {
        format!(
            "atlas_runtime::include_atlas!(mod atlas); fn main() {{ print!(\"{{:?}} {{:?}}\", atlas::MOST_4095, {cell}) }}"
        )
    };
    project.write("src/main.rs", main("atlas::MORE[4096]"));
    assert_eq!(project.cargo("run -q").output(), "Sprite(\"most_4095\") Sprite(\"more_4096\")");
    project.write("src/main.rs", main("atlas::MORE_0"));
    assert!(project.cargo("check -q").stderr.contains("cannot find value `MORE_0`"));
}
