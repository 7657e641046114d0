//! Finds and reads what the build script wrote.

use std::path::Path;
use std::{env, fs};

use atlas_format::stamps::{self, Stamps};
use atlas_format::symbols::{self, DEFAULT_NAME};
use atlas_format::{Blob, Error, Symbols, Tables};

pub(crate) struct Atlas {
    pub(crate) tables: Tables,
    pub(crate) symbols: Symbols,
    /// The error to give if the assets have changed since the atlas was built.
    pub(crate) stale: Option<String>,
}

pub(crate) fn load(name: &str) -> Result<Atlas, String> {
    let (Some(out_dir), Some(_)) = (env::var_os("OUT_DIR"), env::var_os(symbols::variable(name)))
    else {
        return Err(not_built(name));
    };
    let out_dir = Path::new(&out_dir);
    let read = |path| fs::read(path).map_err(|_| unreadable(Error::Damaged));
    let blob = read(out_dir.join(symbols::blob_file(name)))?;
    let tables = Blob::read(&blob).map_err(unreadable)?.tables;
    let symbols =
        Symbols::read(&read(symbols::symbols_path(out_dir, name))?).map_err(unreadable)?;
    Ok(Atlas { tables, symbols, stale: stale(out_dir, name) })
}

/// Deletes the stamps if they are out of date, so that Cargo runs the build script the next time.
fn stale(out_dir: &Path, name: &str) -> Option<String> {
    let stamps_path = &stamps::path(out_dir, name);
    let package = env::var_os("CARGO_MANIFEST_DIR")?;
    let what = if stamps_path.exists() {
        let stamps = Stamps::read(fs::read(stamps_path).ok()?)?;
        let changed = stamps.unnoticed_change(Path::new(&package))?;
        // Without this, each of the package's other builds would have to find the change for itself.
        let _ = fs::write(stamps::alarm_path(out_dir), changed);
        format!("`{changed}`")
    } else {
        // Another target of this package has just found the change.
        "an asset".to_owned()
    };
    let remedy = match fs::remove_file(stamps_path) {
        Err(_) if stamps_path.exists() => "touch build.rs, and build again",
        _ => "build again; the atlas will then be up to date",
    };
    Some(format!("the atlas is stale: {what} has changed without Cargo noticing\nhelp: {remedy}"))
}

fn not_built(name: &str) -> String {
    let (what, call) = match name {
        DEFAULT_NAME => ("an atlas".to_owned(), r#"atlas_build::compile("assets")"#.to_owned()),
        _ => (
            format!("an atlas named {name:?}"),
            format!(r#"atlas_build::Builder::new("assets").name({name:?}).compile()"#),
        ),
    };
    format!(
        "the build script did not compile {what}\n\
         help: add `atlas2d-build` to [build-dependencies] and call `{call}` in build.rs"
    )
}

fn unreadable(error: Error) -> String {
    let remedy = match error {
        Error::Version(_) => "use the same version of `atlas2d-build` and `atlas2d-runtime`",
        Error::Damaged => "run `cargo clean` and build again",
    };
    format!("cannot read the compiled atlas: {error}\nhelp: {remedy}")
}
