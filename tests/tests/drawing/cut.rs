//! A sprite that is stored in pieces gives what the whole one gives.

use atlas_runtime::{Batch, Bitmap, Camera, Canvas, Color, Expansion, Renderer, Sprite, Transform};
use atlas_tests::gl::Gl;
use atlas_tests::{art, board, cut, uncut};

use crate::loose::Loose;
use crate::{BACKGROUND, Render, effects, on_every_renderer, opengl, pixels, software};

on_every_renderer!(parts_tiles_and_sorting_show_no_cut);

const CELL: u32 = 64;

fn pairs() -> impl Iterator<Item = [Sprite; 2]> {
    cut::ATLAS.sprites().zip(uncut::ATLAS.sprites()).map(|((_, cut), (_, whole))| [cut, whole])
}

#[test]
fn pixels_collisions_and_canvases_are_those_of_the_source() {
    let (mut quads, mut count) = (0, 0);
    for (name, source) in art::cuttable() {
        let (sprite, source) = (cut::ATLAS.sprite(&name).unwrap(), art::visible(source));
        assert_eq!(sprite.pixels(), source, "{name}");
        assert_eq!(Canvas::from_sprite(sprite, 1).unwrap().pixels(), source, "{name}");
        let collider = sprite.collider([0.0, 0.0]);
        for pixel in atlas_runtime::PixelRect::new([0, 0], source.size()).pixels() {
            let center = pixel.map(|along| along as f32 + 0.5);
            assert_eq!(collider.contains(center), source.pixel(pixel)[3] >= 128, "{name}");
        }
        (quads, count) = (quads + sprite.pieces().len(), count + 1);
    }
    assert!(quads >= 2 * count, "{quads} pieces of {count} sprites");
}

#[test]
#[should_panic = "this sprite may be stored in pieces"]
fn it_has_no_one_rectangle() {
    std::hint::black_box(cut::LINEAR_A).rect();
}

fn parts_tiles_and_sorting_show_no_cut(render: Render<'_>) {
    for pair in pairs().step_by(3) {
        let [ours, expected] = pair.map(|sprite| {
            render([96, 64], &|batch| {
                batch.set_depth(1.0);
                batch.sprite(sprite, Transform::at([9.3, 7.2]).flash(Color::WHITE, 0.3).additive());
                batch.set_depth(0.0);
                batch.tiled_from(sprite, [7.0, 3.0], [50.0, 60.0], [0.3, 0.2]);
                let part = Transform::at([90.3, 9.2]).stretch([-1.25, 2.0]);
                batch.sprite_part(sprite, [3.25, 1.0, 20.0, 22.5], part);
                batch.sort();
            })
        });
        assert_eq!(art::mismatches(&ours, &expected), 0, "{:?}", pair[0]);
    }
}

/// A grid of sprites at any angle, which is partly the camera's, and how each would be drawn alone.
fn turned_grid(side: u32, random: &mut fastrand::Rng, camera_angle: f32) -> (Batch, Vec<Loose>) {
    let size = [(side * CELL) as f32; 2];
    let camera = Camera { rotation: camera_angle, screen_size: Some(size), ..Camera::default() };
    let (mut batch, mut alone, sources) = (Batch::new(), Vec::new(), art::cuttable());
    batch.set_camera(camera);
    for index in 0..side * side {
        let (name, image) = sources[random.usize(..sources.len())].clone();
        let position =
            [index % side, index / side].map(|cell| (cell * CELL + 32) as f32 + random.f32());
        let scale = [(); 2].map(|()| (0.5 + random.f32() * 0.9) * [1.0, -1.0][random.usize(..2)]);
        let own_angle = if camera_angle == 0.0 { random.f32() * 6.3 } else { 0.0 };
        let transform = Transform::at(camera.to_world(position)).stretch(scale).rotate(own_angle);
        batch.sprite(cut::ATLAS.sprite(&name).unwrap(), transform.anchor([0.5, 0.5]));
        let (pivot, nearest) =
            (image.size().map(|side| side as f32 / 2.0), name.starts_with("nearest"));
        alone.push(Loose {
            image,
            nearest,
            pivot,
            position,
            scale,
            rotation: own_angle - camera_angle,
        });
    }
    (batch, alone)
}

/// How many pixels differ from the same grid of whole sprites, apart from ties.
fn pinholes(ours: &Bitmap, whole: &Bitmap, alone: &[Loose]) -> usize {
    let width = ours.size()[0];
    let rows = ours.pixels().chunks(width as usize).zip(whole.pixels().chunks(width as usize));
    let mut count = 0;
    for (y, (ours, whole)) in (0..).zip(rows) {
        for (x, (ours, whole)) in (0..).zip(ours.iter().zip(whole)) {
            let differs = ours != whole && (0..4).any(|it| ours[it].abs_diff(whole[it]) > 2);
            if differs && !alone[(y / CELL * (width / CELL) + x / CELL) as usize].is_tie([x, y]) {
                count += 1;
            }
        }
    }
    count
}

