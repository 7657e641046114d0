//! A faded group is the opaque picture, faded, and a masked one is that pixel by pixel.

use atlas_runtime::{
    Batch, Bitmap, Blend, Camera, Color, Expansion, Mask, Mesh, Rect, Renderer, RoundedBox,
    SoftwareRenderer, Transform,
};
use atlas_tests::board::{self, TIE};
use atlas_tests::gl::Gl;
use atlas_tests::{art, atlas, smooth, text};

use crate::{BACKGROUND, Render, blank, filled, on_every_renderer, opengl, pixels};

on_every_renderer!(
    an_opaque_group_is_only_a_transform,
    it_fades_under_any_camera,
    it_fades_under_a_camera_of_its_own,
    a_clip_around_it_stays_put_under_its_camera,
    it_fades_wherever_it_lies,
    it_fades_within_clips,
    it_fades_in_any_blend_mode,
    it_fades_whatever_it_holds,
    a_polygon_with_a_narrow_neck_fades_as_one,
    a_clip_turns_with_its_group,
    any_number_of_turned_clips_nest,
    an_upright_clip_and_two_turned_ones_hold_under_a_turned_camera,
    a_mask_fades_each_pixel_by_its_alpha,
    a_board_of_them_fades,
    many_that_fill_the_screen_fade_in_order,
);

const SIZE: [u32; 2] = [64, 56];
const OPACITY: f32 = 0.6;

fn card(batch: &mut Batch) {
    board::card(batch, atlas::ATLAS);
}

/// A camera with the origin in the middle of the screen.
fn centered(camera: Camera) -> Camera {
    camera.centered([0.0; 2], SIZE.map(|side| side as f32))
}

/// Holds `scene`, with groups of the opacity that it is given, to the pictures that it gives without
/// any group and with opaque ones. A sample that lies on a hard edge may match either side of it.
#[track_caller]
fn assert_fades(render: Render<'_>, camera: Camera, scene: impl Fn(&mut Batch, f32)) {
    let picture = |opacity: f32, shift: [f32; 2]| {
        let viewport =
            camera.viewport.unwrap_or(Rect::new(0.0, 0.0, SIZE[0] as f32, SIZE[1] as f32));
        render(SIZE, &|batch| {
            batch.rect([0.0, 20.0, 64.0, 12.0], Color::hex(0x806020));
            batch.set_camera(Camera { viewport: Some(viewport.translate(shift)), ..camera });
            if opacity > 0.0 {
                scene(batch, opacity);
            }
        })
    };
    let (ours, behind) = (picture(OPACITY, [0.0; 2]), picture(0.0, [0.0; 2]));
    let (opaque, mut wrong) = (picture(1.0, [0.0; 2]), Vec::from_iter(pixels(SIZE)));
    assert!(art::mismatches(&opaque, &behind) > 50, "the scene shows");
    for shift in [[0.0; 2], [TIE, 0.0], [-TIE, 0.0], [0.0, TIE], [0.0, -TIE]] {
        let expected = board::faded(&behind, &picture(1.0, shift), |_| OPACITY);
        wrong.retain(|&pixel| {
            (0..4).any(|it| ours.pixel(pixel)[it].abs_diff(expected.pixel(pixel)[it]) > 2)
        });
        if wrong.is_empty() {
            return;
        }
    }
    panic!("{} pixels from {:?} on, under {camera:?}", wrong.len(), wrong[0]);
}

fn an_opaque_group_is_only_a_transform(render: Render<'_>) {
    let outer =
        Transform::at([30.0, 25.0]).rotate(0.4).stretch([1.5, -0.9]).tint(Color::hex(0xff80c0));
    let inner = Transform::at([3.0, -2.0]).rotate(1.0).shear([0.3, 0.0]);
    let draw = |batch: &mut Batch, parent: Transform| {
        batch.sprite(atlas::WHITE, Transform::at([-9.0, 1.0]).scale(3.0).within(parent));
        batch.circle([4.0, -3.0], 6.0, Transform::default().opacity(0.7).within(parent));
    };
    let grouped = render(SIZE, &|batch| {
        batch.group(outer, |batch| batch.group(inner, |batch| draw(batch, Transform::default())));
        assert_eq!((batch.len(), batch.runs().count()), (2, 1));
    });
    assert_eq!(
        art::mismatches(&grouped, &render(SIZE, &|batch| draw(batch, inner.within(outer)))),
        0
    );
}

