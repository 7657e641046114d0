//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

/// Checks, shows and exports the atlas of a folder of art.
#[derive(Parser)]
#[command(name = "cargo-atlas", bin_name = "cargo atlas", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Writes an `atlas.toml` for the folder: its grids, filter, pages and names.
    Init {
        /// The asset directory.
        #[arg(default_value = "assets")]
        dir: PathBuf,
    },
    /// Prints pages, fill, counts and the largest sprites.
    Check {
        #[command(flatten)]
        build: Build,
        /// Prints a JSON object.
        #[arg(long)]
        json: bool,
    },
    /// Writes one HTML page that shows the atlas.
    Report {
        #[command(flatten)]
        build: Build,
        /// The file to write.
        #[arg(long, default_value = "atlas-report.html", value_parser = html_file)]
        out: PathBuf,
    },
    /// Writes a sheet and its fonts for another engine.
    Export {
        #[command(flatten)]
        build: Build,
        /// The engine.
        #[arg(long, ignore_case = true)]
        format: Format,
        /// The directory to write into.
        #[arg(long)]
        out: PathBuf,
    },
}

#[derive(Args)]
pub(crate) struct Build {
    /// The asset directory.
    #[arg(default_value = "assets")]
    pub(crate) dir: PathBuf,
    /// How hard to pack.
    #[arg(long, default_value = "best", ignore_case = true)]
    pub(crate) effort: Effort,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Effort {
    Quick,
    Best,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Phaser,
    Pixi,
    Libgdx,
}

impl Arguments {
    /// Cargo passes the subcommand's name on; running `cargo-atlas` directly does not.
    pub(crate) fn read() -> Self {
        let arguments = std::env::args_os().enumerate();
        Self::parse_from(
            arguments.filter(|(index, word)| *index != 1 || word != "atlas").map(|(_, word)| word),
        )
    }
}

/// No asset has this extension, so a report cannot replace one.
fn html_file(text: &str) -> Result<PathBuf, &'static str> {
    let is_html =
        [".html", ".htm"].iter().any(|extension| text.to_lowercase().ends_with(extension));
    is_html.then(|| text.into()).ok_or("the name must end in `.html`")
}

impl From<Effort> for atlas_build::Effort {
    fn from(effort: Effort) -> Self {
        match effort {
            Effort::Quick => Self::Quick,
            Effort::Best => Self::Best,
        }
    }
}

impl From<Format> for atlas_build::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Phaser => Self::Phaser,
            Format::Pixi => Self::Pixi,
            Format::Libgdx => Self::Libgdx,
        }
    }
}
