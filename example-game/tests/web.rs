//! Runs the game on WebGL in headless Chromium, served by `cargo web`:
//! `npm install --prefix tests/js && cargo test -p example-game --test web -- --ignored`.
#![cfg(target_os = "linux")]

mod reference;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use atlas_tests::cross_cargo;
use reference::{SCENES, assert_a_slime_dissolves, assert_matches_software, output_of};

const DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/js/browser/game.js");

struct Server(Child);

impl Server {
    fn start() -> Self {
        Self(
            cross_cargo("web").args(["web", "--port", "0"]).stdout(Stdio::piped()).spawn().unwrap(),
        )
    }

    /// Waits for the build.
    fn address(&mut self) -> String {
        let mut line = String::new();
        BufReader::new(self.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        line.trim().strip_prefix("Serving ").expect("the server starts").to_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // `cargo run` has become the server, so no process is left behind.
        self.0.kill().and_then(|()| self.0.wait()).expect("the server ends");
    }
}

#[test]
#[ignore = "needs Chromium and Rust's wasm32-unknown-unknown target"]
fn webgl_1_shows_what_the_software_renderer_draws() {
    let mut server = Server::start();
    let address = server.address();
    let save = |scene: &str, frames: usize, path: &Path| {
        let url = format!("{address}?scene={scene}&frames={frames}");
        let version = output_of(Command::new("node").args([DRIVER, &url]).arg(path));
        assert!(version.contains("WebGL 1.0"), "{version}");
    };
    for (scene, frames) in SCENES {
        assert_matches_software(scene, frames, save);
    }
    assert_a_slime_dissolves(save);
}
