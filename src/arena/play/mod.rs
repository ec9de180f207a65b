//! Playing a tournament: each worker thread takes the next game from the scoreboard, referees it and hands it back.

mod adjudication;
mod clock;
mod engine_cache;
mod launcher;
mod matching;
mod player;
mod referee;
mod resumption;
mod run_options;
mod schedule;
mod scoreboard;
mod seeds;
mod shared_test;
mod swiss;
mod workers;

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, bail, ensure};

pub(super) use adjudication::Adjudicator;
pub(super) use engine_cache::EngineCache;
pub(super) use launcher::EngineLauncher;
use launcher::Unfit;
pub(super) use referee::Referee;
use resumption::Resumption;
pub(crate) use run_options::RunOptions;
pub(super) use schedule::ScheduledGame;
pub(crate) use schedule::Shard;
use scoreboard::{Next, Scoreboard};
use shared_test::SharedTest;
use swiss::Swiss;
use workers::WATCH_INTERVAL;
pub(super) use workers::{Ticker, Workers};

use super::compare::Comparison;
use super::openings::Book;
use super::progress::Progress;
use super::report::Report;
use super::settings::{Entrant, Schedule, Tournament};
use super::store::{Build, Directory, GameFiles, Manifest, is_tournament};
use super::tally::Tally;
use super::wording::{counted, display_path};
use crate::system::{say, warn};

pub(super) const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// Plays the games that the directory lacks. Once play has begun there is a report, even if play was cut short.
pub(crate) fn run(tournament: &Tournament, options: &RunOptions) -> anyhow::Result<(Report, anyhow::Result<()>)> {
    let is_swiss = tournament.schedule == Schedule::Swiss;
    ensure!(!is_swiss || options.shard.is_none(), "a Swiss has no shards, since each round needs all the results");
    let book = load_book(tournament)?;
    let directory = Directory::lock(&options.out)?;
    let builds = Build::of_all(tournament);
    let mut manifest = Manifest::new(tournament, &builds, book);
    let resumption = Resumption::of(&directory, &mut manifest, options)?;
    let adjudicator = Adjudicator::new(tournament)?;
    let workers = Workers::new(tournament)?;
    let launcher = EngineLauncher::new(tournament, builds, &directory, options, workers.cancel_flag())?;
    let starters = starters(tournament, launcher.preflight(&workers, options.keep_going)?, options, &mut manifest)?;

    if !resumption.replaced.is_empty() {
        directory.set_aside(&resumption.replaced)?;
    }
    let mut tally = Tally::new(Some(&manifest))?;
    let files = directory.open_games(&mut tally, &resumption.entry_list)?;
    let swiss = is_swiss.then(|| Swiss::open(&options.out, &resumption, tournament.seed, &tally)).transpose()?;
    let scoreboard = Scoreboard::new(tournament, &starters, options.shard, swiss, tally);
    manifest.planned_games = Some(scoreboard.planned_games());
    manifest.shards = options.shard.map(|shard| shard.count);
    manifest.write(&options.out)?;
    say(format_args!("{}: {} in {}", tournament.rules.variant(), scoreboard.summary(), display_path(&options.out)));

    let (scoreboard, referee) = (Mutex::new(scoreboard), Referee::new(tournament, &manifest, adjudicator));
    let shared_test = SharedTest::of(tournament, &manifest, options)?;
    let mut played = play(&workers, &launcher, &referee, &scoreboard, shared_test, &files).and(files.sync());
    if played.is_ok() && manifest.end_replays() {
        played = manifest.write(&options.out);
    }
    let tally = scoreboard.into_inner().unwrap_or_else(PoisonError::into_inner).into_tally();
    let report = Report::new(&tally, &[], tournament.sprt);
    Ok((report, played.context("the run is not finished, and the same command resumes it")))
}

/// Plays each tournament into the directory of that name below `options.out`, and compares them.
pub(crate) fn run_study(tournaments: &[(String, Tournament)], options: &RunOptions) -> anyhow::Result<Comparison> {
    let out = display_path(&options.out);
    ensure!(!is_tournament(&options.out), "{out} holds a single tournament, so choose another --out");
    let directories = Vec::from_iter(tournaments.iter().map(|(folder, _)| options.out.join(folder)));
    for ((_, tournament), out) in tournaments.iter().zip(&directories) {
        run(tournament, &RunOptions { out: out.clone(), ..options.clone() })?.1?;
    }
    Comparison::read(&directories)
}

