//! Where a fitting stands after a whole epoch, so that it can go on or be exported.

use std::path::Path;

use anyhow::{Context, Result};

use super::circuits::CircuitModel;
use super::marked::MarkedModel;
use super::model::{LARGEST_PARAMETER, Model};
use super::piece_square::PieceSquareModel;
use crate::eval::circuits::first_layer::{Coarse, Fine};
use crate::system::{FileFormat, FormatError, for_each_wide_cpu, quoted_path};

const FORMAT: FileFormat =
    FileFormat { name: "training checkpoint", magic: b"QIRKATCP", version: 1, most_bytes: 1 << 25 };
/// Adam's two decay rates.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;

pub(super) struct Checkpoint<M> {
    pub board_size: u32,
    /// A checksum of the samples and settings that it was made with.
    pub recipe: u32,
    pub epochs_done: u32,
    pub model: Box<M>,
    /// Adam's running means of the gradient and of its square.
    first_moment: Box<M>,
    second_moment: Box<M>,
}

pub(super) enum AnyCheckpoint {
    PieceSquare(Checkpoint<PieceSquareModel>),
    Circuits(Checkpoint<CircuitModel<Coarse>>),
    FineCircuits(Checkpoint<CircuitModel<Fine>>),
    Marked(Checkpoint<MarkedModel>),
}

impl AnyCheckpoint {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let file_bytes = FORMAT.read_unopened(path)?;
            match Checkpoint::from_bytes(&file_bytes) {
                Err(FormatError::Version(CircuitModel::<Fine>::VERSION)) => {
                    Checkpoint::from_bytes(&file_bytes).map(Self::FineCircuits)
                }
                Err(FormatError::Version(CircuitModel::<Coarse>::VERSION)) => {
                    Checkpoint::from_bytes(&file_bytes).map(Self::Circuits)
                }
                Err(FormatError::Version(MarkedModel::VERSION)) => {
                    Checkpoint::from_bytes(&file_bytes).map(Self::Marked)
                }
                first_version => first_version.map(Self::PieceSquare),
            }
        };
        read().with_context(|| format!("cannot read {}", quoted_path(path)))
    }
}

impl<M: Model> Checkpoint<M> {
    const FORMAT: FileFormat = FileFormat { version: M::VERSION, ..FORMAT };

    pub fn new(board_size: u32, recipe: u32, model: Box<M>) -> Self {
        let (first_moment, second_moment) = (bytemuck::zeroed_box(), bytemuck::zeroed_box());
        Self { board_size, recipe, epochs_done: 0, model, first_moment, second_moment }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let numbers =
            [&self.model, &self.first_moment, &self.second_moment].into_iter().flat_map(|part| part.numbers());
        let words = [self.board_size, self.recipe, self.epochs_done].into_iter().chain(numbers.map(|x| x.to_bits()));
        let contents: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
        Self::FORMAT.write(path, &contents).with_context(|| format!("cannot write {}", quoted_path(path)))
    }

    fn from_bytes(file_bytes: &[u8]) -> Result<Self, FormatError> {
        let contents = Self::FORMAT.open(file_bytes)?;
        let words: Vec<u32> = contents.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let split = words.split_first_chunk().filter(|(_, numbers)| size_of_val(*numbers) == 3 * size_of::<M>());
        let (&[board_size, recipe, epochs_done], numbers) = split.ok_or(FormatError::Foreign(FORMAT.name))?;
        let mut read = Self { epochs_done, ..Self::new(board_size, recipe, bytemuck::zeroed_box()) };
        let parts = [&mut read.model, &mut read.first_moment, &mut read.second_moment];
        let slots = parts.into_iter().flat_map(|part| part.numbers_mut());
        slots.zip(numbers).for_each(|(slot, &bits)| *slot = f32::from_bits(bits));
        Ok(read)
    }
}

for_each_wide_cpu!(
    /// One step of AdamW, which leaves `gradient` zero.
    pub(super) fn descend<M: Model>(state: &mut Checkpoint<M>, gradient: &mut M, rate: f32) {
        let moments = state.first_moment.numbers_mut().iter_mut().zip(state.second_moment.numbers_mut());
        let parameters = state.model.numbers_mut().iter_mut().zip(gradient.numbers_mut());
        for (index, ((parameter, slope), (first, second))) in parameters.zip(moments).enumerate() {
            // The tiny constants keep unused weights away from subnormal numbers, which are slow.
            *first = BETA_1 * *first + (1.0 - BETA_1) * *slope + 1e-20;
            *second = BETA_2 * *second + (1.0 - BETA_2) * *slope * *slope + 1e-12;
            let step = rate * (*first / second.sqrt() + M::weight_decay(index) * *parameter);
            (*parameter, *slope) = ((*parameter - step).clamp(-LARGEST_PARAMETER, LARGEST_PARAMETER), 0.0);
        }
    }
);
