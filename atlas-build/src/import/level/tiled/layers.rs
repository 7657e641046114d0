//! The layers of a map, each with all that it inherits from its groups.

use std::vec;

use atlas_format::level::{Blend, Cells, Key, Layer};

use super::Converter;
use super::cells::{self, Extent};
use super::geometry::Geometry;
use super::node::Node;
use super::palette::Palette;
use super::tilesets;
use crate::import::level::draft::{DraftLayer, byte};
use crate::import::level::types::Owner;

/// What layers pass on to those in them.
#[derive(Clone)]
struct Inherited {
    path: String,
    offset: [f32; 2],
    parallax: [f32; 2],
    tint: [f32; 4],
    is_visible: bool,
    blend: Blend,
}

/// What all layers of a map are read with, and into.
struct Stack<'a, 'b> {
    geometry: &'b Geometry,
    palette: &'b Palette<'a>,
    parallax_origin: [f32; 2],
    object_keys: vec::IntoIter<Key>,
    layers: Vec<DraftLayer>,
    extent: Extent,
}

impl<'a> Converter<'a, '_> {
    /// `keys` are those of the map's objects, in the order of the file.
    pub(super) fn layers(
        &mut self,
        map: &Node<'a>,
        geometry: &Geometry,
        palette: &Palette<'a>,
        keys: Vec<Key>,
    ) -> (Vec<DraftLayer>, Extent) {
        let parallax_origin = map.pair(["parallaxoriginx", "parallaxoriginy"], 0.0);
        let mut stack = Stack {
            geometry,
            palette,
            parallax_origin,
            object_keys: keys.into_iter(),
            layers: Vec::new(),
            extent: None,
        };
        let root = Inherited {
            path: String::new(),
            offset: [0.0; 2],
            parallax: [1.0; 2],
            tint: [1.0; 4],
            is_visible: true,
            blend: Blend::Normal,
        };
        map.layers().for_each(|node| self.layer(node, &root, &mut stack));
        (stack.layers, stack.extent)
    }

    fn layer(&mut self, node: &Node<'a>, parent: &Inherited, stack: &mut Stack<'a, '_>) {
        let (own, name) = (self.inherit(node, parent), node.text("name").unwrap_or_default());
        let mut layer = Layer {
            name: name.to_owned(),
            properties: self.properties(Owner::Layer, node),
            is_hidden: node.flag("visible") == Some(false),
            is_visible: own.is_visible,
            tint: own.tint.map(byte),
            blend: own.blend,
            offset: own.offset,
            parallax: own.parallax,
            parallax_origin: stack.parallax_origin,
            lattice: stack.geometry.lattice,
            ..Layer::EMPTY
        };
        let mut cells = Cells::default();
        match &*node.tag {
            "layer" => {
                let read =
                    cells::read(node, stack.geometry, stack.palette, self.draft, &mut stack.extent);
                cells = read.unwrap_or_default();
            }
            "imagelayer" => {
                let repeats = ["repeatx", "repeaty"].map(|key| node.flag(key) == Some(true));
                let cutout = node.child("image").and_then(tilesets::whole_image);
                layer.image = cutout.map(|cutout| (self.draft.add_picture(cutout), repeats));
            }
            "objectgroup" => self.objects(
                node,
                stack.geometry,
                stack.palette,
                &mut stack.object_keys,
                &mut layer,
            ),
            _ => {}
        }
        let index = stack.layers.len();
        stack.layers.push(DraftLayer { layer, cells, path: own.path.clone() });
        node.layers().for_each(|inner| self.layer(inner, &own, stack));
        stack.layers[index].layer.descendants = (stack.layers.len() - index - 1) as u32;
    }

    fn inherit(&mut self, node: &Node<'_>, parent: &Inherited) -> Inherited {
        let name = node.text("name").unwrap_or_default();
        // Before Tiled 0.15, an image layer had a position and no offset.
        let is_old_image =
            node.tag == "imagelayer" && node.word("offsetx").or(node.word("offsety")).is_none();
        let offset = node.pair(if is_old_image { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0);
        let parallax = node.pair(["parallaxx", "parallaxy"], 1.0);
        let mut tint =
            node.color("tintcolor").unwrap_or([u8::MAX; 4]).map(|it| f32::from(it) / 255.0);
        tint[3] *= node.number("opacity").unwrap_or(1.0).clamp(0.0, 1.0);
        let blend = match node.word("mode") {
            None | Some("normal") => parent.blend,
            Some("add") => Blend::Add,
            Some("multiply") => Blend::Multiply,
            Some("screen") => Blend::Screen,
            Some(other) => {
                self.draft.warnings.insert(format!(
                    "the layer `{name}` of `{}` is drawn as normal, because its mode `{other}` is none of add, multiply and screen",
                    self.map.path
                ));
                Blend::Normal
            }
        };
        Inherited {
            path: if parent.path.is_empty() {
                name.to_owned()
            } else {
                format!("{}/{name}", parent.path)
            },
            offset: [0, 1].map(|axis| parent.offset[axis] + offset[axis]),
            parallax: [0, 1].map(|axis| (parent.parallax[axis] * parallax[axis]).clamp(-1e6, 1e6)),
            tint: [0, 1, 2, 3].map(|channel| parent.tint[channel] * tint[channel]),
            is_visible: parent.is_visible && node.flag("visible") != Some(false),
            blend,
        }
    }
}
