//! `manifest.json`: the conditions under which a directory's games were played.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::fingerprints::{Fingerprints, first_changed};
use super::{Build, read_json, write_json};
use crate::arena::openings::Book;
use crate::arena::settings::{EngineSettings, RefereeSettings, Schedule, Tournament};
use crate::arena::stats::Sprt;
use crate::arena::tally::EntryList;
use crate::arena::wording::display_path;
use crate::game::{Rules, Variant};
use crate::record::{RuleValues, Version, word};
use crate::system::{Escaped, Quoted};

const NAME: &str = "manifest.json";

#[derive(Serialize, Deserialize)]
pub(in crate::arena) struct Manifest {
    version: Version<1>,
    #[serde(deserialize_with = "word")]
    game: Variant,
    rules: RuleValues,
    /// The most that any run here asked for.
    rounds: u32,
    #[serde(deserialize_with = "word")]
    schedule: Schedule,
    #[serde(flatten)]
    refereeing: RefereeSettings,
    pub sprt: Option<Sprt>,
    engines: Vec<Engine>,
    pub openings: Book,
}

#[derive(Serialize, Deserialize)]
struct Engine {
    name: String,
    #[serde(flatten)]
    settings: EngineSettings,
    files: Fingerprints,
    /// The builds that played before this one.
    earlier_files: Vec<Fingerprints>,
}

impl Manifest {
    pub fn new(tournament: &Tournament, builds: &[Build], openings: Book) -> Self {
        let engines = tournament.entrants.iter().zip(builds).map(|(entrant, build)| Engine {
            name: entrant.name.clone(),
            settings: entrant.settings.clone(),
            files: build.files.clone(),
            earlier_files: Vec::new(),
        });
        Self {
            version: Version,
            game: tournament.rules.variant(),
            rules: RuleValues::of(&tournament.rules),
            rounds: tournament.rounds,
            schedule: tournament.schedule,
            refereeing: tournament.refereeing,
            sprt: tournament.sprt,
            engines: engines.collect(),
            openings,
        }
    }

    pub fn read(directory: &Path) -> anyhow::Result<Option<Self>> {
        let path = directory.join(NAME);
        let Some(manifest) = read_json::<Self>(&path)? else { return Ok(None) };
        let checked = manifest.sprt.map(Sprt::checked).transpose().map_err(anyhow::Error::msg).and(manifest.rules());
        checked.with_context(|| format!("cannot read {}", display_path(&path)))?;
        Ok(Some(manifest))
    }

    pub fn write(&self, directory: &Path) -> anyhow::Result<()> {
        write_json(&directory.join(NAME), self)
    }

    pub fn rules(&self) -> anyhow::Result<Rules> {
        Ok(self.rules.rules(self.game)?)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.engines.iter().map(|engine| engine.name.as_str())
    }

    pub fn entry_list(&self) -> EntryList {
        EntryList { names: self.names().map(str::to_owned).collect(), rounds: self.rounds }
    }

    /// Fails unless the games of `later` are played under the same conditions as ours.
    pub fn require_same_conditions(&self, later: &Self) -> anyhow::Result<()> {
        require_same("the game", self.game, later.game)?;
        // Not as they are stored, since a manifest need not name every rule.
        let [was, is] = [self.rules()?, later.rules()?].map(|rules| BTreeMap::from_iter(rules.all_values()));
        require_same("the rule", was, is)?;
        require_same("the setting", self.refereeing, later.refereeing)?;
        // Both books go round, so they agree for ever if they agree for the sum of their lengths.
        let rounds = self.rounds.min(later.rounds).min((self.openings.len() + later.openings.len()) as u32);
        if let Some(round) = (1..=rounds).find(|&round| self.openings.line(round) != later.openings.line(round)) {
            let [was, is] = [self, later].map(|manifest| Quoted(manifest.openings.line(round)));
            bail!("the opening of round {round} was {was} and is now {is}");
        }
        for was in &self.engines {
            if let Some(is) = later.engines.iter().find(|is| is.name == was.name) {
                require_same(&format!("for engine {},", Quoted(&was.name)), &was.settings, &is.settings)?;
            }
        }
        Ok(())
    }

    /// Takes in an earlier run or another shard with the same conditions. Our engines keep their numbers.
    pub fn merge(&mut self, other: Self, allow_rebuilt: bool) -> anyhow::Result<()> {
        if other.rounds > self.rounds {
            (self.rounds, self.openings) = (other.rounds, other.openings);
        }
        for theirs in other.engines {
            match self.engines.iter_mut().find(|ours| ours.name == theirs.name) {
                Some(ours) => ours.merge(theirs, allow_rebuilt)?,
                None => self.engines.push(theirs),
            }
        }
        Ok(())
    }
}

impl Engine {
    fn merge(&mut self, other: Self, allow_rebuilt: bool) -> anyhow::Result<()> {
        let name = Quoted(&self.name);
        self.earlier_files.extend(other.earlier_files);
        match first_changed(&other.files, &self.files) {
            None => self.files = other.files,
            Some(file) => {
                let file = Quoted(file);
                ensure!(allow_rebuilt, "engine {name} was rebuilt: {file} has changed (--allow-rebuilt accepts that)");
                self.earlier_files.push(other.files);
            }
        }
        Ok(())
    }
}

/// Names the first key whose value differs.
pub(in crate::arena) fn require_same<T: Serialize>(what: &str, was: T, is: T) -> anyhow::Result<()> {
    let (was, is) = (json!(was), json!(is));
    let show = |value: &serde_json::Value| Escaped(&value.to_string()).to_string();
    if let Some((key, value)) = was.as_object().into_iter().flatten().find(|&(key, value)| is[key] != *value) {
        bail!("{what} {} was {} and is now {}", Escaped(key), show(value), show(&is[key]));
    }
    ensure!(was == is, "{what} was {} and is now {}", show(&was), show(&is));
    Ok(())
}
