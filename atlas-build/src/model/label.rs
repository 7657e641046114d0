//! The name and origin of an asset, by which settings select it.

use serde::{Deserialize, Serialize};

use super::names;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub(crate) name: String,
    /// Below the asset directory.
    pub(crate) file: String,
    /// The file or sheet that the asset comes from, under its original name, and then each part
    /// of that from which the asset was cut.
    pub(crate) ancestors: Vec<Ancestor>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ancestor {
    pub(crate) name: String,
    /// What the asset adds to this name, such as `/run` or `/tiles_3`.
    pub(crate) suffix: String,
}

impl Label {
    pub(crate) fn new(name: &str, file: &str) -> Self {
        let root = Ancestor { name: name.to_owned(), suffix: String::new() };
        Self { name: name.to_owned(), file: file.to_owned(), ancestors: vec![root] }
    }

    /// The label of the font in the file at `path`.
    pub(crate) fn of_font(path: &str) -> Self {
        let name = names::without_extension(path);
        Self { name: names::font_name(name).to_owned(), ..Self::new(name, path) }
    }

    /// The label of a named part, such as a sheet's frame.
    pub(crate) fn part(&self, name: &str) -> Self {
        let separator = if self.name.is_empty() || self.name.ends_with('/') { "" } else { "/" };
        let name = names::composed(name);
        self.descendant([&self.name, separator, &name].concat(), &format!("/{name}"))
    }

    /// The label of a part that has only a number.
    pub(crate) fn numbered(&self, number: usize) -> Self {
        let suffix = format!("_{number}");
        self.descendant(format!("{}{suffix}", self.name), &suffix)
    }

    /// The label of a cell of this sprite, which inherits the sprite's settings.
    pub(crate) fn cell(&self, number: usize) -> Self {
        self.as_ancestor().numbered(number)
    }

    /// This label, but what is made from it answers to its name too.
    pub(crate) fn as_ancestor(&self) -> Self {
        let mut label = self.clone();
        if self.ancestors.last().is_none_or(|last| last.name != self.name) {
            label.ancestors.push(Ancestor { name: self.name.clone(), suffix: String::new() });
        }
        label
    }

    /// What [`Self::cell`] added to the name, if this is a cell.
    pub(crate) fn cell_suffix(&self) -> Option<&str> {
        self.ancestors.last().map(|parent| &*parent.suffix).filter(|suffix| suffix.starts_with('_'))
    }

    fn descendant(&self, name: String, suffix: &str) -> Self {
        let mut ancestors = self.ancestors.clone();
        for ancestor in &mut ancestors {
            ancestor.suffix.push_str(suffix);
        }
        Self { name, file: self.file.clone(), ancestors }
    }

    /// The name of the outermost ancestor.
    pub(crate) fn root(&self) -> &str {
        self.ancestors.first().map_or(&self.name, |root| &root.name)
    }

    /// The names by which settings can select the asset.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let ancestors = self.ancestors.iter().map(|ancestor| &*ancestor.name);
        [&*self.name].into_iter().chain(ancestors).chain([&*self.file])
    }

    /// Whether `is_match` accepts any of [`Self::names`].
    pub(crate) fn answers_to(&self, is_match: impl Fn(&str) -> bool) -> bool {
        self.names().any(is_match)
    }
}
