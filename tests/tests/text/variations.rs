//! Variable fonts.

use atlas_tests::truetype::{TrueType, rectangle, words};

use crate::{baked, folder_of};

/// Its axes `wght` and `wdth` run from 100 to 1,100, and start at 100. At 16 pixels its letters are
/// a pixel wide, and one more for each 100 of weight.
fn font(instance: &str, weight: i32) -> TrueType {
    let axis = |tag: &[u8]| [tag, &words(&[100, 0, 100, 0, 1100, 0, 0, 256])].concat();
    let header = words(&[1, 0, 16, 2, 2, 20, 1, 12]);
    let axes = [header, axis(b"wght"), axis(b"wdth"), words(&[256, 0, weight, 0, 100, 0])];
    let name = Vec::from_iter(instance.bytes().map(i32::from));
    let names = [&[0, 1, 18, 3, 1, 0x409, 256, 2 * name.len() as i32, 0][..], &name];
    // All points, in one run of words for x and one of zeros for y.
    let deltas = [vec![0, 0x47], words(&[0, 0, 1000, 1000, 0, 0, 0, 0]), vec![0x87, 0]].concat();
    let stem = [words(&[1, 12, 19, 0xa000, 0x4000, 0]), deltas].concat();
    let header = words(&[1, 0, 2, 0, 0, 0, 4, 0, 0, 30, 0, 0, 16, 16, 16]);
    TrueType::new("ABC", &vec![vec![rectangle([0, 0, 100, 500])]; 3])
        .table(b"fvar", axes.concat())
        .table(b"name", words(&names.concat()))
        .table(b"gvar", [header, stem].concat())
}

#[test]
fn a_font_starts_from_regular_and_each_axis_that_is_set_wins() {
    for (instance, axes, width) in [
        ("Regular", "", 5),
        ("Regular", "axes.wdth = 200", 5),
        ("Regular", "axes.wght = 100", 1),
        ("Medium", "", 4),
    ] {
        let (ink, _) = baked(&font(instance, 500), &format!("size = 16\n{axes}"), 'A');
        assert_eq!(ink.size(), [width, 5], "{instance} {axes}");
    }
}

/// `AC` and `BC` have the same record, byte for byte: -100, and an offset to the index of a delta.
/// But the offsets count from different places, and the deltas are -200 and -400.
#[test]
fn pairs_that_share_an_amount_vary_apart() {
    let scripts = [words(&[1]), b"DFLT".to_vec(), words(&[8, 4, 0, 0, 0xffff, 1, 0])];
    let features = [words(&[1]), b"kern".to_vec(), words(&[8, 0, 1, 0])];
    let lookup = words(&[1, 4, 2, 0, 1, 8, 1, 14, 0x44, 0, 2, 22, 36, 1, 2, 1, 2]);
    let sets = [0, 1].map(|delta| words(&[1, 3, -100, 8, 0, delta, 0x8000]));
    let positions =
        [words(&[1, 0, 10, 30, 44]), scripts.concat(), features.concat(), lookup, sets.concat()];
    let header = [1, 3, 0, 0, 0, 0, 0, 0, 18, 1, 0, 12, 1, 0, 28];
    let deltas = [&header[..], &[2, 1, 0, 0x4000, 0x4000, 0, 0, 0], &[2, 1, 1, 0, -200, -400]];
    let font = font("Regular", 600)
        .table(b"GPOS", positions.concat())
        .table(b"GDEF", words(&deltas.concat()));
    for (axes, [first, second]) in
        [("axes.wght = 100", [-1.0, -1.0]), ("", [-2.0, -3.0]), ("axes.wght = 1100", [-3.0, -5.0])]
    {
        let atlas = folder_of(&font, &format!("size = 16\n{axes}")).build();
        assert_eq!(
            atlas.kerning(atlas.font("F")),
            [('A', 'C', first), ('B', 'C', second)],
            "{axes}"
        );
    }
}
