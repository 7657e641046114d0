//! Packs the art and fonts from crates into atlases, and colours the editor's sample for the web.

#[path = "src/scenes/editor/syntax/parser.rs"]
#[expect(dead_code, reason = "only the game edits text")]
mod parser;
#[path = "src/scenes/editor/syntax/token.rs"]
mod token;

use std::path::Path;
use std::{env, fs, io};

const SAMPLE: &str = include_str!("src/scenes/editor/sample.frag");

/// Few characters are baked, since build scripts run unoptimised. A shaped font draws the rest
/// when they are first needed.
const FONTS: &str = r#"
[font.label]
file = "fonts/sans.ttf"
size = 13
ranges = ["0-9", "a-z"]
chars = " ,.·FL"

[font.heading]
file = "fonts/sans_bold.ttf"
size = 20
ranges = ["a-z"]
chars = " O"

[font.prose]
file = "fonts/sans.ttf"
size = 17
ranges = ["a-z"]
shaped = true

[font.code]
file = "fonts/code.ttf"
fallback = ["fonts/sans.ttf"]
size = 16
ranges = ["0-9", "a-z"]
shaped = true
"#;

const QUEST_FONTS: &str = r#"
[font.speech]
file = "sans.ttf"
size = 24
ranges = ["a-z"]
chars = " ,.ACSTW"
filter = "linear"

[font.bold]
file = "sans_bold.ttf"
size = 24
chars = "eilms"
filter = "linear"

[font.damage]
file = "serif_bold.ttf"
distance_field = "msdf"
distance_range = 8
chars = "0123456789"
"#;

const TITLE_FONT: &str = r##"
[font.banner]
file = "serif_bold.ttf"
size = 150
chars = "Quest"
color = "#ffd866"
outline = { width = 4, color = "#241c38" }
shadow = { offset = [0, 8], color = "#e06848" }
filter = "linear"
"##;

const PLATFORMER_FONT: &str =
    "font.menu = { size = 32, ranges = ['0-9', 'a-z'], chars = ' PRT', filter = 'linear' }";

fn main() -> io::Result<()> {
    atlas_build::Builder::new("assets")
        .file("fonts/code.ttf", ttf_firacode::REGULAR)
        .file("fonts/sans.ttf", dejavu::sans::regular())
        .file("fonts/sans_bold.ttf", dejavu::sans::bold())
        .settings(FONTS)
        .compile();
    atlas_build::Builder::new("quest/sprites")
        .name("quest")
        .file("sans.ttf", dejavu::sans::regular())
        .file("sans_bold.ttf", dejavu::sans::bold())
        .file("serif_bold.ttf", dejavu::serif::bold())
        .settings(QUEST_FONTS)
        .compile();
    // An atlas of its own, so that it can be unloaded.
    atlas_build::Builder::new("quest/title")
        .name("title")
        .file("serif_bold.ttf", dejavu::serif::bold())
        .settings(TITLE_FONT)
        .compile();
    atlas_build::Builder::new("platformer")
        .name("platformer")
        .file("menu.ttf", dejavu::sans::bold())
        .settings(PLATFORMER_FONT)
        .compile();
    write_sample_tokens()
}

fn write_sample_tokens() -> io::Result<()> {
    let tokens = parser::Highlighter::new(SAMPLE).tokens(SAMPLE, 0..SAMPLE.len());
    let elements: String = tokens
        .iter()
        .map(|token| {
            format!("Token {{ bytes: {:?}, kind: Kind::{:?} }},\n", token.bytes, token.kind)
        })
        .collect();
    let directory = env::var_os("OUT_DIR").expect("Cargo runs this script");
    fs::write(Path::new(&directory).join("sample_tokens.rs"), format!("[\n{elements}]\n"))
}
