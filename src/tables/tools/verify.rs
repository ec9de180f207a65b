//! Checks stored entries against their successors, with the engine's move generator and none of the builder's code.
//!
//! If every entry passes, all are right: a forced result has a falling distance, so it cannot rest on a cycle, and
//! from any other position the opponent has no way to force one.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::ToolError;
use crate::game::alquerque::Alquerque;
use crate::game::{Mechanics, Men};
use crate::system::check_interrupt;
use crate::tables::file::{Header, TableFile};
use crate::tables::situation::Step;
use crate::tables::{Entry, Material, Situation, Tables};

const BATCH: usize = 1024;

/// How many of each table's entries to check.
#[derive(Clone, Copy)]
pub(crate) enum Coverage {
    Full,
    Sample { entries: usize, seed: u64 },
}

impl Coverage {
    fn of(self, file: &TableFile) -> usize {
        match self {
            Self::Full => file.header.slots as usize,
            Self::Sample { entries, .. } => entries.min(file.header.slots as usize),
        }
    }
}

impl Tables {
    /// How many entries [`verify`](Self::verify) will check.
    pub fn entries_to_verify(&self, coverage: Coverage) -> Result<u64, ToolError> {
        Ok(self.all_files()?.into_iter().map(|(_, file)| coverage.of(file) as u64).sum())
    }

    /// Checks every checksum, and then the entries from the fewest men up. `checked` is called for each batch.
    pub fn verify(&self, coverage: Coverage, checked: &(dyn Fn(u64) + Sync)) -> Result<(), ToolError> {
        let files = self.all_files()?;
        for &(material, file) in &files {
            check_interrupt()?;
            file.check_pages().map_err(|cause| self.bad_file(material, cause))?;
        }
        files.into_iter().try_for_each(|(material, file)| self.verify_table(material, file, coverage, checked))
    }

    fn verify_table(
        &self,
        material: Material,
        file: &TableFile,
        coverage: Coverage,
        checked: &(dyn Fn(u64) + Sync),
    ) -> Result<(), ToolError> {
        let (indexing, count) = (self.family.indexing, coverage.of(file));
        let blocks = self.blocks(material, file)?;
        let (is_whole, longest_distance) = (count == blocks.slots(), file.header.longest_distance());
        let check_batch = |batch: usize| {
            check_interrupt()?;
            let seed = if let Coverage::Sample { seed, .. } = coverage { seed } else { 0 };
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ (batch as u64) << 32);
            let (places, mut positions) = (batch * BATCH..count.min((batch + 1) * BATCH), vec![0; Entry::CODES]);
            for place in places.clone() {
                let slot = if is_whole { place } else { random.random_range(0..blocks.slots() as u64) as usize };
                let men = blocks.position(indexing, material.mover, slot);
                if file.slot(men).map_err(|cause| self.bad_file(material, cause))? != slot {
                    return Err(self.wrong(material, format!("its index misplaces {}", self.fen(men))));
                }
                positions[usize::from(self.check_position(men, longest_distance)?.code())] +=
                    indexing.symmetries().count_images(men.opponent);
            }
            checked(places.len() as u64);
            Ok(positions)
        };
        let add = |sums: Vec<u64>, more: Vec<u64>| Ok(sums.iter().zip(more).map(|(sum, count)| sum + count).collect());
        let positions =
            (0..count.div_ceil(BATCH)).into_par_iter().map(check_batch).try_reduce(|| vec![0; Entry::CODES], add)?;
        if is_whole && Header::by_distance(&positions) != file.header.positions {
            return Err(self.wrong(material, "the counts in its header are not those of its entries".to_owned()));
        }
        Ok(())
    }

    /// Checks a position under every bar of either side, and returns its entry with none.
    fn check_position(&self, men: Men, longest_distance: u32) -> Result<Entry, ToolError> {
        let (material, unbarred) = (Material::of(men), Situation::from(men));
        let bars = |men: Men| {
            let mut bars = vec![Step::NONE];
            if self.family.has_bars {
                Alquerque { longest_capture: false }.for_each_step(&men, |step| bars.push(Step::of(step)));
            }
            bars
        };
        let own_bars = bars(men);
        for other_bar in bars(men.swapped()) {
            let moves = self.move_entries(Situation { other_bar, ..unbarred }).ok_or_else(|| self.fault(material))?;
            for &own_bar in &own_bars {
                let legal = moves.iter().filter(|&&(played, _)| own_bar == Step::NONE || Step::of(played) != own_bar);
                let derived = self.best_of(material, legal.map(|&(_, entry)| entry));
                self.check_entry(Situation { own_bar, other_bar, ..unbarred }, derived)?;
                if derived.distance() > longest_distance {
                    return Err(self.wrong(material, format!("its header lists no {derived}")));
                }
            }
        }
        Ok(self.stored(unbarred).ok_or_else(|| self.fault(material))?)
    }

    fn check_entry(&self, situation: Situation, derived: Entry) -> Result<(), ToolError> {
        let material = Material::of(situation.men);
        let stored = self.stored(situation).ok_or_else(|| self.fault(material))?;
        let complaint = if stored == derived {
            return Ok(());
        } else if stored.value() == derived.value() && stored.distance() < derived.distance() {
            "its distance does not fall: its moves give"
        } else {
            "its moves give"
        };
        let bars = [situation.own_bar, situation.other_bar].into_iter().filter_map(Step::ends);
        let marks: Vec<String> = bars.map(|(man, to)| format!("{man}{to}")).collect();
        let fen = format!("{} {}", self.fen(situation.men), marks.join(","));
        Err(self.wrong(material, format!("{} is stored as {stored}, but {complaint} {derived}", fen.trim_end())))
    }
}
