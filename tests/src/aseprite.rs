//! Writes `.aseprite` files, so that fixtures need no editor.

use atlas_format::Bitmap;

/// An RGBA document. Frames and layers count from 0 in the order added, layers from the bottom.
#[derive(Clone, Debug)]
pub struct Aseprite {
    size: [u32; 2],
    frames: Vec<Frame>,
    layers: Vec<Layer>,
    tags: Vec<Vec<u8>>,
    slices: Vec<Vec<u8>>,
}

#[derive(Clone, Debug)]
struct Frame {
    milliseconds: u16,
    cels: Vec<Vec<u8>>,
}

/// A layer. The default is visible, opaque and normal.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// How it mixes with the layers below.
    pub blend: Blend,
    /// From 0 to 255.
    pub opacity: u8,
    /// Whether it shows.
    pub visible: bool,
}

impl Default for Layer {
    fn default() -> Self {
        Self { blend: Blend::Normal, opacity: 255, visible: true }
    }
}

/// A blend mode, in the order that the format numbers them.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names are those in Aseprite's menu")]
pub enum Blend {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

/// How a tag plays, in the order that the format numbers them.
#[derive(Clone, Copy, Debug)]
pub enum Direction {
    /// First frame to last.
    Forward,
    /// Last frame to first.
    Reverse,
    /// There and back, from the first frame.
    PingPong,
    /// There and back, from the last frame.
    PingPongReverse,
}

/// A slice's shape from one frame on.
#[derive(Clone, Copy, Debug, Default)]
pub struct SliceKey {
    /// The first frame that it holds for.
    pub frame: u32,
    /// `[x, y, width, height]` on the canvas.
    pub bounds: [i32; 4],
    /// The middle of a nine-patch, relative to `bounds`.
    pub center: Option<[i32; 4]>,
    /// Relative to `bounds`.
    pub pivot: Option<[i32; 2]>,
}

impl Aseprite {
    /// A document with one empty frame for each duration, and no layers.
    pub fn new(size: [u32; 2], milliseconds: &[u16]) -> Self {
        let frame = |&milliseconds| Frame { milliseconds, cels: Vec::new() };
        let frames = milliseconds.iter().map(frame).collect();
        Self { size, frames, layers: Vec::new(), tags: Vec::new(), slices: Vec::new() }
    }

    /// Adds a layer on top.
    pub fn layer(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    /// Puts `image` on a layer in one frame, with its top-left corner at `[x, y]`.
    pub fn cel(mut self, frame: usize, layer: u16, [x, y]: [i16; 2], image: &Bitmap) -> Self {
        let opacity = [255];
        let raw_without_z_index = [0; 9];
        let fields: [&[u8]; 5] = [
            &words(&[layer, x as u16, y as u16]),
            &opacity,
            &raw_without_z_index,
            &words(&image.size().map(|side| side as u16)),
            image.rgba(),
        ];
        self.frames[frame].cels.push(chunk(0x2005, &fields));
        self
    }

    /// Tags the frames `from` to `to`, both included. A `repeat` of 0 means for ever.
    pub fn tag(
        mut self,
        name: &str,
        [from, to]: [u16; 2],
        direction: Direction,
        repeat: u16,
    ) -> Self {
        let fields: [&[u8]; 5] =
            [&words(&[from, to]), &[direction as u8], &words(&[repeat]), &[0; 10], &string(name)];
        self.tags.push(fields.concat());
        self
    }

    /// Adds a slice. If one key has a centre or a pivot, the format gives the others zeros.
    pub fn slice(mut self, name: &str, keys: &[SliceKey]) -> Self {
        let has_center = keys.iter().any(|key| key.center.is_some());
        let has_pivot = keys.iter().any(|key| key.pivot.is_some());
        let flags = i32::from(has_center) | i32::from(has_pivot) << 1;
        let mut numbers = Vec::new();
        for key in keys {
            numbers.push(key.frame as i32);
            numbers.extend(key.bounds);
            if has_center {
                numbers.extend(key.center.unwrap_or_default());
            }
            if has_pivot {
                numbers.extend(key.pivot.unwrap_or_default());
            }
        }
        let head = longs(&[keys.len() as i32, flags, 0]);
        self.slices.push(chunk(0x2022, &[&head, &string(name), &longs(&numbers)]));
        self
    }

    /// Embeds a colour profile.
    pub fn icc_profile(mut self, icc: &[u8]) -> Self {
        let fields: [&[u8]; 4] = [&words(&[2]), &[0; 14], &longs(&[icc.len() as i32]), icc];
        self.frames[0].cels.push(chunk(0x2007, &fields));
        self
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [width, height] = self.size.map(|side| side as u16);
        let (bits_per_pixel, layers_have_opacity) = (32, 1);
        let frame_count = self.frames.len() as u16;
        let mut file =
            words(&[0xA5E0, frame_count, width, height, bits_per_pixel, layers_have_opacity]);
        // The header has 128 bytes, with the length that goes in front.
        file.resize(124, 0);
        for (index, frame) in self.frames.iter().enumerate() {
            let mut chunks = if index == 0 { self.document_chunks() } else { Vec::new() };
            chunks.extend_from_slice(&frame.cels);
            let head = words(&[0xF1FA, chunks.len() as u16, frame.milliseconds, 0, 0, 0]);
            file.extend(with_length(&[head, chunks.concat()].concat()));
        }
        with_length(&file)
    }

    /// What the first frame holds for the whole document.
    fn document_chunks(&self) -> Vec<Vec<u8>> {
        let layers = self.layers.iter().map(|layer| {
            let head = words(&[layer.visible.into(), 0, 0, 0, 0, layer.blend as u16]);
            chunk(0x2004, &[&head, &[layer.opacity, 0, 0, 0], &string("Layer")])
        });
        let tags =
            chunk(0x2018, &[&words(&[self.tags.len() as u16]), &[0; 8], &self.tags.concat()]);
        layers.chain([tags]).chain(self.slices.iter().cloned()).collect()
    }
}

fn chunk(kind: u16, fields: &[&[u8]]) -> Vec<u8> {
    with_length(&[words(&[kind]), fields.concat()].concat())
}

/// The length counts its own four bytes.
fn with_length(body: &[u8]) -> Vec<u8> {
    [&longs(&[body.len() as i32 + 4]), body].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn longs(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
