//! Passes on what the runtime can decode. Cargo tells only the packages that depend on it directly.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("DEP_ATLAS2D_RUNTIME_JPEG").is_some() {
        println!("cargo::metadata=jpeg=1");
    }
}
