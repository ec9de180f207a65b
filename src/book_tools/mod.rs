//! What `qirkat book` does: making books from games and searches, and building and checking a winning strategy.

mod deepening;
pub(crate) mod export;
mod games;
mod merge;
mod searchers;
pub(crate) mod strategy;

pub(crate) use self::deepening::Deepening;
pub(crate) use self::games::GameAdder;
pub(crate) use self::searchers::Searchers;
