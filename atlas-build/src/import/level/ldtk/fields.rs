//! The fields of entities and levels.

use atlas_format::level::Value;
use atlas_format::level::symbols::Kind;
use serde_json::Value as Json;

use super::{Converter, check, schema};
use crate::discover::files::File;
use crate::import::level::draft;
use crate::import::level::types::{Fields, Owner, Typed, optional};
use crate::run::diagnostic::Diagnostic;

/// What has fields.
pub(super) struct Holder<'a> {
    pub(super) file: &'a File,
    /// As an error names it.
    pub(super) name: &'a dyn Fn() -> String,
    /// The side of the cells that its points count, and where the first lies.
    pub(super) grid: f32,
    pub(super) offset: [f32; 2],
}

impl Converter<'_, '_> {
    /// A game may name a class or a variant that no level uses yet.
    pub(super) fn declare_types(&mut self) {
        let schema::Definitions { layers, entities, enums, external_enums, level_fields, .. } =
            self.definitions;
        for of in enums.iter().chain(external_enums) {
            of.values
                .iter()
                .for_each(|value| _ = self.draft.types.variant(&of.identifier, &value.id));
        }
        let all = entities.iter().flat_map(|entity| &entity.field_defs).chain(level_fields);
        self.nullable = all.map(|field| (field.uid, field.can_be_null)).collect();
        for entity in entities {
            let field = |it: &schema::FieldDefinition| {
                (it.identifier.clone(), widened(kind(&it.kind), it.can_be_null))
            };
            self.draft.types.declare_class(&entity.identifier, entity.field_defs.iter().map(field));
        }
        for layer in layers {
            let named = |(number, it): (i32, &schema::IntGridValue)| {
                Some((it.identifier.clone()?, it.value.unwrap_or(number)))
            };
            let values: Vec<_> = (1..).zip(&layer.int_grid_values).filter_map(named).collect();
            if !values.is_empty() {
                self.draft.int_grids.push((layer.identifier.clone(), values));
            }
        }
    }

    pub(super) fn record(
        &mut self,
        owner: Owner,
        all: &[schema::Field],
        holder: &Holder<'_>,
    ) -> Value {
        let mut fields = Fields::new();
        for field in all {
            let typed = self.value(&field.kind, &field.value, holder).map_err(|error| {
                error.note(format!("it is the field `{}` of {}", field.identifier, (holder.name)()))
            });
            let word =
                field.value.as_str().or(field.value["entityIid"].as_str()).unwrap_or_default();
            let Some(Typed { kind, value }) = check(self.reader, holder.file, word, typed) else {
                continue;
            };
            let kind = widened(kind, self.nullable.get(&field.def_uid) == Some(&true));
            fields.insert(field.identifier.clone(), Typed { kind, value });
        }
        self.draft.types.record(owner, fields)
    }

    fn value(&mut self, name: &str, json: &Json, holder: &Holder<'_>) -> Result<Typed, Diagnostic> {
        if let (Some(item), Json::Array(items)) = (item_of(name), json) {
            let items: Result<Vec<_>, _> =
                items.iter().map(|json| self.value(item, json, holder)).collect();
            return Ok(Typed::list(kind(item), items?));
        }
        let kind = kind(name);
        let value = match (&kind, json) {
            (_, Json::String(path)) if name == "FilePath" => {
                return self.draft.file_value(self.reader, &self.file.path, path);
            }
            (Kind::Enum(of), Json::String(variant)) => {
                return Ok(self.draft.types.variant(of, variant));
            }
            (Kind::Bool, _) => json.as_bool().map(Value::Bool),
            (Kind::Integer, _) => json.as_f64().map(|number| Value::Integer(number as i32)),
            (Kind::Float, _) => json.as_f64().map(|number| Value::Float(number as f32)),
            (Kind::Text, Json::String(text)) => Some(Value::Text(text.clone())),
            (Kind::Color, Json::String(text)) => draft::color(text).map(Value::Color),
            (Kind::Point, Json::Object(_)) => {
                let along = |(key, axis): (&str, usize)| {
                    (json[key].as_f64().unwrap_or(0.0) as f32 + 0.5) * holder.grid
                        + holder.offset[axis]
                };
                Some(Value::Point([("cx", 0), ("cy", 1)].map(along)))
            }
            (Kind::Tile, _) => self.tile_rect(json)?.map(|(tile, _)| Value::Tile(tile)),
            (Kind::Object, Json::Object(_)) => {
                let keys = json["entityIid"].as_str().and_then(|iid| self.entities.get(iid));
                Some(Value::Object(*keys.ok_or_else(|| {
                    Diagnostic::new("a field refers to an entity that has been deleted")
                        .with_help("choose another entity in LDtk, or clear the field")
                })?))
            }
            _ => None,
        };
        Ok(match value {
            Some(value) => Typed { kind, value },
            None => Typed::null(kind),
        })
    }
}

fn item_of(name: &str) -> Option<&str> {
    name.strip_prefix("Array<")?.strip_suffix('>').filter(|item| !item.starts_with("Array<"))
}

/// What a path is, only the file that it names tells.
fn kind(name: &str) -> Kind {
    if let Some(item) = item_of(name) {
        return Kind::List(Box::new(kind(item)));
    }
    match name.split_once('.').unwrap_or((name, "")) {
        ("Bool", _) => Kind::Bool,
        ("Int", _) => Kind::Integer,
        ("Float", _) => Kind::Float,
        ("String" | "Multilines" | "MultiLines", _) => Kind::Text,
        ("Color", _) => Kind::Color,
        ("Point", _) => Kind::Point,
        ("Tile", _) => Kind::Tile,
        ("EntityRef", _) => Kind::Object,
        ("LocalEnum" | "ExternEnum", of) => Kind::Enum(of.to_owned()),
        _ => Kind::Unknown,
    }
}

/// A field that the editor lets be null is optional, so that its type does not change when one is.
fn widened(kind: Kind, can_be_null: bool) -> Kind {
    if can_be_null && !matches!(kind, Kind::List(_)) { optional(kind) } else { kind }
}
