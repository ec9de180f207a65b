//! `manifest.json`: the conditions under which a directory's games were played.

use std::collections::{BTreeMap, HashSet};
use std::ops::Not;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;
use strum::Display;

use super::engine_files::is_code;
use super::fingerprints::{Build, Fingerprints, first_changed};
use super::json_file::{read_json, write_json};
use super::layout::MANIFEST;
use crate::arena::openings::Book;
use crate::arena::settings::{EngineSettings, RefereeSettings, Schedule, StudyEntry, Tournament};
use crate::arena::stats::Sprt;
use crate::arena::wording::display_path;
use crate::game::{Rules, Variant};
use crate::record::{GameSummary, RuleValues, Version, word};
use crate::system::{Escaped, Quoted};

const REPLAY_ADVICE: &str = "`run --replay NAME` plays an engine's games again";

#[derive(Serialize, Deserialize)]
pub(in crate::arena) struct Manifest {
    version: Version<1>,
    #[serde(deserialize_with = "word")]
    game: Variant,
    rules: RuleValues,
    /// The most that any run here asked for.
    rounds: u32,
    #[serde(deserialize_with = "word")]
    pub schedule: Schedule,
    #[serde(flatten)]
    refereeing: RefereeSettings,
    pub sprt: Option<Sprt>,
    /// What the engines' seeds are drawn from. Version 0.1 sent none, so its tournaments go on without.
    pub seed: Option<u64>,
    /// How many games the directory holds once its latest run has ended, unless an SPRT ends that sooner.
    pub planned_games: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub study: Option<StudyEntry>,
    /// Into how many shares the latest run divided the tournament.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shards: Option<u32>,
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
    #[serde(flatten)]
    absence: Absence,
    /// Its earlier games have been set aside, and the run that did so has not ended.
    #[serde(default, skip_serializing_if = "Not::not")]
    replaying: bool,
}

/// Why an engine took no part in the latest run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::arena) struct Absence {
    #[serde(default, skip_serializing_if = "Not::not")]
    pub withdrawn: bool,
    /// What it did instead of starting, in words that follow its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_started: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
}

/// The kind of thing that kept an engine from starting. It displays as words that follow its name, and may be published.
#[derive(Clone, Copy, Debug, Display, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::arena) enum Failure {
    #[strum(to_string = "is not a program that is ready to run")]
    NoProgram,
    #[strum(to_string = "cannot be started")]
    CannotStart,
    #[strum(to_string = "ended before it was ready")]
    Crash,
    #[strum(to_string = "does not answer")]
    Unresponsive,
    #[strum(to_string = "does not take its rules or options")]
    Options,
}

/// The engines and rounds of a manifest, which are all that its games can have.
pub(in crate::arena) struct EntryList {
    pub names: HashSet<String>,
    pub rounds: u32,
}

impl EntryList {
    pub fn check(&self, game: &GameSummary) -> anyhow::Result<()> {
        for name in [&game.white, &game.black] {
            ensure!(self.names.contains(name.as_ref()), "the manifest has no engine {}", Quoted(name));
        }
        ensure!((1..=self.rounds).contains(&game.round), "the manifest has no round {}", game.round);
        Ok(())
    }
}

impl Manifest {
    pub fn new(tournament: &Tournament, builds: &[Build], openings: Book) -> Self {
        let engines = tournament.entrants.iter().zip(builds).map(|(entrant, build)| Engine {
            name: entrant.name.clone(),
            settings: entrant.settings.clone(),
            files: build.files.clone(),
            earlier_files: Vec::new(),
            absence: Absence::default(),
            replaying: false,
        });
        Self {
            version: Version,
            game: tournament.rules.variant(),
            rules: RuleValues::of(&tournament.rules),
            rounds: tournament.rounds,
            schedule: tournament.schedule,
            refereeing: tournament.refereeing,
            sprt: tournament.sprt,
            seed: Some(tournament.seed),
            planned_games: None,
            study: tournament.study.clone(),
            shards: None,
            engines: engines.collect(),
            openings,
        }
    }

    pub fn read(directory: &Path) -> anyhow::Result<Option<Self>> {
        let path = directory.join(MANIFEST);
        let Some(manifest) = read_json::<Self>(&path)? else { return Ok(None) };
        let checked = manifest.sprt.map(Sprt::checked).transpose().map_err(anyhow::Error::msg).and(manifest.rules());
        checked.with_context(|| format!("cannot read {}", display_path(&path)))?;
        Ok(Some(manifest))
    }

