//! The module `qirkat._native`, which `qirkat/_native.pyi` describes. Bad input raises `ValueError`.

use std::fmt::Display;

use engine::bindings::{self, Board, Route, TableProbe};
use engine::{Point, Side};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The file and the rank.
type Place = (u8, u8);

fn place(point: Point) -> Place {
    (point.file(), point.rank())
}

#[pyclass]
struct Game(Board);

#[pymethods]
impl Game {
    #[new]
    fn new(game: &str, rules: Vec<(String, String)>, fen: Option<&str>) -> PyResult<Self> {
        Board::new(game, &rules, fen).map(Self).map_err(refusal)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn push(&mut self, text: &str) -> PyResult<()> {
        self.0.push(text).map(drop).map_err(refusal)
    }

    fn pop(&mut self) -> Option<String> {
        self.0.pop()
    }

    fn name_of(&self, text: &str) -> PyResult<String> {
        let position = self.0.game().position();
        position.read_move(text).map(|read| position.write_move(read)).map_err(refusal)
    }

    fn moves(&self) -> &[String] {
        self.0.moves()
    }

    /// Making a string for each move would take longer than all the rest of a ply.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        static SHORT_NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
        let Some(places) = self.0.short_legal_moves() else { return PyList::new(py, self.0.legal_moves()) };
        let names =
            SHORT_NAMES.get_or_init(py, || Board::short_names().map(|name| PyString::new(py, &name).into()).collect());
        PyList::new(py, places.iter().map(|&place| &names[usize::from(place)]))
    }

    fn routes(&self) -> Vec<(String, Option<Place>, Vec<Place>)> {
        let as_tuple = |Route { name, huff, points }| (name, huff.map(place), points.into_iter().map(place).collect());
        self.0.routes().into_iter().map(as_tuple).collect()
    }

    fn is_whites_turn(&self) -> bool {
        self.0.game().position().turn() == Side::White
    }

    fn fen(&self) -> String {
        self.0.game().position().to_string()
    }

    fn outcome(&self) -> Option<(&'static str, &'static str)> {
        self.0.outcome()
    }

    fn repetitions(&self) -> usize {
        self.0.repetitions()
    }

    fn state_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0.state()).map_err(refusal)
    }

    fn diagram(&self) -> String {
        self.0.diagram()
    }
}

#[pyclass]
struct Tables(TableProbe);

#[pymethods]
impl Tables {
    #[new]
    fn new(folder: &str) -> PyResult<Self> {
        TableProbe::open(folder).map(Self).map_err(refusal)
    }

    fn value(&mut self, game: &Game) -> Option<&'static str> {
        self.0.value(&game.0)
    }

    fn take_warning(&mut self) -> Option<String> {
        self.0.take_warning()
    }
}

#[pyfunction]
fn rule_option_lines() -> Vec<String> {
    bindings::rule_option_lines()
}

/// Threads that share a board rely on the interpreter's lock to take turns.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Game>()?;
    module.add_class::<Tables>()?;
    module.add_function(wrap_pyfunction!(rule_option_lines, module)?)
}
