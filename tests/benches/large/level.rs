//! A level of 30 MB of JSON beside a sprite.

use atlas_tests::{Folder, art};

use crate::cost;

pub(crate) fn measure() {
    let (assets, out) = (Folder::new(), Folder::new());
    assets.png("hero.png", &art::noise([16, 16], 0));
    let without = cost::script(&assets, &Folder::new());
    let tile = r#"{"px":[128,256],"src":[16,32],"f":0,"t":17}"#;
    let level = format!(
        r#"{{"layers":[{{"tiles":[{}]}}]}}"#,
        vec![tile; 30_000_000 / (tile.len() + 1)].join(",")
    );
    assets.write("level.json", &level);
    for build in ["first", "next"] {
        let with = cost::script(&assets, &out);
        println!(
            "The level adds {:.2} s to the {build} build, and {:.2}x its size to the memory.",
            with.seconds - without.seconds,
            (with.megabytes - without.megabytes) * 1e6 / level.len() as f64
        );
    }
}
