//! A board of sprites under every effect, drawn from an atlas or from a texture of their own.
//!
//! The second way uses none of the runtime's drawing code, so it is the oracle for the first. This
//! file is also compiled into a game for the web, so it uses nothing else of this crate.

use atlas_runtime::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, BufferSource, BufferType, BufferUsage,
    Equation, FilterMode, MipmapFilterMode, PipelineParams, RenderingBackend, ShaderMeta,
    ShaderSource, UniformBlockLayout, UniformDesc, UniformType, UniformsSource, VertexAttribute,
    VertexFormat,
};
use atlas_runtime::{
    Atlas, Batch, Bitmap, Blend, Color, Corner, Material, PixelRect, Rect, RoundedBox, Sprite,
    Transform,
};

/// The width and height of a board.
pub const SIZE: [u32; 2] = [960, 384];
const CELL: u32 = 48;

/// A sample within this many pixels of an edge, or of a boundary between texels, may take either side.
pub const TIE: f32 = 1.0 / 64.0;
/// Where a pixel is sampled.
pub const ONE_SAMPLE: &[[f32; 2]] = &[[0.5, 0.5]];
/// The standard pattern of multisampling. OpenGL counts its rows from the bottom.
pub const FOUR_SAMPLES: &[[f32; 2]] =
    &[[0.375, 0.875], [0.875, 0.625], [0.125, 0.375], [0.625, 0.125]];

/// The material of [`Effect::Neighbours`], which reads past trimmed and untrimmed edges alike.
pub const NEIGHBOURS: &str = "vec4 shade(vec2 uv) {
    return (sprite(uv + vec2(3.0, -1.0) / sprite_size) + sprite(uv - vec2(2.0, -4.0) / sprite_size)) / 2.0;
}";

/// What is done to a sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Nothing.
    Plain,
    /// It is mixed towards the colour, as far as its alpha says.
    Flash(Color),
    /// It is blended in this mode.
    Blend(Blend),
    /// It textures a triangle that overhangs it.
    Triangle,
    /// It is drawn with [`NEIGHBOURS`].
    Neighbours,
}

/// Each kind of effect.
pub const EFFECTS: [Effect; 7] = [
    Effect::Plain,
    Effect::Flash(Color::rgba(255, 200, 40, 180)),
    Effect::Blend(Blend::Multiply),
    Effect::Blend(Blend::Screen),
    Effect::Blend(Blend::Replace),
    Effect::Triangle,
    Effect::Neighbours,
];

/// One sprite on a board.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    sprite: Sprite,
    effect: Effect,
    center: [f32; 2],
    scale: [f32; 2],
    rotation: f32,
}

/// A board of the test atlas's samples, which takes `effects` in turn. Unless a sprite is turned,
/// its corners lie on odd sixteenths of a pixel, which every rasteriser keeps and no sample hits.
pub fn cases(atlas: Atlas, effects: &[Effect], max_rotation: f32) -> Vec<Case> {
    // Its `usize` would give other numbers on the web.
    let mut random = fastrand::Rng::with_seed(5);
    let is_sample = |name: &str| name.starts_with("linear/") || name.starts_with("nearest/");
    let sprites: Vec<_> = atlas.sprites().filter(|(name, _)| is_sample(name)).collect();
    let [columns, rows] = SIZE.map(|side| side / CELL);
    let case = |(index, &effect): (u32, &Effect)| Case {
        sprite: sprites[random.u64(..sprites.len() as u64) as usize].1,
        effect,
        center: [index % columns, index / columns]
            .map(|cell| (cell * CELL + CELL / 2) as f32 + f32::from(2 * random.u8(..8) + 1) / 16.0),
        scale: [(); 2].map(|()| [0.25, -0.5, 1.0, 1.0, -1.0, 1.5][random.u64(..6) as usize]),
        rotation: random.f32() * max_rotation,
    };
    (0..columns * rows).zip(effects.iter().cycle()).map(case).collect()
}

/// A board of the pixel art, at scales that put its corners anywhere within their pixels.
pub fn zoomed_cases(atlas: Atlas) -> Vec<Case> {
    let all = cases(atlas, &[Effect::Plain], 0.0).into_iter();
    let zoomed = |case: Case| Case { scale: case.scale.map(|it| 1.37_f32.copysign(it)), ..case };
    all.filter(Case::is_nearest).map(zoomed).collect()
}

