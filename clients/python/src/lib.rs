//! The module `qirkat._native`, which `qirkat/_native.pyi` describes. Bad input raises `ValueError`.

mod analysis;
mod conversation;
mod convert;
mod game;
mod learning;
mod pgn;
mod view;

use pyo3::prelude::*;

/// Threads that share a board rely on the interpreter's lock to take turns.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("PLANES", engine::bindings::PLANES)?;
    module.add_class::<analysis::Analyser>()?;
    module.add_class::<conversation::Conversation>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<game::Tables>()?;
    module.add_class::<learning::Batch>()?;
    module.add_class::<pgn::PgnReader>()?;
    module.add_class::<view::View>()?;
    module.add_function(wrap_pyfunction!(pgn::write_pgn, module)?)
}
