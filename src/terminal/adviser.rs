//! Our own engine at full strength, whoever the opponent is: for hints, offers of a draw and reviews.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::LiveGame;
use crate::analysis::{Judges, ReviewProgress};
use crate::game::{Game, Move, Side};
use crate::review::{FIRST_LOOK_NODES, SECOND_LOOK_FACTOR, accepts_draw};
use crate::search::Limits;
use crate::system::warn;

const HINT_TIME_MS: u64 = 500;

pub(crate) struct Adviser {
    /// `None` for the per-user folder.
    pub tables: Option<PathBuf>,
}

impl Adviser {
    pub fn hint(&self, live: &LiveGame) -> Result<Move> {
        let time = Duration::from_millis(live.engine.move_time_ms.unwrap_or(HINT_TIME_MS));
        let verdict = self.consult(Some(1), |judges| judges.search(&live.game, Limits::default().move_time(time)))?;
        verdict.best_move().context("the engine has no move")
    }

    /// Whether the side that has just moved takes a draw.
    pub fn accepts_draw(&self, game: &Game) -> Result<bool> {
        let limits = Limits::default().nodes(FIRST_LOOK_NODES * SECOND_LOOK_FACTOR);
        let verdict = self.consult(Some(1), |judges| judges.search(game, limits))?;
        Ok(accepts_draw(game.position(), verdict.best().score, !game.position().turn()))
    }

    /// A line for each fault, and then for each side.
    pub fn review(&self, live: &LiveGame) -> Result<Vec<String>> {
        let (sides, progress) = ([Side::White, Side::Black], ReviewProgress::new("Reviewing")?);
        let judge = |judges: &mut Judges| judges.review(&live.game, live.result(), &sides, FIRST_LOOK_NODES, progress);
        let review = self.consult(None, judge)?.review;
        let lines: Vec<String> = review.faults().chain(review.standings()).collect();
        Ok(if lines.is_empty() { vec!["There is no move to review.".to_owned()] } else { lines })
    }

    fn consult<Answer>(&self, size: Option<usize>, ask: impl FnOnce(&mut Judges) -> Result<Answer>) -> Result<Answer> {
        let mut judges = Judges::new(size, self.tables.as_deref())?;
        let answer = ask(&mut judges);
        judges.take_warnings().into_iter().for_each(warn);
        answer
    }
}
