//! An engine for alquerque and Surakarta.

mod game;
mod protocol;
mod system;

pub use game::{
    FenError, Game, Limits, Move, MoveError, OptionError, Outcome, Point, Position, Reason, RuleOptions, Rules, Score,
    Side, Variant,
};
