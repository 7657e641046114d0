//! Help for the optimiser.

/// Keeps a rare path out of its caller. Unlike a function's arguments, what a `move` closure captures
/// is stored only on that path, so the usual one keeps its values in registers.
#[inline(never)]
pub(crate) fn out_of_line(work: impl FnOnce()) {
    work();
}
