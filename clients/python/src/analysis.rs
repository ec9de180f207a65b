//! Many positions, searched without the interpreter's lock.

use engine::bindings;
use pyo3::prelude::*;

use crate::convert::{Report, refusal, report};
use crate::game::Game;

#[pyclass]
pub struct Analyser(bindings::Analyser);

#[pymethods]
impl Analyser {
    #[new]
    fn new(limits: Vec<(String, u64)>, options: Vec<(String, String)>, threads: Option<usize>) -> PyResult<Self> {
        let mut analyser = bindings::Analyser::new(bindings::limits(&limits).map_err(refusal)?, threads)?;
        options.iter().try_for_each(|(name, value)| analyser.set_option(name, value)).map_err(refusal)?;
        Ok(Self(analyser))
    }

    fn analyse(&mut self, py: Python<'_>, games: Vec<PyRef<'_, Game>>) -> PyResult<Vec<Vec<Report>>> {
        let games = Vec::from_iter(games.iter().map(|game| game.0.game().clone()));
        let found = py.detach(|| self.0.analyse(&games, || Python::attach(|py| py.check_signals())))?;
        Ok(found.into_iter().map(|lines| lines.into_iter().filter_map(report).collect()).collect())
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings()
    }
}
