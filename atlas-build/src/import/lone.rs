//! Finds the files that nothing reads but their own sprites. `ledger.rs` says what that is for.

use std::collections::{HashMap, HashSet};

use super::density;
use super::job::Job;
use crate::discover::files::Files;
use crate::model::assets::Assets;
use crate::run::cache::Key;
use crate::settings::Settings;

/// Notes a job's file with the key of all that it gives beside sprites, if it has only that one.
pub(super) fn note(job: &Job<'_>, result: &Assets, lone: &mut HashMap<String, u64>) {
    let file = match job {
        Job::Image(file, _) | Job::NinePatch(file, _) | Job::Aseprite { file, .. } => file,
        Job::Svg(drawing) => drawing.file,
        _ => return,
    };
    let Assets { animations, slices, grids, .. } = result;
    let is_plain = animations.is_empty() && slices.is_empty() && grids.is_empty();
    lone.insert(
        file.path.clone(),
        if is_plain { 0 } else { Key::of_job(&(animations, slices, grids)).0 },
    );
}

/// Adds to each file's key the grids and animations that the settings have cut from it.
pub(crate) fn note_cuts(Assets { grids, animations, lone_files, .. }: &mut Assets) {
    let grids = grids.iter().map(|grid| (&grid.label, grid.columns as usize, grid.cells.len()));
    let animations = animations.iter().map(|it| (&it.label, 0, it.frames.len()));
    for (label, columns, count) in grids.chain(animations) {
        if let Some(key) = lone_files.get_mut(&label.file) {
            *key = Key::of((*key, &label.name, columns, count)).0;
        }
    }
}

/// Strikes out those that an SVG or a font shows, and those whose pixels decide whether a namesake stays.
pub(super) fn strike_shared(
    assets: &mut Assets,
    jobs: &[Job<'_>],
    files: &Files,
    settings: &Settings,
) {
    let Assets { sprites, lone_files: lone, .. } = assets;
    for job in jobs {
        if let Job::Svg(drawing) = job {
            drawing.links.iter().for_each(|(_, file)| _ = lone.remove(&file.path));
        }
    }
    let fonts = settings.fonts.iter().filter_map(|rule| rule.values.file.peek());
    let fonts: HashSet<String> = fonts.map(|path| path.text.to_lowercase()).collect();
    if !fonts.is_empty() {
        lone.retain(|path, _| !fonts.contains(&path.to_lowercase()));
    }
    let mut strike_namesakes = |mut names: Vec<(String, &String)>| {
        names.sort_unstable();
        for namesakes in names.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1) {
            namesakes.iter().for_each(|(_, path)| _ = lone.remove(*path));
        }
    };
    strike_namesakes(files.iter().map(|file| (file.name().to_lowercase(), &file.path)).collect());
    let plain =
        |name: &String| if settings.density_suffix { density::split(name).0 } else { name.clone() };
    strike_namesakes(sprites.iter().map(|it| (plain(&it.label.name), &it.label.file)).collect());
}
