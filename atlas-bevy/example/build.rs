//! Packs the art of the main example's quest, and a font.

const FONTS: &str = r##"
[font.title]
file = "sans.ttf"
size = 20
ranges = [" -~"]
filter = "linear"

[font.label]
file = "sans.ttf"
size = 18
ranges = ["a-z", "A-Z"]
outline = { width = 2, color = "#241c38" }
filter = "linear"
"##;

fn main() {
    atlas_build::Builder::new("../../example-game/quest/sprites")
        .file("sans.ttf", dejavu::sans::bold())
        .settings(FONTS)
        .compile();
}
