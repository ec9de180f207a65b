//! The built-in tables and a folder of more, without an engine.

use super::Board;
use crate::tables::{TableFolder, Value};

/// Answers as `query value` does. The default has only the built-in tables.
#[derive(Default)]
pub struct TableProbe(TableFolder);

impl TableProbe {
    /// Fails with the reason why the folder cannot be read.
    pub fn open(folder: &str) -> Result<Self, String> {
        TableFolder::at(Some(folder)).map(Self)
    }

    /// `win`, `draw` or `loss` for the side to move.
    pub fn value(&mut self, board: &Board) -> Option<&'static str> {
        self.0.value(board.game().position(), true).map(Value::word)
    }

    /// Why some tables could not be used, once.
    pub fn take_warning(&mut self) -> Option<String> {
        self.0.take_warning()
    }
}
