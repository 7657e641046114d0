//! Cocos2d's property lists. Their four formats say the same under different keys, so a frame's
//! keys tell its format.

use atlas_format::Orientation;

use super::frame::is_rectangle;
use super::plist::{self, Value};
use super::{Frame, Sheet, frame_name};
use crate::import::images::ImageName;
use crate::import::raster;
use crate::import::record::Record;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// A frame has at least one of these, in any format.
const FRAME_KEYS: [&str; 5] =
    ["originalWidth", "frame", "sourceSize", "textureRect", "spriteSourceSize"];

/// `None` for any other property list, such as one of particles or animations.
pub(in crate::import) fn read(text: &str) -> Result<Option<Sheet>, Diagnostic> {
    let root = match plist::parse(text) {
        Err(_) if !resembles(text) => return Ok(None),
        root => root?,
    };
    let Some(frames) = root.get("frames").filter(|frames| are_frames(frames, &root)) else {
        return Ok(None);
    };
    let nothing = Value::default();
    let [metadata, texture] = ["metadata", "texture"].map(|key| {
        let value = root.get(key);
        value.unwrap_or(&nothing).record(key, &value.unwrap_or(frames).span)
    });
    if metadata.integer("format")?.is_some_and(|format| !(0..=3).contains(&format)) {
        return Err(metadata.invalid("format", "0, 1, 2 or 3"));
    }
    let premultiplied = metadata.flag("premultiplyAlpha") || metadata.flag("premultipliedAlpha");
    let pages = vec![page(&metadata, &texture)];
    let mut sheet = Sheet { pages, multipack: true, ..Sheet::default() };
    for (name, entry) in frames.entries() {
        let record = entry.record(&name.text, &name.span);
        let frame = Frame { premultiplied, ..frame(&record)? };
        let aliases = entry.get("aliases").into_iter().flat_map(|list| &list.children);
        for name in [name].into_iter().chain(aliases) {
            let (name, span) = (Some(frame_name(name.text.trim())), Some(name.span.clone()));
            sheet.frames.push(Frame { name, span, ..frame.clone() });
        }
        if let Some(frame) = sheet.frames.last().filter(|_| is_polygon(&record)) {
            return Err(frame.polygon_error());
        }
    }
    sheet.guess_symbols();
    Ok(Some(sheet))
}

/// Whether text that cannot be parsed was meant to be a sheet. An animation's frames are an array.
fn resembles(text: &str) -> bool {
    text.split("<key>frames</key>").skip(1).any(|rest| rest.trim_start().starts_with("<dict"))
}

fn are_frames(frames: &Value, root: &Value) -> bool {
    let is_frame = |entry: &Value| {
        FRAME_KEYS.iter().any(|key| entry.get(key).is_some())
            || ["x", "y", "width", "height"].iter().all(|key| entry.get(key).is_some())
    };
    let is_empty_sheet = frames.is_dictionary()
        && frames.children.is_empty()
        && root.get("metadata").is_some_and(|metadata| metadata.get("format").is_some());
    is_empty_sheet || frames.entries().any(|(_, entry)| is_frame(entry))
}

fn page(metadata: &Record<'_>, texture: &Record<'_>) -> ImageName {
    // TexturePacker leaves a suffix such as `-hd` out of the second, as Cocos2d adds it itself.
    let key = either(metadata, ["realTextureFileName", "textureFileName"]);
    let mut page = metadata.page_name(key);
    // No GPU's format, such as `.pvr.ccz`, is read, so the remedy is to ask for a PNG.
    if !page.path.is_empty() && !raster::has_extension(&page.path) {
        let name = page.path.trim_end_matches(".ccz").trim_end_matches(".gz");
        page.path = format!("{}.png", names::without_extension(name));
    }
    let size = numbers(metadata, "size").ok().flatten().and_then(ImageName::declared_size);
    ImageName { size: size.or(texture.page_size(["width", "height"])), ..page }
}

