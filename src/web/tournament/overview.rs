//! All that the pages say of a tournament, but for its games' moves.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::listing::Listing;
use crate::arena::{
    Report, ReportOptions, RunState, StandingsMarkup, count_games, games_in, is_running, spelled_out, stamp_of,
};
use crate::record::Version;
use crate::web::api::{RulesInWords, Section, rulebook};

#[derive(Serialize)]
pub(in crate::web) struct Overview {
    version: Version<1>,
    stamp: String,
    #[serde(flatten)]
    progress: Progress,
    rulebook: Vec<Section>,
    /// `None` until the arena has made its file of games.
    report: Option<Report>,
    markup: Option<StandingsMarkup>,
    #[serde(flatten)]
    pub(super) listing: Listing,
    below: Vec<Progress>,
}

#[derive(Default, Serialize)]
struct Progress {
    /// That of its folder, or its path from the folder above.
    name: String,
    rules: Option<RulesInWords>,
    done: usize,
    planned: Option<u64>,
    is_running: bool,
    /// Whether an SPRT has ended it.
    is_decided: bool,
    /// Why a tournament in a list cannot be read.
    problem: Option<String>,
}

impl Overview {
    pub(super) fn read(directories: &[PathBuf], options: &ReportOptions, stamp: String) -> anyhow::Result<Self> {
        // Asked first, or a run that ends meanwhile would seem to have stopped short.
        let is_running = directories.iter().any(|directory| is_running(directory));
        let states = directories.iter().map(|directory| RunState::read(directory)).collect::<Result<Vec<_>, _>>()?;
        let is_empty = matches!(directories, [only] if games_in(only)?.is_none());
        let report = (!is_empty).then(|| Report::read(directories, options)).transpose()?.map(Report::for_publishing);
        let listing = Listing::read(directories, &options.excluded)?;
        let rules = states.iter().find_map(|state| state.rules);
        let planned = states.iter().try_fold(0, |sum, state| state.planned_games?.checked_add(sum));
        // Neither games that are left out nor those found twice can be counted against the plan.
        let is_whole = listing.len() == listing.lengths.iter().sum::<usize>();
        let progress = Progress {
            name: directories.iter().map(|directory| name_of(directory)).collect::<Vec<_>>().join(", "),
            rules: rules.as_ref().map(RulesInWords::of),
            done: listing.len(),
            planned: planned.filter(|_| is_whole),
            is_running,
            is_decided: report.as_ref().is_some_and(Report::is_decided),
            problem: None,
        };
        let (rulebook, markup) = (rules.iter().flat_map(rulebook).collect(), report.as_ref().map(Report::to_markup));
        Ok(Self { version: Version, stamp, progress, rulebook, report, markup, listing, below: Vec::new() })
    }

    /// A damaged one spoils only its own row.
    pub(super) fn with_tournaments(self, folders: &BTreeMap<String, PathBuf>) -> Self {
        let describe = |(name, path): (&String, &PathBuf)| {
            let damaged = |error| Progress { problem: Some(format!("{error:#}")), ..Progress::default() };
            Progress { name: name.clone(), ..Progress::read(path).unwrap_or_else(damaged) }
        };
        Self { below: folders.iter().map(describe).collect(), ..self }
    }
}

impl Progress {
    fn read(directory: &Path) -> anyhow::Result<Self> {
        let (is_running, RunState { rules, planned_games: planned }) =
            (is_running(directory), RunState::read(directory)?);
        let done = count_games(directory)?;
        // Only a report tells a test that has ended from one that was stopped, and it is slow to make.
        let is_short = !is_running && done > 0 && planned.is_some_and(|planned| planned > done as u64);
        let is_decided = is_short && Report::read(&[directory.to_owned()], &ReportOptions::default())?.is_decided();
        Ok(Self {
            rules: rules.as_ref().map(RulesInWords::of),
            done,
            planned,
            is_running,
            is_decided,
            ..Self::default()
        })
    }
}

/// Changes whenever any of the directories does, and with the directories themselves.
pub(super) fn stamp_of_all<'a>(directories: impl IntoIterator<Item = &'a PathBuf>) -> String {
    let stamps = Vec::from_iter(directories.into_iter().map(|directory| (directory, stamp_of(directory))));
    format!("{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(stamps))
}

fn name_of(directory: &Path) -> String {
    let whole = directory.canonicalize().unwrap_or_else(|_| directory.to_owned());
    spelled_out(whole.file_name().unwrap_or_default())
}
