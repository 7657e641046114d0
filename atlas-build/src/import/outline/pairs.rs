//! Finds a font's kerning and plain ligatures by shaping pairs of characters, which gives what a
//! browser would do with the pair, whichever table the font keeps that in.
//!
//! Of the pairs that share a [signature](PairRules), one is shaped for all. The cache keeps every
//! answer of the shaper, so a new character has only its own pairs shaped.

use std::collections::HashMap;

use atlas_outline::{Bond, PairRules, Row, Shaper, Swaps, Typeface, mix};
use serde::{Deserialize, Serialize};
use unicode_normalization::is_nfc;

use super::columns::{Column, Columns};
use super::unit::{Unit, shape};
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::Diagnostic;

const MOST_PAIRS: usize = 4_000_000;
const MOST_LIGATURES: usize = 512;
/// Each round can join one more letter to a ligature.
const ROUNDS: usize = 3;
/// Rows that share a shaper, and its answers.
const ROWS_PER_JOB: usize = 700;
/// The slots in front of the maps of answers, which are slow in an unoptimised build script.
const RECENT: usize = 1 << 14;

/// The kerning between two units, by their indices, in ems.
pub(super) type Kerning = Vec<([u32; 2], f32)>;

/// What the shaper makes of a pair. Lengths are in ems.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Answer {
    /// The units' own glyphs, with this kerning.
    Plain(f32),
    /// Other glyphs, which only shaping at run time can show.
    Swapped {
        amount: f32,
        keeps_first: bool,
    },
    /// The second is a mark, and lies where the font's anchors say.
    Attached,
    Ligature {
        id: u32,
        advance: f32,
    },
}

/// By a pair's signature if that decides, and otherwise by a hash of its text.
type Answers = HashMap<u64, Answer>;

/// Adds the ligatures to `units`, which holds single characters.
pub(super) fn relate(
    units: &mut Vec<Unit>,
    typefaces: &[Typeface],
    answers_key: Key,
    context: Context<'_>,
) -> Kerning {
    let (characters, mut kerning, mut done) = (units.len(), Kerning::new(), 0);
    let recalled = context.cache.and_then(|cache| cache.get(answers_key));
    let mut answers: Vec<Answers> =
        recalled.unwrap_or_else(|| vec![Answers::new(); typefaces.len()]);
    let count = |answers: &[Answers]| answers.iter().map(Answers::len).sum::<usize>();
    let recalled = count(&answers);
    for round in 0..=ROUNDS {
        let mut ligatures = Vec::new();
        for (file, (typeface, answers)) in typefaces.iter().zip(&mut answers).enumerate() {
            for mut found in search(units, done, file, typeface, answers, context) {
                kerning.append(&mut found.kerning);
                ligatures.append(&mut found.ligatures);
                answers.extend(found.answers);
            }
        }
        done = units.len();
        ligatures.sort_by_key(|&(first, _)| first);
        for (_, ligature) in ligatures.into_iter().filter(|_| round < ROUNDS) {
            let known = &units[characters..];
            if known.len() < MOST_LIGATURES && known.iter().all(|it| it.text != ligature.text) {
                units.push(ligature);
            }
        }
    }
    if let Some(cache) = context.cache.filter(|_| count(&answers) > recalled) {
        cache.put(answers_key, &answers);
    }
    kerning
}

/// Browsers kern within one font and script.
pub(super) fn are_too_many(units: &[Unit]) -> bool {
    let mut groups = HashMap::<_, usize>::new();
    for unit in units.iter().filter(|unit| unit.is_kerned()) {
        *groups.entry((unit.file, unit.script)).or_default() += 1;
    }
    let mut pairs = 0;
    for (&(file, script), count) in &groups {
        for (&(other_file, other), others) in &groups {
            if file == other_file && script.zip(other).is_none_or(|(ours, theirs)| ours == theirs) {
                pairs += count * others;
            }
        }
    }
    pairs > MOST_PAIRS
}

pub(super) fn too_many() -> Diagnostic {
    Diagnostic::new(format!("this font has more than {MOST_PAIRS} pairs of characters to kern"))
        .with_help("choose fewer characters, or set `shaped = true`")
}

/// Shaping is the remedy for too many pairs, so an export must not bring the error back.
pub(super) fn exported_without_kerning() -> Diagnostic {
    too_many()
        .note("it is exported without kerning")
        .with_help("choose fewer characters with `chars`, `chars_from` or `ranges`")
}

