//! What the oracle for Tiled cannot show: views, seams, sorting, parallax and the newer features.

use atlas_runtime::{
    Batch, Bitmap, Blend, Camera, Color, Level, Rect, SoftwareRenderer, Transform,
};
use atlas_tests::{Packed, art};

use crate::{TILESET, csv, folder, gids, layer, level, on_black, render, tmx};

/// The `[x, y, width, height]` of each quad.
pub(crate) fn areas(batch: &Batch) -> Vec<[f32; 4]> {
    let quads = batch.runs().flat_map(|run| run.quads);
    let area = |quad: &atlas_runtime::backend::Quad| {
        let [start, end] =
            [quad.sides.start, quad.sides.end].map(|corner| quad.matrix.apply(corner));
        Rect::from_corners(start, end).translate(quad.position).into()
    };
    quads.map(area).collect()
}

fn of(attributes: &str, body: &str) -> Level {
    level(folder().write("map.tmx", tmx(attributes, body)))
}

fn one_tile(attributes: &str) -> String {
    let mut gids = [0; 30];
    gids[7] = 1;
    layer(attributes, &gids)
}

const PROJECTIONS: [&str; 7] = [
    "",
    r#"renderorder="left-up""#,
    r#"orientation="isometric" tilewidth="16""#,
    r#"orientation="oblique" skewx="3" skewy="-2""#,
    r#"orientation="staggered" staggeraxis="y" staggerindex="even" tilewidth="16""#,
    r#"orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="4""#,
    r#"orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="2" tilewidth="12""#,
];

