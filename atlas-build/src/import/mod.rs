//! Turns files into assets. Descriptors are parsed first, because an image that one of them names
//! is a page and no sprite. What is left is a list of independent jobs.

mod alpha;
mod apng;
#[cfg(feature = "aseprite")]
mod aseprite;
mod bmfont;
mod color;
mod descriptor;
mod duplicates;
mod exported;
mod images;
mod include;
mod job;
mod jpeg;
mod json;
mod json_format;
#[cfg(feature = "_levels")]
pub(crate) mod level;
mod nine_patch;
pub(crate) mod outline;
mod page;
mod plan;
mod raster;
mod record;
mod sheet;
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
use job::Job;
use plan::Plan;
pub use plan::Skipped;

/// The assets as their files describe them, apart from outline fonts.
pub(crate) struct Imported {
    settings: Settings,
    files: Files,
    pub(crate) assets: Assets,
    skipped: Vec<Skipped>,
}

/// There is no result if the descriptors list too many items.
pub(crate) fn import(
    Discovered { settings, files }: Discovered,
    context: Context<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Imported> {
    let descriptors = descriptor::read_all(&files, context, diagnostics)?;
    let Plan { jobs, images, mut skipped } =
        Plan::new(&files, descriptors, &settings, context, diagnostics);
    #[cfg_attr(not(feature = "_levels"), expect(unused_variables, reason = "none can be read"))]
    let included = include::select(&files, &settings.include, &mut skipped, diagnostics);

    let mut assets = Assets::default();
    for result in diagnostics.take(run(&jobs, &images, context)).unwrap_or_default() {
        assets.append(diagnostics.take(result).unwrap_or_default());
    }
    alpha::straighten(&mut assets.sprites, &settings.sprites);
    duplicates::merge(&mut assets, &settings.sprites);
    jpeg::keep(&mut assets.sprites, &files, &settings);
    #[cfg(feature = "_levels")]
    {
        assets.levels =
            level::import(&included, &files, &assets.sprites, &settings, context, diagnostics);
    }
    Some(Imported { settings, files, assets, skipped })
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
