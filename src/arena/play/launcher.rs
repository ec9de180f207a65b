//! Starting the engines with their rules and options, and passing on what they complain of.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, ensure};

use super::run_options::RunOptions;
use super::seeds;
use super::workers::Workers;
use crate::arena::isolation::Isolation;
use crate::arena::settings::{Entrant, Tournament};
use crate::arena::store::{Build, Directory, Failure};
use crate::engine_process::{Client, Complaint, Fault, Identity, Launch, Unsupported};
use crate::game::RULE_OPTIONS;
use crate::system::{Escaped, Quoted, warn};

/// An engine that complains of something new at every move must not fill the terminal.
const MOST_COMPLAINTS_SHOWN: usize = 20;

const PONDER: &str = "Ponder";

/// An engine that cannot play at all.
#[derive(Debug, thiserror::Error)]
#[error("{title} {cause}")]
pub(in crate::arena) struct Unfit {
    pub engine: usize,
    title: String,
    pub failure: Failure,
    /// In words that follow its name.
    pub cause: String,
}

/// Names and values, in the order in which they are sent.
pub(super) type OptionValues = [(String, String)];

pub(in crate::arena) struct EngineLauncher<'a> {
    tournament: &'a Tournament,
    /// For each engine, or else what keeps it from being started at all.
    launches: Vec<Result<Launch, String>>,
    builds: Vec<Build>,
    allow_rebuilt: bool,
    started: AtomicUsize,
    /// For each engine, the errors and warnings that the user has already been shown.
    complaints_shown: Mutex<Vec<HashSet<String>>>,
}

impl<'a> EngineLauncher<'a> {
    pub fn new(
        tournament: &'a Tournament,
        builds: Vec<Build>,
        directory: &Directory,
        options: &RunOptions,
        cancel: &Arc<AtomicBool>,
    ) -> anyhow::Result<Self> {
        let isolation = Isolation::new(tournament, &options.out, &directory.working_copies())?;
        let debug_log = options.debug.then(|| directory.debug_log());
        let launch_of = |(number, entrant): (usize, &Entrant)| {
            entrant.obstacle.clone().map_or(Ok(()), Err)?;
            let mut launch = isolation.launch_of(number, entrant).map_err(|error| format!("{error:#}"))?;
            if let Some(mib) = entrant.settings.memory {
                // Java would size its heap by the machine. The other half is for its code and threads.
                launch.add_java_option(&format!("-Xmx{}m -XX:ParallelGCThreads=2", mib.get() / 2));
            }
            Ok(Launch {
                timeout: tournament.refereeing.timeout(),
                stderr: Some(directory.stderr_log(number, &entrant.name)),
                debug_log: debug_log.clone().map(|log| (entrant.name.clone(), log)),
                cancel: Arc::clone(cancel),
                ..launch
            })
        };
        let launches = tournament.entrants.iter().enumerate().map(launch_of).collect();
        let (allow_rebuilt, started) = (options.allow_rebuilt, AtomicUsize::new(0));
        let complaints_shown = Mutex::new(vec![HashSet::new(); tournament.entrants.len()]);
        Ok(Self { tournament, launches, builds, allow_rebuilt, started, complaints_shown })
    }

    /// Starts each engine once, to find before the first game whatever would spoil all of its games.
    /// One that only fails to answer is left to forfeit its games, unless it `must_answer`.
    pub fn preflight(&self, workers: &Workers, must_answer: bool) -> anyhow::Result<Vec<Unfit>> {
        let (next, failures) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let work = |core| {
            while let engine = next.fetch_add(1, Ordering::Relaxed)
                && engine < self.launches.len()
            {
                if let Err(error) = self.preflight_engine(engine, core, must_answer) {
                    let unfit: Unfit = error.downcast()?;
                    failures.lock().unwrap_or_else(PoisonError::into_inner).push(unfit);
                }
            }
            Ok(())
        };
        workers.run(work, || Ok(()))?;
        let mut failures = failures.into_inner().unwrap_or_else(PoisonError::into_inner);
        failures.sort_by_key(|unfit| unfit.engine);
        Ok(failures)
    }

