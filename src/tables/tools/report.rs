//! What the tables have to tell a reader: counts, the longest results, and the moves of one position.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::ToolError;
use crate::game::{Game, Men, Move, Position};
use crate::system::check_interrupt;
use crate::tables::file::TableFile;
use crate::tables::{Entry, Material, Tables, Value};

/// The stored positions of one table, with all their images.
pub(crate) struct Census {
    pub material: Material,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

/// A position that takes as long to force as any with its material and value.
pub(crate) struct LongestPosition {
    pub material: Material,
    pub entry: Entry,
    pub position: Position,
}

impl Tables {
    pub fn census(&self) -> Result<Vec<Census>, ToolError> {
        let count = |(material, file): (Material, &TableFile)| {
            let [losses, draws, wins] = Value::ALL.map(|value| file.header.count(value));
            Census { material, wins, draws, losses }
        };
        Ok(self.all_files()?.into_iter().map(count).collect())
    }

    /// For each table, the longest of each result that takes at least `plies` to force.
    pub fn longest_positions(
        &self,
        plies: u32,
    ) -> Result<impl Iterator<Item = Result<LongestPosition, ToolError>>, ToolError> {
        let longest = self.all_files()?.into_iter().flat_map(move |(material, file)| {
            let entries = Value::ALL.into_iter().rev().filter_map(|value| file.header.longest(value));
            entries.filter(move |entry| entry.distance() >= plies.max(1)).map(move |entry| (material, file, entry))
        });
        Ok(longest.map(|(material, file, entry)| self.find(material, file, entry)))
    }

    fn find(&self, material: Material, file: &TableFile, entry: Entry) -> Result<LongestPosition, ToolError> {
        const STRIDE: usize = 1 << 16;
        let blocks = self.blocks(material, file)?;
        for first in (0..blocks.slots()).step_by(STRIDE) {
            check_interrupt()?;
            let entries = file.entries(first..blocks.slots().min(first + STRIDE));
            let entries = entries.map_err(|cause| self.bad_file(material, cause))?;
            if let Some(place) = entries.iter().position(|&stored| stored == entry) {
                let position = self.fen(blocks.position(self.family.indexing, material.mover, first + place));
                return Ok(LongestPosition { material, entry, position });
            }
        }
        Err(self.wrong(material, format!("its header lists a {entry} that it does not have")))
    }

    /// About `count` stored positions in random order, each slot of each table being equally likely.
    pub fn sample(&self, count: usize) -> Result<Vec<Men>, ToolError> {
        let (files, mut random) = (self.all_files()?, Xoshiro256PlusPlus::seed_from_u64(1));
        let all_slots: u64 = files.iter().map(|(_, file)| u64::from(file.header.slots)).sum();
        let mut positions = Vec::new();
        for (material, file) in files {
            let blocks = self.blocks(material, file)?;
            for _ in 0..(count as u64 * blocks.slots() as u64).div_ceil(all_slots) {
                let slot = random.random_range(0..file.header.slots) as usize;
                positions.push(blocks.position(self.family.indexing, material.mover, slot));
            }
        }
        positions.shuffle(&mut random);
        Ok(positions)
    }

    /// Plays on from `game` to its end, or for `most_plies`. A side that has to force its result takes the shortest
    /// way and its opponent the longest.
    pub fn main_line(&self, game: &Game, most_plies: usize) -> Result<Game, ToolError> {
        let mut line = game.clone();
        while line.outcome().is_none() && line.moves().len() < game.moves().len() + most_plies {
            let moves = self.explain_moves(line.position())?;
            let equals: Vec<Move> =
                moves.iter().take_while(|(_, entry)| *entry == moves[0].1).map(|&(played, _)| played).collect();
            let best = self.best_moves(&line, &equals, &|| true);
            line.push(best.ok_or_else(|| self.fault(Material::of(line.position().men())))?.moves[0]);
        }
        Ok(line)
    }
}
