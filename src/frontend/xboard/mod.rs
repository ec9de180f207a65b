//! XBoard's protocol, version 2, with our games as variants that the engine defines.

mod clicks;
mod commands;
mod notation;
mod plies;
mod state;
mod time_control;

pub(super) use self::state::XBoard;
