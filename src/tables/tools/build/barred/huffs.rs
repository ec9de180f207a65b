//! What huffing adds to a position whose mover could capture: its captures, and the huffs that answer its steps. Both
//! lead to finished tables, and what they give there depends on the opponent's bar.

use super::table::{bars, steps};
use super::tally::Tally;
use crate::game::{Men, Move};
use crate::tables::huffing::can_move;
use crate::tables::situation::Step;
use crate::tables::{Entry, Material, Situation, TableError, Tables, Value};

/// For one bar of the opponent's. Each mask has a bit for each of the mover's steps, in their order.
#[derive(Clone, Copy)]
pub(super) struct Conversions {
    pub tally: Tally,
    /// The steps in the tally, after which the opponent has nothing better than a huff.
    settled: u64,
    /// The steps after which a huff draws.
    drawable: u64,
}

impl Conversions {
    pub fn of_tally(tally: Tally) -> Self {
        Self { tally, settled: 0, drawable: 0 }
    }

    /// Counts the step with this number, after which the opponent gets `reply` by not huffing.
    #[inline(always)]
    pub fn add(&mut self, number: usize, step: Step, reply: Entry) {
        if self.settled >> number & 1 == 0 {
            let huffs = self.drawable >> number & 1 != 0 && reply.value() == Value::Loss;
            self.tally.add(step, if huffs { Entry::new(Value::Draw, 0) } else { reply });
        }
    }
}

/// The conversions under each of the position's [`bars`]. There are none if a capture wins under all.
pub(super) fn conversions(finished: &Tables, men: Men) -> Result<Box<[Conversions]>, TableError> {
    let (family, mut captures) = (finished.family, finished.family.moves(men.into()));
    captures.retain(|played| !played.is_quiet());
    let after = |other_bar, played: Move| family.after(Situation { other_bar, ..men.into() }, played);
    let entry = |next: Situation| finished.entry(next).ok_or_else(|| finished.fault(Material::of(next.men)));
    let under = |bar: Step| {
        let mut found = Conversions::of_tally(Tally::EMPTY);
        // A chain comes after its beginnings, and is likelier to win.
        for &capture in captures.iter().rev() {
            let reply = entry(after(bar, capture))?.value();
            found.tally.add_capture(reply);
            if reply == Value::Loss {
                return Ok(Conversions { settled: u64::MAX, ..found });
            }
        }
        for (number, step) in steps(men.mover, men).enumerate() {
            let next = after(bar, step);
            let huff = finished.best_huff(next).ok_or_else(|| finished.fault(Material::of(next.men)))?;
            if huff == Value::Win || !can_move(next) {
                found.tally.add(Step::of(step), Entry::new(huff, 1));
                found.settled |= 1 << number;
            }
            found.drawable |= u64::from(huff == Value::Draw) << number;
        }
        Ok(found)
    };
    let all: Box<[Conversions]> = bars(men).map(under).collect::<Result<_, _>>()?;
    Ok(if all.iter().all(|found| found.settled == u64::MAX) { Box::default() } else { all })
}
