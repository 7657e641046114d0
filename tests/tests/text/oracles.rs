//! The corpus's fonts against HarfBuzz's `hb-shape`, and against FreeType through `hb-view`.

use std::fs;
use std::path::Path;
use std::process::Command;

use atlas_build::{Builder, Effort};
use atlas_format::Bitmap;
use atlas_tests::{Folder, Packed, Project, Run, art, corpus};
use serde_json::Value;

const LATIN: &str = "AVATAR office fluffy To. Wave, first fjord P.A. Yet 117 (quay) déjà “Typo” LT r. => != www -> a/b Über";
const ARABIC: &str = "سلام لا الله مرحبا بالعالم كتاب لُغَةٌ العربية في مدرسة";
const DEVANAGARI: &str = "हिन्दी नमस्ते क्षत्रिय कि र्क शक्ति विद्यालय श्री दुनिया";
const SIZE: f64 = 20.0;

struct Case {
    file: &'static str,
    words: &'static str,
    weight: Option<u32>,
    /// The features that `hb-shape` runs with for a baked font, or `None` for a shaped one.
    baked: Option<&'static str>,
}

const fn shaped(file: &'static str, words: &'static str) -> Case {
    Case { file, words, weight: None, baked: None }
}

const fn baked(file: &'static str) -> Case {
    Case { baked: Some("-calt,-clig"), ..shaped(file, LATIN) }
}

const LATO: &str = "lato/Lato-Regular.ttf";
const GARAMOND_12: &str = "eb-garamond/EBGaramond12-Regular.otf";
const GARAMOND_8: &str = "eb-garamond-08/EBGaramond08-Regular.otf";
const FIRA_CODE: &str = "fira-code/FiraCode-Regular.ttf";
const INTER: &str = "inter-variable/Inter.var.ttf";
const AMIRI: &str = "amiri/Amiri-Regular.ttf";

const CASES: [Case; 14] = [
    shaped(LATO, LATIN),
    shaped(GARAMOND_12, LATIN),
    shaped(GARAMOND_8, LATIN),
    shaped(FIRA_CODE, LATIN),
    shaped(INTER, LATIN),
    Case { weight: Some(700), ..shaped(INTER, LATIN) },
    shaped(AMIRI, ARABIC),
    shaped("noto-sans-devanagari/NotoSansDevanagari-Regular.ttf", DEVANAGARI),
    baked(LATO),
    // Its `liga` is contextual: it swaps two glyphs for two others.
    Case { baked: Some("-calt,-clig,-liga"), ..baked(GARAMOND_12) },
    baked(GARAMOND_8),
    baked(FIRA_CODE),
    Case { weight: Some(700), ..baked(INTER) },
    baked(AMIRI),
];

/// Prints each glyph of each line of each font's file, as `[id, cluster, x, y]`.
const PRINT_GLYPHS: &str = r#"
atlas_runtime::include_atlas!(mod atlas);
fn main() {
    for (index, font) in [FONTS].into_iter().enumerate() {
        for line in std::fs::read_to_string(format!("{index}.txt")).unwrap().lines() {
            let layout = atlas_runtime::Layout::new(font, line);
            let numbers = |glyph: atlas_runtime::PlacedGlyph| {
                [glyph.id as f32, glyph.cluster.start as f32, glyph.position[0], glyph.position[1] - font.baseline()]
            };
            println!("{:?}", layout.glyphs().map(numbers).collect::<Vec<_>>());
        }
    }
}"#;

impl Case {
    /// Forty lines. Each starts with a letter, which gives it its script.
    fn lines(&self, seed: usize) -> String {
        let words: Vec<&str> = self.words.split(' ').collect();
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let mut line = || {
            [random.usize(..3), random.usize(..), random.usize(..), random.usize(..)]
                .map(|index| words[index % words.len()])
                .join(" ")
                + "\n"
        };
        (0..40).map(|_| line()).collect()
    }

