//! Which of a font's lookups a shaper applies, and what those can put in place of one glyph.

use std::collections::{BTreeMap, BTreeSet};

use skrifa::Tag;
use skrifa::raw::tables::gsub::{Gsub, MultipleSubst, SingleSubst, SubstitutionSubtables};
use skrifa::raw::tables::layout::{ChainedSequenceContext, FeatureList};
use skrifa::raw::{ReadError, TableProvider};

use crate::typeface::Typeface;

/// What a shaper applies to simple scripts from left to right, without `calt` and `clig`.
const FEATURES: [&[u8; 4]; 18] = [
    b"abvm", b"blwm", b"ccmp", b"curs", b"dist", b"kern", b"liga", b"locl", b"ltra", b"ltrm",
    b"mark", b"mkmk", b"rand", b"rclt", b"rlig", b"rvrn", b"Harf", b"Buzz",
];

/// The font has a rule that is damaged, or that only the shaper can follow.
pub(crate) struct Opaque;

impl From<ReadError> for Opaque {
    fn from(_: ReadError) -> Self {
        Self
    }
}

/// By glyph, those that a lookup may put in its place: always, or in a context that only swaps glyphs.
#[derive(Default)]
pub struct Swaps(BTreeMap<u32, Vec<u32>>);

impl Swaps {
    /// `None` if only the shaper can tell.
    pub fn new(typeface: &Typeface) -> Option<Self> {
        let mut swaps = Self::default();
        if let Ok(gsub) = typeface.font.tables().gsub() {
            for index in applied(&gsub.feature_list().ok()?).ok()? {
                swaps.read(&gsub, index).ok()?;
            }
        }
        Some(swaps)
    }

    /// All that a glyph can become, with itself first.
    pub fn of(&self, glyph: u32) -> Vec<u32> {
        let (mut found, mut seen, mut next) = (vec![glyph], BTreeSet::from([glyph]), 0);
        while let Some(glyph) = found.get(next) {
            found.extend(self.0.get(glyph).into_iter().flatten().filter(|&&it| seen.insert(it)));
            next += 1;
        }
        found
    }

    fn read(&mut self, gsub: &Gsub<'_>, index: usize) -> Result<(), Opaque> {
        match gsub.lookup_list()?.lookups().get(index)?.subtables()? {
            SubstitutionSubtables::Single(tables) => {
                tables.iter().try_for_each(|table| self.read_single(table?))?;
            }
            SubstitutionSubtables::Multiple(tables) => {
                for table in tables.iter() {
                    let MultipleSubst::Format1(table) = table? else { return Err(Opaque) };
                    for (glyph, parts) in table.coverage()?.iter().zip(table.sequences().iter()) {
                        for part in parts?.substitute_glyph_ids() {
                            self.add(glyph.to_u32(), part.get().to_u32());
                        }
                    }
                }
            }
            SubstitutionSubtables::ChainContextual(tables) => {
                let mut nested = BTreeSet::new();
                for table in tables.iter() {
                    nested.extend(swapping_lookups(gsub, &table?).into_iter().flatten());
                }
                nested.into_iter().try_for_each(|index| self.read(gsub, index))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn read_single(&mut self, table: SingleSubst<'_>) -> Result<(), Opaque> {
        match table {
            SingleSubst::Format1(table) => {
                for glyph in table.coverage()?.iter().map(|glyph| glyph.to_u32()) {
                    self.add(
                        glyph,
                        (glyph as u16).wrapping_add_signed(table.delta_glyph_id()).into(),
                    );
                }
            }
            SingleSubst::Format2(table) => {
                for (glyph, other) in table.coverage()?.iter().zip(table.substitute_glyph_ids()) {
                    self.add(glyph.to_u32(), other.get().to_u32());
                }
            }
            _ => return Err(Opaque),
        }
        Ok(())
    }

    fn add(&mut self, glyph: u32, substitute: u32) {
        self.0.entry(glyph).or_default().push(substitute);
    }
}

/// The lookups of [`FEATURES`], in any script.
pub(crate) fn applied(features: &FeatureList<'_>) -> Result<BTreeSet<usize>, Opaque> {
    let mut lookups = BTreeSet::new();
    for record in features.feature_records() {
        if FEATURES.iter().any(|&tag| Tag::new(tag) == record.feature_tag()) {
            let feature = record.feature(features.offset_data())?;
            lookups.extend(feature.lookup_list_indices().iter().map(|index| index.get() as usize));
        }
    }
    Ok(lookups)
}

/// The lookups of a rule that goes by coverages, if each only swaps one glyph for another.
pub(crate) fn swapping_lookups(
    gsub: &Gsub<'_>,
    rule: &ChainedSequenceContext<'_>,
) -> Option<Vec<usize>> {
    let ChainedSequenceContext::Format3(rule) = rule else { return None };
    let single = |index: usize| {
        let subtables = gsub.lookup_list().ok()?.lookups().get(index).ok()?.subtables().ok()?;
        matches!(subtables, SubstitutionSubtables::Single(_)).then_some(index)
    };
    rule.seq_lookup_records().iter().map(|it| single(it.lookup_list_index().into())).collect()
}
