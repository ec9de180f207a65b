//! Alquerque is a draw, and an engine that is content with that trades every man off, where nobody can
//! go wrong. So in a game the engine's own side values each man on the board, and playing on.

use crate::eval::{MAN, evaluate};
use crate::game::{Blocked, Men, Move, Side, Stalled, mix};
use crate::search::{FULL_CONTEMPT, Request, value};

const FOR_EACH_MAN: i32 = 24;
const FOR_PLAYING_ON: i32 = 70;
/// An estimate below this counts several times over, so that no bonus pays for a real risk.
const WORRYING: i32 = -25;
const CAUTION: i32 = 4;

#[derive(Clone, Copy)]
pub(in crate::search) struct Contempt {
    /// The side that has the contempt, which is the one to move at the root. There is none where a game cannot be drawn,
    /// or in a won game, which trading finishes.
    side: Option<Side>,
    /// In hundredths of the full amount.
    amount: i32,
}

impl Contempt {
    pub fn new(request: &Request) -> Self {
        let (position, rules) = (request.game.position(), request.game.position().rules());
        let amount = if rules.variant.has_jumps() { request.contempt() } else { 0 };
        let is_drawish = (rules.blocked, rules.stalled) == (Blocked::Draw, Stalled::Draw);
        let is_level = || evaluate(position, request.settings.network.as_deref()) < MAN;
        Self { side: (amount > 0 && is_drawish && is_level()).then_some(position.turn()), amount }
    }

    #[inline(always)]
    pub fn scaled(self, bonus: i32) -> i32 {
        bonus * self.amount / FULL_CONTEMPT as i32
    }

    #[inline(always)]
    pub fn counts_men(self) -> bool {
        self.side.is_some()
    }

    /// Keeps values that lean to one side apart from others in the hash table.
    pub fn salt(self) -> u64 {
        self.side.map_or(0, |side| mix(2 * self.amount as u64 + side as u64))
    }

    /// What a game that ends in a draw is worth to the mover at `ply`.
    #[inline(always)]
    pub fn draw(self, men: Men, ply: usize) -> i32 {
        if self.side.is_some() { sign(ply) * self.scaled(FOR_EACH_MAN) * men.all().len() as i32 } else { 0 }
    }

    /// What a game that goes on with this estimate is worth to the mover at `ply`.
    #[inline(always)]
    pub fn biased(self, eval: i32, men: Men, ply: usize) -> i32 {
        if self.side.is_none() {
            return eval;
        }
        let worry = (sign(ply) * eval - WORRYING).clamp(-1000, 0);
        eval + self.draw(men, ply) + sign(ply) * (self.scaled(FOR_PLAYING_ON) + (CAUTION - 1) * worry)
    }

    /// What an estimate must clear for a cutoff without a search. The bonus for men that may yet be traded must not
    /// get the engine's own side there, or it would overlook a zugzwang at any depth.
    #[inline(always)]
    pub fn bar_for_pruning(self, beta: i32, men: Men, ply: usize) -> i32 {
        if self.side.is_some() && sign(ply) > 0 { beta.max(self.biased(0, men, ply)) } else { beta }
    }

    /// The root's value as the plain estimate at the end of its line.
    pub fn unbiased(self, value: i32, root: Men, line: &[Move]) -> i32 {
        let gone = line.iter().map(|played| played.removed().len() as i32).sum::<i32>();
        match value - self.scaled(FOR_EACH_MAN) * (root.all().len() as i32 - gone) {
            _ if self.side.is_none() || value::is_decisive(value) => value,
            0 => 0,
            biased => {
                let cautious = biased - self.scaled(FOR_PLAYING_ON);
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
