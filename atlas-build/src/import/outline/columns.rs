//! What decides whether a unit's pairs can be told by their signatures, besides the font's rules.

use atlas_outline::{Bond, PairRules, Script, ShapedGlyph, Shaper, Swaps, Typeface, is_mark, mix};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::unit::{Unit, shape};

/// A shaper applies the features for fractions around it, if it has digits on both sides.
const FRACTION_SLASH: char = '\u{2044}';

/// The units of one typeface that are kerned.
pub(super) struct Columns {
    pub(super) units: Vec<Column>,
    /// Every glyph that one of them passes through, in ascending order. The units index this.
    pub(super) glyphs: Vec<u32>,
}

pub(super) struct Column {
    /// Of the unit.
    pub(super) index: usize,
    /// A hash of its text.
    pub(super) name: u64,
    /// What it adds to a signature: its name, unless the records of its glyph say all.
    pub(super) singled_out: u64,
    /// A hash of its script, or 0 if it takes that of its neighbour.
    pub(super) script: u64,
    /// Its text as the shaper composes it.
    pub(super) composed: String,
    /// The glyphs that it may be positioned as. If it is steady, that is only its own.
    pub(super) guises: Vec<usize>,
    /// The glyphs that a rule may see beside the unit before, and beside the unit after.
    pub(super) heads: Vec<usize>,
    pub(super) tails: Vec<usize>,
    /// Whether it is shaped the same, and stays in place, in every script and context.
    pub(super) is_steady: bool,
    /// The weakest bond with which its signatures say nothing.
    pub(super) entangled_by: Bond,
    /// Whether the font's rules are all that the shaper applies to it.
    pub(super) is_regular: bool,
    pub(super) is_mark: bool,
    /// Whether Unicode may compose it with what comes before.
    pub(super) may_compose: bool,
}

impl Columns {
    pub(super) fn new(units: &[Unit], file: usize, typeface: &Typeface, swaps: &Swaps) -> Self {
        let kerned =
            || units.iter().enumerate().filter(|(_, unit)| unit.file == file && unit.is_kerned());
        let mut scripts = vec![Script::LATIN];
        for script in kerned().filter_map(|(_, unit)| unit.script) {
            if !scripts.contains(&script) {
                scripts.push(script);
            }
        }
        let shaper = &mut Shaper::new(typeface.clone());
        let mut units: Vec<Column> = kerned()
            .map(|(index, unit)| Column::new(index, unit, &scripts, shaper, swaps))
            .collect();

        let mut glyphs: Vec<usize> = units.iter().flat_map(|unit| unit.tails.clone()).collect();
        glyphs.sort_unstable();
        glyphs.dedup();
        for Column { guises, heads, tails, .. } in &mut units {
            for id in heads.iter_mut().chain(tails).chain(guises) {
                *id = glyphs.binary_search(id).expect("the tails hold every glyph of a unit");
            }
        }
        Self { units, glyphs: glyphs.into_iter().map(|id| id as u32).collect() }
    }
}

impl Column {
    /// Its glyphs are ids, until all are known.
    fn new(
        index: usize,
        unit: &Unit,
        scripts: &[Script],
        shaper: &mut Shaper,
        swaps: &Swaps,
    ) -> Self {
        let typeface = shaper.typeface().clone();
        let mut composed: String = unit.text.nfc().collect();
        let is_composable = composed.chars().all(|character| typeface.glyph(character).is_some());
        if !is_composable {
            composed.clone_from(&unit.text);
        }
        let mapped = composed.chars().filter_map(|character| typeface.glyph(character));
        let mut tails: Vec<usize> = mapped.map(|id| id as usize).collect();
        let is_substituted = matches!(tails[..], [only] if only != unit.id as usize);

        let starts_with_mark = unit.text.starts_with(is_mark);
        let mut heads = tails[..if starts_with_mark { tails.len() } else { 1 }].to_vec();
        heads.push(unit.id as usize);
        // A long ligature may be made of shorter ones.
        for (split, _) in composed.char_indices().skip(1) {
            let (start, end) = composed.split_at(split);
            heads.extend(shape(shaper, start, unit.script, true).iter().map(|it| it.id as usize));
            tails.extend(shape(shaper, end, unit.script, true).iter().map(|it| it.id as usize));
        }
        tails.extend(&heads);

        let (mut is_steady, mut guises) = (!is_substituted, vec![unit.id as usize]);
        for &script in if unit.script.is_some() { unit.script.as_slice() } else { scripts } {
            let glyphs = shape(shaper, &unit.text, Some(script), true);
            let place = |glyph: &ShapedGlyph| (glyph.id, glyph.advance, glyph.offset);
            is_steady &= glyphs.iter().map(place).eq([(unit.id, unit.advance, [0.0; 2])]);
            guises.extend(glyphs.iter().map(|it| it.id as usize));
        }
        let is_single = unit.text.chars().count() == 1 && composed.chars().count() == 1;
        let swapped = |id: &usize| swaps.of(*id as u32).into_iter().map(|id| id as usize);
        is_steady &= !is_single || tails.iter().all(|id| swapped(id).len() == 1);
        if !is_steady {
            guises.extend(
                unit.text.chars().filter_map(|it| typeface.glyph(it)).map(|id| id as usize),
            );
            guises.extend(&tails);
            guises = guises.iter().flat_map(swapped).collect();
            guises.sort_unstable();
            guises.dedup();
            (heads, tails) = (guises.clone(), guises.clone());
        }
        let is_special = !is_single && unit.text.contains(FRACTION_SLASH)
            || starts_with_mark && PairRules::guesses_marks(&typeface);
        let name = mix(0, unit.text.as_bytes());
        Self {
            index,
            name,
            singled_out: if starts_with_mark || !is_steady { name } else { 0 },
            script: unit.script.map_or(0, |script| mix(0, &script.tag().to_be_bytes())),
            may_compose: starts_with_mark && is_nfc_quick(unit.text.chars()) != IsNormalized::Yes,
            composed,
            guises: if is_steady { vec![unit.id as usize] } else { guises },
            heads,
            tails,
            is_steady,
            // A context may take a ligature apart, so even a swap entangles one.
            entangled_by: if is_single { Bond::Entangled } else { Bond::Swap },
            is_regular: is_composable && !is_special,
            is_mark: starts_with_mark,
        }
    }
}