fn it_fades_under_any_camera(render: Render<'_>) {
    let plain = Camera::default();
    for camera in [
        plain,
        Camera { zoom: 1.37, rotation: 0.7, ..plain },
        Camera { zoom: -0.6, ..plain },
        Camera { stretch: [1.6, -0.8], rotation: 2.0, ..plain },
        Camera { viewport: Some(Rect::new(9.0, 14.0, 30.0, 21.0)), ..plain },
        Camera { zoom: 2.0, snap: true, ..plain },
        Camera { zoom: 40.0, ..plain },
    ] {
        for position in [[0.3, -0.4], [1e6, -3e6]] {
            assert_fades(render, centered(camera).looking_at(position), |batch, opacity| {
                batch.group(Transform::at(position).opacity(opacity), card);
            });
        }
    }
}

fn it_fades_under_a_camera_of_its_own(render: Render<'_>) {
    let camera = centered(Camera::default());
    assert_fades(render, camera, |batch, opacity| {
        batch.group(Transform::default().opacity(opacity), |batch| {
            batch.set_camera(camera.looking_at([500.0, 300.0]));
            batch.tiled(atlas::TILE, [400.0, 400.0], [300.0, 100.0]);
        });
    });
}

fn a_clip_around_it_stays_put_under_its_camera(render: Render<'_>) {
    let camera = centered(Camera::default());
    assert_fades(render, camera, |batch, opacity| {
        batch.set_clip_rect(Some(Rect::new(-14.0, -9.0, 30.0, 16.0)));
        batch.group(Transform::default().opacity(opacity), |batch| {
            batch.set_camera(Camera { zoom: 2.0, ..camera }.looking_at([5.0, 3.0]));
            batch.rect([-50.0, -50.0, 100.0, 100.0], Color::WHITE);
        });
    });
}

fn it_fades_wherever_it_lies(render: Render<'_>) {
    assert_fades(render, centered(Camera::default()), |batch, opacity| {
        for position in [[-33.0, -25.2], [30.4, 27.0], [30.0, -29.0], [500.0, 0.0], [f32::NAN; 2]] {
            batch.group(Transform::at(position).rotate(0.3).opacity(opacity), card);
        }
        batch.group(Transform::default().opacity(opacity), |_| {});
        batch.group(Transform::default().scale(0.0).opacity(opacity), card);
        batch.group(Transform::default().opacity(opacity), |batch| {
            batch.rect([-1e5, -2.0, 2e5, 4.0], Color::WHITE);
            batch.rect([-3.0, -4.0, 6.0, 8.0], Color::BLACK);
        });
    });
}

fn it_fades_within_clips(render: Render<'_>) {
    for (turn, rotation) in [(0.0, 0.0), (0.5, 0.0), (0.0, 0.8), (0.5, 0.8)] {
        assert_fades(
            render,
            centered(Camera { rotation, ..Camera::default() }),
            |batch, opacity| {
                batch.set_clip_rect(Some(Rect::new(-14.2, -20.0, 40.0, 29.3)));
                batch.group(Transform::at([1.0, 0.0]).rotate(turn).opacity(opacity), |batch| {
                    card(batch);
                    batch.set_clip_rect(Some(Rect::new(-5.3, -17.0, 12.0, 30.0)));
                    batch.circle([0.0; 2], 16.0, Color::WHITE);
                });
            },
        );
    }
}

fn it_fades_in_any_blend_mode(render: Render<'_>) {
    let camera = centered(Camera::default());
    for blend in [Blend::Multiply, Blend::Screen] {
        assert_fades(render, camera, |batch, opacity| {
            batch.set_blend(blend);
            batch.group(Transform::default().opacity(opacity), card);
        });
        assert_fades(render, camera, |batch, opacity| {
            batch.set_blend(blend);
            batch.group(Transform::default().opacity(opacity), |batch| {
                batch.group(Transform::default().opacity(0.8), card);
            });
        });
        // What is set within a group blends with what the group holds.
        assert_fades(render, camera, |batch, opacity| {
            batch.group(Transform::default().opacity(opacity), |batch| {
                batch.rect([-24.0, -24.0, 48.0, 48.0], Color::hex(0x70a0c0));
                batch.set_blend(blend);
                card(batch);
            });
        });
    }
    assert_fades(render, camera, |batch, opacity| {
        batch.group(
            Transform::default().tint(Color::hex(0x202020)).additive().opacity(opacity),
            card,
        );
    });
    assert_fades(render, camera, |batch, opacity| {
        batch.set_blend(Blend::Replace);
        batch.group(Transform::default().opacity(opacity), |batch| {
            batch.rect([-20.0, -9.0, 30.0, 12.0], Color::WHITE);
            batch.sprite(atlas::TILE, [6.0, 0.0]);
        });
    });
}

