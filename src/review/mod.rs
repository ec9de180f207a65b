//! Judging the moves of a game by the winning chances that they gave away. `docs/analysis.md` is the manual.
//!
//! Nothing here searches. The caller searches every position, asks [`Review::doubtful_positions`] which deserve a
//! longer search, and makes the review again. So threads, processes and web workers can all do the searching.

mod annotate;
mod draw_offer;
mod judge;
mod remark;
mod stages;
#[cfg(test)]
mod tests;
mod valuation;
mod winning_chances;

pub(crate) use self::draw_offer::accepts_draw;
#[cfg(feature = "cli")]
pub(crate) use self::judge::Judgement;
pub(crate) use self::judge::{FIRST_LOOK_NODES, JUDGING_OPTIONS, Review, SECOND_LOOK_FACTOR};
pub(crate) use self::stages::Stages;
pub(crate) use self::valuation::Finding;
