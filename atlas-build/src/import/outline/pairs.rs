//! Finds a font's kerning and plain ligatures by shaping every pair of characters, which gives what
//! a browser would do with the pair, whichever table the font keeps that in.

use atlas_outline::{Features, Script, Segment, ShapedGlyph, Shaper, Typeface, script};

use crate::run::diagnostic::Diagnostic;
use crate::run::threads::Threads;

const MOST_PAIRS: usize = 4_000_000;
const MOST_LIGATURES: usize = 512;
/// Each round can join one more letter to a ligature.
const ROUNDS: usize = 3;
/// Rows that share a shaper, and so its plans.
const ROWS_PER_JOB: usize = 16;

/// A character or a ligature, with its glyph.
#[derive(Clone, Debug)]
pub(super) struct Unit {
    pub(super) text: String,
    /// Index of the typeface.
    pub(super) file: usize,
    pub(super) id: u32,
    /// In ems.
    pub(super) advance: f32,
    script: Option<Script>,
}

impl Unit {
    /// The glyph that stands for characters that the font lacks.
    pub(super) fn missing(typeface: &Typeface) -> Self {
        Self { text: String::new(), file: 0, id: 0, advance: typeface.advance(0), script: None }
    }

    /// `None` if none of the typefaces has the character.
    pub(super) fn of(character: char, shapers: &mut [Shaper]) -> Option<Self> {
        let (file, id) = shapers
            .iter()
            .enumerate()
            .find_map(|(file, shaper)| Some((file, shaper.typeface().glyph(character)?)))?;
        let (text, script, shaper) = (character.to_string(), script(character), &mut shapers[file]);
        // A font may have other punctuation for Latin than its character map says.
        let (id, advance) = match shape(shaper, &text, script, true)[..] {
            [glyph] => (glyph.id, glyph.advance),
            _ => (id, shaper.typeface().advance(id)),
        };
        Some(Self { text, file, id, advance, script })
    }

    /// Browsers kern within one font and script. Ideographs are many, and stand on a grid.
    fn may_precede(&self, next: &Self) -> bool {
        let on_grid =
            |unit: &Self| matches!(unit.script, Some(Script::HAN | Script::HANGUL | Script::YI));
        self.file == next.file
            && self.script.zip(next.script).is_none_or(|(ours, theirs)| ours == theirs)
            && !on_grid(self)
            && !on_grid(next)
    }
}

/// The kerning between two units, by their indices, in ems.
pub(super) type Kerning = Vec<([u32; 2], f32)>;

/// Adds the ligatures to `units`, which holds single characters.
pub(super) fn relate(
    units: &mut Vec<Unit>,
    typefaces: &[Typeface],
    threads: Threads,
) -> Result<Kerning, Diagnostic> {
    let characters = units.len();
    let rows = || units.iter().filter(|unit| unit.may_precede(unit));
    if rows()
        .flat_map(|first| rows().filter(|second| first.may_precede(second)))
        .nth(MOST_PAIRS)
        .is_some()
    {
        return Err(Diagnostic::new(format!(
            "this font has more than {MOST_PAIRS} pairs of characters to kern"
        ))
        .with_help("choose fewer characters, or set `shaped = true`"));
    }
    let mut kerning = Vec::new();
    let mut done = 0;
    for round in 0..=ROUNDS {
        let indices: Vec<usize> =
            (0..units.len()).filter(|&index| units[index].may_precede(&units[index])).collect();
        let jobs: Vec<&[usize]> = indices.chunks(ROWS_PER_JOB).collect();
        let found = threads.map(&jobs, |rows| {
            let mut finder = Finder {
                units,
                shapers: typefaces.iter().cloned().map(Shaper::new).collect(),
                kerning: Vec::new(),
                ligatures: Vec::new(),
            };
            for &first in *rows {
                indices
                    .iter()
                    .filter(|&&second| first.max(second) >= done)
                    .for_each(|&second| finder.try_pair(first, second));
            }
            (finder.kerning, finder.ligatures)
        });
        done = units.len();
        for (pairs, ligatures) in found {
            kerning.extend(pairs);
            for ligature in ligatures.into_iter().filter(|_| round < ROUNDS) {
                let known = &units[characters..];
                if known.len() < MOST_LIGATURES
                    && known.iter().all(|other| other.text != ligature.text)
                {
                    units.push(ligature);
                }
            }
        }
    }
    Ok(kerning)
}

struct Finder<'a> {
    units: &'a [Unit],
    shapers: Vec<Shaper>,
    kerning: Kerning,
    ligatures: Vec<Unit>,
}

impl Finder<'_> {
    fn try_pair(&mut self, first_index: usize, second_index: usize) {
        let (first, second) = (&self.units[first_index], &self.units[second_index]);
        if !first.may_precede(second) {
            return;
        }
        let (text, script) =
            ([&*first.text, &second.text].concat(), first.script.or(second.script));
        let shaper = &mut self.shapers[first.file];
        let mut glyphs = shape(shaper, &text, script, true);
        if let [glyph] = glyphs[..] {
            return self.ligatures.push(Unit {
                text,
                file: first.file,
                id: glyph.id,
                advance: glyph.advance,
                script,
            });
        }
        // A font may have ffi and no ff.
        if text == "ff" {
            for text in ["ffi", "ffl", "ffj", "fft"]
                .into_iter()
                .filter(|text| self.units.iter().any(|unit| unit.text == text[2..]))
            {
                if let [glyph] = shape(shaper, text, script, true)[..] {
                    self.ligatures.push(Unit {
                        text: text.to_owned(),
                        file: first.file,
                        id: glyph.id,
                        advance: glyph.advance,
                        script,
                    });
                }
            }
        }
        // Some fonts join letters by swapping both glyphs, which takes shaping at run time.
        if !glyphs.iter().map(|glyph| glyph.id).eq([first.id, second.id]) {
            glyphs = shape(shaper, &text, script, false);
        }
        if let [left, right] = glyphs[..] {
            let amount = left.advance + right.offset[0] - first.advance;
            if left.id == first.id && amount.abs() > 1e-5 {
                self.kerning.push(([first_index as u32, second_index as u32], amount));
            }
        }
    }
}

fn shape(
    shaper: &mut Shaper,
    text: &str,
    script: Option<Script>,
    ligatures: bool,
) -> Vec<ShapedGlyph> {
    let features = Features { ligatures, contextual: false };
    let segment =
        Segment { script: script.or(Some(Script::LATIN)), right_to_left: false, features };
    shaper.shape(text, 0..text.len(), segment).collect()
}
