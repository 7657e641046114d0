//! Settings that have no effect.

use std::cell::RefCell;

use atlas_build::Builder;
use atlas_tests::{Folder, Packed, art};
use insta::assert_snapshot;

fn warnings(settings: &str) -> String {
    thread_local!(static PRINTED: RefCell<String> = RefCell::default());
    let folder = Folder::new();
    folder.png("a.png", &art::noise([4, 2], 1)).png("b.png", &art::noise([4, 2], 2));
    folder.write("atlas.toml", settings);
    Packed::build(&Builder::new(folder.path()).on_warning(|warning| {
        PRINTED.with_borrow_mut(|printed| *printed += &format!("{warning}\n"));
    }));
    PRINTED.take().replace(&*folder.path().to_string_lossy(), "assets")
}

#[test]
fn each_idle_key_is_pointed_at() {
    assert_snapshot!(warnings(
        "dither = true\n[sprite.a]\npivot = [1, 1]\nrows = ['idle']\nlayers = true\n\
         properties.mass = 1\n[sprite.'*']\npivot = [0, 1]\nproperties.mass = 2\n\
         [font.hud]\nfile = 'b.png'\ngrid = [2, 2]\nchars = 'ab'\nsize = 9\ndistance_range = 2"
    ));
}

#[test]
fn a_key_that_takes_effect_anywhere_is_left_alone() {
    let settings = "palette = 16\ndither = true\nfilter = 'nearest'\n\
        sprite.'*' = { pivot = [0, 1], rows = ['idle'] }\n\
        sprite.a = { pivot = [1, 1], filter = 'linear', frames = 2 }\nanimation.a.fps = 5";
    assert_eq!(warnings(settings), "");
}
