//! The `cut` setting.

use std::collections::BTreeSet;
use std::panic;

use atlas_build::{Builder, Effort, Format};
use atlas_format::{Bitmap, Orientation};
use atlas_tests::{Folder, Packed, art, corpus, repository};

fn folder_of(images: &[Bitmap]) -> Folder {
    let folder = Folder::new();
    for (index, image) in images.iter().enumerate() {
        folder.png(&format!("s{index:02}x.png"), image);
    }
    folder
}

fn build(folder: &Folder, settings: &str) -> Packed {
    Packed::build(&Builder::new(folder.path()).settings(settings).effort(Effort::Quick))
}

fn area(atlas: &Packed) -> usize {
    atlas.pages.iter().map(|page| page.pixels().len()).sum()
}

/// A corner of noise, whose other three quarters repeat its last column and row.
fn panel(side: u32, seed: u64) -> Bitmap {
    let corner = art::noise([6, 6], seed);
    Bitmap::from_fn([side, side - 3], |[x, y]| corner.pixel([x.min(5), y.min(5)]))
}

/// Rectangles of noise, stripes, flat colour and holes, laid over one another.
fn collage(random: &mut fastrand::Rng) -> Bitmap {
    let size = [random.u32(1..50), random.u32(1..50)];
    let mut image = Bitmap::new(size);
    for _ in 0..random.u32(1..6) {
        let corner = size.map(|side| random.u32(..side) * random.u32(..2));
        let [width, height] = [0, 1].map(|axis| random.u32(1..=size[axis] - corner[axis]));
        let (source, kind) = (art::lace(size, random.u64(..3)), random.usize(..5));
        let patch = Bitmap::from_fn([width, height], |[x, y]| {
            [[x, y], [0, y], [x, 0], [0, 0]].get(kind).map_or([0; 4], |&it| source.pixel(it))
        });
        image.copy_from(&patch, [0, 0, width, height], corner);
    }
    image
}

/// Each texel that a piece holds, its border lines too, is the one that the whole sprite has there.
fn assert_exact(atlas: &Packed, whole: &Packed) {
    for (index, sprite) in atlas.tables.sprites.iter().enumerate() {
        let (region, original) = (atlas.tables.regions[index], whole.tables.regions[index]);
        let page = &atlas.pages[usize::from(region.page)];
        let constant = &atlas.symbols.sprites[index].constant;
        assert!(atlas.sprite(constant) == whole.pixels(original), "{}", sprite.name);
        if !region.is_cut {
            continue;
        }
        let [x, y, width, height] = original.rect.map(u32::from);
        let cell =
            whole.pages[usize::from(original.page)].crop([x - 1, y - 1, width + 2, height + 2]);
        let expected = original.orientation.inverse().apply(&cell);
        let reversed: Vec<_> = sprite.pieces.iter().rev().copied().collect();
        for pieces in [&sprite.pieces, &reversed] {
            assert!(region.assemble(pieces, page) == expected, "{}", sprite.name);
        }
    }
}

#[test]
fn any_art_is_exact_and_no_larger_in_four_quads_a_sprite() {
    let mut random = fastrand::Rng::with_seed(18);
    let packings = [
        "",
        "rotate = false\nmerge_mirrored = false",
        "share_gutters = false",
        "power_of_two = true",
        "max_size = 60\nmax_pages = 30",
    ];
    for packing in packings.iter().cycle().take(20) {
        let mut images: Vec<Bitmap> = (0..24).map(|_| collage(&mut random)).collect();
        images.extend(Orientation::all().map(|turn| turn.apply(&images[0])).collect::<Vec<_>>());
        let folder = folder_of(&images);
        let [whole, cut] =
            [false, true].map(|cut| build(&folder, &format!("cut = {cut}\n{packing}")));
        assert_exact(&cut, &whole);
        assert!(area(&cut) <= area(&whole) && cut.pages.len() <= whole.pages.len(), "{packing}");
        assert!(cut.quads_per_sprite() <= 4.0);
        assert!(cut.tables.sprites.iter().all(|sprite| sprite.pieces.len() <= 9));
        assert!(packing.contains("two") || area(&cut) < area(&whole), "{packing}");
    }
}

