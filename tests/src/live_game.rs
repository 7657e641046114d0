//! A running game with hot reload, which says what it draws.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Project, Run, WindowsProgram, repository};

/// A program of `fixtures`, which ends when this is dropped.
#[derive(Debug)]
pub struct LiveGame {
    process: Child,
    lines: Receiver<String>,
}

impl LiveGame {
    /// Builds and starts `fixtures/live_game.rs`, which opens a window, on the assets of `project`.
    pub fn start(project: &Project) -> Self {
        Self::run(project, "live_game.rs")
    }

    /// The same, built for Windows.
    pub fn start_on_windows(project: &Project) -> Self {
        write_sources(project, "live_game.rs");
        Self::spawn(WindowsProgram::of_project(project).command())
    }

    /// Likewise `fixtures/headless_game.rs`, which draws in software.
    pub fn start_headless(project: &Project) -> Self {
        Self::run(project, "headless_game.rs")
    }

    /// Likewise any `source` of `fixtures`.
    pub fn run(project: &Project, source: &str) -> Self {
        write_sources(project, source);
        Self::build(project)
    }

    /// Builds and starts the project as it is.
    pub fn build(project: &Project) -> Self {
        // The file watcher is not among the crates that building the tests has downloaded.
        let mut cargo = project.command(env!("CARGO"));
        Run::of(cargo.args(["build", "-q"]).env_remove("CARGO_NET_OFFLINE")).output();
        Self::spawn(project.command(project.executable()))
    }

    /// Starts a game that has been built.
    pub fn spawn(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().expect("a pipe");
        command.stdin(Stdio::null()).stdout(writer.try_clone().expect("a pipe")).stderr(writer);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { process: command.spawn().expect("the game starts"), lines }
    }

    /// The megabytes that it has in memory, as Linux counts them.
    pub fn megabytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()));
        let status = status.expect("the game runs on Linux");
        let kilobytes =
            status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next());
        kilobytes.and_then(|text| text.parse::<f64>().ok()).expect("a number") / 1024.0
    }

    /// Waits until the game prints a line that holds `wanted`, and returns the lines before it.
    #[track_caller]
    pub fn expect(&self, wanted: &str) -> Vec<String> {
        let (deadline, mut before) = (Instant::now() + Duration::from_secs(60), Vec::new());
        while let Ok(line) =
            self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            if line.contains(wanted) {
                return before;
            }
            before.push(line);
        }
        panic!("the game never printed {wanted:?}, but {before:#?}");
    }
}

impl Drop for LiveGame {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).expect("the game ends");
    }
}

fn write_sources(project: &Project, source: &str) {
    project.manifest(r#", features = ["hot-reload", "software"]"#, "");
    project.copy(&repository("tests/fixtures").join(source), "src/main.rs");
}
