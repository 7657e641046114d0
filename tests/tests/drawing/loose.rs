//! The oracle: a source image drawn as a texture of its own, with none of the runtime's code.

use atlas_runtime::Bitmap;
use atlas_runtime::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, BufferSource, BufferType, BufferUsage,
    Equation, FilterMode, MipmapFilterMode, PassAction, Pipeline, PipelineParams, RenderingBackend,
    ShaderMeta, ShaderSource, UniformBlockLayout, VertexAttribute, VertexFormat,
};
use atlas_tests::board::TIE;
use atlas_tests::gl::Gl;

use crate::BACKGROUND;

/// A source image, and how it is drawn.
#[derive(Clone, Debug)]
pub(crate) struct Loose {
    pub(crate) image: Bitmap,
    pub(crate) nearest: bool,
    pub(crate) pivot: [f32; 2],
    pub(crate) position: [f32; 2],
    pub(crate) scale: [f32; 2],
    pub(crate) rotation: f32,
}

impl Loose {
    /// The point of the image under the centre of a pixel.
    pub(crate) fn source_point(&self, pixel: [u32; 2]) -> [f64; 2] {
        let [x, y] =
            [0, 1].map(|axis| f64::from(pixel[axis]) + 0.5 - f64::from(self.position[axis]));
        let (sin, cos) = f64::from(-self.rotation).sin_cos();
        let unturned = [x * cos - y * sin, x * sin + y * cos];
        [0, 1]
            .map(|axis| unturned[axis] / f64::from(self.scale[axis]) + f64::from(self.pivot[axis]))
    }

    /// Whether a pixel samples so close to a border that either side of it is right.
    pub(crate) fn is_tie(&self, pixel: [u32; 2]) -> bool {
        let point = self.source_point(pixel);
        (0..2).any(|axis| {
            let border = point[axis].round();
            let counts =
                self.nearest || border == 0.0 || border == f64::from(self.image.size()[axis]);
            counts && ((point[axis] - border) * f64::from(self.scale[axis])).abs() <= TIE.into()
        })
    }

    /// What the rules of texture sampling give.
    pub(crate) fn computed(&self, size: [u32; 2]) -> Bitmap {
        Bitmap::from_fn(size, |pixel| self.color_at(self.source_point(pixel)))
    }

    /// The same at one point of the image.
    pub(crate) fn color_at(&self, [x, y]: [f64; 2]) -> [u8; 4] {
        let [width, height] = self.image.size().map(f64::from);
        if !(0.0..width).contains(&x) || !(0.0..height).contains(&y) {
            return BACKGROUND.into();
        }
        let texel = |x: f64, y: f64| {
            let pixel = self
                .image
                .pixel([x.clamp(0.0, width - 1.0) as u32, y.clamp(0.0, height - 1.0) as u32]);
            premultiplied(pixel).map(f64::from)
        };
        let mut color = [0.0; 4];
        let [x, y] = [x, y].map(|along| if self.nearest { along.floor() } else { along - 0.5 });
        for [column, row] in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
            let (column, row) = (x.floor() + column, y.floor() + row);
            let weight = (1.0 - (x - column).abs()) * (1.0 - (y - row).abs());
            let value = texel(column, row);
            color = [0, 1, 2, 3].map(|channel| color[channel] + weight * value[channel]);
        }
        let behind =
            <[u8; 4]>::from(BACKGROUND).map(|value| f64::from(value) * (1.0 - color[3] / 255.0));
        [0, 1, 2, 3].map(|channel| (color[channel] + behind[channel]).round() as u8)
    }

    /// What OpenGL gives.
    pub(crate) fn drawn(&self, gl: &mut Gl, pipeline: Pipeline, size: [u32; 2]) -> Bitmap {
        let [width, height] = self.image.size();
        let (sin, cos) = self.rotation.sin_cos();
        let vertices = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, v]: [f32; 2]| {
            let x = (u * width as f32 - self.pivot[0]) * self.scale[0];
            let y = (v * height as f32 - self.pivot[1]) * self.scale[1];
            let (x, y) =
                (self.position[0] + x * cos - y * sin, self.position[1] + x * sin + y * cos);
            [x / size[0] as f32 * 2.0 - 1.0, 1.0 - y / size[1] as f32 * 2.0, u, v]
        });
        gl.clear(BACKGROUND);
        let ctx = &mut gl.ctx;
        let rgba: Vec<u8> = self.image.pixels().iter().copied().flat_map(premultiplied).collect();
        let texture = ctx.new_texture_from_rgba8(width as u16, height as u16, &rgba);
        let filter = if self.nearest { FilterMode::Nearest } else { FilterMode::Linear };
        ctx.texture_set_filter(texture, filter, MipmapFilterMode::None);
        let mut buffer = |kind, data| ctx.new_buffer(kind, BufferUsage::Immutable, data);
        let vertices = buffer(BufferType::VertexBuffer, BufferSource::slice(&vertices));
        let indices = buffer(BufferType::IndexBuffer, BufferSource::slice(&[0u16, 1, 2, 0, 2, 3]));
        ctx.begin_pass(Some(gl.pass), PassAction::Nothing);
        ctx.apply_pipeline(&pipeline);
        ctx.apply_bindings_from_slice(&[vertices], indices, &[texture]);
        ctx.draw(0, 6, 1);
        ctx.end_render_pass();
        gl.pixels()
    }

    /// The first pixel, ties apart, in which two drawings of this image differ by more than 2.
    pub(crate) fn mismatch(&self, ours: &Bitmap, expected: &Bitmap) -> Option<String> {
        let [width, height] = ours.size();
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        pixels.into_iter().find_map(|pixel| {
            let (ours, expected) = (ours.pixel(pixel), expected.pixel(pixel));
            let differs =
                ours.iter().zip(expected).any(|(ours, expected)| ours.abs_diff(expected) > 2);
            (differs && !self.is_tie(pixel))
                .then(|| format!("{pixel:?} is {ours:?}, not {expected:?}"))
        })
    }
}

fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scaled = |value: u8| (f64::from(value) * f64::from(alpha) / 255.0).round() as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

/// The plainest textured pipeline there is.
pub(crate) fn pipeline(gl: &mut Gl) -> Pipeline {
    let source = ShaderSource::Glsl {
        vertex: "#version 100
            attribute vec4 corner;
            varying vec2 uv;
            void main() { gl_Position = vec4(corner.xy, 0.0, 1.0); uv = corner.zw; }",
        fragment: "#version 100
            precision highp float;
            varying vec2 uv;
            uniform sampler2D image;
            void main() { gl_FragColor = texture2D(image, uv); }",
    };
    let meta = ShaderMeta {
        images: vec!["image".into()],
        uniforms: UniformBlockLayout { uniforms: vec![] },
    };
    let shader = gl.ctx.new_shader(source, meta).expect("the shader compiles");
    let over = BlendState::new(
        Equation::Add,
        BlendFactor::One,
        BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
    );
    let attributes = [VertexAttribute::new("corner", VertexFormat::Float4)];
    let params = PipelineParams { color_blend: Some(over), ..Default::default() };
    gl.ctx.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
}
