//! Making a network: self-play, fitting and export.

mod checkpoint;
mod exact;
mod fit;
mod model;
mod recipe;
mod samples;
mod selfplay;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::exact::Walks;
pub(crate) use self::fit::{Fitting, export};
use self::recipe::Recipe;
pub(crate) use self::samples::MOST_SAMPLES_IN_A_FILE;
use self::samples::Sample;
use self::selfplay::SelfPlay;
use crate::eval::network_for;
use crate::game::Rules;
use crate::record::Version;
use crate::search::Settings;
use crate::system::{clear_abandoned_drafts, quoted_path, warn};
use crate::tables::Tables;

/// Where labels come from.
pub(crate) enum Teacher {
    /// Games begin where the search scores no further from zero than `even`.
    Search {
        settings: Settings,
        nodes: u64,
        even: u32,
    },
    Tables(Box<Tables>),
}

impl Teacher {
    fn tables(&self) -> Option<&Tables> {
        match self {
            Self::Search { settings, .. } => settings.tables.as_deref(),
            Self::Tables(tables) => Some(tables),
        }
    }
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
    /// Writes the file of each seed that has no sound one yet, and returns how many that was.
    pub fn run(&self, progress: &ProgressBar) -> Result<usize> {
        let cannot_make = || format!("cannot make the folder {}", quoted_path(&self.folder));
        std::fs::create_dir_all(&self.folder).with_context(cannot_make)?;
        clear_abandoned_drafts(&self.folder);
        let recipe = self.recipe();
        let missing = progress.suspend(|| self.missing_seeds(&recipe))?;
        progress.set_length(missing.len() as u64 * self.samples_per_seed as u64);
        missing.iter().par_bridge().try_for_each(|&seed| {
            let samples = self.play(seed, progress)?;
            recipe.write_beside(&self.file(seed))?;
            samples::write(&self.file(seed), self.rules.variant(), &samples)
        })?;
        Ok(missing.len())
    }

    fn file(&self, seed: u32) -> PathBuf {
        samples::file_of_seed(&self.folder, self.rules.variant(), seed)
    }

    fn recipe(&self) -> Recipe {
        let (nodes, even, network) = match &self.teacher {
            Teacher::Search { settings, nodes, even } => {
                let network = network_for(&self.rules, settings.network.as_deref());
                (Some(*nodes), Some(*even), network.map(|network| network.checksum()))
            }
            Teacher::Tables(_) => (None, None, None),
        };
        let tables = self.teacher.tables().map(Tables::most_men);
        Recipe { version: Version, samples: self.samples_per_seed, nodes, even, network, tables }
    }

    fn missing_seeds(&self, recipe: &Recipe) -> Result<Vec<u32>> {
        let (mut missing, mut unchecked) = (Vec::new(), 0);
        for seed in self.seeds.clone() {
            let file = self.file(seed);
            let Some(count) = samples::count_if_sound(&file, self.rules.variant())? else {
                missing.push(seed);
                continue;
            };
            ensure!(
                count == self.samples_per_seed,
                "{} has {count} samples, not {}; name another folder or other seeds",
                quoted_path(&file),
                self.samples_per_seed
            );
            unchecked += usize::from(!recipe.check_beside(&file)?);
        }
        if unchecked > 0 {
            warn(format_args!("files that are kept though nothing says what settings made them: {unchecked}"));
        }
        Ok(missing)
    }

    fn play(&self, seed: u32, progress: &ProgressBar) -> Result<Vec<Sample>> {
        match &self.teacher {
            Teacher::Search { settings, nodes, even } => {
                let mut games = SelfPlay::new(self.rules, settings.clone(), *nodes, *even, seed)?;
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
            if let Some(fault) = self.teacher.tables().and_then(Tables::take_fault) {
                bail!(fault);
            }
            more.truncate(self.samples_per_seed - samples.len());
            progress.inc(more.len() as u64);
            samples.append(&mut more);
        }
        Ok(samples)
    }
}
