//! A quantised network and its file. `docs/training.md` gives the shape and the format.

use std::io;
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use crate::game::Men;
use crate::system::{FileFormat, FormatError};

/// Points are numbered six to a rank in both games.
pub(crate) const POINTS: usize = 36;
/// A side's own men, then the other's.
pub(crate) const INPUTS: usize = 2 * POINTS;
/// Sums in the first layer, for each side. They are multiplied in pairs.
pub(crate) const WIDTH: usize = 256;
pub(crate) const HIDDEN: usize = 16;
/// The layers after the first have weights for each phase of the game.
pub(crate) const PHASES: usize = 4;

/// What 1.0 is in the first layer, as a power of two.
pub(crate) const FIRST_BITS: u32 = 8;
/// What 1.0 is among the hidden layer's weights.
pub(crate) const HIDDEN_BITS: u32 = 9;

#[inline(always)]
pub(crate) fn phase(men: Men) -> usize {
    let all = men.all().len();
    usize::from(all > 8) + usize::from(all > 11) + usize::from(all > 16)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [i16; WIDTH]);

/// Each hidden unit's weights for two neighbouring products.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct PairWeights(pub [[i16; 2]; HIDDEN]);

pub(crate) type HiddenWeights = [PairWeights; WIDTH / 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    pub hidden: HiddenWeights,
    pub hidden_bias: [i16; HIDDEN],
    /// Hundredths of a man for each hidden unit at 1.0.
    pub output: [i16; HIDDEN],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weights {
    pub first: [Row; INPUTS],
    pub first_bias: Row,
    pub heads: [Head; PHASES],
}

pub(crate) struct Network {
    /// The number of files of the board that it was trained for.
    pub board_size: u8,
    pub weights: Box<Weights>,
}

const FORMAT: FileFormat =
    FileFormat { name: "Qirkat network", magic: Network::MAGIC, version: 1, most_bytes: 1 << 24 };

impl Network {
    pub const MAGIC: &[u8; 8] = b"QIRKATNN";

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(bytemuck::bytes_of(&*self.weights))
    }

    pub fn read(path: &Path) -> Result<Self, FormatError> {
        Self::from_contents(&FORMAT.read(path)?)
    }

    pub(super) fn from_bytes(file_bytes: &[u8]) -> Result<Self, FormatError> {
        Self::from_contents(FORMAT.open(file_bytes)?)
    }

    fn from_contents(contents: &[u8]) -> Result<Self, FormatError> {
        let (board_size, numbers) = match contents {
            [size @ (5 | 6), 0, 0, 0, numbers @ ..] if numbers.len() == size_of::<Weights>() => (*size, numbers),
            _ => return Err(FormatError::Foreign(FORMAT.name)),
        };
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        let slots: &mut [i16] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *weights));
        slots.iter_mut().zip(numbers.as_chunks().0).for_each(|(slot, &pair)| *slot = i16::from_le_bytes(pair));
        Ok(Self { board_size, weights })
    }

    #[cfg(feature = "cli")]
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let numbers: &[i16] = bytemuck::cast_slice(std::slice::from_ref(&*self.weights));
        let bytes = numbers.iter().flat_map(|number| number.to_le_bytes());
        FORMAT.write(path, &u32::from(self.board_size).to_le_bytes().into_iter().chain(bytes).collect::<Vec<u8>>())
    }
}
