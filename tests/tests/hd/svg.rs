//! SVG files, beside what resvg itself draws of them.

use atlas_build::Cache;
use atlas_runtime::Bitmap;
use atlas_tests::{Folder, art};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

const THEME: &str = r##"<linearGradient id="fade"><stop stop-color="#f80"/><stop offset="1" stop-color="#08f" stop-opacity="0.3"/></linearGradient>
<g transform="translate(4 2)"><rect id="button" x="2" y="2" width="16" height="8" rx="3" fill="url(#fade)" stroke="#000" stroke-width="2"/></g>
<g id="knob_on" opacity="0.6"><circle cx="32" cy="16" r="4" fill="#0c0"/></g>"##;

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="24">{body}</svg>"#)
}

fn folder(body: &str, section: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("theme.svg", svg(body))
        .write("atlas.toml", format!("include = ['*.svg']\n[sprite.theme]\n{section}"));
    folder
}

/// Premultiplied, as resvg gives it.
fn expected(body: &str, density: f32) -> Bitmap {
    let tree =
        usvg::Tree::from_str(&svg(body), &usvg::Options::default(), &usvg::Resolvers::default())
            .unwrap();
    let size = [40.0, 24.0].map(|side| (side * density) as u32);
    let mut pixmap = Pixmap::new(size[0], size[1]).unwrap();
    resvg::render(&tree, Transform::from_scale(density, density), &mut pixmap.as_mut());
    Bitmap::from_rgba(size, pixmap.take())
}

fn premultiplied(bitmap: Bitmap) -> Bitmap {
    Bitmap::from_rgba(bitmap.size(), bitmap.into_premultiplied())
}

#[test]
fn it_equals_resvgs_own_picture_at_any_density() {
    for density in [0.5, 1.0, 1.5, 2.0, 3.0] {
        let packed = folder(THEME, &format!("density = {density}")).build();
        assert_eq!(premultiplied(packed.sprite("THEME")), expected(THEME, density), "{density}");
        assert_eq!(packed.runtime().sprite("theme").unwrap().size(), [40.0, 24.0]);
    }
}

#[test]
fn elements_are_their_parts_of_the_whole() {
    let (packed, whole) = (
        folder(THEME, "density = 2\nelements = ['button', 'knob_*']").build(),
        expected(THEME, 2.0),
    );
    assert_eq!(packed.constants(), ["THEME_BUTTON", "THEME_KNOB_ON"]);
    assert_eq!(premultiplied(packed.sprite("THEME_BUTTON")), whole.crop([10, 6, 36, 20]));
    assert_eq!(premultiplied(packed.sprite("THEME_KNOB_ON")), whole.crop([56, 24, 16, 16]));
    let errors = folder(THEME, "elements = ['buton']").errors();
    assert!(errors.contains("has the id `buton`") && errors.contains("\"button\""), "{errors}");
}

#[test]
fn an_element_keeps_its_own_opacity_and_clip_and_may_be_a_line() {
    let body = r#"<clipPath id="half"><rect x="10" width="4" height="8"/></clipPath>
        <rect id="faded" width="8" height="8" opacity="0.5"/><rect id="cut" x="10" width="8" height="8" clip-path="url(#half)"/>
        <path id="minus" d="M4 12H20" stroke="red" stroke-width="2"/>"#;
    let (packed, whole) = (folder(body, "elements = ['*']").build(), expected(body, 1.0));
    for (name, rect) in [("FADED", [0, 0, 8, 8]), ("CUT", [10, 0, 4, 8]), ("MINUS", [4, 11, 16, 2])]
    {
        assert_eq!(
            premultiplied(packed.sprite(&format!("THEME_{name}"))),
            whole.crop(rect),
            "{name}"
        );
    }
    assert!(
        folder(body, "elements = ['*']\n[sprite.'theme/cut']\ndensity = 2")
            .errors()
            .contains("give it to `theme` as a whole")
    );
}

