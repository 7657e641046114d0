//! Recognises the sheet formats that no importer reads, so that they do not go unnoticed.

use crate::discover::files::{self, File};

/// Each format's extension, the words near its start, and its name.
const FORMATS: &[(&str, &[&str], &str)] = &[
    ("plist", &["<key>frames</key>"], "Cocos2d"),
    ("plist", &["<key>subimages</key>"], "SpriteKit"),
    ("tpsheet", &[], "TexturePacker's Unity or Godot"),
    ("tpinfo", &[], "TexturePacker's Defold"),
    ("paper2dsprites", &[], "Unreal"),
    ("tres", &["AtlasTexture"], "Godot"),
    ("meta", &["spriteMode: 2"], "Unity"),
    ("json", &["\"SubTexture\""], "DragonBones"),
    ("json", &["\"ATLAS\"", "\"SPRITES\""], "Adobe Animate's texture atlas"),
    ("json", &["\"frames\"", "\"file\"", "\"offX\""], "Egret"),
    ("json", &["\"mc\"", "\"res\""], "Egret"),
    ("xml", &["<TextureAtlas", "<Region"], "MonoGame"),
    ("xml", &["<Imageset"], "CEGUI"),
];

/// Why a file that is no descriptor of ours deserves a word, if it does.
pub(super) fn reason(file: &File, has_image: impl FnOnce() -> bool) -> Option<String> {
    let mut formats = FORMATS.iter().filter(|format| format.0 == file.extension).peekable();
    formats.peek()?;
    let head = file.head().ok()?;
    let head = files::text(&head);
    if head.trim().is_empty() {
        return has_image().then(|| "which is empty, so its image is one sprite".to_owned());
    }
    let (_, _, name) =
        formats.find(|(_, words, _)| words.iter().all(|word| head.contains(word)))?;
    Some(format!("a sheet in {name} format, which is not read, so its image is one sprite"))
}