/// Walks the outline of each piece. Returns how many corners are shared by two pieces or more.
fn assert_no_junction(atlas: &Packed) -> usize {
    let mut shared = 0;
    for sprite in &atlas.tables.sprites {
        let (mut corners, mut along_sides) = (BTreeSet::new(), BTreeSet::new());
        for [left, top, right, bottom] in sprite.pieces.iter().map(|piece| piece.lines) {
            assert!(left < right && top < bottom, "{}", sprite.name);
            for corner in [[left, top], [right, top], [left, bottom], [right, bottom]] {
                shared += usize::from(!corners.insert(corner));
            }
            along_sides.extend((left + 1..right).flat_map(|x| [[x, top], [x, bottom]]));
            along_sides.extend((top + 1..bottom).flat_map(|y| [[left, y], [right, y]]));
        }
        assert!(corners.is_disjoint(&along_sides), "{}: {:?}", sprite.name, sprite.pieces);
    }
    shared
}

#[test]
fn no_corner_of_a_piece_lies_inside_the_side_of_another() {
    for seed in 0..10 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut images: Vec<Bitmap> = (0..24).map(|_| collage(&mut random)).collect();
        images.extend(Orientation::all().map(|turn| turn.apply(&images[0])).collect::<Vec<_>>());
        assert!(assert_no_junction(&build(&folder_of(&images), "cut = true")) > 0, "seed {seed}");
    }
}

#[test]
fn equal_and_mirrored_pieces_are_stored_once() {
    let ends = art::noise([12, 20], 1);
    let bar = |width: u32| {
        Bitmap::from_fn([width, 20], |[x, y]| ends.pixel([x.min(width - 1 - x).min(11), y]))
    };
    let atlas = build(&folder_of(&[bar(90), bar(140)]), "cut = true");
    let pieces = atlas.tables.sprites.iter().flat_map(|sprite| &sprite.pieces);
    let sizes: BTreeSet<_> =
        pieces.map(|piece| (piece.rect[2] * piece.rect[3], piece.rect)).collect();
    assert_eq!(sizes.iter().map(|(texels, _)| *texels).collect::<Vec<_>>(), [22, 13 * 22]);
}

#[test]
fn only_what_may_be_cut_and_gains_by_it_is() {
    let folder = folder_of(&[1, 2, 3, 4, 4, 5].map(|seed| panel(60, seed)));
    folder.png("s06x.png", &art::noise([40, 40], 1)).png("blocks.png", &art::font_page());
    folder.copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), "blocks.fnt");
    let cut_ones = |settings: &str| -> Vec<usize> {
        let regions = build(&folder, settings).0.tables.regions;
        (0..regions.len()).filter(|&index| regions[index].is_cut).collect()
    };
    assert_eq!(cut_ones(""), [0; 0]);
    assert_eq!(cut_ones("sprite.s01x.cut = true"), [1]);
    assert_eq!(cut_ones("cut = true"), [0, 1, 2, 3, 4, 5]);
    let exceptions = "cut = true\n[sprite]\ns00x.smooth = true\ns01x.nine_patch = [6, 6, 1, 1]\ns04x.cut = false";
    assert_eq!(cut_ones(exceptions), [2, 5]);
    assert_eq!(cut_ones("cut = true\nsprite.s00x.standalone = true"), [1, 2, 3, 4, 5]);
    assert_eq!(cut_ones("cut = true\npalette = 16\ndither = true"), [0; 0]);
}

