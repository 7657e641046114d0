//! What repainting one sprite costs the script, beside its cold time.

use std::time::Duration;

use atlas_format::Bitmap;
use atlas_tests::{Folder, art, corpus};

use crate::cost;

const EDITS: u64 = 10;

pub(crate) fn measure() {
    let (tiles, many) = (Folder::new(), Folder::new());
    tiles.copy(&corpus("sprites/dcss"), "dcss");
    for index in 0..30_000 {
        many.png(&format!("{}/{index}a.png", index % 100), &art::lace([16, 16], index));
    }
    for (name, assets) in [("the 2,750 tiles", tiles), ("30,000 sprites", many)] {
        let (out, paint) = (Folder::new(), |picture: &Bitmap| assets.png("probe.png", picture));
        paint(&art::noise([32, 32], 0));
        // A file that has just been written is read again by the next build.
        std::thread::sleep(Duration::from_secs(1));
        let cold = cost::script(&assets, &out).seconds;
        let mean = |side: fn(u64) -> u32| {
            let edit = |seed| cost::script(paint(&art::noise([side(seed); 2], seed)), &out).seconds;
            (1..=EDITS).map(edit).sum::<f64>() / EDITS as f64
        };
        let (repaint, resize) = (mean(|_| 32), mean(|seed| 20 + seed as u32));
        println!(
            "Among {name}, a cold build takes {cold:.2} s, a repaint {repaint:.3} s (1/{:.1}), and a resize {resize:.2} s (1/{:.1}).",
            cold / repaint,
            cold / resize
        );
    }
}
