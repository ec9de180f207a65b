//! Errors, reports and arrays as Python takes them.

use std::fmt::Display;

use engine::bindings::{SearchInfo, bytemuck, score_parts};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

pub fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The kind of score and its amount, and then the other fields of `qirkat.Info` in their order.
pub type Report = (
    &'static str,
    i64,
    Vec<String>,
    usize,
    Option<u32>,
    Option<u32>,
    Option<u64>,
    Option<u64>,
    Option<u32>,
    Option<u64>,
    Option<f64>,
    Option<(u32, u32, u32)>,
);

/// `None` without an exact score.
pub fn report(info: SearchInfo) -> Option<Report> {
    let (kind, amount) = score_parts(info.score?);
    Some((
        kind,
        amount,
        info.pv,
        info.multi_pv,
        info.depth,
        info.selective_depth,
        info.nodes,
        info.nodes_per_second,
        info.hash_permille,
        info.table_hits,
        info.time.map(|time| time.as_millis() as f64 / 1000.0),
        info.chances.map(Into::into),
    ))
}

/// Memory that NumPy can view without a copy. `fill` is given zeros.
pub fn floats<'py>(
    py: Python<'py>,
    length: usize,
    fill: impl FnOnce(&mut [f32]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, length * size_of::<f32>(), |bytes| {
        fill(bytemuck::try_cast_slice_mut(bytes).map_err(refusal)?)
    })
}
