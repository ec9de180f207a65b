//! `qirkat tables prove`.

use std::io::{self, Write};

use indicatif::HumanCount;

use super::Choice;
use super::probe::Setup;
use super::progress::tell;
use crate::game::Position;
use crate::system::catch_interrupts;
use crate::tables::tools::Proof;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    setup: Setup,
    /// Give up after this many positions outside the tables; each takes about 200 bytes
    #[arg(long, value_name = "N", default_value_t = 20_000_000)]
    positions: u32,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (game, tables) = (args.setup.game(&args.choice)?, args.choice.open()?);
    catch_interrupts()?;
    let (position, mut proof) = (game.position(), Proof::new(&tables, args.positions as usize)?);
    let proven = print_values(position, &mut proof);
    // A bad file may be the very reason why the proof gave up.
    if let Some(fault) = tables.take_fault() {
        tell(&format!("warning: {fault}"));
    }
    proven?;
    let (positions, plies) = (HumanCount(proof.positions() as u64), proof.longest_distance());
    tell(&format!(
        "Searched {positions} positions outside the tables. These values hold for any QuietLimit from {}",
        plies.saturating_add(position.quiet_plies())
    ));
    Ok(())
}

fn print_values(position: &Position, proof: &mut Proof) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "fen\t{position}\nvalue\t{}", proof.value(position.men())?)?;
    for (name, played) in position.named_moves() {
        writeln!(out, "move\t{name}\t{}", -proof.value(position.men().after(played))?)?;
    }
    Ok(())
}
