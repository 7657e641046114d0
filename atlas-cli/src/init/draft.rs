//! The decisions, and their text as `atlas.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use toml_writer::{ToTomlValue, TomlStringBuilder};

#[derive(Default)]
pub(super) struct Draft {
    pub(super) is_pixel_art: bool,
    pub(super) density_suffix: bool,
    pub(super) is_cut: bool,
    pub(super) max_size: Option<u32>,
    pub(super) max_pages: Option<usize>,
    pub(super) include: Vec<String>,
    /// The files that `include` would name, each with the reason why it does not.
    pub(super) left_out: Vec<(String, String)>,
    pub(super) store_art: BTreeSet<String>,
    /// The lines under each kind and pattern.
    sections: BTreeMap<(&'static str, String), Vec<String>>,
}

impl Draft {
    pub(super) fn has_sections(&self) -> bool {
        !self.sections.is_empty()
    }

    /// Adds a `key = value` as a comment.
    pub(super) fn suggest(&mut self, section: &'static str, pattern: &str, key: &str, value: &str) {
        self.set(section, pattern, &format!("# {key}"), value);
    }

    /// Adds a `key = value`, or replaces the one with that key.
    pub(super) fn set(&mut self, section: &'static str, pattern: &str, key: &str, value: &str) {
        let lines = self.sections.entry((section, pattern.to_owned())).or_default();
        lines.retain(|line| line.split(' ').next() != Some(key));
        lines.push(format!("{key} = {value}"));
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "# Written by `cargo atlas init`. `cargo atlas report` shows the result.")?;
        if self.is_pixel_art {
            writeln!(out, "\nfilter = \"nearest\" # most images are pixel art")?;
        }
        if self.density_suffix {
            writeln!(out, "\ndensity_suffix = true # icon@2x.png is ICON, at half its size")?;
        }
        if let Some(side) = self.max_size {
            writeln!(
                out,
                "\nmax_size = {side} # for the longest sprite; some phones stop at 4096"
            )?;
        }
        if self.is_cut {
            writeln!(
                out,
                "\ncut = true # in pieces, the sprites take fewer pages; an export packs them whole"
            )?;
        }
        if let Some(pages) = self.max_pages {
            writeln!(out, "\nmax_pages = {pages} # the assets do not fit into one")?;
        }
        if !self.include.is_empty() {
            let patterns: Vec<String> = self.include.iter().map(|it| quoted(it)).collect();
            writeln!(
                out,
                "\n# `atlas2d-build` reads these with its features `tiled`, `ldtk` and `svg`."
            )?;
            writeln!(out, "include = [{}]", patterns.join(", "))?;
        }
        if !self.left_out.is_empty() {
            writeln!(out, "\n# These would not build, and are left out of `include`:")?;
        }
        for (file, reason) in &self.left_out {
            writeln!(out, "# {}: {}", quoted(file), reason.replace(char::is_control, " "))?;
        }
        if !self.store_art.is_empty() {
            let files: Vec<String> = self.store_art.iter().map(|file| quoted(file)).collect();
            writeln!(out, "\n# These look like screenshots or store art. To leave them out:")?;
            writeln!(out, "# ignore = [{}]", files.join(", "))?;
        }
        for ((section, pattern), lines) in &self.sections {
            let hash = if lines.iter().all(|line| line.starts_with('#')) { "# " } else { "" };
            writeln!(out, "\n{hash}[{section}.{}]\n{}", quoted(pattern), lines.join("\n"))?;
        }
        Ok(())
    }
}

/// A TOML string on one line, which is safe in a comment too.
pub(super) fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}
