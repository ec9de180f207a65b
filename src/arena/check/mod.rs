//! Telling an engine's author what the engine gets wrong.

mod engine_under_test;
mod optional;
mod required;

use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

use engine_under_test::{EngineUnderTest, Flaw};

use crate::engine_process::Launch;
use crate::game::Rules;
use crate::protocol::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[serde(into = "&str")]
pub(crate) enum Grade {
    #[strum(serialize = "ok")]
    Passed,
    /// A tournament can do without it.
    #[strum(serialize = "warn")]
    Warned,
    #[strum(serialize = "FAIL")]
    Failed,
}

struct Check {
    title: &'static str,
    if_lacking: Grade,
    run: fn(&mut EngineUnderTest) -> Result<(), Flaw>,
}

const fn required(title: &'static str, run: fn(&mut EngineUnderTest) -> Result<(), Flaw>) -> Check {
    Check { title, if_lacking: Grade::Failed, run }
}

const fn optional(title: &'static str, run: fn(&mut EngineUnderTest) -> Result<(), Flaw>) -> Check {
    Check { title, if_lacking: Grade::Warned, run }
}

const CHECKS: &[Check] = &[
    required("moves from the start position, on a clock", required::from_the_start),
    required("sends one bestmove for each go", required::one_best_move),
    required("follows whole games as a list of moves", required::whole_games),
    required("moves from a FEN, for either side", required::from_fens),
    required("keeps to its clock", required::keeps_to_its_clock),
    optional("keeps to go movetime", optional::move_time),
    optional("keeps to go nodes", optional::nodes),
    optional("keeps to go depth", optional::depth),
    optional("gives its name", optional::name),
    optional("reports a score, a depth and a legal pv", optional::info),
    optional("searches until stop after go infinite", optional::stop),
    optional("carries on after an unknown command", optional::unknown_command),
    optional("ends on quit", optional::quit),
];
const QUERIES: Check = optional("answers UGI's queries", optional::queries);

/// Hands `tell` each check's grade, title and flaw, and returns whether the engine can play a tournament.
pub(crate) fn check(
    launch: &Launch,
    rules: Rules,
    mut tell: impl FnMut(Grade, &str, Option<&str>) -> std::io::Result<()>,
) -> std::io::Result<bool> {
    let title = "shakes hands, takes the rules and is ready for a new game";
    if let Err(flaw) = EngineUnderTest::start(launch, rules) {
        return tell(Grade::Failed, title, Some(&flaw)).map(|()| false);
    }
    tell(Grade::Passed, title, None)?;
    let mut can_play = true;
    for (index, check) in CHECKS.iter().chain((launch.dialect == Dialect::Ugi).then_some(&QUERIES)).enumerate() {
        let found = EngineUnderTest::start(launch, rules)
            .map_err(Flaw::Forfeit)
            .and_then(|mut engine| (check.run)(&mut engine));
        let (grade, flaw) = match found {
            Ok(()) => (Grade::Passed, None),
            Err(Flaw::Lack(flaw)) => (check.if_lacking, Some(flaw)),
            Err(Flaw::Forfeit(flaw)) => (Grade::Failed, Some(flaw)),
        };
        tell(grade, check.title, flaw.as_deref())?;
        can_play &= grade != Grade::Failed;
        // An engine that cannot make its first move would fail the rest the same way, a timeout each.
        if index == 0 && !can_play {
            break;
        }
    }
    Ok(can_play)
}
