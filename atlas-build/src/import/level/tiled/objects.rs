//! Objects, with what they take from their templates and tiles.

use std::f32::consts::TAU;
use std::rc::Rc;

use atlas_format::level::{Key, Layer, Object, Scenery, Shape};

use super::geometry::{Geometry, Space};
use super::node::Node;
use super::palette::Palette;
use super::{Converter, open};
use crate::import::level::naming::object_keys;
use crate::import::level::types::Owner;

const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];
/// Of the polygon that an ellipse becomes where the grid is slanted.
const CORNERS: u8 = 32;

pub(super) struct Template<'a> {
    object: Node<'a>,
    /// It numbers its tiles by itself.
    palette: Palette<'a>,
}

/// What an object is read with.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a, 'b> {
    pub(super) space: Space,
    pub(super) is_hexagonal: bool,
    /// A collision shape has none.
    pub(super) palette: Option<&'b Palette<'a>>,
}

/// How an error names an object.
pub(super) fn describe(object: &Node<'_>) -> String {
    let [id, x, y] = ["id", "x", "y"].map(|key| object.word(key).unwrap_or("0"));
    let name = object.word("name").map(|name| format!(", `{name}`,")).unwrap_or_default();
    format!("the object {id}{name} at {x}, {y}")
}

impl<'a> Converter<'a, '_> {
    /// Gives each object of the map its key, so that references can be followed. Returns them in order.
    pub(super) fn find_objects(&mut self, map: &Node<'a>) -> Vec<Key> {
        fn gather<'a, 'b>(layer: &'b Node<'a>, objects: &mut Vec<&'b Node<'a>>) {
            objects.extend(layer.all("object").filter(|_| layer.tag == "objectgroup"));
            layer.layers().for_each(|inner| gather(inner, objects));
        }
        let mut objects = Vec::new();
        gather(map, &mut objects);
        let templates: Vec<_> = objects.iter().map(|object| self.template(object)).collect();
        let names = objects.iter().zip(&templates).map(|(object, template)| {
            let name = object.text("name").or_else(|| template.as_ref()?.object.text("name"));
            (name.unwrap_or_default(), object.text("id").unwrap_or_default().to_owned())
        });
        let keys = object_keys(&Vec::from_iter(names));
        let by_id =
            objects.iter().zip(&keys).filter_map(|(object, &key)| Some((object.whole("id")?, key)));
        self.object_keys = Some(by_id.collect());
        keys
    }

    pub(super) fn objects(
        &mut self,
        group: &Node<'a>,
        geometry: &Geometry,
        palette: &Palette<'a>,
        keys: &mut impl Iterator<Item = Key>,
        layer: &mut Layer,
    ) {
        let setting = Setting {
            space: geometry.space,
            is_hexagonal: geometry.is_hexagonal,
            palette: Some(palette),
        };
        let mut scenery = Vec::new();
        for (node, key) in group.all("object").zip(keys) {
            let (object, reach) = self.object(node, setting);
            if let Some(reach) = reach.filter(|_| object.is_visible) {
                let [x, y] = object.position;
                let entry =
                    (layer.objects.len() as u32, [x - reach, y - reach, x + reach, y + reach]);
                scenery.push((node.number("y").unwrap_or(0.0), entry));
            }
            layer.objects.push(Object { key, ..object });
        }
        if group.word("draworder") != Some("index") {
            scenery.sort_by(|first, second| first.0.total_cmp(&second.0));
        }
        layer.scenery = Scenery::runs(&Vec::from_iter(scenery.into_iter().map(|(_, entry)| entry)));
    }

    /// If its layer draws it, this also tells how far from its pivot its picture reaches.
    pub(super) fn object(
        &mut self,
        node: &Node<'a>,
        setting: Setting<'a, '_>,
    ) -> (Object, Option<f32>) {
        let template = self.template(node);
        let inherited = template.as_ref().map(|template| &template.object);
        let having = |key: &str| inherited.filter(|_| node.text(key).is_none()).unwrap_or(node);
        let number = |key: &str| having(key).number(key);

        let palette =
            template.as_ref().filter(|_| node.text("gid").is_none()).map(|it| &it.palette);
        let tile = setting.palette.and_then(|own| {
            let gid = having("gid").whole("gid").filter(|gid| gid & Palette::NUMBER != 0)?;
            let tile = palette.unwrap_or(own).tile(gid, setting.is_hexagonal);
            node.check(
                "",
                tile.map_err(|error| error.note(format!("it is that of {}", describe(node)))),
            )?
        });
        let size = ["width", "height"].map(|key| number(key).unwrap_or(0.0));
        let picture =
            tile.map(|(tile, tileset)| (tile, tileset.object_box(tile.id, size, setting.space)));
        let reach =
            tile.zip(picture).map(|((tile, loaded), (_, area))| loaded.tileset.reach(tile, area));
        let outline = |node: &&Node<'a>| SHAPES.contains(&&*node.tag);
        let outline =
            node.children.iter().chain(inherited.iter().flat_map(|it| &it.children)).find(outline);

        let tile = tile.and_then(|(tile, tileset)| tileset.nodes.get(&tile.id));
        let owners: Vec<&Node<'a>> = [tile, inherited, Some(node)].into_iter().flatten().collect();
        let class = owners.iter().rev().find_map(|owner| owner.class()).unwrap_or_default();
        let fields = self.fields(class, &owners, node);
        let object = Object {
            key: 0,
            name: having("name").text("name").unwrap_or_default().to_owned(),
            entity: self.draft.types.record(Owner::Object(class.to_owned()), fields),
            position: setting.space.point(node.pair(["x", "y"], 0.0)),
            rotation: number("rotation").unwrap_or(0.0).to_radians(),
            shape: picture
                .map_or_else(|| shape(outline, size, setting.space), |(_, area)| Shape::Rect(area)),
            picture,
            opacity: number("opacity").unwrap_or(1.0).clamp(0.0, 1.0),
            is_visible: having("visible").flag("visible") != Some(false),
        };
        (object, reach.filter(|_| class.is_empty()))
    }

    fn template(&mut self, object: &Node<'a>) -> Option<Rc<Template<'a>>> {
        let file = object.file("template")?;
        if let Some(known) = self.templates.get(&*file.path) {
            return known.clone();
        }
        self.templates.insert(&file.path, None);
        let mut root = open(file, self.reader, "template")?;
        let palette = self.palette(&root);
        let object = root.children.extract_if(.., |child| child.tag == "object").next()?;
        let template = Some(Rc::new(Template { object, palette }));
        self.templates.insert(&file.path, template.clone());
        template
    }
}

