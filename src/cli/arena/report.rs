//! `qirkat arena report`.

use std::path::PathBuf;

use super::output::{print, print_json};
use super::sprt_flags::SprtFlags;
use crate::arena::{Report, ReportOptions};
use crate::system::warn;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A tournament's directory, or those of its shards
    #[arg(value_name = "DIR", required = true)]
    directories: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a page that needs no other file, with the cross table and plots
    #[arg(long, conflicts_with = "json")]
    html: bool,
    /// Print the standings for a spreadsheet
    #[arg(long, conflicts_with_all = ["json", "html"])]
    csv: bool,
    /// Write a site to this folder, with a page for each engine and every game on a board; it needs no server
    #[cfg(feature = "web")]
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["json", "html", "csv"])]
    site: Option<PathBuf>,
    /// Leave out this engine's games; may be repeated
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,
    /// Merge shards that were played by different builds of an engine
    #[arg(long)]
    allow_rebuilt: bool,
    #[command(flatten)]
    sprt: SprtFlags,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let options = ReportOptions { excluded: args.exclude, allow_rebuilt: args.allow_rebuilt, sprt: args.sprt.test()? };
    #[cfg(feature = "web")]
    if let Some(folder) = &args.site {
        crate::web::tournament::write_site(&args.directories, &options, folder)?;
        return print(format_args!("{}\n", folder.join("index.html").display()));
    }
    let report = Report::read(&args.directories, &options)?;
    report.warning().filter(|_| args.json || args.csv).inspect(|warning| warn(warning));
    match (args.json, args.html) {
        _ if args.csv => print(report.for_publishing().to_csv()),
        (true, _) => print_json(&report),
        (_, true) => print(report.for_publishing().to_html()),
        _ => print(report),
    }
}
