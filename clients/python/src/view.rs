//! A turn or mirror of the board.

use engine::bindings;
use pyo3::prelude::*;

use crate::convert::refusal;

#[pyclass(frozen)]
pub struct View(pub bindings::View);

#[pymethods]
impl View {
    #[new]
    fn new(size: u8, number: usize, swaps_colours: bool) -> PyResult<Self> {
        bindings::View::new(size, number, swaps_colours).map(Self).ok_or_else(|| refusal("there is no such symmetry"))
    }

    fn inverse(&self) -> (u8, usize, bool) {
        self.0.inverse().parts()
    }

    fn rename(&self, text: &str) -> String {
        self.0.rename(text)
    }

    fn action_images(&self) -> Vec<usize> {
        self.0.action_images()
    }

    fn cell_images(&self) -> Vec<usize> {
        self.0.cell_images()
    }
}
