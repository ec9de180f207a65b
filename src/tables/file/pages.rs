//! The body of a file, in pages that are read and checked when first needed.
//!
//! Pages are copied rather than mapped, so a file that changes under a running engine cannot crash or mislead it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::header::Seal;
use crate::tables::error::Flaw;

const PAGE: usize = 4096;
const CHECKSUM: usize = 4;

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

type Page = OnceLock<Box<[u8]>>;

pub(super) struct Pages {
    file: Mutex<File>,
    seal: Seal,
    length: usize,
    kept: OnceLock<Box<[Page]>>,
}

impl Pages {
    pub fn new(file: File, seal: Seal, length: usize) -> Result<Self, Flaw> {
        let expected = seal.offset + (length + CHECKSUM * length.div_ceil(PAGE)) as u64;
        match file.metadata()?.len().cmp(&expected) {
            std::cmp::Ordering::Less => Err(Flaw::Truncated),
            std::cmp::Ordering::Greater => Err(Flaw::Corrupt("it is longer than its header says")),
            std::cmp::Ordering::Equal => Ok(Self { file: Mutex::new(file), seal, length, kept: OnceLock::new() }),
        }
    }

    /// Checks every page, and keeps none.
    pub fn check(&self) -> Result<(), Flaw> {
        (0..self.length.div_ceil(PAGE)).try_for_each(|number| self.load(number).map(drop))
    }

    #[inline(always)]
    pub fn number(&self, offset: usize) -> Result<u32, Flaw> {
        let bytes = self.rest_of_page(offset)?.first_chunk().ok_or(OUTSIDE)?;
        Ok(u32::from_le_bytes(*bytes))
    }

    /// At least `length` bytes from `offset`, with zeros after the end of the body. `length` is at most a page.
    #[inline(always)]
    pub fn bytes(&self, offset: usize, length: usize) -> Result<Cow<'_, [u8]>, Flaw> {
        let first = self.rest_of_page(offset)?;
        if first.len() >= length {
            return Ok(Cow::Borrowed(first));
        }
        let mut joined = Vec::with_capacity(length);
        joined.extend(first);
        if offset + first.len() < self.length {
            let second = self.rest_of_page(offset + first.len())?;
            joined.extend(&second[..second.len().min(length - first.len())]);
        }
        joined.resize(length, 0);
        Ok(Cow::Owned(joined))
    }

    #[inline(always)]
    fn rest_of_page(&self, offset: usize) -> Result<&[u8], Flaw> {
        let kept = self.kept.get_or_init(|| (0..self.length.div_ceil(PAGE)).map(|_| Page::new()).collect());
        let place = kept.get(offset / PAGE).ok_or(OUTSIDE)?;
        let page = match place.get() {
            Some(page) => page,
            None => self.load(offset / PAGE).map(|page| place.get_or_init(|| page))?,
        };
        page.get(offset % PAGE..).ok_or(OUTSIDE)
    }

    #[cold]
    fn load(&self, number: usize) -> Result<Box<[u8]>, Flaw> {
        let length = PAGE.min(self.length - number * PAGE);
        let mut bytes = [0; PAGE + CHECKSUM];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.seal.offset + (number * (PAGE + CHECKSUM)) as u64))?;
        file.read_exact(&mut bytes[..length + CHECKSUM])?;
        drop(file);
        let (page, stored) = bytes[..length + CHECKSUM].split_at(length);
        if stored == checksum(self.seal, number, page) {
            Ok(page.into())
        } else {
            Err(Flaw::Corrupt("a page fails its checksum"))
        }
    }
}

const OUTSIDE: Flaw = Flaw::Corrupt("an offset points outside the file");