fn frame(record: &Record<'_>) -> Result<Frame, Diagnostic> {
    let Geometry { rect: [x, y, width, height], shift, size } = geometry(record)?;
    let is_turned = record.flag(either(record, ["rotated", "textureRotated"]));
    let orientation = if is_turned { Orientation::CLOCKWISE } else { Orientation::UPRIGHT };
    let [stored_width, stored_height] = orientation.axes([width, height]);
    let mut frame =
        Frame { rect: [x, y, stored_width, stored_height], orientation, ..Frame::default() };
    let exact = numbers::<4>(record, either(record, ["sourceColorRect", "spriteColorRect"]));
    let (exact, anchor) = (exact.ok().flatten(), numbers::<2>(record, "anchor")?);
    for (axis, side) in [width, height].into_iter().enumerate() {
        let whole = if size[axis] == 0.0 { side } else { size[axis].abs() };
        let corner = (whole - side) / 2.0 + [shift[0], -shift[1]][axis];
        // Some packers round the shift, and say elsewhere which way.
        let exact = exact.map(|rect| rect[axis]).filter(|exact| (exact - corner).abs() < 1.0);
        let corner = exact.unwrap_or(corner);
        // Cocos2d draws what is shifted out of its box, so the box grows about its centre.
        // Half a pixel is only rounding.
        let overhang = (-corner).max(corner + side - whole);
        let margin = (overhang - 0.5).max((side - whole) / 2.0).ceil().max(0.0);
        frame.size[axis] = whole + 2.0 * margin;
        frame.offset[axis] = (corner + margin).min(frame.size[axis] - side).max(0.0);
        if let Some([across, up]) = anchor {
            frame.pivot[axis] = [across, 1.0 - up][axis] * whole + margin;
        }
    }
    frame.has_corner_pivot = anchor.is_some() && frame.pivot == [0.0; 2];
    Ok(frame)
}

struct Geometry {
    /// It has the frame's upright size, even if the frame lies turned.
    rect: [f32; 4],
    /// From the centre of the untrimmed box to that of `rect`, with y up.
    shift: [f32; 2],
    /// Before trimming, or zero.
    size: [f32; 2],
}

fn geometry(record: &Record<'_>) -> Result<Geometry, Diagnostic> {
    let is_format_0 = ["x", "originalWidth"].iter().any(|key| record.text(key).is_some());
    if is_format_0 {
        let required = |key| record.required_length(key);
        let optional = |key| record.length(key).map(Option::unwrap_or_default);
        return Ok(Geometry {
            rect: [required("x")?, required("y")?, required("width")?, required("height")?],
            shift: [optional("offsetX")?, optional("offsetY")?],
            size: [optional("originalWidth")?, optional("originalHeight")?],
        });
    }
    let is_format_3 = ["textureRect", "spriteSize"].iter().any(|key| record.text(key).is_some());
    let [rect, shift, size] = if is_format_3 {
        ["textureRect", "spriteOffset", "spriteSourceSize"]
    } else {
        ["frame", "offset", "sourceSize"]
    };
    let [x, y, width, height] = numbers(record, rect)?.ok_or_else(|| record.missing(rect))?;
    let [width, height] = numbers(record, "spriteSize")?.unwrap_or([width, height]);
    Ok(Geometry {
        rect: [x, y, width, height],
        shift: numbers(record, shift)?.unwrap_or_default(),
        size: numbers(record, size)?.unwrap_or_default(),
    })
}

fn is_polygon(record: &Record<'_>) -> bool {
    let words = record.text("vertices").unwrap_or_default().split_whitespace();
    let lengths: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
    !is_rectangle(lengths.as_chunks().0)
}

/// The first key if the record has it.
fn either<'a>(record: &Record<'_>, [first, second]: [&'a str; 2]) -> &'a str {
    if record.text(first).is_some() { first } else { second }
}

/// A point or a size such as `{1,2}`, or a rectangle such as `{{1,2},{3,4}}`.
fn numbers<const COUNT: usize>(
    record: &Record<'_>,
    key: &str,
) -> Result<Option<[f32; COUNT]>, Diagnostic> {
    let Some(text) = record.text(key) else { return Ok(None) };
    let parse = |part: &str| {
        let part = part.trim_matches(['{', '}', ' ', '\t', '\r', '\n']);
        part.parse().ok().filter(|number: &f32| number.abs() <= limits::SIDE as f32)
    };
    let numbers: Option<Vec<f32>> = text.split(',').map(parse).collect();
    let shape = if COUNT == 2 { "{x,y}" } else { "{{x,y},{width,height}}" };
    let expected = || format!("`{shape}`, with numbers from -{0} to {0}", limits::SIDE);
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.map(Some).ok_or_else(|| record.invalid(key, &expected()))
}
