//! Playing a tournament: each worker thread takes the next game from the scoreboard, referees it and hands it back.

mod adjudication;
mod clock;
mod engine_cache;
mod launcher;
mod referee;
mod schedule;
mod scoreboard;
mod workers;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;

pub(super) use engine_cache::EngineCache;
pub(super) use launcher::EngineLauncher;
pub(super) use referee::Referee;
pub(super) use schedule::ScheduledGame;
pub(crate) use schedule::Shard;
use scoreboard::Scoreboard;
pub(super) use workers::{Ticker, Workers};

use super::openings::Book;
use super::progress::Progress;
use super::report::Report;
use super::settings::Tournament;
use super::store::{Build, Directory, GameFiles, Manifest};
use super::tally::Tally;
use super::wording::{counted, display_path};
use crate::system::{say, warn};

pub(super) const SYNC_INTERVAL: Duration = Duration::from_secs(1);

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
        let unlike =
            || format!("{} holds games that are unlike these, so choose another --out", display_path(&options.out));
        earlier.require_same_conditions(&manifest).with_context(unlike)?;
        manifest.merge(earlier, options.allow_rebuilt).with_context(unlike)?;
    }
    let referee = Referee::new(tournament, &manifest.openings)?;
    let workers = Workers::new(tournament)?;
    let launcher = EngineLauncher::new(tournament, builds, &directory, options, workers.cancel_flag());
    launcher.preflight(&workers)?;

    let mut tally = Tally::new(Some(tournament.rules), manifest.names());
    let files = directory.open_games(&mut tally, &entry_list)?;
    manifest.write(&options.out)?;
    let scoreboard = Scoreboard::new(tournament, options.shard, tally);
    say(format_args!("{}: {} in {}", tournament.rules.variant(), scoreboard.summary(), display_path(&options.out)));

    let scoreboard = Mutex::new(scoreboard);
    let played = play(&workers, &launcher, &referee, &scoreboard, &files).and(files.sync());
    let tally = scoreboard.into_inner().unwrap_or_else(PoisonError::into_inner).into_tally();
    let report = Report::new(&tally, &[], tournament.sprt);
    Ok((report, played.context("the run is not finished, and the same command resumes it")))
}

fn play(
    workers: &Workers,
    launcher: &EngineLauncher,
    referee: &Referee,
    scoreboard: &Mutex<Scoreboard>,
    files: &GameFiles,
) -> anyhow::Result<()> {
    let scoreboard = || scoreboard.lock().unwrap_or_else(PoisonError::into_inner);
    let total = scoreboard().total;
    let progress = Progress::new(total, "games", scoreboard().status());
    let work = |core| {
        let mut engine_cache = EngineCache::new(launcher, core);
        let next = || scoreboard().next_game();
        while let Some(scheduled) = next() {
            let game = referee.play(scheduled, [&[], &[]], &mut engine_cache)?;
            let (line, pgn) = (serde_json::to_string(&game)? + "\n", game.to_pgn()?);
            let mut scoreboard = scoreboard();
            files.append(line.as_bytes(), pgn.as_bytes())?;
            scoreboard.record(&game)?;
            if scoreboard.is_decided() {
                workers.cancel();
            }
            drop(scoreboard);
            progress.announce_forfeit(&game);
        }
        Ok(())
    };
    let mut syncs = Ticker::new(SYNC_INTERVAL);
    let watch = || {
        let status = scoreboard().status();
        progress.show(status);
        syncs.if_due(|| files.sync())
    };
    let played = workers.run(work, watch);
    progress.finish(scoreboard().status());
    played
}
