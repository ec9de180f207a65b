//! What `<qirkat-board>` is given, so that it can take a move at once and yet know no rules.

use serde::Serialize;

use crate::game::{Action, Game, Point, State, Turn};

/// The JSON of `query state`, and every way to enter the turn.
#[derive(Serialize)]
pub struct BoardPosition {
    #[serde(flatten)]
    state: State,
    entry: Vec<Leg>,
}

/// A step, a jump or a slide, or else a huff, which has no ends.
#[derive(Serialize)]
struct Leg {
    from: Option<Point>,
    to: Option<Point>,
    taken: Option<Point>,
    /// The whole move, if the turn may end here.
    #[serde(rename = "move")]
    whole: Option<String>,
    next: Vec<Leg>,
}

impl BoardPosition {
    /// Of the position that the game has reached.
    pub fn of(game: &Game) -> Self {
        let entry = if game.outcome().is_none() { legs_from(&Turn::new(game.position())) } else { Vec::new() };
        Self { state: State::of(game), entry }
    }
}

fn legs_from(turn: &Turn) -> Vec<Leg> {
    let leg = |action| {
        let mut after = turn.clone();
        let ended = after.enter(action).ok()?;
        let (from, to, taken) = match action {
            Action::Huff(man) => (None, None, Some(man)),
            Action::Hop(from, to) => {
                let slid_onto = ended.is_some_and(|whole| whole.captured().contains(to)).then_some(to);
                (Some(from), Some(to), turn.jumped_by(from, to).or(slid_onto))
            }
            Action::End => return None,
        };
        let next = if ended.is_some() { Vec::new() } else { legs_from(&after) };
        let whole = ended.or_else(|| after.enter(Action::End).ok().flatten());
        Some(Leg { from, to, taken, whole: whole.map(|whole| turn.position().write_move(whole)), next })
    };
    turn.actions().into_iter().filter_map(leg).collect()
}
