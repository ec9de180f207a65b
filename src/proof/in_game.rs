//! What a proved value, which knows no history and no quiet limit, comes to in a real game.

use std::fmt;
use std::ops::Neg;

use crate::game::{Game, Stalled};
use crate::tables::Value;

/// For the side to move.
#[derive(Clone, Copy)]
pub(crate) struct ValueInGame {
    pub value: Value,
    /// False if the quiet limit or a third repetition may come first.
    is_certain: bool,
}

impl ValueInGame {
    /// `longest_distance` is the most plies without a capture that the proof of `value` needs.
    pub fn new(game: &Game, value: Value, longest_distance: u32) -> Self {
        if let Some(value) = Value::of_ended(game) {
            return Self { value, is_certain: true };
        }
        let (position, earlier) = (game.position(), game.since_last_capture());
        let ending = |played| Value::of_ended(&game.after(played)).map(Value::neg);
        let best_ending = position.move_list().into_iter().filter_map(ending).max();
        let (rules, value) = (position.rules(), best_ending.unwrap_or(value).max(value));
        let if_stalled = Value::from_sign(rules.stalled.value(position.men().lead()));
        let has_stood_twice = |ply: usize| earlier[..ply].iter().any(|stood| stood.repeats(&earlier[ply]));
        let may_repeat = value != if_stalled && (0..earlier.len()).any(has_stood_twice);
        let is_safe_draw = value == Value::Draw && rules.stalled == Stalled::Draw;
        let is_in_time = position.quiet_plies().saturating_add(longest_distance) <= rules.quiet_limit;
        Self { value, is_certain: !may_repeat && (is_in_time || is_safe_draw) }
    }
}

impl Neg for ValueInGame {
    type Output = Self;

    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

impl fmt::Display for ValueInGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_certain { "" } else { "likely " }, self.value)
    }
}
