//! Flashes, blend modes, triangles and materials leave the atlas invisible.

use atlas_runtime::miniquad::{PassAction, RenderingBackend};
use atlas_runtime::{Atlas, Batch, Bitmap, Blend, Color, Expansion, Renderer, Shader, Transform};
use atlas_tests::board::{self, Case, Effect};
use atlas_tests::gl::Gl;
use atlas_tests::{art, atlas, release};

use crate::{BACKGROUND, Render, filled, on_every_renderer, software};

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

/// A board from loose textures and from the atlas, and the batch that drew the second.
pub(crate) fn boards(gl: &mut Gl, renderer: &mut Renderer, cases: &[Case]) -> ([Bitmap; 2], Batch) {
    gl.clear(BACKGROUND);
    gl.ctx.begin_pass(Some(gl.pass), PassAction::Nothing);
    board::draw_loose(&mut gl.ctx, cases, board::SIZE);
    gl.ctx.end_render_pass();
    let loose = gl.pixels();

    let neighbours = renderer.material(&mut gl.ctx, Shader::new(board::NEIGHBOURS)).unwrap();
    let batch = filled(|batch| cases.iter().for_each(|case| case.draw(batch, &neighbours)));
    gl.clear(BACKGROUND);
    gl.draw(renderer, &batch);
    ([loose, gl.pixels()], batch)
}

/// Holds each effect to the oracle, upright and turned: on OpenGL, and in software if that can draw it.
pub(crate) fn assert_invisible(gl: &mut Gl, expansion: Expansion, atlas: Atlas) {
    let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
    let samples = if gl.is_multisampled() { board::FOUR_SAMPLES } else { board::ONE_SAMPLE };
    for (effect, rotation) in board::EFFECTS.into_iter().flat_map(|it| [(it, 0.0), (it, 6.3)]) {
        let cases = board::cases(atlas, &[effect], rotation);
        let ([loose, ours], batch) = boards(gl, &mut renderer, &cases);
        let check = |ours: &Bitmap, way: &str| {
            let wrong = board::mismatches([ours, &loose], &cases, samples, board::TIE);
            let wrong =
                Vec::from_iter(wrong.iter().map(|&it| (it, ours.pixel(it), loose.pixel(it))));
            assert!(
                wrong.is_empty(),
                "{effect:?} {way}, turned by up to {rotation}: {} {:?}",
                wrong.len(),
                &wrong[..wrong.len().min(8)]
            );
        };
        check(&ours, &format!("as {expansion:?}"));
        if effect != Effect::Neighbours && !gl.is_multisampled() {
            // The software renderer gives straight alpha.
            let straight = software(board::SIZE, |other| *other = batch);
            check(&Bitmap::from_rgba(board::SIZE, straight.into_premultiplied()), "in software");
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn every_effect_draws_as_from_loose_textures() {
    let mut gl = Gl::new(board::SIZE);
    assert_invisible(&mut gl, Expansion::Instances, atlas::ATLAS);
    assert_invisible(&mut gl, Expansion::Vertices, release::ATLAS);
}

#[test]
#[ignore = "needs OpenGL"]
fn and_so_with_multisampling() {
    let mut gl = Gl::multisampled(board::SIZE);
    assert_invisible(&mut gl, Expansion::Instances, release::ATLAS);
    assert_invisible(&mut gl, Expansion::Vertices, release::ATLAS);
}
