//! One HTML page that shows an atlas. It needs no other file and no server.

mod data;
mod levels;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, Value, json};

use crate::emit::atlas::Atlas;

/// The page's JavaScript modules, by the names under which they import each other.
const MODULES: &[(&str, &str)] = &[
    ("report/animations.js", include_str!("script/animations.js")),
    ("report/camera.js", include_str!("script/camera.js")),
    ("report/card.js", include_str!("script/card.js")),
    ("report/characters.js", include_str!("script/characters.js")),
    ("report/clipboard.js", include_str!("script/clipboard.js")),
    ("report/data.js", include_str!("script/data.js")),
    ("report/details.js", include_str!("script/details.js")),
    ("report/dom.js", include_str!("script/dom.js")),
    ("report/facts.js", include_str!("script/facts.js")),
    ("report/finder.js", include_str!("script/finder.js")),
    ("report/fonts.js", include_str!("script/fonts.js")),
    ("report/guides.js", include_str!("script/guides.js")),
    ("report/keyboard.js", include_str!("script/keyboard.js")),
    ("report/labels.js", include_str!("script/labels.js")),
    ("report/levels.js", include_str!("script/levels.js")),
    ("report/list.js", include_str!("script/list.js")),
    ("report/order.js", include_str!("script/order.js")),
    ("report/paint.js", include_str!("script/paint.js")),
    ("report/places.js", include_str!("script/places.js")),
    ("report/player.js", include_str!("script/player.js")),
    ("report/pointer.js", include_str!("script/pointer.js")),
    ("report/preview.js", include_str!("script/preview.js")),
    ("report/report.js", include_str!("script/report.js")),
    ("report/scene.js", include_str!("script/scene.js")),
    ("report/search.js", include_str!("script/search.js")),
    ("report/selection.js", include_str!("script/selection.js")),
    ("report/tiles.js", include_str!("script/tiles.js")),
    ("report/timeline.js", include_str!("script/timeline.js")),
    ("report/typeset.js", include_str!("script/typeset.js")),
    ("report/usage.js", include_str!("script/usage.js")),
    ("report/viewer.js", include_str!("script/viewer.js")),
];

impl Atlas {
    /// One self-contained HTML page that shows the atlas and everything in it.
    pub fn report(&self) -> String {
        // The data goes in last, so that a file's name is never taken for a placeholder.
        include_str!("report.html")
            .replace("/* style */", include_str!("report.css"))
            .replace("{{modules}}", &script_text(&import_map()))
            .replace("{{data}}", &script_text(&data::describe(self)))
    }
}

/// Lets the modules stay apart within one file, with no bundler.
fn import_map() -> Value {
    let entry = |&(name, code): &(&str, &str)| {
        (name.to_owned(), data_url("text/javascript", code.as_bytes()).into())
    };
    json!({ "imports": MODULES.iter().map(entry).collect::<Map<_, _>>() })
}

/// JSON that cannot end its `<script>` element, or open a comment there.
fn script_text(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", STANDARD.encode(bytes))
}
