//! Checks stored entries against their successors, with the engine's move generator and none of the builder's code.
//!
//! If every entry passes, all are right: a forced result has a falling distance, so it cannot rest on a cycle, and
//! from any other position the opponent has no way to force one.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::ToolError;
use crate::game::Men;
use crate::system::check_interrupt;
use crate::tables::file::{Header, TableFile};
use crate::tables::{Entry, Material, Tables, Value};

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
        let (board, count) = (self.family.board, coverage.of(file));
        let blocks = self.blocks(material, file)?;
        let is_whole = count == blocks.slots();
        let check_batch = |batch: usize| {
            check_interrupt()?;
            let seed = if let Coverage::Sample { seed, .. } = coverage { seed } else { 0 };
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ (batch as u64) << 32);
            let (places, mut positions) = (batch * BATCH..count.min((batch + 1) * BATCH), vec![0; Entry::CODES]);
            for place in places.clone() {
                let slot = if is_whole { place } else { random.random_range(0..blocks.slots() as u64) as usize };
                let men = blocks.position(board, material.mover, slot);
                if file.slot(men).map_err(|cause| self.bad_file(material, cause))? != slot {
                    return Err(self.wrong(material, format!("its index misplaces {}", self.fen(men))));
                }
                positions[usize::from(self.check_entry(men)?.code())] += board.symmetries().count_images(men.opponent);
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

    fn check_entry(&self, men: Men) -> Result<Entry, ToolError> {
        let material = Material::of(men);
        let (stored, derived) = self.entry(men).zip(self.derive(men)).ok_or_else(|| self.fault(material))?;
        let complaint = if stored == derived {
            return Ok(stored);
        } else if stored.value() == derived.value() && stored.distance() < derived.distance() {
            "its distance does not fall: its moves give"
        } else {
            "its moves give"
        };
        Err(self.wrong(material, format!("{} is stored as {stored}, but {complaint} {derived}", self.fen(men))))
    }

    /// The entry that follows from those of the successors.
    pub(super) fn derive(&self, men: Men) -> Option<Entry> {
        let material = Material::of(men);
        // The least distance with which each value can be had, and the greatest of any move.
        let (mut soonest, mut latest) = ([None; 3], 0);
        for &played in &self.family.moves(men) {
            let next = self.entry(men.after(played))?;
            let distance = if played.is_quiet() { next.distance() + 1 } else { 1 };
            let least: &mut Option<u32> = &mut soonest[-next.value() as usize];
            *least = Some(least.map_or(distance, |least| least.min(distance)));
            latest = latest.max(distance);
        }
        let best = Value::ALL.into_iter().rev().find_map(|value| Some((value, soonest[value as usize]?)));
        let (value, soonest) = best.unwrap_or((self.family.blocked(material), 0));
        let distance = match value.cmp(&self.family.endless(material)) {
            std::cmp::Ordering::Greater => soonest,
            std::cmp::Ordering::Equal => 0,
            std::cmp::Ordering::Less => latest,
        };
        Some(Entry::new(value, distance))
    }
}
