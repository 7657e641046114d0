//! Writes small TrueType fonts, by <https://learn.microsoft.com/typography/opentype/spec/>.

use std::collections::BTreeMap;

/// The units of an em. At 16 pixels, a pixel is 100.
pub const EM: i32 = 1600;
/// The advance of every glyph, in units.
pub const ADVANCE: i32 = 1200;

/// The corners of a contour.
pub type Contour = Vec<[i32; 2]>;

/// A clockwise contour.
pub fn rectangle([left, bottom, right, top]: [i32; 4]) -> Contour {
    vec![[left, bottom], [left, top], [right, top], [right, bottom]]
}

/// Big-endian numbers of 16 bits.
pub fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_be_bytes()).collect()
}

/// A font's tables.
#[derive(Clone, Debug)]
pub struct TrueType(BTreeMap<[u8; 4], Vec<u8>>);

impl TrueType {
    /// Glyph 0 is empty, and `glyphs` follow it. The first of those stand for `characters`, which
    /// are in ascending order.
    pub fn new(characters: &str, glyphs: &[Vec<Contour>]) -> Self {
        let (mut outlines, mut ends, mut metrics) = (Vec::new(), vec![0, 0], vec![ADVANCE, 0]);
        for contours in glyphs {
            outlines.extend(outline(contours));
            ends.push(outlines.len() as i32 / 2);
            metrics.extend([ADVANCE, contours.iter().flatten().map(|it| it[0]).min().unwrap_or(0)]);
        }
        let count = glyphs.len() as i32 + 1;
        Self(BTreeMap::new())
            .characters(1, characters)
            .table(b"glyf", outlines)
            .table(
                b"head",
                words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, EM][..], &[0; 17]].concat()),
            )
            .table(b"hhea", words(&[&[1, 0, 1200, -400][..], &[0; 13], &[count]].concat()))
            .table(b"hmtx", words(&metrics))
            .table(b"loca", words(&ends))
            .table(b"maxp", words(&[&[1, 0, count, 64, 8][..], &[0; 11]].concat()))
    }

    /// Adds or replaces a table.
    pub fn table(mut self, tag: &[u8; 4], bytes: Vec<u8>) -> Self {
        self.0.insert(*tag, bytes);
        self
    }

    /// Removes a table.
    pub fn without(mut self, tag: &[u8; 4]) -> Self {
        self.0.remove(tag);
        self
    }

    /// Maps `characters` to the glyphs from 1 on, in Windows's encoding 1 for Unicode or 0 for symbols.
    pub fn characters(self, encoding: i32, characters: &str) -> Self {
        let codes = Vec::from_iter(characters.chars().map(|it| it as i32).chain([0xffff]));
        let count = codes.len() as i32;
        let deltas = Vec::from_iter(codes.iter().zip(1..).map(|(code, id)| id % count - code));
        let header = [0, 1, 3, encoding, 0, 12, 4, 16 + 8 * count, 0, 2 * count, 0, 0, 0];
        let table = [&header[..], &codes, &[0], &codes, &deltas, &vec![0; codes.len()]];
        self.table(b"cmap", words(&table.concat()))
    }

    /// Gives glyph 1 a bitmap at each size, of the rows of one byte and the advance listed. It stands
    /// on the baseline, a pixel right of the pen.
    pub fn strikes(self, depth: u8, strikes: &[(u8, &[u8], u8)]) -> Self {
        let count = strikes.len() as i32;
        let (mut data, mut sizes, mut indices) =
            (words(&[2, 0]), words(&[2, 0, 0, count]), Vec::new());
        for &(size, rows, advance) in strikes {
            sizes.extend(words(&[0, 8 + 48 * count + indices.len() as i32, 0, 24, 0, 1]));
            sizes.extend([&[0; 28][..], &[0, 1, 0, 1, size, size, depth, 1]].concat());
            let (start, length) = (data.len() as i32, 5 + rows.len() as i32);
            indices.extend(words(&[1, 1, 0, 8, 1, 1, 0, start, 0, 0, 0, length]));
            data.extend(
                [&[rows.len() as u8, 8 / depth, 1, rows.len() as u8, advance], rows].concat(),
            );
        }
        self.table(b"EBDT", data).table(b"EBLC", [sizes, indices].concat())
    }

    /// Gives glyph 1 layers, each a glyph and an index among red and blue.
    pub fn layers(self, layers: &[[i32; 2]]) -> Self {
        let count = layers.len() as i32;
        let header = [0, 1, 0, 14, 0, 20, count, 1, 0, count];
        let palette = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]];
        self.table(b"COLR", words(&[&header, layers.as_flattened()].concat()))
            .table(b"CPAL", palette.concat())
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut directory, mut body) = (words(&[1, 0, self.0.len() as i32, 0, 0, 0]), Vec::new());
        for (tag, table) in &self.0 {
            let record = [0, 12 + 16 * self.0.len() + body.len(), table.len()];
            directory.extend(tag);
            directory.extend(record.iter().flat_map(|&number| (number as u32).to_be_bytes()));
            body.extend(table);
            body.resize(body.len().next_multiple_of(4), 0);
        }
        [directory, body].concat()
    }
}

fn outline(contours: &[Contour]) -> Vec<u8> {
    let points = contours.concat();
    if points.is_empty() {
        return Vec::new();
    }
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let bounds = [along(0).min(), along(1).min(), along(0).max(), along(1).max()];
    let mut header =
        Vec::from_iter([contours.len() as i32].into_iter().chain(bounds.into_iter().flatten()));
    header.extend((1..=contours.len()).map(|count| contours[..count].concat().len() as i32 - 1));
    header.push(0);
    let steps =
        |axis| along(axis).zip([0].into_iter().chain(along(axis))).map(|(to, from)| to - from);
    let steps = Vec::from_iter(steps(0).chain(steps(1)));
    let mut bytes = [words(&header), vec![1; points.len()], words(&steps)].concat();
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes
}

/// An `L` with no outline: 3x3 at 8 pixels, where it advances by 5, and 4x4 at 12, where by 7.
pub fn bitmap_font() -> TrueType {
    TrueType::new("L", &[vec![]])
        .strikes(1, &[(8, &[0x80, 0x80, 0xe0], 5), (12, &[0x80, 0x80, 0x80, 0xf0], 7)])
}

/// An `É` of three bars, at 16 pixels each 4x1: red, blue above it, and then the colour of the text.
pub fn color_font() -> TrueType {
    let bar = |row: i32| vec![rectangle([0, row * 100, 400, row * 100 + 100])];
    TrueType::new("É", &[vec![], bar(0), bar(1), bar(2)]).layers(&[[2, 0], [3, 1], [4, 0xffff]])
}

/// At 16 pixels, each of `characters` is a square of 5.
pub fn squares(characters: &str) -> TrueType {
    TrueType::new(characters, &vec![vec![rectangle([0, 0, 500, 500])]; characters.chars().count()])
}
