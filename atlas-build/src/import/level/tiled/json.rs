//! Tiled's JSON, in the shape of its XML: maps, tilesets, templates, projects and worlds.

use std::fmt::Write;
use std::rc::Rc;

use serde_json::{Map, Value};

use super::node::{Node, Source};

type Object = Map<String, Value>;

/// `tag` is that of the root, if the file does not say what it is.
pub(super) fn root<'a>(source: &Rc<Source<'a>>, value: &Value, tag: &str) -> Node<'a> {
    let mut root = element(source, value["type"].as_str().unwrap_or(tag), value);
    root.attributes.retain(|(key, _)| key != "type");
    root
}

fn element<'a>(source: &Rc<Source<'a>>, tag: &str, value: &Value) -> Node<'a> {
    let mut node = Node::new(source, tag);
    let Some(object) = value.as_object() else { return Node { body: text(value), ..node } };
    for (key, value) in object {
        let key = &*key.to_ascii_lowercase();
        match (key, value) {
            (_, Value::Null)
            | ("tileproperties" | "tilepropertytypes" | "wangsets" | "terrains", _) => {}
            ("type", _) if matches!(tag, "layer" | "objectgroup" | "imagelayer" | "group") => {}
            ("properties" | "members", _) => {
                node.children.push(properties(source, value, object.get("propertytypes")))
            }
            ("data" | "chunks", _) if tag == "layer" => {
                node.children.push(data(source, object, value))
            }
            ("image", _) => node.children.push(image(source, object)),
            ("ellipse" | "point" | "capsule", Value::Bool(true)) => {
                node.children.push(Node::new(source, key))
            }
            ("polygon" | "polyline", Value::Array(points)) => {
                let points: Vec<_> =
                    points.iter().map(|it| format!("{},{}", it["x"], it["y"])).collect();
                let attributes = vec![("points".to_owned(), points.join(" "))];
                node.children.push(Node { attributes, ..Node::new(source, key) });
            }
            ("text", Value::Object(_)) => {
                node.children.push(Node { body: text(&value["text"]), ..Node::new(source, key) })
            }
            ("animation", Value::Array(frames)) => {
                let children = frames.iter().map(|frame| element(source, "frame", frame)).collect();
                node.children.push(Node { children, ..Node::new(source, key) });
            }
            ("tiles", Value::Object(_)) => {}
            (_, Value::Array(items)) => {
                node.children
                    .extend(items.iter().map(|item| element(source, item_tag(key, item), item)));
            }
            (_, Value::Object(_)) => node.children.push(element(source, key, value)),
            _ => node.attributes.push((key.to_owned(), text(value))),
        }
    }
    node.children.extend(old_tiles(source, value));
    node
}

fn item_tag<'a>(list: &'a str, item: &'a Value) -> &'a str {
    match (list, item["type"].as_str()) {
        ("layers", Some("tilelayer") | None) => "layer",
        ("layers", Some(kind)) => kind,
        _ => list.strip_suffix('s').unwrap_or(list),
    }
}

/// Before Tiled 1.2, tiles and their properties were objects with ids for keys.
fn old_tiles<'a>(source: &Rc<Source<'a>>, tileset: &Value) -> Vec<Node<'a>> {
    let ids = ["tiles", "tileproperties"].into_iter().filter_map(|key| tileset[key].as_object());
    let ids: std::collections::BTreeSet<&String> = ids.flat_map(Object::keys).collect();
    let tile = |id: &String| {
        let mut tile = element(source, "tile", &tileset["tiles"][id]);
        tile.attributes.push(("id".to_owned(), id.clone()));
        tile.children.push(properties(
            source,
            &tileset["tileproperties"][id],
            tileset["tilepropertytypes"].get(id),
        ));
        tile
    };
    ids.into_iter().map(tile).collect()
}

fn image<'a>(source: &Rc<Source<'a>>, owner: &Object) -> Node<'a> {
    let attribute = |(key, ours): (&str, &str)| Some((ours.to_owned(), text(owner.get(key)?)));
    let attributes =
        [("image", "source"), ("transparentcolor", "trans")].into_iter().filter_map(attribute);
    Node { attributes: attributes.collect(), ..Node::new(source, "image") }
}

fn data<'a>(source: &Rc<Source<'a>>, layer: &Object, value: &Value) -> Node<'a> {
    let body = |data: &Value| match data {
        Value::Array(numbers) => numbers.iter().fold(String::new(), |mut all, number| {
            _ = write!(all, "{number},");
            all
        }),
        other => text(other),
    };
    let mut node = Node::new(source, "data");
    let encoding = layer.get("encoding").map_or("csv".to_owned(), text);
    node.attributes.push(("encoding".to_owned(), encoding));
    node.attributes.extend(layer.get("compression").map(|it| ("compression".to_owned(), text(it))));
    match value.as_array().filter(|items| items.first().is_none_or(Value::is_object)) {
        Some(chunks) => node.children.extend(chunks.iter().map(|chunk| {
            let attributes =
                ["x", "y", "width", "height"].map(|key| (key.to_owned(), text(&chunk[key]))).into();
            Node { attributes, body: body(&chunk["data"]), ..Node::new(source, "chunk") }
        })),
        None => node.body = body(value),
    }
    node
}

/// A list of properties; or the members of a class, or those of an old file, by their names.
fn properties<'a>(source: &Rc<Source<'a>>, value: &Value, types: Option<&Value>) -> Node<'a> {
    let listed = value.as_array().into_iter().flatten().map(|it| property(source, "property", it));
    let named = value.as_object().into_iter().flatten().map(|(name, value)| {
        let mut node = holding(source, "property", value);
        node.attributes.push(("name".to_owned(), name.clone()));
        let declared = types.and_then(|types| types[name].as_str()).map(|kind| ("type", kind));
        let (key, kind) = declared.unwrap_or(("guess", guess(value)));
        node.attributes.push((key.to_owned(), kind.to_owned()));
        node
    });
    Node { children: listed.chain(named).collect(), ..Node::new(source, "properties") }
}

fn property<'a>(source: &Rc<Source<'a>>, tag: &str, property: &Value) -> Node<'a> {
    let mut node = holding(source, tag, &property["value"]);
    for key in ["name", "type", "propertytype", "propertyType"] {
        node.attributes
            .extend(property[key].as_str().map(|it| (key.to_ascii_lowercase(), it.to_owned())));
    }
    node
}

fn holding<'a>(source: &Rc<Source<'a>>, tag: &str, value: &Value) -> Node<'a> {
    let mut node = Node::new(source, tag);
    match value {
        Value::Object(_) => node.children.push(properties(source, value, None)),
        Value::Array(items) => {
            node.children.extend(items.iter().map(|it| property(source, "item", it)))
        }
        _ => node.attributes.push(("value".to_owned(), text(value))),
    }
    node
}

/// The members of a class have their types only in the project.
fn guess(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "int",
        Value::Object(_) => "class",
        Value::Array(_) => "list",
        _ => "string",
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
