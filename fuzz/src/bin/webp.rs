#![no_main]

atlas_fuzz::target!("b.webp", b"");
