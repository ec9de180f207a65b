//! Tournaments between any UCI or UGI engines.
//!
//! A [`TournamentConfig`] from a file or flags becomes a tournament, which [`run`] plays into a directory. The
//! directory's manifest and `games.jsonl` are all the state there is: resuming and every [`Report`] start from them.
//! With one engine and a `[tune]` table it becomes a run of [`tune()`], which has the same referee.

mod check;
mod compare;
mod isolation;
mod openings;
mod play;
mod progress;
mod report;
#[cfg(feature = "web")]
mod run_state;
mod settings;
mod stats;
mod store;
mod tally;
mod tune;
mod wording;

pub(crate) use check::{Grade, check};
pub(crate) use compare::Comparison;
pub(crate) use openings::{LONGEST_OPENING, Screen, generate as generate_openings, opening_line};
pub(crate) use play::{RunOptions, Shard, run, run_study};
#[cfg(feature = "web")]
pub(crate) use report::StandingsMarkup;
pub(crate) use report::{Report, ReportOptions, counts_as_text};
#[cfg(feature = "web")]
pub(crate) use run_state::{RunState, count_games, games_in, is_running, stamp_of};
pub(crate) use settings::{
    EngineConfig, Limit, MAX_CONCURRENCY, MOST_ROUNDS, Schedule, ScoreAdjudication, TimeControl, TournamentConfig,
    seconds,
};
pub(crate) use stats::{Counts, Estimate, Model, Sprt};
#[cfg(feature = "web")]
pub(crate) use store::is_tournament;
pub(crate) use store::{GAMES, GameLines};
pub(crate) use tune::tune;
pub(crate) use wording::display_path;
#[cfg(feature = "web")]
pub(crate) use wording::spelled_out;
