//! Which of a book's moves may be played in a game, with its history and its counters.

use super::entry::Mark;
use super::positions::{Book, BookMove, Standard};
use crate::game::Game;

impl Book {
    /// The moves that are `allowed` and safe, as good as the best of them or within `margin` of it. The best is first.
    pub fn playable(&self, game: &Game, margin: u32, allowed: impl Fn(&BookMove) -> bool) -> Vec<BookMove> {
        if *game.position().rules() != self.rules {
            return Vec::new();
        }
        let mut moves = self.moves(game.position());
        moves.retain(|one| one.entry.mark.is_playable() && allowed(one) && self.cannot_stall(game, one));
        let Some(best) = moves.first().copied().filter(|_| !has_come_round(game)) else { return Vec::new() };
        moves.retain(|one| one.tier() == best.tier() && one.merit().abs_diff(best.merit()) <= margin);
        moves
    }

    /// Whether the move repeats no position, and leaves the plies that its line needs before the quiet limit.
    fn cannot_stall(&self, game: &Game, one: &BookMove) -> bool {
        let (position, limit) = (game.position(), self.rules.quiet_limit);
        let needed = match one.entry.mark {
            Mark::Proved => self.longest_distance,
            mark if mark.is_of_strategy() => limit - Standard::longest_line(&self.rules),
            // The move and the reply to it.
            _ => 3 * u32::from(one.played.is_quiet()),
        };
        let is_new = |played| !game.since_last_capture().iter().any(|earlier| earlier.repeats(&position.after(played)));
        position.quiet_plies().saturating_add(needed) <= limit && one.images().all(is_new)
    }
}

/// Whether some position has stood twice since the last capture. A book's line may pass through it, and so end the game.
fn has_come_round(game: &Game) -> bool {
    let earlier = game.since_last_capture();
    let stands_again = |place: usize| earlier[..place].iter().any(|before| before.repeats(&earlier[place]));
    game.repetitions() > 0 || (0..earlier.len()).any(stands_again)
}
