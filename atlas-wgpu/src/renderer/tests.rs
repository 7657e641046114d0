//! Frames reuse the GPU's objects.

use atlas_runtime::{Canvas, Transform};
use fixtures::plain;

use super::*;
use crate::lease::Frame;

struct Game {
    renderer: Renderer,
    screen: Texture,
    canvas: Canvas,
}

impl Game {
    fn new() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let (device, queue) =
            pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        let renderer = Renderer::new(&device, &queue);
        let screen = renderer.objects.textures.create([16, 16], None);
        Self { renderer, screen, canvas: Canvas::new([4, 4]).unwrap() }
    }

    /// Records draws that each change a canvas, and have several runs and a group.
    fn record(&mut self, draws: u8) -> CommandEncoder {
        let mut encoder = self.renderer.objects.device.create_command_encoder(&Default::default());
        for draw in 0..draws {
            self.canvas.set_pixel([0, 0], Color::BLACK);
            self.canvas.set_pixel([0, 0], Color::rgba(draw, 255, 0, 255));
            let mut batch = Batch::new();
            batch.group(Transform::default().opacity(0.5), |it| it.canvas(&self.canvas, [0.0; 2]));
            batch.set_blend(Blend::Screen);
            batch.sprite(plain::DOT, [0.0; 2]);
            let (view, attachments) =
                (&self.screen.view, Attachments::of(self.screen.view.texture()));
            self.renderer.draw_to_view(&mut encoder, view, attachments, &batch).unwrap();
        }
        encoder
    }

    fn run(&mut self, draws: u8) {
        let commands = self.record(draws).finish();
        self.renderer.objects.queue.submit([commands]);
        self.renderer.objects.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    /// A new texture would need a new bind group, so these tell of textures too.
    fn objects(&self) -> (Vec<wgpu::Buffer>, Vec<wgpu::BindGroup>) {
        let Objects { arena, bindings, .. } = &self.renderer.objects;
        let mut groups = Vec::from_iter(bindings.groups.values().map(|(it, _)| it.clone()));
        groups.sort();
        (Vec::from_iter(arena.blocks.iter().map(|block| block.buffer.clone())), groups)
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn later_frames_make_nothing_whether_they_are_submitted_or_dropped() {
    let mut game = Game::new();
    (0..2).for_each(|_| game.run(4));
    let before = game.objects();
    for _ in 0..2 * Frame::PATIENCE {
        game.run(4);
        drop(game.record(4));
    }
    assert_eq!(game.objects(), before);
}

#[test]
#[ignore = "needs Vulkan"]
fn what_one_busy_frame_took_is_freed() {
    let mut game = Game::new();
    game.run(8);
    let busy = game.objects().1.len();
    assert!(!game.renderer.objects.textures.spares.is_empty());
    (0..=Frame::PATIENCE).for_each(|_| game.run(1));
    assert!(game.renderer.objects.textures.spares.is_empty());
    assert!(game.objects().1.len() < busy);
}
