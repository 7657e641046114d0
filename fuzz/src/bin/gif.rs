#![no_main]

atlas_fuzz::target!("b.gif", b"");
