//! Premultiplied art. Later stages know only straight alpha.

use atlas_format::Bitmap;

use crate::model::assets::Sprite;
use crate::settings::{Rules, SpriteRule, last, matching};

/// Divides by alpha the sprites that the settings, or else their files, call premultiplied.
pub(super) fn straighten(sprites: &mut [Sprite], rules: &Rules<SpriteRule>) {
    let is_set = rules.iter().any(|rule| rule.values.premultiplied.peek().is_some());
    let rules = if is_set { rules } else { &Rules::default() };
    for sprite in sprites {
        let setting = last(&matching(rules, &sprite.label), |rule| rule.premultiplied.cloned());
        let declared = std::mem::take(&mut sprite.premultiplied);
        if setting.map_or(declared, |(premultiplied, _)| premultiplied) {
            sprite.picture.ink = straight(std::mem::take(&mut sprite.picture.ink));
        }
    }
}

pub(super) fn straight(premultiplied: Bitmap) -> Bitmap {
    Bitmap::from_premultiplied(premultiplied.size(), premultiplied.into_rgba())
}
