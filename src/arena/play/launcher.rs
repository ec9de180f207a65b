//! Starting the engines with their rules and options, and passing on what they complain of.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{anyhow, bail, ensure};

use super::RunOptions;
use super::workers::Workers;
use crate::arena::settings::Tournament;
use crate::arena::store::{Build, Directory};
use crate::client::{Client, Complaint, Fault, Identity, Launch, Unsupported};
use crate::game::RULE_OPTIONS;
use crate::system::{Escaped, Quoted, warn};

/// An engine that complains of something new at every move must not fill the terminal.
const MOST_COMPLAINTS_SHOWN: usize = 20;

/// Names and values, in the order in which they are sent.
pub(super) type OptionValues = [(String, String)];

pub(in crate::arena) struct EngineLauncher<'a> {
    tournament: &'a Tournament,
    launches: Vec<Launch>,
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
    ) -> Self {
        let debug_log = options.debug.then(|| directory.debug_log());
        let launches = tournament.entrants.iter().enumerate().map(|(number, entrant)| Launch {
            timeout: tournament.refereeing.timeout(),
            stderr: Some(directory.stderr_log(number, &entrant.name)),
            debug_log: debug_log.clone().map(|log| (entrant.name.clone(), log)),
            cancel: Arc::clone(cancel),
            ..entrant.launch.clone()
        });
        let (launches, allow_rebuilt) = (launches.collect(), options.allow_rebuilt);
        let complaints_shown = Mutex::new(vec![HashSet::new(); tournament.entrants.len()]);
        Self { tournament, launches, builds, allow_rebuilt, started: AtomicUsize::new(0), complaints_shown }
    }

    /// Starts each engine once, to refuse before the first game whatever would spoil all of its games.
    /// Returns what those that answered said of themselves, in no fixed order.
    pub fn preflight(&self, workers: &Workers) -> anyhow::Result<Vec<Identity>> {
        let (next, identities) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let work = |core| {
            while let engine = next.fetch_add(1, Ordering::Relaxed)
                && engine < self.launches.len()
            {
                let identity = self.preflight_engine(engine, core)?;
                identities.lock().unwrap_or_else(PoisonError::into_inner).extend(identity);
            }
            Ok(())
        };
        workers.run(work, || Ok(()))?;
        Ok(identities.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn preflight_engine(&self, engine: usize, core: Option<usize>) -> anyhow::Result<Option<Identity>> {
        let (entrant, title) = (&self.tournament.entrants[engine], self.title(engine));
        let will_forfeit = |fault| {
            warn(format_args!(
                "{title} {fault} (as {}); it will lose each game in which it does so",
                entrant.settings.protocol
            ));
            Ok(None)
        };
        let mut client = match self.start(engine, core)? {
            Ok(client) => client,
            Err(fault @ Fault::Exited { .. }) => bail!("{title} cannot start: it {fault}"),
            Err(fault) => return will_forfeit(fault),
        };
        for lack in self.configure(engine, &mut client)? {
            warn(format_args!("{title} {lack}; the referee will enforce that rule all the same"));
        }
        let is_rule = |name: &&String| RULE_OPTIONS.iter().any(|rule| rule.name.eq_ignore_ascii_case(name));
        for name in entrant.settings.options.keys().filter(is_rule) {
            warn(format_args!("{title} has its own {name}, but the referee goes by the tournament's game and rules"));
        }
        match client.ready() {
            Ok(()) => {
                self.require_options_accepted(engine, &mut client)?;
                let identity = client.identity().clone();
                client.quit();
                Ok(Some(identity))
            }
            Err(Fault::Cancelled) => Err(Fault::Cancelled.into()),
            Err(fault) => will_forfeit(fault),
        }
    }

    /// The engine, with its rules and options. The inner error is its own doing, and the outer one is not.
    pub fn launch(&self, engine: usize, core: Option<usize>) -> anyhow::Result<Result<Client, Fault>> {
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

    /// Sets the `changes` and announces a new game. The inner error is the engine's own doing.
    pub fn begin_game(
        &self,
        engine: usize,
        client: &mut Client,
        changes: &OptionValues,
    ) -> anyhow::Result<Result<(), Fault>> {
        self.set_options(engine, client, changes)?;
        let begun = client.new_game();
        if begun.is_ok() && !changes.is_empty() {
            self.require_options_accepted(engine, client)?;
        }
        Ok(begun)
    }

    fn start(&self, engine: usize, core: Option<usize>) -> anyhow::Result<Result<Client, Fault>> {
        let is_same = self.allow_rebuilt || !self.builds[engine].is_replaced();
        ensure!(is_same, "{} was rebuilt or removed during the run (see --allow-rebuilt)", self.title(engine));
        let mut launch = Launch { core, ..self.launches[engine].clone() };
        if let Some((label, _)) = &mut launch.debug_log {
            *label = format!("{}#{}", Escaped(label), 1 + self.started.fetch_add(1, Ordering::Relaxed));
        }
        match Client::start(&launch) {
            Err(fault @ Fault::CannotStart { .. }) => bail!("{} {fault}", self.title(engine)),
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
            bail!("{} refuses its options: {error}", self.title(engine));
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
        let unsupported_endings = set.map_err(|lack| anyhow!("{} {lack}", self.title(engine)))?;
        self.set_options(engine, client, &self.tournament.entrants[engine].options)?;
        Ok(unsupported_endings)
    }

    fn set_options(&self, engine: usize, client: &mut Client, options: &OptionValues) -> anyhow::Result<()> {
        let set = options.iter().try_for_each(|(name, value)| client.set_option(name, value));
        set.map_err(|lack| anyhow!("{} {lack}", self.title(engine)))
    }

    fn title(&self, engine: usize) -> String {
        format!("engine {}", Quoted(&self.tournament.entrants[engine].name))
    }
}
