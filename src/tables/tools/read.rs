//! Reads whole tables, where a probe reads one entry, and says why when it cannot.

use std::ops::Range;

use super::ToolError;
use super::blocks::Blocks;
use crate::game::{Men, Position, Side};
use crate::tables::error::FileError;
use crate::tables::file::pages::SEGMENT;
use crate::tables::file::read::UNLISTED;
use crate::tables::file::{CHUNK, Header, TableFile};
use crate::tables::situation::Step;
use crate::tables::{Entry, Material, Tables, Value};

impl Tables {
    /// Every table, or the fault that leaves one out.
    pub(super) fn all_files(&self) -> Result<Vec<(Material, &TableFile)>, ToolError> {
        let file = |material| self.file(material).map(|file| (material, file)).ok_or_else(|| self.fault(material));
        let covered = Material::up_to(self.most_men()).filter(|&material| self.covers(material));
        Ok(covered.map(file).collect::<Result<_, _>>()?)
    }

    /// The index that the table must have.
    pub(super) fn blocks(&self, material: Material, file: &TableFile) -> Result<Blocks, ToolError> {
        let blocks = Blocks::of(self.family.indexing, material);
        let (expected, found) = (blocks.slots(), file.header.slots as usize);
        if found != expected {
            return Err(self.wrong(material, format!("it has {found} slots instead of {expected}")));
        }
        Ok(blocks)
    }

    pub(super) fn fen(&self, men: Men) -> Position {
        Position::from_men(self.rules, men, Side::White)
    }

    pub(super) fn wrong(&self, material: Material, finding: String) -> ToolError {
        ToolError::Wrong { path: self.path(material), finding }
    }
}

impl TableFile {
    /// Checks every page, and keeps none.
    pub(super) fn check_pages(&self) -> Result<(), FileError> {
        (0..self.pages.length.div_ceil(SEGMENT)).try_for_each(|segment| self.pages.read(segment).map(drop))
    }

    /// The entries of a run of slots, with no bars.
    pub(super) fn entries(&self, slots: Range<usize>) -> Result<Vec<Entry>, FileError> {
        let all_slots = self.header.slots as usize;
        if slots.end > all_slots {
            return Err(UNLISTED);
        }
        if self.header.has_bars() {
            return slots.map(|slot| Ok(self.ranking(slot, Step::NONE)?.best)).collect();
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
}

impl Header {
    pub(super) fn count(&self, value: Value) -> u64 {
        self.positions[value as usize].iter().fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// Turns a count for each entry code into [`positions`](Self::positions).
    pub(super) fn by_distance(counts: &[u64]) -> [Vec<u64>; 3] {
        Value::ALL.map(|value| {
            let count = |distance: u32| counts[usize::from(Entry::new(value, distance).code())];
            let end = (0..=Entry::LONGEST_DISTANCE).rfind(|&distance| count(distance) > 0).map_or(0, |last| last + 1);
            (0..end).map(count).collect()
        })
    }
}
