//! A block of text with every glyph in its place.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use super::parts::Parts;
use super::span::{RichText, Span};
use super::style::{Align, TextStyle};
use super::{ellipsis, wrap};
use crate::atlas::font::Font;
use crate::font::face::Face;
use crate::font::placed::{Paragraph, Placed};
use crate::geometry::color::Color;
use crate::image::Image;

/// Text that has been set, to be kept and drawn again, coloured, or asked where its letters are.
///
/// ```no_run
/// # use atlas_runtime::*;
/// # fn draw(batch: &mut Batch, font: Font) {
/// let mut layout = Layout::new(TextStyle::new(font).wrap(300.0), "Press start to play");
/// layout.color(6..11, Color::hex(0xffcc00));
/// batch.layout(&layout, [20.0, 20.0]);
/// let caret = layout.caret(layout.offset_at([55.0, 8.0]));
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    /// Its lengths, as all here, are pixels of the font.
    pub(crate) style: TextStyle,
    /// The style as it was given, if that has a size or a box.
    pub(super) asked: Option<TextStyle>,
    /// The pixels that one of the font's is drawn as.
    pub(crate) scale: f32,
    /// The font as it was when the text was set.
    pub(crate) face: Arc<Face>,
    pub(crate) text: String,
    /// Line by line, and within a line from left to right.
    pub(crate) glyphs: Vec<Placed>,
    /// Never empty.
    pub(crate) lines: Vec<Line>,
    /// Each colour holds from its offset up to the next. `None`, as before the first, is the style's.
    pub(crate) colors: Vec<(usize, Option<Color>)>,
    /// Empty in plain text.
    pub(super) spans: Vec<(Range<usize>, Span)>,
    images: Vec<Image>,
    pub(crate) parts: Parts,
    is_cut: bool,
    width: f32,
    breaks: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) glyphs: Range<usize>,
    /// Without the line end.
    pub(crate) bytes: Range<usize>,
    /// What alignment adds to each glyph's `x`.
    pub(crate) x: f32,
    pub(crate) top: f32,
    /// What its parts need above and below a line of the text's own font.
    extra: [f32; 2],
    pub(super) width: f32,
    right_to_left: bool,
}

impl Layout {
    /// Sets `text`.
    pub fn new(style: impl Into<TextStyle>, text: &str) -> Self {
        let style = style.into();
        let mut layout = Self {
            style,
            asked: None,
            scale: 1.0,
            images: Vec::new(),
            face: Arc::clone(&style.font.face()),
            text: String::new(),
            glyphs: Vec::new(),
            lines: Vec::new(),
            colors: Vec::new(),
            spans: Vec::new(),
            parts: Parts::default(),
            is_cut: false,
            width: 0.0,
            breaks: Vec::new(),
        };
        layout.set(style, text);
        layout
    }

    /// Sets text with spans. `style` has the font of those that name none.
    pub fn rich(style: impl Into<TextStyle>, text: &RichText) -> Self {
        let style = style.into();
        let mut layout = Self::new(style.font, "");
        layout.set_rich(style, text);
        layout
    }

    /// Sets other text, without colours, in the memory that this layout has.
    #[inline]
    pub fn set(&mut self, style: impl Into<TextStyle>, text: &str) {
        self.style = style.into();
        self.spans.clear();
        self.images.clear();
        self.parts.clear();
        self.set_text(text);
    }

    /// Sets other text with spans, in the memory that this layout has.
    pub fn set_rich(&mut self, style: impl Into<TextStyle>, text: &RichText) {
        self.style = style.into();
        self.spans.clone_from(&text.spans);
        self.parts.clear();
        self.images.clone_from(&text.images);
        self.parts.fill(text, self.style.font, self.style.enlargement());
        self.set_text(&text.text);
        for (bytes, span) in &text.spans {
            if let Some(color) = span.color {
                self.color(bytes.clone(), color);
            }
        }
    }

    #[inline]
    fn set_text(&mut self, text: &str) {
        if self.style.size.is_some() || self.style.height.is_some() {
            return self.set_scaled(text);
        }
        (self.asked, self.scale) = (None, 1.0);
        self.set_lines(text);
    }

