//! Times contenders in turn, so that whatever else the machine does hits them all alike.

use std::time::Instant;

/// The least seconds that each contender takes in `rounds`. Disturbances only ever add time.
pub fn race<const N: usize>(
    rounds: usize,
    mut contenders: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    let mut least = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (contender, least) in contenders.iter_mut().zip(&mut least) {
            // A game repeats its frame, so each also runs in the caches that it left itself.
            *least = least.min(contender()).min(contender());
        }
    }
    least
}

/// The seconds that `work` takes.
pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let seconds = start.elapsed().as_secs_f64();
    drop(result);
    seconds
}

/// The geometric mean.
pub fn mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// The processor time of the processes that `work` runs and waits for, and its result.
pub fn of_children<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let before = children_seconds();
    let result = work();
    (children_seconds() - before, result)
}

fn children_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("Linux");
    let (_, after_name) = stat.rsplit_once(") ").expect("a name in brackets");
    // `cutime` and `cstime` are fields 16 and 17, and the name is field 2. They count hundredths.
    let ticks = after_name.split(' ').skip(13).take(2);
    ticks.map(|ticks| ticks.parse::<f64>().expect("a number")).sum::<f64>() / 100.0
}

/// Prints a line for the benchmark `calls` to sort: what was timed, beside what, through which
/// interface, and its ratios for few things and for many.
pub fn print_ratios([call, against, through]: [&str; 3], [few, many]: [f64; 2]) {
    println!("| {call} | {against} | {through} | {few:.1}x | {many:.1}x |");
}
