//! `qirkat tables speed`, which the benchmarks use to time what the library keeps to itself.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::ensure;

use super::Choice;

const POSITIONS: usize = 200_000;
const ROUNDS: usize = 5;

pub(super) fn run(choice: &Choice) -> anyhow::Result<()> {
    let started = Instant::now();
    let tables = choice.open()?;
    let opening = started.elapsed();
    let positions = tables.sample(POSITIONS)?;
    let mut nanoseconds = Vec::new();
    for _ in 0..=ROUNDS {
        let started = Instant::now();
        let answered = positions.iter().filter_map(|&men| tables.probe(black_box(men).into(), 0)).count();
        nanoseconds.push(started.elapsed().as_nanos() / positions.len() as u128);
        ensure!(answered == positions.len(), "only {answered} of {} probes were answered", positions.len());
    }
    let cold = nanoseconds.remove(0);
    nanoseconds.sort_unstable();
    let (men, milliseconds, warm) = (tables.most_men(), opening.as_secs_f64() * 1e3, nanoseconds[ROUNDS / 2]);
    writeln!(io::stdout(), "up to {men} men: open {milliseconds:.1} ms, first probe {cold} ns, warm probe {warm} ns")?;
    Ok(())
}
