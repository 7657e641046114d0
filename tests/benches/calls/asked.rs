//! The calls that draw nothing.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hint::black_box;

use atlas_runtime::{
    Batch, Canvas, Color, Image, Layout, Markup, Rect, Shape, TextStyle, Transform,
};
use atlas_tests::bench::{race, time};
use atlas_tests::text::font::{SANS, SHAPED};
use atlas_tests::{Folder, art, atlas};

use crate::table::Table;

pub(crate) fn add_all(table: &mut Table<'_>) {
    for part in [set_text, read_text, new_glyphs, hits, pixels, cells] {
        part(table);
    }
}

/// Calls `ask` with so many indices.
fn each<T>(count: usize, ask: impl Fn(usize) -> T) -> impl Fn(&mut Batch) {
    move |_| (0..count).for_each(|index| _ = black_box(ask(black_box(index))))
}

fn set_text(table: &mut Table<'_>) {
    let (words, style) = (table.lines("Wizard 12"), TextStyle::new(SANS));
    let set = |style: TextStyle| {
        let words = &words;
        move |_: &mut Batch| drop(black_box(Layout::new(style, words)))
    };
    let room = [200.0, table.count as f32 / 4.0];
    table.add(
        "`Layout::new` that wraps",
        &set(style.wrap(200.0)),
        "One that does not",
        &set(style),
    );
    table.add(
        "`Layout::new` that must `fit`",
        &set(style.fit(room)),
        "One that wraps",
        &set(style.wrap(200.0)),
    );
    table.add("`measure`", &|_| _ = black_box(SANS.measure(&words)), "`Layout::new`", &set(style));
    table.add("A shaped font", &set(TextStyle::new(SHAPED)), "A baked one", &set(style));
    let (markup, tagged) = (Markup::new().tag("b", Color::BLACK), words.replace("12", "[b]12[/b]"));
    let rich = |_: &mut Batch| {
        drop(black_box(Layout::rich(style, &markup.parse(&tagged, &[]).expect("sound"))))
    };
    table.add("`Markup::parse` and `Layout::rich`", &rich, "`Layout::new`", &set(style));
}

fn read_text(table: &mut Table<'_>) {
    let (long, short) =
        (Layout::new(SANS, &table.lines("Wizard 12")), Layout::new(SANS, &"Wizard 12".repeat(6)));
    type Call = fn(&Layout, usize) -> usize;
    let calls: [(&str, Call); 3] = [
        ("`caret`", |layout, offset| layout.caret(offset).x as usize),
        ("`next_caret`", Layout::next_caret),
        ("`offset_at`", |layout, offset| {
            layout.offset_at([(offset % 400) as f32, (offset / 3) as f32])
        }),
    ];
    for (name, call) in calls {
        let [long, short] = [&long, &short]
            .map(|it| each(100, move |index| call(it, index * 997 % it.text().len())));
        table.add(name, &long, "The same in one line", &short);
    }
    let names = Vec::from_iter(atlas::ATLAS.sprites().map(|(name, _)| name));
    let map = HashMap::<_, _>::from_iter(atlas::ATLAS.sprites());
    let by_name = each(table.count, |index| atlas::ATLAS.sprite(names[index % names.len()]));
    table.add(
        "`Atlas::sprite`",
        &by_name,
        "A `HashMap`",
        &each(table.count, |index| map[names[index % names.len()]]),
    );
}

fn new_glyphs(table: &mut Table<'_>) {
    let text = String::from_iter(('!'..='~').chain('À'..='ɏ').take(table.count / 27));
    let first_draw = |settings: &str| {
        let folder = Folder::new();
        folder.write("a.ttf", dejavu::sans::regular());
        folder.write(
            "atlas.toml",
            format!("[font.a]\nsize = 32\nchars = ''\nshaped = true\n{settings}"),
        );
        let font = folder.build().runtime().font("a").expect("it was declared");
        Batch::new().text(font, "ж", [0.0, 0.0]);
        time(|| Batch::new().text(font, &text, [0.0, 0.0]))
    };
    for (name, settings) in
        [("an outline", "outline.width = 2"), ("a distance field", "distance_field = 'msdf'")]
    {
        let [ours, plain] = race(2, [&mut || first_draw(settings), &mut || first_draw("")]);
        table
            .rows
            .push(([format!("A new glyph with {name}"), "A plain one".to_owned()], ours / plain));
    }
}

