//! The body of a file, in pages that are read and checked when first needed.
//!
//! Pages are copied rather than mapped, so a file that changes under a running engine cannot crash or mislead it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::header::Seal;
use crate::system::prefetch;
use crate::tables::error::Flaw;

const PAGE: usize = 4096;
const CHECKSUM: usize = 4;
/// Pages are read and kept this many at a time, so that the list of them is small enough to stay in the cache.
const PAGES_IN_A_SHEET: usize = 16;
const SHEET: usize = PAGES_IN_A_SHEET * PAGE;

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
    sheets: Box<[OnceLock<Box<[u8]>>]>,
}

impl Pages {
    pub fn new(file: File, seal: Seal, length: usize) -> Result<Self, Flaw> {
        let expected = seal.offset + with_checksums(length) as u64;
        match file.metadata()?.len().cmp(&expected) {
            std::cmp::Ordering::Less => Err(Flaw::Truncated),
            std::cmp::Ordering::Greater => Err(Flaw::Corrupt("it is longer than its header says")),
            std::cmp::Ordering::Equal => {
                let sheets = (0..length.div_ceil(SHEET)).map(|_| OnceLock::new()).collect();
                Ok(Self { file: Mutex::new(file), seal, length, sheets })
            }
        }
    }

    /// Checks every page, and keeps none.
    pub fn check(&self) -> Result<(), Flaw> {
        (0..self.sheets.len()).try_for_each(|number| self.load(number).map(drop))
    }

    #[inline(always)]
    pub fn number(&self, offset: usize) -> Result<u32, Flaw> {
        let bytes = self.rest_of_sheet(offset)?.first_chunk().ok_or(OUTSIDE)?;
        Ok(u32::from_le_bytes(*bytes))
    }

    /// At least `length` bytes from `offset`, with zeros after the end of the body. `length` is at most a page.
    #[inline(always)]
    pub fn bytes(&self, offset: usize, length: usize) -> Result<Cow<'_, [u8]>, Flaw> {
        let first = self.rest_of_sheet(offset)?;
        if first.len() >= length {
            return Ok(Cow::Borrowed(first));
        }
        let mut joined = Vec::with_capacity(length);
        joined.extend(first);
        if offset + first.len() < self.length {
            let second = self.rest_of_sheet(offset + first.len())?;
            joined.extend(&second[..second.len().min(length - first.len())]);
        }
        joined.resize(length, 0);
        Ok(Cow::Owned(joined))
    }

    /// Starts fetching the byte at `offset` into the cache, if it has been read.
    #[inline(always)]
    pub fn expect(&self, offset: usize) {
        if let Some(byte) = self.sheets.get(offset / SHEET).and_then(|sheet| sheet.get()?.get(offset % SHEET)) {
            prefetch(byte);
        }
    }

    #[inline(always)]
    fn rest_of_sheet(&self, offset: usize) -> Result<&[u8], Flaw> {
        let place = self.sheets.get(offset / SHEET).ok_or(OUTSIDE)?;
        let sheet = match place.get() {
            Some(sheet) => sheet,
            None => self.load(offset / SHEET).map(|sheet| place.get_or_init(|| sheet))?,
        };
        sheet.get(offset % SHEET..).ok_or(OUTSIDE)
    }

    #[cold]
    fn load(&self, sheet: usize) -> Result<Box<[u8]>, Flaw> {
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
        Ok(bytes.into())
    }
}

fn with_checksums(length: usize) -> usize {
    length + CHECKSUM * length.div_ceil(PAGE)
}

const OUTSIDE: Flaw = Flaw::Corrupt("an offset points outside the file");
