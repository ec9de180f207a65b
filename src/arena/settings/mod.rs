//! What a tournament is: its rules, entrants and limits.

mod engine_config;
mod limit;
mod study_config;
mod submissions;
mod toml_file;
mod tournament_config;
mod tune_config;

use std::fmt;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::{Display, IntoStaticStr, VariantArray};

pub(crate) use engine_config::EngineConfig;
pub(super) use engine_config::{EngineSettings, Entrant};
pub(crate) use limit::{Limit, TimeControl, seconds};
pub(super) use study_config::{ExactValue, START, StudyEntry};
pub(crate) use tournament_config::TournamentConfig;
pub(super) use tune_config::{ParameterConfig, SpsaSettings, Tuning};

use super::openings::Source;
use super::stats::Sprt;
use crate::game::Rules;

pub(crate) const MOST_ROUNDS: u32 = 1_000_000;
pub(crate) const MAX_CONCURRENCY: u32 = 1024;
pub(super) const MOST_ENTRANTS: usize = 500;
/// All the pairings are stored again after each round.
const MOST_SWISS_ROUNDS: u32 = 1_000;

/// Who plays whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(into = "&str")]
pub(crate) enum Schedule {
    RoundRobin,
    /// The first engine against each of the others.
    Gauntlet,
    /// Each round pairs engines that have done equally well.
    Swiss,
}

pub(crate) struct Tournament {
    pub(super) rules: Rules,
    pub(super) rounds: u32,
    pub(super) schedule: Schedule,
    pub(super) openings: Source,
    /// Of the Swiss pairings and the engines' seeds.
    pub(super) seed: u64,
    pub(super) refereeing: RefereeSettings,
    pub(super) tables: Option<PathBuf>,
    pub(super) sprt: Option<Sprt>,
    pub(super) concurrency: usize,
    pub(super) pin: bool,
    pub(super) entrants: Vec<Entrant>,
    pub(super) file: Option<PathBuf>,
    pub(super) engines_from: Option<PathBuf>,
    pub(super) study: Option<StudyEntry>,
}

impl Tournament {
    /// A name for its directory, which stays the same when it is resumed or given more rounds.
    pub fn directory_name(&self) -> String {
        let entrants: Vec<_> = self.entrants.iter().take(2).map(|entrant| (&entrant.name, &entrant.settings)).collect();
        let rules = NamingRules(self.rules);
        let conditions = match &self.engines_from {
            None => serde_json::to_vec(&(rules, &self.openings, self.refereeing, entrants)),
            // The engines in a folder come and go.
            Some(folder) => {
                let limit = self.entrants.last().map(|entrant| entrant.settings.limit);
                let folder = std::path::absolute(folder).unwrap_or_default();
                let name = folder.file_name().unwrap_or_default().to_string_lossy();
                serde_json::to_vec(&(rules, &self.openings, self.refereeing, limit, name))
            }
        };
        format!("{}-{:08x}", self.rules.variant(), crc32fast::hash(&conditions.unwrap_or_default()))
    }
}

/// The rules as they go into a directory's name. A rule that is not among those of the first release counts only where
/// it is changed, so that a new rule renames no directory.
struct NamingRules(Rules);

impl Serialize for NamingRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const FIRST: [&str; 8] =
            ["LongestCapture", "Steps", "NoReturn", "BackwardCaptures", "Huffing", "Blocked", "Stalled", "QuietLimit"];
        let own = Rules::new(self.0.variant()).all_values();
        serializer
            .collect_map(self.0.all_values().into_iter().filter(|rule| FIRST.contains(&rule.0) || !own.contains(rule)))
    }
}

/// All that can end a game besides the rules and the engines' limits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RefereeSettings {
    /// Milliseconds.
    pub margin: u32,
    /// Seconds.
    pub timeout: f64,
    pub resign: Option<ScoreAdjudication>,
    pub draw: Option<ScoreAdjudication>,
    pub tables: bool,
}

impl RefereeSettings {
    pub fn margin(&self) -> Duration {
        Duration::from_millis(self.margin.into())
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_secs_f64(self.timeout)
    }
}

/// What both engines must report for a game to be adjudicated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScoreAdjudication {
    /// In centimen: at least this for a resignation, at most this for a draw.
    pub score: u32,
    /// For so many moves of each in a row.
    pub moves: NonZeroU32,
    /// Once this move has been played, by the numbering of the FEN.
    #[serde(default)]
    pub after: u32,
}

/// A string, number or boolean, as text.
#[derive(Clone, Debug)]
struct Scalar(String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AsText;
        macro_rules! as_text {
            ($($method:ident: $kind:ty),+) => {
                $(fn $method<E: de::Error>(self, value: $kind) -> Result<Scalar, E> {
                    Ok(Scalar(value.to_string()))
                })+
            };
        }
        impl Visitor<'_> for AsText {
            type Value = Scalar;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string, a number, true or false")
            }

            as_text!(visit_str: &str, visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);
        }
        deserializer.deserialize_any(AsText)
    }
}
