#![no_main]

atlas_fuzz::target!("b.ttf", b"");