    fn settings(&self, index: usize) -> String {
        let axes = self.weight.map_or(String::new(), |weight| format!("axes.wght = {weight}"));
        let (file, words, shaped) = (self.file, self.words, self.baked.is_none());
        format!(
            "[font.f{index}]\nfile = {file:?}\nsize = {SIZE}\nchars = '{words}'\nshaped = {shaped}\n{axes}\n"
        )
    }

    fn harfbuzz(&self, lines: &Path) -> Vec<Vec<[f64; 4]>> {
        let path = corpus("fonts").join(self.file);
        let mut command = Command::new("hb-shape");
        command
            .args([
                "--output-format=json",
                "--no-glyph-names",
                "--utf8-clusters",
                "--language=und",
                "--text-file",
            ])
            .arg(lines)
            .arg(&path);
        command.args(self.baked.map(|features| format!("--features={features}")));
        command.args(self.weight.map(|weight| format!("--variations=wght={weight}")));
        let scale = SIZE / units_per_em(&fs::read(path).unwrap());
        let line = |line: &str| {
            let mut pen = 0.0;
            let glyph = |glyph: Value| {
                let [id, cluster, right, up, advance] =
                    ["g", "cl", "dx", "dy", "ax"].map(|key| glyph[key].as_f64().unwrap());
                pen += advance;
                [id, cluster, (pen - advance + right) * scale, -up * scale]
            };
            serde_json::from_str::<Vec<Value>>(line).unwrap().into_iter().map(glyph).collect()
        };
        Run::of(&mut command).output().lines().map(line).collect()
    }
}

fn units_per_em(font: &[u8]) -> f64 {
    let entry = font[12..].chunks(16).find(|entry| entry.starts_with(b"head")).unwrap();
    let head = u32::from_be_bytes(entry[8..12].try_into().unwrap()) as usize;
    u16::from_be_bytes([font[head + 18], font[head + 19]]).into()
}

