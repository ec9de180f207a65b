//! The games: rules, positions, moves, notation and results.

pub(crate) mod alquerque;
mod diagram;
mod fen;
mod history;
mod illegal_moves;
mod layout;
mod marks;
mod material_search;
mod men;
mod mirror;
mod movegen;
mod moves;
mod notation;
mod perft;
pub(crate) mod point;
mod position;
mod refusal;
mod rule_options;
mod rules;
mod score;
mod state_json;
pub(crate) mod surakarta;
mod svg;
mod symmetry;
mod turn;
mod walls;
mod with_mechanics;
mod written_move;

pub(crate) use diagram::diagram;
pub use fen::FenError;
pub(crate) use history::result_word;
pub use history::{Game, Outcome, Reason};
pub(crate) use layout::Layout;
pub(crate) use marks::Marks;
pub(crate) use material_search::{MaterialSearch, OptionalCaptures};
pub(crate) use men::{Men, high_product, mix};
pub(crate) use movegen::{Mechanics, Placement};
pub use moves::Move;
pub(crate) use moves::MoveList;
pub use notation::MoveError;
pub(crate) use perft::{DEEPEST_PERFT, perft};
pub(crate) use point::Points;
pub use point::{Point, Side};
pub use position::Position;
pub(crate) use refusal::Refusal;
pub(crate) use rule_options::RULE_OPTIONS;
pub use rule_options::RuleOptions;
pub(crate) use rules::{Blocked, BoardKind, NoReturn, Stalled, Steps};
pub use rules::{Rules, Variant};
pub use score::Score;
#[cfg(feature = "web")]
pub(crate) use state_json::MoveState;
pub(crate) use state_json::State;
#[cfg(feature = "cli")]
pub(crate) use state_json::straight_lines;
pub(crate) use svg::Drawing;
pub(crate) use symmetry::Symmetry;
pub(crate) use turn::{Action, Turn};
pub(crate) use with_mechanics::with_mechanics;
#[cfg(feature = "cli")]
pub(crate) use written_move::WrittenMove;
pub(crate) use written_move::point as point_name;
