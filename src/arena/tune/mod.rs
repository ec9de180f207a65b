//! Tuning an engine's numeric options. In each iteration it plays a pair of games against itself, with every value
//! pushed one way on one side and the other way on the other, and the values then move towards the winner's.

mod files;
mod parameter;
mod spsa;
mod state;
mod summary;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;

use files::{PAGE, StoredSettings, TuneFiles};
use parameter::Parameter;
use spsa::{Spsa, Trial};
use state::{Iteration, TuneState};
use summary::Summary;

use super::openings::Book;
use super::play::{
    Adjudicator, EngineCache, EngineLauncher, Referee, RunOptions, SYNC_INTERVAL, ScheduledGame, Ticker, Workers,
};
use super::progress::Progress;
use super::settings::{Tournament, Tuning};
use super::store::{Build, Directory, Manifest};
use super::wording::{counted, display_path};
use crate::record::{GameRecord, GameResult, Version};
use crate::system::say;

const PAGE_INTERVAL: Duration = Duration::from_secs(10);

/// Plays the iterations that the directory lacks. Once play has begun there is a summary, even if it was cut short.
pub(crate) fn tune(tuning: &Tuning, options: &RunOptions) -> anyhow::Result<(Summary, anyhow::Result<()>)> {
    let tournament = &tuning.tournament;
    let book = Book::load(&tournament.openings, tournament.rules, tournament.rounds)?;
    let directory = Directory::lock(&options.out)?;
    let builds = Build::of_all(tournament);
    let manifest = Manifest::new(tournament, &builds, book);
    let workers = Workers::new(tournament)?;
    let launcher = EngineLauncher::new(tournament, builds, &directory, options, workers.cancel_flag())?;
    let identity = launcher.preflight_alone(&workers)?;

    let mut state = TuneState::new(Spsa::new(tuning.spsa, Parameter::all_of(tuning, &identity)?));
    let mut settings = StoredSettings::new(&state.spsa, manifest);
    let files = TuneFiles::open(options, &mut settings, &mut state)?;
    let referee = Referee::new(tournament, &settings.manifest, Adjudicator::new(tournament)?);
    let (iterations, page) = (counted(tournament.rounds.into(), "iteration"), display_path(&options.out.join(PAGE)));
    say(format_args!("{}: {} of {iterations} played, and plotted in {page}", tournament.rules.variant(), state.done));

    let progress = Progress::new(tournament.rounds.into(), "iterations", state.status());
    let run = Run { tournament, referee, files, progress, state: Mutex::new(state) };
    let played = run.play(&workers, &launcher);
    Ok((run.summary(), played.context("the run is not finished, and the same command resumes it")))
}

struct Run<'a> {
    tournament: &'a Tournament,
    referee: Referee<'a>,
    files: TuneFiles,
    progress: Progress,
    state: Mutex<TuneState>,
}

impl Run<'_> {
    fn state(&self) -> MutexGuard<'_, TuneState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn summary(&self) -> Summary {
        Summary::new(self.tournament, &self.state())
    }

    fn write_page(&self) {
        self.files.write_page(&self.summary().to_html());
    }

    fn play(&self, workers: &Workers, launcher: &EngineLauncher) -> anyhow::Result<()> {
        self.write_page();
        let work = |core| {
            let mut engine_cache = EngineCache::new(launcher, core);
            let next = || self.state().next_trial();
            while let Some(trial) = next() {
                let iteration = self.play_pair(trial, &mut engine_cache)?;
                // Under one lock, so that the file has the iterations in the order in which they were learned from.
                let mut state = self.state();
                self.files.iterations.append((serde_json::to_string(&iteration)? + "\n").as_bytes())?;
                state.add(&iteration)?;
            }
            Ok(())
        };
        let (mut syncs, mut pages) = (Ticker::new(SYNC_INTERVAL), Ticker::new(PAGE_INTERVAL));
        let watch = || {
            let status = self.state().status();
            self.progress.show(status);
            syncs.if_due(|| self.files.iterations.sync())?;
            pages.if_due(|| {
                self.write_page();
                Ok(())
            })
        };
        let played = workers.run(work, watch);
        self.progress.finish(self.state().status());
        self.write_page();
        played.and(self.files.iterations.sync())
    }

    fn play_pair(&self, trial: Trial, engine_cache: &mut EngineCache) -> anyhow::Result<Iteration> {
        let names: Vec<String> = self.state().spsa.parameters.iter().map(|parameter| parameter.name.clone()).collect();
        let options = |values: &[i64]| Vec::from_iter(names.iter().cloned().zip(values.iter().map(i64::to_string)));
        let (plus, minus) = (("plus", options(&trial.plus)), ("minus", options(&trial.minus)));
        let (mut results, mut forfeits) = ([GameResult::Draw; 2], 0);
        for (result, [white, black]) in results.iter_mut().zip([[&plus, &minus], [&minus, &plus]]) {
            let scheduled = ScheduledGame { round: trial.iteration, engines: [0, 0] };
            let game = self.referee.play(scheduled, [&white.1, &black.1], engine_cache)?.record;
            *result = game.result;
            forfeits += u8::from(game.reason.is_forfeit());
            self.progress.announce_forfeit(&GameRecord {
                white: white.0.to_owned(),
                black: black.0.to_owned(),
                ..game
            });
        }
        let [plus_white, plus_black] = results;
        Ok(Iteration { version: Version, trial, plus_white, plus_black, forfeits })
    }
}
