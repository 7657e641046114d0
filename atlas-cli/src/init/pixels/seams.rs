//! The ways to divide one axis of an image evenly, and how well each one's seams show.

use super::ink::Line;

const SMALLEST_CELL: usize = 6;
const WIDEST_SPACING: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Division {
    pub(super) count: usize,
    pub(super) cell: usize,
    pub(super) spacing: usize,
    /// From 0, if as much ink crosses the seams as any other line, to 1 if none does.
    pub(super) clearance: f32,
    /// How many times more the colours change at the seams than at any other place in the cells.
    pub(super) contrast: f32,
}

impl Division {
    pub(super) fn start(&self, index: usize) -> usize {
        index * (self.cell + self.spacing)
    }

    fn seams(&self) -> impl Iterator<Item = usize> {
        (1..self.count).map(|index| self.start(index))
    }

    /// A sheet may end in spare cells, and an effect may start with an empty frame.
    fn is_filled(&self, lines: &[Line]) -> bool {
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

    fn measure(mut self, lines: &[Line]) -> Self {
        let usual = mean(lines.iter().filter(|line| line.ink > 0).map(|line| line.ink as f32));
        self.clearance = 1.0 - mean(self.seams().map(|seam| lines[seam].crossing as f32)) / usual;
        let at_seams = mean(self.seams().map(|seam| lines[seam].change));
        // The lines next to a seam are left out, because an outline makes them change too.
        let elsewhere = (2..self.cell - 1)
            .map(|offset| {
                mean((0..self.count).map(|index| lines[self.start(index) + offset].change))
            })
            .fold(usual * 0.02, f32::max);
        self.contrast = at_seams / elsewhere;
        self
    }
}

/// Every division of `lines` into cells that hold ink, the one into a single cell included.
pub(super) fn divisions(lines: &[Line]) -> Vec<Division> {
    let mut divisions = Vec::new();
    for spacing in 0..=WIDEST_SPACING {
        let whole =
            Division { count: 1, cell: lines.len(), spacing, clearance: 1.0, contrast: 0.0 };
        divisions.push(whole);
        let length = lines.len() + spacing;
        for count in (2..=length / (SMALLEST_CELL + spacing)).filter(|&n| length.is_multiple_of(n))
        {
            let division = Division { count, cell: length / count - spacing, ..whole };
            if division.is_filled(lines) && (spacing == 0 || division.has_gaps(lines)) {
                divisions.push(division.measure(lines));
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