    /// The same for a run with one engine. Returns what it said of itself.
    pub fn preflight_alone(&self, workers: &Workers) -> anyhow::Result<Identity> {
        let (is_taken, identity) = (AtomicBool::new(false), Mutex::new(None));
        let work = |core| {
            if !is_taken.swap(true, Ordering::Relaxed) {
                *identity.lock().unwrap_or_else(PoisonError::into_inner) = self.preflight_engine(0, core, false)?;
            }
            Ok(())
        };
        workers.run(work, || Ok(()))?;
        let identity = identity.into_inner().unwrap_or_else(PoisonError::into_inner);
        identity.context("an engine that does not answer cannot be tuned")
    }

    fn preflight_engine(
        &self,
        engine: usize,
        core: Option<usize>,
        must_answer: bool,
    ) -> anyhow::Result<Option<Identity>> {
        let (entrant, title) = (&self.tournament.entrants[engine], self.title(engine));
        let fails_to_answer = |fault| {
            let fault = format!("{fault} (as {})", entrant.settings.protocol);
            if must_answer {
                return Err(self.unfit(engine, Failure::Unresponsive, fault));
            }
            warn(format_args!("{title} {fault}; it will lose each game in which it does so"));
            Ok(None)
        };
        let mut client = match self.start(engine, core)? {
            Ok(client) => client,
            Err(fault @ Fault::Exited { .. }) => {
                return Err(self.unfit(engine, Failure::Crash, format_args!("cannot start: it {fault}")));
            }
            Err(fault) => return fails_to_answer(fault),
        };
        for lack in self.configure(engine, &mut client)? {
            warn(format_args!("{title} {lack}; the referee will enforce that rule all the same"));
        }
        let is_rule = |name: &&String| RULE_OPTIONS.iter().any(|rule| rule.name.eq_ignore_ascii_case(name));
        for name in entrant.settings.options.keys().filter(is_rule) {
            warn(format_args!("{title} has its own {name}, but the referee goes by the tournament's game and rules"));
        }
        if entrant.settings.ponder && client.identity().option(PONDER).is_none() {
            warn(format_args!("{title} has no option {PONDER}; it will ponder only if it names a move to ponder on"));
        }
        match client.ready() {
            Ok(()) => {
                self.require_options_accepted(engine, &mut client)?;
                let identity = client.identity().clone();
                client.quit();
                Ok(Some(identity))
            }
            Err(Fault::Cancelled) => Err(Fault::Cancelled.into()),
            Err(fault) => fails_to_answer(fault),
        }
    }

    /// The engine, with its rules and options. The inner error is its own doing, and the outer one is not.
    pub fn launch(&self, engine: usize, core: Option<usize>) -> anyhow::Result<Result<Client, Fault>> {
        // An entry that spoils its own files must not end everyone's run. If nothing starts, the machine is at fault.
        let is_its_own_doing = || {
            self.tournament.entrants[engine].submission.is_some()
                && Launch::this_binary().is_ok_and(|ours| Client::start(&ours).is_ok())
        };
        self.start_configured(engine, core).or_else(|error| match error.downcast_ref::<Unfit>() {
            Some(Unfit { cause, .. }) if is_its_own_doing() => {
                Ok(Err(Fault::Exited { status: format!("it {cause}"), stderr: String::new() }))
            }
            _ => Err(error),
        })
    }

    fn start_configured(&self, engine: usize, core: Option<usize>) -> anyhow::Result<Result<Client, Fault>> {
        let mut client = match self.start(engine, core)? {
            Ok(client) => client,
            Err(fault) => return Ok(Err(fault)),
        };
        self.configure(engine, &mut client)?;
        if let Err(fault) = client.ready() {
            return Ok(Err(fault));
        }
        // A file that an option names may have gone since the preflight.
        self.require_options_accepted(engine, &mut client)?;
        Ok(Ok(client))
    }

