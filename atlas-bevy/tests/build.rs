//! Compiles the atlases of the tests, from generated art.

#[path = "src/art.rs"]
#[expect(dead_code, unreachable_pub, reason = "the library uses the rest")]
mod art;

use std::path::PathBuf;
use std::{env, fs};

use atlas_build::Builder;

fn main() {
    let mut builder = Builder::new("assets").file("sans.ttf", dejavu::sans::regular());
    for (name, art) in art::all() {
        builder = builder.file(format!("{name}.png"), art.png());
    }
    builder.compile();

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let write = |path: &str, bytes: &[u8]| {
        let path = out.join(path);
        if fs::read(&path).ok().as_deref() != Some(bytes) {
            fs::create_dir_all(path.parent().expect("a folder"))
                .and_then(|()| fs::write(path, bytes))
                .expect("it is writable");
        }
    };
    (0..art::CROWD)
        .for_each(|index| write(&format!("crowd/{index:04}a.png"), &art::crowd(index).png()));
    Builder::new(out.join("crowd")).name("crowd").compile();

    write("live/ship.png", &art::noise([4, 4], 1).png());
    write("live/map.tmx", art::live_map(1).as_bytes());
    write("live/atlas.toml", b"filter = 'nearest'\ninclude = ['map.tmx']");
    Builder::new(out.join("live")).name("live").compile();
}