fn load_book(tournament: &Tournament) -> anyhow::Result<Book> {
    let book = Book::load(&tournament.openings, tournament.rules, tournament.rounds)?;
    let varies = |entrant: &Entrant| entrant.option("Variety").is_some_and(|variety| variety != "0");
    if book.len() < tournament.rounds as usize && !tournament.entrants.iter().any(varies) {
        let (openings, rounds) = (counted(book.len() as u64, "distinct opening"), tournament.rounds);
        warn(format_args!("only {openings} for {rounds} rounds; a pair that replays an earlier one will not count"));
    }
    Ok(book)
}

/// The engines that take part, if the run may go on without the `unfit` ones.
fn starters(
    tournament: &Tournament,
    unfit: Vec<Unfit>,
    options: &RunOptions,
    manifest: &mut Manifest,
) -> anyhow::Result<Vec<usize>> {
    let entered = tournament.entrants.len();
    let starters = Vec::from_iter((0..entered).filter(|&engine| unfit.iter().all(|unfit| unfit.engine != engine)));
    let is_playable = tournament.pairings().any(|pairing| pairing.iter().all(|engine| starters.contains(engine)));
    let may_go_on = unfit.is_empty() || options.keep_going && is_playable;
    if !may_go_on {
        let list: String = unfit.iter().map(|unfit| format!("\n  {unfit}")).collect();
        let advice = if is_playable { " (--keep-going plays without them)" } else { ", which leaves no game" };
        bail!("{} of the {entered} engines cannot play{advice}:{list}", unfit.len());
    }
    for unfit in unfit {
        warn(format_args!("{unfit}; the others play without it"));
        manifest.set_not_started(unfit.engine, unfit.failure, unfit.cause);
    }
    Ok(starters)
}

fn play(
    workers: &Workers,
    launcher: &EngineLauncher,
    referee: &Referee,
    scoreboard: &Mutex<Scoreboard>,
    shared_test: Option<SharedTest>,
    files: &GameFiles,
) -> anyhow::Result<()> {
    let scoreboard = || scoreboard.lock().unwrap_or_else(PoisonError::into_inner);
    let (total, game_ended) = (scoreboard().total(), Condvar::new());
    let progress = Progress::new(total, "games", scoreboard().status());
    let shared_test = shared_test.map(Mutex::new);
    // Says whether the shards have their verdict after the `update`, and if so ends the run.
    let update_shared_test = |update: &dyn Fn(&mut SharedTest) -> anyhow::Result<()>| {
        let Some(test) = &shared_test else { return Ok(false) };
        let mut test = test.lock().unwrap_or_else(PoisonError::into_inner);
        update(&mut test)?;
        if test.is_decided() {
            workers.cancel();
        }
        anyhow::Ok(test.is_decided())
    };
    let next = || {
        let mut scoreboard = scoreboard();
        while !workers.is_cancelled() {
            scoreboard = match scoreboard.next_game()? {
                Next::Play(scheduled) => return Ok(Some(scheduled)),
                Next::Wait => {
                    game_ended.wait_timeout(scoreboard, WATCH_INTERVAL).unwrap_or_else(PoisonError::into_inner).0
                }
                Next::Done => break,
            };
        }
        anyhow::Ok(None)
    };
    let work = |core| {
        let mut engine_cache = EngineCache::new(launcher, core);
        while let Some(scheduled) = next()? {
            let game = referee.play(scheduled, [&[], &[]], &mut engine_cache)?;
            let (line, pgn) = (serde_json::to_string(&game)? + "\n", game.record.to_pgn()?);
            let mut scoreboard = scoreboard();
            files.append(line.as_bytes(), pgn.as_bytes())?;
            scoreboard.record(&game.record)?;
            if scoreboard.is_decided() {
                workers.cancel();
            }
            drop(scoreboard);
            update_shared_test(&|test| test.record(&game.record))?;
            game_ended.notify_all();
            progress.announce_forfeit(&game.record);
        }
        Ok(())
    };
    let mut syncs = Ticker::new(SYNC_INTERVAL);
    let watch = || {
        let status = scoreboard().status();
        progress.show(status);
        syncs.if_due(|| files.sync().and_then(|()| update_shared_test(&|test| test.catch_up()).map(drop)))
    };
    update_shared_test(&|_| Ok(()))?;
    let played = workers.run(work, watch);
    progress.finish(scoreboard().status());
    if update_shared_test(&|_| Ok(()))? {
        say("the shards together have decided the SPRT; `arena report` on all of them gives the verdict");
    }
    played
}