fn shape(outline: Option<&Node<'_>>, [width, height]: [f32; 2], space: Space) -> Shape {
    let (area, is_upright) = ([0.0, 0.0, width, height], space.axes == Space::PLAIN.axes);
    let points = |node: &Node<'_>| {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            let point = space.step([x.parse().ok()?, y.parse().ok()?]);
            point.iter().all(|along| along.is_finite()).then_some(point)
        };
        let all = node.parsed("points", "pairs of numbers", |text| {
            text.split_whitespace().map(point).collect()
        });
        all.unwrap_or_else(|| vec![[0.0; 2]])
    };
    match outline.map(|node| (&*node.tag, node)) {
        Some(("point", _)) => Shape::Point,
        Some(("polygon", node)) => Shape::Polygon(points(node)),
        Some(("polyline", node)) => Shape::Polyline(points(node)),
        Some(("text", node)) => Shape::Text(area, node.body.clone()),
        Some(("ellipse", _)) if is_upright => Shape::Ellipse(area),
        Some(_) if is_upright => Shape::Capsule(area),
        Some((tag, _)) => {
            let radii = if tag == "ellipse" {
                [width / 2.0, height / 2.0]
            } else {
                [width.min(height) / 2.0; 2]
            };
            let corner = |index: u8| {
                let (sin, cos) = libm::sincosf((f32::from(index) + 0.5) / f32::from(CORNERS) * TAU);
                let along = |side: f32, radius: f32, unit: f32| {
                    side / 2.0 + (side / 2.0 - radius).copysign(unit) + radius * unit
                };
                space.step([along(width, radii[0], cos), along(height, radii[1], sin)])
            };
            Shape::Polygon((0..CORNERS).map(corner).collect())
        }
        None if is_upright => Shape::Rect(area),
        None => Shape::Polygon(
            [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
                .map(|it| space.step(it))
                .into(),
        ),
    }
}
