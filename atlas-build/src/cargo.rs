//! The build script's side of Cargo: its variables, its directives and `OUT_DIR`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{env, fs, process};

use atlas_format::stamps::{self, Source, Stamps};
use atlas_format::{Page, symbols};
use serde::{Deserialize, Serialize};

use crate::builder::Builder;
use crate::layout::pack::Effort;
use crate::ledger::Ledger;
use crate::out_dir::{is_announced, unwritable, write, write_atlas};
use crate::repaint::Repainter;
use crate::run::cache::Cache;
use crate::run::diagnostic::{Diagnostic, Diagnostics};

/// Each file that is repainted reads the settings again, so a whole build is the quicker for more.
const MOST_REPAINTED: usize = 32;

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
    builder.on_warning = |warning| say(format!("cargo:warning={}", warning.one_line()));

    let paths = Paths::new(&out_dir, &builder.name);
    let recipe = builder.recipe(&paths.cache);
    let occasion = (builder.effort == Some(Effort::Best), is_announced("JPEG"));
    if repaint(&builder, &paths, &recipe, occasion, started).is_some() {
        return Ok(join_alarm(&out_dir)?);
    }
    // What a build that fails or is killed leaves behind is not to be painted into.
    let _ = fs::remove_file(&paths.ledger);
    directives().clear();

    let mut cache = Cache::load(&paths.cache);
    let (output, reach) = builder.build_for_watcher(&mut cache);
    // A cache that could not be written costs the next build time, and nothing else.
    let _ = cache.save(&paths.cache);
    drop(cache);
    for input in &output.inputs {
        watch(input)?;
    }
    let is_stamped = reach.sources.files.iter().all(|path| path.to_str().is_some());
    let (mut atlas, sources) = (output.atlas?, reach.sources.with_folders(&output.inputs));
    write_stamps(&paths.stamps, sources, started)?;
    let tables_hash = write_atlas(&out_dir, &builder, &mut atlas)?;
    let symbols = atlas.symbols.write();
    write(&symbols::symbols_path(&out_dir, &builder.name), &symbols)?;

    let (variable, symbols_hash) = (symbols::variable(&builder.name), crc32fast::hash(&symbols));
    say(format!("cargo:rustc-env={variable}={symbols_hash:08x}{tables_hash:08x}"));
    write(&paths.recipe, &recipe)?;
    if atlas.may_repaint && is_stamped {
        let header =
            Header { occasion, directives: directives().clone(), pages: atlas.tables.pages };
        let _ = header.save(&paths.ledger, &atlas.ledger);
    }
    Ok(join_alarm(&out_dir)?)
}

/// An atlas's files in `OUT_DIR`.
struct Paths {
    blob: PathBuf,
    cache: PathBuf,
    ledger: PathBuf,
    parts: PathBuf,
    recipe: PathBuf,
    stamps: PathBuf,
}

impl Paths {
    fn new(out_dir: &Path, name: &str) -> Self {
        Self {
            blob: out_dir.join(symbols::blob_file(name)),
            cache: out_dir.join(format!("{name}.cache")),
            ledger: out_dir.join(format!("{name}.ledger")),
            parts: out_dir.join(symbols::parts_folder(name)),
            recipe: out_dir.join(symbols::recipe_file(name)),
            stamps: stamps::path(out_dir, name),
        }
    }
}

/// What stands before the ledger in its file.
#[derive(Serialize, Deserialize)]
struct Header {
    /// Whether the effort is the best, and whether the runtime decodes JPEG. The recipe has the other options.
    occasion: (bool, bool),
    directives: Vec<String>,
    pages: Vec<Page>,
}

impl Header {
    fn save(&self, path: &Path, ledger: &Ledger) -> io::Result<()> {
        let header = postcard::to_allocvec(self).expect("writing to a vector cannot fail");
        let bytes = [&header[..], &ledger.0].concat();
        fs::write(path, [&crc32fast::hash(&bytes).to_le_bytes()[..], &bytes].concat())
    }

    fn load(path: &Path) -> Option<(Self, Ledger)> {
        let file = fs::read(path).ok()?;
        let (_, bytes) = file
            .split_first_chunk()
            .filter(|(check, bytes)| crc32fast::hash(bytes).to_le_bytes() == **check)?;
        postcard::take_from_bytes(bytes).ok().map(|(header, rest)| (header, Ledger(rest.to_vec())))
    }
}

/// Brings the last build up to date, if no more has changed since than the pixels of lone files.
fn repaint(
    builder: &Builder,
    paths: &Paths,
    recipe: &[u8],
    occasion: (bool, bool),
    started: SystemTime,
) -> Option<()> {
    let (header, mut ledger) =
        Header::load(&paths.ledger).filter(|(header, _)| header.occasion == occasion)?;
    fs::read(&paths.recipe).ok().filter(|last| last == recipe)?;
    let earlier = Stamps::read(fs::read(&paths.stamps).ok()?)?;
    let (stamps, changed) = earlier.renewed(started, MOST_REPAINTED)?;
    let blob = fs::read(&paths.blob).ok()?;
    let mut repainter = Repainter::new(&paths.parts, &header.pages, &blob, &mut ledger);
    changed.iter().try_for_each(|path| repainter.paint(builder, path.as_ref()))?;

    fs::remove_file(&paths.ledger).and_then(|()| repainter.save()).ok()?;
    write_backdated(&paths.stamps, stamps.bytes()).ok()?;
    let _ = header.save(&paths.ledger, &ledger);
    header.directives.into_iter().for_each(say);
    Some(())
}

/// Those of the atlas that is being compiled, which a repaint says again.
fn directives() -> MutexGuard<'static, Vec<String>> {
    static SAID: Mutex<Vec<String>> = Mutex::new(Vec::new());
    SAID.lock().unwrap_or_else(PoisonError::into_inner)
}

fn say(directive: String) {
    println!("{directive}");
    directives().push(directive);
}

fn write_stamps(path: &Path, sources: Vec<Source>, started: SystemTime) -> Result<(), Diagnostic> {
    let earlier = fs::read(path).ok().and_then(Stamps::read);
    let stamps = Stamps::new(sources, started, earlier.as_ref());
    write_backdated(path, stamps.bytes())?;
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
    say(format!("cargo:rerun-if-changed={}", directive_path(path)?));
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
