//! One place in a batch, in which game follows game.

use super::opponent::Opponent;
use super::{View, observe};
use crate::game::{Action, Game, Move, Outcome, Position, Side, Turn, mix};
use crate::system::prefetch;

/// It keeps less than a [`Game`], since the positions of a whole batch's games would not fit in the cache.
pub(super) struct Slot {
    start: Position,
    moves: Vec<Move>,
    /// Of the positions since the last capture.
    keys: Vec<u64>,
    turn: Turn,
    outcome: Option<Outcome>,
    repetitions: usize,
    /// The action of this step, which is none if a new game is due.
    chosen: Option<Action>,
    /// The side that the caller plays, if Qirkat has the other.
    learner: Option<Side>,
    seed: u64,
}

impl Slot {
    /// Its first game begins with [`Self::restart`].
    pub fn new(start: &Position, learner: Option<Side>, seed: u64) -> Self {
        let (turn, moves, keys) = (Turn::new(start), Vec::new(), Vec::new());
        Self { start: *start, moves, keys, turn, outcome: None, repetitions: 0, chosen: None, learner, seed }
    }

    pub fn game(&self) -> Game {
        let mut game = Game::from_position(self.start);
        self.moves.iter().for_each(|&played| game.push(played));
        game
    }

    pub fn position(&self) -> &Position {
        self.turn.position()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn observer(&self) -> Side {
        self.learner.unwrap_or(self.position().turn())
    }

    /// Notes the action for [`Self::act`], and says whether it will do. Any will if a new game is due.
    pub fn choose(&mut self, number: i64, view: &View) -> bool {
        let is_playing = !self.keys.is_empty() && self.outcome.is_none();
        let action = usize::try_from(number).ok().and_then(|number| view.action_numbered(number));
        self.chosen = action.filter(|&action| is_playing && self.turn.allows(action));
        self.chosen.is_some() || !is_playing
    }

    /// Takes the chosen action, or says that there is none.
    pub fn act(&mut self, opponent: Option<&mut Opponent>) -> bool {
        let Some(action) = self.chosen.take() else { return false };
        [self.keys.first(), self.keys.last()].into_iter().flatten().for_each(prefetch);
        self.moves.last().into_iter().for_each(prefetch);
        if let Ok(Some(whole)) = self.turn.enter(action) {
            self.play(whole);
            self.let_reply(opponent);
        }
        true
    }

    pub fn restart(&mut self, changes_sides: bool, opponent: Option<&mut Opponent>) {
        self.moves.clear();
        self.keys.clear();
        self.learner = self.learner.map(|side| if changes_sides { !side } else { side });
        self.seed = mix(self.seed.wrapping_add(1));
        self.begin_turn(self.start);
        self.let_reply(opponent);
    }

    /// `cells` and `mask` must hold zeros.
    pub fn show(&self, view: &View, cells: &mut [f32], mask: &mut [u8]) {
        observe(&self.turn, self.repetitions, self.observer(), view, cells);
        if self.outcome.is_none() {
            self.turn.for_each_action(|action| mask[view.action(action)] = 1);
        }
    }

    fn let_reply(&mut self, opponent: Option<&mut Opponent>) {
        let opponent = opponent.filter(|_| self.outcome.is_none() && self.observer() != self.position().turn());
        if let Some(reply) = opponent.and_then(|opponent| opponent.choose(&self.game(), self.seed)) {
            self.play(reply);
        }
    }

    fn play(&mut self, legal: Move) {
        self.moves.push(legal);
        if !legal.is_quiet() {
            self.keys.clear();
        }
        self.begin_turn(self.position().after(legal));
    }

    fn begin_turn(&mut self, position: Position) {
        self.turn.begin_at(&position);
        let key = position.key();
        self.repetitions = self.keys.iter().filter(|&&earlier| earlier == key).count();
        self.keys.push(key);
        self.outcome = position.outcome_given(self.turn.has_move(), self.repetitions);
    }
}
