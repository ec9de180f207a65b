//! An engine during one game, which may think in its opponent's time.

use std::borrow::Cow;
use std::time::Duration;

use crate::engine_process::{Client, Fault, PositionCommand, SearchResult};
use crate::game::{Game, Move};
use crate::search::Limits;

pub(super) struct Player {
    client: Client,
    may_ponder: bool,
    pondering: Option<Pondering>,
    /// The position that it was last sent, if it can be sent only the moves from there on.
    known: Option<PositionCommand>,
    /// What it did wrong in its opponent's time, which counts once it is to move.
    fault: Option<Fault>,
}

struct Pondering {
    expected: Move,
    /// Its last score, since it may have nothing to add after `ponderhit`.
    so_far: SearchResult,
}

impl Player {
    pub fn new(client: Client, may_ponder: bool) -> Self {
        Self { client, may_ponder, pondering: None, known: None, fault: None }
    }

    /// Its move in `game`. The time that it takes to give up a wrong guess is part of the move's.
    pub fn choose(
        &mut self,
        game: &Game,
        position_command: &PositionCommand,
        limits: &Limits,
        time_limit: Duration,
        opponent: &mut Self,
    ) -> Result<SearchResult, Fault> {
        self.fault.take().map_or(Ok(()), Err)?;
        // The opponent would stall on a full pipe if nobody read it.
        let keep_listening = || {
            opponent.listen();
            false
        };
        if let Some(hit) = self.pondering.take_if(|pondering| game.moves().last() == Some(&pondering.expected)) {
            self.client.send("ponderhit")?;
            let answer = self.client.await_move(time_limit, drop, keep_listening)?;
            let (score, depth) = (answer.score.or(hit.so_far.score), answer.depth.or(hit.so_far.depth));
            return Ok(SearchResult { score, depth, ..answer });
        }
        let wasted = self.stop_pondering(time_limit)?;
        let left = time_limit.saturating_sub(wasted.elapsed);
        let command = self.shortest(position_command);
        let answer = self.client.watch_search(&command, limits, left, drop, keep_listening)?;
        let (elapsed, suspended) = (answer.elapsed + wasted.elapsed, answer.suspended + wasted.suspended);
        Ok(SearchResult { elapsed, suspended, ..answer })
    }

    /// Has it think on the `reply` that it expects in `game`, if that is legal and leaves a move to find.
    pub fn ponder(&mut self, game: &Game, position_command: &PositionCommand, reply: &str, limits: Limits) {
        if !self.may_ponder || game.outcome().is_some() {
            return;
        }
        let (mut guessed, mut position_command) = (game.recent_part(), position_command.clone());
        let Some(expected) = guessed.play_text(reply).ok().filter(|_| guessed.outcome().is_none()) else { return };
        position_command.push(&game.position().write_move(expected));
        let command = self.shortest(&position_command);
        match self.client.go(&command, &Limits { ponder: true, ..limits }) {
            Ok(()) => self.pondering = Some(Pondering { expected, so_far: SearchResult::default() }),
            Err(fault) => self.fault = Some(fault),
        }
    }

    /// The engine, and whether it is idle and fit for another game.
    pub fn leave(mut self, time_limit: Duration) -> (Client, bool) {
        let is_idle = self.fault.is_none() && self.stop_pondering(time_limit).is_ok();
        (self.client, is_idle)
    }

    /// In a fast game, reading the whole list of moves again would be much of the engine's work.
    fn shortest<'a>(&mut self, position_command: &'a PositionCommand) -> Cow<'a, PositionCommand> {
        let added = self.known.as_ref().and_then(|known| position_command.since(known));
        self.known = self.client.identity().is_qirkat().then(|| position_command.clone());
        added.map_or(Cow::Borrowed(position_command), Cow::Owned)
    }

    fn listen(&mut self) {
        let Some(pondering) = &mut self.pondering else { return };
        match self.client.has_moved(&mut pondering.so_far) {
            Ok(false) => {}
            // A move that comes before it is asked for is dropped.
            Ok(true) => self.pondering = None,
            Err(fault) => (self.pondering, self.fault) = (None, Some(fault)),
        }
    }

    fn stop_pondering(&mut self, time_limit: Duration) -> Result<SearchResult, Fault> {
        if self.pondering.take().is_none() {
            return Ok(SearchResult::default());
        }
        self.client.send("stop")?;
        self.client.await_move(time_limit, drop, || false)
    }
}
