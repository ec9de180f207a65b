//! Tournaments under different games or rules, side by side.

mod charts;
mod course;
mod html;
mod measure;
mod tables;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::settings::ExactValue;
use super::store::{GAMES, Manifest};
use super::wording::{display_path, spelled_out};
use crate::game::{Rules, Variant};
use crate::record::Version;

/// What `arena compare --json` prints.
#[derive(Serialize)]
pub(crate) struct Comparison {
    version: Version<1>,
    tournaments: Vec<Profile>,
}

/// How one set of rules played. Forfeits tell nothing of the rules, so they are counted and are in no other figure.
#[derive(Serialize)]
struct Profile {
    name: String,
    directory: String,
    game: Variant,
    rules: Rules,
    forfeits: u64,
    distinct_games: u64,
    starts_from: Origin,
    first_mover: Outcomes,
    /// Of the games whose records begin at the start position.
    first_moves: Vec<FirstMove>,
    lengths: Option<Lengths>,
    endings: BTreeMap<&'static str, u64>,
    choices: Option<Choices>,
    lead_changes: Option<LeadChanges>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    /// The engines chose every move, so the first mover's score is the first move's advantage.
    Start,
    Openings,
}

/// For the side that moved first. Intervals are of 95%.
#[derive(Serialize)]
struct Outcomes {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    /// How many independent games the intervals take these for.
    trials: u64,
    score: Option<f64>,
    score_interval: Option<[f64; 2]>,
    draw_share: Option<f64>,
    draw_interval: Option<[f64; 2]>,
    exact: Option<ExactValue>,
}

#[derive(Serialize)]
struct FirstMove {
    #[serde(rename = "move")]
    name: String,
    #[serde(flatten)]
    outcomes: Outcomes,
}

/// In plies, with the opening.
#[derive(Serialize)]
struct Lengths {
    shortest: usize,
    lower_quartile: usize,
    median: usize,
    upper_quartile: usize,
    longest: usize,
    mean: f64,
}

/// The legal moves in the positions where an engine had to move.
#[derive(Serialize)]
struct Choices {
    mean: f64,
    /// Of the positions with only one.
    forced_share: f64,
    /// The mean at each ply from 0, or `None` within all the openings.
    by_ply: Vec<Option<f64>>,
}

#[derive(Serialize)]
struct LeadChanges {
    /// In a game.
    mean: f64,
    /// Of the games with at least one.
    share_of_games: f64,
}

impl Comparison {
    /// A directory without games stands for the tournaments in it. They may be in use.
    pub fn read(directories: &[PathBuf]) -> anyhow::Result<Self> {
        let mut tournaments = Vec::new();
        for directory in directories {
            let found =
                if directory.join(GAMES).exists() { vec![directory.clone()] } else { tournaments_in(directory)? };
            for directory in found {
                tournaments.push(Profile::read(&directory)?);
            }
        }
        // Those of one name are told apart by their folders, and then by their places. A whole path is private.
        tell_apart(&mut tournaments, |profile, _| {
            spelled_out(Path::new(&profile.directory).file_name().unwrap_or_default())
        });
        tell_apart(&mut tournaments, |_, number| number.to_string());
        Ok(Self { version: Version, tournaments })
    }
}

fn tell_apart(tournaments: &mut [Profile], mark: impl Fn(&Profile, usize) -> String) {
    let names = Vec::from_iter(tournaments.iter().map(|profile| profile.name.clone()));
    for (profile, number) in tournaments.iter_mut().zip(1..) {
        if names.iter().filter(|&name| *name == profile.name).count() > 1 {
            profile.name = format!("{} ({})", profile.name, mark(profile, number));
        }
    }
}

/// In the order of their study's file, or else of their names.
fn tournaments_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", display_path(folder)))? {
        let path = entry?.path();
        if path.join(GAMES).exists() {
            found.push((Manifest::read(&path)?.and_then(|manifest| manifest.study).map(|entry| entry.number), path));
        }
    }
    ensure!(!found.is_empty(), "{} holds no {GAMES}, and no directory with one", display_path(folder));
    found.sort();
    Ok(found.into_iter().map(|(_, path)| path).collect())
}