/// Goes through the pairs of one typeface, but for those among the first `done` units.
fn search(
    units: &[Unit],
    done: usize,
    file: usize,
    typeface: &Typeface,
    known: &Answers,
    context: Context<'_>,
) -> Vec<Found> {
    if units[done..].iter().all(|unit| unit.file != file) {
        return Vec::new();
    }
    let (swaps, none) = (Swaps::new(typeface), Swaps::default());
    let Columns { units: columns, glyphs } =
        Columns::new(units, file, typeface, swaps.as_ref().unwrap_or(&none));
    let rules = swaps.and_then(|_| PairRules::new(typeface, &glyphs));
    let new = &columns[columns.partition_point(|column| column.index < done)..];
    let jobs: Vec<&[Column]> = columns.chunks(ROWS_PER_JOB).collect();
    context.threads.map(&jobs, |rows| {
        let shaper = Shaper::new(typeface.clone());
        let mut finder = Finder { units, shaper, known, found: Found::default() };
        let mut recent = vec![(0, 0.0); RECENT];
        for first in *rows {
            let seconds = if first.index < done { new } else { &columns };
            finder.row(first, seconds, rules.as_ref(), &mut recent);
        }
        finder.found
    })
}

#[derive(Default)]
struct Found {
    kerning: Kerning,
    /// Each with the index of its first unit.
    ligatures: Vec<(usize, Unit)>,
    answers: Answers,
}

struct Finder<'a> {
    units: &'a [Unit],
    shaper: Shaper,
    known: &'a Answers,
    found: Found,
}

