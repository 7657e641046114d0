//! What an export must do without, because the engine would not undo it.

use atlas_format::Orientation;

use super::{Format, plain};
use crate::refine::Refined;
use crate::refine::plain::untrim;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::Packing;

#[derive(Clone, Copy)]
pub(super) struct Restrictions {
    format: Format,
    rotate: bool,
    trim: bool,
    /// Whether a setting asks for pieces, which no format has.
    ignores_cut: bool,
}

impl Restrictions {
    pub(super) fn new(format: Format, refined: &Refined) -> Self {
        let wishes = refined.wishes;
        // `batch.draw` undoes neither, so libGDX's own packer does neither by default.
        let default = format != Format::Libgdx;
        Self {
            format,
            // Phaser 3 reads `rotated`, but then draws the frame on its side.
            rotate: wishes.rotate.unwrap_or(default) && format != Format::Phaser,
            trim: wishes.trim.unwrap_or(default),
            ignores_cut: refined.assets.sprites.iter().any(|sprite| sprite.cut == Some(true)),
        }
    }

    pub(super) fn apply(self, refined: &mut Refined) -> Result<(), Diagnostic> {
        let is_libgdx = self.format == Format::Libgdx;
        refined.packing = Packing {
            merge_mirrored: false,
            rotate: self.rotate,
            rotate_pieces: false,
            rotation: if is_libgdx {
                Orientation::COUNTER_CLOCKWISE
            } else {
                Orientation::CLOCKWISE
            },
            // libGDX filters straight alpha, where even a transparent gutter's colour shows.
            share_gutters: refined.packing.share_gutters && !is_libgdx,
            // PixiJS needs each animation on one page, and Phaser each font.
            insist_on_groups: !is_libgdx,
            ..refined.packing
        };
        // Engines cut a nine-patch's rectangle without looking at its trimming.
        let whole =
            refined.assets.sprites.iter_mut().filter(|it| !self.trim || it.borders.is_some());
        untrim(whole.map(|it| (&it.label, &mut it.picture)).collect(), "exported")?;
        plain::simplify(&mut refined.assets);
        Ok(())
    }

    /// Says in the last of `errors`, which is the packer's, why an export needs more room than a build.
    pub(super) fn explain(self, errors: Diagnostics) -> Diagnostics {
        let mut errors: Vec<Diagnostic> = errors.into_iter().collect();
        let overflow =
            errors.pop().map(|error| self.notes().into_iter().fold(error, Diagnostic::note));
        errors.into_iter().chain(overflow).collect()
    }

    fn notes(self) -> Vec<&'static str> {
        let mut notes = vec![
            "an export needs more room than a build: its format forbids mirrored sprites, sprites in pieces, trimmed nine-patches, and rotated glyphs and nine-patches",
        ];
        if self.ignores_cut {
            notes.push("exports pack whole sprites, so `cut = true` saves no room here");
        }
        if self.format == Format::Phaser {
            notes.push("Phaser forbids rotated sprites too, because it draws them on their side");
        } else if !self.rotate {
            notes.push("no sprite is rotated without `rotate = true`");
        }
        if !self.trim {
            notes.push("no sprite is trimmed without `trim = true`");
        }
        if self.format == Format::Libgdx {
            notes.push("libGDX forbids shared gutters, because their colour would show");
        }
        notes
    }
}
