//! Where a fitting stands after a whole epoch, so that it can go on or be exported.

use std::path::Path;

use anyhow::{Context, Result};

use super::model::{LARGEST_PARAMETER, Model};
use crate::system::{FileFormat, for_each_cpu, quoted_path};

const FORMAT: FileFormat =
    FileFormat { name: "training checkpoint", magic: b"QIRKATCP", version: 1, most_bytes: 1 << 24 };
const MOMENTUM_KEPT: f32 = 0.9;
const SPREAD_KEPT: f32 = 0.995;
/// The share of each weight that is lost in a step, for each unit of the rate.
const DECAY: f32 = 0.02;

pub(super) struct Checkpoint {
    pub board_size: u32,
    /// A checksum of the samples and settings that it was made with.
    pub recipe: u32,
    pub epochs_done: u32,
    pub model: Box<Model>,
    /// Adam's running means of the gradient and of its square.
    momentum: Box<Model>,
    spread: Box<Model>,
}

impl Checkpoint {
    pub fn new(board_size: u32, recipe: u32, model: Box<Model>) -> Self {
        Self {
            board_size,
            recipe,
            epochs_done: 0,
            model,
            momentum: bytemuck::zeroed_box(),
            spread: bytemuck::zeroed_box(),
        }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let numbers = [&self.model, &self.momentum, &self.spread].into_iter().flat_map(|part| part.numbers());
        let words = [self.board_size, self.recipe, self.epochs_done].into_iter().chain(numbers.map(|x| x.to_bits()));
        let contents: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
        FORMAT.write(path, &contents).with_context(|| format!("cannot write {}", quoted_path(path)))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", quoted_path(path));
        let contents = FORMAT.read(path).with_context(cannot_read)?;
        let words: Vec<u32> = contents.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let split = words.split_first_chunk().filter(|(_, numbers)| size_of_val(*numbers) == 3 * size_of::<Model>());
        let (&[board_size, recipe, epochs_done], numbers) =
            split.context("it has another shape").with_context(cannot_read)?;
        let mut read = Self { epochs_done, ..Self::new(board_size, recipe, bytemuck::zeroed_box()) };
        let slots =
            [&mut read.model, &mut read.momentum, &mut read.spread].into_iter().flat_map(|part| part.numbers_mut());
        slots.zip(numbers).for_each(|(slot, &bits)| *slot = f32::from_bits(bits));
        Ok(read)
    }
}

for_each_cpu! {
    /// One step of AdamW, which leaves `gradient` zero.
    pub(super) fn descend(state: &mut Checkpoint, gradient: &mut Model, rate: f32) {
        let means = state.momentum.numbers_mut().iter_mut().zip(state.spread.numbers_mut());
        for ((parameter, slope), (momentum, spread)) in state.model.numbers_mut().iter_mut().zip(gradient.numbers_mut()).zip(means) {
            // The tiny constants keep unused weights away from subnormal numbers, which are slow.
            *momentum = MOMENTUM_KEPT * *momentum + (1.0 - MOMENTUM_KEPT) * *slope + 1e-20;
            *spread = SPREAD_KEPT * *spread + (1.0 - SPREAD_KEPT) * *slope * *slope + 1e-12;
            let step = rate * (*momentum / spread.sqrt() + DECAY * *parameter);
            (*parameter, *slope) = ((*parameter - step).clamp(-LARGEST_PARAMETER, LARGEST_PARAMETER), 0.0);
        }
    }
}
