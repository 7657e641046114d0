//! A cached build equals a clean one, byte for byte.

use std::num::NonZero;
use std::time::Duration;
use std::{fs, thread};

use atlas_build::{Builder, Cache, Output};
use atlas_format::Bitmap;
use atlas_tests::{Folder, art, repository, seeded};
use proptest::prelude::*;

#[derive(Clone, Debug)]
enum Edit {
    /// Few names and seeds, so that files are overwritten, equal, and restored.
    Write {
        name: &'static str,
        size: [u32; 2],
        seed: u64,
    },
    /// Gives `flat.tga` this colour, and keeps its size, its inode and its time of modification.
    Disguised(u8),
    /// Likewise, but by renaming another file to it.
    Swapped(u8),
    /// Waits until no file is racy, so that the next build trusts their stamps.
    Rest,
    Delete(&'static str),
    Break(&'static str),
    Settings(&'static str),
    MoveFrame(u32),
    /// Cuts the cache's file at this share of its length.
    Truncate(f32),
    /// Changes the byte at this share.
    Corrupt(f32),
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let name = || {
        proptest::sample::select(vec![
            "a.png",
            "run1.png",
            "run2.png",
            "deep/b.png",
            "sheet.png",
            "blocks.png",
        ])
    };
    let settings = proptest::sample::select(vec![
        "",
        "rotate = false",
        "cut = true\nsprite.'**'.scale = 2\nfilter = 'nearest'",
        "filter = 'nearest'\nsprite.'**'.scale = 0.5",
        "sprite.'**'.scale = 0.5",
        "sprite.'**'.scale = 2",
        "sheet.sheet.prefix = 'x'",
        "font.blocks.distance_field = 'sdf'",
        "max_size = 80\nmax_pages = 9",
    ]);
    prop_oneof![
        4 => (name(), [32..35u32, 8..10u32], 0..3u64).prop_map(|(name, size, seed)| Edit::Write { name, size, seed }),
        1 => proptest::sample::select(vec!["a.png", "run1.png", "deep/b.png"]).prop_map(Edit::Delete),
        2 => (0..3u8).prop_map(Edit::Disguised),
        1 => (0..3u8).prop_map(Edit::Swapped),
        1 => Just(Edit::Rest),
        1 => Just(Edit::Break("a.png")),
        3 => settings.prop_map(Edit::Settings),
        1 => (0..9u32).prop_map(Edit::MoveFrame),
        1 => (0.0..1.0f32).prop_map(Edit::Truncate),
        1 => (0.0..1.0f32).prop_map(Edit::Corrupt),
    ]
}

fn apply(edit: &Edit, folder: &Folder) {
    let mut cache = fs::read(folder.join(".cache")).unwrap_or(vec![0]);
    let at = |share: f32, length: usize| (share * length as f32) as usize;
    match *edit {
        Edit::Write { name, size, seed } => folder.png(name, &art::lace(size, seed)),
        Edit::Disguised(shade) => write_flat(folder, "flat.tga", shade),
        Edit::Swapped(shade) => {
            write_flat(folder, ".flat", shade);
            fs::rename(folder.join(".flat"), folder.join("flat.tga")).unwrap();
folder
        }
        Edit::Rest => {
thread::sleep(Duration::from_millis(60));
folder
}
        Edit::Delete(name) => folder.write(name, "").remove(name),
        Edit::Break(name) => folder.write(name, "not an image"),
        Edit::Settings(text) => folder.write("atlas.toml", text),
        Edit::MoveFrame(x) => {
            folder.write("sheet.xml", format!("<TextureAtlas><SubTexture name='f' x='{x}' y='1' width='5' height='4'/></TextureAtlas>"))
        }
        Edit::Truncate(share) => folder.write(".cache", &cache[..at(share, cache.len())]),
        Edit::Corrupt(share) => {
            let index = at(share, cache.len());
            cache.get_mut(index).into_iter().for_each(|byte| *byte ^= 4);
            folder.write(".cache", cache)
        }
    };
}

/// An uncompressed image that is large enough for the cache to code its runs, with a fixed time.
fn write_flat<'a>(folder: &'a Folder, name: &str, shade: u8) -> &'a Folder {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 70, 0, 60, 0, 32, 8];
    folder.write(name, [&header[..], &[shade, 9, 9, 255].repeat(70 * 60)].concat());
    let file = fs::File::options().append(true).open(folder.join(name)).unwrap();
    file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
    folder
}

fn bytes(output: Output) -> Result<[Vec<u8>; 2], String> {
    output
        .atlas
        .map(|atlas| [atlas.blob(), atlas.symbols.write()])
        .map_err(|errors| errors.to_string())
}

fn start() -> Folder {
    let folder = Folder::new();
    folder.copy(&repository("tests/fixtures/main/fonts/blocks.fnt"), "blocks.fnt");
    folder.png("blocks.png", &art::font_page()).png("sheet.png", &art::lace([32, 8], 9));
    apply(&Edit::MoveFrame(0), &folder);
    apply(&Edit::Disguised(0), &folder);
    folder
}

proptest! {
    #![proptest_config(seeded!(15))]

    #[test]
    fn after_any_edits(edits in proptest::collection::vec((any_edit(), 1..5usize), 12)) {
        let folder = start();
        let builder = folder.builder();
        for (edit, threads) in edits {
            apply(&edit, &folder);
            let mut cache = Cache::load(&folder.join(".cache"));
            let cached = builder.clone().threads(NonZero::new(threads).unwrap()).build_with(&mut cache);
            cache.save(&folder.join(".cache")).unwrap();
            prop_assert!(bytes(cached) == bytes(builder.clone().threads(NonZero::<usize>::MIN).build()), "after {edit:?}");
        }
    }
}

#[test]
fn fonts_and_the_best_effort_are_the_same_cached_and_with_any_threads() {
    let folder = start();
    folder.write("sans.ttf", dejavu::sans::regular());
    let mut cache = Cache::default();
    for (settings, threads) in
        [("chars = 'AVfi'", 4), ("chars = 'AVfi'", 1), ("chars = 'AVfi'\nsize = 9", 3)]
    {
        let builder = Builder::new(folder.path()).settings(format!("[font.sans]\n{settings}"));
        let cached = builder.clone().threads(NonZero::new(threads).unwrap()).build_with(&mut cache);
        assert!(
            bytes(cached).unwrap()
                == bytes(builder.threads(NonZero::<usize>::MIN).build()).unwrap()
        );
    }
}

#[test]
fn a_build_that_finds_everything_in_the_cache_adds_nothing() {
    let folder = start();
    let (builder, path) = (folder.builder(), folder.join(".cache"));
    let writes = || {
        apply(&Edit::Rest, &folder);
        let mut cache = Cache::load(&path);
        builder.build_with(&mut cache).atlas.unwrap();
        cache.save(&folder.join(".new")).unwrap();
        fs::rename(folder.join(".new"), &path).is_ok()
    };
    assert_eq!([writes(), writes()], [true, false]);
    folder.png("sheet.png", &art::lace([32, 8], 1));
    assert_eq!([writes(), writes()], [true, false]);
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen_whether_or_not_the_file_is_racy() {
    let folder = start();
    let (builder, mut cache) = (folder.builder(), Cache::default());
    for (shade, is_at_rest) in (1..).zip([true, true, false, false, true]) {
        apply(&Edit::Disguised(shade), &folder);
        if is_at_rest {
            apply(&Edit::Rest, &folder);
        }
        let atlas = builder.build_with(&mut cache).atlas.unwrap();
        assert!(atlas.pages[0].pixels().contains(&[9, 9, shade, 255]), "{shade}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_at_rest_is_not_read_again() {
    let bytes_read = || {
        let counters = fs::read_to_string("/proc/thread-self/io").unwrap();
        counters.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    };
    let folder = Folder::new();
    apply(&Edit::Disguised(0), &folder);
    apply(&Edit::Rest, &folder);
    let builder = folder.builder().threads(NonZero::<usize>::MIN);
    let mut cache = Cache::default();
    let reads_it = [(); 2].map(|()| {
        let before = bytes_read();
        builder.build_with(&mut cache).atlas.unwrap();
        bytes_read() - before > 70 * 60 * 4
    });
    assert_eq!(reads_it, [true, false]);
}

#[test]
fn flat_colour_takes_little_room_in_the_cache() {
    let (folder, mut cache) = (Folder::new(), Cache::default());
    folder.png("frame.png", &Bitmap::from_fn([960, 100], |[_, y]| [y as u8 / 10, 0, 0, 255]));
    folder.builder().build_with(&mut cache).atlas.unwrap();
    cache.save(&folder.join(".cache")).unwrap();
    assert!(fs::metadata(folder.join(".cache")).unwrap().len() < 960 * 100 * 4 / 50);
}