    pub(super) fn set_lines(&mut self, text: &str) {
        let face = &*self.style.font.face();
        if !Arc::ptr_eq(face, &self.face) {
            self.face = Arc::clone(face);
        }
        self.text.clear();
        self.text.push_str(text);
        self.glyphs.clear();
        self.lines.clear();
        self.colors.clear();
        self.is_cut = false;

        let mut start = 0;
        loop {
            let first = self.glyphs.len();
            let paragraph = if self.parts.is_empty() {
                face.set(text, start, self.style.letter_spacing, &mut self.glyphs)
            } else {
                self.parts.set(text, start, self.style.letter_spacing, &mut self.glyphs)
            };
            self.add_lines(&paragraph, start, first, face.space * self.style.tab_size);
            let rest = &text[paragraph.end..];
            let Some(line_end) = rest.chars().next() else { break };
            if self.lines.len() >= self.style.max_lines {
                break;
            }
            start = paragraph.end + if rest.starts_with("\r\n") { 2 } else { line_end.len_utf8() };
        }
        self.stack();
        self.align();
    }

    /// Whether a font or a sprite has been reloaded since the text was set.
    pub(crate) fn is_stale(&self) -> bool {
        cfg!(feature = "hot-reload")
            && (!Arc::ptr_eq(&self.face, &self.style.font.face()) || self.parts.are_stale())
    }

    /// A function that sets the same text again, in the font as it is then.
    pub(crate) fn recipe(&self) -> impl Fn() -> Self + use<> {
        let (style, colors) = (self.asked.unwrap_or(self.style), self.colors.clone());
        let text = RichText {
            text: self.text.clone(),
            spans: self.spans.clone(),
            images: self.images.clone(),
        };
        move || Self { colors: colors.clone(), ..Self::rich(style, &text) }
    }

    /// Lends a layout of `text` whose memory is used again and again.
    #[inline]
    pub(crate) fn with<T>(style: TextStyle, text: &str, read: impl FnOnce(&Self) -> T) -> T {
        thread_local!(static SPARE: Cell<Option<Box<Layout>>> = const { Cell::new(None) });
        let mut layout = SPARE.take().unwrap_or_else(|| Box::new(Self::new(style.font, "")));
        layout.set(style, text);
        let result = read(&layout);
        SPARE.set(Some(layout));
        result
    }

    /// Whether [`TextStyle::max_lines`] left text out.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// The text, with any that was cut.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The width and height of the block. If wrapping leaves a line anywhere but on the left, the
    /// width is the wrapping width.
    pub fn size(&self) -> [f32; 2] {
        let last = &self.lines[self.lines.len() - 1];
        let size = [self.width * self.scale, (last.top + self.height_of(last)) * self.scale];
        match self.asked {
            // Dividing the box's width by the scale and multiplying it again may round up.
            Some(TextStyle { width: Some(width), height: Some(_), .. }) => {
                [size[0].min(width), size[1]]
            }
            _ => size,
        }
    }

    /// The pixels to the em that it is drawn at, which [`TextStyle::fit`] may have lowered.
    pub fn font_size(&self) -> f32 {
        self.face.font.size * self.scale
    }

