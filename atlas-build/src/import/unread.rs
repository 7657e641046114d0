//! Recognises the art that no importer reads, so that it does not go unnoticed.

use crate::discover::files::{self, File};

/// Each format's extension, the words near its start, and its name.
const FORMATS: &[(&str, &[&str], &str)] = &[
    ("plist", &["subimages"], "SpriteKit"),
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

const SVGZ: &str = "a compressed SVG, which is not read: save it as a plain one";
const WEB_FONT: &str = "a web font, which is not read: use the .ttf or .otf that it was made from, \
    or convert it with `fonttools ttLib FONT.woff2 -o FONT.ttf`";
const OTHER_LIST: &str = "a Cocos2d sheet that is not XML, so its image is one sprite: \
    convert it with `plutil -convert xml1` or `plistutil -f xml`";

/// Why a file that is no descriptor of ours deserves a word, if it does. A sheet does not if a
/// descriptor of the same name was read.
pub(super) fn reason(
    file: &File,
    has_twin: bool,
    has_image: impl FnOnce() -> bool,
) -> Option<String> {
    match &*file.extension {
        "svgz" => Some(SVGZ.to_owned()),
        "woff" | "woff2" => Some(WEB_FONT.to_owned()),
        _ if has_twin => None,
        _ => sheet(file, has_image),
    }
}

fn sheet(file: &File, has_image: impl FnOnce() -> bool) -> Option<String> {
    let mut formats = FORMATS.iter().filter(|format| format.0 == file.extension).peekable();
    formats.peek()?;
    let head = file.head().ok()?;
    let head = files::text(&head);
    if head.trim().is_empty() {
        return has_image().then(|| "which is empty, so its image is one sprite".to_owned());
    }
    if file.extension == "plist" && is_cocos_but_not_xml(&head) {
        return Some(OTHER_LIST.to_owned());
    }
    let (_, _, name) =
        formats.find(|(_, words, _)| words.iter().all(|word| head.contains(word)))?;
    Some(format!("a sheet in {name} format, which is not read, so its image is one sprite"))
}

/// The binary form of a property list, and its old plain one, spell their keys out too.
fn is_cocos_but_not_xml(head: &str) -> bool {
    !head.trim_start().starts_with('<')
        && head.contains("frames")
        && ["metadata", "texture", "sourceSize"].iter().any(|key| head.contains(key))
}
