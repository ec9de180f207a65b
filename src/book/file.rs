//! A book's file, which `docs/formats.md` defines. It names no position but the roots: the reader plays the moves.

use std::num::NonZero;
use std::path::Path;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::entry::{Analysis, Entry, HIGHEST_SCORE, Mark};
use super::folded::Folded;
use super::positions::{Book, Standard};
use super::version_1;
use crate::game::{MoveList, Position, Rules};
use crate::record::RuleValues;
use crate::system::{FileFormat, FormatError};

const FORMAT: FileFormat = FileFormat { version: 2, most_bytes: 1 << 30, ..version_1::FORMAT };
const MOST_MOVES: usize = 50_000_000;

/// A move's flags, above the three bits of its mark.
const MARK: u8 = 7;
const IS_LAST: u8 = 8;
const LEADS_ON: u8 = 16;
const HAS_ANALYSIS: u8 = 32;
const HAS_GAMES: u8 = 64;

/// Like values lie together, and each column is compressed alone.
#[derive(Clone, Copy, VariantArray)]
enum Column {
    Header,
    Fingerprints,
    Flags,
    FirstNumbers,
    NumberSteps,
    CoarseScores,
    FineScores,
    Depths,
    Efforts,
    Results,
}

#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    rules: RuleValues,
    roots: Vec<String>,
    longest_distance: u32,
    standard: Option<Standard>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BookError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("it is damaged: its contents make no sense")]
    Senseless,
    #[error("it is a book for {0}")]
    OtherRules(String),
    #[error(
        "it has format version 1 and is not for the start of this game; \
        `qirkat book build FILE --game G --fen FEN --out BOOK` converts it"
    )]
    OtherRoot,
}

/// Whether a file begins like a book of any version. A pipe is left unread.
#[cfg(feature = "cli")]
pub(crate) fn is_book(path: &Path) -> bool {
    let mut magic = [0; 8];
    let mut read = || std::io::Read::read_exact(&mut std::fs::File::open(path)?, &mut magic);
    path.is_file() && read().is_ok() && magic == *FORMAT.magic
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, BookError> {
    Ok(FORMAT.read_unopened(path)?)
}

impl Book {
    /// A file of version 1 names neither its rules nor its root, and is taken to begin at `start`.
    pub fn from_bytes(bytes: &[u8], start: &Position) -> Result<Self, BookError> {
        let migrated = || version_1::migrate(version_1::FORMAT.open(bytes)?, start).ok_or(BookError::OtherRoot);
        Self::from_current_bytes(bytes)?.map_or_else(migrated, Ok)
    }

    /// `None` for a file of version 1.
    pub fn from_current_bytes(bytes: &[u8]) -> Result<Option<Self>, BookError> {
        match FORMAT.open(bytes) {
            Err(FormatError::Version(1)) => Ok(version_1::FORMAT.open(bytes).map(|_| None)?),
            contents => decode(contents?).map(Some).ok_or(BookError::Senseless),
        }
    }

    pub fn check_rules(&self, rules: &Rules) -> Result<(), BookError> {
        if self.rules == *rules { Ok(()) } else { Err(BookError::OtherRules(self.rules.as_against(rules))) }
    }

    /// Refuses a book for other rules than these.
    #[cfg(feature = "cli")]
    pub fn under(self, rules: &Rules) -> Result<Self, BookError> {
        self.check_rules(rules).map(|()| self)
    }
}

struct Reader<'a>(Vec<&'a [u8]>);

impl Reader<'_> {
    fn byte(&mut self, column: Column) -> Option<u8> {
        self.0[column as usize].split_off_first().copied()
    }

    /// In LEB128.
    fn number(&mut self, column: Column) -> Option<u32> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.byte(column)?;
            number |= u32::from(byte & 127) << shift;
            if byte < 128 {
                return Some(number);
            }
        }
        None
    }

    /// In zigzag form.
    fn signed(&mut self, column: Column) -> Option<i32> {
        self.number(column).map(|number| (number >> 1) as i32 ^ -((number & 1) as i32))
    }

    fn entry(&mut self, flags: u8) -> Option<Entry> {
        let mut entry = Entry { mark: Mark::VARIANTS[usize::from(flags & MARK)], ..Entry::default() };
        if flags & HAS_ANALYSIS != 0 {
            let score = self.signed(Column::CoarseScores)? << 4 | i32::from(self.byte(Column::FineScores)?);
            let (depth, effort) = (NonZero::new(self.byte(Column::Depths)?)?, self.byte(Column::Efforts)?);
            entry.analysis = Some(Analysis { score: score.clamp(-HIGHEST_SCORE, HIGHEST_SCORE) as i16, depth, effort });
        }
        if flags & HAS_GAMES != 0 {
            for count in entry.results.counts_mut() {
                *count = self.number(Column::Results)?;
            }
        }
        Some(entry)
    }

    /// Reads one position's moves, and adds the positions that follow in the file to `waiting`.
    fn position(&mut self, book: &mut Book, folded: &Folded, waiting: &mut Vec<Folded>) -> Option<()> {
        let (mut last, mut legal) = (None, MoveList::new());
        let mut number = u16::try_from(self.number(Column::FirstNumbers)?).ok()?;
        loop {
            let flags = self.byte(Column::Flags)?;
            last = Some(book.append(folded.key, last, number, self.entry(flags)?));
            if flags & LEADS_ON != 0 {
                if legal.is_empty() {
                    legal = folded.numbered_moves();
                }
                waiting.push(Folded::new(&folded.position.after(*legal.get(usize::from(number))?)));
            }
            if flags & IS_LAST != 0 {
                return Some(());
            }
            number = i32::from(number).checked_add(self.signed(Column::NumberSteps)?)?.try_into().ok()?;
        }
    }
}

