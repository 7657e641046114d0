//! The keys of `atlas.toml` for the atlas, for sprites and for sheets.

use atlas_build::Builder;
use atlas_format::symbols::Kind;
use atlas_format::{Bitmap, Orientation, Sampling};
use atlas_tests::{Packed, art};

use crate::fixture::{FONT, borders, page, sprites, with_page};

#[test]
fn the_later_section_wins_key_by_key() {
    let settings = "filter = 'nearest'
        [sprite.'**']\npivot = [0.5, 1]
        [sprite.'ui/*']\nfilter = 'linear'
        [sprite.'ui/no.png']\npivot = [-1, 0.25]";
    let atlas = sprites("ui/ok ui/no ui/deep/x", settings).build();
    for (constant, sampling, pivot) in [
        ("UI_OK", Sampling::Linear, [3.0, 4.0]),
        ("UI_NO", Sampling::Linear, [-6.0, 1.0]),
        ("UI_DEEP_X", Sampling::Nearest, [3.0, 4.0]),
    ] {
        let region = atlas.region(constant);
        assert_eq!((region.sampling, region.pivot), (sampling, pivot), "{constant}");
    }
}

#[test]
fn the_build_script_has_the_last_word() {
    let folder = sprites("a", "sprite.a = { pivot = [1, 1], rename = 'b' }");
    let atlas = Packed::build(&Builder::new(folder.path()).settings("sprite.a.rename = 'c'"));
    assert_eq!(atlas.region("C").pivot, [6.0, 4.0]);
}

#[test]
fn a_font_has_its_own_filter_and_name() {
    let settings = "font.a = { filter = 'nearest', rename = 'title' }";
    let atlas = with_page(&[("fonts/a.fnt", FONT), ("atlas.toml", settings)]).build();
    assert_eq!(atlas.glyph(atlas.font("TITLE"), 'A').0.sampling, Sampling::Nearest);
}

#[test]
fn rename_resolves_clashes() {
    let settings = "[sprite]\natlas.rename = 'world'\n'a_b.png'.rename = 'other'";
    assert_eq!(sprites("atlas a/b a_b", settings).build().constants(), ["A_B", "OTHER", "WORLD"]);
}

#[test]
fn a_sheets_stem_is_replaced_or_dropped() {
    for (settings, constant) in [
        ("", "UI_SKIN_OK"),
        ("sheet.'ui/skin'.prefix = 'blue'", "UI_BLUE_OK"),
        ("sheet.'**'.prefix = ''", "UI_OK"),
        ("sprite.'ui/skin'.rename = 'blue'", "BLUE_OK"),
        ("sprite.'ui/skin/ok'.rename = 'yes'", "YES"),
        ("sheet.'**'.prefix = ''\nsprite.'ui/skin'.rename = 'blue'", "BLUE_OK"),
        ("sheet.'**'.prefix = 'skinny'\nsprite.'ui/skin'.rename = 'blue'", "BLUE_OK"),
    ] {
        let files = [("ui/skin.atlas", "page.png\nok\nbounds:0,0,2,2"), ("atlas.toml", settings)];
        assert_eq!(with_page(&files).build().constants(), [constant], "{settings}");
    }
}

#[test]
fn pivots_and_borders_follow_the_scale() {
    let settings = "[sprite.a]\nfilter = 'nearest'\nscale = 3\npivot = [0.5, 1]
        nine_patch = [1, 2, 3, 0]\npadding = [0, 1, 2, 1]";
    let (atlas, source) = (sprites("a", settings).build(), art::noise([6, 4], 0));
    assert_eq!(atlas.sprite("A"), Bitmap::from_fn([18, 12], |[x, y]| source.pixel([x / 3, y / 3])));
    assert_eq!(atlas.region("A").pivot, [9.0, 12.0]);
    assert_eq!(borders(&atlas, "A"), Some([[3, 6, 9, 0], [0, 3, 6, 3]]));
}

#[test]
fn smooth_scaling_darkens_no_edge() {
    let white = art::padded(&Bitmap::from_fn([5, 3], |_| [255; 4]), [3, 1, 4, 4]);
    let half = sprites("", "sprite.a.scale = 0.5").png("a.png", &white).build().sprite("A");
    assert_eq!(half.size(), [6, 4]);
    assert!(half.pixels().iter().any(|pixel| (1..255).contains(&pixel[3])));
    assert!(half.pixels().iter().all(|pixel| pixel[3] == 0 || pixel[..3] == [255; 3]));
}

