//! An engine during one game, which may think in its opponent's time.

use std::time::Duration;

use crate::engine_process::{Client, Fault, PositionCommand, SearchResult};
use crate::game::{Game, Move};
use crate::search::Limits;

pub(super) struct Player {
    client: Client,
    may_ponder: bool,
    /// The move that it is pondering on.
    pondering: Option<Move>,
    /// What it did wrong in its opponent's time, which counts once it is to move.
    fault: Option<Fault>,
}

impl Player {
    pub fn new(client: Client, may_ponder: bool) -> Self {
        Self { client, may_ponder, pondering: None, fault: None }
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
        if self.pondering.take_if(|expected| game.moves().last() == Some(expected)).is_some() {
            self.client.send("ponderhit")?;
            return self.client.await_move(time_limit, drop, keep_listening);
        }
        let wasted = self.stop_pondering(time_limit)?;
        let left = time_limit.saturating_sub(wasted.elapsed);
        let answer = self.client.watch_search(position_command, limits, left, drop, keep_listening)?;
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
        match self.client.go(&position_command, &Limits { ponder: true, ..limits }) {
            Ok(()) => self.pondering = Some(expected),
            Err(fault) => self.fault = Some(fault),
        }
    }

    /// The engine, and whether it is idle and fit for another game.
    pub fn leave(mut self, time_limit: Duration) -> (Client, bool) {
        let is_idle = self.fault.is_none() && self.stop_pondering(time_limit).is_ok();
        (self.client, is_idle)
    }

    fn listen(&mut self) {
        if self.pondering.is_none() {
            return;
        }
        match self.client.has_moved() {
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
