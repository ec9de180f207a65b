//! Making a network: self-play, fitting and export.

mod checkpoint;
mod exact;
mod fit;
mod model;
mod samples;
mod selfplay;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::exact::Walks;
pub(crate) use self::fit::{Fitting, export};
pub(crate) use self::samples::MOST_SAMPLES_IN_A_FILE;
use self::samples::Sample;
use self::selfplay::SelfPlay;
use crate::game::Rules;
use crate::search::Settings;
use crate::system::quoted_path;
use crate::tables::Tables;

/// Where labels come from.
pub(crate) enum Teacher {
    Search { settings: Settings, nodes: u64 },
    Tables(Box<Tables>),
}

/// What `qirkat train play` and `qirkat train label` are asked for.
pub(crate) struct Playing {
    pub rules: Rules,
    pub teacher: Teacher,
    pub seeds: RangeInclusive<u32>,
    pub samples_per_seed: usize,
    pub folder: PathBuf,
}

impl Playing {
    /// Writes the file of each seed that has none yet, and returns how many that was.
    pub fn run(&self, progress: &ProgressBar) -> Result<usize> {
        let game = self.rules.variant();
        let cannot_make = || format!("cannot make the folder {}", quoted_path(&self.folder));
        std::fs::create_dir_all(&self.folder).with_context(cannot_make)?;
        let file = |seed: u32| samples::file_of_seed(&self.folder, game, seed);
        let missing: Vec<u32> = self.seeds.clone().filter(|&seed| !file(seed).exists()).collect();
        progress.set_length(missing.len() as u64 * self.samples_per_seed as u64);
        missing
            .iter()
            .par_bridge()
            .try_for_each(|&seed| samples::write(&file(seed), game, &self.play(seed, progress)?))?;
        Ok(missing.len())
    }

    fn play(&self, seed: u32, progress: &ProgressBar) -> Result<Vec<Sample>> {
        match &self.teacher {
            Teacher::Search { settings, nodes } => {
                let mut games = SelfPlay::new(self.rules, settings.clone(), *nodes, seed)?;
                self.gather(|| games.play_game(), progress)
            }
            Teacher::Tables(tables) => {
                let mut walks = Walks::new(self.rules, tables, seed);
                self.gather(|| walks.walk(), progress)
            }
        }
    }

    fn gather(
        &self,
        mut make_more: impl FnMut() -> Result<Vec<Sample>>,
        progress: &ProgressBar,
    ) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        while samples.len() < self.samples_per_seed {
            let mut more = make_more()?;
            more.truncate(self.samples_per_seed - samples.len());
            progress.inc(more.len() as u64);
            samples.append(&mut more);
        }
        Ok(samples)
    }
}