#[test]
fn grids_and_borders_count_its_own_pixels() {
    let atlas = folder(THEME, "density = 3\ngrid = [20, 24]").build().runtime();
    assert_eq!(atlas.grid("theme").unwrap()[1].pixels().size(), [60, 72]);
    let atlas = folder(THEME, "density = 3\nnine_patch = [1, 2, 3, 4]").build().runtime();
    assert_eq!(atlas.nine_patch("theme").unwrap().borders(), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn it_is_left_out_with_a_word_unless_it_is_included() {
    let packed =
        folder(THEME, "").write("atlas.toml", "").png("dot.png", &art::noise([1, 1], 1)).build();
    assert_eq!(packed.constants(), ["DOT"]);
    assert!(
        packed.skipped[0].file == "theme.svg" && packed.skipped[0].reason.contains("`include`")
    );
}

#[test]
fn it_reads_images_of_the_asset_directory_and_no_others() {
    let image = |link: &str| format!(r#"<image width="40" height="24" href="{link}"/>"#);
    let (outside, red) = (Folder::new(), |red| Bitmap::from_fn([40, 24], |_| [red, 0, 0, 255]));
    outside.png("secret.png", &red(1));
    let name = outside.path().file_name().unwrap().to_str().unwrap();
    for link in
        [outside.join("secret.png").to_str().unwrap(), &format!("../{name}/secret.png"), "gone.png"]
    {
        let errors = folder(&image(link), "").errors();
        assert!(
            errors.contains("cannot find the image") && errors.contains("theme.svg"),
            "{errors}"
        );
    }
    let (folder, mut cache) = (folder(&image("art/my%20sky.png"), ""), Cache::default());
    for value in [10, 20] {
        let built = folder
            .png("art/my sky.png", &red(value))
            .builder()
            .build_with(&mut cache)
            .atlas
            .unwrap();
        assert_eq!(atlas_tests::Packed::new(built).sprite("THEME"), red(value));
    }
}

#[test]
fn text_is_set_in_a_font_of_the_asset_directory_or_is_an_error() {
    let text = |text: &str| {
        format!(r#"<text y="20" font-size="20" font-family="DejaVu Sans">{text}</text>"#)
    };
    let folder = folder(&text("H"), "");
    assert!(folder.errors().contains("its text needs the font"));
    folder
        .write("sans.ttf", dejavu::sans::regular())
        .write("atlas.toml", "include = ['*.svg']\nfont.sans.chars = 'a'");
    // The capitals of DejaVu Sans are 1,493 of 2,048 units high.
    assert_eq!(folder.build().region("THEME").trimmed_size()[1], 15);
    assert!(
        folder
            .write("theme.svg", svg(&text("中")))
            .errors()
            .contains("no font has the character '中'")
    );
}

#[test]
fn what_is_broken_or_too_large_is_refused() {
    let deep = "<g>".repeat(5000) + &"</g>".repeat(5000);
    for (text, wanted) in [
        ("<svg".to_owned(), "this SVG cannot be read"),
        (svg("<flowRoot><flowPara>Hello</flowPara></flowRoot>"), "flowed text or HTML"),
        (svg("<foreignObject><p>Hello</p></foreignObject>"), "flowed text or HTML"),
        (svg(r#"<use href="lib.svg#star"/>"#), "a part of another file"),
        (svg(r#"<image href="data:image/png;base64,@"/>"#), "an image in it is damaged"),
        (
            svg(r#"<image href="data:image/png;base64,iVBORw0KGgoAAAAN"/>"#),
            "an image in it cannot be read",
        ),
        (format!(r#"<?xml-stylesheet href="a.css"?>{}"#, svg("")), "style sheet"),
        (svg(&deep), "this SVG cannot be read"),
        (svg("").replace("\"40\"", "\"1e9\""), "too large"),
    ] {
        let errors = folder("", "").write("theme.svg", text).errors();
        assert!(errors.contains(wanted), "{errors}");
    }
    let harmless = "<flowRoot><flowPara/></flowRoot><switch><foreignObject requiredExtensions='x'>a</foreignObject><g/></switch>";
    folder(harmless, "").build();
}
