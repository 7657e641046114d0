//! A mesh draws as its batch does.

use atlas_runtime::{Batch, Camera, Color, Mesh, Target, Transform};
use atlas_wgpu::Attachments;
use fixtures::{art, plain};
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};

use crate::gpu::{AMBER, SIZE, Screen, batch};

fn things(batch: &mut Batch) {
    batch.tiled(plain::TILE, [20.0, 12.0], [2.0, 3.0]);
    batch.circle([14.0, 12.0], 6.0, AMBER);
    batch.group(Transform::at([3.0, 9.0]).opacity(0.5), |it| it.sprite(plain::PANEL, [0.0, 0.0]));
    batch.animation(plain::anim::RUN, [12.0, 8.0]);
}

#[test]
#[ignore = "needs Vulkan"]
fn moved_faded_and_animated_in_a_pass_and_a_view() {
    let camera = Camera { position: [1.0, 2.0], zoom: 2.0, ..Camera::default() };
    let mesh = Mesh::new(batch(things)).offset([3.0, 1.0]);
    for format in [Rgba8Unorm, Rgba8UnormSrgb] {
        let mut screen = Screen::new(format, 1);
        for (opacity, seconds) in [(1.0, 0.0), (1.0, 0.2), (0.6, 0.33)] {
            let expected = screen.picture(&batch(|it| {
                it.set_camera(camera);
                it.set_time(seconds);
                it.group(Transform::at([3.0, 1.0]).opacity(opacity), things);
            }));
            let mesh = mesh.tint(Color::WHITE.opacity(opacity)).at_time(seconds);
            screen.in_pass(|it, pass, to| it.draw_mesh(pass, to, &mesh, camera)).unwrap();
            assert_eq!(art::mismatches(&screen.read(), &expected), 0, "{format:?} at {seconds}");

            screen.draw(&Batch::new());
            let (view, to) =
                (screen.color.create_view(&Default::default()), Attachments::of(&screen.color));
            screen
                .renderer
                .draw_mesh_to_view(&mut screen.encoder, &view, to, &mesh, camera)
                .unwrap();
            assert_eq!(art::mismatches(&screen.read(), &expected), 0, "{format:?} at {seconds}");
        }
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn into_a_target() {
    let (mut screen, target, mesh) = (Screen::plain(), Target::new(SIZE), Mesh::new(batch(things)));
    let expected = screen.picture(&batch(things));
    screen.renderer.draw_mesh_to(&mut screen.encoder, &target, &mesh, Camera::default()).unwrap();
    let ours = screen.picture(&batch(|it| it.image(&target, [0.0, 0.0])));
    assert_eq!(art::mismatches(&ours, &expected), 0);
}
