//! Finds the order of depths.
//!
//! A stable radix sort of 16-bit grades orders nearly all, several times as fast as comparing them.
//! Only those of one grade are then compared.

use std::mem;

/// The quads from this one up to the next mark share a depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) first_quad: u32,
    pub(super) depth: f32,
}

/// It keeps its memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Sorter {
    order: Vec<u32>,
    spare: Vec<u32>,
    grades: Vec<u16>,
}

impl Sorter {
    /// The indices of the marks that were sorted last, by depth. Equal depths keep their order.
    pub(super) fn order(&self) -> impl Iterator<Item = usize> {
        self.order.iter().map(|&index| index as usize)
    }

    pub(super) fn sort(&mut self, marks: &[Mark]) {
        const FEW: usize = 32;
        let by_depth = |first: &u32, second: &u32| {
            // The sum makes both zeros equal.
            let depth = |&index: &u32| marks[index as usize].depth + 0.0;
            depth(first).total_cmp(&depth(second)).then(first.cmp(second))
        };
        let Self { order, spare, grades } = self;
        order.clear();
        order.extend(0..marks.len() as u32);
        if marks.len() < FEW {
            return order.sort_unstable_by(by_depth);
        }
        let grade = grader(marks);
        grades.clear();
        grades.extend(marks.iter().map(|mark| grade(mark.depth)));
        let (grades, mut places) = (&grades[..], [[0_u32; 256]; 2]);
        for [low, high] in grades.iter().map(|grade| grade.to_le_bytes()) {
            places[0][usize::from(low)] += 1;
            places[1][usize::from(high)] += 1;
        }
        spare.resize(marks.len(), 0);
        for (digit, places) in places.iter_mut().enumerate() {
            let mut total = 0;
            for place in places.iter_mut() {
                total += mem::replace(place, total);
            }
            let sorted = &mut spare[..];
            for &index in &*order {
                let place = &mut places[usize::from(grades[index as usize].to_le_bytes()[digit])];
                sorted[*place as usize] = index;
                *place += 1;
            }
            mem::swap(order, spare);
        }
        for alike in order.chunk_by_mut(|&a, &b| grades[a as usize] == grades[b as usize]) {
            if alike.len() > 1 {
                alike.sort_unstable_by(by_depth);
            }
        }
    }
}

/// A function that never falls as the depth rises, and spreads these depths over its range.
fn grader(marks: &[Mark]) -> impl Fn(f32) -> u16 {
    // A few tell the range well enough, since those beyond it only share a grade.
    let few = marks.iter().step_by(marks.len() / 128 + 1).map(|mark| mark.depth);
    let [least, most] = few
        .filter(|depth| depth.is_finite())
        .fold([f32::MAX, f32::MIN], |[least, most], it| [least.min(it), most.max(it)]);
    let scale = (49_152.0 / (most - least)).clamp(f32::MIN_POSITIVE, f32::MAX);
    move |depth| {
        let grade = (depth - least) * scale + 8192.0;
        // As in `total_cmp`, what is no number lies at the end that its sign says.
        let grade = if depth.is_nan() { f32::INFINITY.copysign(depth) } else { grade };
        (grade.clamp(0.0, 65_535.0) + (1 << 23) as f32).to_bits() as u16
    }
}
