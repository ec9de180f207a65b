//! Finds a position's ranking from its moves, one at a time.

use crate::tables::file::ranking::Ranking;
use crate::tables::situation::Step;
use crate::tables::{Entry, Value};

/// Orders entries: no move at all, then losses from the soonest, the draw, and wins from the latest.
type Merit = u16;
const NO_MOVE: Merit = 0;
const DRAW: Merit = 2048;
const WIN_AT_ONCE: Merit = 4096;

/// The two best moves so far.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    best: Merit,
    second: Merit,
    step: Step,
}

impl Tally {
    pub const EMPTY: Self = Self { best: NO_MOVE, second: NO_MOVE, step: Step::NONE };

    /// Counts a step that leaves the opponent with `reply`.
    #[inline(always)]
    pub fn add(&mut self, step: Step, reply: Entry) {
        let plies = reply.distance() as Merit + 1;
        let merit = match reply.value() {
            Value::Win => plies,
            Value::Draw => DRAW,
            Value::Loss => WIN_AT_ONCE - plies,
        };
        self.second = self.second.max(self.best.min(merit));
        if merit > self.best {
            (self.best, self.step) = (merit, step);
        }
    }

    /// No bar can take a capture away, so it is its own second best.
    pub fn add_capture(&mut self, reply: Value) {
        (0..2).for_each(|_| self.add(Step::NONE, Entry::new(reply, 0)));
    }

    #[inline(always)]
    pub fn has_two_wins(self) -> bool {
        self.second > DRAW
    }

    /// `blocked` is the value of having no move.
    #[inline(always)]
    pub fn ranking(self, blocked: Value) -> Ranking {
        let [best, second] = [self.best, self.second].map(|merit| match merit {
            NO_MOVE => Entry::new(blocked, 0),
            DRAW => Entry::new(Value::Draw, 0),
            _ if merit < DRAW => Entry::new(Value::Loss, merit.into()),
            _ => Entry::new(Value::Win, (WIN_AT_ONCE - merit).into()),
        });
        if best == second { Ranking::flat(best) } else { Ranking { best, second, step: self.step } }
    }
}
