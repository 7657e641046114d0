//! `.9.png` files, whose outermost pixels mark what stretches and where content goes.

use atlas_format::{Bitmap, Borders};

use super::color::Coloring;
use super::raster;
use crate::discover::files::File;
use crate::model::assets::Sprite;
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;

const HELP: &str = "a `.9.png` has a transparent border of one pixel with black marks; rename the file if it is no nine-patch";

pub(super) fn read(label: Label, file: &File, coloring: Coloring) -> Result<Sprite, Diagnostic> {
    // The marks are numbers, so a colour profile is only for what lies inside them.
    let bitmap = &raster::decode(file, Coloring { raw: true, ..coloring })?;
    let [width, height] = bitmap.size();
    if width < 3 || height < 3 {
        return Err(
            Diagnostic::new("this nine-patch has nothing inside its border").with_help(HELP)
        );
    }
    let row = |y| marked(bitmap, (1..width - 1).map(|x| [x, y]));
    let column = |x| marked(bitmap, (1..height - 1).map(|y| [x, y]));
    // With no marks, a whole axis stretches, and the content goes where it stretches.
    let (across, down) = (row(0)?.unwrap_or_default(), column(0)?.unwrap_or_default());
    let sides = |[left, right]: [u16; 2], [top, bottom]: [u16; 2]| [left, top, right, bottom];
    let padding = sides(row(height - 1)?.unwrap_or(across), column(width - 1)?.unwrap_or(down));
    let (inside, profile) =
        (bitmap.crop([1, 1, width - 2, height - 2]), raster::profile(file, coloring)?);
    let picture = Picture::trim(coloring.apply_to_bitmap(inside, profile.as_ref()));
    Ok(Sprite {
        borders: Some(Borders { fixed: sides(across, down), padding }),
        ..Sprite::new(label, picture)
    })
}

/// How many pixels of an edge lie before and after its run of marks.
fn marked(
    bitmap: &Bitmap,
    edge: impl Iterator<Item = [u32; 2]>,
) -> Result<Option<[u16; 2]>, Diagnostic> {
    let is_mark = |point: [u32; 2]| match bitmap.pixel(point) {
        // Android also allows white for no mark, and red for optical bounds.
        [_, _, _, ..128] | [255, 255, 255, 255] | [255, 0, 0, 255] => Ok(false),
        [..64, ..64, ..64, _] => Ok(true),
        _ => Err(Diagnostic::new(format!(
            "the border pixel at {point:?} is neither black nor transparent"
        ))
        .with_help(HELP)),
    };
    let marks = edge.map(is_mark).collect::<Result<Vec<bool>, _>>()?;
    let Some(start) = marks.iter().position(|&mark| mark) else { return Ok(None) };
    let end = start + marks[start..].iter().take_while(|&&mark| mark).count();
    if marks[end..].contains(&true) {
        return Err(Diagnostic::new("this nine-patch has several runs of marks along one edge")
            .note("a nine-patch stretches in one place on each axis, so what lies between the runs would drift")
            .with_help("keep one run, and draw what must stay between them as a sprite of its own"));
    }
    Ok(Some([start as u16, (marks.len() - end) as u16]))
}
