//! Fits a model to samples by gradient descent, with a checkpoint after each epoch.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::checkpoint::{AnyCheckpoint, Checkpoint, descend};
use super::circuits::CircuitModel;
use super::marked::MarkedModel;
use super::model::{Example, Model};
use super::piece_square::PieceSquareModel;
use super::samples::{self, Sample};
use crate::eval::circuits::first_layer::{Coarse, Fine};
use crate::eval::network::{Network, Weights};
use crate::eval::piece_square::marked::Extras;
use crate::eval::{Evaluator, expected_result};
use crate::game::{BoardKind, Marks, Men, Points, Position, Rules, Side, Symmetry, Variant, mix};
use crate::system::{check_interrupt, quoted_path, warn};

/// The last games of the samples, one in this many, are never learned from and measure the error.
const HELD_OUT: usize = 100;
const MOST_HELD_OUT: usize = 100_000;
/// The rate rises over this share of the steps, and then falls straight to zero.
const WARM_UP: f32 = 0.02;

/// What `qirkat train fit` is asked for.
pub(crate) struct Fitting {
    pub game: Variant,
    pub data: Vec<PathBuf>,
    pub checkpoint: PathBuf,
    /// Without one, fitting starts from random weights.
    pub start_from: Option<Network>,
    /// Positions kept for measuring, which like their images and successors are never learned.
    pub left_out: Vec<Position>,
    pub epochs: u32,
    pub rate: f32,
    /// How much of the target is the outlook; the rest is the position's own score.
    pub outlook_share: f32,
    /// How much of the target is what `start_from` makes of the position, which keeps what it knows.
    pub kept_share: f32,
    pub seed: u32,
}

impl Fitting {
    /// Calls `epoch_done` with each epoch's number and its mean squared errors, learned and held out.
    pub fn run(&self, progress: &ProgressBar, epoch_done: impl FnMut(u32, f64, f64) -> Result<()>) -> Result<()> {
        let mut examples: Vec<Example> = samples::read_all(&self.data, self.game)?
            .into_iter()
            .map(|sample| Example { men: sample.men, extras: sample.extras, target: self.target(sample) })
            .collect();
        self.blend_in_teacher(&mut examples)?;
        let left_out = self.men_left_out();
        examples.retain(|example| !left_out.contains(&example.men));
        ensure!(
            examples.len() >= HELD_OUT,
            "there are {} samples, and fitting needs at least {HELD_OUT}",
            examples.len()
        );
        let recipe = self.recipe(&examples);
        match self.resume(recipe, examples.iter().any(|example| example.extras != Extras::default()))? {
            AnyCheckpoint::PieceSquare(state) => self.fit(state, recipe, &examples, progress, epoch_done),
            AnyCheckpoint::Circuits(state) => self.fit(state, recipe, &examples, progress, epoch_done),
            AnyCheckpoint::FineCircuits(state) => self.fit(state, recipe, &examples, progress, epoch_done),
            AnyCheckpoint::Marked(state) => self.fit(state, recipe, &examples, progress, epoch_done),
        }
    }

    fn fit<M: Model>(
        &self,
        mut state: Checkpoint<M>,
        recipe: u32,
        examples: &[Example],
        progress: &ProgressBar,
        mut epoch_done: impl FnMut(u32, f64, f64) -> Result<()>,
    ) -> Result<()> {
        ensure!(
            state.recipe == recipe,
            "{} was made with other samples or settings; name a new checkpoint",
            quoted_path(&self.checkpoint)
        );
        if self.start_from.is_some() && state.epochs_done > 0 {
            warn(format_args!("going on from {}, so --from is not used", quoted_path(&self.checkpoint)));
        }
        let (learned, held_out) = examples.split_at(examples.len() - (examples.len() / HELD_OUT).min(MOST_HELD_OUT));
        progress.set_length(u64::from(self.epochs.saturating_sub(state.epochs_done)) * learned.len() as u64);
        while state.epochs_done < self.epochs {
            let error = self.learn_epoch(&mut state, learned, progress)?;
            state.epochs_done += 1;
            state.write(&self.checkpoint)?;
            epoch_done(state.epochs_done, error, state.model.error(held_out) / held_out.len() as f64)?;
        }
        Ok(())
    }

    fn men_left_out(&self) -> HashSet<Men> {
        let with_successors = |position: &Position| {
            let successors = position.legal_moves().into_iter().map(|played| position.after(played).men());
            successors.chain([position.men()]).collect::<Vec<Men>>()
        };
        let images = |men: Men| Symmetry::ALL.map(|symmetry| symmetry.men(men, self.game.size()));
        self.left_out.iter().flat_map(with_successors).flat_map(images).collect()
    }

    fn target(&self, sample: Sample) -> f32 {
        let (outlook, own) = (sample.outlook.expected_result(), expected_result(sample.score.into()) as f32);
        if sample.is_exact { outlook } else { own + self.outlook_share * (outlook - own) }
    }

    fn blend_in_teacher(&self, examples: &mut [Example]) -> Result<()> {
        let Some(teacher) = self.start_from.as_ref().filter(|_| self.kept_share > 0.0) else { return Ok(()) };
        let mut evaluator = Evaluator::new(&Rules::new(self.game), Some(teacher));
        for Example { men, extras, target } in examples {
            ensure!(
                *extras == Extras::default(),
                "--keep does not work under rules with a forward direction or huffing"
            );
            let taught = expected_result(evaluator.evaluate(*men, &Marks::default(), Side::White)) as f32;
            *target += self.kept_share * (taught - *target);
        }
        Ok(())
    }

