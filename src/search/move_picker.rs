//! Hands out a node's moves, likeliest first: the hash move, captures, the killer, then steps by history.
//! Each kind is listed only when its turn comes.

use arrayvec::ArrayVec;

use super::history::{Context, Fan, History, LONGEST_SPAN, SPANS, direction};
use super::searchable::Searchable;
use super::transposition_table::MoveCode;
use crate::game::{Mechanics, Move, MoveList, Point, Points};

const MOST_MEN: usize = 12;
/// A step's rank has its score in the high bits, and then its point, its man's number and its direction. So one `max`
/// over whole fans finds the next, with no branch to guess.
const SCORE_SHIFT: u32 = 13;
const POINT_SHIFT: u32 = 7;
const MAN_SHIFT: u32 = 3;
const KILLER: i32 = 1 << 16 << SCORE_SHIFT;
const NO_STEP: i32 = i32::MIN;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashStep,
    UnlistedCaptures,
    Captures,
    Steps,
}

pub(super) struct MovePicker {
    stage: Stage,
    /// Those not yet handed out, if they have been listed.
    captures: MoveList,
    /// Whether a compulsory capture rules out the steps.
    must_capture: bool,
    steps: ArrayVec<Fan<i32>, MOST_MEN>,
    pub hash_move: MoveCode,
    killer: Option<Move>,
    context: Context,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(context: Context, killer: Option<Move>) -> Self {
        Self {
            stage: Stage::HashStep,
            captures: MoveList::new(),
            must_capture: false,
            steps: ArrayVec::new(),
            hash_move: MoveCode::NONE,
            killer,
            context,
        }
    }

    /// The captures among which the mover is forced to choose. Call it once, before `next`.
    #[inline(always)]
    pub fn find_forced<M: Mechanics>(&mut self, mechanics: &M, board: &M::Board) -> &[Move] {
        if mechanics.captures_are_compulsory() {
            mechanics.captures(board, &mut self.captures);
            self.must_capture = !self.captures.is_empty();
        }
        &self.captures
    }

    /// The next move, with its history if it is a step.
    #[inline(always)]
    pub fn next<M: Searchable>(&mut self, mechanics: &M, board: &M::Board, history: &History) -> Option<(Move, i32)> {
        if self.stage == Stage::HashStep {
            self.stage = Stage::UnlistedCaptures;
            if let Some(step) =
                self.hash_move.step().filter(|&step| !self.must_capture && is_legal(mechanics, board, step))
            {
                return Some((step, 0));
            }
        }
        if self.stage == Stage::UnlistedCaptures {
            self.stage = Stage::Captures;
            if !mechanics.captures_are_compulsory() {
                mechanics.captures(board, &mut self.captures);
            }
        }
        if self.stage == Stage::Captures {
            if !self.captures.is_empty() || self.must_capture {
                return Some((take_best::<M>(&mut self.captures, history, self.context, self.hash_move)?, 0));
            }
            self.stage = Stage::Steps;
            self.rank_steps(mechanics, board, history);
        }
        let mut best = [NO_STEP; SPANS.len()];
        for fan in &self.steps {
            best.iter_mut().zip(fan).for_each(|(best, &rank)| *best = rank.max(*best));
        }
        let rank = best.into_iter().max().filter(|&rank| rank != NO_STEP)?;
        let (from, way) = ((rank >> POINT_SHIFT) as usize, rank as usize % SPANS.len());
        // The whole fan is written, since the next call could not read it at once after a write to one part.
        for other in &mut self.steps[(rank >> MAN_SHIFT) as usize % 16] {
            *other = if *other == rank { NO_STEP } else { *other };
        }
        let to = (from + SPANS[way] as usize).wrapping_sub(LONGEST_SPAN as usize);
        Some((Move::step(Point::from_index(from), Point::from_index(to)), i32::from((rank >> SCORE_SHIFT) as i16)))
    }

    #[inline(always)]
    fn rank_steps<M: Mechanics>(&mut self, mechanics: &M, board: &M::Board, history: &History) {
        let tag =
            |step: Option<Move>| step.map_or(-1, |step| (step.from().index() << POINT_SHIFT | direction(step)) as i32);
        let (tried, killer) = (tag(self.hash_move.step()), tag(self.killer));
        for (man, (from, targets)) in mechanics.steps(board, M::men(board).mover).enumerate() {
            let (scores, near) =
                (history.step_scores(self.context, from), (targets.0 << LONGEST_SPAN >> from.index()) as u32);
            let mut fan = [NO_STEP; _];
            for (way, rank) in fan.iter_mut().enumerate() {
                let tag = (from.index() << POINT_SHIFT | way) as i32;
                let score = (i32::from(scores[way]) << SCORE_SHIFT) + if tag == killer { KILLER } else { 0 };
                let is_open = (near & 1 << SPANS[way] != 0) & (tag != tried);
                *rank = if is_open { score | tag | (man as i32) << MAN_SHIFT } else { NO_STEP };
            }
            self.steps.push(fan);
        }
    }
}

#[inline(always)]
fn is_legal<M: Mechanics>(mechanics: &M, board: &M::Board, step: Move) -> bool {
    let man = M::men(board).mover & Points::of(step.from());
    mechanics.steps(board, man).next().is_some_and(|(_, targets)| targets.contains(step.to()))
}

/// Removes the likeliest of the captures.
#[inline(always)]
pub(super) fn take_best<M: Searchable>(
    captures: &mut MoveList,
    history: &History,
    context: Context,
    hash_move: MoveCode,
) -> Option<Move> {
    if captures.len() <= 1 {
        return captures.pop();
    }
    let mut best = i64::MIN;
    for (place, &capture) in captures.iter().enumerate() {
        let score = if M::HAS_LONG_EXCHANGES {
            history.capture_score(context, capture)
        } else {
            2 * capture.removed().len() as i32 + i32::from(capture.huff().is_some())
        };
        let score = if MoveCode::of(capture) == hash_move { i32::MAX } else { score };
        best = best.max(i64::from(score) << 32 | place as i64);
    }
    Some(captures.swap_remove(best as u32 as usize))
}
