//! Chooses between the atlas with cut sprites and the one without, so that cutting never costs room.

use super::alias::Aliases;
use super::cut::{self, Candidate, Part};
use super::pack::{Effort, Item, Layout, Packer};
use super::pieces::Pieces;
use crate::model::assets::Assets;
use crate::run::context::Context;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::area;

/// A layout, and the parts of each stored picture that is cut.
type Packed = (Layout, Vec<Vec<Part>>);

pub(super) struct Storage<'a> {
    pub(super) assets: &'a Assets,
    pub(super) aliases: &'a Aliases,
    pub(super) items: &'a [Item],
    pub(super) groups: &'a [Vec<usize>],
    pub(super) packer: Packer,
    pub(super) context: Context<'a>,
}

impl Storage<'_> {
    /// The better of the layout in pieces and the one that `whole` makes.
    pub(super) fn smallest(
        &self,
        whole: impl FnOnce() -> Result<Layout, Diagnostic>,
    ) -> Result<Packed, Diagnostic> {
        let Some(cut) = self.in_pieces(self.packer, |cut| cut == Some(true))? else {
            return whole().map(|layout| (layout, Vec::new())).map_err(|error| self.advise(error));
        };
        // Even with every gutter shared, whole pictures take this much.
        let least = self.items.iter().map(|item| area(item.size.map(|side| side + 1))).sum();
        if extent(&cut.0) < (1, least) {
            return Ok(cut);
        }
        Ok(match whole() {
            Ok(layout) if !is_better(&cut.0, &layout) => (layout, Vec::new()),
            _ => cut,
        })
    }

    /// Adds to an overflow error whether cutting would help.
    fn advise(&self, error: Diagnostic) -> Diagnostic {
        let settings = || self.assets.sprites.iter().map(|sprite| sprite.cut);
        let packer = Packer { effort: Effort::Quick, ..self.packer };
        if settings().any(|cut| cut.is_none())
            && let Ok(Some(_)) = self.in_pieces(packer, |cut| cut != Some(false))
        {
            let help = format!(
                "set `cut = true`: stored in pieces, they fit. Or else, {}",
                error.help().unwrap_or_default()
            );
            error.with_help(help)
        } else if settings().any(|cut| cut == Some(true)) {
            error.note("these figures are for whole sprites, but their pieces do not fit either")
        } else {
            error
        }
    }

    /// `None` if no cut pays, or the pieces do not fit. `allows` judges a sprite's setting.
    fn in_pieces(
        &self,
        packer: Packer,
        allows: fn(Option<bool>) -> bool,
    ) -> Result<Option<Packed>, Diagnostic> {
        let (indices, candidates): (Vec<usize>, Vec<_>) =
            self.candidates(allows).into_iter().unzip();
        let cuts = cut::cut(&candidates, self.assets.sprites.len(), self.context)?;
        if cuts.iter().all(Vec::is_empty) {
            return Ok(None);
        }
        let mut parts = vec![Vec::new(); self.items.len()];
        for (index, cut) in indices.into_iter().zip(cuts) {
            parts[index] = cut;
        }
        let mut pieces = Pieces { packer, items: self.items, parts };
        Ok(pieces.pack(self.groups, self.context)?.map(|layout| (layout, pieces.parts)))
    }

    /// The stored pictures that nothing needs whole, each with its index.
    fn candidates(&self, allows: fn(Option<bool>) -> bool) -> Vec<(usize, Candidate<'_>)> {
        let mut candidates: Vec<Option<Candidate<'_>>> = Vec::new();
        for (source, alias) in self.assets.regions().iter().zip(self.aliases) {
            let Some(alias) = alias else { continue };
            if alias.stored == candidates.len() {
                candidates.push(Some(Candidate { picture: source.picture, sprites: 0 }));
            }
            match &mut candidates[alias.stored] {
                Some(candidate) if allows(source.cut) => candidate.sprites += 1,
                candidate => *candidate = None,
            }
        }
        let numbered = candidates.into_iter().enumerate();
        numbered.filter_map(|(index, candidate)| Some((index, candidate?))).collect()
    }
}

/// The number of pages, and their area.
fn extent(layout: &Layout) -> (usize, u64) {
    (layout.page_sizes.len(), layout.page_sizes.iter().map(|&size| area(size)).sum())
}

fn is_better(one: &Layout, other: &Layout) -> bool {
    let (one, other) = (extent(one), extent(other));
    one < other && one.1 <= other.1
}
