//! Alquerque is a draw, and an engine that is content with that trades every man off, where nobody can
//! go wrong. So in a timed game the engine's own side values each man on the board, and playing on.

use super::{Request, value};
use crate::game::{Blocked, Men, Move, Side, Stalled, Variant, mix};

const FOR_EACH_MAN: i32 = 10;
const FOR_PLAYING_ON: i32 = 15;

#[derive(Clone, Copy)]
pub(super) struct Keenness {
    /// The side that is keen, which is the one to move at the root.
    side: Option<Side>,
}

impl Keenness {
    /// Analysis gets none, and tables set better traps.
    pub fn new(request: &Request, is_timed: bool) -> Self {
        let (position, settings) = (request.game.position(), &request.settings);
        let rules = position.rules();
        let is_drawish =
            rules.variant != Variant::Surakarta && (rules.blocked, rules.stalled) == (Blocked::Draw, Stalled::Draw);
        let plays = is_timed && settings.lines == 1 && settings.skill.is_full() && settings.tables.is_none();
        Self { side: (is_drawish && plays).then_some(position.turn()) }
    }

    /// Keeps values that lean to one side apart from others in the hash table.
    pub fn salt(self) -> u64 {
        self.side.map_or(0, |side| mix(1 + side as u64))
    }

    /// What is added, for the mover at `ply`, to the value of a game that has ended in a draw or else goes on.
    #[inline(always)]
    pub fn bonus(self, men: Men, ply: usize, goes_on: bool) -> i32 {
        let own = i32::from(self.side.is_some())
            * (FOR_EACH_MAN * men.all().len() as i32 + FOR_PLAYING_ON * i32::from(goes_on));
        if ply.is_multiple_of(2) { own } else { -own }
    }

    /// The root's value without the bonus that the end of its line earned.
    pub fn sober(self, value: i32, root: Men, line: &[Move]) -> i32 {
        let gone = line.iter().map(|played| played.removed().len() as i32).sum::<i32>();
        match value - FOR_EACH_MAN * (root.all().len() as i32 - gone) {
            _ if self.side.is_none() || value::is_decisive(value) => value,
            0 => 0,
            estimate => estimate - FOR_PLAYING_ON,
        }
    }
}
