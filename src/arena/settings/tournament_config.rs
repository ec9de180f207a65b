//! A tournament as a file gives it. Flags may change it before it is checked as a whole.

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::engine_config::{EngineConfig, Entrant, SharedSettings};
use super::limit::{Limit, TimeControl, seconds};
use super::scalar::{Scalar, within};
use super::study_config::VariantConfig;
use super::submissions::engines_in;
use super::toml_file::TomlFile;
use super::tournament::{
    MAX_CONCURRENCY, MOST_ENTRANTS, MOST_ROUNDS, MOST_SWISS_ROUNDS, RefereeSettings, Schedule, ScoreAdjudication,
    Tournament,
};
use super::tune_config::TuneConfig;
use crate::arena::openings::{LONGEST_OPENING, Source};
use crate::arena::stats::Sprt;
use crate::engine_process::Confinement;
use crate::game::{RuleOptions, Variant};
use crate::record::optional_word;
use crate::system::Quoted;

const MOST_PAIRS: u64 = 10_000_000;
const DEFAULT_ROUNDS: u32 = 10;
const DEFAULT_SPRT_ROUNDS: u32 = 10_000;
const DEFAULT_MARGIN_MS: u32 = 100;
const DEFAULT_TIMEOUT_S: f64 = 30.0;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TournamentConfig {
    #[serde(deserialize_with = "optional_word")]
    game: Option<Variant>,
    rules: BTreeMap<Spanned<String>, Scalar>,
    /// What `game` and `rules` come to.
    #[serde(skip)]
    pub rule_options: RuleOptions,
    #[serde(deserialize_with = "within::<_, 1, MOST_ROUNDS>")]
    pub rounds: Option<u32>,
    #[serde(deserialize_with = "optional_word")]
    pub schedule: Option<Schedule>,
    time: Option<TimeControl>,
    movetime: Option<NonZeroU32>,
    nodes: Option<NonZeroU64>,
    depth: Option<NonZeroU32>,
    /// What the four keys above come to.
    #[serde(skip)]
    pub limit: Limit,
    pub margin: Option<u32>,
    #[serde(deserialize_with = "timeout")]
    pub timeout: Option<f64>,
    #[serde(deserialize_with = "within::<_, 1, MAX_CONCURRENCY>")]
    pub concurrency: Option<u32>,
    pub pin: bool,
    pub ponder: bool,
    pub memory: Option<NonZeroU32>,
    pub openings: Option<PathBuf>,
    pub seed: Option<u64>,
    #[serde(deserialize_with = "within::<_, 0, LONGEST_OPENING>")]
    pub opening_plies: Option<u32>,
    pub resign: Option<ScoreAdjudication>,
    pub draw: Option<ScoreAdjudication>,
    pub tables: Option<PathBuf>,
    #[serde(deserialize_with = "sprt")]
    pub sprt: Option<Sprt>,
    pub tune: Option<TuneConfig>,
    #[serde(rename = "engine")]
    pub entrants: Vec<EngineConfig>,
    pub engines_from: Option<PathBuf>,
    pub allow_read: Vec<PathBuf>,
    pub allow_write: Vec<PathBuf>,
    pub unconfined: bool,
    #[serde(rename = "variant")]
    pub variants: Vec<VariantConfig>,
    #[serde(skip)]
    file: Option<PathBuf>,
}

fn timeout<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    TournamentConfig::read_timeout(&Scalar::deserialize(from)?.0).map(Some).map_err(D::Error::custom)
}

fn sprt<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Sprt>, D::Error> {
    Sprt::deserialize(from)?.checked().map(Some).map_err(D::Error::custom)
}

