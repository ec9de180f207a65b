//! Looks up entries in one file.

use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;

use super::header::Sections;
use super::huffman::{CHUNK_CELLS, Decoder, TOKENS, Word};
use super::pages::{CELL, PAGE, Pages, Source};
use super::ranking::{Ranking, RankingReader};
use super::{BARRED_CHUNK, CHUNK, Header};
use crate::game::Men;
use crate::system::CACHE_LINE;
use crate::tables::error::FileError;
use crate::tables::family::Family;
use crate::tables::index::Indexing;
use crate::tables::situation::Step;
use crate::tables::{Entry, Material, Situation};

const UNDECODABLE: FileError = FileError::Corrupt("its entries cannot be decoded");
pub(in crate::tables) const UNLISTED: FileError = FileError::Corrupt("its index lacks a position");

pub(in crate::tables) struct TableFile {
    pub header: Header,
    indexing: Indexing,
    sections: Sections,
    pub pages: Pages,
    decoder: OnceLock<Decoder>,
}

impl TableFile {
    /// Reads and checks the header alone.
    pub fn open(path: &Path, family: &Family, material: Material) -> Result<Self, FileError> {
        // Opening a named pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(FileError::Foreign);
        }
        Self::from_source(Box::new(File::open(path)?), family, material)
    }

    pub fn from_source(mut file: Box<dyn Source>, family: &Family, material: Material) -> Result<Self, FileError> {
        let (header, start) = Header::read(&mut file)?;
        let held = Material { mover: header.mover, opponent: header.opponent };
        if header.rules != family.name() || held != material {
            return Err(FileError::Misplaced(format!("{}/{held}", header.rules)));
        }
        let sections = header.sections();
        let pages = Pages::new(file, start, sections.end)?;
        Ok(Self { header, indexing: family.indexing, sections, pages, decoder: OnceLock::new() })
    }

    /// The entry of a position that the board [stores](Indexing::stores).
    #[inline(always)]
    pub fn entry(&self, situation: Situation) -> Result<Entry, FileError> {
        let (symmetry, men) = self.indexing.symmetries().fold(situation.men);
        let slot = self.slot(men)?;
        if self.header.has_bars() {
            let ranking = self.ranking(slot, situation.other_bar.image(symmetry))?;
            return Ok(ranking.given(situation.own_bar.image(symmetry)));
        }
        let mut ahead = slot % CHUNK;
        self.decode(slot / CHUNK, |word| {
            if ahead <= word.run() {
                return Some(if ahead == word.run() { word.entry() } else { self.commonest() });
            }
            ahead -= word.run() + 1;
            None
        })
    }

    /// Only for a table with bars.
    #[inline(always)]
    pub fn ranking(&self, slot: usize, other_bar: Step) -> Result<Ranking, FileError> {
        let mut reader = RankingReader::new(slot % BARRED_CHUNK, other_bar);
        self.decode(slot / BARRED_CHUNK, |word| reader.read(word.token))
    }

    /// The slot of a position that is already canonical.
    #[inline(always)]
    pub fn slot(&self, men: Men) -> Result<usize, FileError> {
        let rank = self.indexing.rank_of_set(men.opponent);
        let row = self.sections.directory + 8 * (rank / 32) as usize;
        // Each half of the rank in the block is worked out while the next number comes from memory.
        self.pages.prefetch(row);
        let in_block = self.indexing.ranking_in_block(men);
        let (listed, earlier) = (self.pages.number(row)?, self.pages.number(row + 4)?);
        let block = earlier as usize + (listed & ((1 << (rank % 32)) - 1)).count_ones() as usize;
        self.pages.prefetch(self.sections.block_starts + 4 * block);
        let in_block = in_block();
        let slot = self.pages.number(self.sections.block_starts + 4 * block)? as usize + in_block as usize;
        let is_listed = rank / 32 < self.header.directory_rows && listed >> (rank % 32) & 1 != 0;
        if is_listed && slot < self.header.slots as usize { Ok(slot) } else { Err(UNLISTED) }
    }

    #[inline(always)]
    pub fn commonest(&self) -> Entry {
        Entry::from_code(self.header.commonest)
    }

    /// Hands `take` the words of a chunk until it has an answer.
    #[inline(always)]
    pub fn decode<T>(&self, chunk: usize, take: impl FnMut(Word) -> Option<T>) -> Result<T, FileError> {
        let decoder = match self.decoder.get() {
            Some(decoder) => decoder,
            None => self.read_code().map(|decoder| self.decoder.get_or_init(|| decoder))?,
        };
        self.pages.prefetch(self.sections.chunk_starts + 4 * chunk);
        decoder.prefetch();
        let start = self.sections.stream + self.pages.number(self.sections.chunk_starts + 4 * chunk)? as usize;
        self.pages.prefetch(start + CACHE_LINE);
        let cells = if self.header.has_bars() { PAGE / CELL - 1 } else { CHUNK_CELLS };
        decoder.decode(self.pages.cells(start, cells)?, start % CELL * 8, take).ok_or(UNDECODABLE)
    }

    #[cold]
    fn read_code(&self) -> Result<Decoder, FileError> {
        let word = |number: u32| Word { length: (number >> 16) as u16, token: number as u16 };
        let words = (0..TOKENS.min(self.header.words as usize)).map(|place| self.pages.number(4 * place).map(word));
        Decoder::new(words.collect::<Result<_, _>>()?).ok_or(UNDECODABLE)
    }
}
