//! What Cargo warns of.

use atlas_tests::{Project, art};

#[test]
fn cargo_shows_an_idle_setting_and_takes_a_strip_as_used_by_its_animation() {
    let project = Project::new("idle_setting");
    project.png("assets/run.png", &art::noise([4, 2], 1));
    project.write("assets/atlas.toml", "sprite.run.frames = 2\ndither = true");
    let main = "atlas_runtime::include_atlas!(mod atlas);\nfn main() { let _ = atlas::anim::RUN; }";
    project.write("src/main.rs", main);
    let run = project.cargo("build");
    assert!(run.success && !run.stderr.contains("never used"), "{}", run.stderr);
    assert!(run.stderr.contains("assets/atlas.toml:2: `dither` has no effect"), "{}", run.stderr);
}
