//! `cargo atlas init`: looks at a folder, and writes the `atlas.toml` that it needs.
//!
//! The build never guesses what a picture means. This may, because the user reads its guesses.

mod cells;
mod clashes;
mod draft;
mod dropped;
mod grids;
mod hints;
mod include;
mod maps;
mod pages;
mod patterns;
mod pixel_art;
mod pixels;

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::Path;

use atlas_build::{Asset, Builder, Diagnostics, Effort, Survey};
use draft::Draft;
use maps::Declaration;

const FILE: &str = "atlas.toml";
const PAGE_SIDES: [u32; 3] = [4096, 8192, 16_384];
const MOST_PAGES: usize = 256;
/// What a page needs beside a sprite: its gutters.
const PAGE_RIM: u32 = 2;

/// Returns what to print. `builder` builds `directory`.
pub(crate) fn run(directory: &Path, builder: Builder) -> Result<String, Box<dyn Error>> {
    refuse_existing(directory)?;
    let builder = builder.effort(Effort::Quick);
    let mut draft = Draft::default();

    let mut survey = builder.survey()?;
    if survey.assets.iter().any(Asset::has_density_suffix) {
        draft.density_suffix = true;
        survey.assets.clear();
        survey = builder.clone().settings(draft.to_string()).survey()?;
    }
    draft.is_pixel_art = pixel_art::prevails(&survey.assets);
    include::write(&survey.includable, &mut draft);
    let declared = maps::declarations(directory, &survey);
    draft.store_art = hints::store_art(&survey.assets, |asset| declared.contains_key(&*asset.file));
    patterns::cover(&grids::find(&survey.assets, &declared), &survey.assets, &mut draft);
    declare_color_keys(&declared, &survey.assets, &mut draft);

    let assets = clashes::resolve(survey.assets, &builder, &mut draft)?;
    draft.max_size = page_side(&assets);
    drop(assets);
    draft.max_pages = Some(MOST_PAGES);
    let build = |draft: &Draft| builder.clone().settings(draft.to_string()).build().atlas;
    let mut built = build(&draft);
    if let Err(errors) = &built
        && declare_distance_fields(errors, &survey.files, &mut draft)
    {
        built = build(&draft);
    }
    let whole = built.as_ref().map_or(1, |atlas| atlas.pages().len());
    pages::allow(whole, &builder, &mut draft);

    let path = directory.join(FILE);
    // Half a file, as on a full disk, would pass for the user's own and stop the next `init`.
    fs::File::create_new(&path)
        .and_then(|mut file| write!(file, "{draft}").inspect_err(|_| _ = fs::remove_file(&path)))
        .map_err(|error| format!("error: cannot write `{}`: {error}", path.display()))?;
    let report = format!("{draft}\nwrote {}", path.display());
    match built {
        Ok(_) => Ok(report),
        Err(errors) => Err(format!("{report}, but these remain to be mended:\n\n{errors}").into()),
    }
}

/// The build finds its settings in any letter case.
fn refuse_existing(directory: &Path) -> Result<(), String> {
    let mut entries = fs::read_dir(directory).into_iter().flatten().flatten();
    match entries.find(|entry| entry.file_name().eq_ignore_ascii_case(FILE)) {
        Some(entry) => Err(format!(
            "error: `{}` exists already\n  = help: move it away to see what `init` would write",
            entry.path().display()
        )),
        None => Ok(()),
    }
}

/// The `max_size` that the longest sprite needs, if the default is too small.
fn page_side(assets: &[Asset]) -> Option<u32> {
    let longest = assets.iter().flat_map(Asset::trimmed_size).max()?;
    PAGE_SIDES
        .into_iter()
        .find(|&side| longest + PAGE_RIM <= side)
        .filter(|&side| side > PAGE_SIDES[0])
}

fn declare_color_keys(declared: &HashMap<&str, Declaration>, assets: &[Asset], draft: &mut Draft) {
    for image in assets.iter().filter(|asset| asset.is_loose) {
        if let Some([red, green, blue, _]) = declared.get(&*image.file).and_then(|map| map.key) {
            let value = format!("\"#{red:02x}{green:02x}{blue:02x}\" # a map shows it as clear");
            draft.set("sprite", &patterns::only(image, assets), "color_key", &value);
        }
    }
}

/// Takes the build's advice for fonts whose page is in colour and opaque. Returns whether any is.
fn declare_distance_fields(errors: &Diagnostics, files: &[String], draft: &mut Draft) -> bool {
    let advised = errors.iter().filter(|error| error.wants_distance_field());
    let mut is_changed = false;
    for path in advised.filter_map(|error| error.file()) {
        // An error's path starts with the asset directory.
        if let Some(file) =
            files.iter().filter(|file| path.ends_with(*file)).max_by_key(|file| file.len())
        {
            let value = r#""msdf" # its page is in colour and opaque"#;
            draft.set("font", &Survey::literal(file), "distance_field", value);
            is_changed = true;
        }
    }
    is_changed
}
