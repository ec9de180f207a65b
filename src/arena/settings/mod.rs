//! What a tournament is: its rules, entrants and limits.

mod engine_config;
mod limit;
mod scalar;
mod study;
mod study_config;
mod submissions;
mod toml_file;
mod tournament;
mod tournament_config;
mod tune_config;
mod tuning;

pub(crate) use engine_config::EngineConfig;
pub(super) use engine_config::{EngineSettings, Entrant};
pub(crate) use limit::{Limit, TimeControl, seconds};
pub(super) use study_config::{ExactValue, START, StudyEntry};
pub(crate) use tournament::{MAX_CONCURRENCY, MOST_ROUNDS, Schedule, ScoreAdjudication};
pub(super) use tournament::{MOST_ENTRANTS, RefereeSettings, Tournament};
pub(crate) use tournament_config::TournamentConfig;
pub(super) use tune_config::{ParameterConfig, SpsaSettings};
pub(super) use tuning::Tuning;
