//! The component of a text, and the glyphs that it becomes.

use atlas_runtime::{Batch, Font, Layout, RichText, TextStyle};
use bevy::camera::visibility::{VisibilityClass, add_visibility_class};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::ui::ContentSize;

use crate::pages::{Lease, Pages};
use crate::sprites::ColorExt;

/// A text. With a `Node`, it is part of a UI, and wraps to that unless its style has a width. Without
/// one, it lies in the world, about its `Anchor`.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[component(on_add = add_place, on_remove = clear)]
#[require(Glyphs)]
#[reflect(from_reflect = false, Clone, Component, Debug, PartialEq)]
pub struct AtlasText {
    /// What it says.
    pub text: String,
    /// It multiplies all colours, those of inline sprites too.
    pub color: Color,
    /// Its font, size, alignment and the like.
    #[reflect(ignore)]
    pub style: TextStyle,
    /// What it says in place of `text`, with spans and inline sprites.
    #[reflect(ignore)]
    pub rich: Option<RichText>,
}

/// The methods of a font's constant, and of a style.
pub trait FontExt: Into<TextStyle> {
    /// The component of a text.
    fn text(self, text: impl Into<String>) -> AtlasText {
        AtlasText { text: text.into(), color: Color::WHITE, style: self.into(), rich: None }
    }

    /// The same, with spans and inline sprites.
    fn rich_text(self, text: RichText) -> AtlasText {
        AtlasText { rich: Some(text), ..self.text("") }
    }
}

impl FontExt for Font {}

impl FontExt for TextStyle {}

impl AtlasText {
    /// Its lines, unless a node wraps them: for its size, or to place a caret.
    pub fn layout(&self) -> Layout {
        self.layout_within(None)
    }

    pub(super) fn layout_within(&self, width: Option<f32>) -> Layout {
        let style =
            self.style.width().xor(width).and(width).map_or(self.style, |it| self.style.wrap(it));
        match &self.rich {
            Some(rich) => Layout::rich(style, rich),
            None => Layout::new(style, &self.text),
        }
    }
}

/// Bevy culls and sorts it with its sprites.
#[derive(Component, Clone, Default)]
#[component(on_add = add_visibility_class::<Sprite>)]
#[require(Transform, Visibility, VisibilityClass, Anchor)]
pub(crate) struct InWorld;

fn add_place(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if !world.entity(entity).contains::<Node>() {
        world.commands().entity(entity).try_insert_if_new(InWorld);
    }
}

fn clear(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    world.get_mut::<ContentSize>(entity).into_iter().for_each(|mut size| size.clear());
    world.get_mut::<Glyphs>(entity).into_iter().for_each(|mut glyphs| *glyphs = default());
}

#[derive(Component, Default)]
pub(crate) struct Glyphs {
    pub(super) all: Vec<Glyph>,
    /// The width that a node gave, in pixels of the screen.
    pub(super) width: f32,
    /// Only a batch keeps the glyphs that were made at run time on their page.
    batch: Option<Box<Batch>>,
}

pub(super) struct Glyph {
    pub(super) image: Lease,
    pub(super) texels: Rect,
    /// From the text's top-left corner, with y down.
    pub(super) area: Rect,
    pub(super) color: LinearRgba,
}

impl Glyphs {
    /// Their areas are `scale` times as large as in `layout`, which picks the pictures of a `high_dpi` font.
    pub(super) fn set(&mut self, layout: &Layout, tint: Color, scale: f32, pages: &mut Pages) {
        let batch = self.batch.get_or_insert_with(|| Box::new(Batch::plain()));
        batch.clear();
        batch.layout(layout, atlas_runtime::Transform::default().scale(scale));
        let rect = |[start, _, end, _]: [[f32; 2]; 4]| Rect::from_corners(start.into(), end.into());
        self.all.clear();
        self.all.extend(batch.plain_quads().map(|quad| Glyph {
            image: pages.lease(quad.texture, quad.filter),
            texels: rect(quad.texels),
            area: rect(quad.corners),
            color: LinearRgba::from_vec4(
                quad.color.to_bevy().to_linear().to_vec4() * tint.to_linear().to_vec4(),
            ),
        }));
    }
}