    /// The bytes of each line, without its line end.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.lines.iter().map(|line| line.bytes.clone())
    }

    /// Colours the text of `bytes`, over any earlier colour. A ligature can have several.
    pub fn color(&mut self, bytes: Range<usize>, color: Color) {
        if !bytes.is_empty() {
            let after = self.color_at(bytes.end);
            let first = self.colors.partition_point(|&(offset, _)| offset < bytes.start);
            let last = self.colors.partition_point(|&(offset, _)| offset <= bytes.end);
            self.colors.splice(first..last, [(bytes.start, Some(color)), (bytes.end, after)]);
        }
    }

    pub(crate) fn color_at(&self, offset: usize) -> Option<Color> {
        self.colored_stretch(offset).1
    }

    /// The bytes around `offset` that have one colour, and that colour.
    pub(crate) fn colored_stretch(&self, offset: usize) -> (Range<usize>, Option<Color>) {
        let next = self.colors.partition_point(|&(start, _)| start <= offset);
        let (start, color) = self.colors[..next].last().copied().unwrap_or((0, None));
        (start..self.colors.get(next).map_or(usize::MAX, |&(end, _)| end), color)
    }

    /// The font that set a glyph.
    pub(crate) fn face_of(&self, glyph: &Placed) -> &Face {
        self.parts.of(glyph).map_or(&self.face, |part| &part.face)
    }

    pub(crate) fn height_of(&self, line: &Line) -> f32 {
        line.extra[0] + self.face.font.line_height + line.extra[1]
    }

    pub(crate) fn baseline_of(&self, line: &Line) -> f32 {
        line.top + line.extra[0] + self.face.font.base
    }

    /// Puts each line below the last. They lie whole pixels apart if the font's own do, so that all
    /// are equally sharp.
    #[inline]
    fn stack(&mut self) {
        let (height, spacing) = (self.face.font.line_height, self.style.line_spacing);
        let pitch = if spacing == 1.0 { height } else { (height * spacing).round().max(1.0) };
        let mut extra = 0.0;
        for (index, line) in self.lines.iter_mut().enumerate() {
            line.top = index as f32 * pitch + extra;
            if !self.parts.is_empty() {
                line.extra = self.parts.extra_room(line.bytes.clone(), &self.face);
                extra += line.extra[0] + line.extra[1];
            }
        }
    }

    /// Makes lines of the paragraph whose text begins at `start`, and whose glyphs at `first`.
    #[inline]
    fn add_lines(&mut self, paragraph: &Paragraph, mut start: usize, first: usize, tab: f32) {
        self.breaks.clear();
        if let Some(width) = self.style.width {
            wrap::find_breaks(
                &self.text,
                [start, paragraph.end],
                &self.glyphs[first..],
                width,
                tab,
                &mut self.breaks,
            );
        }
        let mut from = first;
        for index in 0..=self.breaks.len() {
            let mut to = self.breaks.get(index).map_or(self.glyphs.len(), |glyph| first + glyph);
            let mut end = self.glyphs.get(to).map_or(paragraph.end, |glyph| glyph.bytes().start);
            let is_last = self.lines.len() + 1 >= self.style.max_lines;
            if is_last {
                self.glyphs.truncate(to);
                end = self.cut(paragraph, from, end);
                to = self.glyphs.len();
            }
            let glyphs = &mut self.glyphs[from..to];
            if let Some(width) = self.style.width {
                let too_wide = || {
                    glyphs.iter().fold(0.0, |pen, glyph| pen + glyph.advance_at(pen, tab)) > width
                };
                if end < paragraph.end || too_wide() {
                    wrap::hang_spaces(&self.text, glyphs, paragraph.right_to_left);
                }
            }
            if paragraph.needs_placing || self.style.width.is_some() || is_last {
                place(glyphs, tab);
            }
            let width = glyphs.last().map_or(0.0, |last| last.x + last.advance);
            self.lines.push(Line {
                glyphs: from..to,
                bytes: start..end,
                x: 0.0,
                top: 0.0,
                extra: [0.0; 2],
                width,
                right_to_left: paragraph.right_to_left,
            });
            if is_last {
                break;
            }
            (from, start) = (to, end);
        }
    }

    /// Gives the last line, which starts at the glyph `first`, an ellipsis if there is more to read
    /// after `end`. Returns where the line ends then.
    #[cold]
    fn cut(&mut self, paragraph: &Paragraph, first: usize, end: usize) -> usize {
        self.is_cut = !self.text[end..].trim_start().is_empty();
        if !self.is_cut {
            return end;
        }
        let right_to_left = paragraph.right_to_left;
        ellipsis::append(&self.text, end, &self.style, right_to_left, &mut self.glyphs, first)
    }

    #[inline]
    fn align(&mut self) {
        let widest = self.lines.iter().fold(0.0f32, |widest, line| widest.max(line.width));
        let block = self.style.width.filter(|width| width.is_finite()).unwrap_or(widest);
        self.width = widest;
        for line in &mut self.lines {
            line.x = match (self.style.align, line.right_to_left) {
                (Align::Left, _) | (Align::Start, false) => continue,
                (Align::Center, _) => ((block - line.width) / 2.0).round(),
                (Align::Right, _) | (Align::Start, true) => block - line.width,
            };
            self.width = block;
        }
    }
}

impl Font {
    /// The width and height that `text` takes when drawn. A [`Layout`] measures wrapped text.
    pub fn measure(self, text: &str) -> [f32; 2] {
        Layout::with(self.into(), text, Layout::size)
    }
}

/// Puts a line's glyphs in the order in which they are seen, each after the last.
fn place(glyphs: &mut [Placed], tab: f32) {
    let mut pen = 0.0;
    for glyph in glyphs.iter_mut() {
        glyph.advance = glyph.advance_at(pen, tab);
        pen += glyph.advance;
    }
    // Rule L2 of the Unicode Bidirectional Algorithm.
    for level in (1..=glyphs.iter().map(|glyph| glyph.level).max().unwrap_or(0)).rev() {
        glyphs.split_mut(|glyph| glyph.level < level).for_each(<[Placed]>::reverse);
    }
    let mut pen = 0.0;
    for glyph in glyphs {
        glyph.x = pen;
        pen += glyph.advance;
    }
}
