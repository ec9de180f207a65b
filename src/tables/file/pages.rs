//! The body of a file, in pages that are read and checked when first needed.
//!
//! Pages are copied rather than mapped, so a file that changes under a running engine cannot crash or mislead it.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::header::BodyStart;
use crate::system::{LargePages, prefetch};
use crate::tables::error::FileError;

pub(in crate::tables) const PAGE: usize = 4096;
const CHECKSUM: usize = 4;
/// Pages are read in segments of this many, so that the list of those in memory is small enough to stay in the cache.
const PAGES_PER_SEGMENT: usize = 16;
pub(in crate::tables) const SEGMENT: usize = PAGES_PER_SEGMENT * PAGE;
/// Threads share the copy while it is filled, so it is made of atomic cells of this many bytes.
pub(super) const CELL: usize = size_of::<AtomicU64>();

/// Seeded so that a page is only valid in its own place in its own file.
pub(in crate::tables) fn checksum(start: BodyStart, number: usize, page: &[u8]) -> [u8; CHECKSUM] {
    let mut hasher = crc32fast::Hasher::new_with_initial(start.checksum.wrapping_add(number as u32));
    hasher.update(page);
    hasher.finalize().to_le_bytes()
}

/// A file on disk, or one that is built into the program.
pub(in crate::tables) trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

pub(in crate::tables) struct Pages {
    file: Mutex<Box<dyn Source>>,
    start: BodyStart,
    pub length: usize,
    is_copied: Box<[AtomicBool]>,
    /// Room for the body and a page of zeros.
    copy: OnceLock<LargePages<AtomicU64>>,
}

impl Pages {
    pub fn new(mut file: Box<dyn Source>, start: BodyStart, length: usize) -> Result<Self, FileError> {
        let expected = start.offset + with_checksums(length) as u64;
        match file.seek(SeekFrom::End(0))?.cmp(&expected) {
            std::cmp::Ordering::Less => Err(FileError::Truncated),
            std::cmp::Ordering::Greater => Err(FileError::Corrupt("it is longer than its header says")),
            std::cmp::Ordering::Equal => {
                let is_copied = bytemuck::zeroed_slice_box(length.div_ceil(SEGMENT));
                Ok(Self { file: Mutex::new(file), start, length, is_copied, copy: OnceLock::new() })
            }
        }
    }

    /// `offset` is a multiple of four.
    #[inline(always)]
    pub fn number(&self, offset: usize) -> Result<u32, FileError> {
        let cell = self.copy_with(offset)?.get(offset / CELL).ok_or(OUTSIDE)?;
        Ok((cell.load(Relaxed) >> (offset % CELL * 8)) as u32)
    }

    /// The little-endian cells from the one that holds `offset`, with zeros after the body. They span at most a page.
    #[inline(always)]
    pub fn cells(&self, offset: usize, count: usize) -> Result<&[AtomicU64], FileError> {
        self.copy_with(offset)?;
        let copy = self.copy_with((offset + count * CELL).min(self.length - 1))?;
        copy.get(offset / CELL..offset / CELL + count).ok_or(OUTSIDE)
    }

    /// Starts fetching the byte at `offset` into the cache.
    #[inline(always)]
    pub fn prefetch(&self, offset: usize) {
        if let Some(cell) = self.copy.get().and_then(|copy| copy.get(offset / CELL)) {
            prefetch(cell);
        }
    }

    #[inline(always)]
    fn copy_with(&self, offset: usize) -> Result<&[AtomicU64], FileError> {
        let is_copied = self.is_copied.get(offset / SEGMENT).ok_or(OUTSIDE)?.load(Acquire);
        match self.copy.get() {
            Some(copy) if is_copied => Ok(copy),
            _ => self.copy_segment(offset / SEGMENT),
        }
    }

    #[cold]
    fn copy_segment(&self, segment: usize) -> Result<&[AtomicU64], FileError> {
        let mut bytes = self.read(segment)?;
        bytes.resize(bytes.len().next_multiple_of(CELL), 0);
        let room =
            || LargePages::zeroed((self.length + PAGE) / CELL).ok_or(io::Error::from(io::ErrorKind::OutOfMemory));
        let copy = match self.copy.get() {
            Some(copy) => copy,
            None => room().map(|room| self.copy.get_or_init(|| room))?,
        };
        for (cell, &bytes) in copy[segment * SEGMENT / CELL..].iter().zip(bytes.as_chunks().0) {
            cell.store(u64::from_le_bytes(bytes), Relaxed);
        }
        self.is_copied[segment].store(true, Release);
        Ok(copy)
    }

    /// The bytes of one segment, checked.
    pub fn read(&self, segment: usize) -> Result<Vec<u8>, FileError> {
        let (first_page, length) = (segment * PAGES_PER_SEGMENT, SEGMENT.min(self.length - segment * SEGMENT));
        let mut stored = vec![0; with_checksums(length)];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.start.offset + with_checksums(segment * SEGMENT) as u64))?;
        file.read_exact(&mut stored)?;
        drop(file);
        let mut bytes = Vec::with_capacity(length);
        for (number, stored_page) in (first_page..).zip(stored.chunks(PAGE + CHECKSUM)) {
            let (page, claimed) = stored_page.split_at(stored_page.len() - CHECKSUM);
            if claimed != checksum(self.start, number, page) {
                return Err(FileError::Corrupt("a page fails its checksum"));
            }
            bytes.extend(page);
        }
        Ok(bytes)
    }
}

fn with_checksums(length: usize) -> usize {
    length + CHECKSUM * length.div_ceil(PAGE)
}

const OUTSIDE: FileError = FileError::Corrupt("an offset points outside the file");