/// The pixels in which two pictures of a board differ by more than 2, though none of their `samples`
/// lies within `tie` of an edge, nor their centre that near a boundary between texels.
pub fn mismatches(
    [ours, expected]: [&Bitmap; 2],
    cases: &[Case],
    samples: &[[f32; 2]],
    tie: f32,
) -> Vec<[u32; 2]> {
    let differs = |&pixel: &[u32; 2]| {
        let (ours, expected) = (ours.pixel(pixel), expected.pixel(pixel));
        ours != expected && (0..4).any(|channel| ours[channel].abs_diff(expected[channel]) > 2)
    };
    let is_decided = |&pixel: &[u32; 2]| !cases.iter().any(|it| it.is_tie(pixel, samples, tie));
    PixelRect::new([0, 0], SIZE).pixels().filter(differs).filter(is_decided).collect()
}

/// Things of every kind that overlap each other, within 22 pixels of the origin.
pub fn card(batch: &mut Batch, atlas: Atlas) {
    let sprite = |name| atlas.sprite(name).expect("a sample");
    batch.rounded_rect([-16.0, -13.0, 30.0, 24.0], 5.0, Color::hex(0x902010));
    batch.sprite(sprite("linear/aj"), Transform::at([-14.3, -12.2]).rotate(0.2));
    batch.sprite(sprite("nearest/ag"), Transform::at([-3.2, -4.3]).flash(Color::WHITE, 0.3));
    batch.rect([-12.2, 3.3, 9.0, 12.0], Color::hex(0x20a040));
    batch.circle([9.0, 8.0], 7.3, Color::rgba(255, 255, 0, 160));
    batch.polygon(&[[-19.0, 0.0], [2.0, -6.0], [-4.0, 1.0], [1.0, 9.0]], Color::hex(0x2040e0));
}

/// A board of cards, each turned in a group of this opacity. Some are masked, and some nested.
pub fn draw_cards(batch: &mut Batch, atlas: Atlas, opacity: f32) {
    for [column, row] in PixelRect::new([0, 0], SIZE.map(|side| side / CELL)).pixels() {
        let center = [column, row].map(|cell| (cell * CELL + CELL / 2) as f32);
        let place = Transform::at(center).rotate(column as f32 * 0.37 + row as f32);
        batch.group(place.opacity(opacity), |batch| match row % 3 {
            0 => card(batch, atlas),
            1 => batch.group(Transform::default().opacity(0.7), |batch| card(batch, atlas)),
            _ => {
                let window = RoundedBox::new([-12.0, -12.0, 24.0, 24.0], 9.0);
                batch.masked(window, [0.0, 0.0], |batch| card(batch, atlas));
            }
        });
    }
}

/// What lies `opacity` of the way from one picture to another.
pub fn faded(behind: &Bitmap, opaque: &Bitmap, opacity: impl Fn([u32; 2]) -> f32) -> Bitmap {
    Bitmap::from_fn(behind.size(), |pixel| {
        let (from, to, opacity) = (behind.pixel(pixel), opaque.pixel(pixel), opacity(pixel));
        let mixed = |from: f32, to: f32| (from + (to - from) * opacity).round() as u8;
        if from == to { from } else { [0, 1, 2, 3].map(|it| mixed(from[it].into(), to[it].into())) }
    })
}

/// The sprites of the smooth board, which are 96 by 64.
pub const SMOOTH: [&str; 4] = ["linear_full", "linear_trimmed", "nearest_full", "nearest_trimmed"];

/// The name, the position and the scale of each sprite on the smooth board.
pub fn smooth_cases() -> impl Iterator<Item = (&'static str, [f32; 2], f32)> {
    (0u8..).zip(SMOOTH).flat_map(|(row, name)| {
        (0u8..).zip([0.0625, 0.125, 0.375, 0.625, 1.0, 1.375]).map(move |(column, scale)| {
            (name, [f32::from(column) * 160.0 + 2.3125, f32::from(row) * 96.0 + 2.5625], scale)
        })
    })
}

