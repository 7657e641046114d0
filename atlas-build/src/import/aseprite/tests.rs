//! Tiny indexed files, for rules that real files seldom show.

use miniz_oxide::deflate::compress_to_vec_zlib;

use super::*;

const GROUPS_BLEND: u16 = 2;
const HIDDEN: u16 = 0;
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 1 | 8;
const REFERENCE: u16 = 1 | 64;
const IMAGE: u16 = 0;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn longs(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn section(kind: u16, fields: &[Vec<u8>]) -> Vec<u8> {
    let body = fields.concat();
    [longs(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

fn file([width, height]: [u16; 2], flags: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xA5E0, frames.len() as u16, width, height, 8, flags | 1]);
    bytes.resize(128, 0);
    for chunks in frames {
        let head = words(&[chunks.len() as u16, 100, 0, 0, 0]);
        bytes.extend(section(0xF1FA, &[head, chunks.concat()]));
    }
    bytes
}

/// Shades of red, from index 0 on.
fn palette(reds: &[u8]) -> Vec<u8> {
    let entries = reds.iter().flat_map(|&red| [0, 0, red, 0, 0, 255]).collect();
    let count = reds.len() as u32;
    section(0x2019, &[longs(&[count, 0, count - 1, 0, 0]), entries])
}

fn layer(flags: u16, kind: u16, level: u16, opacity: u16) -> Vec<u8> {
    section(0x2004, &[words(&[flags, kind, level, 0, 0, 0, opacity, 0, 0, 0, 0])])
}

fn cel(layer: u16, kind: u16, z_index: i16, content: &[Vec<u8>]) -> Vec<u8> {
    let head = [words(&[layer, 0, 0]), vec![255], words(&[kind, z_index as u16]), vec![0; 5]];
    section(0x2005, &[head.concat(), content.concat()])
}

fn dot(layer: u16, z_index: i16, color: u8) -> Vec<u8> {
    cel(layer, 0, z_index, &[words(&[1, 1]), vec![color]])
}

/// The red and alpha of every pixel that trimming leaves, frame after frame.
fn pixels(bytes: &[u8]) -> Vec<[u8; 2]> {
    let (pictures, _) = read(bytes, &PixelBudget::default()).unwrap();
    let pixels = pictures.iter().flat_map(|picture| picture.ink.pixels());
    pixels.map(|&[red, _, _, alpha]| [red, alpha]).collect()
}

fn error(bytes: &[u8]) -> String {
    read(bytes, &PixelBudget::default()).map(drop).unwrap_err().to_string()
}

/// Two opaque dots in a group, of which 20 is on top.
fn group(flags: u16, opacity: u16) -> Vec<Vec<u8>> {
    let child = layer(VISIBLE, IMAGE, 1, 255);
    let layers = vec![layer(flags, GROUP, 0, opacity), child.clone(), child];
    [layers, vec![palette(&[0, 10, 20]), dot(1, 0, 1), dot(2, 0, 2)]].concat()
}

#[test]
fn a_group_has_opacity_only_if_the_header_says_so() {
    assert_eq!(pixels(&file([1, 1], 0, &[&group(VISIBLE, 51)])), [[20, 255]]);
    assert_eq!(pixels(&file([1, 1], GROUPS_BLEND, &[&group(VISIBLE, 51)])), [[20, 51]]);
}

#[test]
fn hidden_groups_and_reference_layers_are_left_out() {
    for flags in [0, GROUPS_BLEND] {
        assert!(pixels(&file([1, 1], flags, &[&group(HIDDEN, 255)])).is_empty());
    }
    let reference = [palette(&[0, 10]), layer(REFERENCE, IMAGE, 0, 255), dot(0, 0, 1)];
    assert!(pixels(&file([1, 1], 0, &[&reference])).is_empty());
}

#[test]
fn a_z_index_moves_a_cel_past_its_neighbour() {
    let raised = [dot(1, 1, 1), dot(2, 0, 2)];
    let lowered = [dot(1, 0, 1), dot(2, -1, 2)];
    let bytes = file([1, 1], 0, &[&group(VISIBLE, 255), &raised, &lowered]);
    assert_eq!(pixels(&bytes), [[20, 255], [10, 255], [10, 255]]);
}

#[test]
fn a_z_index_counts_the_layers_of_a_hidden_group_unless_groups_blend() {
    for (header, flags, z_index, expected) in
        [(0, HIDDEN, 2, 20), (0, HIDDEN, 3, 10), (0, VISIBLE, 2, 20), (GROUPS_BLEND, HIDDEN, 2, 10)]
    {
        let [plain, child] = [0, 1].map(|level| layer(VISIBLE, IMAGE, level, 255));
        let layers = [plain.clone(), layer(flags, GROUP, 0, 255), child, plain];
        let cels = [palette(&[0, 10, 20]), dot(0, z_index, 1), dot(3, 0, 2)];
        let frame = [&layers[..], &cels].concat();
        assert_eq!(pixels(&file([1, 1], header, &[&frame])), [[expected, 255]]);
    }
}

#[test]
fn no_cel_sinks_below_the_background() {
    let layers = [layer(BACKGROUND, IMAGE, 0, 255), layer(VISIBLE, IMAGE, 0, 255)];
    let frame = [&layers[..], &[palette(&[0, 10, 20]), dot(0, 0, 1), dot(1, -5, 2)]].concat();
    assert_eq!(pixels(&file([1, 1], 0, &[&frame])), [[20, 255]]);
}

#[test]
fn the_transparent_index_is_a_colour_on_the_background_only() {
    for (flags, expected) in [(BACKGROUND, vec![[7, 255]]), (VISIBLE, vec![])] {
        let frame = [palette(&[7]), layer(flags, IMAGE, 0, 255), dot(0, 0, 0)];
        assert_eq!(pixels(&file([1, 1], 0, &[&frame])), expected);
    }
}

#[test]
fn a_linked_cel_takes_the_palette_of_its_own_frame() {
    let link = cel(0, 1, 0, &[words(&[0])]);
    let first = [palette(&[0, 10]), layer(VISIBLE, IMAGE, 0, 255), dot(0, 0, 1)];
    let bytes = file([1, 1], 0, &[&first, &[palette(&[0, 99]), link.clone()], &[link]]);
    assert_eq!(pixels(&bytes), [[10, 255], [99, 255], [99, 255]]);
}

#[test]
fn tiles_flip() {
    let [x, y, diagonal] = [1 << 31, 1 << 30, 1 << 29];
    let tiles = compress_to_vec_zlib(&[0, 0, 0, 0, 1, 2, 3, 4], 1);
    let head = [longs(&[0, 6, 2]), words(&[2, 2]), vec![0; 18], longs(&[tiles.len() as u32])];
    let tileset = section(0x2023, &[head.concat(), tiles]);
    let cases = [
        (0, [1, 2, 3, 4]),
        (x, [2, 1, 4, 3]),
        (y, [3, 4, 1, 2]),
        (diagonal, [1, 3, 2, 4]),
        (diagonal | x, [3, 1, 4, 2]),
    ];
    for (flips, expected) in cases {
        let cells = compress_to_vec_zlib(&longs(&[1 | flips]), 1);
        let masks = longs(&[diagonal - 1, x, y, diagonal]);
        let map = cel(0, 3, 0, &[words(&[1, 1, 32]), masks, vec![0; 10], cells]);
        let frame =
            [palette(&[0, 1, 2, 3, 4]), tileset.clone(), layer(VISIBLE, TILEMAP, 0, 255), map];
        assert_eq!(pixels(&file([2, 2], 0, &[&frame])), expected.map(|red| [red, 255]));
    }
}

#[test]
fn damage_is_an_error() {
    let image = layer(VISIBLE, IMAGE, 0, 255);
    let overlong = compress_to_vec_zlib(&[1; 1000], 1);
    let cases = [
        (dot(1, 0, 1), "a layer that does not exist"),
        (cel(0, 1, 0, &[words(&[0])]), "linked to one that does not exist"),
        (cel(0, 2, 0, &[words(&[1, 1]), overlong]), "cannot be decoded"),
        (layer(VISIBLE, IMAGE, 1, 255), "a group that does not exist"),
    ];
    for (chunk, reason) in cases {
        assert!(error(&file([1, 1], 0, &[&[image.clone(), chunk]])).contains(reason), "{reason}");
    }
    let whole = file([1, 1], 0, &[&group(VISIBLE, 255)]);
    for length in 0..whole.len() {
        assert!(error(&whole[..length]).contains("ends too early"));
    }
}

#[test]
fn many_large_frames_are_refused_before_any_is_drawn() {
    let empty: &[Vec<u8>] = &[];
    assert!(error(&file([16_000, 16_000], 0, &[empty; 5])).contains("more than"));
}
