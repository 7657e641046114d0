//! After any edit, a build script leaves the bytes that a cold one does.

use std::collections::BTreeMap;
use std::process::Command;
use std::{env, fs};

use atlas_format::{Bitmap, Orientation};
use atlas_tests::aseprite::Aseprite;
use atlas_tests::{Folder, Run, art};
use fastrand::Rng;

const DIRECTORY: &str = "ATLAS_TEST_DIRECTORY";
const IMAGES: [&str; 10] =
    ["a", "b", "c", "run1", "run2", "strip", "small", "tiles", "linked", "digits"];
const SETTINGS: &str = "include = ['map.tmx', 'logo.svg']
    sprite.strip.frames = 2
    sprite.small.scale = 0.5
    sprite.c = { filter = 'nearest', raw_color = false, color_key = '#010203' }
    font.digits = { file = 'digits.png', grid = [4, 6], chars = '01' }
    sprite.sheet.grid = [2, 2]
    sprite.walks = { grid = [2, 2], rows = ['left', 'right'] }
    dither = false";
const MAP: &str = r#"<map width="1" height="1" tilewidth="4" tileheight="6">
    <tileset firstgid="1" name="t" tilewidth="4" tileheight="6"><image source="tiles.png"/></tileset></map>"#;
const LOGO: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="6"><image width="8" height="6" href="linked.png"/></svg>"#;

/// Runs this test again as a build script, and returns what it told Cargo and what the game would embed.
fn script(
    assets: &Folder,
    out: &Folder,
    variables: &[(&str, &str)],
) -> (Vec<String>, BTreeMap<String, Vec<u8>>) {
    let mut script = Command::new(env::current_exe().unwrap());
    script.args(["--exact", "edits::they_give_the_bytes_of_a_cold_build", "--nocapture"]);
    let said = Run::of(
        script
            .env(DIRECTORY, assets.path())
            .env("OUT_DIR", out.path())
            .envs(variables.iter().copied()),
    )
    .output();
    let directives = said.lines().filter_map(|line| {
        Some(line.split_once("cargo:")?.1.replace(out.path().to_str().unwrap(), ""))
    });
    let mut files = BTreeMap::new();
    for page in fs::read_dir(out.join("atlas.parts")).unwrap().flatten() {
        files.insert(page.file_name().into_string().unwrap(), fs::read(page.path()).unwrap());
    }
    files.extend(
        ["atlas.atlas2d", "atlas.symbols"]
            .map(|name| (name.to_owned(), fs::read(out.join(name)).unwrap())),
    );
    (directives.collect(), files)
}

/// Mostly other colours in the same shape, and else a new shape, or what may merge with another picture or cease to.
fn edited(old: &Bitmap, other: &Bitmap, random: &mut Rng) -> Bitmap {
    let (seed, mut new) = (random.u64(..), old.clone());
    match random.u8(0..10) {
        0 => other.clone(),
        1 => Orientation { flip_x: true, ..Orientation::UPRIGHT }.apply(other),
        2 => art::padded(&art::lace([6, 5], seed), [random.u32(0..2), 1, 0, 0]).crop([0, 0, 6, 6]),
        3 => Bitmap::from_fn(old.size(), |[x, y]| old.pixel([x % (old.size()[0] / 2), y])),
        4..7 => {
            // Off the diagonals, which the search for equal pictures looks at first.
            new.pixels_mut()[3][0] = random.u8(..2);
            new
        }
        _ => {
            new.pixels_mut().iter_mut().for_each(|pixel| pixel[1] = random.u8(..));
            new
        }
    }
}

#[test]
fn they_give_the_bytes_of_a_cold_build() {
    if let Some(directory) = env::var_os(DIRECTORY) {
        return atlas_build::compile(directory);
    }
    let occasions: [(&[_], _); 5] = [
        (&[], ""),
        (&[("PROFILE", "release")], "max_size = 24\nmax_pages = 9"),
        (&[("DEP_ATLAS2D_BEVY_PLAIN", "1")], ""),
        (&[], "palette = 16"),
        (&[], "cut = true"),
    ];
    for (seed, (variables, more)) in (0..).zip(occasions) {
        let (assets, out, mut random) = (Folder::new(), Folder::new(), Rng::with_seed(seed));
        let mut images = [(); IMAGES.len()].map(|()| art::lace([8, 6], random.u64(..)));
        IMAGES
            .iter()
            .zip(&images)
            .for_each(|(name, image)| _ = assets.png(&format!("{name}.png"), image));
        let hero = |duration| Aseprite::new([4, 4], &[duration, 100]).to_bytes();
        assets
            .write("atlas.toml", format!("{more}\n{SETTINGS}"))
            .write("map.tmx", MAP)
            .write("logo.svg", LOGO)
            .write("hero.ase", hero(100));
        // Their cells keep their names and shapes, while the grid turns or a row grows.
        let cut = |round: u16| {
            let size = if round % 20 < 15 { [8, 4] } else { [4, 8] };
            let mut walks = art::noise([6, 4], 2);
            walks.copy_from(
                &Bitmap::new([2, 2]),
                [0, 0, 2, 2],
                [4, if round % 20 < 5 { 0 } else { 2 }],
            );
            assets.png("sheet.png", &art::noise(size, 1)).png("walks.png", &walks);
        };
        cut(0);
        script(&assets, &out, variables);

        let mut repaints = 0;
        for round in 0..if seed < 3 { 60 } else { 6 } {
            for _ in 0..1 + round % 3 / 2 {
                let [own, other] = [(); 2].map(|()| random.usize(..IMAGES.len()));
                let new = edited(&images[own], &images[other], &mut random);
                // The last three are cut into cells, or shown at one size.
                if own < 7 || new.size() == [8, 6] {
                    assets.png(&format!("{}.png", IMAGES[own]), &new);
                    images[own] = new;
                }
            }
            if round % 5 == 0 {
                cut(round);
            }
            if round % 20 == 9 {
                assets.write("hero.ase", hero(round + 1));
            }
            // Only a whole build leaves a cache.
            fs::remove_file(out.join("atlas.cache")).ok();
            let warm = script(&assets, &out, variables);
            repaints += u32::from(!out.join("atlas.cache").exists());
            assert!(
                warm == script(&assets, &Folder::new(), variables),
                "occasion {seed}, round {round}"
            );
        }
        assert!(
            if seed < 3 { repaints >= 10 } else { repaints == 0 },
            "occasion {seed} had {repaints} repaints"
        );
    }
}