impl Case {
    /// Draws it from the atlas.
    pub fn draw(&self, batch: &mut Batch, neighbours: &Material) {
        let transform = Transform::at(self.center).stretch(self.scale).rotate(self.rotation);
        let centered = transform.anchor([0.5, 0.5]);
        batch.set_blend(if let Effect::Blend(blend) = self.effect { blend } else { Blend::Normal });
        batch.set_material((self.effect == Effect::Neighbours).then_some(neighbours));
        match self.effect {
            Effect::Flash(color) => batch.sprite(self.sprite, centered.flash(color, 1.0)),
            Effect::Triangle => {
                let corners = self.corners();
                let corner = |index: usize| {
                    let (position, uv, color) = corners[index];
                    Corner::at(position).uv(uv).color(color)
                };
                batch.textured_triangles(self.sprite, &[[0, 1, 2].map(corner)], transform);
            }
            _ => batch.sprite(self.sprite, centered),
        }
    }

    fn is_nearest(&self) -> bool {
        self.sprite.name().starts_with("nearest")
    }

    /// Whether a pixel is so near a side of one of the sprite's pieces that it may lie across it.
    pub fn side_crosses(&self, pixel: [u32; 2]) -> bool {
        let (center, size) = (self.unturned(pixel, [0.5; 2]), self.sprite.size());
        let is_crossed = |area: Rect| {
            let beyond = |axis: usize| {
                let texel = center[axis] / self.scale[axis] + size[axis] / 2.0;
                let outside = (texel - area.center()[axis]).abs() - area.size()[axis] / 2.0;
                outside * self.scale[axis].abs()
            };
            beyond(0).max(beyond(1)).abs() < 0.5
        };
        self.sprite.pieces().iter().any(|piece| is_crossed(piece.area))
    }

    fn is_tie(&self, pixel: [u32; 2], samples: &[[f32; 2]], tie: f32) -> bool {
        let center = self.unturned(pixel, [0.5; 2]);
        if center[0].abs().max(center[1].abs()) > CELL as f32 {
            return false;
        }
        let is_between_texels = |axis: usize| {
            let texel = center[axis] / self.scale[axis] + self.sprite.size()[axis] / 2.0;
            ((texel - texel.round()) * self.scale[axis]).abs() <= tie
        };
        let is_texel_open = self.is_nearest() && (0..2).any(is_between_texels);
        let mut depths = samples.iter().map(|&sample| self.depth(self.unturned(pixel, sample)));
        depths.any(|depth| depth.abs() <= tie || (depth > 0.0 && is_texel_open))
    }

    /// A point of a pixel, from the centre and along the sprite's axes.
    fn unturned(&self, pixel: [u32; 2], sample: [f32; 2]) -> [f32; 2] {
        let (sin, cos) = self.rotation.sin_cos();
        let [x, y] = [0, 1].map(|axis| pixel[axis] as f32 + sample[axis] - self.center[axis]);
        [x * cos + y * sin, y * cos - x * sin]
    }

    /// How far such a point lies inside the outline, which is convex.
    fn depth(&self, [x, y]: [f32; 2]) -> f32 {
        let corners = self.corners().map(|([x, y], ..)| [x * self.scale[0], y * self.scale[1]]);
        let edges = (0..4).map(|it| [corners[it], corners[(it + 1) % 4]]).filter(|[a, b]| a != b);
        let mirror = (self.scale[0] * self.scale[1]).signum();
        let inside = edges.map(|[from, to]| {
            let (across, down) = (to[0] - from[0], to[1] - from[1]);
            mirror * (across * (y - from[1]) - down * (x - from[0])) / across.hypot(down)
        });
        inside.fold(f32::INFINITY, f32::min)
    }

    /// The position from the centre, the texture coordinates and the colour of each.
    fn corners(&self) -> [([f32; 2], [f32; 2], Color); 4] {
        let [width, height] = self.sprite.size();
        let corner = |x: f32, y: f32, color| {
            ([x - width / 2.0, y - height / 2.0], [x / width, y / height], color)
        };
        if self.effect == Effect::Triangle {
            let last = corner(-2.0, height + 3.0, Color::rgba(90, 255, 200, 100));
            return [
                corner(-2.0, -2.0, Color::WHITE),
                corner(width + 3.0, 1.0, Color::hex(0xff8040)),
                last,
                last,
            ];
        }
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
            .map(|[x, y]| corner(x, y, Color::WHITE))
    }

