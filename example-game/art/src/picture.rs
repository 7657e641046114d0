//! A surface to paint on, with the few brushes that give the art one style.

use std::io;

use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, Pixmap,
    PixmapPaint, Point, Shader, SpreadMode, Stroke, Transform,
};

use crate::shape::ellipse;

/// Straight alpha, as `0xRRGGBBAA`.
pub(crate) type Rgba = u32;

pub(crate) const WHITE: Rgba = 0xffffffff;

pub(crate) struct Picture {
    pixels: Pixmap,
}

impl Picture {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        let pixels = Pixmap::new(width, height).expect("the picture is not empty");
        Self { pixels }
    }

    /// A picture of something that stands on the ground, begun with its shadow.
    ///
    /// Its foot is centred, ten pixels above the lower edge, which is where `atlas.toml` puts its pivot.
    pub(crate) fn standing(width: u32, height: u32, shadow_radius: f32) -> Self {
        let mut picture = Self::new(width, height);
        let foot = [width as f32 / 2.0, height as f32 - 10.0];
        let radii = [shadow_radius, (shadow_radius * 0.36).min(9.0)];
        picture.fill(&ellipse(foot, radii), 0x1c2c4438);
        picture
    }

    /// Pixel art, with a word for each row. A character that `palette` lacks is transparent.
    pub(crate) fn from_rows(rows: &str, palette: &[(char, Rgba)]) -> Self {
        let rows: Vec<&str> = rows.split_whitespace().collect();
        let mut picture = Self::new(rows[0].len() as u32, rows.len() as u32);
        for (y, row) in (0..).zip(rows) {
            for (x, character) in (0..).zip(row.chars()) {
                if let Some(&(_, colour)) = palette.iter().find(|(key, _)| *key == character) {
                    picture.dot([x, y], colour);
                }
            }
        }
        picture
    }

    /// Pixel art, with the colour that `colour_at` gives for the middle of each pixel.
    pub(crate) fn from_fn(width: u32, height: u32, colour_at: impl Fn(f32, f32) -> Rgba) -> Self {
        let mut picture = Self::new(width, height);
        for y in 0..height {
            for x in 0..width {
                picture.dot([x, y], colour_at(x as f32 + 0.5, y as f32 + 0.5));
            }
        }
        picture
    }

    /// Frames of one size, side by side.
    pub(crate) fn strip(frames: impl IntoIterator<Item = Self>) -> Self {
        let frames = Vec::from_iter(frames);
        let (width, height) = (frames[0].pixels.width(), frames[0].pixels.height());
        let mut strip = Self::new(width * frames.len() as u32, height);
        for (left, frame) in (0..).step_by(width as usize).zip(frames) {
            let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
            strip.pixels.draw_pixmap(left, 0, frame.pixels.as_ref(), &paint, unmoved, None);
        }
        strip
    }

    pub(crate) fn dot(&mut self, [x, y]: [u32; 2], colour: Rgba) {
        let index = (y * self.pixels.width() + x) as usize;
        self.pixels.pixels_mut()[index] = to_color(colour).premultiply().to_color_u8();
    }

    pub(crate) fn fill(&mut self, shape: &Path, colour: Rgba) {
        self.fill_with(shape, Shader::SolidColor(to_color(colour)));
    }

    /// Fills with a gradient from the top of the shape to its bottom.
    pub(crate) fn shade(&mut self, shape: &Path, colours: [Rgba; 2]) {
        self.fill_with(shape, gradient(shape, colours));
    }

    pub(crate) fn stroke(&mut self, shape: &Path, width: f32, colour: Rgba) {
        self.stroke_shaded(shape, width, [colour, colour]);
    }

    pub(crate) fn stroke_shaded(&mut self, shape: &Path, width: f32, colours: [Rgba; 2]) {
        let paint = Paint { shader: gradient(shape, colours), ..Paint::default() };
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.pixels.stroke_path(shape, &paint, &stroke, Transform::identity(), None);
    }

    /// A shaded shape inside an outline.
    pub(crate) fn solid(&mut self, shape: &Path, colours: [Rgba; 2], outline: Rgba) {
        self.stroke(shape, 3.5, outline);
        self.shade(shape, colours);
    }

    pub(crate) fn encode_png(&self) -> io::Result<Vec<u8>> {
        self.pixels.encode_png().map_err(io::Error::other)
    }

    fn fill_with(&mut self, shape: &Path, shader: Shader) {
        let paint = Paint { shader, ..Paint::default() };
        self.pixels.fill_path(shape, &paint, FillRule::Winding, Transform::identity(), None);
    }
}

fn gradient(shape: &Path, [top, bottom]: [Rgba; 2]) -> Shader<'static> {
    let bounds = shape.bounds();
    LinearGradient::new(
        Point::from_xy(0.0, bounds.top()),
        Point::from_xy(0.0, bounds.bottom()),
        vec![GradientStop::new(0.0, to_color(top)), GradientStop::new(1.0, to_color(bottom))],
        SpreadMode::Pad,
        Transform::identity(),
    )
    .expect("the gradient has two stops")
}

fn to_color(colour: Rgba) -> Color {
    let [red, green, blue, alpha] = colour.to_be_bytes();
    Color::from_rgba8(red, green, blue, alpha)
}
