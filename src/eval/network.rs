//! A quantised network of any kind, and its file. `docs/formats.md` gives the formats.

use std::path::Path;

use bytemuck::Pod;

use super::circuits::{self, deflated};
use super::piece_square::{self, marked};
use crate::system::{FileFormat, FormatError};

// Weights are kept in files as they are in memory.
const _: () = assert!(cfg!(target_endian = "little"));

pub(crate) enum Weights {
    PieceSquare(Box<piece_square::Weights>),
    Circuits(Box<circuits::Weights>),
    FineCircuits(Box<circuits::Weights>),
    Marked(Box<marked::Weights>),
}

pub(crate) struct Network {
    /// The number of files of the board that it was trained for.
    pub board_size: u8,
    pub weights: Weights,
}

const PIECE_SQUARE: FileFormat =
    FileFormat { name: "Qirkat network", magic: Network::MAGIC, version: 1, most_bytes: 1 << 24 };
const FINE_CIRCUITS: FileFormat = FileFormat { version: 2, ..PIECE_SQUARE };
const MARKED: FileFormat = FileFormat { version: 3, ..PIECE_SQUARE };
const CIRCUITS: FileFormat = FileFormat { version: 4, ..PIECE_SQUARE };

impl Network {
    pub const MAGIC: &[u8; 8] = b"QIRKATNN";

    pub fn read(path: &Path) -> Result<Self, FormatError> {
        Self::from_bytes(&PIECE_SQUARE.read_unopened(path)?)
    }

    pub(super) fn from_bytes(file_bytes: &[u8]) -> Result<Self, FormatError> {
        let network = match PIECE_SQUARE.open(file_bytes) {
            Err(FormatError::Version(2)) => match FINE_CIRCUITS.open(file_bytes)? {
                [6, 0, 0, 0, numbers @ ..] => boxed(numbers).map(|weights| (6, Weights::FineCircuits(weights))),
                _ => None,
            },
            Err(FormatError::Version(4)) => match CIRCUITS.open(file_bytes)? {
                [6, 0, 0, 0, numbers @ ..] => deflated::read(numbers).map(|weights| (6, Weights::Circuits(weights))),
                _ => None,
            },
            Err(FormatError::Version(3)) => match MARKED.open(file_bytes)? {
                [5, 0, 0, 0, numbers @ ..] => boxed(numbers).map(|weights| (5, Weights::Marked(weights))),
                _ => None,
            },
            contents => match contents? {
                [size @ (5 | 6), 0, 0, 0, numbers @ ..] => {
                    boxed(numbers).map(|weights| (*size, Weights::PieceSquare(weights)))
                }
                _ => None,
            },
        };
        let (board_size, weights) = network.ok_or(FormatError::Foreign(PIECE_SQUARE.name))?;
        Ok(Self { board_size, weights })
    }
}

#[cfg(feature = "cli")]
impl Network {
    fn format_and_numbers(&self) -> (FileFormat, &[u8]) {
        match &self.weights {
            Weights::PieceSquare(weights) => (PIECE_SQUARE, bytemuck::bytes_of(&**weights)),
            Weights::Circuits(weights) => (CIRCUITS, bytemuck::bytes_of(&**weights)),
            Weights::FineCircuits(weights) => (FINE_CIRCUITS, bytemuck::bytes_of(&**weights)),
            Weights::Marked(weights) => (MARKED, bytemuck::bytes_of(&**weights)),
        }
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.format_and_numbers().1)
    }

    pub fn write(&self, path: &Path) -> std::io::Result<()> {
        let (format, numbers) = self.format_and_numbers();
        let numbers = if let Weights::Circuits(weights) = &self.weights { &deflated::write(weights) } else { numbers };
        format.write(path, &[&u32::from(self.board_size).to_le_bytes(), numbers].concat())
    }
}

/// `None` if the bytes are too few or too many.
fn boxed<T: Pod>(bytes: &[u8]) -> Option<Box<T>> {
    (bytes.len() == size_of::<T>()).then(|| {
        let mut weights: Box<T> = bytemuck::zeroed_box();
        bytemuck::bytes_of_mut(&mut *weights).copy_from_slice(bytes);
        weights
    })
}
