//! The engine that a person plays against. It has a process of its own, so that its crash is not the game's.

use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::LiveGame;
use super::thinking::Thinking;
use crate::engine_process::{Client, Fault, Launch, Message, PositionCommand};
use crate::game::{Game, Move, Rules};
use crate::search::Limits;
use crate::system::{Escaped, warn};

/// For one move.
const MOST_RESTARTS: u32 = 2;
const LISTENING_SPELL: Duration = Duration::from_millis(10);

/// What the engine is started with.
pub(crate) struct EngineSetup {
    pub launch: Launch,
    pub rules: Rules,
    /// Set where the engine has them.
    pub wishes: Vec<(String, String)>,
    /// Set after those. It is an error if the engine lacks one.
    pub options: Vec<(String, String)>,
}

pub(crate) struct Opponent {
    setup: EngineSetup,
    pub name: String,
    ponders: bool,
    /// `None` while it ponders, and after a fault.
    client: Option<Client>,
    pondering: Option<Pondering>,
}

/// A search on the person's time. A thread reads its reports, or a full pipe would stall it.
struct Pondering {
    /// The game after the move that the engine expects.
    guess: Game,
    /// Dropping it ends the thread.
    attention: Sender<()>,
    /// Gives the best line so far.
    listener: JoinHandle<Result<(Client, Progress), Fault>>,
}

struct Progress {
    thinking: Thinking,
    /// From an engine that answers before it is told how its guess has turned out.
    early_answer: Option<String>,
}

impl Progress {
    fn new(game: &Game) -> Self {
        Self { thinking: Thinking::new(*game.position()), early_answer: None }
    }
}

impl Opponent {
    pub fn start(setup: EngineSetup) -> Result<Self> {
        let client = setup.start().map_err(|error| anyhow!("the engine {error}"))?;
        let is_ponder = |(name, _): &&(String, String)| name.eq_ignore_ascii_case("Ponder");
        let asked = setup.wishes.iter().chain(&setup.options).rfind(is_ponder);
        let ponders = asked.is_some_and(|(_, value)| value.eq_ignore_ascii_case("true"))
            && client.identity().option("Ponder").is_some();
        let name = Escaped(client.identity().name.as_deref().unwrap_or("The engine")).to_string();
        Ok(Self { setup, name, ponders, client: Some(client), pondering: None })
    }

    /// Its move and its last report. Each report goes to `show`, and it moves at once when `must_move` says so.
    pub(super) fn choose(
        &mut self,
        live: &LiveGame,
        show: &mut dyn FnMut(&Thinking),
        must_move: &mut dyn FnMut() -> bool,
    ) -> Result<(Move, Thinking)> {
        let (mut restarts, mut is_hurried) = (0, false);
        let mut must_move = || {
            is_hurried = is_hurried || must_move();
            is_hurried
        };
        loop {
            match self.search(live, show, &mut must_move) {
                Ok(chosen) => return Ok(chosen),
                Err(error) if restarts == MOST_RESTARTS => bail!("{} {error}", self.name),
                Err(error) => warn(format_args!("{} {error}, and is started afresh", self.name)),
            }
            restarts += 1;
        }
    }

    /// Thinks on from `expected` until the next call, if it is to ponder. A fault costs only that time.
    pub fn ponder(&mut self, live: &LiveGame, expected: Move) {
        let mut guess = live.game.clone();
        guess.push(expected);
        let Some(mut client) = self.client.take_if(|_| self.ponders && guess.outcome().is_none()) else { return };
        let (position, limits) = (PositionCommand::of(&guess), Limits { ponder: true, ..live.limits(&guess) });
        let ((attention, wanted), mut progress) = (channel(), Progress::new(&guess));
        let listen = move || {
            client.go(&position, &limits)?;
            while progress.early_answer.is_none() && wanted.try_recv() == Err(TryRecvError::Empty) {
                let heard = client.wait_for("bestmove", LISTENING_SPELL, |message| match message {
                    Message::BestMove(best) => Some(Some(best)),
                    Message::Info(info) => {
                        progress.thinking.note(&info);
                        Some(None)
                    }
                    _ => None,
                });
                progress.early_answer = if matches!(heard, Err(Fault::Timeout { .. })) { None } else { heard? };
            }
            Ok((client, progress))
        };
        self.pondering =
            thread::Builder::new().spawn(listen).ok().map(|listener| Pondering { guess, attention, listener });
    }

    /// Stops any pondering. An engine that fails at that is started afresh when it is next needed.
    pub fn rest(&mut self) {
        drop(self.end_pondering(None));
    }

    pub fn new_game(&mut self) {
        self.rest();
        self.client.take_if(|client| client.new_game().is_err());
    }

    /// If `game` is the one that was guessed, the search goes on, and this gives how far it has come.
    fn end_pondering(&mut self, game: Option<&Game>) -> Result<Option<Progress>> {
        let Some(Pondering { guess, attention, listener }) = self.pondering.take() else { return Ok(None) };
        drop(attention);
        let (mut client, progress) = listener.join().ok().context("could not be listened to")??;
        let is_hit = game == Some(&guess);
        if progress.early_answer.is_none() {
            client.send(if is_hit { "ponderhit" } else { "stop" })?;
            if !is_hit {
                client.await_move(self.setup.launch.timeout, drop, || false)?;
            }
        }
        self.client = Some(client);
        Ok(is_hit.then_some(progress))
    }

    fn search(
        &mut self,
        live: &LiveGame,
        show: &mut dyn FnMut(&Thinking),
        must_move: &mut dyn FnMut() -> bool,
    ) -> Result<(Move, Thinking)> {
        let (game, position, started) = (&live.game, live.game.position(), Instant::now());
        let begun = self.end_pondering(Some(game))?;
        let mut client = self.client.take().map_or_else(|| self.setup.start(), Ok)?;
        let limits = live.limits(game);
        if begun.is_none() {
            client.go(&PositionCommand::of(game), &limits)?;
        }
        let allowance = limits.move_time.or(limits.clocks[position.turn() as usize].remaining).unwrap_or_default();
        let Progress { mut thinking, early_answer } = begun.unwrap_or_else(|| Progress::new(game));
        let mut on_info = |info| {
            thinking.time = started.elapsed();
            if thinking.note(&info) {
                show(&thinking);
            }
        };
        let patience = allowance.saturating_add(self.setup.launch.timeout);
        let best = match early_answer {
            Some(best) => best,
            None => client.await_move(patience, &mut on_info, must_move)?.best,
        };
        client.take_complaints().iter().for_each(|complaint| warn(format_args!("{} says {complaint}", self.name)));
        let best = position.read_move(&best).map_err(|error| anyhow!("chose an {error}"))?;
        self.client = Some(client);
        thinking.time = started.elapsed();
        thinking.conclude(best);
        Ok((best, thinking))
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        self.rest();
        self.client.take().into_iter().for_each(Client::quit);
    }
}

impl EngineSetup {
    fn start(&self) -> Result<Client> {
        let mut client = Client::start(&self.launch)?;
        for lack in client.set_rules(&self.rules)? {
            warn(format_args!("the engine {lack}, so it does not know how this game may end"));
        }
        self.wishes.iter().for_each(|(name, value)| drop(client.set_option(name, value)));
        self.options.iter().try_for_each(|(name, value)| client.set_option(name, value))?;
        client.new_game()?;
        for complaint in client.take_complaints() {
            ensure!(!complaint.is_error, "says {complaint}");
            warn(format_args!("the engine says {complaint}"));
        }
        Ok(client)
    }
}