fn hits(table: &mut Table<'_>) {
    let (count, sprite) = (table.count, atlas::BLACK_SQUARES);
    let (ours, point) = (sprite.collider([0.0, 0.0]), |index: usize| {
        [(index % 150) as f32 - 75.0, (index % 97) as f32]
    });
    let [turned, upright] = [0.3, 0.0].map(|turn| {
        each(count, move |index| {
            ours.overlap(&sprite.collider(Transform::at(point(index)).rotate(turn)))
        })
    });
    let contains = each(count, |index| sprite.collider([0.0, 0.0]).contains(point(index)));
    table.add("`overlap` of a turned sprite", &turned, "An upright one", &upright);
    table.add("`overlap`", &upright, "`contains`", &contains);
    table.add(
        "`cast`",
        &each(count, |index| ours.cast(point(index), point(index * 7))),
        "`contains`",
        &contains,
    );
}

fn pixels(table: &mut Table<'_>) {
    let side = table.count.isqrt() as u32;
    let canvas = RefCell::new(Canvas::new([side; 2]).expect("room"));
    let place = |index: usize| [index as u32 % side, index as u32 / side];
    let read = each((side * side) as usize, |index| canvas.borrow().pixel(place(index)));
    let set = each((side * side) as usize, |index| {
        canvas.borrow_mut().set_pixel(place(index), Color::WHITE)
    });
    table.add("`set_pixel`", &set, "`pixel`", &read);
    let whole = Shape::Rect(Rect::new(0.0, 0.0, side as f32, side as f32));
    table.add(
        "`paint`",
        &|_| canvas.borrow_mut().paint(whole, Color::BLACK),
        "`set_pixel` for each",
        &set,
    );
    table.add("`erase`", &|_| canvas.borrow_mut().erase(whole), "`set_pixel` for each", &set);
    let file = art::png(&art::noise([side; 2], 1));
    let theirs = |_: &mut Batch| drop(black_box(image::load_from_memory(&file)));
    table.add(
        "`Image::decode`",
        &|_| drop(black_box(Image::decode(&file))),
        "The crate `image`",
        &theirs,
    );
}

fn cells(table: &mut Table<'_>) {
    let (count, rows, folder) = (table.count, table.count / 54, Folder::new());
    let map = format!(
        "<map orientation='orthogonal' width='54' height='{rows}' tilewidth='4' tileheight='4'>\
         <tileset firstgid='1' name='t' tilewidth='4' tileheight='4'><image source='t.png'/></tileset>\
         <layer name='a' width='54' height='{rows}'><data encoding='csv'>{}</data></layer></map>",
        vec!["1,2,3"; count / 3].join(",")
    );
    folder
        .png("t.png", &art::tileset([4, 4], [3, 1]))
        .write("a.tmx", map)
        .write("atlas.toml", "include = ['a.tmx']");
    let level = folder.build().runtime().levels().next().expect("one");
    let layer = level.layers().next().expect("one");
    let (cell, copy) =
        (|index: usize| [(index % 54) as i32, (index / 54) as i32], RefCell::new(layer.copy()));
    let (read, tile) = (each(count, |index| layer.tile(cell(index))), layer.tile([0, 0]));
    let sprite = tile.and_then(|tile| tile.sprite()).expect("it has a picture");
    let sprites = |batch: &mut Batch| {
        (0..count)
            .for_each(|index| batch.sprite(*black_box(&sprite), cell(index).map(|it| it as f32)))
    };
    table.add("`tile`", &read, "A sprite", &sprites);
    table.add("A tile of a `layer`", &|batch| batch.layer(layer, [0.0, 0.0]), "A sprite", &sprites);
    table.add(
        "A tile of `tiles_in`",
        &|_| _ = black_box(layer.tiles_in(level.bounds()).count()),
        "`tile`",
        &read,
    );
    table.add(
        "`set_tile`",
        &each(count, |index| copy.borrow_mut().set_tile(cell(index), tile)),
        "`tile`",
        &read,
    );
    table.add(
        "A cell of a `copy` that is changed",
        &|_| black_box(layer.copy()).set_tile([1, 0], tile),
        "`tile`",
        &read,
    );
}
