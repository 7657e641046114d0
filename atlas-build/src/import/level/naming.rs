//! From the names in an editor to keys and identifiers. Any names build, even those that repeat.

use std::collections::{HashMap, HashSet};

use atlas_format::level::Key;
use twox_hash::XxHash64;

use crate::model::names;

/// The named values of an IntGrid layer, under its name.
pub(super) type IntGrid = (String, Vec<(String, i32)>);

pub(super) fn key(text: &str) -> Key {
    XxHash64::oneshot(0, text.as_bytes())
}

pub(super) fn name_key(name: &str) -> Key {
    XxHash64::oneshot(1, name.as_bytes())
}

/// The key of each object of a level, given its name and its id. A constant then stays with the name,
/// even if its object is deleted and placed again.
pub(super) fn object_keys(objects: &[(&str, String)]) -> Vec<Key> {
    let repeated = repeated(objects.iter().map(|&(name, _)| name));
    let (mut keys, mut taken) = (Vec::new(), HashSet::new());
    for (index, (name, id)) in objects.iter().enumerate() {
        let own = if name.is_empty() || repeated.contains(name) { key(id) } else { name_key(name) };
        // Old maps have no ids, and merged ones may repeat them.
        keys.push(if taken.insert(own) { own } else { key(&format!("#{index}")) });
    }
    keys
}

pub(super) fn repeated<'a>(names: impl Iterator<Item = &'a str>) -> HashSet<&'a str> {
    let mut seen = HashSet::new();
    names.filter(|name| !seen.insert(*name)).collect()
}

/// An identifier for each text. Where several would get the same, the one that is spelt so keeps it,
/// or else the first; and the others are numbered from 2.
pub(super) fn unique(texts: &[&str], spell: fn(&str) -> String, reserved: &[&str]) -> Vec<String> {
    let mut spelt: Vec<String> = texts.iter().map(|text| spell(text)).collect();
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.sort_by_key(|&index| spelt[index] != texts[index]);
    let mut taken: HashSet<String> = reserved.iter().map(|&word| word.to_owned()).collect();
    order.retain(|&index| !taken.insert(spelt[index].clone()));
    let mut numbers = HashMap::new();
    for index in order {
        let number = numbers.entry(spelt[index].clone()).or_insert(1);
        spelt[index] = loop {
            *number += 1;
            let numbered = format!("{}_{number}", spelt[index].trim_end_matches('_'));
            if taken.insert(numbered.clone()) {
                break numbered;
            }
        };
    }
    spelt
}

/// A module for each layer, and a constant for each value.
pub(super) fn int_grid_names(mut grids: Vec<IntGrid>) -> Vec<(String, Vec<(String, i32)>)> {
    let mut seen = HashSet::new();
    grids.retain(|grid| seen.insert(grid.clone()));
    let modules =
        unique(&Vec::from_iter(grids.iter().map(|it| &*it.0)), names::lower_identifier, &[]);
    let constants = grids.iter().map(|(_, values)| {
        let constants =
            unique(&Vec::from_iter(values.iter().map(|it| &*it.0)), names::constant, &[]);
        constants.into_iter().zip(values.iter().map(|it| it.1)).collect()
    });
    modules.into_iter().zip(constants).collect()
}
