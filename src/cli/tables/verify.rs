//! `qirkat tables verify`.

use std::io::{self, Write};

use indicatif::HumanCount;

use super::Choice;
use super::progress::Meter;
use crate::system::catch_interrupts;
use crate::tables::tools::Coverage;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Check every entry, which proves the tables right but takes far longer than building them
    #[arg(long, conflicts_with_all = ["sample", "seed"])]
    full: bool,
    /// How many entries of each table to check, chosen at random
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    sample: usize,
    /// Picks the sample
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let tables = args.choice.open()?;
    catch_interrupts()?;
    let coverage = if args.full { Coverage::Full } else { Coverage::Sample { entries: args.sample, seed: args.seed } };
    let (checked, all) = (tables.entries_to_verify(coverage)?, tables.entries_to_verify(Coverage::Full)?);
    let meter = Meter::new(checked)?;
    tables.verify(coverage, &|entries| meter.advance(entries))?;
    drop(meter);
    let mut out = io::stdout().lock();
    writeln!(out, "The checksums of all tables of up to {} men are right.", tables.most_men())?;
    if checked == all {
        writeln!(
            out,
            "All {} entries follow from their moves, and every forced result has a falling distance.",
            HumanCount(all)
        )?;
    } else {
        writeln!(
            out,
            "{} of {} entries were checked, and follow from their moves.",
            HumanCount(checked),
            HumanCount(all)
        )?;
    }
    Ok(())
}
