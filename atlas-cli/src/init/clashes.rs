//! Renames assets until no two would get the same constant.

use std::collections::{HashMap, HashSet};

use atlas_build::{Asset, Builder, Diagnostic, Survey};

use super::draft::{Draft, quoted};

/// A new name may clash in its turn. What is left after this many rounds is reported by the build.
const ROUNDS: usize = 4;

/// Takes the assets as they are without settings, and returns them as `draft` makes them.
pub(super) fn resolve(
    mut assets: Vec<Asset>,
    builder: &Builder,
    draft: &mut Draft,
) -> Result<Vec<Asset>, Diagnostic> {
    let mut is_stale =
        draft.has_sections() || draft.include.iter().any(|it| it.to_lowercase().ends_with("svg"));
    let mut given = HashSet::new();
    for _ in 0..ROUNDS {
        if is_stale {
            assets.clear();
            assets = builder.clone().settings(draft.to_string()).survey()?.assets;
        }
        is_stale = rename(&assets, &mut given, draft);
        if !is_stale {
            break;
        }
    }
    Ok(assets)
}

/// Returns whether there was anything to rename. `given` holds the new names so far.
fn rename(assets: &[Asset], given: &mut HashSet<String>, draft: &mut Draft) -> bool {
    let mut owners = HashMap::<&str, &Asset>::new();
    let mut renamed = HashSet::new();
    for asset in assets {
        let first = *owners.entry(&asset.constant).or_insert(asset);
        if std::ptr::eq(first, asset) && asset.constant != "ATLAS" {
            continue;
        }
        // A file's parts follow its new name, so one section mends a whole sheet.
        let asset = if asset.is_loose && !first.is_loose { first } else { asset };
        let (stem, extension) = asset.file.rsplit_once('.').unwrap_or((&asset.file, ""));
        let is_twin = !std::ptr::eq(first, asset) && first.file == asset.file;
        let (section, pattern, mut name) = match asset.section {
            section if is_twin => (section, &asset.name, format!("{}_alt", asset.name)),
            "font" => ("font", &asset.file, format!("{}_{extension}", asset.name)),
            _ => ("sprite", &asset.file, format!("{stem}_{extension}")),
        };
        if renamed.insert((section, pattern)) {
            while !given.insert(name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")) {
                name.push_str("_alt");
            }
            let value = format!("{} # two things would be `{}`", quoted(&name), asset.constant);
            draft.set(section, &Survey::literal(pattern), "rename", &value);
        }
    }
    !renamed.is_empty()
}
