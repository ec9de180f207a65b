//! What a page may ask of an engine, and what it is told. No text from a page ever reaches an engine.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::client::SearchInfo;
use crate::game::{Game, Limits, Position, Score, Side};
use crate::record::RecordedScore;
use crate::web::line::Line;

pub(super) const TOP_LEVEL: u8 = 20;
const MOST_LINES: u8 = 5;
const LONGEST_VARIATION: usize = 24;

/// Each order ends the one before it. `null` in its place only does that.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    pub id: u64,
    pub line: Line,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Task {
    Play {
        level: u8,
    },
    Analyse {
        lines: u8,
        endless: bool,
    },
    Hint,
    /// A quick score for the graph.
    Glance,
}

impl Task {
    pub fn level(self) -> u8 {
        if let Self::Play { level } = self { level.min(TOP_LEVEL) } else { TOP_LEVEL }
    }

    pub fn lines(self) -> u8 {
        if let Self::Analyse { lines, .. } = self { lines.clamp(1, MOST_LINES) } else { 1 }
    }

    pub fn limits(self) -> Limits {
        let millis = match self {
            Self::Play { .. } => 100 + 45 * u64::from(self.level()),
            Self::Analyse { endless: true, .. } => return Limits::default(),
            Self::Analyse { .. } => 20_000,
            Self::Hint => 500,
            Self::Glance => 80,
        };
        Limits::default().move_time(Duration::from_millis(millis))
    }
}

/// All that is known of one order so far, so that a later report makes an earlier one needless.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Report {
    pub id: u64,
    depth: Option<u32>,
    nodes: Option<u64>,
    /// Best first.
    lines: Vec<Variation>,
    /// Ends the order. It is legal.
    pub best: Option<String>,
    /// Ends the order.
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug, Serialize)]
struct Variation {
    #[serde(skip)]
    rank: usize,
    score: RecordedScore,
    moves: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Failure {
    pub message: String,
    /// The process is gone, and the next order starts another.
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

    pub fn take_in(&mut self, info: &SearchInfo, position: &Position, task: Task) {
        self.nodes = info.nodes.or(self.nodes);
        let (Some(score), true) = (info.score, info.multi_pv <= task.lines().into()) else { return };
        let (rank, moves) = (info.multi_pv, legal_part(position, &info.pv));
        if rank == 1 {
            self.depth = info.depth.or(self.depth);
        }
        // A move that has risen still stands at its old rank until that is reported too.
        self.lines.retain(|line| line.rank != rank && line.moves.first() != moves.first());
        self.lines.push(Variation { rank, score: for_white(score, position.turn()), moves });
        self.lines.sort_by_key(|line| line.rank);
    }
}

fn legal_part(position: &Position, names: &[String]) -> Vec<String> {
    let mut game = Game::from_position(*position);
    let moves: Vec<_> = names.iter().take(LONGEST_VARIATION).map_while(|name| game.play_text(name).ok()).collect();
    position.write_line(&moves)
}

pub(in crate::web) fn for_white(score: Score, mover: Side) -> RecordedScore {
    RecordedScore(match (mover, score) {
        (Side::White, _) => score,
        (Side::Black, Score::Centimen(estimate)) => Score::Centimen(estimate.saturating_neg()),
        (Side::Black, Score::WinIn(plies)) => Score::LossIn(plies),
        (Side::Black, Score::LossIn(plies)) => Score::WinIn(plies),
    })
}
