//! Custom properties, with the classes and enums of the project file.

use std::collections::BTreeMap;

use atlas_format::level::Value;
use atlas_format::level::symbols::Kind;

use super::Converter;
use super::node::Node;
use super::objects::describe;
use crate::import::level::naming::key;
use crate::import::level::types::{Fields, Owner, Typed};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// The definitions of a `.tiled-project`, by their names.
pub(super) struct Project<'a> {
    classes: BTreeMap<String, Node<'a>>,
    enums: BTreeMap<String, Node<'a>>,
}

impl<'a> Project<'a> {
    pub(super) fn new(root: Option<&Node<'a>>) -> Self {
        let of_type = |kind| {
            let all = root.into_iter().flat_map(|root| root.all("propertytype"));
            let named = all.filter(|it| it.word("type") == Some(kind));
            named.filter_map(|it| Some((it.word("name")?.to_owned(), it.clone()))).collect()
        };
        Self { classes: of_type("class"), enums: of_type("enum") }
    }
}

impl<'a> Converter<'a, '_> {
    /// A game may name a class or a variant that no map uses yet.
    pub(super) fn declare_types(&mut self) {
        for (name, definition) in &self.project.enums {
            definition
                .all("value")
                .for_each(|value| _ = self.draft.types.variant(name, &value.body));
        }
        for (name, class) in &self.project.classes {
            if class.child("usea").is_none() || class.all("usea").any(|it| it.body == "object") {
                let fields = self.fields(name, &[], class).into_iter();
                self.draft.types.declare_class(name, fields.map(|(name, it)| (name, it.kind)));
            }
        }
    }

    /// Those of a level, a layer or a tile. Its class is one of them.
    pub(super) fn properties(&mut self, owner: Owner, node: &Node<'a>) -> Value {
        let mut fields = self.fields(node.class().unwrap_or_default(), &[node], node);
        if let Some(class) = node.class() {
            let of = match owner {
                Owner::Level => "LevelClass",
                Owner::Layer => "LayerClass",
                _ => "TileClass",
            };
            fields.entry("class".to_owned()).or_insert_with(|| self.draft.types.variant(of, class));
        }
        self.draft.types.record(owner, fields)
    }

    /// The defaults of `class`, overridden by each of `owners` in turn. Errors name `holder`.
    pub(super) fn fields(
        &mut self,
        class: &str,
        owners: &[&Node<'a>],
        holder: &Node<'a>,
    ) -> Fields {
        let mut stacks = BTreeMap::<&str, Vec<&Node<'a>>>::new();
        for owner in self.project.classes.get(class).into_iter().chain(owners.iter().copied()) {
            for property in owner.all("properties").flat_map(|list| list.all("property")) {
                stacks.entry(property.text("name").unwrap_or_default()).or_default().push(property);
            }
        }
        stacks
            .into_iter()
            .map(|(name, stack)| (name.to_owned(), self.value(&stack, holder)))
            .collect()
    }

    /// The last of `stack` has the value. In JSON, an earlier one may have to say its type.
    fn value(&mut self, stack: &[&Node<'a>], holder: &Node<'a>) -> Typed {
        let node = stack[stack.len() - 1];
        let declared = stack.iter().rfind(|it| it.text("guess").is_none()).unwrap_or(&node);
        let kind = declared.word("type").or(declared.word("guess")).unwrap_or("string");
        let (custom, text) = (
            declared.word("propertytype").unwrap_or_default(),
            node.text("value").unwrap_or(&node.body),
        );
        let whole = |text: &str| text.parse().ok().filter(|it: &f64| f64::from(*it as i32) == *it);
        self.values += 1;
        let typed = match kind {
            _ if self.values > limits::VALUES => Err(Diagnostic::new(format!(
                "this map has more than {} values of properties",
                limits::VALUES
            ))
            .with_help("split it into several maps")),
            "class" if custom.is_empty() => {
                // JSON names the class of a member only in the project.
                let outer = self.open_classes.iter().rfind(|it| !it.is_empty()).map_or("", |it| it);
                let class = format!("{outer} {}", node.text("name").unwrap_or("item"));
                self.member(class.trim_start(), stack, holder)
            }
            "class" => self.member(custom, stack, holder),
            "list" => {
                self.open_classes.push(String::new());
                let items =
                    Vec::from_iter(node.all("item").map(|item| self.value(&[item], holder)));
                self.open_classes.pop();
                Ok(Typed::list(Kind::Unknown, items))
            }
            _ if self.project.enums.contains_key(custom) => {
                Ok(self.choice(custom, kind == "int", text))
            }
            "bool" => {
                Ok(Typed { kind: Kind::Bool, value: Value::Bool(node.flag("value") == Some(true)) })
            }
            "int" => {
                let number =
                    node.parsed("value", "a whole number of 32 bits", whole).unwrap_or(0.0);
                Ok(Typed { kind: Kind::Integer, value: Value::Integer(number as i32) })
            }
            "float" => {
                let number = node.parsed("value", "a number", |text| text.parse().ok());
                Ok(Typed { kind: Kind::Float, value: Value::Float(number.unwrap_or(0.0)) })
            }
            "color" => Ok(node.color("value").map_or(Typed::null(Kind::Color), |it| Typed {
                kind: Kind::Color,
                value: Value::Color(it),
            })),
            "file" => match self.draft.file_value(self.reader, &node.source.file.path, text) {
                // A default is a mistake only in a map that takes it.
                Err(_) if holder.tag == "propertytype" => Ok(Typed::null(Kind::Unknown)),
                result => result,
            },
            "object" => self.reference(node.whole("value").unwrap_or(0)),
            _ => Ok(Typed { kind: Kind::Text, value: Value::Text(text.to_owned()) }),
        };
        typed.unwrap_or_else(|error| {
            let of = if holder.tag == "object" {
                format!(" of {}", describe(holder))
            } else {
                String::new()
            };
            let name = node.text("name").unwrap_or_default();
            node.fail(
                if kind == "file" { "value" } else { "" },
                error.note(format!("it is the property `{name}`{of}")),
            );
            Typed::null(Kind::Unknown)
        })
    }

    /// A property whose type is a class. Each of `stack` may set some of its members.
    fn member(
        &mut self,
        class: &str,
        stack: &[&Node<'a>],
        holder: &Node<'a>,
    ) -> Result<Typed, Diagnostic> {
        // A list may hold its own class, as a tree's node does.
        let mut around = self.open_classes.iter().rev().take_while(|open| !open.is_empty());
        if around.any(|open| open == class) || self.open_classes.len() >= limits::NESTING {
            return Err(Diagnostic::new(format!(
                "the class `{class}` lies within itself, or within too many others"
            ))
            .with_help("remove that member in Tiled's editor of custom types"));
        }
        self.open_classes.push(class.to_owned());
        let fields = self.fields(class, stack, holder);
        self.open_classes.pop();
        let value = self.draft.types.record(Owner::Struct(class.to_owned()), fields);
        Ok(Typed { kind: Kind::Struct(class.to_owned()), value })
    }

    /// A value of an enum, or a list of its flags. It is stored as names or as a number.
    fn choice(&mut self, of: &str, is_number: bool, text: &str) -> Typed {
        let (definition, kind) = (&self.project.enums[of], Kind::Enum(of.to_owned()));
        let (are_flags, number) =
            (definition.flag("valuesasflags") == Some(true), text.trim().parse().unwrap_or(0_i64));
        let is_chosen = |&(index, _): &(i64, _)| {
            if are_flags { index < 64 && number >> index & 1 == 1 } else { index == number }
        };
        let names: Vec<&str> = match (is_number, are_flags) {
            (true, _) => (0..)
                .zip(definition.all("value"))
                .filter(is_chosen)
                .map(|(_, it)| &*it.body)
                .collect(),
            (false, true) => text.split(',').collect(),
            (false, false) => vec![text],
        };
        let mut variants = names
            .into_iter()
            .filter(|it| !it.is_empty())
            .map(|it| self.draft.types.variant(of, it));
        if are_flags {
            Typed::list(kind, variants)
        } else {
            variants.next().unwrap_or(Typed::null(kind))
        }
    }

    fn reference(&self, id: u32) -> Result<Typed, Diagnostic> {
        let Some(keys) = self.object_keys.as_ref().filter(|_| id != 0) else {
            return Ok(Typed::null(Kind::Object));
        };
        let object = keys.get(&id).ok_or_else(|| {
            Diagnostic::new(format!("a property refers to the object {id}, which has been deleted"))
                .with_help("choose another object in Tiled, or clear the property")
        })?;
        Ok(Typed { kind: Kind::Object, value: Value::Object([key(&self.map.path), *object]) })
    }
}
