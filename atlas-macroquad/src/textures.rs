//! Passes pictures between macroquad and a batch.

use atlas_runtime::{
    Alpha, Batch, Blend, Camera, Destination, DrawError, Filter, Image, Shader, Sprite, Transform,
};
use macroquad::texture::{FilterMode, RenderTarget, Texture2D};

use crate::context::with_shared;
use crate::convert::Convert;
use crate::drawing::fill_and_draw;

const STRAIGHTEN: &str = "vec4 shade(vec2 uv) {
    vec4 color = sprite(uv);
    return vec4(color.rgb / max(color.a, 0.001), color.a);
}";

/// An image that shows a texture of macroquad's, or that of a render target, and follows changes to
/// its pixels. It keeps a texture alive, but not a `RenderTarget`, which takes its texture with it.
///
/// macroquad does not tell a texture's filter, so give it here.
pub fn image(texture: &Texture2D, filter: FilterMode) -> Image {
    let filter = match filter {
        FilterMode::Linear => Filter::Linear,
        FilterMode::Nearest => Filter::Nearest,
    };
    let id = texture.raw_miniquad_id();
    with_shared(|shared, ctx| {
        let image = shared.renderer.image(ctx, id, Alpha::Straight);
        shared.lent.push((image.texture().downgrade(), texture.clone()));
        image.with_filter(filter)
    })
}

/// A copy of a sprite's source image for macroquad to draw, with macroquad's default filter.
pub fn texture(sprite: Sprite) -> Texture2D {
    Texture2D::from_image(&sprite.pixels().convert())
}

/// Replaces the pixels of `to` with an image or a [`Target`](atlas_runtime::Target), stretched to
/// fit. Its texture then draws upright and with the right alpha in macroquad. The pixels stay on the GPU.
pub fn copy(from: &Image, to: &RenderTarget) -> Result<(), DrawError> {
    let straighten = with_shared(|shared, ctx| match &shared.straighten {
        Some(material) => Ok(material.clone()),
        None => {
            let material = shared.renderer.material(ctx, Shader::new(STRAIGHTEN));
            material.inspect(|material| shared.straighten = Some(material.clone()))
        }
    })?;
    let (size, [width, height]) = (to.texture.size(), from.size().map(|side| side as f32));
    let fill = |batch: &mut Batch| {
        batch.set_material(Some(&straighten));
        batch.set_blend(Blend::Replace);
        // A pass holds its bottom row first.
        let flipped = Transform::at([0.0, size.y]).stretch([size.x / width, -size.y / height]);
        batch.image(from, flipped.anchor([0.0, 0.0]));
    };
    fill_and_draw(Destination::Pass(to.render_pass.raw_miniquad_id()), Camera::default(), fill)?;
    Ok(())
}
