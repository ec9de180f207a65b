//! The start of a file: what it holds, its statistics and the sizes of its parts.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::{BARRED_CHUNK, CHUNK};
use crate::tables::error::FileError;
use crate::tables::{Entry, Value};

pub(in crate::tables) const MAGIC: [u8; 8] = *b"QIRKATTB";
/// Tables without bars still have version 1.
const BARRED_VERSION: u32 = 2;
/// The magic, the version, and the length and checksum of the JSON that follows.
pub(in crate::tables) const PREAMBLE: usize = 20;
const LONGEST_JSON: u32 = 1 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::tables) struct Header {
    pub rules: String,
    pub mover: u32,
    pub opponent: u32,
    /// How many positions, counting every image, are lost, drawn and won at each distance.
    pub positions: [Vec<u64>; 3],
    pub slots: u32,
    pub commonest: u16,
    pub words: u32,
    pub directory_rows: u32,
    pub blocks: u32,
    pub stream_bytes: u32,
    /// Only in a table with bars: the longest distance under any of them. `positions` counts those with none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub longest_with_bars: Option<u32>,
}

/// Where each part of the body starts, after the code, and where the body ends.
#[derive(Clone, Copy)]
pub(super) struct Sections {
    pub directory: usize,
    pub block_starts: usize,
    pub chunk_starts: usize,
    pub stream: usize,
    pub end: usize,
}

/// Where the pages start in the file, and the checksum that ties them to this header.
#[derive(Clone, Copy)]
pub(in crate::tables) struct BodyStart {
    pub offset: u64,
    pub checksum: u32,
}

impl Header {
    /// The entry of this value with the longest distance, if any position has the value.
    pub fn longest(&self, value: Value) -> Option<Entry> {
        let distance = self.positions[value as usize].len().checked_sub(1)?;
        Some(Entry::new(value, distance as u32))
    }

    pub fn longest_distance(&self) -> u32 {
        let unbarred = Value::ALL.into_iter().filter_map(|value| self.longest(value)).map(Entry::distance);
        unbarred.chain(self.longest_with_bars).max().unwrap_or(0)
    }

    #[inline(always)]
    pub fn has_bars(&self) -> bool {
        self.longest_with_bars.is_some()
    }

    pub fn version(&self) -> u32 {
        if self.has_bars() { BARRED_VERSION } else { 1 }
    }

    pub fn slots_per_chunk(&self) -> usize {
        if self.has_bars() { BARRED_CHUNK } else { CHUNK }
    }

    pub(super) fn sections(&self) -> Sections {
        let directory = 4 * self.words as usize;
        let block_starts = directory + 8 * self.directory_rows as usize;
        let chunk_starts = block_starts + 4 * self.blocks as usize;
        let stream = chunk_starts + 4 * (self.slots as usize).div_ceil(self.slots_per_chunk());
        Sections { directory, block_starts, chunk_starts, stream, end: stream + self.stream_bytes as usize }
    }

    pub(super) fn read(file: &mut impl Read) -> Result<(Self, BodyStart), FileError> {
        let mut preamble = Vec::new();
        file.take(PREAMBLE as u64).read_to_end(&mut preamble)?;
        if !preamble.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
            return Err(FileError::Foreign);
        }
        let &[_, _, version, length, checksum] = preamble.as_chunks().0 else { return Err(FileError::Truncated) };
        let [version, length, checksum] = [version, length, checksum].map(u32::from_le_bytes);
        if !(1..=BARRED_VERSION).contains(&version) {
            return Err(FileError::Version(version));
        }
        let mut json = vec![0; length.min(LONGEST_JSON) as usize];
        file.read_exact(&mut json)?;
        if crc32fast::hash(&json) != checksum {
            return Err(FileError::Corrupt("the header fails its checksum"));
        }
        let header: Self =
            serde_json::from_slice(&json).map_err(|_| FileError::Corrupt("the header makes no sense"))?;
        if header.version() != version {
            return Err(FileError::Version(version));
        }
        Ok((header, BodyStart { offset: (PREAMBLE + json.len()) as u64, checksum }))
    }
}
