//! Turning a file with `[[variant]]` tables into one tournament for each set of rules.

use std::collections::HashSet;

use anyhow::{Context, ensure};

use super::engine_config::LONGEST_NAME;
use super::study_config::{START, StudyEntry, VariantConfig};
use super::tournament::Tournament;
use super::tournament_config::TournamentConfig;
use crate::arena::wording::rules_in_words;
use crate::game::{Position, Rules};
use crate::option::Word;
use crate::system::Quoted;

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