#[test]
fn whether_a_sprite_has_a_rectangle_depends_on_its_own_settings_alone() {
    // The first is cut, the second equals one that must stay whole, and the third gains nothing.
    let mut images = [1, 2, 0, 2, 3].map(|seed| panel(60, seed));
    images[2] = art::noise([9, 9], 1);
    let settings = "cut = true\n[sprite]\ns03x.cut = false\ns04x.smooth = true";
    let atlas = build(&folder_of(&images), settings);
    let are_cut = Vec::from_iter(atlas.tables.regions.iter().map(|region| region.is_cut));
    assert_eq!(are_cut, [true, false, false, false, false]);

    let refusals = atlas.runtime().sprites().map(|(_, sprite)| {
        let rect = panic::catch_unwind(panic::AssertUnwindSafe(|| sprite.rect()));
        let orientation = panic::catch_unwind(panic::AssertUnwindSafe(|| sprite.orientation()));
        [rect.is_err(), orientation.is_err()]
    });
    assert_eq!(Vec::from_iter(refusals), [true, true, true, false, false].map(|it| [it; 2]));
}

#[test]
fn a_palette_gives_both_copies_of_a_line_one_colour() {
    let images: Vec<Bitmap> = art::cuttable().into_iter().map(|(_, image)| image).collect();
    let atlas = build(&folder_of(&images), "cut = true\npalette = 16");
    assert!(atlas.quads_per_sprite() > 2.0);
    for (sprite, region) in atlas.tables.sprites.iter().zip(&atlas.tables.regions) {
        let reversed: Vec<_> = sprite.pieces.iter().rev().copied().collect();
        let page = &atlas.pages[0];
        assert!(region.assemble(&sprite.pieces, page) == region.assemble(&reversed, page));
    }
}

#[test]
fn an_animation_stays_on_one_of_several_pages() {
    let folder = Folder::new();
    for index in 0..12 {
        let noise = art::noise([22 - index / 2, 20], index.into());
        let frame = Bitmap::from_fn([60, 20], |[x, y]| noise.pixel([x.min(21 - index / 2), y]));
        folder
            .png(&format!("{}{}.png", ["a", "b", "c", "d"][index as usize % 4], index / 4), &frame);
    }
    let [whole, cut] = [false, true]
        .map(|cut| build(&folder, &format!("cut = {cut}\nmax_size = 72\nmax_pages = 9")));
    assert!((2..whole.pages.len()).contains(&cut.pages.len()));
    assert_exact(&cut, &whole);
    for animation in &cut.tables.animations {
        let pages =
            animation.frames.iter().map(|frame| cut.tables.regions[frame.sprite as usize].page);
        assert_eq!(pages.collect::<BTreeSet<_>>().len(), 1, "{}", animation.name);
    }
}

#[test]
fn the_overflow_error_says_whether_cutting_helps() {
    let folder = folder_of(&[1, 2].map(|seed| panel(50, seed)));
    insta::assert_snapshot!(folder.write("atlas.toml", "max_size = 64").errors());
    assert_eq!(build(&folder, "cut = true").pages.len(), 1);

    folder.png("a.png", &art::noise([50, 50], 1)).png("b.png", &art::noise([50, 50], 2));
    assert!(!folder.errors().contains("cut"));
    let errors = folder.write("atlas.toml", "max_size = 64\ncut = true").errors();
    assert!(errors.contains("their pieces do not fit either"), "{errors}");
}

#[test]
fn an_export_packs_whole_sprites() {
    let folder = folder_of(&[panel(60, 1)]);
    let [plain, cut] = ["", "cut = true"].map(|settings| {
        let out = Folder::new();
        let files = Builder::new(folder.path()).settings(settings).export(Format::Pixi, out.path());
        files.unwrap().iter().map(|file| std::fs::read(file).unwrap()).collect::<Vec<_>>()
    });
    assert!(plain == cut);
}

#[test]
#[ignore = "needs the corpus"]
fn real_art_is_exact() {
    for set in ["kenney-ui", "kenney-space-shooter", "kenney-iso-character", "dcss"] {
        let builder = Builder::new(corpus("sprites").join(set)).effort(Effort::Quick);
        let [whole, cut] =
            ["", "cut = true"].map(|settings| Packed::build(&builder.clone().settings(settings)));
        assert_exact(&cut, &whole);
        assert_no_junction(&cut);
        assert!(area(&cut) < area(&whole) && cut.quads_per_sprite() <= 4.0, "{set}");
    }
}
