//! Tells which pairs of glyphs a font treats alike, so that the shaper need see only one of them.
//!
//! A pair's *signature* is a hash of every kerning record that the font has for it. Which of those
//! records apply, and how, is left to the shaper. Pairs that are neighbours in any other rule, such
//! as a ligature or a context, are *entangled*, and their signatures say nothing. The tables are
//! those of <https://learn.microsoft.com/typography/opentype/spec/chapter2>.

use std::collections::{BTreeMap, BTreeSet};

use skrifa::Tag;
use skrifa::raw::tables::gpos::{
    ClassValueRecords, MarkBasePos, MarkLigPos, MarkMarkPos, PairPos, PairPosFormat1,
    PositionSubtables, ValueFormat, ValueRecord,
};
use skrifa::raw::tables::gsub::{LigatureSubst, SubstitutionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::raw::tables::layout::{
    ChainedSequenceContext, ClassDef, CoverageTable, FeatureList, LookupFlag, SequenceContext,
};
use skrifa::raw::{ReadError, TableProvider};

use crate::typeface::Typeface;

/// What a shaper applies to simple scripts from left to right, without `calt` and `clig`.
const FEATURES: [&[u8; 4]; 18] = [
    b"abvm", b"blwm", b"ccmp", b"curs", b"dist", b"kern", b"liga", b"locl", b"ltra", b"ltrm",
    b"mark", b"mkmk", b"rand", b"rclt", b"rlig", b"rvrn", b"Harf", b"Buzz",
];
const MARK_CLASS: u16 = 3;

/// A font's rules for the pairs among some of its glyphs. Each of those has a column in every row.
pub struct PairRules<'a> {
    /// In ascending order.
    glyphs: &'a [u32],
    /// By column: what lookup flags can tell of a glyph.
    kinds: Vec<u64>,
    listed: Vec<PairPosFormat1<'a>>,
    classed: Vec<ClassKerning<'a>>,
    /// The `kern` table: by first glyph, the second one's column and a hash of the value.
    legacy: BTreeMap<u32, Vec<(usize, u64)>>,
    /// Each of the first columns is entangled with each of the second.
    neighbours: Vec<[Vec<usize>; 2]>,
}

struct ClassKerning<'a> {
    coverage: CoverageTable<'a>,
    first_classes: ClassDef<'a>,
    /// By column.
    second_classes: Vec<usize>,
    records: ClassValueRecords<'a>,
}

/// The font has a rule that is damaged, or that only the shaper can follow.
struct Opaque;

impl From<ReadError> for Opaque {
    fn from(_: ReadError) -> Self {
        Self
    }
}

impl<'a> PairRules<'a> {
    /// `glyphs` are in ascending order. `None` if every pair has to be shaped.
    pub fn new(typeface: &'a Typeface, glyphs: &'a [u32]) -> Option<Self> {
        let tables = typeface.font.tables();
        if tables.morx().is_ok() || tables.kerx().is_ok() {
            return None;
        }
        let classes = tables.gdef().ok().and_then(|gdef| gdef.glyph_class_def()?.ok());
        let kind =
            |&glyph: &u32| match classes.as_ref().map_or(0, |classes| classes.get(glyph) as u16) {
                // Filtering sets can single out any mark.
                MARK_CLASS => mix(glyph.into(), b"mark"),
                class => class.into(),
            };
        let mut rules = Self {
            glyphs,
            kinds: glyphs.iter().map(kind).collect(),
            listed: Vec::new(),
            classed: Vec::new(),
            legacy: BTreeMap::new(),
            neighbours: Vec::new(),
        };
        rules.read_substitutions(typeface).ok()?;
        rules.read_positions(typeface).ok()?;
        rules.read_legacy(typeface).ok()?;
        Some(rules)
    }

    /// Whether the shaper places marks by the outline of their base, for want of a `GPOS` table.
    pub fn guesses_marks(typeface: &Typeface) -> bool {
        typeface.font.tables().gpos().is_err()
    }

