//! Tells which pairs of glyphs a font treats alike, so that the shaper need see only one of them.
//!
//! A pair's *signature* is a hash of every kerning record that the font has for it, and of the
//! anchors' tables and the swapping contexts that name it. Which of those apply, and how, is left
//! to the shaper. Pairs that are neighbours in any other rule, such as a ligature, are *entangled*,
//! and their signatures say nothing. The tables are those of
//! <https://learn.microsoft.com/typography/opentype/spec/chapter2>.

use std::collections::BTreeMap;

use skrifa::raw::TableProvider;
use skrifa::raw::tables::gpos::{
    ClassValueRecords, MarkBasePos, MarkLigPos, MarkMarkPos, PairPos, PairPosFormat1,
    PositionSubtables, ValueFormat, ValueRecord,
};
use skrifa::raw::tables::gsub::{LigatureSubst, SubstitutionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::raw::tables::layout::{
    ChainedSequenceContext, ClassDef, CoverageTable, LookupFlag, SequenceContext,
};

use crate::anchors::Anchors;
use crate::lookups::{Opaque, applied, swapping_lookups};
use crate::typeface::Typeface;

const MARK_CLASS: u16 = 3;

/// A font's rules for the pairs among some of its glyphs. Each of those has a column in every row.
pub struct PairRules<'a> {
    /// In ascending order.
    glyphs: &'a [u32],
    /// By column: what lookup flags can tell of a glyph.
    kinds: Vec<u64>,
    listed: Vec<PairPosFormat1<'a>>,
    classed: Vec<ClassKerning<'a>>,
    anchors: Vec<Anchors<'a>>,
    /// The `kern` table: by first glyph, the second one's column and a hash of the value.
    legacy: BTreeMap<u32, Vec<(usize, u64)>>,
    /// Each of the first columns has that bond with each of the second.
    neighbours: Vec<(Bond, [Vec<usize>; 2])>,
}

/// What joins two glyphs, besides kerning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bond {
    /// Nothing.
    None,
    /// A context that gives either one of its [swaps](crate::Swaps).
    Swap,
    /// Any other rule.
    Entangled,
}

/// By column, how a font treats each glyph after a given one.
#[derive(Default)]
pub struct Row {
    /// Each pair's signature.
    pub signatures: Vec<u64>,
    /// Its strongest bond.
    pub bonds: Vec<Bond>,
    /// If the second may attach to the first as a mark, how far right of that it then lies, in the font's units.
    pub reaches: Vec<Option<i32>>,
}

