//! What the slots of a layer hold. An empty one takes no room, however far apart the others lie.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Key;
use super::value::TileId;

/// The tiles and the values of a layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cells {
    /// Each distinct way in which a tile is laid.
    pub brushes: Vec<Brush>,
    /// The tilesets of those.
    pub tilesets: Vec<Key>,
    /// The longest shift of any, along either axis.
    pub most_shift: f32,
    /// Indices of brushes, drawn one plane after another. A layer has several only where its tiles
    /// overlap in another order than that of their slots.
    pub planes: Vec<Rows>,
    /// Those of an IntGrid, apart from 0.
    pub values: Rows,
}

/// A tile as it lies in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Brush {
    /// With its flips.
    pub tile: TileId,
    /// From the slot's foot.
    pub shift: [i32; 2],
    /// Its opacity.
    pub alpha: u8,
}

/// Each row that holds anything, from the top, with the column and number of each of its entries.
/// Those of one slot are a stack, from the lowest up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Runs", into = "Runs")]
pub struct Rows(pub Vec<(i32, Vec<[i32; 2]>)>);

#[derive(Serialize, Deserialize)]
struct Runs(Vec<(i32, Vec<Run>)>);

/// The step from the last column, a number, and how often the two repeat.
type Run = (i32, i32, u32);

impl Brush {
    /// The tile in its place, and opaque.
    pub fn of(tile: TileId) -> Self {
        Self { tile, shift: [0; 2], alpha: u8::MAX }
    }
}

impl Cells {
    /// Adds a brush, and returns its index.
    pub fn add_brush(&mut self, brush: Brush) -> i32 {
        if !self.tilesets.contains(&brush.tile.tileset) {
            self.tilesets.push(brush.tile.tileset);
        }
        let [x, y] = brush.shift.map(|along| (along as f32).abs());
        self.most_shift = self.most_shift.max(x).max(y);
        self.brushes.push(brush);
        self.brushes.len() as i32 - 1
    }
}

impl Rows {
    /// From `[column, row, number]`. Entries of one slot keep their order.
    pub fn new(mut entries: Vec<[i32; 3]>) -> Self {
        entries.sort_by_key(|entry| ((entry[1] as i64) << 32) + entry[0] as i64);
        let row = |row: &[[i32; 3]]| (row[0][1], row.iter().map(|it| [it[0], it[2]]).collect());
        Self(entries.chunk_by(|first, second| first[1] == second[1]).map(row).collect())
    }

    /// The indices of the rows from `first` to `last`.
    #[inline]
    pub fn between(&self, first: i32, last: i32) -> Range<usize> {
        within(&self.0, |row| row.0, first, last)
    }

    /// The indices of the entries, in the row at `index`, of the columns from `first` to `last`.
    #[inline]
    pub fn columns(&self, index: usize, first: i32, last: i32) -> Range<usize> {
        within(&self.0[index].1, |entry| entry[0], first, last)
    }

    /// The topmost number in a slot.
    #[inline]
    pub fn get(&self, [column, row]: [i32; 2]) -> Option<i32> {
        let (found, entries) = self.0.get(count_before(&self.0, |row| row.0, row.into()))?;
        let end = count_before(entries, |entry| entry[0], i64::from(column) + 1);
        let &[last, number] = entries[..end].last()?;
        ([last, *found] == [column, row]).then_some(number)
    }

    /// Replaces all that a slot holds.
    pub fn set(&mut self, [column, row]: [i32; 2], number: Option<i32>) {
        let rows = self.between(row, row);
        if rows.is_empty() {
            self.0.insert(rows.start, (row, Vec::new()));
        }
        let old = self.columns(rows.start, column, column);
        self.0[rows.start].1.splice(old, number.map(|number| [column, number]));
    }
}

/// The indices of the sorted items whose keys are from `first` to `last`.
#[inline]
fn within<T>(items: &[T], key: impl Fn(&T) -> i32, first: i32, last: i32) -> Range<usize> {
    let start = count_before(items, &key, first.into());
    start..count_before(items, &key, i64::from(last) + 1).max(start)
}

/// How many sorted items have a key below `limit`. Most layers have no gaps, and then a key tells its index.
#[inline]
fn count_before<T>(items: &[T], key: impl Fn(&T) -> i32, limit: i64) -> usize {
    let guess = items.first().map_or(0, |first| limit - i64::from(key(first)));
    let guess = guess.clamp(0, items.len() as i64) as usize;
    let is_before = |item: &T| i64::from(key(item)) < limit;
    if items[..guess].last().is_none_or(is_before) && !items.get(guess).is_some_and(is_before) {
        guess
    } else {
        items.partition_point(is_before)
    }
}

impl From<Rows> for Runs {
    fn from(rows: Rows) -> Self {
        let encode = |(row, entries): (i32, Vec<[i32; 2]>)| {
            let (mut runs, mut last) = (Vec::<Run>::new(), 0);
            for [column, number] in entries {
                match runs.last_mut() {
                    Some(run) if run.0 == column - last && run.1 == number => run.2 += 1,
                    _ => runs.push((column - last, number, 1)),
                }
                last = column;
            }
            (row, runs)
        };
        Self(rows.0.into_iter().map(encode).collect())
    }
}

impl From<Runs> for Rows {
    fn from(runs: Runs) -> Self {
        let decode = |(row, runs): (i32, Vec<Run>)| {
            let (mut entries, mut column) = (Vec::with_capacity(runs.len()), 0);
            for (step, number, count) in runs {
                for _ in 0..count {
                    column += step;
                    entries.push([column, number]);
                }
            }
            (row, entries)
        };
        Self(runs.0.into_iter().map(decode).collect())
    }
}
