//! The ways to divide one axis of an image, and how well each one's seams show.

use super::ink::Line;

pub(super) const SMALLEST_CELL: usize = 6;
const WIDEST_SPACING: usize = 2;
const WIDEST_MARGIN: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Division {
    pub(super) count: usize,
    pub(super) cell: usize,
    pub(super) margin: usize,
    pub(super) spacing: usize,
    /// From 0, if as much ink crosses the seams as any other line, to 1 if none does.
    pub(super) clearance: f32,
    /// How much the colours change at the seams, from 0 to 1.
    pub(super) sharpness: f32,
    /// The same within the cells, where they change most.
    pub(super) detail: f32,
}

impl Division {
    /// A single cell.
    pub(super) fn whole(cell: usize) -> Self {
        Self { count: 1, cell, clearance: 1.0, ..Self::default() }
    }

    pub(super) fn step(&self) -> usize {
        self.cell + self.spacing
    }

    pub(super) fn start(&self, index: usize) -> usize {
        self.margin + index * self.step()
    }

    /// From the start of the first cell to the end of the last.
    pub(super) fn length(&self) -> usize {
        self.count * self.step() - self.spacing
    }

    /// How many times more the colours change at the seams than at any other place in the cells.
    pub(super) fn contrast(&self) -> f32 {
        self.sharpness / self.detail.max(0.02)
    }

    fn seams(&self) -> impl Iterator<Item = usize> {
        (1..self.count).map(|index| self.start(index))
    }

    /// A sheet may end in spare cells, and an effect may start with an empty frame.
    pub(super) fn is_filled(&self, lines: &[Line]) -> bool {
        let has_ink = |&index: &usize| {
            lines[self.start(index)..][..self.cell].iter().any(|line| line.ink > 0)
        };
        let filled: Vec<usize> = (0..self.count).filter(has_ink).collect();
        let [first, .., last] = filled[..] else { return false };
        first <= 1 && last - first + 1 == filled.len() && filled.len() * 4 >= self.count * 3
    }

    /// Spacing shows only where the gaps are empty and ink reaches them.
    fn has_gaps(&self, lines: &[Line]) -> bool {
        let is_empty =
            |seam: usize| lines[seam - self.spacing..seam].iter().all(|gap| gap.ink == 0);
        let is_reached =
            |&seam: &usize| lines[seam].ink > 0 && lines[seam - self.spacing - 1].ink > 0;
        self.seams().all(is_empty) && self.seams().filter(is_reached).count() * 2 >= self.count
    }

    pub(super) fn measure(mut self, lines: &[Line]) -> Self {
        let usual = mean(lines.iter().filter(|line| line.ink > 0).map(|line| line.ink as f32));
        self.clearance = 1.0 - mean(self.seams().map(|seam| lines[seam].crossing as f32)) / usual;
        let at_seams = mean(self.seams().map(|seam| lines[seam].change));
        // The lines next to a seam are left out, because an outline makes them change too.
        let elsewhere = (2..self.cell - 1)
            .map(|offset| {
                mean((0..self.count).map(|index| lines[self.start(index) + offset].change))
            })
            .fold(0.0, f32::max);
        (self.sharpness, self.detail) = (at_seams / usual, elsewhere / usual);
        self
    }
}

/// Every division of the columns, with every one of the rows that has the same gaps.
pub(super) fn pairs(lines: &[Vec<Line>; 2]) -> Vec<[Division; 2]> {
    let [across, down] = lines.each_ref().map(|lines| divisions(lines));
    let mut pairs = Vec::new();
    for columns in across {
        let gaps = (columns.margin, columns.spacing);
        let rows = down.iter().filter(|rows| (rows.margin, rows.spacing) == gaps);
        pairs.extend(rows.map(|&rows| [columns, rows]));
    }
    // Most sprites have an empty rim, so a margin takes several seams in a row that no ink crosses.
    pairs.retain(|[columns, rows]| {
        let is_clear = columns.clearance.min(rows.clearance) > 0.9;
        columns.margin == 0 || (is_clear && columns.count.max(rows.count) > 2)
    });
    pairs
}

/// Every division that fills `lines` with cells that hold ink, the one into a single cell included.
fn divisions(lines: &[Line]) -> Vec<Division> {
    let is_clear = |(first, last): &(&Line, &Line)| !first.is_visible && !last.is_visible;
    let rim = lines.iter().zip(lines.iter().rev()).take(lines.len() / 4).take_while(is_clear);
    let mut divisions = Vec::new();
    for margin in 0..=rim.count().min(WIDEST_MARGIN) {
        // Spacing of twice the margin is the same as larger cells with neither.
        for spacing in (0..=WIDEST_SPACING).filter(|&gap| gap == 0 || gap != 2 * margin) {
            let whole = Division { margin, spacing, ..Division::whole(lines.len() - 2 * margin) };
            divisions.push(whole);
            let length = whole.step();
            let counts = 2..=length / (SMALLEST_CELL + spacing);
            for count in counts.filter(|&count| length.is_multiple_of(count)) {
                let division = Division { count, cell: length / count - spacing, ..whole };
                if division.is_filled(lines) && (spacing == 0 || division.has_gaps(lines)) {
                    divisions.push(division.measure(lines));
                }
            }
        }
    }
    divisions
}

/// Zero if there are no values.
pub(super) fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}
