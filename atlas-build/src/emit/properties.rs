//! Gives each custom property one type, across all sprites that have it.

use std::collections::BTreeMap;

use atlas_format::symbols::{Kind, Property, Value};

use crate::model::assets::Sprite;
use crate::model::names;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings;

pub(crate) fn properties(sprites: &[Sprite], diagnostics: &mut Diagnostics) -> Vec<Property> {
    let mut by_key = BTreeMap::<&String, Vec<(u32, Value)>>::new();
    for (index, sprite) in (0..).zip(sprites) {
        for (key, value) in &sprite.properties {
            by_key.entry(key).or_default().push((index, value.clone()));
        }
    }
    let mut by_field = BTreeMap::new();
    for (key, values) in by_key {
        let field = names::lower_identifier(key);
        let Some(kind) = kind(&values.iter().map(|(_, value)| value).collect::<Vec<_>>()) else {
            let mut error =
                Diagnostic::new(format!("the property `{key}` has values of different types"))
                    .in_file(settings::FILE);
            let first = &values[0].1;
            let other = values.iter().find(|(_, value)| kind(&[first, value]).is_none());
            for (index, value) in values[..1].iter().chain(other) {
                let name = &sprites[*index as usize].label.name;
                error = error.note(format!("`{name}` has {}", as_written(value)));
            }
            diagnostics.push(error.with_help("give it one type everywhere"));
            continue;
        };
        if let Some(other) =
            by_field.insert(field.clone(), Property { key: key.clone(), field, kind, values })
        {
            let message = format!(
                "the properties `{}` and `{key}` would both be `{}`",
                other.key, other.field
            );
            diagnostics.push(
                Diagnostic::new(message)
                    .in_file(settings::FILE)
                    .with_help("spell them alike, or rename one"),
            );
        }
    }
    by_field.into_values().collect()
}

fn as_written(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Integer(value) => value.to_string(),
        Value::Float(value) => format!("{value:?}"),
        Value::Text(value) => format!("{value:?}"),
        Value::List(values) => {
            format!("[{}]", values.iter().map(as_written).collect::<Vec<_>>().join(", "))
        }
    }
}

/// The type that all `values` have. Whole numbers go with fractions.
fn kind(values: &[&Value]) -> Option<Kind> {
    let all = |is_kind: fn(&Value) -> bool| values.iter().all(|value| is_kind(value));
    if all(|value| matches!(value, Value::Integer(_))) {
        Some(Kind::Integer)
    } else if all(|value| matches!(value, Value::Integer(_) | Value::Float(_))) {
        Some(Kind::Float)
    } else if all(|value| matches!(value, Value::Bool(_))) {
        Some(Kind::Bool)
    } else if all(|value| matches!(value, Value::Text(_))) {
        Some(Kind::Text)
    } else {
        let mut items = Vec::new();
        for value in values {
            let Value::List(list) = value else { return None };
            items.extend(list);
        }
        Some(Kind::List(Box::new(kind(&items)?)))
    }
}