    /// By column, the signature of each glyph after that of the column `first`.
    pub fn signatures(&self, first: usize) -> Vec<u64> {
        let (glyph, mut signatures) = (self.glyphs[first], self.kinds.clone());
        let row = &mut signatures[..];
        for (index, table) in (0..).zip(&self.classed) {
            if table.coverage.get(glyph).is_some() {
                table.add_to(row, glyph, 2 * index);
            }
        }
        for (index, table) in (0..).zip(&self.listed) {
            let covered = table.coverage().ok().and_then(|coverage| coverage.get(glyph));
            let Some(Ok(set)) = covered.map(|at| table.pair_sets().get(at as usize)) else {
                continue;
            };
            // A variable font's records hold offsets, which count from the first glyph's own set.
            let formats = table.value_format1() | table.value_format2();
            let owner =
                if formats.intersects(ValueFormat::ANY_DEVICE_OR_VARIDX) { glyph } else { 0 };
            let seed = (2 * index + 1) | u64::from(owner) << 32;
            for pair in set.pair_value_records().iter().flatten() {
                if let Ok(column) = self.glyphs.binary_search(&pair.second_glyph().to_u32()) {
                    let value = hash(seed, [pair.value_record1(), pair.value_record2()]);
                    row[column] = row[column].wrapping_add(value);
                }
            }
        }
        for &(column, value) in self.legacy.get(&glyph).into_iter().flatten() {
            row[column] = row[column].wrapping_add(value);
        }
        let (own, mut column) = (mix(self.kinds[first], b"first"), 0);
        while column < row.len() {
            row[column] ^= own;
            column += 1;
        }
        signatures
    }

    /// By column, whether a glyph is entangled with one of the columns `firsts` before it.
    pub fn entangled(&self, firsts: &[usize]) -> Vec<bool> {
        let mut row = vec![false; self.glyphs.len()];
        for [before, after] in &self.neighbours {
            if firsts.iter().any(|first| before.binary_search(first).is_ok()) {
                for &column in after {
                    row[column] = true;
                }
            }
        }
        row
    }

    fn read_substitutions(&mut self, typeface: &'a Typeface) -> Result<(), Opaque> {
        let Ok(gsub) = typeface.font.tables().gsub() else { return Ok(()) };
        if gsub.feature_variations().is_some() {
            return Err(Opaque);
        }
        for index in lookups(&gsub.feature_list()?)? {
            let lookup = gsub.lookup_list()?.lookups().get(index)?;
            check_flag(lookup.lookup_flag())?;
            match lookup.subtables()? {
                SubstitutionSubtables::Ligature(tables) => {
                    tables.iter().try_for_each(|table| self.read_ligatures(table?))?;
                }
                SubstitutionSubtables::Contextual(tables) => {
                    tables.iter().try_for_each(|table| self.read_context(table?))?;
                }
                SubstitutionSubtables::ChainContextual(tables) => {
                    tables.iter().try_for_each(|table| self.read_chain(table?))?;
                }
                SubstitutionSubtables::Reverse(_) => return Err(Opaque),
                // The others look at one glyph.
                _ => {}
            }
        }
        Ok(())
    }

