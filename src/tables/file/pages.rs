//! The body of a file, in pages that are read and checked when first needed.
//!
//! Pages are copied rather than mapped, so a file that changes under a running engine cannot crash or mislead it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::header::Seal;
use crate::system::{LargePages, prefetch};
use crate::tables::error::Flaw;

const PAGE: usize = 4096;
const CHECKSUM: usize = 4;
/// Pages are read this many at a time, so that the list of those in hand is small enough to stay in the cache.
const PAGES_IN_A_SHEET: usize = 16;
const SHEET: usize = PAGES_IN_A_SHEET * PAGE;
/// Threads share the copy while it is filled, so it is made of atomic cells of this many bytes.
pub(super) const CELL: usize = size_of::<AtomicU64>();

/// Seeded so that a page is only valid in its own place in its own file.
fn checksum(seal: Seal, number: usize, page: &[u8]) -> [u8; CHECKSUM] {
    let mut hasher = crc32fast::Hasher::new_with_initial(seal.checksum.wrapping_add(number as u32));
    hasher.update(page);
    hasher.finalize().to_le_bytes()
}

pub(super) fn write_pages(file: &mut dyn Write, seal: Seal, body: &[u8]) -> io::Result<()> {
    for (number, page) in body.chunks(PAGE).enumerate() {
        file.write_all(page)?;
        file.write_all(&checksum(seal, number, page))?;
    }
    Ok(())
}

pub(super) struct Pages {
    file: Mutex<File>,
    seal: Seal,
    length: usize,
    is_copied: Box<[AtomicBool]>,
    /// Room for the body and a page of zeros.
    copy: OnceLock<LargePages<AtomicU64>>,
}

impl Pages {
    pub fn new(file: File, seal: Seal, length: usize) -> Result<Self, Flaw> {
        let expected = seal.offset + with_checksums(length) as u64;
        match file.metadata()?.len().cmp(&expected) {
            std::cmp::Ordering::Less => Err(Flaw::Truncated),
            std::cmp::Ordering::Greater => Err(Flaw::Corrupt("it is longer than its header says")),
            std::cmp::Ordering::Equal => {
                let is_copied = bytemuck::zeroed_slice_box(length.div_ceil(SHEET));
                Ok(Self { file: Mutex::new(file), seal, length, is_copied, copy: OnceLock::new() })
            }
        }
    }

    /// Checks every page, and keeps none.
    pub fn check(&self) -> Result<(), Flaw> {
        (0..self.is_copied.len()).try_for_each(|sheet| self.read(sheet).map(drop))
    }

    /// `offset` is a multiple of four.
    #[inline(always)]
    pub fn number(&self, offset: usize) -> Result<u32, Flaw> {
        let cell = self.copy_with(offset)?.get(offset / CELL).ok_or(OUTSIDE)?;
        Ok((cell.load(Relaxed) >> (offset % CELL * 8)) as u32)
    }

    /// The little-endian cells from the one that holds `offset`, with zeros after the body. They span at most a page.
    #[inline(always)]
    pub fn cells(&self, offset: usize, count: usize) -> Result<&[AtomicU64], Flaw> {
        self.copy_with(offset)?;
        let copy = self.copy_with((offset + count * CELL).min(self.length - 1))?;
        copy.get(offset / CELL..offset / CELL + count).ok_or(OUTSIDE)
    }

    /// Starts fetching the byte at `offset` into the cache.
    #[inline(always)]
    pub fn expect(&self, offset: usize) {
        if let Some(cell) = self.copy.get().and_then(|copy| copy.get(offset / CELL)) {
            prefetch(cell);
        }
    }

    #[inline(always)]
    fn copy_with(&self, offset: usize) -> Result<&[AtomicU64], Flaw> {
        let is_copied = self.is_copied.get(offset / SHEET).ok_or(OUTSIDE)?.load(Acquire);
        match self.copy.get() {
            Some(copy) if is_copied => Ok(copy),
            _ => self.copy_sheet(offset / SHEET),
        }
    }

    #[cold]
    fn copy_sheet(&self, sheet: usize) -> Result<&[AtomicU64], Flaw> {
        let mut bytes = self.read(sheet)?;
        bytes.resize(bytes.len().next_multiple_of(CELL), 0);
        let room =
            || LargePages::zeroed((self.length + PAGE) / CELL).ok_or(io::Error::from(io::ErrorKind::OutOfMemory));
        let copy = match self.copy.get() {
            Some(copy) => copy,
            None => room().map(|room| self.copy.get_or_init(|| room))?,
        };
        for (cell, &bytes) in copy[sheet * SHEET / CELL..].iter().zip(bytes.as_chunks().0) {
            cell.store(u64::from_le_bytes(bytes), Relaxed);
        }
        self.is_copied[sheet].store(true, Release);
        Ok(copy)
    }

    fn read(&self, sheet: usize) -> Result<Vec<u8>, Flaw> {
        let (first_page, length) = (sheet * PAGES_IN_A_SHEET, SHEET.min(self.length - sheet * SHEET));
        let mut stored = vec![0; with_checksums(length)];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.seal.offset + with_checksums(sheet * SHEET) as u64))?;
        file.read_exact(&mut stored)?;
        drop(file);
        let mut bytes = Vec::with_capacity(length);
        for (number, sealed) in (first_page..).zip(stored.chunks(PAGE + CHECKSUM)) {
            let (page, claimed) = sealed.split_at(sealed.len() - CHECKSUM);
            if claimed != checksum(self.seal, number, page) {
                return Err(Flaw::Corrupt("a page fails its checksum"));
            }
            bytes.extend(page);
        }
        Ok(bytes)
    }
}

fn with_checksums(length: usize) -> usize {
    length + CHECKSUM * length.div_ceil(PAGE)
}

const OUTSIDE: Flaw = Flaw::Corrupt("an offset points outside the file");
