//! A tournament whose settings have been checked.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};
use strum::{Display, IntoStaticStr, VariantArray};

use super::engine_config::Entrant;
use super::study_config::StudyEntry;
use crate::arena::openings::Source;
use crate::arena::stats::Sprt;
use crate::engine_process::Confinement;
use crate::game::Rules;

pub(crate) const MOST_ROUNDS: u32 = 1_000_000;
pub(crate) const MAX_CONCURRENCY: u32 = 1024;
pub(in crate::arena) const MOST_ENTRANTS: usize = 500;
/// All the pairings are stored again after each round.
pub(super) const MOST_SWISS_ROUNDS: u32 = 1_000;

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
    pub(in crate::arena) rules: Rules,
    pub(in crate::arena) rounds: u32,
    pub(in crate::arena) schedule: Schedule,
    pub(in crate::arena) openings: Source,
    /// Of the Swiss pairings and the engines' seeds.
    pub(in crate::arena) seed: u64,
    pub(in crate::arena) refereeing: RefereeSettings,
    pub(in crate::arena) tables: Option<PathBuf>,
    pub(in crate::arena) sprt: Option<Sprt>,
    pub(in crate::arena) concurrency: usize,
    pub(in crate::arena) pin: bool,
    pub(in crate::arena) entrants: Vec<Entrant>,
    pub(in crate::arena) file: Option<PathBuf>,
    pub(in crate::arena) engines_from: Option<PathBuf>,
    /// What its entries may use besides the usual; `None` if they are not confined.
    pub(in crate::arena) confinement: Option<Confinement>,
    pub(in crate::arena) study: Option<StudyEntry>,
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
pub(in crate::arena) struct RefereeSettings {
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