    fn read_positions(&mut self, typeface: &'a Typeface) -> Result<(), Opaque> {
        let Ok(gpos) = typeface.font.tables().gpos() else { return Ok(()) };
        if gpos.feature_variations().is_some() {
            return Err(Opaque);
        }
        for index in lookups(&gpos.feature_list()?)? {
            let lookup = gpos.lookup_list()?.lookups().get(index)?;
            match lookup.subtables()? {
                PositionSubtables::Single(_) | PositionSubtables::EmptyExtension => {}
                PositionSubtables::Pair(tables) => {
                    tables.iter().try_for_each(|table| self.read_pairs(table?))?;
                }
                PositionSubtables::Contextual(tables) => {
                    check_flag(lookup.lookup_flag())?;
                    tables.iter().try_for_each(|table| self.read_context(table?))?;
                }
                PositionSubtables::ChainContextual(tables) => {
                    check_flag(lookup.lookup_flag())?;
                    tables.iter().try_for_each(|table| self.read_chain(table?))?;
                }
                PositionSubtables::MarkToBase(tables) => {
                    for table in tables.iter() {
                        let MarkBasePos::Format1(table) = table? else { return Err(Opaque) };
                        self.entangle(&[table.base_coverage()?, table.mark_coverage()?]);
                    }
                }
                PositionSubtables::MarkToLig(tables) => {
                    for table in tables.iter() {
                        let MarkLigPos::Format1(table) = table? else { return Err(Opaque) };
                        self.entangle(&[table.ligature_coverage()?, table.mark_coverage()?]);
                    }
                }
                PositionSubtables::MarkToMark(tables) => {
                    for table in tables.iter() {
                        let MarkMarkPos::Format1(table) = table? else { return Err(Opaque) };
                        self.entangle(&[table.mark2_coverage()?, table.mark1_coverage()?]);
                    }
                }
                PositionSubtables::Cursive(_) => return Err(Opaque),
            }
        }
        Ok(())
    }

    fn read_legacy(&mut self, typeface: &Typeface) -> Result<(), Opaque> {
        let Ok(kern) = typeface.font.tables().kern() else { return Ok(()) };
        for (index, table) in (0..).zip(kern.subtables()) {
            let SubtableKind::Format0(table) = table?.kind()? else { return Err(Opaque) };
            for pair in table.pairs() {
                if let Ok(column) = self.glyphs.binary_search(&pair.right().to_u32()) {
                    let value = mix(!index, &pair.value().to_le_bytes());
                    self.legacy.entry(pair.left().to_u32()).or_default().push((column, value));
                }
            }
        }
        Ok(())
    }

    fn read_pairs(&mut self, table: PairPos<'a>) -> Result<(), Opaque> {
        match table {
            PairPos::Format1(table) => self.listed.push(table),
            PairPos::Format2(table) => {
                let classes = table.class_def2()?;
                let class =
                    |&glyph: &u32| (classes.get(glyph) as usize).min(table.class2_count().into());
                self.classed.push(ClassKerning {
                    coverage: table.coverage()?,
                    first_classes: table.class_def1()?,
                    second_classes: self.glyphs.iter().map(class).collect(),
                    records: table.class_value_records(),
                });
            }
            _ => return Err(Opaque),
        }
        Ok(())
    }

    fn read_ligatures(&mut self, table: LigatureSubst<'_>) -> Result<(), Opaque> {
        let LigatureSubst::Format1(table) = table else { return Err(Opaque) };
        let mut followers = BTreeMap::<u32, Vec<u32>>::new();
        for (first, set) in table.coverage()?.iter().zip(table.ligature_sets().iter()) {
            for ligature in set?.ligatures().iter() {
                let mut before = first.to_u32();
                for component in ligature?.component_glyph_ids() {
                    followers.entry(before).or_default().push(component.get().to_u32());
                    before = component.get().to_u32();
                }
            }
        }
        for (before, after) in followers {
            let columns = |glyphs: &[u32]| {
                glyphs.iter().filter_map(|glyph| self.glyphs.binary_search(glyph).ok()).collect()
            };
            let neighbours: [Vec<usize>; 2] = [columns(&[before]), columns(&after)];
            if !neighbours[0].is_empty() {
                self.neighbours.push(neighbours);
            }
        }
        Ok(())
    }

    fn read_context(&mut self, table: SequenceContext<'_>) -> Result<(), Opaque> {
        match table {
            SequenceContext::Format1(table) => self.entangle_with_all(&table.coverage()?),
            SequenceContext::Format2(table) => self.entangle_with_all(&table.coverage()?),
            SequenceContext::Format3(table) => {
                self.entangle(&table.coverages().iter().collect::<Result<Vec<_>, _>>()?);
            }
            _ => return Err(Opaque),
        }
        Ok(())
    }

