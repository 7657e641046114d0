//! The build script's side of Cargo: its variables, its directives and `OUT_DIR`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use std::{env, fs, process};

use atlas_format::stamps::{self, Source, Stamps};
use atlas_format::symbols;

use crate::builder::Builder;
use crate::discover::origins::origins;
use crate::layout::pack::Effort;
use crate::out_dir::{is_announced, unwritable, write, write_atlas};
use crate::run::cache::Cache;
use crate::run::diagnostic::{Diagnostic, Diagnostics};

impl Builder {
    /// Builds the atlas into `OUT_DIR`, and tells Cargo when to do it again.
    ///
    /// If anything is wrong, this prints every problem and ends the build script with a failure.
    pub fn compile(self) {
        if let Err(diagnostics) = try_compile(self) {
            // With standard error closed there is nobody to tell, and the status still fails the build.
            let _ = writeln!(io::stderr(), "{diagnostics}");
            process::exit(1);
        }
    }
}

fn try_compile(mut builder: Builder) -> Result<(), Diagnostics> {
    let out_dir = env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
        Diagnostic::new("`compile` was called outside a build script")
            .with_help("call it from build.rs, or use `Builder::build`")
    })?;
    claim_name(&builder.name)?;
    let started = SystemTime::now();
    builder.threads = builder.threads.or_else(|| env::var("NUM_JOBS").ok()?.parse().ok());

    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    builder.effort.get_or_insert(if is_release { Effort::Best } else { Effort::Quick });

    builder.defers_paintings = true;
    builder.is_plain |= is_announced("PLAIN");
    builder.on_warning = |warning| println!("cargo:warning={}", warning.one_line());

    for caller in &builder.callers {
        let read = origins(caller, &builder.extra_files);
        builder.extra_inputs.extend(read.into_iter().map(|path| (path, None)));
    }

    let cache_path = out_dir.join(format!("{}.cache", builder.name));
    let mut cache = Cache::load(&cache_path);
    let (output, reach) = builder.build_for_watcher(&mut cache);
    // A cache that could not be written costs the next build time, and nothing else.
    let _ = cache.save(&cache_path);
    drop(cache);
    for input in &output.inputs {
        watch(input)?;
    }
    let (mut atlas, sources) = (output.atlas?, reach.sources.with_folders(&output.inputs));
    write_stamps(&stamps::path(&out_dir, &builder.name), sources, started)?;
    join_alarm(&out_dir)?;
    let tables_hash = write_atlas(&out_dir, &builder, &mut atlas)?;
    let symbols = atlas.symbols.write();
    write(&symbols::symbols_path(&out_dir, &builder.name), &symbols)?;

    let (variable, symbols_hash) = (symbols::variable(&builder.name), crc32fast::hash(&symbols));
    println!("cargo:rustc-env={variable}={symbols_hash:08x}{tables_hash:08x}");
    write(&out_dir.join(symbols::recipe_file(&builder.name)), &builder.recipe(&cache_path))?;
    Ok(())
}

fn write_stamps(path: &Path, sources: Vec<Source>, started: SystemTime) -> Result<(), Diagnostic> {
    let earlier = fs::read(path).ok().and_then(|bytes| Stamps::read(&bytes));
    let stamps = Stamps::new(sources, started, earlier.as_ref());
    write_backdated(path, &stamps.write())?;
    watch(path)
}

/// Links to the alarm of another build of this package, or makes the first.
fn join_alarm(out_dir: &Path) -> Result<(), Diagnostic> {
    let path = stamps::alarm_path(out_dir);
    let link = |other: PathBuf| fs::hard_link(stamps::alarm_path(&other), &path).is_ok();
    if !path.exists() && !out_dirs_beside(out_dir).is_some_and(|mut others| others.any(link)) {
        write_backdated(&path, &[])?;
    }
    watch(&path)
}

/// An `OUT_DIR` is `PROFILE/build/PACKAGE-HASH/out`, or in Cargo's newer layout `PACKAGE/HASH/out`
/// there. Cargo promises neither, but the only loss is that a stale atlas stops more than one build.
fn out_dirs_beside(out_dir: &Path) -> Option<impl Iterator<Item = PathBuf>> {
    let children = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let units = out_dir.parent()?.parent()?;
    let profile = units.ancestors().take(2).find(|folder| folder.ends_with("build"))?.parent()?;
    let within = units.strip_prefix(profile).ok()?;
    let profiles = children(profile.parent()?);
    let units = profiles.flat_map(move |profile| children(&profile.path().join(within)));
    Some(units.map(|unit| unit.path().join("out")))
}

/// Cargo is to notice what the macro does to this file, and not that it was written.
fn write_backdated(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    /// After 1980, where FAT's time begins.
    const LONG_AGO: Duration = Duration::from_secs(1_000_000_000);
    let save = || {
        let mut file = fs::File::create(path)?;
        file.write_all(bytes)?;
        file.set_modified(SystemTime::UNIX_EPOCH + LONG_AGO)
    };
    save().map_err(|error| unwritable(path, &error))
}

fn watch(path: &Path) -> Result<(), Diagnostic> {
    // The single colon also works for packages that declare a Rust older than 1.77.
    println!("cargo:rerun-if-changed={}", directive_path(path)?);
    Ok(())
}

/// Keeps a second atlas from overwriting the first.
fn claim_name(name: &str) -> Result<(), Diagnostic> {
    static TAKEN: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
    if name.is_empty() || !name.bytes().all(allowed) {
        return Err(Diagnostic::new(format!("{name:?} cannot name an atlas"))
            .with_help("use lower-case ASCII letters, digits and `_`"));
    }
    let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
    if taken.iter().any(|other| other == name) {
        return Err(Diagnostic::new(format!("the build script compiles two atlases named {name:?}"))
            .with_help(r#"call `Builder::new(..).name("ui").compile()` for the second one, and declare it with `include_atlas!(mod ui = "ui")`"#));
    }
    taken.push(name.to_owned());
    Ok(())
}

/// Cargo reads one directive a line, and has no way to escape a path.
fn directive_path(path: &Path) -> Result<&str, Diagnostic> {
    path.to_str().filter(|text| !text.contains(char::is_control)).ok_or_else(|| {
        Diagnostic::new(format!("Cargo cannot watch {path:?}"))
            .with_help("give it a name in Unicode, without control characters")
    })
}
