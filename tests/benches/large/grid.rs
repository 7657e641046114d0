//! What a grid of 256x256 cells adds to `cargo build` after an edit of the game's code.

use atlas_tests::bench::of_children;
use atlas_tests::{Project, art};

pub(crate) fn measure() {
    let project = Project::new("large-grid");
    project.png("assets/tiles.png", &art::noise([256, 256], 0));
    let [small, large] = [128, 1].map(|cell| {
        project.write("assets/atlas.toml", format!("sprite.tiles.grid = [{cell}, {cell}]"));
        let [_cold, first, second] = [0, 1, 2].map(|edit| {
            let game = format!(
                "atlas_runtime::include_atlas!(mod atlas);
                fn main() {{ println!(\"{edit} {{}}\", atlas::TILES[3].size()[0]); }}"
            );
            project.write("src/main.rs", game);
            of_children(|| project.cargo("build -q").output()).0
        });
        first.min(second)
    });
    println!(
        "An edit takes {large:.2} s with 256x256 cells, and {small:.2} s with 2x2: {:.1}x.",
        large / small
    );
}
