//! The games: rules, positions, moves, notation and results.

pub(crate) mod alquerque;
mod diagram;
mod fen;
mod history;
mod illegal_moves;
mod mirror;
mod movegen;
mod moves;
mod notation;
mod perft;
pub(crate) mod point;
mod position;
mod rule_options;
mod rules;
mod score;
mod state_json;
pub(crate) mod surakarta;
mod symmetry;
mod walls;

pub(crate) use diagram::diagram;
pub use fen::FenError;
pub(crate) use history::result_word;
pub use history::{Game, Outcome, Reason};
pub(crate) use illegal_moves::Refusal;
pub(crate) use movegen::{Mechanics, Men, mix, with_mechanics};
pub use moves::Move;
pub(crate) use moves::MoveList;
pub use notation::MoveError;
pub(crate) use notation::point as point_name;
pub(crate) use perft::{DEEPEST_PERFT, perft};
pub(crate) use point::Points;
pub use point::{Point, Side};
pub use position::Position;
pub(crate) use rule_options::RULE_OPTIONS;
pub use rule_options::RuleOptions;
pub(crate) use rules::{Blocked, BoardKind, NoReturn, Stalled, Steps};
pub use rules::{Rules, Variant};
pub use score::Score;
#[cfg(feature = "web")]
pub(crate) use state_json::MoveState;
pub(crate) use state_json::{State, straight_lines};
pub(crate) use symmetry::Symmetry;