fn whole_grid(alone: &[Loose]) -> Batch {
    let mut batch = Batch::new();
    for loose in alone {
        let image =
            atlas_runtime::Image::from_rgba(loose.image.size(), loose.image.rgba()).unwrap();
        let filter =
            if loose.nearest { atlas_runtime::Filter::Nearest } else { Default::default() };
        batch.image(
            &image.with_filter(filter),
            crate::invisible::transform(loose).anchor([0.5, 0.5]),
        );
    }
    batch
}

/// Draws `rounds` grids of 100 sprites, every other one through a turned camera.
fn assert_no_pinholes(rounds: usize, mut draw: impl FnMut(&Batch) -> Bitmap) {
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..rounds {
        let camera_angle = if round % 2 == 0 { 0.0 } else { random.f32() * 6.3 };
        let (batch, alone) = turned_grid(10, &mut random, camera_angle);
        assert_eq!(pinholes(&draw(&batch), &draw(&whole_grid(&alone)), &alone), 0, "round {round}");
    }
}

#[test]
fn turned_draws_have_no_pinhole_in_software() {
    assert_no_pinholes(2, |batch| software([10 * CELL; 2], |other| other.append(batch)));
}

#[test]
#[ignore = "takes a minute"]
fn nor_do_ten_thousand() {
    assert_no_pinholes(100, |batch| software([10 * CELL; 2], |other| other.append(batch)));
}

#[test]
#[ignore = "needs OpenGL"]
fn nor_do_ten_thousand_on_opengl() {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut gl = Gl::new([10 * CELL; 2]);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        assert_no_pinholes(100, |batch| {
            gl.clear(BACKGROUND);
            gl.draw(&mut renderer, batch);
            gl.pixels()
        });
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn every_effect_draws_as_from_loose_textures() {
    let mut gl = Gl::new(board::SIZE);
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        effects::assert_invisible(&mut gl, expansion, cut::ATLAS);
    }
}

/// What a multisampled pixel of a cut sprite can mix. Each piece that holds one of its samples is
/// shaded at its own point nearest the centre. No sample lies half a pixel from that, and pieces
/// end at the centres or the edges of texels.
fn mixable(loose: &Loose, pixel: [u32; 2]) -> Vec<[u8; 4]> {
    let center = loose.source_point(pixel);
    let [columns, rows] = [0, 1].map(|axis| {
        let (center, reach) = (center[axis], 0.5 / f64::from(loose.scale[axis].abs()));
        let borders =
            ((center - reach) * 2.0).ceil() as i32..=((center + reach) * 2.0).floor() as i32;
        let sides =
            borders.flat_map(|border| [-1e-6, 1e-6].map(|side| f64::from(border) / 2.0 + side));
        Vec::from_iter(sides.chain([center]))
    });
    rows.iter().flat_map(|&y| columns.iter().map(move |&x| loose.color_at([x, y]))).collect()
}

#[test]
#[ignore = "needs OpenGL"]
fn multisampling_mixes_only_what_lies_within_a_pixel() {
    opengl(Gl::multisampled, |render| {
        let mut random = fastrand::Rng::with_seed(12);
        for camera_angle in [0.0, 0.7] {
            let (batch, alone) = turned_grid(10, &mut random, camera_angle);
            let [ours, whole] = [&batch, &whole_grid(&alone)]
                .map(|batch| render([10 * CELL; 2], &|other| other.append(batch)));
            for pixel @ [x, y] in
                pixels(ours.size()).filter(|&it| ours.pixel(it) != whole.pixel(it))
            {
                let (loose, ours) =
                    (&alone[(y / CELL * 10 + x / CELL) as usize], ours.pixel(pixel));
                let colors = [mixable(loose, pixel), vec![whole.pixel(pixel)]].concat();
                let is_between = |it: usize| {
                    colors.iter().any(|color| color[it] <= ours[it].saturating_add(2))
                        && colors.iter().any(|color| color[it].saturating_add(2) >= ours[it])
                };
                assert!((0..4).all(is_between), "{pixel:?} is {ours:?}, no mix of {colors:?}");
            }
        }
    });
}

#[test]
#[ignore = "needs OpenGL"]
fn a_mesh_follows_a_camera_that_starts_to_turn() {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut gl = Gl::new([64, 64]);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        let meshes = [cut::LINEAR_H, uncut::LINEAR_H].map(|sprite| {
            let mut batch = Batch::new();
            batch.tiled(sprite, [200.0; 2], Transform::at([-60.3, -60.2]).flash(Color::BLACK, 0.2));
            renderer.upload_mesh(&mut gl.ctx, batch)
        });
        for rotation in [0.0, 0.4, 0.0] {
            let [ours, expected] = meshes.each_ref().map(|mesh| {
                gl.clear(BACKGROUND);
                let camera = Camera { rotation, ..Camera::default() };
                renderer.draw_mesh(&mut gl.ctx, Some(gl.pass), mesh, camera).unwrap();
                gl.pixels()
            });
            assert!(art::difference(&ours, &expected) <= 2, "{expansion:?} at {rotation}");
        }
    }
}