fn it_fades_whatever_it_holds(render: Render<'_>) {
    let nested = |batch: &mut Batch| {
        card(batch);
        batch.group(Transform::at([8.0, 6.0]).rotate(1.0).opacity(0.7), |batch| {
            card(batch);
            batch.masked(atlas::SOFT_PANEL.sprite(), [-9.0, -9.0], card);
        });
    };
    let sorted = |batch: &mut Batch| {
        for depth in [3.0, -9.0, 0.0] {
            batch.set_depth(depth);
            batch.group(Transform::at([depth, depth]).opacity(0.9), card);
        }
    };
    let other = filled(nested);
    let appended = |batch: &mut Batch| batch.append(&other);
    let pictures = |batch: &mut Batch| {
        batch.nine_patch_tiled(atlas::PANEL, [30.0, 20.0], [-20.2, -9.3]);
        batch.sprite(smooth::FRAMED, Transform::at([-4.0, -20.0]).stretch([0.6, 3.3]));
        batch.text(text::font::SANS, "AVa", [-9.0, -3.0]);
        batch.animation(atlas::anim::TICK, [9.2, 9.2]);
    };
    for contents in [&nested as &dyn Fn(&mut Batch), &sorted, &appended, &pictures] {
        let camera = centered(Camera { zoom: 1.2, rotation: 0.1, ..Camera::default() });
        assert_fades(render, camera, |batch, opacity| {
            batch.group(Transform::at([-2.0, 1.0]).rotate(0.2).opacity(opacity), contents);
        });
    }
    let [direct, appended] = [&nested as &dyn Fn(&mut Batch), &appended].map(|contents| {
        let place = Transform::at([30.0, 26.0]).flip_x(true).tint(Color::rgba(255, 128, 64, 200));
        render(SIZE, &|batch| batch.group(place, contents))
    });
    assert_eq!(art::mismatches(&appended, &direct), 0);
}

fn a_polygon_with_a_narrow_neck_fades_as_one(render: Render<'_>) {
    for (width, half_length) in [(0.4, 8.0), (1.0, 8.0), (1.4, 8.0), (0.6, 0.0), (2.0, 8.0)] {
        let neck = [[-half_length, width / 2.0], [half_length, width / 2.0]];
        let lower = [[-24.0, 15.0], neck[0], neck[1], [24.0, 15.0]];
        let points = [lower, lower.map(|[x, y]| [-x, -y])].concat();
        assert_fades(render, centered(Camera::default()), |batch, opacity| {
            batch.polygon(&points, Transform::at([0.2, 0.4]).rotate(0.1).opacity(opacity));
        });
    }
}

fn a_clip_turns_with_its_group(render: Render<'_>) {
    let (outer, inner) = (Rect::new(-14.0, -9.0, 30.0, 16.0), Rect::new(-4.0, -20.0, 11.0, 40.0));
    let places = [Transform::at([32.0, 28.0]).rotate(0.5), Transform::at([1.0, 2.0]).rotate(0.4)];
    let picture = render(SIZE, &|batch| {
        batch.group(places[0], |batch| {
            batch.set_clip_rect(Some(outer));
            batch.group(places[1], |batch| {
                batch.set_clip_rect(Some(inner));
                batch.rect(inner.expand(99.0), Color::WHITE);
            });
        });
        batch.rect([0.0, 0.0, 1.0, 1.0], Color::BLACK);
    });
    assert_eq!(picture.pixel([0, 0]), [0, 0, 0, 255], "the clips end with their groups");
    for pixel in pixels(SIZE) {
        let point = places[0].to_local(pixel.map(|along| along as f32 + 0.5));
        let [may, must] = [TIE, -TIE].map(|tie| {
            outer.expand(tie).contains(point)
                && inner.expand(tie).contains(places[1].to_local(point))
        });
        assert!(may != must || must == (picture.pixel(pixel) == [255; 4]), "{pixel:?}");
    }
}

fn any_number_of_turned_clips_nest(render: Render<'_>) {
    const CLIP: Rect = Rect::new(-20.0, -12.0, 40.0, 24.0);
    const TURN: f32 = 0.55;
    fn nest(batch: &mut Batch, depth: usize) {
        batch.group(Transform::default().rotate(TURN), |batch| {
            batch.set_clip_rect(Some(CLIP));
            match depth {
                1 => batch.rect(CLIP.expand(99.0), Color::WHITE),
                _ => nest(batch, depth - 1),
            }
        });
    }
    let middle = Transform::at([32.0, 28.0]);
    for depth in 3..=5 {
        let picture = render(SIZE, &|batch| batch.group(middle, |batch| nest(batch, depth)));
        for pixel in pixels(SIZE) {
            let center = pixel.map(|along| along as f32 + 0.5);
            let local = |level| middle.rotate(level as f32 * TURN).to_local(center);
            let [may, must] =
                [TIE, -TIE].map(|tie| (1..=depth).all(|it| CLIP.expand(tie).contains(local(it))));
            let is_drawn = picture.pixel(pixel) == [255; 4];
            assert!(may != must || must == is_drawn, "{depth}: {pixel:?}");
        }
    }
}