    /// x and y in clip space, the texture coordinates, and the premultiplied colour.
    fn vertices(&self, target_size: [u32; 2]) -> [[f32; 8]; 4] {
        let (sin, cos) = self.rotation.sin_cos();
        let [width, height] = target_size.map(|side| side as f32);
        self.corners().map(|([x, y], [u, v], color)| {
            let (x, y) = (x * self.scale[0], y * self.scale[1]);
            let (x, y) = (self.center[0] + x * cos - y * sin, self.center[1] + x * sin + y * cos);
            let [r, g, b, a] = <[u8; 4]>::from(color).map(|channel| f32::from(channel) / 255.0);
            [x / width * 2.0 - 1.0, 1.0 - y / height * 2.0, u, v, r * a, g * a, b * a, a]
        })
    }
}

const VERTEX: &str = "#version 100
    attribute vec4 corner, color;
    varying vec2 uv;
    varying vec4 tint;
    void main() { gl_Position = vec4(corner.xy, 0.0, 1.0); uv = corner.zw; tint = color; }";

const FRAGMENT: &str = "#version 100
    precision highp float;
    varying vec2 uv;
    varying vec4 tint;
    uniform sampler2D image;
    uniform vec4 flash, reach;
    void main() {
        vec4 color = (texture2D(image, uv + reach.xy) + texture2D(image, uv + reach.zw)) / 2.0 * tint;
        gl_FragColor = vec4(color.rgb * (1.0 - flash.a) + flash.rgb * flash.a * color.a, color.a);
    }";

/// Draws each case from a texture of its own, into the pass that has been begun.
pub fn draw_loose(ctx: &mut dyn RenderingBackend, cases: &[Case], target_size: [u32; 2]) {
    let uniforms =
        ["flash", "reach"].map(|name| UniformDesc::new(name, UniformType::Float4)).into();
    let meta =
        ShaderMeta { images: vec!["image".into()], uniforms: UniformBlockLayout { uniforms } };
    let shader = ctx.new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, meta);
    let shader = shader.expect("the shader compiles");
    let attributes =
        ["corner", "color"].map(|name| VertexAttribute::new(name, VertexFormat::Float4));
    let indices = BufferSource::slice(&[0u16, 1, 2, 0, 2, 3]);
    let indices = ctx.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices);
    for case in cases {
        let [width, height] = case.sprite.size();
        let rgba = case.sprite.pixels().into_premultiplied();
        let texture = ctx.new_texture_from_rgba8(width as u16, height as u16, &rgba);
        if case.is_nearest() {
            ctx.texture_set_filter(texture, FilterMode::Nearest, MipmapFilterMode::None);
        }
        let vertices = case.vertices(target_size);
        let vertices = BufferSource::slice(&vertices);
        let vertices = ctx.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, vertices);
        let params = PipelineParams { color_blend: blend_state(case.effect), ..Default::default() };
        let pipeline = ctx.new_pipeline(&[BufferLayout::default()], &attributes, shader, params);
        let uniforms = match case.effect {
            Effect::Flash(color) => {
                [<[u8; 4]>::from(color).map(|it| f32::from(it) / 255.0), [0.0; 4]]
            }
            Effect::Neighbours => {
                [[0.0; 4], [3.0 / width, -1.0 / height, -2.0 / width, 4.0 / height]]
            }
            _ => [[0.0; 4]; 2],
        };
        ctx.apply_pipeline(&pipeline);
        ctx.apply_bindings_from_slice(&[vertices], indices, &[texture]);
        ctx.apply_uniforms(UniformsSource::table(&uniforms));
        ctx.draw(0, 6, 1);
    }
}

/// The runtime's factors, arranged otherwise where the formula allows it.
fn blend_state(effect: Effect) -> Option<BlendState> {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    use BlendValue::{DestinationColor, SourceAlpha};
    let (source, destination) = match effect {
        Effect::Blend(Blend::Multiply) => (Value(DestinationColor), OneMinusValue(SourceAlpha)),
        Effect::Blend(Blend::Screen) => (OneMinusValue(DestinationColor), One),
        Effect::Blend(Blend::Replace) => (One, Zero),
        _ => (One, OneMinusValue(SourceAlpha)),
    };
    Some(BlendState::new(Equation::Add, source, destination))
}
