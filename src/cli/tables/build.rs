//! `qirkat tables build`.

use indicatif::{DecimalBytes, HumanCount};

use super::progress::{Meter, tell};
use super::{Choice, gigabytes};
use crate::system::{Escaped, catch_interrupts};
use crate::tables::tools::{Build, Progress, ToolError};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    choice: Choice,
    /// The most men on the board, of both sides together; 24 is the whole of alquerque
    #[arg(long, value_parser = clap::value_parser!(u32).range(2..=24))]
    men: u32,
    /// The most memory to spend on speed, in GB; less is taken if less is free
    #[arg(long, value_name = "GB", default_value = "12", value_parser = gigabytes)]
    memory: u64,
    /// Only say what the build would need
    #[arg(long)]
    dry_run: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let rules = args.choice.rules()?;
    catch_interrupts()?;
    let build = Build::plan(&args.choice.directory()?, &rules, args.men, args.memory)?;
    let lock = (!args.dry_run).then(|| build.lock_folder()).transpose()?;
    let (tables, folder) = (build.tables().count(), Escaped(&build.folder().to_string_lossy()).to_string());
    for bad_file in &build.bad_files {
        tell(&format!("warning: {bad_file}"));
    }
    if tables == 0 {
        tell(&format!("All tables of up to {} men are already in {folder}", args.men));
        return Ok(());
    }
    tell(&format!("To build in {folder}: {tables} tables, {} positions", HumanCount(build.positions())));
    tell(&format!(
        "This needs about {} of disk and {} of memory",
        DecimalBytes(build.disk()),
        DecimalBytes(build.memory())
    ));
    let Some(lock) = lock else { return Ok(()) };
    let meter = Meter::new(build.effort())?;
    let finished = build.run(lock, &|progress| match progress {
        Progress::Advanced(effort) => meter.advance(effort),
        Progress::Written(material) => meter.passed(&format!("Wrote {material}")),
    });
    let seconds = meter.elapsed().as_secs_f64();
    drop(meter);
    if matches!(finished, Err(ToolError::Interrupted(_))) {
        tell("The same command goes on from the last finished table");
    }
    finished?;
    tell(&format!("Built {tables} tables in {seconds:.1} s"));
    Ok(())
}
