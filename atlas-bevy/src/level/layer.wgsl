// Shades a tile as Bevy does a sprite, but premultiplies the result, which multiply and screen need.

#import bevy_sprite::{mesh2d_vertex_output::VertexOutput, mesh2d_view_bindings::view}
#import bevy_render::color_operations::{linear_rgb_to_oklab, linear_to_srgb}
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping::tone_mapping
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var page: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var page_sampler: sampler;

@fragment
fn fragment(tile: VertexOutput) -> @location(0) vec4<f32> {
    let texel = tile.color * textureSample(page, page_sampler, tile.uv);
    var rgb = texel.rgb;
#ifdef TONEMAP_IN_SHADER
    rgb = tone_mapping(texel, view.color_grading).rgb;
#endif
#ifdef SRGB_OUTPUT
    rgb = linear_to_srgb(rgb);
#endif
#ifdef OKLAB_OUTPUT
    rgb = linear_rgb_to_oklab(rgb);
#endif
    return vec4(rgb * texel.a, texel.a);
}