impl TournamentConfig {
    pub fn read_timeout(text: &str) -> Result<f64, &'static str> {
        let time = seconds(text).filter(|time| !time.is_zero());
        time.map(|time| time.as_millis() as f64 / 1000.0).ok_or("expected a number of seconds above 0")
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let file = TomlFile::read(path)?;
        let mut config: Self = file.parse()?;
        config.rule_options = config.game.map(RuleOptions::new).unwrap_or_default();
        let set = |options: &mut RuleOptions, (name, value): (&Spanned<String>, &Scalar)| {
            options.set(name.get_ref(), &value.0).map_err(|error| file.error_at(name.span().start, &error.to_string()))
        };
        config.rules.iter().try_for_each(|rule| set(&mut config.rule_options, rule))?;
        // Only tried here, while a mistake can still be given its line.
        let mut variant_rules = config.variants.iter().flat_map(|variant| &variant.rules);
        variant_rules.try_for_each(|rule| set(&mut RuleOptions::default(), rule))?;
        config.limit = Limit { time: config.time, movetime: config.movetime, nodes: config.nodes, depth: config.depth };
        let base = path.parent().unwrap_or(Path::new(""));
        let paths = [&mut config.openings, &mut config.tables, &mut config.engines_from];
        let paths = paths.into_iter().chain(config.variants.iter_mut().map(|variant| &mut variant.openings));
        paths
            .flatten()
            .chain(&mut config.allow_read)
            .chain(&mut config.allow_write)
            .for_each(|path| *path = base.join(&path));
        config.file = Some(path.to_owned());
        config.entrants.iter_mut().for_each(|entrant| entrant.base = base.to_owned());
        Ok(config)
    }

    /// Adds the engines in `engines_from`, but for those whose names an `[[engine]]` has taken.
    pub fn enter_folder(&mut self, keep_going: bool) -> anyhow::Result<()> {
        let mut found =
            self.engines_from.as_deref().map(|folder| engines_in(folder, keep_going)).transpose()?.unwrap_or_default();
        found.retain(|found| self.entrants.iter().all(|listed| listed.name != found.name));
        self.entrants.append(&mut found);
        Ok(())
    }

    pub fn finish(self) -> anyhow::Result<Tournament> {
        ensure!(self.tune.is_none(), "a file with a [tune] table is for `arena tune`");
        let count = self.entrants.len();
        ensure!((2..=MOST_ENTRANTS).contains(&count), "a tournament has 2 to {MOST_ENTRANTS} engines, not {count}");
        ensure!(self.sprt.is_none() || count == 2, "an SPRT compares two engines, not {count}");
        self.into_tournament()
    }

    pub(super) fn into_tournament(self) -> anyhow::Result<Tournament> {
        ensure!(!self.pin || cfg!(target_os = "linux"), "games can be pinned to cores only on Linux");
        let allows = !self.allow_read.is_empty() || !self.allow_write.is_empty();
        ensure!(
            self.engines_from.is_some() || !allows,
            "allow_read and allow_write are for the entries of engines_from"
        );
        let openings = match (self.openings, self.opening_plies) {
            (None, plies) => Source::Seed { seed: self.seed.unwrap_or_default(), plies },
            (Some(file), None) => Source::File(file),
            (Some(_), Some(_)) => bail!("opening_plies is for generated openings, but a file of them is given"),
        };
        let tournament = Tournament {
            rules: self.rule_options.rules(),
            rounds: self.rounds.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_ROUNDS } else { DEFAULT_ROUNDS }),
            schedule: self.schedule.unwrap_or(Schedule::RoundRobin),
            openings,
            seed: self.seed.unwrap_or_default(),
            refereeing: RefereeSettings {
                margin: self.margin.unwrap_or(DEFAULT_MARGIN_MS),
                timeout: self.timeout.unwrap_or(DEFAULT_TIMEOUT_S),
                resign: self.resign,
                draw: self.draw,
                tables: self.tables.is_some(),
            },
            tables: self.tables,
            sprt: self.sprt,
            concurrency: self.concurrency.unwrap_or(1) as usize,
            pin: self.pin,
            entrants: named(
                self.entrants,
                SharedSettings { limit: self.limit, memory: self.memory, ponder: self.ponder },
            )?,
            file: self.file,
            engines_from: self.engines_from,
            confinement: (!self.unconfined)
                .then_some(Confinement { readable: self.allow_read, writable: self.allow_write }),
            study: None,
        };
        let ponders = tournament.entrants.iter().any(|entrant| entrant.settings.ponder);
        ensure!(!ponders || !self.pin, "with pin, an engine that ponders would take its opponent's core: give one");
        if tournament.schedule == Schedule::Swiss {
            let rounds = tournament.rounds;
            ensure!(rounds <= MOST_SWISS_ROUNDS, "a Swiss has at most {MOST_SWISS_ROUNDS} rounds, not {rounds}");
            return Ok(tournament);
        }
        let pairs = tournament.pairings().count() as u64 * u64::from(tournament.rounds);
        ensure!(pairs <= MOST_PAIRS, "a tournament has at most {MOST_PAIRS} pairs of games, not {pairs}");
        Ok(tournament)
    }
}

/// Engines with no name are called after their programs, and numbered if those are alike.
fn named(configs: Vec<EngineConfig>, shared: SharedSettings) -> anyhow::Result<Vec<Entrant>> {
    let given: Vec<String> = configs.iter().filter_map(|config| config.name.clone()).collect();
    let mut entrants: Vec<Entrant> = Vec::new();
    for config in configs {
        let is_taken = |name: &String| entrants.iter().any(|entrant| entrant.name == *name);
        let name = config.name.clone().unwrap_or_else(|| {
            let stem = config.default_name();
            let mut choices = [stem.clone()].into_iter().chain((2..).map(|number: usize| format!("{stem}-{number}")));
            choices.find(|name| !is_taken(name) && !given.contains(name)).unwrap_or_default()
        });
        ensure!(!is_taken(&name), "two engines are named {}", Quoted(&name));
        let context = format!("engine {}", Quoted(&name));
        entrants.push(config.finish(name, shared).context(context)?);
    }
    Ok(entrants)
}
