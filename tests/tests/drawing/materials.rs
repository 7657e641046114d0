//! Materials and targets, as a user would write them.

use atlas_runtime::{
    Batch, Bitmap, Blend, Color, DrawError, Expansion, Filter, Image, Material, Renderer, Shader,
    SoftwareRenderer, Target, Transform,
};
use atlas_tests::gl::Gl;
use atlas_tests::{art, atlas};

use crate::{BACKGROUND, blank, source};

/// The picture and the draw calls of what `draw` draws with a shader, which both expansions must agree on.
fn shaded(
    size: [u32; 2],
    shader: &Shader,
    draw: impl Fn(&mut Batch, &mut Material),
) -> (Bitmap, usize) {
    let [first, second] = [Expansion::Instances, Expansion::Vertices].map(|expansion| {
        let mut gl = Gl::new(size);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        let mut material = renderer.material(&mut gl.ctx, shader.clone()).unwrap();
        let mut batch = Batch::new();
        batch.set_material(Some(&material));
        draw(&mut batch, &mut material);
        gl.clear(BACKGROUND);
        let calls = gl.draw(&mut renderer, &batch).draw_calls;
        (gl.pixels(), calls)
    });
    assert_eq!(first, second);
    first
}

#[test]
#[ignore = "needs OpenGL"]
fn a_hundred_enemies_dissolve_in_one_call() {
    let dissolve =
        "vec4 shade(vec2 uv) { return grain(uv).r < params.x ? vec4(0.0) : sprite(uv); }";
    let grain = art::noise([8, 8], 3);
    let image = Image::from_rgba([8, 8], grain.rgba()).unwrap().with_filter(Filter::Nearest);
    let stage = |enemy: u32| (enemy as f32 * 2.0 + 0.5) / 255.0;
    let (picture, calls) =
        shaded([800, 8], &Shader::new(dissolve).texture("grain", &image), |batch, _| {
            for enemy in 0..100 {
                batch.set_params([stage(enemy)]);
                batch.sprite(atlas::GROUND, [enemy as f32 * 8.0, 0.0]);
            }
        });
    let expected = Bitmap::from_fn([800, 8], |[x, y]| {
        let is_gone = f32::from(grain.pixel([x % 8, y])[0]) / 255.0 < stage(x / 8);
        if is_gone { BACKGROUND.into() } else { [20, 200, 60, 255] }
    });
    assert_eq!((picture, calls), (expected, 1));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_palette_from_the_atlas_is_swapped_by_a_uniform() {
    let swap = "vec4 shade(vec2 uv) {
        vec4 color = sprite(uv);
        return palette(vec2(floor((color.r * 255.0 + 0.5) / 32.0) + 0.5, row + 0.5) / vec2(8.0, 6.0)) * color.a;
    }";
    let shader = Shader::new(swap).uniform("row", [0.0]).texture("palette", atlas::TILE);
    let (picture, _) = shaded([24, 9], &shader, |batch, material| {
        batch.sprite(atlas::PANEL.sprite(), [0.0, 0.0]);
        material.set_uniform("row", [4.0]);
        batch.set_material(Some(material));
        batch.sprite(atlas::PANEL.sprite(), [12.0, 0.0]);
    });
    let (panel, palette) = (source("panel"), source("tile"));
    let expected = Bitmap::from_fn([24, 9], |[x, y]| {
        palette.pixel([u32::from(panel.pixel([x % 12, y])[0]) / 32, x / 12 * 4])
    });
    assert_eq!(art::mismatches(&picture, &expected), 0);
}

