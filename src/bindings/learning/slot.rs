//! One place in a batch, in which game follows game.

use super::opponent::Opponent;
use super::{View, observe};
use crate::game::{Action, Game, Move, Outcome, Position, Side, Turn, mix};

const FILTER_WORDS: usize = 8;

pub(super) struct Slot {
    game: Game,
    turn: Turn,
    outcome: Option<Outcome>,
    repetitions: usize,
    /// A Bloom filter of the positions since the last capture. A batch's histories do not fit in the cache, and this
    /// spares most looks at them.
    seen: [u64; FILTER_WORDS],
    has_begun: bool,
    /// The action of this step, which is none if a new game is due.
    chosen: Option<Action>,
    /// The side that the caller plays, if Qirkat has the other.
    learner: Option<Side>,
    seed: u64,
}

impl Slot {
    /// Its first game begins with [`Self::restart`].
    pub fn new(start: &Position, learner: Option<Side>, seed: u64) -> Self {
        let (game, turn, seen) = (Game::from_position(*start), Turn::new(start), [0; FILTER_WORDS]);
        Self { game, turn, outcome: None, repetitions: 0, seen, has_begun: false, chosen: None, learner, seed }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn observer(&self) -> Side {
        self.learner.unwrap_or(self.game.position().turn())
    }

    /// Notes the action for [`Self::act`], and says whether it will do. Any will if a new game is due.
    pub fn choose(&mut self, number: i64, view: &View) -> bool {
        let is_playing = self.has_begun && self.outcome.is_none();
        let action = usize::try_from(number).ok().and_then(|number| view.action_numbered(number));
        self.chosen = action.filter(|&action| is_playing && self.turn.allows(action));
        self.chosen.is_some() || !is_playing
    }

    /// Takes the chosen action, or says that there is none.
    pub fn act(&mut self, opponent: Option<&mut Opponent>) -> bool {
        let Some(action) = self.chosen.take() else { return false };
        if let Ok(Some(whole)) = self.turn.enter(action) {
            self.play(whole);
            self.let_reply(opponent);
        }
        true
    }

    pub fn restart(&mut self, changes_sides: bool, opponent: Option<&mut Opponent>) {
        // This keeps the game's memory for the next.
        while self.game.undo().is_some() {}
        self.learner = self.learner.map(|side| if changes_sides { !side } else { side });
        (self.has_begun, self.seed, self.seen) = (true, mix(self.seed.wrapping_add(1)), [0; FILTER_WORDS]);
        self.begin_turn();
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
        let opponent = opponent.filter(|_| self.outcome.is_none() && self.observer() != self.game.position().turn());
        if let Some(reply) = opponent.and_then(|opponent| opponent.choose(&self.game, self.seed)) {
            self.play(reply);
        }
    }

    fn play(&mut self, legal: Move) {
        self.game.push(legal);
        if !legal.is_quiet() {
            self.seen = [0; FILTER_WORDS];
        }
        self.begin_turn();
    }

    fn begin_turn(&mut self) {
        let key = self.game.position().men().key();
        let (word, bits) = (&mut self.seen[key as usize % FILTER_WORDS], 1 << (key >> 8 & 63) | 1 << (key >> 16 & 63));
        self.repetitions = if *word & bits == bits { self.game.repetitions() } else { 0 };
        *word |= bits;
        self.turn = Turn::new(self.game.position());
        self.outcome = self.game.outcome_given(self.turn.has_move(), self.repetitions);
    }
}
