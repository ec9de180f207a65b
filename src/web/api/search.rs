//! What a page may ask of an engine, and what it is told. No text from a page ever reaches an engine.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Line;
use crate::game::{Game, Move, Position, Score, Side};
use crate::protocol::CHILDS_LEVEL;
use crate::record::RecordedScore;
use crate::review::{FIRST_LOOK_NODES, SECOND_LOOK_FACTOR};
use crate::search::Limits;

pub(in crate::web) const MAX_LEVEL: i32 = 20;
/// The least time between two reports, which leaves the page time for the person.
pub(in crate::web) const REPORT_GAP: Duration = Duration::from_millis(60);
const MAX_LINES: u8 = 5;
const MAX_PV_LENGTH: usize = 24;

/// Each request ends the one before it. `null` in its place only does that.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::web) struct SearchRequest {
    pub id: u64,
    pub line: Line,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(in crate::web) enum Task {
    Play {
        level: i32,
        /// The milliseconds on the engine's clock, and those that it gains with each move.
        #[serde(default)]
        clock: Option<[u32; 2]>,
    },
    Analyse {
        lines: u8,
        endless: bool,
    },
    Hint,
    /// A quick score for the graph.
    Glance,
    /// One position of a game under review.
    Review {
        second: bool,
    },
}

impl SearchRequest {
    pub fn game(&self) -> Result<Game, Failure> {
        let game = self.line.replay().map_err(Failure::lasting)?;
        if game.position().move_list().is_empty() { Err(Failure::lasting("the game is over")) } else { Ok(game) }
    }
}

impl Task {
    pub fn level(self) -> i32 {
        if let Self::Play { level, .. } = self { level.clamp(CHILDS_LEVEL, MAX_LEVEL) } else { MAX_LEVEL }
    }

    /// Only an opponent may favour its own side.
    pub fn is_objective(self) -> bool {
        !matches!(self, Self::Play { .. })
    }

    pub fn lines(self) -> u8 {
        if let Self::Analyse { lines, .. } = self { lines.clamp(1, MAX_LINES) } else { 1 }
    }

    pub fn limits(self) -> Limits {
        let millis = match self {
            Self::Play { clock, .. } => {
                let usual = 100 + 45 * u64::from(self.level().max(0).unsigned_abs());
                let share = clock.map(|[left, increment]| (left / 30 + increment / 2).min(left / 4).max(1));
                usual.min(share.map_or(u64::MAX, u64::from))
            }
            Self::Review { second } => {
                return Limits::default().nodes(FIRST_LOOK_NODES * if second { SECOND_LOOK_FACTOR } else { 1 });
            }
            Self::Analyse { endless: true, .. } => return Limits::default(),
            Self::Analyse { .. } => 20_000,
            Self::Hint => 500,
            Self::Glance => 80,
        };
        Limits::default().move_time(Duration::from_millis(millis))
    }
}

/// All that is known of one request so far, so that a later report makes an earlier one needless.
#[derive(Clone, Debug, Default, Serialize)]
pub(in crate::web) struct Report {
    pub id: u64,
    depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Best first.
    lines: Vec<PrincipalVariation>,
    /// Ends the request. It is legal.
    pub best: Option<String>,
    /// Ends the request.
    pub failure: Option<Failure>,
    /// The latest thing that the engine has warned of, such as tables that it cannot use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
struct PrincipalVariation {
    #[serde(skip)]
    rank: usize,
    score: RecordedScore,
    moves: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(in crate::web) struct Failure {
    pub message: String,
    /// The process is gone, and the next request starts another.
    pub restarts: bool,
}

impl Failure {
    pub fn lasting(message: impl ToString) -> Self {
        Self { message: message.to_string(), restarts: false }
    }
}

impl Report {
    pub fn on(id: u64) -> Self {
        Self { id, ..Self::default() }
    }

    /// `rank` counts from 1. `score` is for the side to move, and is exact and no bound.
    pub fn set_line(&mut self, position: &Position, rank: usize, depth: Option<u32>, score: Score, pv: &[String]) {
        let moves = position.write_line(&legal_prefix(position, pv));
        if rank == 1 {
            self.depth = depth.or(self.depth);
        }
        // A move that has risen still stands at its old rank until that is reported too.
        self.lines.retain(|line| line.rank != rank && line.moves.first() != moves.first());
        self.lines.push(PrincipalVariation { rank, score: for_white(score, position.turn()), moves });
        self.lines.sort_by_key(|line| line.rank);
    }
}

pub(super) fn legal_prefix(position: &Position, names: &[String]) -> Vec<Move> {
    let mut game = Game::from_position(*position);
    names.iter().take(MAX_PV_LENGTH).map_while(|name| game.play_text(name).ok()).collect()
}

/// It also turns a score for White into one for `mover`.
pub(super) fn for_white(score: Score, mover: Side) -> RecordedScore {
    RecordedScore(match (mover, score) {
        (Side::White, _) => score,
        (Side::Black, Score::Centimen(estimate)) => Score::Centimen(estimate.saturating_neg()),
        (Side::Black, Score::WinIn(plies)) => Score::LossIn(plies),
        (Side::Black, Score::LossIn(plies)) => Score::WinIn(plies),
    })
}
