//! The board that this folder solves.

use crate::game::BoardKind;

pub(in crate::tables::tools::build) const KIND: BoardKind = BoardKind::Alquerque;