impl Finder<'_> {
    /// This runs for millions of pairs, so it indexes by hand.
    fn row(
        &mut self,
        first: &Column,
        seconds: &[Column],
        rules: Option<&PairRules<'_>>,
        recent: &mut [(u64, f32)],
    ) {
        let rules = rules.filter(|_| first.is_regular);
        let Row { signatures, bonds, reaches } =
            &rules.map(|rules| rules.row(&first.guises, &first.tails)).unwrap_or_default();
        let (signatures, bonds, reaches) = (&signatures[..], &bonds[..], &reaches[..]);
        let (has_rules, latin) = (rules.is_some(), mix(0, b"Latn"));
        let own = first.singled_out.rotate_left(1);
        // Before a mark, a shaper takes a letter apart, and the font may lack what puts it together.
        let (mut survives_marks, mut next) = (false, 0);
        while next < seconds.len() {
            let second = &seconds[next];
            next += 1;
            if first.script != second.script && first.script != 0 && second.script != 0 {
                continue;
            }
            let is_alike = has_rules
                && second.is_regular
                && !is_entangled(first, second, bonds)
                && (!second.is_mark || survives_marks && stays_apart(first, second));
            let amount = if is_alike {
                let script = if first.script | second.script == 0 {
                    latin
                } else {
                    first.script | second.script
                };
                let (mut signature, mut reach, mut guise) = (0_u64, None, 0);
                let guises = second.guises.as_slice();
                while guise < guises.len() {
                    signature = signature.rotate_left(11) ^ signatures[guises[guise]];
                    if let found @ Some(_) = reaches[guises[guise]] {
                        reach = found;
                    }
                    guise += 1;
                }
                let signature = signature ^ script ^ own ^ second.singled_out;
                let slot = &mut recent[signature as usize % RECENT];
                if let Some(reach) = reach {
                    self.attached(signature, reach, first, second)
                } else if slot.0 == signature {
                    slot.1
                } else if let Some(amount) = self.for_all(signature, first, second) {
                    *slot = (signature, amount);
                    amount
                } else {
                    self.for_one(first, second).0
                }
            } else {
                let (amount, keeps_first) = self.for_one(first, second);
                survives_marks |= keeps_first && second.is_mark;
                amount
            };
            if amount != 0.0 {
                self.found.kerning.push(([first.index as u32, second.index as u32], amount));
            }
        }
        if self.units[first.index].text == "f" && seconds.iter().any(|it| it.index == first.index) {
            self.try_long_ligatures(first.index);
        }
    }

    /// The kerning of all pairs with this signature, unless this one turns out to be special.
    fn for_all(&mut self, signature: u64, first: &Column, second: &Column) -> Option<f32> {
        let answer = self.recall(signature).unwrap_or_else(|| self.ask(first, second));
        let amount = match answer {
            Answer::Plain(amount) => amount,
            // The signature has the name of the unit that does not keep its glyph.
            Answer::Swapped { amount, .. } if !first.is_steady || !second.is_steady => amount,
            _ => return None,
        };
        self.found.answers.insert(signature, answer);
        Some(amount)
    }

    /// The kerning before a mark that has an anchor. One pair of a signature shows that the shaper uses it.
    fn attached(&mut self, signature: u64, reach: i32, first: &Column, mark: &Column) -> f32 {
        let units = self.shaper.typeface().units_per_em();
        let anchored = (reach as f32 - self.units[first.index].advance * units).round() / units;
        if matches!(self.recall(signature), Some(Answer::Attached)) {
            return anchored;
        }
        let (amount, keeps_first) = self.for_one(first, mark);
        if keeps_first && amount == anchored && amount != 0.0 && first.is_steady && mark.is_steady {
            self.found.answers.insert(signature, Answer::Attached);
        }
        amount
    }

    /// The kerning of this pair, and whether the first keeps its glyph.
    fn for_one(&mut self, first: &Column, second: &Column) -> (f32, bool) {
        let key = mix(first.name, &second.name.to_le_bytes());
        let answer = self.recall(key).unwrap_or_else(|| {
            let answer = self.ask(first, second);
            self.found.answers.insert(key, answer);
            answer
        });
        match answer {
            Answer::Plain(amount) => (amount, true),
            Answer::Swapped { amount, keeps_first } => (amount, keeps_first),
            Answer::Attached => unreachable!("only a signature has this answer"),
            Answer::Ligature { id, advance } => {
                let (left, right) = (&self.units[first.index], &self.units[second.index]);
                let (text, script) =
                    ([&*left.text, &right.text].concat(), left.script.or(right.script));
                let ligature = Unit { text, file: left.file, id, advance, script };
                self.found.ligatures.push((first.index, ligature));
                (0.0, false)
            }
        }
    }

    fn recall(&self, key: u64) -> Option<Answer> {
        self.known.get(&key).or_else(|| self.found.answers.get(&key)).copied()
    }

    fn ask(&mut self, first: &Column, second: &Column) -> Answer {
        let (first, second) = (&self.units[first.index], &self.units[second.index]);
        let (text, script) =
            ([&*first.text, &second.text].concat(), first.script.or(second.script));
        let mut glyphs = shape(&mut self.shaper, &text, script, true);
        let (keeps_first, keeps_second) = match glyphs[..] {
            [glyph] => return Answer::Ligature { id: glyph.id, advance: glyph.advance },
            [left, right] => (left.id == first.id, right.id == second.id),
            _ => (false, false),
        };
        let is_plain = keeps_first && keeps_second;
        // Some fonts join letters by swapping both glyphs, which takes shaping at run time.
        if !is_plain {
            glyphs = shape(&mut self.shaper, &text, script, false);
        }
        let ems = match glyphs[..] {
            [left, right] if left.id == first.id => left.advance + right.offset[0] - first.advance,
            _ => 0.0,
        };
        // In whole units, the amount does not depend on which pair stood for the others.
        let units = self.shaper.typeface().units_per_em();
        let amount = (ems * units).round() / units;
        if is_plain { Answer::Plain(amount) } else { Answer::Swapped { amount, keeps_first } }
    }

    /// A font may have ffi and no ff.
    fn try_long_ligatures(&mut self, index: usize) {
        let Unit { file, script, .. } = self.units[index];
        if shape(&mut self.shaper, "ff", script, true).len() == 1 {
            return;
        }
        for text in ["ffi", "ffl", "ffj", "fft"] {
            if self.units.iter().any(|unit| unit.text == text[2..])
                && let [glyph] = shape(&mut self.shaper, text, script, true)[..]
            {
                let (text, id, advance) = (text.to_owned(), glyph.id, glyph.advance);
                self.found.ligatures.push((index, Unit { text, file, id, advance, script }));
            }
        }
    }
}

fn is_entangled(first: &Column, second: &Column, bonds: &[Bond]) -> bool {
    let (heads, mut index) = (second.heads.as_slice(), 0);
    while index < heads.len() {
        match bonds[heads[index]] {
            Bond::None => {}
            bond if bond >= first.entangled_by || bond >= second.entangled_by => return true,
            _ => {}
        }
        index += 1;
    }
    false
}

/// Whether normalisation neither composes nor reorders a unit and the mark after it.
fn stays_apart(first: &Column, mark: &Column) -> bool {
    let is_simple = !mark.may_compose && !first.is_mark && first.heads.len() == 2;
    is_simple || is_nfc(&[&*first.composed, &mark.composed].concat())
}
