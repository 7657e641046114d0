//! Text in a node, in the batches of Bevy's UI.

use atlas_runtime::Layout;
use bevy::math::Affine2;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::TemporaryRenderEntity;
use bevy::ui::{
    AvailableSpace, CalculatedClip, ComputedStackIndex, ContentSize, Measure, MeasureArgs,
    NodeMeasure,
};
use bevy::ui_render::{
    ExtractedUiItem, ExtractedUiNode, ExtractedUiNodes, NodeType, UiCameraMap, stack_z_offsets,
};

use super::component::{AtlasText, Glyphs};
use crate::pages::Pages;
use crate::sheets::Sheets;

/// Bevy rounds a node to whole pixels, which must not wrap a line that was measured to fit.
const SLACK: f32 = 1.0;

/// Bevy's lengths here are pixels of the screen, of which the text's have `scale`.
struct TextMeasure {
    text: AtlasText,
    scale: f32,
}

impl Measure for TextMeasure {
    fn measure(&mut self, arguments: MeasureArgs<'_>) -> Vec2 {
        let size = |width: Option<f32>| {
            let layout = self.text.layout_within(width.map(|width| (width + SLACK) / self.scale));
            (Vec2::from(layout.size()) * self.scale).ceil()
        };
        let natural = size(None);
        match arguments.available_width {
            _ if self.text.style.width().is_some() => natural,
            AvailableSpace::Definite(width) if width < natural.x => {
                size(Some(width)).min(vec2(width, f32::MAX))
            }
            AvailableSpace::MinContent => {
                let width = (longest_word(&self.text.layout()) * self.scale).ceil();
                size(Some(width)).with_x(width)
            }
            _ => natural,
        }
    }
}

/// Scripts from the ideographs on may break anywhere.
fn longest_word(layout: &Layout) -> f32 {
    let (mut longest, mut start, text) = (0.0_f32, 0, layout.text());
    let gaps = text
        .char_indices()
        .filter(|&(_, it)| it.is_whitespace() || ('\u{2e80}'..'\u{fff0}').contains(&it));
    for (end, gap) in gaps.chain([(text.len(), ' ')]) {
        longest = longest.max((layout.caret(end).x - layout.caret(start).x).abs());
        start = end + gap.len_utf8();
    }
    longest.max(layout.font_size().min(layout.size()[0]))
}

pub(crate) fn measure(
    sheets: Res<Sheets>,
    mut texts: Query<(Ref<AtlasText>, Ref<ComputedUiRenderTargetInfo>, &mut ContentSize)>,
) {
    for (text, target, mut content) in &mut texts {
        if text.is_changed() || target.is_changed() || sheets.is_changed() {
            let measure = TextMeasure { text: (*text).clone(), scale: target.scale_factor() };
            content.set(NodeMeasure::Custom(Box::new(measure)));
        }
    }
}

pub(crate) fn lay_out(
    sheets: Res<Sheets>,
    mut pages: ResMut<Pages>,
    mut texts: Query<(Ref<AtlasText>, Ref<ComputedUiRenderTargetInfo>, &ComputedNode, &mut Glyphs)>,
) {
    for (text, target, node, mut glyphs) in &mut texts {
        let (width, scale) = (node.content_box().width(), target.scale_factor());
        if text.is_changed() || target.is_changed() || sheets.is_changed() || glyphs.width != width
        {
            // With the slack, aligned lines would lie between pixels.
            let exact = text.layout_within(Some(width / scale));
            let loose = text.layout_within(Some((width + SLACK) / scale));
            let layout = if exact.lines().eq(loose.lines()) { exact } else { loose };
            glyphs.width = width;
            glyphs.set(&layout, text.color, scale, &mut pages);
        }
    }
}

/// Each glyph is an image. Bevy would clip its own kind of glyph as if a texel were a pixel.
pub(crate) fn extract(
    mut commands: Commands,
    mut extracted: ResMut<ExtractedUiNodes>,
    cameras: Extract<UiCameraMap>,
    texts: Extract<
        Query<
            (
                Entity,
                &Glyphs,
                (&ComputedNode, &ComputedStackIndex, &UiGlobalTransform),
                (&InheritedVisibility, Option<&CalculatedClip>, &ComputedUiTargetCamera),
            ),
            With<AtlasText>,
        >,
    >,
) {
    let mut cameras = cameras.get_mapper();
    for (entity, glyphs, (node, stack, transform), (visibility, clip, camera)) in &texts {
        let is_shown = visibility.get() && !node.is_empty();
        let Some(camera) = cameras.map(camera).filter(|_| is_shown) else { continue };
        for glyph in &glyphs.all {
            let (scaling, middle) = (
                glyph.area.size() / glyph.texels.size(),
                node.content_box().min + glyph.area.center(),
            );
            extracted.uinodes.push(ExtractedUiNode {
                z_order: stack.0 as f32 + stack_z_offsets::TEXT,
                image: glyph.image.id(),
                clip: clip.map(|it| it.clip),
                extracted_camera_entity: camera,
                item: ExtractedUiItem::Node {
                    color: glyph.color,
                    rect: Rect { min: glyph.texels.min * scaling, max: glyph.texels.max * scaling },
                    atlas_scaling: Some(scaling),
                    flip_x: false,
                    flip_y: false,
                    border_radius: default(),
                    border: BorderRect::ZERO,
                    node_type: NodeType::Rect,
                },
                main_entity: entity.into(),
                render_entity: commands.spawn(TemporaryRenderEntity).id(),
                transform: Affine2::from(*transform) * Affine2::from_translation(middle),
            });
        }
    }
}
