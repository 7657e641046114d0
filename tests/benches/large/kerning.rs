//! What all of Lato costs a build script, and what one more character does.

use atlas_tests::{Folder, corpus};

use crate::cost;

pub(crate) fn measure() {
    let (assets, out) = (Folder::new(), Folder::new());
    assets.copy(&corpus("fonts/lato/Lato-Regular.ttf"), "lato.ttf");
    let [cold, added] = ["'U+0020-U+0055', 'U+0057-U+FFFF'", "'U+0020-U+FFFF'"].map(|ranges| {
        assets.write("atlas.toml", format!("font.lato.ranges = [{ranges}]"));
        cost::script(&assets, &out).seconds
    });
    println!("Lato without V takes {cold:.1} s, and adding V {added:.1} s: {:.2}x.", added / cold);
}