fn decode(mut contents: &[u8]) -> Option<Book> {
    let mut columns = Vec::new();
    for column in Column::VARIANTS {
        let (length, rest) = contents.split_first_chunk()?;
        let packed;
        (packed, contents) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let limit = if matches!(column, Column::Flags) { MOST_MOVES } else { 8 * MOST_MOVES };
        columns.push(miniz_oxide::inflate::decompress_to_vec_with_limit(packed, limit).ok()?);
    }
    let header: Header = serde_json::from_slice(&columns[Column::Header as usize]).ok()?;
    header.standard.is_none_or(|standard| (1..=HIGHEST_SCORE).contains(&standard.bar.into())).then_some(())?;
    let mut book = Book::new(header.rules.rules(header.game.parse().ok()?).ok()?);
    (book.longest_distance, book.standard) = (header.longest_distance, header.standard);
    book.games = columns[Column::Fingerprints as usize].as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
    book.reserve(columns[Column::Flags as usize].len());

    let (mut reader, mut waiting) = (Reader(columns.iter().map(Vec::as_slice).collect()), Vec::new());
    for fen in &header.roots {
        let root = Position::from_fen(book.rules, fen).ok()?;
        book.roots.push(root);
        waiting.push(Folded::new(&root));
        while let Some(folded) = waiting.pop() {
            reader.position(&mut book, &folded, &mut waiting)?;
        }
    }
    reader.0[Column::Flags as usize].is_empty().then_some(book)
}

#[cfg(feature = "cli")]
mod writing {
    use std::io;

    use super::*;

    struct Writer([Vec<u8>; Column::VARIANTS.len()]);

    impl Writer {
        fn byte(&mut self, column: Column, byte: u8) {
            self.0[column as usize].push(byte);
        }

        fn number(&mut self, column: Column, mut number: u32) {
            while number >= 128 {
                self.byte(column, number as u8 | 128);
                number >>= 7;
            }
            self.byte(column, number as u8);
        }

        fn signed(&mut self, column: Column, number: i32) {
            self.number(column, (number << 1 ^ number >> 31) as u32);
        }

        fn entry(&mut self, entry: Entry, mut flags: u8) {
            if let Some(Analysis { score, depth, effort }) = entry.analysis {
                flags |= HAS_ANALYSIS;
                self.signed(Column::CoarseScores, i32::from(score) >> 4);
                self.byte(Column::FineScores, score as u8 & 15);
                self.byte(Column::Depths, depth.get());
                self.byte(Column::Efforts, effort);
            }
            if entry.results.games > 0 {
                flags |= HAS_GAMES;
                entry.results.counts().into_iter().for_each(|count| self.number(Column::Results, count));
            }
            self.byte(Column::Flags, flags | entry.mark as u8);
        }
    }

    impl Book {
        pub fn write(&self, path: &Path) -> io::Result<()> {
            if self.move_count() > MOST_MOVES {
                return Err(io::Error::other(format!("a book holds at most {MOST_MOVES} moves")));
            }
            let mut writer = Writer(Default::default());
            let roots = self.walk(|_, slots| {
                writer.number(Column::FirstNumbers, slots[0].0.number.into());
                for (place, &(slot, leads_on)) in slots.iter().enumerate() {
                    let next = slots.get(place + 1);
                    writer.entry(slot.entry, (u8::from(leads_on) * LEADS_ON) | (u8::from(next.is_none()) * IS_LAST));
                    if let Some((next, _)) = next {
                        writer.signed(Column::NumberSteps, i32::from(next.number) - i32::from(slot.number));
                    }
                }
            });
            let header = Header {
                game: self.rules.variant().to_string(),
                rules: RuleValues::of(&self.rules),
                roots: roots.iter().map(Position::to_string).collect(),
                longest_distance: self.longest_distance,
                standard: self.standard,
            };
            writer.0[Column::Header as usize] = serde_json::to_vec(&header)?;
            writer.0[Column::Fingerprints as usize] = self.games.iter().flat_map(|game| game.to_le_bytes()).collect();
            let mut contents = Vec::new();
            for column in writer.0 {
                let packed = miniz_oxide::deflate::compress_to_vec(&column, 6);
                contents.extend((packed.len() as u32).to_le_bytes());
                contents.extend(packed);
            }
            FORMAT.write(path, &contents)
        }
    }
}
