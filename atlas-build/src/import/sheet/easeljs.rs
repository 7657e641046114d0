//! EaselJS and Zoë JSON, read as EaselJS's `SpriteSheet` reads it.

use serde::{Deserialize, Serialize};

use super::{Frame, Frames, Sequence, Sheet, Then};
use crate::import::images::ImageName;
use crate::import::json::{self, Entries, Finder, Whole};
use crate::import::record::EXPORT_AGAIN;
use crate::model::assets::duration_at;
use crate::model::geometry::Lattice;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// With no `framerate`, a sprite steps once a tick, and this is the ticker's default.
const DEFAULT_FRAMERATE: f64 = 20.0;

#[derive(Deserialize)]
struct Root {
    images: Vec<String>,
    frames: FrameSpec,
    #[serde(default)]
    framerate: f64,
    #[serde(default)]
    animations: Entries<Spelling>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of frames, or a grid's `width` and `height`")]
enum FrameSpec {
    /// Each is `x, y, width, height`, and optionally `image, regX, regY`.
    List(Vec<Vec<f32>>),
    Grid(Grid),
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Grid {
    width: f32,
    height: f32,
    count: Option<Whole>,
    num_frames: Option<Whole>,
    #[serde(default)]
    reg_x: f32,
    #[serde(default)]
    reg_y: f32,
    #[serde(default)]
    margin: Whole,
    #[serde(default)]
    spacing: Whole,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a frame, `[first, last, next, speed]` or an object with `frames`"
)]
enum Spelling {
    Frame(Whole),
    Range(Range),
    Object {
        frames: Numbers,
        #[serde(default)]
        next: Next,
        speed: Option<f64>,
    },
}

/// The first frame, the last, what follows, and the speed.
#[derive(Deserialize)]
struct Range(
    Whole,
    #[serde(default)] Option<Whole>,
    #[serde(default)] Next,
    #[serde(default)] Option<f64>,
);

#[derive(Deserialize)]
#[serde(untagged)]
enum Numbers {
    One(Whole),
    Many(Vec<Whole>),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Next {
    Loops(bool),
    Name(Option<String>),
}

impl Default for Next {
    fn default() -> Self {
        Self::Loops(true)
    }
}

pub(in crate::import) fn read(text: &str) -> Result<Sheet, Diagnostic> {
    let root: Root = json::parse(text)?;
    let mut finder = Finder::new(text);
    let pages = root.images.into_iter().map(|path| ImageName {
        span: finder.next(&path),
        path,
        size: None,
    });
    let mut sheet = Sheet { pages: pages.collect(), ..Sheet::default() };
    match root.frames {
        FrameSpec::Grid(grid) => sheet.grid = Some(grid),
        FrameSpec::List(frames) => {
            sheet.frames = frames.iter().map(|numbers| frame(numbers)).collect::<Result<_, _>>()?
        }
    }
    let framerate = if root.framerate > 0.0 { root.framerate } else { DEFAULT_FRAMERATE };
    let mut total = 0;
    for (name, spelling) in root.animations.0 {
        let (numbers, next, speed) = spelling.parts()?;
        total += numbers.len();
        limits::check_total(total)?;
        let name = name.unwrap_or_default();
        let then = match next {
            Next::Loops(true) => Then::Loop,
            Next::Name(Some(next)) if next == name => Then::Loop,
            Next::Name(Some(next)) if !next.is_empty() => Then::Play(next),
            Next::Loops(false) | Next::Name(_) => Then::Stop,
        };
        let duration = duration_at(framerate * speed.filter(|&speed| speed != 0.0).unwrap_or(1.0));
        sheet.sequences.push(Sequence {
            duration,
            then,
            ..Sequence::new(name, Frames::Numbered(numbers))
        });
    }
    if sheet.sequences.is_empty() {
        sheet.sequences.push(Sequence {
            duration: duration_at(framerate),
            guessed: true,
            ..Sequence::new(String::new(), Frames::All)
        });
    }
    Ok(sheet)
}

fn frame(numbers: &[f32]) -> Result<Frame, Diagnostic> {
    let Some((&rect, rest)) = numbers.split_first_chunk() else {
        return Err(Diagnostic::new(format!("the frame {numbers:?} has fewer than four numbers"))
            .with_help(EXPORT_AGAIN));
    };
    let [page, x, y] = [0, 1, 2].map(|index| rest.get(index).copied().unwrap_or(0.0));
    Ok(Frame { rect, page: page as usize, pivot: [x, y], ..Frame::default() })
}

impl Spelling {
    fn parts(self) -> Result<(Vec<u32>, Next, Option<f64>), Diagnostic> {
        Ok(match self {
            Self::Frame(frame) => (vec![frame.0], Next::default(), None),
            Self::Range(Range(first, last, next, speed)) => {
                let (first, last) = (first.0, last.unwrap_or(first).0);
                limits::check_count(last.saturating_sub(first) as usize, "frames")?;
                ((first..=last).collect(), next, speed)
            }
            Self::Object { frames: Numbers::One(frame), next, speed } => {
                (vec![frame.0], next, speed)
            }
            Self::Object { frames: Numbers::Many(frames), next, speed } => {
                (frames.iter().map(|frame| frame.0).collect(), next, speed)
            }
        })
    }
}

impl Grid {
    /// The whole cells of pages of these sizes, and how many of them make a row of the first.
    pub(super) fn frames(
        &self,
        sizes: impl Iterator<Item = [u32; 2]>,
    ) -> Result<(Vec<Frame>, u32), Diagnostic> {
        let cell =
            [self.width, self.height].map(|side| (side.round() as u32).clamp(1, limits::SIDE + 1));
        let [margin, spacing] = [self.margin, self.spacing].map(|gap| gap.0.min(limits::SIDE));
        let grid = Lattice { cell, margin, spacing };
        let wanted = self
            .count
            .or(self.num_frames)
            .filter(|count| count.0 > 0)
            .map_or(usize::MAX, |count| count.0 as usize);
        let mut pages =
            sizes.map(|size| size.map(|side| side.saturating_sub(grid.margin))).peekable();
        let columns = pages.peek().map_or(0, |&size| grid.counts(size)[0]);
        let corners = pages
            .enumerate()
            .flat_map(|(page, size)| grid.corners(size).map(move |corner| (page, corner)));
        let frames = corners.take(wanted.min(limits::ITEMS + 1)).map(|(page, [x, y])| Frame {
            page,
            rect: [x, y, cell[0], cell[1]].map(|length| length as f32),
            pivot: [self.reg_x, self.reg_y],
            ..Frame::default()
        });
        let frames: Vec<Frame> = frames.collect();
        limits::check_count(frames.len(), "frames")?;
        if columns == 0 || frames.is_empty() || self.width < 1.0 || self.height < 1.0 {
            let message =
                format!("no frame of {}x{} fits into this sheet's image", self.width, self.height);
            return Err(Diagnostic::new(message).with_help(EXPORT_AGAIN));
        }
        Ok((frames, columns))
    }
}
