//! `qirkat book show`.

use std::io::{self, Write};

use anyhow::Result;

use super::files::Place;
use crate::system::say;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    place: Place,
    /// Write one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (book, game) = args.place.open()?;
    let (listing, mut out) = (book.listing(game.position()), io::stdout().lock());
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&listing)?)?);
    } else if listing.moves.is_empty() {
        say(format_args!("The book has no move in {}", game.position()));
        return Ok(());
    }
    let mut rows = vec![["move", "games", "wins", "draws", "losses", "score", "depth", "mark"].map(str::to_owned)];
    for one in &listing.moves {
        let name = one.mirror.as_ref().map_or_else(|| one.name.clone(), |mirror| format!("{}={mirror}", one.name));
        let [games, wins, draws, losses] = one.results.counts().map(|count| count.to_string());
        let [score, depth] = [one.score.map(|score| format!("{score:+}")), one.depth.map(|depth| depth.to_string())]
            .map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
        rows.push([name, games, wins, draws, losses, score, depth, one.mark.to_string()]);
    }
    let width = rows.iter().map(|[name, ..]| name.len()).max().unwrap_or(0);
    for [name, games, wins, draws, losses, score, depth, mark] in rows {
        writeln!(out, "{name:width$} {games:>7} {wins:>7} {draws:>7} {losses:>7} {score:>6} {depth:>5}  {mark}")?;
    }
    Ok(())
}
