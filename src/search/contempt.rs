//! Alquerque is a draw, and an engine that is content with that trades every man off, where nobody can
//! go wrong. So in a timed game the engine's own side values each man on the board, and playing on.

use super::{Request, value};
use crate::eval::{MAN, evaluate};
use crate::game::{Blocked, Men, Move, Side, Stalled, Variant, mix};

const FOR_EACH_MAN: i32 = 24;
const FOR_PLAYING_ON: i32 = 70;
/// An estimate below this counts several times over, so that no bonus pays for a real risk.
const WORRYING: i32 = -25;
const CAUTION: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Contempt {
    /// The side that has the contempt, which is the one to move at the root.
    side: Option<Side>,
}

impl Contempt {
    /// There is none in analysis, with tables, which set better traps, or in a won game, which trading finishes.
    pub fn new(request: &Request, is_timed: bool) -> Self {
        let (position, settings) = (request.game.position(), &request.settings);
        let rules = position.rules();
        let is_drawish = match rules.variant {
            Variant::Alquerque | Variant::Alfonso | Variant::Bell => {
                (rules.blocked, rules.stalled) == (Blocked::Draw, Stalled::Draw)
            }
            Variant::Surakarta => false,
        };
        let plays = is_timed && settings.lines == 1 && settings.skill.is_full() && settings.tables.is_none();
        let is_level = || evaluate(position, settings.network.as_deref()) < MAN;
        Self { side: (is_drawish && plays && is_level()).then_some(position.turn()) }
    }

    /// Keeps values that lean to one side apart from others in the hash table.
    pub fn salt(self) -> u64 {
        self.side.map_or(0, |side| mix(1 + side as u64))
    }

    /// What a game that ends in a draw is worth to the mover at `ply`.
    #[inline(always)]
    pub fn draw(self, men: Men, ply: usize) -> i32 {
        if self.side.is_some() { sign(ply) * FOR_EACH_MAN * men.all().len() as i32 } else { 0 }
    }

    /// What a game that goes on with this estimate is worth to the mover at `ply`.
    #[inline(always)]
    pub fn biased(self, eval: i32, men: Men, ply: usize) -> i32 {
        if self.side.is_none() {
            return eval;
        }
        let worry = (sign(ply) * eval - WORRYING).clamp(-1000, 0);
        eval + self.draw(men, ply) + sign(ply) * (FOR_PLAYING_ON + (CAUTION - 1) * worry)
    }

    /// The root's value as the plain estimate at the end of its line.
    pub fn unbiased(self, value: i32, root: Men, line: &[Move]) -> i32 {
        let gone = line.iter().map(|played| played.removed().len() as i32).sum::<i32>();
        match value - FOR_EACH_MAN * (root.all().len() as i32 - gone) {
            _ if self.side.is_none() || value::is_decisive(value) => value,
            0 => 0,
            biased => {
                let cautious = biased - FOR_PLAYING_ON;
                cautious.max(WORRYING) + (cautious - WORRYING).min(0) / CAUTION
            }
        }
    }
}

/// 1 where the root's side is to move, and -1 where the other is.
#[inline(always)]
fn sign(ply: usize) -> i32 {
    if ply.is_multiple_of(2) { 1 } else { -1 }
}
