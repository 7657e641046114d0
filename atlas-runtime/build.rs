//! Tells the game's build script what this runtime can decode, as `DEP_ATLAS2D_RUNTIME_JPEG`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "jpeg") {
        println!("cargo::metadata=jpeg=1");
    }
}
