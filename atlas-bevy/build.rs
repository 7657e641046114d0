//! Tells the game's build script to make pages that Bevy can draw, and what the runtime can decode.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=plain=1");
    if std::env::var_os("DEP_ATLAS2D_RUNTIME_JPEG").is_some() {
        println!("cargo::metadata=jpeg=1");
    }
}
