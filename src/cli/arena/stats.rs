//! `qirkat arena stats`.

use serde::Serialize;

use super::output::{print, print_json};
use super::sprt_flags::SprtFlags;
use super::values::numbers;
use crate::arena::{Counts, Estimate, counts_as_text};
use crate::record::Version;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("counts").required(true))]
pub(super) struct Args {
    /// Wins, draws and losses
    #[arg(long, group = "counts", value_name = "W,D,L", value_parser = numbers::<u64, 3>)]
    wdl: Option<[u64; 3]>,
    /// Pairs of games, from two losses to two wins; DD includes a win with a loss
    #[arg(long, group = "counts", value_name = "LL,LD,DD,WD,WW", value_parser = numbers::<u64, 5>)]
    pairs: Option<[u64; 5]>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sprt: SprtFlags,
}

#[derive(Serialize)]
struct Statistics {
    version: Version<1>,
    #[serde(flatten)]
    estimate: Estimate,
    llr: Option<f64>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let games = args.wdl.map(|[wins, draws, losses]| Counts::Games([losses, draws, wins]));
    let (counts, sprt) = (games.unwrap_or(Counts::Pairs(args.pairs.unwrap_or_default())), args.sprt.test()?);
    if args.json {
        print_json(&Statistics {
            version: Version,
            estimate: Estimate::of(counts),
            llr: sprt.map(|test| test.llr(counts)),
        })
    } else {
        print(counts_as_text(counts, sprt))
    }
}