#[test]
#[ignore = "needs the corpus and hb-shape"]
fn glyphs_clusters_and_positions_equal_harfbuzzs() {
    let project = Project::new("shaped-corpus");
    let fonts: Vec<String> =
        (0..CASES.len()).map(|index| format!("atlas::font::F{index}")).collect();
    project
        .manifest(r#", features = ["shaping"]"#, "")
        .write("src/main.rs", PRINT_GLYPHS.replace("FONTS", &fonts.join(", ")));
    project.copy(&corpus("fonts"), "assets");
    project.write(
        "assets/atlas.toml",
        CASES.iter().enumerate().map(|(index, case)| case.settings(index)).collect::<String>(),
    );
    for (index, case) in CASES.iter().enumerate() {
        project.write(&format!("{index}.txt"), case.lines(index));
    }
    let printed = project.cargo("run -q").output();
    let mut printed =
        printed.lines().map(|line| serde_json::from_str::<Vec<[f64; 4]>>(line).unwrap());

    let mut differences = Vec::new();
    for (index, case) in CASES.iter().enumerate() {
        let expected = case.harfbuzz(&project.join(&format!("{index}.txt")));
        assert_eq!(expected.len(), 40);
        for (line, expected) in case.lines(index).lines().zip(expected) {
            let ours = printed.next().unwrap();
            // A baked font numbers its glyphs in its own way.
            let agree = |(ours, theirs): &(&[f64; 4], &[f64; 4])| {
                (usize::from(case.baked.is_some())..4)
                    .all(|field| (ours[field] - theirs[field]).abs() < 0.002)
            };
            let difference = ours.iter().zip(&expected).find(|pair| !agree(pair));
            if difference.is_some() || ours.len() != expected.len() {
                differences.push(format!("case {index}, {line}: {difference:?}"));
            }
        }
    }
    assert!(
        differences.is_empty(),
        "{} lines differ:\n{}",
        differences.len(),
        differences.join("\n")
    );
}

/// Out of 255: the mean difference over a glyph's inked pixels, and the greatest. The two
/// rasterisers round points and flatten curves differently.
const TOLERANCE: [f64; 2] = [1.0, 16.0];
/// FreeType adds up contours that overlap. That is only along their edges, so it all but vanishes
/// from a picture that is drawn this many times larger, and then averaged down.
const ENLARGEMENT: u32 = 16;

/// FreeType's coverage, drawn `scale` times larger and averaged down. The pen lies at [16, 76].
fn freetype(font: &Path, character: char, size: u32, scale: u32) -> Bitmap {
    let (folder, mut command) = (Folder::new(), Command::new("hb-view"));
    command
        .env("HB_DRAW", "0")
        .args(["--foreground=ffffff", "--background=000000"])
        .arg(format!("--margin={}", 16 * scale))
        .arg(format!("--font-extents={},{},0", 60 * scale, 20 * scale))
        .arg(format!("--font-size={}", size * scale))
        .arg(format!("--unicodes={:x}", u32::from(character)))
        .arg("--output-file")
        .arg(folder.join("glyph.png"))
        .arg(font);
    Run::of(&mut command).output();
    let large = art::load(&folder.join("glyph.png"));
    Bitmap::from_fn(large.size().map(|side| side / scale), |[x, y]| {
        let block = large.crop([x * scale, y * scale, scale, scale]);
        let sum: u32 = block.pixels().iter().map(|pixel| u32::from(pixel[0])).sum();
        [255, 255, 255, (sum as f32 / (scale * scale) as f32).round() as u8]
    })
}

/// As in [`TOLERANCE`], for a glyph whose picture has its top-left corner at `corner` of `theirs`.
fn differences(glyph: &Bitmap, corner: [u32; 2], theirs: &Bitmap) -> [f64; 2] {
    let mut ours = Bitmap::new(theirs.size());
    ours.copy_from(glyph, [0, 0, glyph.size()[0], glyph.size()[1]], corner);
    let alphas =
        ours.pixels().iter().zip(theirs.pixels()).map(|(ours, theirs)| [ours[3], theirs[3]]);
    let errors: Vec<f64> = alphas
        .filter(|&alphas| alphas != [0; 2])
        .map(|[ours, theirs]| ours.abs_diff(theirs).into())
        .collect();
    assert!(errors.len() > 10);
    [errors.iter().sum::<f64>() / errors.len() as f64, errors.into_iter().fold(0.0, f64::max)]
}

#[test]
#[ignore = "needs the corpus and hb-view"]
fn glyphs_are_close_to_freetypes() {
    let characters = "ag&RW5é";
    for file in [LATO, GARAMOND_12, FIRA_CODE, INTER, AMIRI] {
        let path = corpus("fonts").join(file);
        let settings =
            format!("[font.f]\nfile = 'f.ttf'\nsize = [12, 16, 48]\nchars = {characters:?}");
        let atlas = Packed::build(
            &Builder::new(Folder::new().path())
                .file("f.ttf", fs::read(&path).unwrap())
                .settings(settings)
                .effort(Effort::Quick),
        );
        for (size, character) in [12, 16, 48]
            .into_iter()
            .flat_map(|size| characters.chars().map(move |character| (size, character)))
        {
            let font = atlas.font(&format!("F_{size}"));
            let (region, _) = atlas.glyph(font, character);
            let corner = [16.0 - region.pivot[0], 76.0 - font.base - region.pivot[1]]
                .map(|length| length as u32);
            let compare = |scale| {
                differences(&atlas.pixels(region), corner, &freetype(&path, character, size, scale))
            };
            let [mean, greatest] = compare(1);
            if mean > TOLERANCE[0] || greatest > TOLERANCE[1] {
                // Its points are rounded to a finer grid, so the mean is no longer comparable.
                let [_, greatest] = compare(ENLARGEMENT);
                assert!(greatest <= TOLERANCE[1], "{file}, {character} at {size}: {greatest}");
            }
        }
    }
}
