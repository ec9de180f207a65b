//! The games: rules, positions, moves, notation and results.

pub(crate) mod alquerque;
mod diagram;
mod fen;
mod history;
mod limits;
mod mechanics;
mod moves;
mod notation;
pub(crate) mod option;
mod perft;
pub(crate) mod point;
mod position;
mod refusal;
mod rule_options;
mod rules;
mod score;
mod state;
pub(crate) mod surakarta;
mod symmetry;

pub(crate) use diagram::diagram;
pub use fen::FenError;
pub(crate) use history::result_word;
pub use history::{Game, Outcome, Reason};
pub use limits::Limits;
pub(crate) use mechanics::{Mechanics, Men, mix, with_mechanics};
pub use moves::Move;
pub(crate) use moves::MoveList;
pub use notation::MoveError;
pub(crate) use notation::point as point_name;
pub use option::OptionError;
pub(crate) use perft::{DEEPEST_PERFT, perft};
pub(crate) use point::Points;
pub use point::{Point, Side};
pub use position::Position;
#[cfg(feature = "web")]
pub(crate) use refusal::Refusal;
pub(crate) use rule_options::RULE_OPTIONS;
pub use rule_options::RuleOptions;
pub(crate) use rules::{Blocked, NoReturn, Stalled, Steps, Word, word_enum};
pub use rules::{Rules, Variant};
pub use score::Score;
pub(crate) use state::{State, straight_lines};
pub(crate) use symmetry::Symmetry;