#[test]
#[ignore = "needs OpenGL"]
fn an_outline_reaches_past_trimmed_and_untrimmed_edges() {
    let outline = "vec4 shade(vec2 uv) {
        const float MARGIN = 1.0;
        vec2 step = MARGIN / sprite_size;
        float near = max(max(sprite(uv + vec2(step.x, 0.0)).a, sprite(uv - vec2(step.x, 0.0)).a),
                         max(sprite(uv + vec2(0.0, step.y)).a, sprite(uv - vec2(0.0, step.y)).a));
        vec4 inside = sprite(uv);
        return inside + color * near * (1.0 - inside.a);
    }";
    let shader = Shader::new(outline).uniform("color", [1.0, 0.0, 0.0, 1.0]).margin(1.0);
    for (sprite, name) in [(atlas::FRAMED, "framed"), (atlas::TILE, "tile")] {
        let source = art::padded(&source(name), [3; 4]);
        let (picture, _) =
            shaded(source.size(), &shader, |batch, _| batch.sprite(sprite, [3.0, 3.0]));
        let [width, height] = source.size();
        let is_ink = |[x, y]: [u32; 2]| x < width && y < height && source.pixel([x, y])[3] > 0;
        let expected = Bitmap::from_fn(source.size(), |[x, y]| {
            let around = [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]];
            match (is_ink([x, y]), around.into_iter().any(is_ink)) {
                (true, _) => source.pixel([x, y]),
                (false, true) => [255, 0, 0, 255],
                (false, false) => BACKGROUND.into(),
            }
        });
        assert_eq!(art::mismatches(&picture, &expected), 0, "{name}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_shape_has_coordinates_too() {
    let ramp = Shader::new("vec4 shade(vec2 uv) { return vec4(uv, sprite_size.x / 255.0, 1.0); }");
    let (picture, _) =
        shaded([4, 2], &ramp, |batch, _| batch.rect([2.0, 0.0, 2.0, 2.0], Color::WHITE));
    assert_eq!(
        [picture.pixel([2, 1]), picture.pixel([3, 0])],
        [[64, 191, 2, 255], [191, 64, 2, 255]]
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn a_mistake_is_an_error_with_the_users_line_and_a_dropped_material_is_freed() {
    let mut gl = Gl::new([1, 1]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    let before = gl.objects().programs;
    let mut make =
        |source| renderer.material(&mut gl.ctx, Shader::new(source).uniform("time", [0.0]));
    let error = make("vec4 shade(vec2 uv) {\n\n    return sprit(uv);\n}").unwrap_err().to_string();
    assert!(error.contains("0:3(") && error.contains("sprit"), "{error}");
    drop(make("\u{feff}vec4 shade(vec2 uv) {\r\n return vec4(time); } // no line end").unwrap());
    gl.draw(&mut renderer, &Batch::new());
    assert_eq!(gl.objects().programs, before);
    let error = renderer.material(&mut gl.ctx, Shader::new("")).unwrap_err().to_string();
    assert!(error.contains("shade"), "{error}");
}

/// A night with one light, clipped at its left.
fn lights() -> Batch {
    let mut lights = Batch::new();
    lights.set_clip_rect(Some([2.0, 0.0, 14.0, 5.0].into()));
    lights.circle([3.0, 2.0], 3.0, Transform::default().tint(Color::hex(0xbfbfbf)).additive());
    lights
}

fn lit_world(light_map: &Target) -> Batch {
    let mut world = Batch::new();
    world.tiled(atlas::GROUND, [16.0, 8.0], [0.0, 0.0]);
    world.set_blend(Blend::Multiply);
    world.image(light_map, [0.0, 0.0]);
    world
}

fn assert_lit(picture: &Bitmap) {
    let [lit, dark] = [[20, 200, 60, 255], [5, 50, 15, 255]];
    let pixels = [[3, 1], [1, 1], [3, 6], [12, 1]].map(|pixel| picture.pixel(pixel));
    assert_eq!(pixels, [lit, dark, dark, dark]);
}

#[test]
fn a_light_map_in_software() {
    let (mut renderer, light_map) = (SoftwareRenderer::new([16, 8]), Target::new([16, 8]));
    renderer.clear_target(&light_map, Color::hex(0x404040));
    renderer.draw_to(Some(&light_map), &lights()).unwrap();
    renderer.draw(&lit_world(&light_map));
    assert_lit(&renderer.pixels());
}

#[test]
#[ignore = "needs OpenGL"]
fn a_light_map_and_post_processing_on_opengl() {
    let mut gl = Gl::new([16, 8]);
    let mut renderer = Renderer::new(&mut gl.ctx);
    let [light_map, scene] = [(); 2].map(|()| Target::new([16, 8]));
    renderer.clear(&mut gl.ctx, &light_map, Color::hex(0x404040)).unwrap();
    renderer.draw_to(&mut gl.ctx, &light_map, &lights()).unwrap();
    renderer.draw_to(&mut gl.ctx, &scene, &lit_world(&light_map)).unwrap();

    let swap = Shader::new("vec4 shade(vec2 uv) { return sprite(uv).bgra; }");
    let mut screen = Batch::new();
    screen.set_material(Some(&renderer.material(&mut gl.ctx, swap).unwrap()));
    screen.image(&scene, [0.0, 0.0]);
    gl.draw(&mut renderer, &screen);
    let mut picture = gl.pixels();
    picture.pixels_mut().iter_mut().for_each(|pixel| pixel.swap(0, 2));
    assert_lit(&picture);

    let before = gl.objects().textures;
    drop((light_map, scene, screen));
    gl.draw(&mut renderer, &Batch::new());
    assert_eq!(gl.objects().textures, before - 2);
}

#[test]
fn the_software_renderer_says_that_it_runs_no_shader() {
    let material =
        Material::unchecked(Shader::new("vec4 shade(vec2 uv) { return vec4(1.0); }").margin(2.0));
    let mut batch = Batch::new();
    batch.set_material(Some(&material.unwrap()));
    batch.sprite(atlas::GROUND, [2.0, 0.0]);
    let mut renderer = SoftwareRenderer::new([4, 1]);
    renderer.clear(BACKGROUND);
    assert_eq!(renderer.draw_to(None, &batch), Err(DrawError::MaterialSkipped));
    assert_eq!(renderer.pixels().crop([0, 0, 2, 1]), blank([2, 1]));
    assert_eq!(renderer.pixels().pixel([2, 0]), [20, 200, 60, 255]);
    for name in ["a; float b", "params", "u_tint"] {
        assert!(Material::unchecked(Shader::new("").uniform(name, [0.0])).is_err(), "{name}");
    }
}
