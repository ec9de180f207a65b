//! Looks up entries in one file.

use std::fs::File;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use super::code::{CHUNK_CELLS, Decoder, TOKENS, Word};
use super::header::Sections;
use super::pages::{CELL, Pages};
use super::{CHUNK, Header};
use crate::game::Men;
use crate::system::CACHE_LINE;
use crate::tables::error::Flaw;
use crate::tables::family::Family;
use crate::tables::index::Board;
use crate::tables::{Entry, Material};

const UNDECODABLE: Flaw = Flaw::Corrupt("its entries cannot be decoded");
const UNLISTED: Flaw = Flaw::Corrupt("its index lacks a position");

pub(in crate::tables) struct TableFile {
    pub header: Header,
    board: Board,
    sections: Sections,
    pages: Pages,
    decoder: OnceLock<Decoder>,
}

impl TableFile {
    /// Reads and checks the header alone.
    pub fn open(path: &Path, family: &Family, material: Material) -> Result<Self, Flaw> {
        // Opening a named pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(Flaw::Foreign);
        }
        let mut file = File::open(path)?;
        let (header, seal) = Header::read(&mut file)?;
        let held = Material { mover: header.mover, opponent: header.opponent };
        if header.rules != family.name() || held != material {
            return Err(Flaw::Misplaced(format!("{}/{held}", header.rules)));
        }
        let sections = header.sections();
        let pages = Pages::new(file, seal, sections.end)?;
        Ok(Self { header, board: family.board, sections, pages, decoder: OnceLock::new() })
    }

    pub fn check_pages(&self) -> Result<(), Flaw> {
        self.pages.check()
    }

    /// The entry of a position that the board [stores](Board::stores).
    #[inline(always)]
    pub fn entry(&self, men: Men) -> Result<Entry, Flaw> {
        let slot = self.slot(self.board.symmetries().folded(men))?;
        let mut ahead = slot % CHUNK;
        self.decode(slot / CHUNK, |word| {
            if ahead <= word.run() {
                return Some(if ahead == word.run() { word.entry() } else { self.commonest() });
            }
            ahead -= word.run() + 1;
            None
        })
    }

    /// The entries of a run of slots.
    pub fn entries(&self, slots: Range<usize>) -> Result<Vec<Entry>, Flaw> {
        let all_slots = self.header.slots as usize;
        if slots.end > all_slots {
            return Err(UNLISTED);
        }
        let first = slots.start / CHUNK * CHUNK;
        let mut entries = vec![self.commonest(); slots.end.next_multiple_of(CHUNK).min(all_slots) - first];
        for (number, chunk) in entries.chunks_mut(CHUNK).enumerate() {
            let mut next = 0;
            self.decode(first / CHUNK + number, |word| {
                next += word.run() + 1;
                if let Some(entry) = chunk.get_mut(next - 1) {
                    *entry = word.entry();
                }
                (next >= chunk.len()).then_some(())
            })?;
        }
        entries.truncate(slots.end - first);
        entries.drain(..slots.start - first);
        Ok(entries)
    }

    /// The slot of a position that is already folded.
    #[inline(always)]
    pub fn slot(&self, men: Men) -> Result<usize, Flaw> {
        let rank = self.board.rank_of_set(men.opponent);
        let row = self.sections.directory + 8 * (rank / 32) as usize;
        // Each half of the rank in the block is worked out while the next number comes from memory.
        self.pages.expect(row);
        let in_block = self.board.ranking_in_block(men);
        let (listed, earlier) = (self.pages.number(row)?, self.pages.number(row + 4)?);
        let block = earlier as usize + (listed & ((1 << (rank % 32)) - 1)).count_ones() as usize;
        self.pages.expect(self.sections.block_starts + 4 * block);
        let in_block = in_block();
        let slot = self.pages.number(self.sections.block_starts + 4 * block)? as usize + in_block as usize;
        let is_listed = rank / 32 < self.header.directory_rows && listed >> (rank % 32) & 1 != 0;
        if is_listed && slot < self.header.slots as usize { Ok(slot) } else { Err(UNLISTED) }
    }

    #[inline(always)]
    fn commonest(&self) -> Entry {
        Entry::from_code(self.header.commonest)
    }

    #[inline(always)]
    fn decode<T>(&self, chunk: usize, take: impl FnMut(Word) -> Option<T>) -> Result<T, Flaw> {
        let decoder = match self.decoder.get() {
            Some(decoder) => decoder,
            None => self.read_code().map(|decoder| self.decoder.get_or_init(|| decoder))?,
        };
        self.pages.expect(self.sections.chunk_starts + 4 * chunk);
        decoder.expect();
        let start = self.sections.stream + self.pages.number(self.sections.chunk_starts + 4 * chunk)? as usize;
        self.pages.expect(start + CACHE_LINE);
        decoder.decode(self.pages.cells(start, CHUNK_CELLS)?, start % CELL * 8, take).ok_or(UNDECODABLE)
    }

    #[cold]
    fn read_code(&self) -> Result<Decoder, Flaw> {
        let word = |number: u32| Word { length: (number >> 16) as u16, token: number as u16 };
        let words = (0..TOKENS.min(self.header.words as usize)).map(|place| self.pages.number(4 * place).map(word));
        Decoder::new(words.collect::<Result<_, _>>()?).ok_or(UNDECODABLE)
    }
}
