//! What each position of a game is worth, by the search and by all that is proved.

use super::stages::Stages;
use super::winning_chances::WinningChances;
use crate::book;
use crate::game::{Game, Move, Position, Score};
use crate::search::Limits;
use crate::tables::{Tables, Value};

/// A look at the tables may do the work of a search of this length, to allow for repetitions and the quiet limit.
const LOOK_UP_NODES: u64 = 40_000;

/// What a search of one position found, for the side to move.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub score: Score,
    pub line: Vec<Move>,
}

/// For the side to move.
#[derive(Clone, Copy)]
pub(super) struct Valuation {
    /// What the search and the tables make of the position.
    seen: WinningChances,
    /// This may also come from a book, or from the moves before.
    proved: Option<Value>,
}

impl Valuation {
    /// Both are for the mover. A proof that the search cannot follow is never set against the search's estimate,
    /// or a move that merely leaves a book would seem to throw the win away.
    pub fn either_side_of_move_to(self, next: Self) -> [WinningChances; 2] {
        let [before, after] = self
            .proved
            .zip(next.proved)
            .map_or([self.seen, next.seen], |both| <[_; 2]>::from(both).map(WinningChances::known));
        [before, -after]
    }
}

pub(super) fn valuations(stages: &Stages, findings: &[Finding], tables: Option<&Tables>) -> Vec<Valuation> {
    let mut carried = None;
    let value = |(ply, ((stage, finding), seen)): (usize, ((Game, &Finding), WinningChances))| {
        let stage = &stage;
        let proved = seen.exact.or(is_in_book(stage).then_some(Value::Win)).or(carried);
        let keeps_win = |played: &Move| {
            let is_searched_win = WinningChances::estimated(finding.score).exact == Some(Value::Win);
            book::winning_move(stage, &[*played]).is_some() || (is_searched_win && finding.line.first() == Some(played))
        };
        carried = match proved {
            Some(Value::Loss) => Some(Value::Win),
            Some(Value::Win) if is_forced(stage.position()) || stages.moves.get(ply).is_some_and(keeps_win) => {
                Some(Value::Loss)
            }
            _ => None,
        };
        Valuation { seen, proved }
    };
    let seen = chances(stages, &scores_without_books(stages, findings), tables);
    stages.iter().zip(findings).zip(seen).enumerate().map(value).collect()
}

pub(super) fn is_forced(position: &Position) -> bool {
    position.move_list().len() == 1
}

fn is_in_book(stage: &Game) -> bool {
    book::winning_move(stage, &stage.position().move_list()).is_some()
}

/// Where a book has hidden the search's estimate, the one before it stands in.
fn scores_without_books(stages: &Stages, findings: &[Finding]) -> Vec<Score> {
    let mut previous = 0;
    let reveal = |(stage, finding): (Game, &Finding)| {
        let is_hidden = matches!(finding.score, Score::Centimen(_)) && is_in_book(&stage);
        let score = if is_hidden { Score::Centimen(i32::saturating_neg(previous)) } else { finding.score };
        previous = if let Score::Centimen(estimate) = score { estimate } else { 0 };
        score
    };
    stages.iter().zip(findings).map(reveal).collect()
}

/// What is proved late in a game is carried back as far as it holds.
fn chances(stages: &Stages, scores: &[Score], given: Option<&Tables>) -> Vec<WinningChances> {
    let built_in = given.is_none().then(|| Tables::available(None, stages.positions[0].rules()).ok()).flatten();
    let limits = Limits::default().nodes(LOOK_UP_NODES);
    let mut chances: Vec<WinningChances> = Vec::new();
    for (stage, &score) in stages.iter().zip(scores).rev() {
        let by_move_played = chances.last().and_then(|&next| (-next).exact);
        let look_up =
            |tables: &Tables| tables.best_moves(&stage, &[], &limits.table_allowance()).filter(|best| best.certain);
        let known = match (stage.outcome(), chances.is_empty()) {
            (Some(outcome), true) => Some(WinningChances::value_of(outcome, stage.position().turn())),
            _ => given.or(built_in.as_ref()).and_then(look_up).map(|best| best.value),
        };
        let carried = by_move_played.filter(|&value| value == Value::Win || is_forced(stage.position()));
        chances.push(known.or(carried).map_or_else(|| WinningChances::estimated(score), WinningChances::known));
    }
    chances.reverse();
    chances
}
