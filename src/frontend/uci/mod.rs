//! UCI and UGI.

mod commands;
mod order;
mod queries;
mod searching;

use self::order::{Action, Order};
use super::setup::Setup;
use super::{Frontend, Output};
use crate::engine::{Event, Search};
use crate::game::{Game, Position};
use crate::protocol::{Dialect, Reply};

pub(super) struct Uci {
    order: Order,
    setup: Setup,
    dialect: Dialect,
    debug: bool,
    /// `None` after a refused position: a move for the wrong one would be worse than none.
    game: Option<Game>,
    /// The FEN and moves of the `position` that `game` came from, while nothing else has changed it.
    given: Option<(Option<String>, Vec<String>)>,
    /// With the position that it began from.
    running: Option<(Search, Position)>,
}

impl Uci {
    pub fn new(setup: Setup) -> Self {
        let game = Some(Game::new(setup.rule_options.rules()));
        Self { order: Order::default(), setup, dialect: Dialect::Uci, debug: false, game, given: None, running: None }
    }

    fn say(&self, reply: &Reply, out: &mut Output) {
        let mut line = String::new();
        if reply.write_line(self.dialect, &mut line).is_ok() {
            out.send(&line);
        }
    }

    fn do_what_can_be_done(&mut self, out: &mut Output) {
        while let Some(action) = self.order.next() {
            match action {
                Action::CarryOut(line) => self.carry_out(&line, out),
                Action::AnswerReady => self.say(&Reply::ReadyOk, out),
                Action::PonderHit => self.running.iter().for_each(|(search, _)| search.signals.ponder_hit()),
                Action::Stop => self.running.iter().for_each(|(search, _)| search.stop()),
            }
        }
    }
}

impl Frontend for Uci {
    fn receive(&mut self, line: &[u8], out: &mut Output) {
        self.order.receive(line);
        self.do_what_can_be_done(out);
    }

    fn end_input(&mut self, out: &mut Output) {
        self.order.end_input();
        self.do_what_can_be_done(out);
    }

    fn hear(&mut self, event: Event, out: &mut Output) {
        self.pass_on_warning(out);
        self.pass_on(&event, out);
        if matches!(event, Event::Verdict(_) | Event::PerftTotal(_)) {
            self.running = None;
            self.order.search_ends();
            // What waits may be slow, and the clock runs until the move is out.
            out.flush();
            self.do_what_can_be_done(out);
        }
    }

    fn running(&self) -> Option<&Search> {
        self.running.as_ref().map(|(search, _)| search)
    }

    fn is_listening(&self) -> bool {
        self.order.is_listening()
    }
}
