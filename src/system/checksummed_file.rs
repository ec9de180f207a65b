//! The envelope of our small binary files: eight bytes that name the kind, a format version, the
//! contents, and a CRC-32 of all that. Numbers are little-endian.

use std::path::Path;
use std::{fs, io};

const ENVELOPE_BYTES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FileFormat {
    /// What people call such a file.
    pub name: &'static str,
    pub magic: &'static [u8; 8],
    pub version: u32,
    /// No such file is larger, so a wrong one is refused without being read whole.
    pub most_bytes: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FormatError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a {0}")]
    Foreign(&'static str),
    #[error("it has format version {0}, which this Qirkat does not know")]
    Version(u32),
    #[error("it is damaged: its checksum is wrong")]
    Damaged,
}

impl FileFormat {
    #[cfg(feature = "cli")]
    pub fn write(self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let file_bytes = [self.magic, &self.version.to_le_bytes()[..], contents].concat();
        super::write_atomically(path, |file| {
            file.write_all(&file_bytes).and_then(|()| file.write_all(&checksum(&file_bytes)))
        })
    }

    /// The whole file, for a caller that knows several versions and tries each with [`open`](Self::open).
    pub fn read_unopened(self, path: &Path) -> Result<Vec<u8>, FormatError> {
        // Opening a pipe or reading a terminal could wait for ever.
        let details = fs::metadata(path)?;
        if !details.is_file() || details.len() > self.most_bytes + ENVELOPE_BYTES as u64 {
            return Err(FormatError::Foreign(self.name));
        }
        Ok(fs::read(path)?)
    }

    pub fn open(self, file_bytes: &[u8]) -> Result<&[u8], FormatError> {
        let rest = file_bytes.strip_prefix(self.magic).ok_or(FormatError::Foreign(self.name))?;
        let (version, rest) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
        if u32::from_le_bytes(*version) != self.version {
            return Err(FormatError::Version(u32::from_le_bytes(*version)));
        }
        let (contents, stored) = rest.split_last_chunk().ok_or(FormatError::Damaged)?;
        if *stored == checksum(&file_bytes[..file_bytes.len() - stored.len()]) {
            Ok(contents)
        } else {
            Err(FormatError::Damaged)
        }
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}
