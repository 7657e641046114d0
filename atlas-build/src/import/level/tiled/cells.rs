//! The tile numbers of a layer, in every encoding.

use std::collections::HashMap;
use std::io::Read;

use atlas_format::level::{Brush, Cells, Lattice, Rows};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::geometry::Geometry;
use super::node::{self, Node, SAVE_AGAIN};
use super::palette::Palette;
use crate::import::level::draft::Draft;
use crate::run::diagnostic::Diagnostic;

/// The first and the last cell that holds a tile.
pub(super) type Extent = Option<[[i32; 2]; 2]>;

/// Stops at the layer's first fault.
pub(super) fn read(
    layer: &Node<'_>,
    geometry: &Geometry,
    palette: &Palette<'_>,
    draft: &mut Draft,
    extent: &mut Extent,
) -> Option<Cells> {
    let (data, name) = (layer.child("data")?, layer.text("name").unwrap_or_default());
    let mut chunks: Vec<&Node<'_>> = data.all("chunk").collect();
    if chunks.is_empty() && (geometry.size.is_some() || !data.body.trim().is_empty()) {
        chunks.push(data);
    }
    let (mut cells, mut entries, mut brushes) = (Cells::default(), Vec::new(), HashMap::new());
    for chunk in chunks {
        let area = if chunk.tag == "chunk" { chunk } else { layer };
        let check = |error: Diagnostic| {
            layer.fail("name", error.note(format!("it is in the layer `{name}`")))
        };
        let [left, top] = area.pair(["x", "y"], 0.0).map(|along| along as i64);
        let [width, height] = [("width", 0), ("height", 1)].map(|(key, axis)| {
            i64::from(area.whole(key).or(geometry.size.map(|size| size[axis])).unwrap_or(0))
        });
        let count = (width as u64).saturating_mul(height as u64);
        draft.spend_cells(count).map_err(check).ok()?;
        check_reach([left, top, left + width - 1, top + height - 1]).map_err(check).ok()?;
        let gids = decode(data, chunk, count as usize).map_err(check).ok()?;
        let mut last = (0, 0);
        for (index, gid) in (0..).zip(gids).filter(|&(_, gid)| gid & Palette::NUMBER != 0) {
            let cell = [(left + index % width) as i32, (top + index / width) as i32];
            if gid != last.0 && !brushes.contains_key(&gid) {
                let place = |error: Diagnostic| {
                    check(error.note(format!("its cell is {}, {}", cell[0], cell[1])))
                };
                let (tile, _) = palette.tile(gid, geometry.is_hexagonal).map_err(place).ok()??;
                brushes.insert(gid, cells.add_brush(Brush::of(tile)));
            }
            if gid != last.0 {
                last = (gid, brushes[&gid]);
            }
            let [column, row] = geometry.lattice.slot(cell);
            entries.push([column, row, last.1]);
            if geometry.size.is_none() {
                let [first, last] = extent.unwrap_or([cell; 2]);
                *extent = Some([
                    [0, 1].map(|it| first[it].min(cell[it])),
                    [0, 1].map(|it| last[it].max(cell[it])),
                ]);
            }
        }
    }
    cells.planes.push(Rows::new(entries));
    Some(cells)
}

fn check_reach(sides: [i64; 4]) -> Result<(), Diagnostic> {
    if sides.iter().any(|side| side.abs() > Lattice::REACH.into()) {
        return Err(Diagnostic::new(format!("a cell lies over {} from the first", Lattice::REACH))
            .with_help("move the tiles closer to the origin, or split the map"));
    }
    Ok(())
}

/// Exactly `count` numbers. No more than those are ever inflated.
fn decode(data: &Node<'_>, chunk: &Node<'_>, count: usize) -> Result<Vec<u32>, Diagnostic> {
    let broken = |why: String| {
        Diagnostic::new("the tiles of a layer cannot be read").note(why).with_help(SAVE_AGAIN)
    };
    let gids: Vec<u32> = match data.word("encoding") {
        None => chunk.all("tile").map(|tile| tile.whole("gid").unwrap_or(0)).collect(),
        Some("csv") => {
            let words = chunk.body.split([',', ' ', '\t', '\n']).filter(|word| !word.is_empty());
            let number = |word| {
                node::whole(word).ok_or_else(|| broken(format!("`{word}` is no number of a tile")))
            };
            words.take(count + 1).map(number).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let packed = STANDARD.decode(chunk.body.split_ascii_whitespace().collect::<String>());
            let packed = &packed.map_err(|error| broken(error.to_string()))?[..];
            let stream: Box<dyn Read> = match data.word("compression") {
                None => Box::new(packed),
                Some("zlib") => Box::new(ZlibDecoder::new(packed)),
                Some("gzip") => Box::new(GzDecoder::new(packed)),
                Some("zstd") => Box::new(
                    StreamingDecoder::new(packed).map_err(|error| broken(error.to_string()))?,
                ),
                Some(other) => return Err(broken(format!("the compression `{other}` is unknown"))),
            };
            let mut bytes = Vec::new();
            stream
                .take(4 * count as u64 + 4)
                .read_to_end(&mut bytes)
                .map_err(|error| broken(error.to_string()))?;
            bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
        }
        Some(other) => return Err(broken(format!("the encoding `{other}` is unknown"))),
    };
    if gids.len() != count {
        let amount = if gids.len() < count { "fewer" } else { "more" };
        return Err(broken(format!("there are {amount} numbers than its {count} cells")));
    }
    Ok(gids)
}