#[test]
fn a_view_draws_all_that_it_sees_and_little_else() {
    let (folder, mut random) = (folder(), fastrand::Rng::with_seed(1));
    folder.png("tall.png", &art::tileset([10, 30], [2, 1]));
    let tall = r#"<tileset firstgid="9" name="tall" tilewidth="10" tileheight="30"><tileoffset x="-7" y="5"/><image source="tall.png"/></tileset>"#;
    for projection in PROJECTIONS {
        let body = format!(
            "{TILESET}{tall}<layer><data encoding=\"csv\">{}</data></layer>",
            csv(&gids(3600, 10, 0xf000_0000, 1))
        );
        let level = level(
            folder.write("map.tmx", tmx(&format!(r#"width="60" height="60" {projection}"#), &body)),
        );
        for _ in 0..6 {
            let camera =
                Camera { rotation: random.f32(), zoom: 1.0 + random.f32(), ..Camera::default() };
            let camera = camera
                .centered(level.bounds().center().map(|it| it + random.f32() * 40.0), [40.0, 30.0]);
            // An overlay's camera is the same, but hides the size of the screen from the batch.
            let (mut seen, mut all) = (Batch::new(), Batch::new());
            seen.set_camera(camera);
            seen.level(level, [0.0, 0.0]);
            all.level(level, [0.0, 0.0]);
            all.replace_camera(camera);
            assert!(seen.len() * 10 < all.len(), "{projection}: {} of {}", seen.len(), all.len());
            assert_eq!(
                render([40, 30], |batch| *batch = seen),
                render([40, 30], |batch| *batch = all),
                "{projection}"
            );
        }
    }
}

#[test]
fn a_cell_holds_the_points_that_are_nearest_its_middle() {
    let mut random = fastrand::Rng::with_seed(2);
    for projection in PROJECTIONS {
        let walls =
            of(projection, &[TILESET, &layer("offsetx=\"3\"", &gids(30, 8, 0, 1))].concat())
                .layers()
                .next()
                .unwrap();
        for _ in 0..200 {
            let cell = [(); 2].map(|()| random.i32(-50..50));
            // A diamond is the least that any cell covers of its box.
            let (rect, across) = (walls.cell_rect(cell), random.f32() - 0.5);
            let down = (random.f32() * 2.0 - 1.0) * (0.5 - across.abs());
            let shrink = if projection.contains("oblique") { 0.7 } else { 0.99 };
            let point = [
                rect.center()[0] + across * rect.width * shrink,
                rect.center()[1] + down * rect.height * shrink,
            ];
            assert_eq!(walls.cell_at(point), cell, "{projection}");

            let area = Rect::new(random.f32() * 60.0, random.f32() * 40.0, 9.0, 7.0);
            let cells = (0..30).map(|it| [it % 6, it / 6]);
            let expected = cells
                .filter(|&it| walls.tile(it).is_some() && walls.cell_rect(it).intersects(area));
            let mut found = Vec::from_iter(walls.tiles_in(area).map(|(cell, _)| cell));
            found.sort_by_key(|&[x, y]| [y, x]);
            assert_eq!(found, Vec::from_iter(expected), "{projection}");
        }
    }
}

#[test]
fn there_is_no_seam_at_any_zoom_and_a_level_shares_the_sprites_call() {
    for filter in ["filter = 'nearest'", "filter = 'linear'", "filter = 'nearest'\nsmooth = true"] {
        let (folder, mut random) = (folder(), fastrand::Rng::with_seed(3));
        folder.write("atlas.toml", format!("include = ['map.tmx']\n{filter}"));
        folder.png(
            "tiles.png",
            &Bitmap::from_fn([32, 16], |[x, y]| [255, x as u8 * 8, y as u8 * 16, 255]),
        );
        let full = Vec::from_iter(gids(30, 7, 0xe000_0000, 1).into_iter().map(|gid| gid + 1));
        let atlas = folder
            .write("map.tmx", tmx("", &[TILESET, &layer("opacity=\"0.5\"", &full)].concat()))
            .build()
            .runtime();
        for _ in 0..20 {
            let camera = Camera {
                zoom: 1.7 + 3.0 * random.f32(),
                rotation: f32::from(random.bool()) * random.f32(),
                ..Camera::default()
            };
            let mut batch = Batch::new();
            batch.set_camera(camera.centered([24.0, 20.0], [32.0, 32.0]));
            batch.group([random.f32(), random.f32()], |batch| {
                batch.level(atlas.levels().next().unwrap(), [0.3, 0.1])
            });
            batch.sprite(atlas.sprite("tiles").unwrap(), [99.0, 99.0]);
            assert_eq!(SoftwareRenderer::new([32, 32]).draw(&batch).draw_calls, 1);
            let picture = render([32, 32], |own| *own = batch);
            assert!(picture.pixels().iter().all(|pixel| pixel[0] == 128), "{filter}");
        }
    }
}

#[test]
fn parallax_shifts_by_the_middle_of_the_view_and_multiplies_through_groups() {
    let body = format!(
        "{TILESET}<group parallaxx=\"0.5\">{}</group>",
        one_tile("parallaxx=\"0.5\" parallaxy=\"2\"")
    );
    let (level, mut batch) =
        (of(r#"parallaxoriginx="4" parallaxoriginy="10""#, &body), Batch::new());
    batch.set_camera(Camera::default().centered([124.0, 12.0], [200.0, 200.0]));
    batch.level(level, [100.0, 0.0]);
    assert_eq!(areas(&batch), [[100.0 + 8.0 + 0.75 * 20.0, 8.0 - 2.0, 8.0, 8.0]]);
}

#[test]
fn a_repeated_image_fills_any_view() {
    let level = of(
        "",
        r#"<imagelayer offsetx="3" repeatx="1" repeaty="1"><image source="tiles.png"/></imagelayer>"#,
    );
    let drawn = render([50, 40], |batch| {
        batch.set_camera(Camera {
            position: [-6400.0, 1600.0],
            screen_size: Some([50.0, 40.0]),
            ..Camera::default()
        });
        batch.level(level, [0.0, 0.0]);
    });
    let tiles = on_black(&art::tileset([8, 8], [4, 2]));
    assert_eq!(drawn, Bitmap::from_fn([50, 40], |[x, y]| tiles.pixel([(x + 29) % 32, y % 16])));
}

#[test]
fn a_layer_is_sorted_among_sprites_by_the_bottoms_of_its_cells() {
    let walls = of("", &[TILESET, &one_tile("")].concat()).layers().next().unwrap();
    for (depth, is_in_front) in [(115.9, false), (116.1, true)] {
        let picture = render([16, 116], |batch| {
            batch.set_depth(depth);
            batch.rect([0.0, 0.0, 16.0, 116.0], Color::WHITE);
            batch.layer_by_depth(walls, [0.0, 100.0]);
            batch.sort();
        });
        assert_eq!(picture.pixel([12, 112]) == [255; 4], is_in_front);
    }
}

#[test]
fn a_layer_leaves_the_depth_as_it_was() {
    let walls = of("", &[TILESET, &one_tile("")].concat()).layers().next().unwrap();
    for (depth, is_in_front) in [(Some(15.0), false), (Some(17.0), true), (None, true)] {
        let picture = render([16, 16], |batch| {
            depth.inspect(|&depth| batch.set_depth(depth));
            batch.layer_by_depth(walls, [0.0, 0.0]);
            batch.rect([0.0, 0.0, 16.0, 16.0], Color::WHITE);
            batch.sort();
        });
        assert_eq!(picture.pixel([12, 12]) == [255; 4], is_in_front, "{depth:?}");
    }
}

#[test]
fn a_view_has_every_tile_object_that_reaches_into_it() {
    let mut random = fastrand::Rng::with_seed(2);
    let tileset = TILESET.replace("<image", r#"<tileoffset x="9" y="-6"/><image"#);
    let object = |id| {
        let [x, y, turn] = [(); 3].map(|()| random.u32(0..360));
        let ([width, height], gid) =
            ([(); 2].map(|()| random.u32(2..40)), random.u32(1..=8) | random.u32(..) & 0xe000_0000);
        format!(
            r#"<object id="{id}" gid="{gid}" x="{x}" y="{y}" width="{width}" height="{height}" rotation="{turn}"/>"#
        )
    };
    let objects: String = (1..300).map(object).collect();
    let level = of("", &format!("{tileset}<objectgroup>{objects}</objectgroup>"));
    for _ in 0..20 {
        let camera =
            Camera::default().centered([(); 2].map(|()| random.f32() * 360.0), [40.0, 30.0]);
        let (mut seen, mut all) = (Batch::new(), Batch::new());
        seen.set_camera(camera);
        seen.level(level, [0.0, 0.0]);
        all.level(level, [0.0, 0.0]);
        all.replace_camera(camera);
        assert!(seen.len() * 5 < all.len());
        assert_eq!(render([40, 30], |batch| *batch = seen), render([40, 30], |batch| *batch = all));
    }
}

#[test]
fn images_that_are_longer_than_a_page_need_no_settings() {
    let (folder, tiles, sky) =
        (folder(), art::tileset([8, 8], [1, 600]), art::tileset([50, 4], [100, 1]));
    folder.png("tiles.png", &tiles).png("sky.png", &sky);
    let body =
        format!(r#"{TILESET}<imagelayer offsetx="-4950"><image source="sky.png"/></imagelayer>"#);
    let mut gids = [0; 30];
    gids[6] = 600;
    let level = level(folder.write("map.tmx", tmx("", &(body + &layer("", &gids)))));
    let drawn = render([48, 16], |batch| batch.level(level, [0.0, 0.0]));
    assert_eq!(drawn.crop([0, 0, 48, 4]), on_black(&sky.crop([4950, 0, 48, 4])));
    assert_eq!(drawn.crop([0, 8, 8, 8]), on_black(&tiles.crop([0, 4792, 8, 8])));
    let errors = folder.write("atlas.toml", "include = ['map.tmx']\nmax_size = 2048").errors();
    assert!(errors.contains("raise `max_size`") && !errors.contains("`scale`"), "{errors}");
}

#[test]
fn objects_with_a_class_and_hidden_layers_are_drawn_only_on_request() {
    let objects = r#"<objectgroup><object gid="1" type="Chest" x="0" y="8"/><object gid="1" x="20" y="8" opacity="0.5"/></objectgroup>"#;
    let (level, mut batch) =
        (of("", &[TILESET, &one_tile("visible=\"0\""), objects].concat()), Batch::new());
    batch.level(level, [0.0, 0.0]);
    batch.layer(level.layers().next().unwrap(), [0.0, 0.0]);
    assert_eq!(areas(&batch), [[20.0, 0.0, 8.0, 8.0], [8.0, 8.0, 8.0, 8.0]]);
    let scenery = level.objects().last().unwrap();
    let alone =
        render([32, 8], |batch| batch.sprite(scenery.sprite.unwrap(), scenery.sprite_transform()));
    assert_eq!(alone, render([32, 8], |batch| batch.level(level, Transform::default())));
}

#[test]
fn sub_rectangles_grid_sized_tiles_oblique_maps_and_blend_modes() {
    let part = |attributes| {
        format!(
            r#"<tileset firstgid="1" name="parts" {attributes}><tile id="0" x="16" y="0" width="8" height="4"><image source="tiles.png"/></tile></tileset>"#
        )
    };
    let cases = [
        ("", "", [8.0, 12.0, 8.0, 4.0]),
        ("", r#"tilerendersize="grid""#, [8.0, 8.0, 8.0, 8.0]),
        ("", r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, [8.0, 10.0, 8.0, 4.0]),
        (r#"orientation="oblique" skewx="3" skewy="2""#, "", [14.0, 14.0, 8.0, 4.0]),
    ];
    for (map, tileset, area) in cases {
        let (level, mut batch) =
            (of(map, &[part(tileset), one_tile("mode=\"multiply\"")].concat()), Batch::new());
        batch.level(level, [0.0, 0.0]);
        assert_eq!(
            (areas(&batch), batch.runs().next().unwrap().blend()),
            (vec![area], Blend::Multiply)
        );
        let tile = level.layers().next().unwrap().tile([1, 1]).unwrap();
        assert_eq!(
            tile.sprite().unwrap().pixels(),
            art::tileset([8, 8], [4, 2]).crop([16, 0, 8, 4])
        );
    }
}

#[test]
fn tiles_merge_with_a_grids_cells_and_change_no_constant() {
    let folder = folder();
    let backdrop = r#"<imagelayer><image source="sky.png"/></imagelayer>"#;
    folder
        .png("sky.png", &art::noise([60, 50], 1))
        .write("map.tmx", tmx("", &[backdrop, TILESET].concat()));
    let settings = "filter = 'nearest'\nsprite.tiles.grid = [8, 8]\nsprite.sky.standalone = true";
    let without = folder.write("atlas.toml", settings).build();
    let with = Packed::build(&folder.builder().settings("include = ['map.tmx']"));
    assert_eq!((with.constants(), &with.pages), (without.constants(), &without.pages));
    assert_eq!(without.skipped[0].file, "map.tmx");
    let level = with.runtime().levels().next().unwrap();
    assert_eq!(
        art::mismatches(
            &render([60, 50], |batch| batch.level(level, [0.0, 0.0])),
            &on_black(&art::noise([60, 50], 1))
        ),
        0
    );
}
