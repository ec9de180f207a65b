//! Where the games of each round begin.

mod balance;
mod file;
mod generate;
mod screen;
mod symmetry;

use std::path::PathBuf;

use serde::{Deserialize, Serialize, Serializer};

pub(crate) use file::opening_line;
pub(crate) use generate::{LONGEST_OPENING, generate};
pub(crate) use screen::Screen;

use crate::game::{Game, Rules};
use crate::record::read_position;

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Source {
    File(PathBuf),
    /// With no `plies`, openings grow longer as the short ones run out.
    Seed {
        seed: u64,
        plies: Option<u32>,
    },
}

/// Distinct openings, each as a line of an openings file. One string holds them all, since a long run has very many.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<String>")]
pub(super) struct Book {
    text: String,
    ends: Vec<usize>,
}

impl Book {
    /// At least one opening, and at most `rounds`.
    pub fn load(source: &Source, rules: Rules, rounds: u32) -> anyhow::Result<Self> {
        let mut book = Self::default();
        let mut keep = |opening: &Game| book.push(&opening_line(opening));
        match source {
            Source::File(path) => file::read(path, rules, rounds, keep)?,
            Source::Seed { seed, plies } => generate(rules, *seed, *plies, rounds, |opening| {
                keep(opening);
                Ok(())
            })?,
        }
        Ok(book)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Rounds count from 1, and start the book again when it runs out.
    pub fn line(&self, round: u32) -> &str {
        let Some(index) = (round as usize - 1).checked_rem(self.len()) else { return "" };
        &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub fn game(&self, round: u32, rules: Rules) -> anyhow::Result<Game> {
        read_position(self.line(round), rules).map_err(anyhow::Error::msg)
    }

    fn push(&mut self, line: &str) {
        self.text.push_str(line);
        self.ends.push(self.text.len());
    }
}

impl From<Vec<String>> for Book {
    fn from(lines: Vec<String>) -> Self {
        let mut book = Self::default();
        lines.iter().for_each(|line| book.push(line));
        book
    }
}

impl Serialize for Book {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((1..=self.len() as u32).map(|round| self.line(round)))
    }
}
