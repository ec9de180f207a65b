//! Standings and statistics, from the games alone.

mod aggregate;
mod csv;
mod html;
mod plot;
mod rating_bars;
mod sections;
mod standings;
mod terminal;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Serialize;

pub(super) use html::{page, table};
pub(super) use plot::Plot;
pub(super) use sections::{Table, sameness_warning, signed, with_error};
#[cfg(feature = "web")]
pub(crate) use standings::StandingsMarkup;
pub(super) use terminal::aligned;
pub(crate) use terminal::counts_as_text;

use super::stats::{Estimate, Hypothesis, Sprt};
use super::store::{Failure, GAMES, Manifest};
use super::tally::Tally;
use super::wording::display_path;
use crate::game::{Rules, Variant};
use crate::record::Version;
use crate::system::Quoted;

#[derive(Default)]
pub(crate) struct ReportOptions {
    /// Engines whose games are left out.
    pub excluded: Vec<String>,
    pub allow_rebuilt: bool,
    /// In place of the manifest's.
    pub sprt: Option<Sprt>,
}

/// What `arena report --json` prints. Every statistic covers the `scored_games`, and no others.
#[derive(Debug, Serialize)]
pub(crate) struct Report {
    version: Version<1>,
    game: Option<Variant>,
    rules: Option<Rules>,
    /// The scored and the replayed ones together.
    games: u64,
    scored_games: u64,
    replayed_games: u64,
    replayed_pairs: u64,
    duplicate_games: u64,
    /// How many of the `games` differ in their start, moves or result.
    distinct_games: u64,
    /// Best first, and the withdrawn engines last.
    standings: Vec<Standing>,
    /// The engines that the latest run went on without. One is also in the standings only if it has earlier games.
    not_started: Vec<NotStarted>,
    matches: Vec<Match>,
    sprt: Option<Test>,
    first_mover: Results,
    lengths: Option<Lengths>,
    endings: BTreeMap<&'static str, u64>,
    /// By engine, then by cause.
    forfeits: BTreeMap<String, BTreeMap<&'static str, u64>>,
    /// The pentanomial counts of a match between two engines, at evenly spaced moments.
    #[serde(skip)]
    history: Vec<[u64; 5]>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Results {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    /// From 0 to 1.
    score: Option<f64>,
}

#[derive(Debug, Serialize)]
struct Standing {
    name: String,
    #[serde(flatten)]
    results: Results,
    /// Above the opponent if there is only one, and otherwise above the average engine.
    elo: Option<f64>,
    elo_error: Option<f64>,
    /// How many of its losses were forfeits.
    forfeits: u64,
    /// It is no longer entered, and has no rank. Its games still count for its opponents.
    withdrawn: bool,
}

#[derive(Debug, Serialize)]
struct NotStarted {
    name: String,
    /// In words that follow its name.
    cause: String,
    /// `None` in a manifest that does not say.
    #[serde(skip)]
    failure: Option<Failure>,
}

/// As `first` saw it.
#[derive(Debug, Serialize)]
struct Match {
    first: String,
    second: String,
    #[serde(flatten)]
    results: Results,
    pairs: [u64; 5],
    #[serde(flatten)]
    estimate: Estimate,
}

#[derive(Debug, Serialize)]
struct Test {
    #[serde(flatten)]
    settings: Sprt,
    bounds: [f64; 2],
    /// Of all the pairs, even any after the verdict.
    llr: f64,
    /// The first bound crossed, with the pairs in the order of their rounds.
    verdict: Option<Hypothesis>,
    decided_after_pairs: Option<u64>,
}

/// In plies, with the opening.
#[derive(Debug, Serialize)]
struct Lengths {
    shortest: u16,
    median: u16,
    mean: f64,
    longest: u16,
}

impl Report {
    /// Whether an SPRT has reached its verdict.
    #[cfg(feature = "web")]
    pub fn is_decided(&self) -> bool {
        self.sprt.as_ref().is_some_and(|test| test.verdict.is_some())
    }

    /// For readers other than its owner. A cause may hold paths, a line of an entrant's file or its stderr, so only its
    /// kind is left.
    pub fn for_publishing(mut self) -> Self {
        for absent in &mut self.not_started {
            absent.cause = absent.failure.unwrap_or(Failure::CannotStart).to_string();
        }
        self
    }

    /// Of one directory, or of several shards. They may be in use.
    pub fn read(directories: &[PathBuf], options: &ReportOptions) -> anyhow::Result<Self> {
        let (mut merged, mut entry_lists) = (None::<Manifest>, Vec::new());
        for directory in directories {
            let manifest = Manifest::read(directory)?;
            entry_lists.push(manifest.as_ref().map(Manifest::entry_list));
            match (manifest, &mut merged) {
                (Some(manifest), None) => merged = Some(manifest),
                (Some(manifest), Some(merged)) => merged
                    .require_same_conditions(&manifest)
                    .and_then(|()| merged.merge(manifest, options.allow_rebuilt))
                    .with_context(|| format!("the games in {} are unlike those before it", display_path(directory)))?,
                (None, _) => {}
            }
        }
        let mut tally = Tally::new(merged.as_ref())?;
        let sprt = options.sprt.or(merged.and_then(|manifest| manifest.sprt));
        for (directory, entry_list) in directories.iter().zip(&entry_lists) {
            tally.read(&directory.join(GAMES), entry_list.as_ref())?;
        }
        for name in &options.excluded {
            ensure!(tally.names.contains(name), "there is no engine {} to exclude", Quoted(name));
        }
        let report = Self::new(&tally, &options.excluded, sprt);
        ensure!(
            options.sprt.is_none() || report.standings.len() == 2,
            "an SPRT compares two engines: exclude the rest"
        );
        Ok(report)
    }
}
