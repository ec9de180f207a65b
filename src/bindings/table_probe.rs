//! A folder of tables without an engine.

use super::Board;
use crate::engine::TableFolder;
use crate::tables::Value;

/// Answers as `query value` does.
pub struct TableProbe(TableFolder);

impl TableProbe {
    /// Fails with the reason why the folder cannot be read.
    pub fn open(folder: &str) -> Result<Self, String> {
        TableFolder::at(Some(folder)).map(Self)
    }

    /// `win`, `draw` or `loss` for the side to move.
    pub fn value(&mut self, board: &Board) -> Option<&'static str> {
        let position = board.game().position();
        self.0.open(position.rules())?.value(position).map(Value::word)
    }

    /// Why some tables could not be used, once.
    pub fn take_warning(&mut self) -> Option<String> {
        self.0.take_warning()
    }
}
