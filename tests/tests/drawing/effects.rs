//! Flashes, blend modes, triangles and materials leave the atlas invisible.

use atlas_runtime::miniquad::{PassAction, RenderingBackend};
use atlas_runtime::{
    Batch, Bitmap, Blend, Color, Expansion, Material, Renderer, Shader, Transform,
};
use atlas_tests::board::{self, Case, Effect};
use atlas_tests::gl::Gl;
use atlas_tests::{art, atlas, release};

use crate::{BACKGROUND, Render, on_every_renderer, software};

on_every_renderer!(a_flash_keeps_alpha_and_the_call, blend_modes_follow_their_formulas);

fn a_flash_keeps_alpha_and_the_call(render: Render<'_>) {
    let flashed = Transform::at([0.0, 0.0]).opacity(0.5).flash(Color::WHITE, 0.8);
    let draw = |batch: &mut Batch| {
        batch.sprite(atlas::GROUND, [8.0, 0.0]);
        batch.sprite(atlas::GROUND, flashed);
        batch.text(
            atlas::font::BLOCKS,
            "A",
            Transform::at([20.0, 0.0]).flash(Color::hex(0xff0000), 1.0),
        );
        assert_eq!(batch.runs().count(), 1);
    };
    let picture = render([40, 8], &draw);
    // The sprite is (20, 200, 60), and half of the background shows.
    let expected = Bitmap::from_rgba([1, 1], vec![136, 170, 172, 255]);
    assert_eq!(art::mismatches(&picture.crop([3, 3, 1, 1]), &expected), 0);
    assert_eq!(picture.pixel([9, 3]), [20, 200, 60, 255]);
    assert!(picture.pixels().contains(&[255, 0, 0, 255]));
}

fn blend_modes_follow_their_formulas(render: Render<'_>) {
    let picture = render([4, 1], &|batch| {
        for (x, blend) in [(0.0, Blend::Multiply), (1.0, Blend::Screen), (2.0, Blend::Normal)] {
            batch.set_blend(blend);
            batch.rect([x, 0.0, 1.0, 1.0], Color::rgba(255, 128, 0, 128));
        }
        batch.set_blend(Blend::Multiply);
        batch.rect([3.0, 0.0, 1.0, 1.0], Color::TRANSPARENT);
    });
    // Half-way from the background, (64, 96, 128), to what the mode makes of an opaque colour.
    let expected =
        [[64, 72, 64, 255], [160, 136, 128, 255], [160, 112, 64, 255], BACKGROUND.into()];
    assert_eq!(art::mismatches(&picture, &Bitmap::from_rgba([4, 1], expected.concat())), 0);
}

#[test]
fn replace_clears_the_trimmed_margin_too_until_the_batch_is_cleared() {
    let picture = software([12, 7], |batch| {
        batch.set_blend(Blend::Screen);
        batch.clear();
        assert_eq!(batch.runs().count(), 0);
        batch.rect([11.0, 0.0, 1.0, 7.0], Color::BLACK);
        batch.set_blend(Blend::Replace);
        batch.sprite(atlas::FRAMED, [0.0, 0.0]);
    });
    assert_eq!(picture.crop([0, 0, 11, 7]), crate::source("framed"));
    assert_eq!(picture.pixel([11, 0]), [0, 0, 0, 255]);
}

fn filled(cases: &[Case], neighbours: &Material) -> Batch {
    let mut batch = Batch::new();
    for case in cases {
        case.draw(&mut batch, neighbours);
    }
    batch
}

/// How many pixels of a board differ from the oracle's, on OpenGL and in software.
pub(crate) fn mismatches(gl: &mut Gl, expansion: Expansion, cases: &[Case]) -> [usize; 2] {
    gl.clear(BACKGROUND);
    gl.ctx.begin_pass(Some(gl.pass), PassAction::Nothing);
    board::draw_loose(&mut gl.ctx, cases, board::SIZE);
    gl.ctx.end_render_pass();
    let loose = gl.pixels();

    let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
    let neighbours = renderer.material(&mut gl.ctx, Shader::new(board::NEIGHBOURS)).unwrap();
    let batch = filled(cases, &neighbours);
    gl.clear(BACKGROUND);
    gl.draw(&mut renderer, &batch);
    let in_software = software(board::SIZE, |other| other.append(&batch));
    // The software renderer gives straight alpha.
    let in_software = Bitmap::from_rgba(board::SIZE, in_software.into_premultiplied());
    [gl.pixels(), in_software].map(|ours| art::mismatches(&ours, &loose))
}

#[test]
#[ignore = "needs OpenGL"]
fn every_effect_draws_as_from_loose_textures() {
    let mut gl = Gl::new(board::SIZE);
    for (expansion, atlas) in
        [(Expansion::Instances, atlas::ATLAS), (Expansion::Vertices, release::ATLAS)]
    {
        for effect in board::EFFECTS {
            // A turned board has some 25,000 pixels of sprites, of which a few lie on a texel's border.
            for (rotation, ties) in [(0.0, 0), (6.3, 60)] {
                let [on_opengl, in_software] =
                    mismatches(&mut gl, expansion, &board::cases(atlas, &[effect], rotation));
                let case = format!("{effect:?}, {expansion:?}, turned by up to {rotation}");
                assert!(on_opengl <= ties, "{case}: {on_opengl}");
                assert!(
                    in_software <= ties || effect == Effect::Neighbours,
                    "{case}: {in_software}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn and_so_with_multisampling() {
    let mut gl = Gl::multisampled(board::SIZE);
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        for effect in board::EFFECTS {
            for (rotation, ties) in [(0.0, 0), (6.3, 60)] {
                let cases = board::cases(release::ATLAS, &[effect], rotation);
                let [count, _] = mismatches(&mut gl, expansion, &cases);
                assert!(
                    count <= ties,
                    "{effect:?}, {expansion:?}, turned by up to {rotation}: {count}"
                );
            }
        }
    }
}
