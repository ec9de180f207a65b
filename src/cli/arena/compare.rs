//! `qirkat arena compare`.

use std::path::PathBuf;

use super::output::{print, print_json};
use crate::arena::Comparison;

const EXAMPLES: &str = "Examples:
  qirkat arena compare results/huffing results/plain
  qirkat arena run tournaments/rules.toml && qirkat arena compare results/rules --html > rules.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The tournaments' directories, or a folder that holds them
    #[arg(value_name = "DIR", required = true)]
    directories: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a page with plots that needs no other file
    #[arg(long, conflicts_with = "json")]
    html: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let comparison = Comparison::read(&args.directories)?;
    match (args.json, args.html) {
        (true, _) => print_json(&comparison),
        (_, true) => print(comparison.to_html()),
        _ => print(comparison),
    }
}
