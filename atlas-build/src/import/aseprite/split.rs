//! The `layers` setting: each visible layer as if it were a file of its own.

use std::collections::HashSet;

use super::document::Document;
use super::layer::{Kind, Layers};
use crate::model::assets::Assets;
use crate::model::label::Label;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};

pub(in crate::import) fn read_layers(
    bytes: &[u8],
    label: &Label,
    budget: &PixelBudget<'_>,
) -> Result<Assets, Diagnostic> {
    let mut document = Document::parse(bytes)?;
    let shown = shown(&document.layers, document.layers.top_level(), label);
    if shown.is_empty() {
        return Err(Diagnostic::new("`layers` finds no visible layer in this file")
            .with_help("show the layers in Aseprite, and save the file again"));
    }
    for &(index, _) in &shown {
        document.layers.set_exported(index, false);
    }
    let (mut assets, mut count) = (Assets::default(), 0);
    for (index, label) in shown {
        document.layers.set_exported(index, true);
        let pictures = super::pictures(&document, budget)?;
        document.layers.set_exported(index, false);
        let layer = document.timeline.clone().into_assets(&label, pictures, budget)?;
        count += layer.count();
        limits::check_total(count)?;
        assets.append(layer);
    }
    Ok(assets)
}

/// The visible layers with pixels, among `siblings` and within them.
fn shown(layers: &Layers, siblings: &[usize], parent: &Label) -> Vec<(usize, Label)> {
    let (mut found, mut taken) = (Vec::new(), HashSet::new());
    for (place, &index) in (1..).zip(siblings).filter(|&(_, &index)| layers.get(index).exported) {
        let layer = layers.get(index);
        let mut name = layer.name.clone();
        // Aseprite lets layers share a name.
        while !taken.insert(names::constant(&name)) {
            name = format!("{name} {place}");
        }
        let label = parent.part(&name).as_ancestor();
        match layer.kind {
            Kind::Group => found.extend(shown(layers, &layer.children, &label)),
            Kind::Image | Kind::Tilemap { .. } => found.push((index, label)),
        }
    }
    found
}
