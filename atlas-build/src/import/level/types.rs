//! Gives each field one type, across all that have it.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem;

use atlas_format::level::Value;
use atlas_format::level::symbols::{Kind, Name, Record, WorldSymbols};
use serde::{Deserialize, Serialize};

use super::naming::{key, unique};
use crate::model::names;

/// What the macro declares itself.
const RESERVED: &[&str] = &[
    "Cell",
    "Entity",
    "Layer",
    "LayerCopy",
    "LayerProperties",
    "Level",
    "LevelProperties",
    "Object",
    "ObjectId",
    "Self",
    "Tile",
    "TileProperties",
    "Tileset",
];

pub(super) struct Typed {
    pub(super) kind: Kind,
    pub(super) value: Value,
}

pub(super) type Fields = BTreeMap<String, Typed>;
type Kinds = BTreeMap<String, Kind>;

/// What has fields.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Owner {
    Level,
    Layer,
    Tile,
    /// A property of this class.
    Struct(String),
    /// An object of this class, which may be empty.
    Object(String),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Types {
    found: BTreeMap<Owner, Kinds>,
    /// What the editor's definitions say. It counts only for a class that has no object.
    declared: BTreeMap<Owner, Kinds>,
    /// The variants of each, in the editor's order.
    enums: BTreeMap<String, Vec<String>>,
    #[serde(skip)]
    variants: HashSet<(String, String)>,
}

impl Typed {
    pub(super) fn null(kind: Kind) -> Self {
        Self { kind: optional(kind), value: Value::Null }
    }

    /// `kind` is that of the items, as far as it is known without any.
    pub(super) fn list(kind: Kind, items: impl IntoIterator<Item = Self>) -> Self {
        let (mut kind, mut values) = (kind, Vec::new());
        for item in items {
            kind = unite(kind, item.kind);
            values.push(item.value);
        }
        Self { kind: Kind::List(Box::new(kind)), value: Value::List(values) }
    }
}

impl Types {
    /// The value that holds `fields`, whose types are noted.
    pub(super) fn record(&mut self, owner: Owner, fields: Fields) -> Value {
        let class = if let Owner::Object(class) = &owner { key(class) } else { 0 };
        let (mut kinds, mut values) = (Kinds::new(), Vec::new());
        for (name, Typed { kind, value }) in fields {
            if value != Value::Null {
                values.push((key(&name), value));
            }
            kinds.insert(name, kind);
        }
        values.sort_by_key(|&(key, _)| key);
        add(&mut self.found, owner, kinds);
        Value::Record(class, values)
    }

    pub(super) fn declare_class(
        &mut self,
        class: &str,
        fields: impl IntoIterator<Item = (String, Kind)>,
    ) {
        add(&mut self.declared, Owner::Object(class.to_owned()), fields.into_iter().collect());
    }

    /// A variant, which its enum gains if it is new.
    pub(super) fn variant(&mut self, of: &str, variant: &str) -> Typed {
        if self.variants.insert((of.to_owned(), variant.to_owned())) {
            self.enums.entry(of.to_owned()).or_default().push(variant.to_owned());
        }
        Typed { kind: Kind::Enum(of.to_owned()), value: Value::Variant(key(variant)) }
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.found.into_iter().for_each(|(owner, kinds)| add(&mut self.found, owner, kinds));
        other.declared.into_iter().for_each(|(owner, kinds)| add(&mut self.declared, owner, kinds));
        for (name, variants) in &other.enums {
            variants.iter().for_each(|variant| _ = self.variant(name, variant));
        }
    }