#[test]
fn a_grid_has_a_margin_and_spacing() {
    let settings = "[sprite.page]\ngrid = [8, 5]\nmargin = 1\nspacing = 2\npivot = [0.5, 1]";
    let atlas = with_page(&[("atlas.toml", settings)]).build();
    let grid = &atlas.tables.grids[0];
    assert_eq!((&*atlas.symbols.grids[0].constant, grid.columns, grid.cells.len()), ("PAGE", 3, 6));
    for (index, &cell) in (0..).zip(&grid.cells) {
        let region = atlas.tables.regions[cell as usize];
        assert_eq!(
            atlas.pixels(region),
            page().crop([1 + index % 3 * 10, 1 + index / 3 * 7, 8, 5])
        );
        assert_eq!(region.pivot, [4.0, 5.0]);
    }
    assert!(atlas.tables.animations.is_empty());
}

#[test]
fn a_property_has_one_type_across_sprites() {
    let settings = "[sprite]
        '*'.properties = { type = 'foe', speed = 1, flying = false, drops = [] }
        bat.properties = { speed = 2.5, hitPoints = 3, drops = ['wing'] }";
    let atlas = sprites("bat slime", settings).build();
    let found = atlas.symbols.properties.iter();
    let found =
        found.map(|property| (&*property.field, property.kind.clone(), property.values.len()));
    let expected = [
        ("drops", Kind::List(Kind::Text.into()), 2),
        ("flying", Kind::Bool, 2),
        ("hit_points", Kind::Integer, 1),
        ("speed", Kind::Float, 2),
        ("type_", Kind::Text, 2),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn the_packer_does_only_what_it_is_allowed() {
    let build = |settings| {
        let (folder, wide) = (sprites("", settings), art::noise([40, 3], 1));
        folder.png("a.png", &wide).png("b.png", &Orientation::CLOCKWISE.apply(&wide));
        for seed in 0..6 {
            folder.png(&format!("c{seed}.png"), &art::padded(&art::noise([9, 9], seed), [1; 4]));
        }
        folder.build()
    };
    let is_merged = |atlas: Packed| atlas.region("A").rect == atlas.region("B").rect;
    assert!(is_merged(build("")) && !is_merged(build("merge_mirrored = false")));
    let plain = build("rotate = false\nmerge_mirrored = false\nshare_gutters = false");
    for (index, region) in plain.tables.regions.iter().enumerate() {
        assert_eq!(region.orientation, Orientation::UPRIGHT);
        for other in &plain.tables.regions[..index] {
            let ends_before = |first: [u16; 4], second: [u16; 4]| {
                (0..2).any(|axis| first[axis] + first[axis + 2] + 2 <= second[axis])
            };
            assert!(ends_before(region.rect, other.rect) || ends_before(other.rect, region.rect));
        }
    }
    assert!(build("power_of_two = true").pages[0].size().iter().all(|side| side.is_power_of_two()));
}

#[test]
fn a_cell_of_a_frame_keeps_the_settings_of_its_sheet_and_its_frame() {
    let sheet = r#"<TextureAtlas imagePath="page.png"><SubTexture name="tiles" x="0" y="0" width="16" height="8"/></TextureAtlas>"#;
    let settings = "sprite.ui = { filter = 'nearest', pivot = [0.5, 0.5], rename = 'hud' }
        sprite.'ui/tiles' = { grid = [8, 8], scale = 2 }";
    let atlas = with_page(&[("ui.xml", sheet), ("atlas.toml", settings)]).build();
    assert_eq!(atlas.constants(), ["HUD_TILES_0", "HUD_TILES_1"]);
    assert_eq!(atlas.symbols.grids[0].constant, "HUD_TILES");
    let cell = atlas.region("HUD_TILES_1");
    assert_eq!((cell.size, cell.pivot), ([16, 16], [8.0, 8.0]));
    assert_eq!(cell.sampling, Sampling::Nearest);
}

#[test]
fn a_diagnostic_gives_its_file_line_message_and_help() {
    let folder = sprites("a", "rotate = true\nfiltre = 'nearest'");
    let errors = Builder::new(folder.path()).build().atlas.unwrap_err();
    assert_eq!(errors.len(), 1);
    let error = errors.into_iter().next().unwrap();
    assert!(error.file().unwrap().ends_with("/atlas.toml"));
    assert_eq!((error.line(), error.message()), (Some(2), "there is no setting `filtre` here"));
    assert_eq!(error.help(), Some("did you mean `filter`?"));
}

#[test]
fn a_syntax_error_names_its_cause() {
    for (settings, cause) in [
        ("trim = true\rdither = true", "line ends"),
        ("\nmax_pages\u{a0}= 2", "no-break"),
        ("```toml\ntrim = true\n```", "code fence"),
    ] {
        let errors = atlas_tests::Folder::new().write("atlas.toml", settings).errors();
        assert!(errors.contains(cause), "{errors}");
    }
}
