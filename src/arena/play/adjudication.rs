//! Ending a game early, by tables or by the engines' scores.

use anyhow::Context;

use crate::arena::settings::{RefereeSettings, ScoreAdjudication, Tournament};
use crate::game::{Game, Position, Score, Side};
use crate::record::GameRecord;
use crate::system::warn;
use crate::tables::{Tables, Value};

/// The winner, or `None` for a draw, and the grounds.
type Ruling = (Option<Side>, String);

pub(in crate::arena) struct Adjudicator {
    refereeing: RefereeSettings,
    tables: Option<Tables>,
}

impl Adjudicator {
    pub fn new(tournament: &Tournament) -> anyhow::Result<Self> {
        let open = |directory| Tables::open(directory, &tournament.rules).context("cannot adjudicate by tables");
        let tables = tournament.tables.as_deref().map(open).transpose()?;
        tables.iter().for_each(warn_of_fault);
        Ok(Self { refereeing: tournament.refereeing, tables })
    }

    /// `record` holds the scores of `game`, which is not over.
    pub(super) fn judge(&self, game: &Game, record: &GameRecord) -> Option<Ruling> {
        let by_tables = self.tables.as_ref().and_then(|tables| by_tables(tables, game));
        by_tables.or_else(|| by_scores(&self.refereeing, record, game.position()))
    }
}

fn warn_of_fault(tables: &Tables) {
    if let Some(fault) = tables.take_fault() {
        warn(format_args!("{fault}; games that need it are played on"));
    }
}

fn by_tables(tables: &Tables, game: &Game) -> Option<Ruling> {
    let (position, mover) = (game.position(), game.position().turn());
    if position.men().all().len() > tables.most_men() {
        return None;
    }
    let value = tables.adjudicate(game);
    warn_of_fault(tables);
    let winner = match value? {
        Value::Win => Some(mover),
        Value::Draw => None,
        Value::Loss => Some(!mover),
    };
    let verdict = winner.map_or("a draw".to_owned(), |winner| format!("a win for {winner}"));
    Some((winner, format!("the tables give {verdict}")))
}

/// One engine's word is never enough: both must agree.
fn by_scores(rules: &RefereeSettings, game: &GameRecord, position: &Position) -> Option<Ruling> {
    let last_mover = !position.turn();
    let agreed = |adjudication: &ScoreAdjudication, side: Side, holds: &dyn Fn(i64, i64) -> bool| {
        let plies = 2 * adjudication.moves.get() as usize;
        let mut latest = game.scores.iter().rev().zip([last_mover, !last_mover].into_iter().cycle()).take(plies);
        position.move_number() > adjudication.after
            && game.scores.len() >= plies
            && latest.all(|(score, mover)| {
                let for_side = |score| if mover == side { centimen(score) } else { -centimen(score) };
                score.is_some_and(|score| holds(for_side(score.0), adjudication.score.into()))
            })
    };
    if let Some(resign) = &rules.resign {
        let is_winning = |&side: &Side| agreed(resign, side, &|score, least| score > 0 && score >= least);
        if let Some(winner) = [Side::White, Side::Black].into_iter().find(is_winning) {
            return Some((Some(winner), format!("both engines give {winner} at least {} centimen", resign.score)));
        }
    }
    let draw = rules.draw.filter(|draw| agreed(draw, Side::White, &|score, most| score.abs() <= most))?;
    Some((None, format!("both engines score within {} centimen of a draw", draw.score)))
}

fn centimen(score: Score) -> i64 {
    match score {
        Score::Centimen(estimate) => estimate.into(),
        Score::WinIn(_) => i64::MAX,
        Score::LossIn(_) => -i64::MAX,
    }
}
