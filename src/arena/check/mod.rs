//! Telling an engine's author what the engine gets wrong.

mod extras;
mod play;

use std::time::Duration;

use crate::client::{Client, Fault, Heard, Launch};
use crate::game::{Rules, word_enum};
use crate::protocol::Dialect;

word_enum! {
    pub(crate) enum Grade {
        Passed = "ok",
        /// A tournament can do without it.
        Warned = "warn",
        Failed = "FAIL",
    }
}

/// What was found wrong, in words that follow "it".
enum Flaw {
    /// As grave as the probe is.
    Lack(String),
    /// It would lose a game, whatever the probe.
    Forfeit(String),
}

impl From<Fault> for Flaw {
    fn from(fault: Fault) -> Self {
        Self::Lack(fault.to_string())
    }
}

struct Probe {
    title: &'static str,
    if_lacking: Grade,
    run: fn(&mut Subject) -> Result<(), Flaw>,
}

const fn needed(title: &'static str, run: fn(&mut Subject) -> Result<(), Flaw>) -> Probe {
    Probe { title, if_lacking: Grade::Failed, run }
}

const fn wanted(title: &'static str, run: fn(&mut Subject) -> Result<(), Flaw>) -> Probe {
    Probe { title, if_lacking: Grade::Warned, run }
}

const PROBES: &[Probe] = &[
    needed("moves from the start position, on a clock", play::from_the_start),
    needed("sends one bestmove for each go", play::one_best_move),
    needed("follows whole games as a list of moves", play::whole_games),
    needed("moves from a FEN, for either side", play::from_fens),
    needed("keeps to its clock", play::keeps_to_its_clock),
    wanted("keeps to go movetime", extras::move_time),
    wanted("keeps to go nodes", extras::nodes),
    wanted("keeps to go depth", extras::depth),
    wanted("gives its name", extras::name),
    wanted("reports a score, a depth and a legal pv", extras::info),
    wanted("searches until stop after go infinite", extras::stop),
    wanted("carries on after an unknown command", extras::unknown_command),
    wanted("ends on quit", extras::quit),
];
const QUERIES: Probe = wanted("answers UGI's queries", extras::queries);

/// A fresh process for each probe, so that one flaw does not show as many.
struct Subject {
    client: Client,
    rules: Rules,
    timeout: Duration,
}

impl Subject {
    fn start(launch: &Launch, rules: Rules) -> Result<Self, String> {
        let mut client = Client::start(launch).map_err(|fault| fault.to_string())?;
        client.set_rules(&rules).map_err(|lack| lack.to_string())?;
        client.new_game().map_err(|fault| fault.to_string())?;
        Ok(Self { client, rules, timeout: launch.timeout })
    }

    /// Whether a `bestmove` comes before the answer to an `isready`.
    fn has_moved(&mut self) -> Result<bool, Fault> {
        self.client.send("isready")?;
        self.client.wait_for("readyok", self.timeout, |heard| match heard {
            Heard::BestMove(_) => Some(true),
            _ => (heard == Heard::ReadyOk).then_some(false),
        })
    }
}

/// Hands `tell` each probe's grade, title and flaw, and returns whether the engine can play a tournament.
pub(crate) fn check(
    launch: &Launch,
    rules: Rules,
    mut tell: impl FnMut(Grade, &str, Option<&str>) -> std::io::Result<()>,
) -> std::io::Result<bool> {
    let title = "shakes hands, takes the rules and is ready for a new game";
    if let Err(flaw) = Subject::start(launch, rules) {
        return tell(Grade::Failed, title, Some(&flaw)).map(|()| false);
    }
    tell(Grade::Passed, title, None)?;
    let mut can_play = true;
    for (index, probe) in PROBES.iter().chain((launch.dialect == Dialect::Ugi).then_some(&QUERIES)).enumerate() {
        let found =
            Subject::start(launch, rules).map_err(Flaw::Forfeit).and_then(|mut subject| (probe.run)(&mut subject));
        let (grade, flaw) = match found {
            Ok(()) => (Grade::Passed, None),
            Err(Flaw::Lack(flaw)) => (probe.if_lacking, Some(flaw)),
            Err(Flaw::Forfeit(flaw)) => (Grade::Failed, Some(flaw)),
        };
        tell(grade, probe.title, flaw.as_deref())?;
        can_play &= grade != Grade::Failed;
        // An engine that cannot make its first move would fail the rest the same way, a timeout each.
        if index == 0 && !can_play {
            break;
        }
    }
    Ok(can_play)
}
