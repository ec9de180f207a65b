//! Many games that take an action each at once.

use std::{io, thread};

use super::opponent::Opponent;
use super::slot::Slot;
use super::{Opposition, PLANES, View};
use crate::game::{Game, Position, Rules, Side, mix};
use crate::search::STACK_BYTES;

/// Why a batch did not step.
#[derive(Debug, thiserror::Error)]
pub enum BatchError {
    /// No game has changed.
    #[error("action {action} is not in the mask of game {game} (in {fen})")]
    IllegalAction {
        /// The game's place in the batch.
        game: usize,
        /// As it was given.
        action: i64,
        /// The game's position.
        fen: String,
    },
    /// A start leaves the learner nothing to do.
    #[error("the game is over in {0} before the first action")]
    Over(String),
    /// The system refused a thread.
    #[error("a thread cannot be started: {0}")]
    Thread(#[from] io::Error),
}

/// What a step gives besides observations and masks.
#[derive(Default)]
pub struct Stepped {
    /// For each game: 1, 0 or -1 for the side that acted.
    pub rewards: Vec<f32>,
    /// For each game: 1 if it has just ended.
    pub ended: Vec<u8>,
    /// For each game: the side that is to act, with 0 for White.
    pub players: Vec<u8>,
    /// The last observation of each game that has ended and been started again, in order.
    pub last_observations: Vec<f32>,
}

/// What is the same for every game.
struct Settings {
    /// For White and for Black.
    views: [View; 2],
    alternates: bool,
    restarts_at_once: bool,
}

/// Games under one set of rules.
pub struct Batch {
    slots: Vec<Slot>,
    settings: Settings,
    opposition: Option<Opposition>,
    /// One for each thread.
    opponents: Vec<Option<Opponent>>,
}

impl Batch {
    /// With `from_movers_side`, Black sees the board as White would. A game that ends begins again in the same step if
    /// `restarts_at_once`, and otherwise in the next. It holds no games until it is [reset](Self::reset).
    pub fn new(
        rules: &Rules,
        opposition: Option<Opposition>,
        threads: usize,
        from_movers_side: bool,
        restarts_at_once: bool,
    ) -> Result<Self, String> {
        let view = |side| View::from_side(rules, if from_movers_side { side } else { Side::White });
        let alternates = opposition.as_ref().is_some_and(|opposition| opposition.learner.is_none());
        let settings = Settings { views: [Side::White, Side::Black].map(view), alternates, restarts_at_once };
        let opponents = (0..threads.max(1)).map(|_| opposition.as_ref().map(Opponent::new).transpose());
        Ok(Self { slots: Vec::new(), settings, opponents: opponents.collect::<Result<_, _>>()?, opposition })
    }

    /// Sets up a game from each position. They begin with the next step, which ignores its actions.
    pub fn reset(&mut self, starts: &[Position], seed: u64) {
        let slot = |(index, start): (usize, &Position)| {
            // Beginning a game changes an alternating side, so that the first of them is White.
            let side = |opposition: &Opposition| opposition.learner.unwrap_or([Side::Black, Side::White][index % 2]);
            Slot::new(start, self.opposition.as_ref().map(side), mix(mix(!seed) ^ index as u64))
        };
        self.slots = starts.iter().enumerate().map(slot).collect();
    }

    /// The game in one place of the batch.
    pub fn game(&self, index: usize) -> Option<Game> {
        self.slots.get(index).map(Slot::game)
    }

    /// The lengths of all the observations, and of all the masks.
    pub fn lengths(&self) -> (usize, usize) {
        let [view, _] = &self.settings.views;
        (self.slots.len() * view.points() * PLANES, self.slots.len() * view.actions())
    }

    /// Takes an action in each game. `observations` and `masks` must hold zeros, and have the [`lengths`](Self::lengths).
    pub fn step(&mut self, actions: &[i64], observations: &mut [f32], masks: &mut [u8]) -> Result<Stepped, BatchError> {
        for (game, (slot, &action)) in self.slots.iter_mut().zip(actions).enumerate() {
            if !slot.choose(action, &self.settings.views[slot.observer() as usize]) {
                return Err(BatchError::IllegalAction { game, action, fen: slot.position().to_string() });
            }
        }
        let (settings, share) = (&self.settings, self.slots.len().div_ceil(self.opponents.len()).max(1));
        // A search needs a larger stack than the caller's thread may have.
        if let [None] = self.opponents[..] {
            return step_each(&mut self.slots, settings, None, observations, masks);
        }
        let [view, _] = &settings.views;
        let arrays =
            observations.chunks_mut(share * view.points() * PLANES).zip(masks.chunks_mut(share * view.actions()));
        let shares = self.slots.chunks_mut(share).zip(&mut self.opponents).zip(arrays);
        // Threads that last for one step leave the process safe to fork.
        thread::scope(|scope| {
            let threads = shares.map(|((slots, opponent), (observations, masks))| {
                let work = move || step_each(slots, settings, opponent.as_mut(), observations, masks);
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
            });
            let mut all = Stepped::default();
            for thread in threads.collect::<io::Result<Vec<_>>>()? {
                let part = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                all.rewards.extend(part.rewards);
                all.ended.extend(part.ended);
                all.players.extend(part.players);
                all.last_observations.extend(part.last_observations);
            }
            Ok(all)
        })
    }
}

fn step_each(
    slots: &mut [Slot],
    settings: &Settings,
    mut opponent: Option<&mut Opponent>,
    observations: &mut [f32],
    masks: &mut [u8],
) -> Result<Stepped, BatchError> {
    let (cells, actions) = (settings.views[0].points() * PLANES, settings.views[0].actions());
    let mut stepped = Stepped::default();
    for ((slot, observation), mask) in
        slots.iter_mut().zip(observations.chunks_mut(cells)).zip(masks.chunks_mut(actions))
    {
        let actor = slot.observer();
        if !slot.act(opponent.as_deref_mut()) {
            restart(slot, settings, opponent.as_deref_mut())?;
        }
        let winner = slot.outcome().and_then(|outcome| outcome.winner);
        stepped.rewards.push(winner.map_or(0.0, |winner| if winner == actor { 1.0 } else { -1.0 }));
        stepped.ended.push(slot.outcome().is_some().into());
        if slot.outcome().is_some() && settings.restarts_at_once {
            let known = stepped.last_observations.len();
            stepped.last_observations.resize(known + cells, 0.0);
            slot.show(&settings.views[slot.observer() as usize], &mut stepped.last_observations[known..], mask);
            restart(slot, settings, opponent.as_deref_mut())?;
        }
        stepped.players.push(slot.observer() as u8);
        slot.show(&settings.views[slot.observer() as usize], observation, mask);
    }
    Ok(stepped)
}

fn restart(slot: &mut Slot, settings: &Settings, opponent: Option<&mut Opponent>) -> Result<(), BatchError> {
    slot.restart(settings.alternates, opponent);
    slot.outcome().map_or(Ok(()), |_| Err(BatchError::Over(slot.position().to_string())))
}