    fn recipe(&self, examples: &[Example]) -> u32 {
        let settings = [self.epochs, self.rate.to_bits(), self.seed].map(u64::from);
        let word = |&Example { men, extras, target }: &Example| {
            let [bars, rest] = bytemuck::cast::<Extras, [u64; 2]>(extras);
            men.key() ^ u64::from(target.to_bits()) ^ mix(mix(bars) ^ rest)
        };
        let words = examples.iter().map(word).chain(settings);
        words.fold(0, |sum, word| mix(sum ^ word)) as u32
    }

    /// A new fitting keeps the kind of the network that it starts from, and else takes the kind that suits the game.
    /// Samples that have marks make a piece-square model a marked one.
    fn resume(&self, recipe: u32, has_marks: bool) -> Result<AnyCheckpoint> {
        if self.checkpoint.exists() {
            return AnyCheckpoint::read(&self.checkpoint);
        }
        let size = self.game.size().into();
        let marked = |model| AnyCheckpoint::Marked(Checkpoint::new(size, recipe, model));
        let circuits = |model| AnyCheckpoint::Circuits(Checkpoint::new(size, recipe, model));
        let piece_square = |model: Box<PieceSquareModel>| match has_marks {
            true => marked(MarkedModel::from_plain(&model)),
            false => AnyCheckpoint::PieceSquare(Checkpoint::new(size, recipe, model)),
        };
        Ok(match (self.start_from.as_ref().map(|network| &network.weights), self.game.board()) {
            (Some(Weights::PieceSquare(weights)), _) => piece_square(PieceSquareModel::from_weights(weights)),
            (Some(Weights::Circuits(weights)), _) => circuits(CircuitModel::from_weights::<Coarse>(weights)),
            (Some(Weights::FineCircuits(weights)), _) => circuits(CircuitModel::from_weights::<Fine>(weights)),
            (Some(Weights::Marked(weights)), _) => marked(MarkedModel::from_weights(weights)),
            (None, BoardKind::Alquerque) => piece_square(Model::random(&mut self.random(0))),
            (None, BoardKind::Surakarta) => circuits(Model::random(&mut self.random(0))),
        })
    }

    /// The example under one of the symmetries that its rules have. Turning a bar would take it off its rank.
    fn image(&self, example: Example, choice: usize) -> Example {
        let Extras { barred_right, barred_left, huffable, rules } = example.extras;
        let symmetries = match barred_right | barred_left {
            _ if example.extras.is_directed() => 2,
            0 => Symmetry::ALL.len(),
            _ => 4,
        };
        let (symmetry, size) = (Symmetry::ALL[choice % symmetries], self.game.size());
        let bars = if symmetry.mirrors_files() { [barred_left, barred_right] } else { [barred_right, barred_left] };
        let [barred_right, barred_left, huffable] =
            [bars[0], bars[1], huffable].map(|men| symmetry.points(Points(men.into()), size).0 as u32);
        let extras = Extras { barred_right, barred_left, huffable, rules };
        Example { men: symmetry.men(example.men, size), extras, ..example }
    }

    fn random(&self, stream: u32) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(u64::from(self.seed) << 32 | u64::from(stream))
    }

    fn learn_epoch<M: Model>(
        &self,
        state: &mut Checkpoint<M>,
        examples: &[Example],
        progress: &ProgressBar,
    ) -> Result<f64> {
        let mut random = self.random(state.epochs_done + 1);
        let mut shuffled = examples.to_vec();
        shuffled.shuffle(&mut random);
        let (mut gradient, mut total_error) = (bytemuck::zeroed_box::<M>(), 0.0);
        let batches = shuffled.len().div_ceil(M::BATCH);
        for (number, batch) in shuffled.chunks_mut(M::BATCH).enumerate() {
            check_interrupt()?;
            for example in &mut *batch {
                *example = self.image(*example, random.random_range(0..8u32) as usize);
            }
            total_error += state.model.learn(batch, &mut gradient);
            let done = (state.epochs_done as f32 + (number as f32 + 0.5) / batches as f32) / self.epochs as f32;
            descend(state, &mut *gradient, self.rate * (done / WARM_UP).min(1.0 - done));
            progress.inc(batch.len() as u64);
        }
        Ok(total_error / examples.len() as f64)
    }
}

/// Rounds a checkpoint's model to a network that the engine can load.
pub(crate) fn export(checkpoint: &Path, network: &Path) -> Result<()> {
    let (board_size, weights) = match AnyCheckpoint::read(checkpoint)? {
        AnyCheckpoint::PieceSquare(state) => (state.board_size, state.model.quantised()),
        AnyCheckpoint::Circuits(state) => (state.board_size, state.model.quantised()),
        AnyCheckpoint::FineCircuits(state) => (state.board_size, state.model.quantised()),
        AnyCheckpoint::Marked(state) => (state.board_size, state.model.quantised()),
    };
    ensure!(
        !holds_other_work(network),
        "{} is a Qirkat file of another kind, which a network would replace; name another file",
        quoted_path(network)
    );
    let rounded = Network { board_size: board_size as u8, weights };
    rounded.write(network).with_context(|| format!("cannot write {}", quoted_path(network)))
}

/// Whether the file begins as all of ours do, but not as a network.
fn holds_other_work(path: &Path) -> bool {
    let mut magic = [0; 8];
    let is_read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok();
    is_read && magic.starts_with(b"QIRKAT") && magic != *Network::MAGIC
}
