//! Times a call and its neighbour through one interface.

use std::cell::RefCell;

use atlas_runtime::Batch;
use atlas_tests::bench::{print_ratios, race, time};

/// Calls, tiles, points or characters in a measurement. Each is a multiple of a line's 54 characters.
const COUNTS: [usize; 2] = [108, 10_800];
const ROUNDS: usize = 15;

pub(crate) type Fill<'a> = &'a dyn Fn(&mut Batch);
/// Fills an empty batch, and sends it.
pub(crate) type Interface<'a> = &'a mut dyn FnMut(&mut Batch, Fill<'_>);

pub(crate) struct Table<'a> {
    pub(crate) count: usize,
    interface: RefCell<Interface<'a>>,
    pub(crate) rows: Vec<([String; 2], f64)>,
}

/// Prints the ratios of the calls that `add` adds.
pub(crate) fn print(through: &str, interface: Interface<'_>, add: impl Fn(&mut Table<'_>)) {
    let mut table = Table { count: 0, interface: RefCell::new(interface), rows: Vec::new() };
    let [few, many] = COUNTS.map(|count| {
        table.count = count;
        add(&mut table);
        std::mem::take(&mut table.rows)
    });
    for (([call, against], few), (_, many)) in few.into_iter().zip(many) {
        print_ratios([&call, &against, through], [few, many]);
    }
}

impl Table<'_> {
    pub(crate) fn add(&mut self, call: &str, fill: Fill<'_>, against: &str, neighbor: Fill<'_>) {
        let interface = &self.interface;
        let [mut ours, mut plain] = [fill, neighbor].map(|fill| {
            let mut batch = Batch::new();
            move || {
                batch.clear();
                time(|| interface.borrow_mut()(&mut batch, fill))
            }
        });
        let [ours, plain] = race(ROUNDS, [&mut ours, &mut plain]);
        self.rows.push(([call, against].map(str::to_owned), ours / plain));
    }

    /// As many characters as it counts, if `word` has nine.
    pub(crate) fn lines(&self, word: &str) -> String {
        format!("{}\n", word.repeat(6)).repeat(self.count / 54)
    }
}
