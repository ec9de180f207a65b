//! Reading what people and other programs write: games in any notation that we know, and lists of positions.

mod games;
mod ludii;
mod pasted;
mod position_line;
#[cfg(feature = "cli")]
mod position_list;
mod student;

#[cfg(feature = "cli")]
pub(crate) use games::Contents;
pub(crate) use games::{read_game, read_games};
pub(crate) use pasted::read_pasted_position;
pub(crate) use position_line::read_position;
#[cfg(feature = "cli")]
pub(crate) use position_list::{PositionList, read_fens};
