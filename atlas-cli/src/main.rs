//! `cargo atlas`: checks, shows and exports the atlas of a folder of art.

mod arguments;
mod file;
mod init;
mod report;
mod summary;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;

use arguments::{Arguments, Build, Command};
use atlas_build::Builder;
use indicatif::ProgressBar;

/// It shows only if standard error is a terminal.
static PROGRESS: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::new_spinner);

fn main() -> ExitCode {
    let command = Arguments::read().command;
    PROGRESS.enable_steady_tick(Duration::from_millis(100));
    let outcome = run(command);
    PROGRESS.finish_and_clear();
    // A reader such as `head` may close its pipe early, which is no failure of ours.
    match outcome {
        Ok(text) => _ = writeln!(io::stdout(), "{text}"),
        Err(error) => {
            let _ = writeln!(io::stderr(), "{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// Returns what to print.
fn run(command: Command) -> Result<String, Box<dyn Error>> {
    match command {
        Command::Init { dir } => init::run(&dir, Builder::new(&dir).on_stage(show_stage)),
        Command::Check { build, json } => {
            let directory = build.dir.clone();
            let atlas = builder(build).defer_paintings().build().atlas?;
            atlas.check_paintings(&directory)?;
            Ok(if json { summary::json(&atlas) } else { summary::text(&atlas) })
        }
        Command::Report { build, out } => {
            let atlas = builder(build).build().atlas?;
            PROGRESS.set_message("writing the report");
            report::write(&out, &atlas.report())?;
            Ok(format!("wrote {}", out.display()))
        }
        Command::Export { build, format, out } => {
            let files = builder(build).export(format.into(), out)?;
            Ok(files
                .iter()
                .map(|file| format!("wrote {}", file.display()))
                .collect::<Vec<_>>()
                .join("\n"))
        }
    }
}

fn builder(Build { dir, effort }: Build) -> Builder {
    Builder::new(dir)
        .effort(effort.into())
        .on_stage(show_stage)
        .on_warning(|warning| PROGRESS.suspend(|| _ = writeln!(io::stderr(), "{warning}\n")))
}

fn show_stage(stage: &str) {
    PROGRESS.set_message(stage.to_owned());
}