    pub fn write(&self, directory: &Path) -> anyhow::Result<()> {
        write_json(&directory.join(MANIFEST), self)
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

    pub fn absences(&self) -> impl Iterator<Item = (&str, &Absence)> {
        self.engines.iter().map(|engine| (engine.name.as_str(), &engine.absence))
    }

    pub fn set_not_started(&mut self, engine: usize, failure: Failure, cause: String) {
        let absence = &mut self.engines[engine].absence;
        (absence.failure, absence.not_started) = (Some(failure), Some(cause));
    }

    /// Drops the engines that did not start, unless they are among the `players` of earlier games.
    pub fn forget_non_starters(&mut self, players: &HashSet<String>) {
        self.engines.retain(|engine| engine.absence.not_started.is_none() || players.contains(&engine.name));
    }

    /// Drops an engine from `earlier`, and says whether its games have to be set aside. They do not if this only
    /// resumes an interrupted replay of the same build.
    pub fn begin_replay(&mut self, name: &str, earlier: &mut Self) -> bool {
        let Some(ours) = self.engines.iter_mut().find(|engine| engine.name == name) else { return false };
        let is_same = |was: &Engine| was.settings == ours.settings && first_changed(&was.files, &ours.files).is_none();
        let is_stale = |was: &mut Engine| was.name == name && !(was.replaying && is_same(was));
        let is_begun = earlier.engines.extract_if(.., is_stale).count() > 0;
        ours.replaying |= is_begun;
        is_begun
    }

    /// Says whether there were any.
    pub fn end_replays(&mut self) -> bool {
        self.engines.iter_mut().map(|engine| std::mem::take(&mut engine.replaying)).filter(|&was| was).count() > 0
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
        if let Some((was, is)) = self.seed.zip(later.seed) {
            require_same("the seed", was, is)?;
        }
        for was in &self.engines {
            if let Some(is) = later.engines.iter().find(|is| is.name == was.name) {
                require_same(&format!("for engine {},", Quoted(&was.name)), &was.settings, &is.settings)
                    .map_err(|change| anyhow!("{change} ({REPLAY_ADVICE})"))?;
            }
        }
        Ok(())
    }

    /// Whether `other` is a shard of the same test, between the same engines.
    pub fn shares_test_with(&self, other: &Self, allow_rebuilt: bool) -> bool {
        let is_same_build = |(ours, theirs): (&Engine, &Engine)| first_changed(&theirs.files, &ours.files).is_none();
        json!((self.shards, self.sprt)) == json!((other.shards, other.sprt))
            && self.names().eq(other.names())
            && self.require_same_conditions(other).is_ok()
            && (allow_rebuilt || self.engines.iter().zip(&other.engines).all(is_same_build))
    }

    /// Takes in an earlier run with the same conditions, and returns the engines that have been withdrawn since.
    pub fn take_over(&mut self, mut earlier: Self, allow_rebuilt: bool) -> anyhow::Result<Vec<String>> {
        let mut withdrawn = Vec::new();
        for was in &mut earlier.engines {
            let is_entered = self.names().any(|name| name == was.name);
            withdrawn.extend((!is_entered && !was.absence.withdrawn).then(|| was.name.clone()));
            was.absence = Absence { withdrawn: !is_entered, ..Absence::default() };
        }
        self.seed = earlier.seed;
        self.merge(earlier, allow_rebuilt).map(|()| withdrawn)
    }

    /// Takes in another shard with the same conditions. Our engines keep their numbers.
    pub fn merge(&mut self, other: Self, allow_rebuilt: bool) -> anyhow::Result<()> {
        if other.rounds > self.rounds {
            (self.rounds, self.openings) = (other.rounds, other.openings);
        }
        let mut rebuilt = Vec::new();
        for theirs in other.engines {
            match self.engines.iter_mut().find(|ours| ours.name == theirs.name) {
                Some(ours) => rebuilt.extend(ours.merge(theirs)),
                None => self.engines.push(theirs),
            }
        }
        ensure!(
            allow_rebuilt || rebuilt.is_empty(),
            "{} (--allow-rebuilt accepts that, and {REPLAY_ADVICE})",
            rebuilt.join("; ")
        );
        Ok(())
    }
}

impl Engine {
    /// Says how the two builds differ, if they do.
    fn merge(&mut self, other: Self) -> Option<String> {
        self.earlier_files.extend(other.earlier_files);
        self.replaying |= other.replaying;
        self.absence.withdrawn |= other.absence.withdrawn;
        self.absence.not_started = self.absence.not_started.take().or(other.absence.not_started);
        self.absence.failure = self.absence.failure.or(other.absence.failure);
        let Some(file) = first_changed(&other.files, &self.files) else {
            // Any other file that has appeared is taken for the engine's own output.
            self.files.retain(|name, _| other.files.contains_key(name) || is_code(Path::new(name)));
            return None;
        };
        let change = format!("engine {} was rebuilt: {} has changed", Quoted(&self.name), Quoted(file));
        self.earlier_files.push(other.files);
        Some(change)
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
