//! The `[[variant]]` tables, which turn a tournament file into one tournament for each set of rules.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use strum::Display;
use toml::Spanned;

use super::engine_config::LONGEST_NAME;
use super::{Scalar, Tournament, TournamentConfig};
use crate::arena::wording::rules_in_words;
use crate::game::{Position, Rules, Variant};
use crate::option::Word;
use crate::record::optional_word;
use crate::system::Quoted;

/// The key in `exact` that is not a first move.
pub(in crate::arena) const START: &str = "start";

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VariantConfig {
    name: Option<String>,
    #[serde(default, deserialize_with = "optional_word")]
    game: Option<Variant>,
    #[serde(default)]
    pub(super) rules: BTreeMap<Spanned<String>, Scalar>,
    pub(super) openings: Option<PathBuf>,
    #[serde(default)]
    exact: BTreeMap<String, ExactValue>,
}

/// What perfect play gives White.
#[derive(Clone, Copy, Debug, Display, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(in crate::arena) enum ExactValue {
    Win,
    Draw,
    Loss,
}

/// A tournament's place in a study, which its manifest keeps for `compare`.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::arena) struct StudyEntry {
    /// From 1.
    pub number: usize,
    pub name: String,
    /// Of the start, and after each first move.
    pub exact: BTreeMap<String, ExactValue>,
}

impl TournamentConfig {
    /// The tournaments, each with the name of its directory within the study's.
    pub fn finish_study(mut self) -> anyhow::Result<Vec<(String, Tournament)>> {
        let (mut tournaments, mut folders) = (Vec::new(), HashSet::new());
        for (variant, number) in std::mem::take(&mut self.variants).into_iter().zip(1..) {
            let (folder, tournament) = variant.finish(self.clone(), number).context(format!("variant {number}"))?;
            ensure!(folders.insert(folder.clone()), "two variants would play in {}: name them apart", Quoted(&folder));
            tournaments.push((folder, tournament));
        }
        Ok(tournaments)
    }
}

impl VariantConfig {
    fn finish(self, mut config: TournamentConfig, number: usize) -> anyhow::Result<(String, Tournament)> {
        let rules = self.rules.iter().map(|(name, value)| (name.get_ref().as_str(), value.0.as_str()));
        for (name, value) in self.game.map(|game| ("Game", game.word())).into_iter().chain(rules) {
            config.rule_options.set(name, value)?;
        }
        if self.openings.is_some() {
            (config.openings, config.opening_plies) = (self.openings, None);
        }
        let tournament = config.finish()?;
        let name = self.name.unwrap_or_else(|| rules_in_words(&tournament.rules));
        let words =
            Vec::from_iter(name.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()));
        let folder: String = words.join("-").to_lowercase().chars().take(LONGEST_NAME).collect();
        ensure!(!folder.is_empty(), "its name has no letter and no digit");
        let exact = self.exact.into_iter().map(|(key, value)| Ok((exact_key(&key, tournament.rules)?, value)));
        let study = Some(StudyEntry { number, name, exact: exact.collect::<anyhow::Result<_>>()? });
        Ok((folder, Tournament { study, ..tournament }))
    }
}

fn exact_key(key: &str, rules: Rules) -> anyhow::Result<String> {
    if key == START {
        return Ok(key.to_owned());
    }
    let start = Position::start(rules);
    let first_move = start.read_move(key).with_context(|| format!("a key of exact is {START} or a first move"))?;
    Ok(start.write_move(first_move))
}