struct ClassKerning<'a> {
    coverage: CoverageTable<'a>,
    first_classes: ClassDef<'a>,
    /// By column.
    second_classes: Vec<usize>,
    records: ClassValueRecords<'a>,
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
            anchors: Vec::new(),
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

    /// The row of a character that ends as one of the columns `guises`, and that a rule may see as one of `tails`.
    pub fn row(&self, guises: &[usize], tails: &[usize]) -> Row {
        let mut signatures = self.signatures(guises[0]);
        for &guise in &guises[1..] {
            for (signature, other) in signatures.iter_mut().zip(self.signatures(guise)) {
                *signature = signature.rotate_left(7) ^ other;
            }
        }
        let mut bonds = vec![Bond::None; self.glyphs.len()];
        for (index, (bond, [before, after])) in (0..).zip(&self.neighbours) {
            if tails.iter().any(|tail| before.binary_search(tail).is_ok()) {
                let rule = mix(index, b"rule");
                for &column in after {
                    bonds[column] = bonds[column].max(*bond);
                    signatures[column] = signatures[column].wrapping_add(rule);
                }
            }
        }
        let mut reaches = vec![None; self.glyphs.len()];
        for (index, anchors) in (0_u32..).zip(&self.anchors) {
            let table = mix(index.into(), b"base");
            for (column, reach) in guises.iter().flat_map(|&it| anchors.reaches(self.glyphs[it])) {
                if reach.is_none() || reaches[column].is_some_and(|it| Some(it) != reach) {
                    bonds[column] = Bond::Entangled;
                }
                (signatures[column], reaches[column]) =
                    (signatures[column].wrapping_add(table), reach);
            }
        }
        Row { signatures, bonds, reaches }
    }

    /// By column, the signature of each glyph after that of the column `first`.
    fn signatures(&self, first: usize) -> Vec<u64> {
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

    fn read_substitutions(&mut self, typeface: &'a Typeface) -> Result<(), Opaque> {
        let Ok(gsub) = typeface.font.tables().gsub() else { return Ok(()) };
        if gsub.feature_variations().is_some() {
            return Err(Opaque);
        }
        for index in applied(&gsub.feature_list()?)? {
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
                    for table in tables.iter() {
                        let table = table?;
                        let swaps = swapping_lookups(&gsub, &table).is_some();
                        self.read_chain(table, if swaps { Bond::Swap } else { Bond::Entangled })?;
                    }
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
        for index in applied(&gpos.feature_list()?)? {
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
                    tables.iter().try_for_each(|table| self.read_chain(table?, Bond::Entangled))?;
                }
                PositionSubtables::MarkToBase(tables) => {
                    for table in tables.iter() {
                        let MarkBasePos::Format1(table) = table? else { return Err(Opaque) };
                        self.anchors.push(Anchors::new(&table, self.glyphs)?);
                    }
                }
                PositionSubtables::MarkToLig(tables) => {
                    for table in tables.iter() {
                        let MarkLigPos::Format1(table) = table? else { return Err(Opaque) };
                        self.join(
                            Bond::Entangled,
                            &[table.ligature_coverage()?, table.mark_coverage()?],
                        );
                    }
                }
                PositionSubtables::MarkToMark(tables) => {
                    for table in tables.iter() {
                        let MarkMarkPos::Format1(table) = table? else { return Err(Opaque) };
                        self.join(
                            Bond::Entangled,
                            &[table.mark2_coverage()?, table.mark1_coverage()?],
                        );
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
                self.neighbours.push((Bond::Entangled, neighbours));
            }
        }
        Ok(())
    }

    fn read_context(&mut self, table: SequenceContext<'_>) -> Result<(), Opaque> {
        match table {
            SequenceContext::Format1(table) => self.entangle_with_all(&table.coverage()?),
            SequenceContext::Format2(table) => self.entangle_with_all(&table.coverage()?),
            SequenceContext::Format3(table) => {
                self.join(
                    Bond::Entangled,
                    &table.coverages().iter().collect::<Result<Vec<_>, _>>()?,
                );
            }
            _ => return Err(Opaque),
        }
        Ok(())
    }

    fn read_chain(&mut self, table: ChainedSequenceContext<'_>, bond: Bond) -> Result<(), Opaque> {
        match table {
            ChainedSequenceContext::Format1(table) => self.entangle_with_all(&table.coverage()?),
            ChainedSequenceContext::Format2(table) => self.entangle_with_all(&table.coverage()?),
            ChainedSequenceContext::Format3(table) => {
                let mut sequence: Vec<_> = table.backtrack_coverages().iter().collect();
                sequence.reverse();
                sequence.extend(table.input_coverages().iter());
                sequence.extend(table.lookahead_coverages().iter());
                self.join(bond, &sequence.into_iter().collect::<Result<Vec<_>, _>>()?);
            }
            _ => return Err(Opaque),
        }
        Ok(())
    }

    /// Gives each place of a rule a bond with the next.
    fn join(&mut self, bond: Bond, sequence: &[CoverageTable<'_>]) {
        for places in sequence.windows(2) {
            self.neighbours.push((bond, [self.columns(&places[0]), self.columns(&places[1])]));
        }
    }

    /// For rules of which only one place is read.
    fn entangle_with_all(&mut self, coverage: &CoverageTable<'_>) {
        let (covered, all) = (self.columns(coverage), Vec::from_iter(0..self.glyphs.len()));
        self.neighbours.extend(
            [[covered.clone(), all.clone()], [all, covered]].map(|pair| (Bond::Entangled, pair)),
        );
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