fn an_upright_clip_and_two_turned_ones_hold_under_a_turned_camera(render: Render<'_>) {
    const CLIP: Rect = Rect::new(-20.0, -12.0, 40.0, 24.0);
    let turn = Transform::default().rotate(1.0);
    let inner = |batch: &mut Batch| {
        batch.group(turn, |batch| {
            batch.set_clip_rect(Some(CLIP));
            batch.group(turn, |batch| {
                batch.set_clip_rect(Some(CLIP));
                batch.rect(CLIP.expand(99.0), Color::WHITE);
            });
        });
    };
    let camera =
        Camera { rotation: 0.6, ..Camera::default() }.centered([0.0; 2], SIZE.map(|it| it as f32));
    let mut kept = Batch::new();
    inner(&mut kept);
    for draw in [&inner as &dyn Fn(&mut Batch), &|batch| batch.append(&kept)] {
        let picture = render(SIZE, &|batch| {
            batch.set_camera(camera);
            batch.set_clip_rect(Some(CLIP));
            draw(batch);
        });
        for pixel in pixels(SIZE) {
            let world = camera.to_world(pixel.map(|along| along as f32 + 0.5));
            let local = |turns| Transform::default().rotate(turns).to_local(world);
            let [may, must] = [TIE, -TIE]
                .map(|tie| [0.0, 1.0, 2.0].iter().all(|&it| CLIP.expand(tie).contains(local(it))));
            assert!(may != must || must == (picture.pixel(pixel) == [255; 4]), "{pixel:?}");
        }
    }
}

