//! Cells that do not fill their image.

use atlas_build::Bitmap;
use atlas_tests::{Folder, art};

use crate::{balls, cells, settings};

#[test]
fn a_sheet_that_is_padded_to_a_power_of_two_keeps_its_cells() {
    let mut sheet = Bitmap::new([128, 64]);
    for (row, count) in (0..).zip([7, 4, 6]) {
        sheet.copy_from(&balls([17, 19], count), [0, 0, 17 * count, 19], [0, 19 * row]);
    }
    let folder = Folder::new();
    folder.png("hero.png", &sheet);
    assert!(settings(&folder).contains("\ngrid = [17, 19] # 7x3 cells"));
}

#[test]
fn a_padded_row_has_as_much_room_below_as_above() {
    let folder = Folder::new();
    folder.png("hero.png", &art::padded(&balls([19, 19], 6), [0, 0, 14, 13]));
    settings(&folder);
    assert_eq!(cells(&folder)["hero.png"], [19, 19]);
}

#[test]
fn a_strip_may_have_a_margin() {
    let folder = Folder::new();
    folder.png("hero.png", &art::padded(&balls([18, 18], 6), [3; 4]));
    let written = settings(&folder);
    assert!(written.ends_with("\ngrid = [18, 18] # 6x1 cells, from the pixels\nmargin = 3\n"));
}
