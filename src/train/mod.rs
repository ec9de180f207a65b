//! Making a network: self-play, fitting and export.

mod checkpoint;
mod circuits;
mod exact;
mod fit;
mod marked;
mod model;
mod piece_square;
mod samples;
mod selfplay;

use std::num::NonZeroU16;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::exact::Walks;
pub(crate) use self::fit::{Fitting, export};
pub(crate) use self::samples::MOST_SAMPLES_IN_A_FILE;
use self::samples::Sample;
use self::selfplay::SelfPlay;
pub(crate) use self::selfplay::SelfPlaySettings;
use crate::eval::needs_marked_network;
use crate::game::{Rules, Variant, mix};
use crate::system::{clear_abandoned_drafts, quoted_path, warn};
use crate::tables::Tables;

/// Where labels come from.
pub(crate) enum Teacher {
    Search(SelfPlaySettings),
    Tables(Box<Tables>),
}

impl Teacher {
    fn tables(&self) -> Option<&Tables> {
        match self {
            Self::Search(settings) => settings.search.tables.as_deref(),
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
        let fingerprint = self.fingerprint();
        let missing = progress.suspend(|| self.missing_seeds(fingerprint))?;
        progress.set_length(missing.len() as u64 * self.samples_per_seed as u64);
        missing.iter().par_bridge().try_for_each(|&seed| {
            samples::write(&self.file(seed), self.rules.variant(), &self.play(seed, progress)?, fingerprint)
        })?;
        Ok(missing.len())
    }

    fn file(&self, seed: u32) -> PathBuf {
        samples::file_of_seed(&self.folder, self.rules.variant(), seed)
    }

    /// A checksum of the settings that decide the samples.
    fn fingerprint(&self) -> NonZeroU16 {
        let search = match &self.teacher {
            &Teacher::Search(SelfPlaySettings { ref search, nodes, even, thin, branches }) => {
                // A number that never changes stands for a built-in network, so that a run goes on after an upgrade.
                let network = match &search.network {
                    Some(network) => network.checksum(),
                    None if self.rules.variant() == Variant::Surakarta => 0x0E35_8E37,
                    None if needs_marked_network(&self.rules) => 0xF8DC_7840,
                    None => 0x28C0_C121,
                };
                // Sharing a word keeps the checksum of files that were made without branches.
                [nodes, even.into(), u64::from(branches) << 32 | u64::from(thin), network.into()]
            }
            Teacher::Tables(_) => [0; 4],
        };
        let tables = self.teacher.tables().map_or(0, Tables::most_men);
        let rules =
            self.rules.changes().map(|(name, value)| crc32fast::hash(format!("{name}={value}").as_bytes()).into());
        let sum = search.into_iter().chain(rules).fold(u64::from(tables), |sum, word| mix(mix(sum) ^ word));
        NonZeroU16::new(sum as u16).unwrap_or(NonZeroU16::MIN)
    }

    fn missing_seeds(&self, fingerprint: NonZeroU16) -> Result<Vec<u32>> {
        const ADVICE: &str = "name another folder or other seeds";
        let (mut missing, mut unchecked) = (Vec::new(), 0);
        for seed in self.seeds.clone() {
            let file = self.file(seed);
            let Some(found) = samples::read_if_sound(&file, self.rules.variant())? else {
                missing.push(seed);
                continue;
            };
            let (name, count, wanted) = (quoted_path(&file), found.samples.len(), self.samples_per_seed);
            ensure!(count == wanted, "{name} has {count} samples, not {wanted}; {ADVICE}");
            ensure!(
                found.fingerprint.is_none_or(|found| found == fingerprint),
                "{name} was made with other settings of --rule, --nodes, --even, --thin, --branches, --network or --tables; {ADVICE}"
            );
            unchecked += usize::from(found.fingerprint.is_none());
        }
        if unchecked > 0 {
            warn(format_args!("files that are kept though they do not say what settings made them: {unchecked}"));
        }
        Ok(missing)
    }

    fn play(&self, seed: u32, progress: &ProgressBar) -> Result<Vec<Sample>> {
        match &self.teacher {
            Teacher::Search(settings) => {
                let mut games = SelfPlay::new(self.rules, settings.clone(), seed)?;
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
