//! A game, and the tables that know its value.

use engine::Side;
use engine::bindings::{self, Board, PLANES, TableProbe};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyList, PyString};

use crate::convert::{floats, refusal};
use crate::view::View;

#[pyclass]
pub struct Game(pub Board);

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

    fn moves(&self) -> Vec<&str> {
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

    fn is_whites_turn(&self) -> bool {
        self.0.game().position().turn() == Side::White
    }

    fn fen(&self) -> String {
        self.0.game().position().to_string()
    }

    fn start_fen(&self) -> String {
        self.0.game().start().to_string()
    }

    fn rules(&self) -> (String, Vec<(&'static str, String)>) {
        let values = self.0.rule_values().into_iter().map(|(name, value)| (name, value.to_string()));
        (self.0.game().start().rules().variant().to_string(), values.collect())
    }

    fn outcome(&self) -> Option<(&'static str, &'static str)> {
        self.0.outcome()
    }

    fn state_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0.state()).map_err(refusal)
    }

    fn svg(&self, size: u32) -> String {
        self.0.svg(size)
    }

    fn diagram(&self) -> String {
        self.0.diagram()
    }

    fn legal_actions(&self) -> Vec<usize> {
        self.0.legal_actions()
    }

    fn entered_actions(&self) -> Vec<usize> {
        self.0.entered_actions()
    }

    fn push_action(&mut self, action: usize) -> PyResult<Option<&str>> {
        self.0.push_action(action).map_err(refusal)
    }

    fn cancel_turn(&mut self) {
        self.0.cancel_turn();
    }

    fn actions_of(&self, text: &str) -> PyResult<Vec<usize>> {
        self.0.actions_of(text).map_err(refusal)
    }

    fn observation<'py>(&self, py: Python<'py>, for_white: Option<bool>) -> PyResult<Bound<'py, PyByteArray>> {
        let observer = for_white.map(|is_white| if is_white { Side::White } else { Side::Black });
        floats(py, self.0.points() * PLANES, |cells| {
            self.0.observe(observer, cells);
            Ok(())
        })
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.0.actions(), |mask| {
            self.0.for_each_action(|action| mask[action] = 1);
            Ok(())
        })
    }

    fn hash(&self) -> u64 {
        self.0.hash()
    }

    fn symmetries(&self) -> Vec<(u8, usize, bool)> {
        bindings::View::symmetries(self.0.game().start().rules()).map(|view| view.parts()).collect()
    }

    fn mover_view(&self) -> (u8, usize, bool) {
        let position = self.0.game().position();
        bindings::View::from_side(position.rules(), position.turn()).parts()
    }

    fn image(&self, view: &View) -> Option<Self> {
        self.0.image(&view.0).map(Self)
    }
}

#[pyclass]
pub struct Tables(TableProbe);

#[pymethods]
impl Tables {
    #[new]
    fn new(folder: Option<&str>) -> PyResult<Self> {
        folder.map_or_else(|| Ok(TableProbe::default()), TableProbe::open).map(Self).map_err(refusal)
    }

    fn value(&mut self, game: &Game) -> Option<&'static str> {
        self.0.value(&game.0)
    }

    fn take_warning(&mut self) -> Option<String> {
        self.0.take_warning()
    }
}
