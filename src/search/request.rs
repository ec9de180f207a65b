//! What a search is asked to do.

use std::sync::Arc;
use std::time::Duration;

use super::limits::Limits;
use super::skill::{FULL_SKILL, Skill};
use super::threads::HelperPool;
use crate::book;
use crate::eval::network::Network;
use crate::eval::network_for;
use crate::game::{Game, Move, Rules};
use crate::tables::Tables;

/// The `Contempt` option's default and its largest value.
pub(crate) const FULL_CONTEMPT: u32 = 100;

#[derive(Clone)]
pub(crate) struct Settings {
    /// The threads that search beside the caller's.
    pub helpers: HelperPool,
    /// How many lines are reported.
    pub lines: usize,
    /// Time lost between the engine and the clock on each move.
    pub overhead: Duration,
    pub skill: Skill,
    /// Above zero, the engine plays for a mistake in the tables.
    pub contempt: u32,
    /// How far below the best a move may be and still be played, in hundredths of a man.
    pub variety: u32,
    /// Whether the client wants the plain value of a position, whatever the limits.
    pub is_analysing: bool,
    /// Whether the built-in books and tables are used.
    pub has_built_in_knowledge: bool,
    /// Takes the place of the built-in evaluation on its own board.
    pub network: Option<Arc<Network>>,
    /// For the rules of the game searched.
    pub tables: Option<Arc<Tables>>,
}

impl Settings {
    /// A weakened engine has no use for perfect knowledge.
    pub(super) fn tables(&self) -> Option<&Tables> {
        self.tables.as_deref().filter(|_| self.skill.is_full())
    }

    pub(super) fn book_move(&self, game: &Game, moves: &[Move]) -> Option<Move> {
        book::winning_move(game, moves).filter(|_| self.has_built_in_knowledge && self.skill.is_full())
    }

    /// The network that searches under these rules. A built-in one is unpacked by the first call.
    pub fn network_for(&self, rules: &Rules) -> &Network {
        network_for(rules, self.network.as_deref())
    }
}

impl Default for Settings {
    fn default() -> Self {
        let skill = Skill { level: FULL_SKILL, seed: 0, is_beginner: false };
        Self {
            helpers: HelperPool::default(),
            lines: 1,
            overhead: Duration::from_millis(20),
            skill,
            contempt: 0,
            variety: 0,
            is_analysing: false,
            has_built_in_knowledge: false,
            network: None,
            tables: None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Request {
    pub game: Game,
    pub limits: Limits,
    /// The moves to choose from; all if none of these is legal.
    pub only: Vec<Move>,
    pub settings: Settings,
}

impl Request {
    /// Whether it is for a move at full strength. Analysis is left objective.
    pub(super) fn plays_in_earnest(&self) -> bool {
        self.is_for_a_move() && self.settings.skill.is_full()
    }

    pub fn is_for_a_move(&self) -> bool {
        let (limits, settings) = (&self.limits, &self.settings);
        let is_open_ended = limits.infinite || limits.win_within.is_some() || *limits == Limits::default();
        !is_open_ended && !settings.is_analysing && settings.lines == 1
    }

    pub(super) fn presses(&self) -> bool {
        self.plays_in_earnest() && self.settings.contempt > 0
    }
}
