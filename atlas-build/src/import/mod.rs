//! Turns files into assets. Descriptors are parsed first, because an image that one of them names
//! is a page and no sprite. What is left is a list of independent jobs.

mod alpha;
mod apng;
#[cfg(feature = "aseprite")]
mod aseprite;
mod bmfont;
mod color;
pub(crate) mod density;
mod descriptor;
mod duplicates;
mod exported;
mod images;
mod include;
mod job;
mod json;
mod json_format;
#[cfg(feature = "_levels")]
pub(crate) mod level;
pub(crate) mod lone;
mod nine_patch;
pub(crate) mod outline;
mod page;
mod painting;
mod plan;
mod raster;
mod record;
mod sheet;
mod skipped;
mod svg;
mod timeline;
mod unread;
mod xml;

use crate::discover::Discovered;
use crate::discover::files::Files;
use crate::model::assets::Assets;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits::ItemTally;
use crate::settings::Settings;
use images::Images;
use include::Kind;
use job::Job;
use plan::Plan;
pub use skipped::Skipped;
use svg::Drawing;

/// The assets as their files describe them, apart from outline fonts.
pub(crate) struct Imported {
    settings: Settings,
    files: Files,
    pub(crate) assets: Assets,
    skipped: Vec<Skipped>,
}

/// There is no result if the descriptors list too many items.
pub(crate) fn import(
    Discovered { settings, files, loose }: Discovered,
    defers_paintings: bool,
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Imported> {
    let descriptors = descriptor::read_all(&files, context, diagnostics)?;
    let Plan { mut jobs, images, mut skipped } =
        Plan::new(&files, descriptors, &settings, defers_paintings, context, diagnostics);
    let mut included = include::select(&files, &settings.include, &mut skipped, diagnostics);
    for (file, _) in included.extract_if(.., |(_, kind)| *kind == Kind::Svg) {
        jobs.extend(diagnostics.take(Drawing::new(file, &files, &settings, context)).map(Job::Svg));
    }

    let mut assets = Assets { loose_files: loose, ..Assets::default() };
    let results = diagnostics.take(run(&jobs, &images, context)).unwrap_or_default();
    for (job, result) in jobs.iter().zip(results) {
        let result = diagnostics.take(result).unwrap_or_default();
        lone::note(job, &result, &mut assets.lone_files);
        assets.append(result);
    }
    lone::strike_shared(&mut assets, &jobs, &files, &settings);
    painting::attach(&mut assets.sprites, &files, |file| plan::coloring(file, &settings));
    if settings.density_suffix {
        density::apply_suffixes(&mut assets, &mut skipped);
    }
    alpha::straighten(&mut assets.sprites, &settings.sprites);
    duplicates::merge(&mut assets, &settings.sprites);
    #[cfg(feature = "_levels")]
    {
        assets.levels = level::import(&included, &files, &assets, &settings, context, diagnostics);
        assets.levels.files().into_iter().for_each(|file| _ = assets.lone_files.remove(file));
    }
    Some(Imported { settings, files, assets, skipped })
}

/// The files that `include` could name, each with its first fault, for `cargo atlas init`.
#[cfg(feature = "survey")]
pub(crate) fn includable(files: &Files, context: Context<'_>) -> Vec<(String, Option<Diagnostic>)> {
    let kinds = files.iter().filter_map(|file| Some((file, Kind::of(file)?)));
    let (drawings, levels): (Vec<_>, Vec<_>) = kinds.partition(|(_, kind)| *kind == Kind::Svg);
    let mut all = level::faults(files, &levels, context);
    all.extend(context.threads.map(&drawings, |(file, _)| {
        let drawn =
            Drawing::new(file, files, &Settings::default(), context).and_then(|it| it.run(context));
        (file.path.clone(), drawn.err())
    }));
    all
}

/// Runs the jobs that miss the cache. Their images' headers are checked against the pixel budget
/// before any is decoded.
fn run(
    jobs: &[Job<'_>],
    images: &Images<'_>,
    context: Context<'_>,
) -> Result<Vec<Result<Assets, Diagnostics>>, Diagnostic> {
    let looked_up = context.threads.map(jobs, |job| {
        let key = if context.cache.is_some() { job.key(images) } else { Key::default() };
        let cached = context.recall(key);
        let pixels = if cached.is_some() { 0 } else { job.pixels(images) };
        (cached, key, pixels)
    });
    let (mut results, mut misses) = (Vec::new(), Vec::new());
    for (index, (cached, key, pixels)) in looked_up.into_iter().enumerate() {
        if cached.is_none() {
            misses.push((index, key, pixels));
        }
        results.push(cached.map(|assets| assets.map_err(Diagnostics::from)));
    }
    context.budget.spend(misses.iter().map(|&(_, _, pixels)| pixels).sum())?;

    let tally = ItemTally::default();
    let made = context.threads.map(&misses, |&(index, key, pixels)| {
        tally.check()?;
        let made = context.remember(key, pixels, |context| jobs[index].run(images, context));
        made.inspect(|assets| tally.add(assets.count()))
    });
    tally.check()?;
    for (&(index, ..), result) in misses.iter().zip(made) {
        results[index] = Some(result);
    }
    Ok(results.into_iter().flatten().collect())
}