fn a_mask_fades_each_pixel_by_its_alpha(render: Render<'_>) {
    let (lace, window) =
        (atlas::SOFT_PANEL.sprite(), RoundedBox::new([-9.0, -6.0, 14.0, 12.0], 5.0));
    let soft = window.soft(4.0);
    type Draw<'a> = &'a dyn Fn(&mut Batch, Transform);
    let masks: [(Mask, Draw<'_>); 3] = [
        (lace.into(), &|batch, place| batch.sprite(lace, place.flash(Color::WHITE, 1.0))),
        (window.into(), &|batch, place| batch.rounded_box(window, place)),
        (soft.into(), &|batch, place| batch.rounded_box(soft, place)),
    ];
    let places = [
        Transform::at([25.0, 20.0]),
        Transform::at([30.3, 22.1]).rotate(0.6).scale(1.7),
        Transform::at([2.3, 3.1]).scale(5.0),
    ];
    for ((mask, draw), place) in masks.iter().flat_map(|mask| places.map(|it| (mask, it))) {
        let alpha = render(SIZE, &|batch| {
            batch.rect([0.0, 0.0, 64.0, 56.0], Color::BLACK);
            draw(batch, place);
        });
        let opaque = render(SIZE, &|batch| batch.group(place, card));
        for opacity in [1.0, OPACITY] {
            let share = |pixel| opacity * f32::from(alpha.pixel(pixel)[0]) / 255.0;
            let ours =
                render(SIZE, &|batch| batch.masked(mask.clone(), place.opacity(opacity), card));
            assert_eq!(
                art::mismatches(&ours, &board::faded(&blank(SIZE), &opaque, share)),
                0,
                "{place:?}"
            );
        }
    }
}

fn cards(render: Render<'_>, opacity: f32) -> Bitmap {
    render([288, 144], &|batch| board::draw_cards(batch, atlas::ATLAS, opacity))
}

fn a_board_of_them_fades(render: Render<'_>) {
    let expected = board::faded(&blank([288, 144]), &cards(render, 1.0), |_| OPACITY);
    assert_eq!(art::mismatches(&cards(render, OPACITY), &expected), 0);
}

/// A group is drawn with one sample in a pixel, and its quad covers whole pixels.
#[test]
#[ignore = "needs OpenGL"]
fn multisampling_does_not_change_a_faded_group() {
    let expected = std::cell::OnceCell::new();
    for context in [Gl::new, Gl::multisampled] {
        opengl(context, |render| {
            let picture = cards(render, OPACITY);
            assert_eq!(art::mismatches(&picture, expected.get_or_init(|| picture.clone())), 0);
        });
    }
}

/// They need more rows than a scratch target has.
fn many_that_fill_the_screen_fade_in_order(render: Render<'_>) {
    let draw = |is_grouped: bool| {
        render([600, 600], &|batch| {
            for index in 0..30 {
                let (color, top) = (Color::hex(index * 518_013), index as f32 * 2.0);
                let (opacity, size) = (if is_grouped { 1.0 } else { OPACITY }, 600.0);
                batch.group(Transform::default().opacity(OPACITY / opacity), |batch| {
                    batch.rect([size - 1.0, size - 1.0, 1.0, 1.0], Color::TRANSPARENT);
                    batch.rect([0.0, top, 2.0, 3.0], color.opacity(opacity));
                });
            }
        })
    };
    assert_eq!(art::mismatches(&draw(true), &draw(false)), 0);
}

#[test]
fn groups_cost_one_pass_for_each_depth() {
    let cost = |opacities: [f32; 2]| {
        let stats = SoftwareRenderer::new([640, 360]).draw(&filled(|batch| {
            for [x, y] in pixels([10, 6]) {
                let place = Transform::at([x as f32 * 64.0, y as f32 * 60.0]).rotate(0.1);
                batch.sprite(atlas::TILE, place);
                batch.group(place.opacity(opacities[0]), |batch| {
                    batch.rounded_rect([0.0, 0.0, 50.0, 20.0], 4.0, Color::BLACK);
                    batch.group(Transform::default().opacity(opacities[1]), |batch| {
                        batch.text(atlas::font::BLOCKS, "AV7", [4.0, 4.0]);
                    });
                });
            }
        }));
        (stats.group_passes, stats.draw_calls)
    };
    assert_eq!([[1.0, 1.0], [0.5, 1.0], [0.5, 0.5]].map(cost), [(0, 1), (1, 2), (2, 3)]);
    assert_eq!([[0.0, 0.5], [0.5, 0.0]].map(cost), [(0, 1), (1, 2)]);
}

fn meshes(mut draw: impl FnMut(&Mesh, Camera) -> Bitmap) {
    for blend in [Blend::Multiply, Blend::Screen] {
        let [opaque, faded] = [1.0, OPACITY].map(|opacity| {
            let mesh = Mesh::new(filled(|batch| {
                batch.set_blend(blend);
                batch.group(Transform::default().opacity(opacity), card);
            }));
            draw(&mesh.tint(Color::hex(0xff8040)), centered(Camera::default()))
        });
        let expected = board::faded(&blank(SIZE), &opaque, |_| OPACITY);
        assert_eq!(art::mismatches(&faded, &expected), 0, "{blend:?}");
    }

    let mesh = |opacity| {
        Mesh::new(filled(|batch| batch.group(Transform::default().opacity(opacity), card)))
    };
    let (opaque, faded) = (mesh(1.0), mesh(OPACITY));
    for (zoom, rotation) in [(1.0, 0.0), (1.7, 0.5), (0.5, 0.0)] {
        let camera = centered(Camera { zoom, rotation, ..Camera::default() });
        let tinted = |mesh: &Mesh, opacity| {
            mesh.offset([3.0, 1.0]).tint(Color::hex(0xffc080).opacity(opacity))
        };
        let whole = draw(&tinted(&opaque, 1.0), camera);
        for (mesh, tint, opacity) in
            [(&faded, 1.0, OPACITY), (&opaque, 0.4, 0.4), (&faded, 0.4, 0.4 * OPACITY)]
        {
            let expected = board::faded(&blank(SIZE), &whole, |_| opacity);
            assert_eq!(
                art::mismatches(&draw(&tinted(mesh, tint), camera), &expected),
                0,
                "{zoom}, {opacity}"
            );
        }
    }
}

#[test]
fn meshes_hold_groups_and_fade_as_one_in_software() {
    let mut renderer = SoftwareRenderer::new(SIZE);
    meshes(|mesh, camera| {
        renderer.clear(BACKGROUND);
        renderer.draw_mesh(None, mesh, camera).unwrap();
        renderer.pixels()
    });
}

#[test]
#[ignore = "needs OpenGL"]
fn and_on_opengl() {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut gl = Gl::new(SIZE);
        let mut renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        meshes(|mesh, camera| {
            gl.clear(BACKGROUND);
            renderer.draw_mesh(&mut gl.ctx, Some(gl.pass), mesh, camera).unwrap();
            gl.pixels()
        });
    }
}
