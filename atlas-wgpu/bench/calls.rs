//! The calls that draw, through a device that checks and records everything, but draws nothing.

#[path = "../../tests/benches/calls/drawn.rs"]
mod drawn;
#[path = "../../tests/benches/calls/table.rs"]
mod table;

use atlas_runtime::{Batch, Shader, Target};
use atlas_wgpu::Renderer;

fn main() {
    let (device, queue) = wgpu::Device::noop(&Default::default());
    let (mut renderer, target) = (Renderer::new(&device, &queue), Target::new([800, 600]));
    let shader = Shader::new("fn shade(uv: vec2f) -> vec4f { return sprite(uv); }");
    let material = renderer.material(shader).expect("it compiles");
    let mut frame = |batch: &mut Batch, fill: table::Fill<'_>| {
        fill(batch);
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.draw_to(&mut encoder, &target, batch).expect("it can be drawn");
        queue.submit([encoder.finish()]);
    };
    table::print("wgpu", &mut frame, |table| drawn::add_all(table, &material));
}
