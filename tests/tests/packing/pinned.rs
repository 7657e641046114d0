//! The bytes of one varied atlas, so that no change to the build alters its result unnoticed.

use std::num::NonZero;

use atlas_build::{Builder, Effort};
use atlas_tests::aseprite::{Aseprite, Direction, Layer, SliceKey};
use atlas_tests::{Folder, art, repository};

const SHEET: &str = r#"<TextureAtlas imagePath="ui.png">
    <SubTexture name="ok" x="0" y="0" width="9" height="7"/>
    <SubTexture name="spin1" x="10" y="1" width="6" height="5" rotated="true"/>
    <SubTexture name="spin2" x="17" y="2" width="5" height="6"/>
</TextureAtlas>"#;

const SETTINGS: &str = "
    sprite.tiles = { grid = [8, 8], filter = 'nearest' }
    sprite.panel = { nine_patch = [2, 3, 4, 1], pivot = [0.5, 1.0], scale = 2, filter = 'nearest' }
    sprite.ui.rename = 'hud'
    animation.shimmer = { frames = ['tiles'], fps = 12, next = 'hero/jump' }
    font.sans = { chars = 'AVfix', size = 14, outline = { width = 1 } }
";

fn varied() -> Folder {
    let key = SliceKey { bounds: [1, 1, 3, 2], ..SliceKey::default() };
    let hero = Aseprite::new([8, 6], &[100, 50])
        .layer(Layer::default())
        .cel(0, 0, [0, 0], &art::noise([8, 6], 1))
        .cel(1, 0, [2, 1], &art::lace([5, 4], 2))
        .tag("jump", [0, 1], Direction::Forward, 1)
        .slice("muzzle", &[key]);
    let folder = Folder::new();
    for (name, bitmap) in art::samples() {
        folder.png(&format!("loose/{name}.png"), &bitmap);
    }
    folder
        .write("atlas.toml", SETTINGS)
        .write("hero.aseprite", hero.to_bytes())
        .write("sans.ttf", dejavu::sans::regular())
        .write("ui.xml", SHEET)
        .png("ui.png", &art::lace([24, 8], 3))
        .png("tiles.png", &art::lace([24, 16], 4))
        .png("panel.png", &art::noise([9, 9], 5))
        .png("blocks.png", &art::font_page())
        .copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), "blocks.fnt");
    folder
}

/// 64-bit FNV-1a.
fn hash(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}

/// A change that is meant to alter the blob updates these figures, and says why.
#[test]
fn the_blob_keeps_its_length_and_hash() {
    let folder = varied();
    let builder = Builder::new(folder.path()).threads(NonZero::<usize>::MIN);
    let builds = [
        builder.clone().effort(Effort::Quick),
        builder.clone().effort(Effort::Best),
        builder.effort(Effort::Quick).settings("max_size = 96\nmax_pages = 16\nignore = ['wide']"),
    ];
    let found = builds.map(|builder| {
        let blob = builder.build().atlas.unwrap_or_else(|errors| panic!("{errors}")).blob();
        (blob.len(), hash(&blob))
    });
    assert_eq!(
        found,
        [
            (57_741, 0x3216_8e2b_7f89_e4e0),
            (21_338, 0xb4e9_2a1b_6619_d5a3),
            (53_845, 0xda09_ea4d_d974_0625)
        ]
    );
}