    /// Sets the `changes` and the seed, announces a new game, and returns the seed as it was sent. The inner
    /// error is the engine's own doing.
    pub fn begin_game(
        &self,
        engine: usize,
        client: &mut Client,
        changes: &OptionValues,
        seed: Option<u64>,
    ) -> anyhow::Result<Result<Option<i64>, Fault>> {
        let mut given = self.tournament.entrants[engine].options.iter().chain(changes);
        let seed = seed.filter(|_| !given.any(|(name, _)| name.eq_ignore_ascii_case(seeds::OPTION)));
        let seed = seed.and_then(|drawn| seeds::fitted(drawn, client.identity()));
        self.set_options(engine, client, seed.map(|seed| (seeds::OPTION.to_owned(), seed.to_string())).as_slice())?;
        self.set_options(engine, client, changes)?;
        let begun = client.new_game();
        if begun.is_ok() && !changes.is_empty() {
            self.require_options_accepted(engine, client)?;
        }
        Ok(begun.map(|()| seed))
    }

    fn start(&self, engine: usize, core: Option<usize>) -> anyhow::Result<Result<Client, Fault>> {
        let is_same = self.allow_rebuilt || !self.builds[engine].is_replaced();
        ensure!(is_same, "{} was rebuilt or removed during the run (see --allow-rebuilt)", self.title(engine));
        let no_program = |obstacle: String| {
            self.unfit(engine, Failure::NoProgram, format_args!("cannot start: {}", obstacle.replace("\n ", "")))
        };
        let mut launch = Launch { core, ..self.launches[engine].clone().map_err(no_program)? };
        if let Some((label, _)) = &mut launch.debug_log {
            *label = format!("{}#{}", Escaped(label), 1 + self.started.fetch_add(1, Ordering::Relaxed));
        }
        match Client::start(&launch) {
            Err(fault @ Fault::CannotStart { .. }) => Err(self.unfit(engine, Failure::CannotStart, fault)),
            Err(Fault::Cancelled) => Err(Fault::Cancelled.into()),
            started => Ok(started.map(|mut client| {
                self.show_complaints(engine, client.take_complaints());
                client
            })),
        }
    }

    /// For an engine that has been configured and is ready.
    fn require_options_accepted(&self, engine: usize, client: &mut Client) -> anyhow::Result<()> {
        let complaints = client.take_complaints();
        if let Some(error) = complaints.iter().find(|complaint| complaint.is_error) {
            return Err(self.unfit(engine, Failure::Options, format_args!("refuses its options: {error}")));
        }
        self.show_complaints(engine, complaints);
        Ok(())
    }

    /// Each is shown once, however many processes of the engine make it.
    pub fn show_complaints(&self, engine: usize, complaints: Vec<Complaint>) {
        for complaint in complaints {
            let shown = &mut self.complaints_shown.lock().unwrap_or_else(PoisonError::into_inner)[engine];
            if shown.len() < MOST_COMPLAINTS_SHOWN && shown.insert(complaint.to_string()) {
                warn(format_args!("{} says {complaint}", self.title(engine)));
            }
        }
    }

    /// Returns the rules that the engine could not be told.
    fn configure(&self, engine: usize, client: &mut Client) -> anyhow::Result<Vec<Unsupported>> {
        let set = client.set_rules(&self.tournament.rules);
        let unsupported_endings = set.map_err(|lack| self.unfit(engine, Failure::Options, lack))?;
        let entrant = &self.tournament.entrants[engine];
        if entrant.settings.ponder && entrant.option(PONDER).is_none() && client.identity().option(PONDER).is_some() {
            client.set_option(PONDER, "true").map_err(|lack| self.unfit(engine, Failure::Options, lack))?;
        }
        self.set_options(engine, client, &entrant.options)?;
        Ok(unsupported_endings)
    }

    fn set_options(&self, engine: usize, client: &mut Client, options: &OptionValues) -> anyhow::Result<()> {
        let set = options.iter().try_for_each(|(name, value)| client.set_option(name, value));
        set.map_err(|lack| self.unfit(engine, Failure::Options, lack))
    }

    fn unfit(&self, engine: usize, failure: Failure, cause: impl Display) -> anyhow::Error {
        Unfit { engine, title: self.title(engine), failure, cause: cause.to_string() }.into()
    }

    fn title(&self, engine: usize) -> String {
        format!("engine {}", Quoted(&self.tournament.entrants[engine].name))
    }
}
