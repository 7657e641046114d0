//! What `check` prints.

use std::cmp::Reverse;

use atlas_build::{Atlas, SpriteSummary};
use serde_json::{Value, json};

const LARGEST_LISTED: usize = 5;

pub(crate) fn text(atlas: &Atlas) -> String {
    let mut lines = Vec::new();
    for (index, page) in atlas.pages().enumerate() {
        let [width, height] = page.size;
        lines.push(format!("page {index}: {width}x{height}, {:.1}% filled", page.fill * 100.0));
    }
    for (what, count) in counts(atlas) {
        if count > 0 {
            lines.push(format!("{what}: {count}"));
        }
    }
    if atlas.quads_per_sprite() > 1.0 {
        lines.push(format!("quads a sprite: {:.2}", atlas.quads_per_sprite()));
    }
    let largest = largest(atlas);
    if !largest.is_empty() {
        lines.push("largest sprites, after trimming:".to_owned());
    }
    for SpriteSummary { name, trimmed_size: [width, height], .. } in largest {
        lines.push(format!("  {width:>5}x{height:<5} {}", name.escape_debug()));
    }
    for skipped in &atlas.skipped {
        // The reason may name a file too.
        lines.push(
            format!("skipped {}, {}", skipped.file, skipped.reason)
                .replace(char::is_control, "\u{fffd}"),
        );
    }
    lines.join("\n")
}

pub(crate) fn json(atlas: &Atlas) -> String {
    let pages = atlas
        .pages()
        .map(|page| json!({ "width": page.size[0], "height": page.size[1], "fill": page.fill }));
    let largest = largest(atlas).into_iter().map(|sprite| {
        let [width, height] = sprite.trimmed_size;
        json!({ "name": sprite.name, "width": width, "height": height })
    });
    let skipped = atlas
        .skipped
        .iter()
        .map(|skipped| json!({ "file": skipped.file, "source": skipped.source, "reason": skipped.reason }));
    let mut summary: Value = counts(atlas).into_iter().collect();
    summary["quads_per_sprite"] = atlas.quads_per_sprite().into();
    summary["pages"] = pages.collect();
    summary["largest"] = largest.collect();
    summary["skipped"] = skipped.collect();
    format!("{summary:#}")
}

fn counts(atlas: &Atlas) -> [(&'static str, usize); 5] {
    [
        ("sprites", atlas.sprites().len()),
        ("animations", atlas.animation_count()),
        ("fonts", atlas.font_count()),
        ("glyphs", atlas.glyph_count()),
        ("levels", atlas.level_count()),
    ]
}

fn largest(atlas: &Atlas) -> Vec<SpriteSummary<'_>> {
    let mut sprites: Vec<_> = atlas.sprites().collect();
    sprites.sort_by_key(|sprite| Reverse(sprite.trimmed_size[0] * sprite.trimmed_size[1]));
    sprites.truncate(LARGEST_LISTED);
    sprites
}
