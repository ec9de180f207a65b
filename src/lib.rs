//! An engine for alquerque and Surakarta.

mod analysis;
mod arena;
mod cli;
mod client;
mod engine;
mod eval;
mod frontend;
mod game;
mod protocol;
mod record;
mod search;
mod system;
mod tables;
mod train;
#[cfg(feature = "web")]
mod web;

#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::{Engine, EngineDied, Search};
pub use game::{
    FenError, Game, Limits, Move, MoveError, OptionError, Outcome, Point, Position, Reason, RuleOptions, Rules, Score,
    Side, Variant,
};
pub use search::{Report, Verdict};