    fn read_chain(&mut self, table: ChainedSequenceContext<'_>) -> Result<(), Opaque> {
        match table {
            ChainedSequenceContext::Format1(table) => self.entangle_with_all(&table.coverage()?),
            ChainedSequenceContext::Format2(table) => self.entangle_with_all(&table.coverage()?),
            ChainedSequenceContext::Format3(table) => {
                let mut sequence: Vec<_> = table.backtrack_coverages().iter().collect();
                sequence.reverse();
                sequence.extend(table.input_coverages().iter());
                sequence.extend(table.lookahead_coverages().iter());
                self.entangle(&sequence.into_iter().collect::<Result<Vec<_>, _>>()?);
            }
            _ => return Err(Opaque),
        }
        Ok(())
    }

    /// Entangles each place of a rule with the next.
    fn entangle(&mut self, sequence: &[CoverageTable<'_>]) {
        for places in sequence.windows(2) {
            self.neighbours.push([self.columns(&places[0]), self.columns(&places[1])]);
        }
    }

    /// For rules of which only one place is read.
    fn entangle_with_all(&mut self, coverage: &CoverageTable<'_>) {
        let (covered, all) = (self.columns(coverage), Vec::from_iter(0..self.glyphs.len()));
        self.neighbours.extend([[covered.clone(), all.clone()], [all, covered]]);
    }

    fn columns(&self, coverage: &CoverageTable<'_>) -> Vec<usize> {
        let is_covered = |&column: &usize| coverage.get(self.glyphs[column]).is_some();
        (0..self.glyphs.len()).filter(is_covered).collect()
    }
}

impl ClassKerning<'_> {
    /// This indexes by hand, because build scripts run unoptimised.
    fn add_to(&self, row: &mut [u64], first: u32, seed: u64) {
        let first_class = self.first_classes.get(first) as u16;
        let value = |class| {
            let records = self.records.get(first_class, class);
            // Shapers differ on whether class 0 ends the search through the subtables.
            records.map_or(0, |[one, two]| hash(seed | u64::from(class == 0) << 32, [&one, &two]))
        };
        let values: Vec<u64> = (0..=self.records.class2_count()).map(value).collect();
        let (values, classes, mut column) = (&values[..], &self.second_classes[..], 0);
        while column < classes.len() {
            row[column] ^= values[classes[column]];
            column += 1;
        }
    }
}

/// The lookups of [`FEATURES`], in any script.
fn lookups(features: &FeatureList<'_>) -> Result<BTreeSet<usize>, Opaque> {
    let mut lookups = BTreeSet::new();
    for record in features.feature_records() {
        if FEATURES.iter().any(|&tag| Tag::new(tag) == record.feature_tag()) {
            let feature = record.feature(features.offset_data())?;
            lookups.extend(feature.lookup_list_indices().iter().map(|index| index.get() as usize));
        }
    }
    Ok(lookups)
}

/// A rule that skips more than marks can join glyphs that are no neighbours.
fn check_flag(flag: LookupFlag) -> Result<(), Opaque> {
    let skips = [LookupFlag::IGNORE_BASE_GLYPHS, LookupFlag::IGNORE_LIGATURES];
    if skips.into_iter().any(|skip| flag.contains(skip)) { Err(Opaque) } else { Ok(()) }
}

fn hash(seed: u64, [first, second]: [&ValueRecord<'_>; 2]) -> u64 {
    mix(mix(seed, first.bytes().unwrap_or_default()), second.bytes().unwrap_or_default())
}

/// Hashes `bytes` into `state`, at a fraction of what a `Hasher` costs unoptimised.
pub fn mix(mut state: u64, bytes: &[u8]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut index = 0;
    while index < bytes.len() {
        state = (state.wrapping_add(GOLDEN_RATIO).wrapping_mul(GOLDEN_RATIO) ^ bytes[index] as u64)
            .wrapping_mul(GOLDEN_RATIO);
        state ^= state >> 32;
        index += 1;
    }
    state
}