    pub(super) fn symbols(mut self) -> WorldSymbols {
        // Most tiles have no properties, and are not listed.
        add(&mut self.found, Owner::Tile, Kinds::new());
        let mut all = self.declared;
        all.extend(
            [Owner::Level, Owner::Layer, Owner::Object(String::new())].map(|it| (it, Kinds::new())),
        );
        all.extend(self.found);

        let structs = all
            .keys()
            .filter_map(|it| if let Owner::Struct(name) = it { Some(name) } else { None });
        let kinds: Vec<Kind> = (self.enums.keys().cloned().map(Kind::Enum))
            .chain(structs.cloned().map(Kind::Struct))
            .collect();
        let texts: Vec<&str> = kinds.iter().filter_map(type_name).collect();
        let identifiers: HashMap<_, _> =
            kinds.iter().zip(unique(&texts, names::type_name, RESERVED)).collect();
        let name = |text: &str, identifier: &str| Name {
            text: text.to_owned(),
            identifier: identifier.to_owned(),
            key: key(text),
        };

        let classes = all
            .keys()
            .filter_map(|it| if let Owner::Object(class) = it { Some(&**class) } else { None });
        let classes: Vec<&str> = classes.skip(1).collect();
        let mut variants = unique(&classes, names::type_name, &["Self", "Unclassed"]).into_iter();
        let mut symbols = WorldSymbols::default();
        for (owner, kinds) in &all {
            let (list, name) = match owner {
                Owner::Level => (&mut symbols.structs, name("a level", "LevelProperties")),
                Owner::Layer => (&mut symbols.structs, name("a layer", "LayerProperties")),
                Owner::Tile => (&mut symbols.structs, name("a tile", "TileProperties")),
                Owner::Struct(class) => {
                    (&mut symbols.structs, name(class, &identifiers[&Kind::Struct(class.clone())]))
                }
                Owner::Object(class) if class.is_empty() => {
                    (&mut symbols.classes, name("", "Unclassed"))
                }
                Owner::Object(class) => {
                    (&mut symbols.classes, name(class, &variants.next().unwrap_or_default()))
                }
            };
            let fields = named(kinds.keys(), names::lower_identifier, &[]);
            let kinds = kinds.values().map(|kind| spelt(kind, &identifiers));
            list.push(Record { name, fields: fields.into_iter().zip(kinds).collect() });
        }
        for (text, variants) in &self.enums {
            let own = name(text, &identifiers[&Kind::Enum(text.clone())]);
            symbols.enums.push((own, named(variants.iter(), names::type_name, &["Self"])));
        }
        symbols
    }
}

fn named<'a>(
    texts: impl Iterator<Item = &'a String>,
    spell: fn(&str) -> String,
    reserved: &[&str],
) -> Vec<Name> {
    let texts: Vec<&str> = texts.map(String::as_str).collect();
    let name = |(text, identifier): (&&str, _)| Name {
        text: (*text).to_owned(),
        identifier,
        key: key(text),
    };
    texts.iter().zip(unique(&texts, spell, reserved)).map(name).collect()
}

fn type_name(kind: &Kind) -> Option<&str> {
    if let Kind::Enum(name) | Kind::Struct(name) = kind { Some(name) } else { None }
}

/// `kind` with identifiers for names. An enum with no variants has no identifier, and no values.
fn spelt(kind: &Kind, identifiers: &HashMap<&Kind, String>) -> Kind {
    match kind {
        Kind::Enum(_) | Kind::Struct(_) => {
            identifiers.get(kind).cloned().map_or(Kind::Unknown, Kind::Struct)
        }
        Kind::List(item) => Kind::List(Box::new(spelt(item, identifiers))),
        Kind::Option(inner) => Kind::Option(Box::new(spelt(inner, identifiers))),
        other => other.clone(),
    }
}

/// A field that only one of the two has becomes optional.
fn add(all: &mut BTreeMap<Owner, Kinds>, owner: Owner, mut new: Kinds) {
    match all.entry(owner) {
        Entry::Vacant(entry) => _ = entry.insert(new),
        Entry::Occupied(mut entry) => {
            for (name, kind) in entry.get_mut() {
                let old = mem::replace(kind, Kind::Unknown);
                *kind = unite(old, new.remove(name).unwrap_or_else(|| optional(Kind::Unknown)));
            }
            entry.get_mut().extend(new.into_iter().map(|(name, kind)| (name, optional(kind))));
        }
    }
}

pub(super) fn optional(kind: Kind) -> Kind {
    if matches!(kind, Kind::Option(_)) { kind } else { Kind::Option(Box::new(kind)) }
}

/// The type that holds the values of both.
fn unite(first: Kind, second: Kind) -> Kind {
    use Kind::{Float, Integer, Level, List, Mixed, Option, Sprite, Text, Unknown};
    match (first, second) {
        (first, second) if first == second => first,
        (Unknown, other) | (other, Unknown) => other,
        (Option(first), Option(second)) => optional(unite(*first, *second)),
        (Option(inner), other) | (other, Option(inner)) => optional(unite(*inner, other)),
        (List(first), List(second)) => List(Box::new(unite(*first, *second))),
        (Integer | Float, Integer | Float) => Float,
        (Text | Sprite | Level, Text | Sprite | Level) => Text,
        _ => Mixed,
    }
}
