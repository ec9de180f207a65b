//! Playing a tournament: each worker thread takes the next game from the ledger, referees it and hands it back.

mod adjudication;
mod clock;
mod ledger;
mod progress;
mod referee;
mod roster;
mod schedule;
mod workers;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;

use ledger::Ledger;
use progress::Progress;
use referee::Referee;
use roster::{Roster, Seats};
pub(crate) use schedule::Shard;
use workers::Workers;

use super::openings::Book;
use super::report::Report;
use super::settings::Tournament;
use super::store::{Build, Directory, GameFiles, Manifest};
use super::tally::Tally;
use super::text::{counted, shown};
use crate::system::{say, warn};

const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct RunOptions {
    pub out: PathBuf,
    pub shard: Option<Shard>,
    pub allow_rebuilt: bool,
    /// Log all that is said to and by the engines.
    pub debug: bool,
}

/// Plays the games that the directory lacks. Once play has begun there is a report, even if play was cut short.
pub(crate) fn run(tournament: &Tournament, options: &RunOptions) -> anyhow::Result<(Report, anyhow::Result<()>)> {
    let book = Book::load(&tournament.openings, tournament.rules, tournament.rounds)?;
    if book.len() < tournament.rounds as usize {
        let (openings, rounds) = (counted(book.len() as u64, "distinct opening"), tournament.rounds);
        warn(format_args!("only {openings} for {rounds} rounds; a pair that replays an earlier one will not count"));
    }
    let directory = Directory::lock(&options.out)?;
    let builds: Vec<Build> = tournament.entrants.iter().map(Build::of).collect();
    let mut manifest = Manifest::new(tournament, &builds, book);
    let earlier = directory.earlier_run()?;
    let entry_list = earlier.as_ref().unwrap_or(&manifest).entry_list();
    if let Some(earlier) = earlier {
        let unlike = || format!("{} holds games that are unlike these, so choose another --out", shown(&options.out));
        earlier.require_same_conditions(&manifest).with_context(unlike)?;
        manifest.absorb(earlier, options.allow_rebuilt).with_context(unlike)?;
    }
    let referee = Referee::new(tournament, &manifest.openings)?;
    let workers = Workers::new(tournament)?;
    let roster = Roster::new(tournament, builds, &directory, options, workers.cancel_flag());
    roster.try_out(&workers)?;

    let mut tally = Tally::new(Some(tournament.rules), manifest.names());
    let files = directory.open_games(&mut tally, &entry_list)?;
    manifest.write(&options.out)?;
    let ledger = Ledger::new(tournament, options.shard, tally);
    say(format_args!("{}: {} in {}", tournament.rules.variant(), ledger.outlook(), shown(&options.out)));

    let ledger = Mutex::new(ledger);
    let played = play(&workers, &roster, &referee, &ledger, &files).and(files.sync());
    let tally = ledger.into_inner().unwrap_or_else(PoisonError::into_inner).into_tally();
    let report = Report::new(&tally, &[], tournament.sprt);
    Ok((report, played.context("the run is not finished, and the same command resumes it")))
}

fn play(
    workers: &Workers,
    roster: &Roster,
    referee: &Referee,
    ledger: &Mutex<Ledger>,
    files: &GameFiles,
) -> anyhow::Result<()> {
    let ledger = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
    let progress = Progress::new(&ledger());
    let work = |core| {
        let mut seats = Seats::new(roster, core);
        let next = || ledger().next_fixture();
        while let Some(fixture) = next() {
            let game = referee.play(fixture, &mut seats)?;
            let (line, pgn) = (serde_json::to_string(&game)? + "\n", game.to_pgn()?);
            let mut ledger = ledger();
            ledger.record(&game, || files.append(line.as_bytes(), pgn.as_bytes()))?;
            if ledger.is_decided() {
                workers.dismiss();
            }
            drop(ledger);
            progress.tell_of_forfeit(&game);
        }
        Ok(())
    };
    let mut synced = Instant::now();
    let watch = || {
        let status = ledger().status();
        progress.show(status);
        if synced.elapsed() > SYNC_INTERVAL {
            files.sync()?;
            synced = Instant::now();
        }
        Ok(())
    };
    let played = workers.run(work, watch);
    progress.finish(ledger().status());
    played
}
