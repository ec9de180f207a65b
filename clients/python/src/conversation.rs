//! A conversation with an engine, whose process is Python's.

use engine::bindings::{self, Dialect, Heard, Message, Ticket};
use pyo3::prelude::*;

use crate::convert::{Report, refusal, report};
use crate::game::Game;

/// The fields of `qirkat.Option`.
type DeclaredOption = (String, String, String, Option<i64>, Option<i64>, Vec<String>);
/// The request, why it was refused, the move or the response, and the lines of a search.
type Answer = (Ticket, Option<String>, Option<String>, Vec<Report>);

#[pyclass]
pub struct Conversation(bindings::Conversation);

#[pymethods]
impl Conversation {
    #[new]
    fn new(is_ugi: bool) -> Self {
        Self(bindings::Conversation::new(if is_ugi { Dialect::Ugi } else { Dialect::Uci }))
    }

    fn handshake(&mut self) -> Ticket {
        self.0.handshake()
    }

    fn id(&self) -> (Option<&str>, Option<&str>) {
        (self.0.identity().name.as_deref(), self.0.identity().author.as_deref())
    }

    fn is_qirkat(&self) -> bool {
        self.0.identity().is_qirkat()
    }

    fn options(&self) -> Vec<DeclaredOption> {
        let options = self.0.identity().options.iter().cloned();
        options.map(|of| (of.name, of.kind, of.default_text, of.min, of.max, of.choices)).collect()
    }

    fn setting(&self, name: &str, value: &str) -> PyResult<(String, String)> {
        self.0.identity().setting(name, value).map_err(refusal)
    }

    fn set_option(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.0.set_option(name, value).map_err(refusal)
    }

    fn set_rules(&mut self, game: &Game) -> PyResult<Vec<String>> {
        let lacks = self.0.set_rules(game.0.game().start().rules()).map_err(refusal)?;
        Ok(lacks.iter().map(ToString::to_string).collect())
    }

    fn new_game(&mut self) {
        self.0.new_game();
    }

    fn ping(&mut self) -> Ticket {
        self.0.ping()
    }

    fn awaits_ping(&self) -> bool {
        self.0.awaits_ping()
    }

    fn go(&mut self, game: &Game, limits: Vec<(String, u64)>, root_moves: Vec<String>) -> PyResult<Ticket> {
        let limits = bindings::limits(&limits).map_err(refusal)?;
        self.0.set_position(game.0.position_command());
        Ok(self.0.go(&limits, &root_moves))
    }

    fn query(&mut self, game: &Game, subject: &str) -> Ticket {
        self.0.set_position(game.0.position_command());
        self.0.query(subject)
    }

    fn stop(&mut self) {
        self.0.send("stop");
    }

    fn take_output(&mut self) -> String {
        self.0.take_output()
    }

    fn lines(&self) -> Vec<Report> {
        self.0.lines().cloned().filter_map(report).collect()
    }

    fn receive(&mut self, line: &str) -> (Option<Report>, Option<Answer>, Option<String>) {
        let Heard { message, ticket, answer } = self.0.receive(line);
        match (message, ticket.zip(answer)) {
            (Message::Info(info), _) => (report(info), None, None),
            // An error that belongs to a request comes with its answer.
            (Message::Complaint(complaint), _) if !complaint.is_error || ticket.is_none() => {
                (None, None, Some(complaint.cause().to_owned()))
            }
            (message, Some((ticket, answer))) => {
                let text = if let Message::Response(text) = message { Some(text) } else { answer.best };
                let lines = answer.lines.into_iter().filter_map(report).collect();
                (None, Some((ticket, answer.refusal, text, lines)), None)
            }
            _ => (None, None, None),
        }
    }
}
