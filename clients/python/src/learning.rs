//! A batch of games, which steps without the interpreter's lock.

use engine::Side;
use engine::bindings::{self, BatchError, Opposition, Stepped, bytemuck};
use pyo3::exceptions::{PyEOFError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{floats, refusal};
use crate::game::Game;

#[pyclass]
pub struct Batch(bindings::Batch);

#[pymethods]
impl Batch {
    #[new]
    fn new(
        game: &Game,
        opposition: Option<(i32, u64, Option<bool>)>,
        threads: usize,
        from_movers_side: bool,
        restarts_at_once: bool,
    ) -> PyResult<Self> {
        let side = |is_white| if is_white { Side::White } else { Side::Black };
        let opposition =
            opposition.map(|(level, nodes, learner)| Opposition { level, nodes, learner: learner.map(side) });
        let rules = game.0.game().start().rules();
        bindings::Batch::new(rules, opposition, threads, from_movers_side, restarts_at_once).map(Self).map_err(refusal)
    }

    fn reset(&mut self, starts: Vec<PyRef<'_, Game>>, seed: u64) {
        self.0.reset(&Vec::from_iter(starts.iter().map(|start| *start.0.game().position())), seed);
    }

    fn game(&self, index: usize) -> Option<Game> {
        self.0.game(index).map(|game| Game(game.into()))
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<[Bound<'py, PyByteArray>; 6]> {
        let (actions, (cells, mask_length)) = (bytemuck::pod_collect_to_vec(actions), self.0.lengths());
        let (mut stepped, mut masks) = (Stepped::default(), None);
        let observations = floats(py, cells, |observations| {
            masks = Some(PyByteArray::new_with(py, mask_length, |masks| {
                stepped = py.detach(|| self.0.step(&actions, observations, masks)).map_err(|error| match error {
                    BatchError::IllegalAction { .. } => refusal(error),
                    BatchError::Over(_) => PyEOFError::new_err(error.to_string()),
                    BatchError::Thread(_) => PyOSError::new_err(error.to_string()),
                })?;
                Ok(())
            })?);
            Ok(())
        })?;
        let bytes = |bytes: &[u8]| PyByteArray::new(py, bytes);
        Ok([
            observations,
            masks.unwrap_or_else(|| bytes(&[])),
            bytes(bytemuck::cast_slice(&stepped.rewards)),
            bytes(&stepped.ended),
            bytes(&stepped.players),
            bytes(bytemuck::cast_slice(&stepped.last_observations)),
        ])
    }
}
