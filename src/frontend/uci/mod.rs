//! UCI and UGI.

mod command_queue;
mod commands;
mod queries;
mod searching;

use std::fmt::Display;

use self::command_queue::{Action, CommandQueue};
use super::setup::Setup;
use super::{Frontend, Output};
use crate::engine::{Event, JobHandle};
use crate::game::{Game, Position};
use crate::protocol::{Dialect, Reply, Verb};
use crate::system::Quoted;

/// The error is why a command is refused, and is only ever shown.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(super) struct Uci {
    queue: CommandQueue,
    setup: Setup,
    dialect: Dialect,
    debug: bool,
    /// `None` after a refused position: a move for the wrong one would be worse than none.
    game: Option<Game>,
    /// The FEN and moves of the `position` that `game` came from, while nothing else has changed it.
    given: Option<(Option<String>, Vec<String>)>,
    /// With the position that it began from.
    running: Option<(JobHandle, Position)>,
}

impl Uci {
    pub fn new(setup: Setup) -> Self {
        let game = Some(Game::new(setup.rule_options.rules()));
        Self {
            queue: CommandQueue::default(),
            setup,
            dialect: Dialect::Uci,
            debug: false,
            game,
            given: None,
            running: None,
        }
    }

    fn say(&self, reply: &Reply, out: &mut dyn Output) {
        out.send(&reply.to_line(self.dialect));
    }

    fn warn(&self, warning: impl Display, out: &mut dyn Output) {
        self.say(&Reply::Note(format!("warning: {warning}")), out);
    }

    fn send_warnings(&mut self, out: &mut dyn Output) {
        while let Some(warning) = self.setup.engine.take_warning() {
            self.warn(warning, out);
        }
    }

    fn drain_queue(&mut self, out: &mut dyn Output) {
        while let Some(action) = self.queue.next() {
            match action {
                Action::CarryOut(line) => self.carry_out(&line, out),
                Action::AnswerReady => self.say(&Reply::ReadyOk, out),
                Action::PonderHit => self.running.iter().for_each(|(job, _)| job.ponder_hit()),
                Action::Stop => self.running.iter().for_each(|(job, _)| job.stop()),
            }
        }
    }
}

impl Frontend for Uci {
    fn receive(&mut self, line: &[u8], out: &mut dyn Output) {
        match Verb::after_unknown_words(line).filter(|_| !self.queue.has_input_ended()) {
            Some((skipped, command)) => {
                self.warn(format_args!("skipping {} before the command", Quoted(skipped)), out);
                self.queue.receive(command.as_bytes());
            }
            None => self.queue.receive(line),
        }
        self.drain_queue(out);
    }

    #[cfg(feature = "cli")]
    fn end_input(&mut self, out: &mut dyn Output) {
        self.queue.end_input();
        self.drain_queue(out);
    }

    fn on_event(&mut self, event: Event, out: &mut dyn Output) {
        self.send_warnings(out);
        self.send_event(&event, out);
        if matches!(event, Event::Verdict(_) | Event::PerftTotal(_)) {
            self.running = None;
            self.queue.search_ends();
            // What waits may be slow, and the clock runs until the move is out.
            out.flush();
            self.drain_queue(out);
        }
    }

    #[cfg(feature = "cli")]
    fn is_searching(&self) -> bool {
        self.running.is_some()
    }

    fn is_listening(&self) -> bool {
        self.queue.is_listening()
    }
}
