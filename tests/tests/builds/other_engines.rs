//! The examples for other engines do what they say.

use std::fs;

use atlas_runtime::Bitmap;
use atlas_tests::{Project, repository};

#[test]
fn constants_pixels_and_quads_need_no_miniquad() {
    let project = Project::new("no-miniquad");
    let example = fs::read_to_string(repository("tests/examples/without_miniquad.rs")).unwrap();
    project
        .manifest(", default-features = false", "")
        .write(
            "src/main.rs",
            example.replace("use atlas_tests::atlas;", "atlas_runtime::include_atlas!(mod atlas);"),
        )
        .png("assets/ground.png", &Bitmap::from_fn([3, 2], |_| [1, 2, 3, 255]));
    let output = project.cargo("run -q").output();
    let starts: Vec<_> = output.lines().filter_map(|line| line.split(" shows").next()).collect();
    let corners = ["[10.0, 20.0]", "[13.0, 20.0]", "[13.0, 22.0]", "[10.0, 22.0]"];
    assert_eq!((starts[0], &starts[1..]), ("[1, 2, 3, 255]", &corners[..]));
    assert!(!project.cargo("tree --edges normal").output().contains("miniquad v0.4"));
}
