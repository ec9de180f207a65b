//! A client's side of a conversation with any engine. It does no I/O and keeps no time.

use std::collections::{BTreeMap, VecDeque};

use super::message::ponder_move;
use super::{Dialect, Identity, Message, PositionCommand, SearchInfo, Unsupported, Verb, request};
use crate::game::Rules;
use crate::search::Limits;

/// The most options, and the most lines of a search, that an engine can make us keep.
const MOST_KEPT: usize = 10_000;
const NO_MOVE: [&str; 4] = ["0000", "(none)", "none", ""];

/// The number of a request that the engine must answer. The first is 0.
pub type Ticket = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Awaited {
    HandshakeOk,
    ReadyOk,
    BestMove,
    Response,
}

#[derive(Debug)]
struct Pending {
    ticket: Ticket,
    awaited: Awaited,
    refusal: Option<String>,
}

/// What one line from the engine means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heard {
    /// The line, parsed.
    pub message: Message,
    /// The request that it answers, reports on or refuses.
    pub ticket: Option<Ticket>,
    /// Present if it ends that request.
    pub answer: Option<Answer>,
}

/// How a request has ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// The first error that the engine reported, for this request or the commands just before it.
    pub refusal: Option<String>,
    /// A search's move as the engine wrote it, so not always legal. `None` if it gave none.
    pub best: Option<String>,
    /// The reply that it expects, likewise.
    pub ponder: Option<String>,
    /// The last exact score of each of a search's lines, best first.
    pub lines: Vec<SearchInfo>,
}

/// Make requests, write [`take_output`](Self::take_output) to the engine, and hand each of its lines to
/// [`receive`](Self::receive). A request need not wait for the answer to the one before.
#[derive(Debug)]
pub struct Conversation {
    dialect: Dialect,
    identity: Identity,
    output: String,
    /// Oldest first.
    pending: VecDeque<Pending>,
    next_ticket: Ticket,
    /// Of the oldest search, by their rank.
    lines: BTreeMap<usize, SearchInfo>,
    /// The game that the engine is known to have, if it is one that takes `moves`.
    known_position: Option<PositionCommand>,
}

impl Conversation {
    /// A conversation in which nothing has been said.
    pub fn new(dialect: Dialect) -> Self {
        let (identity, output, pending, lines) = Default::default();
        Self { dialect, identity, output, pending, next_ticket: 0, lines, known_position: None }
    }

    /// Asks for the engine's [`identity`](Self::identity).
    pub fn handshake(&mut self) -> Ticket {
        self.identity = Identity::default();
        self.ask(self.dialect.into(), Awaited::HandshakeOk)
    }

    /// What the engine has said of itself.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Sets an option that the engine declared, to a value that it declared.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Unsupported> {
        let (name, value) = self.identity.setting(name, value)?;
        self.tell(&request::set_option(&name, &value));
        Ok(())
    }

    /// Sets the game and its rules, and returns the changed endings, such as `QuietLimit`, that the
    /// engine cannot be told of. It fails if the engine would not know which moves are legal.
    pub fn set_rules(&mut self, rules: &Rules) -> Result<Vec<Unsupported>, Unsupported> {
        let found = self.identity.settings_for(rules)?;
        found.settings.iter().for_each(|(name, value)| self.tell(&request::set_option(name, value)));
        Ok(found.unsupported_endings)
    }

    /// Makes the engine forget what it has learned.
    pub fn new_game(&mut self) {
        self.tell(&format!("{}newgame", self.dialect));
    }

    /// Asks whether the engine has caught up.
    pub fn ping(&mut self) -> Ticket {
        self.ask("isready", Awaited::ReadyOk)
    }

    /// Sets up a game. Qirkat is sent only the new moves, since in a fast game the others would be much of its work.
    pub fn set_position(&mut self, position: &PositionCommand) {
        let added = self.known_position.as_ref().and_then(|known| position.since(known));
        self.write(added.as_deref().unwrap_or(position.line()));
        self.known_position = self.identity.is_qirkat().then(|| position.clone());
    }

    /// Searches the game that was set up, among `root_moves` unless that is empty.
    pub fn go(&mut self, limits: &Limits, root_moves: &[String]) -> Ticket {
        self.ask(&request::go(limits, root_moves, self.dialect), Awaited::BestMove)
    }

    /// Asks about the game that was set up. `subject` is one line.
    pub fn query(&mut self, subject: &str) -> Ticket {
        self.ask(&format!("query {subject}"), Awaited::Response)
    }

    /// Sends any one line, and gives a ticket if it is a command that has an answer.
    pub fn send(&mut self, line: &str) -> Option<Ticket> {
        let command = Verb::after_unknown_words(line.as_bytes()).map_or(line, |(_, command)| command);
        match Verb::of(command.as_bytes()) {
            Some(Verb::IsReady) => return Some(self.ask(line, Awaited::ReadyOk)),
            Some(Verb::Query) => return Some(self.ask(line, Awaited::Response)),
            Some(Verb::Go) if !Verb::go_has(line.as_bytes(), "perft") => {
                return Some(self.ask(line, Awaited::BestMove));
            }
            Some(Verb::Stop | Verb::PonderHit) => self.write(line),
            _ => self.tell(line),
        }
        None
    }

    /// The whole lines that are still to be written to the engine.
    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
    }

    /// Whether an `isready` has not been answered yet.
    pub fn awaits_ping(&self) -> bool {
        self.oldest(Awaited::ReadyOk).is_some()
    }

    /// The last exact score of each line of the running search, best first.
    pub fn lines(&self) -> impl Iterator<Item = &SearchInfo> {
        self.lines.values()
    }

    /// Takes a line from the engine.
    pub fn receive(&mut self, line: &str) -> Heard {
        let message = Message::parse(line.trim_start_matches('\u{feff}'), self.dialect);
        let (ticket, answer) = match &message {
            Message::HandshakeOk => self.finish(Awaited::HandshakeOk).unzip(),
            Message::ReadyOk => self.finish(Awaited::ReadyOk).unzip(),
            Message::Response(_) => self.finish(Awaited::Response).unzip(),
            Message::BestMove(best) => self.finish_search(best, line).unzip(),
            Message::Info(info) => (self.note_report(info), None),
            Message::Complaint(complaint) if complaint.is_error => (self.note_refusal(complaint.cause()), None),
            other => (self.note_identity(other), None),
        };
        Heard { message, ticket, answer }
    }

    fn write(&mut self, line: &str) {
        self.output.extend([line, "\n"]);
    }

    /// For a command that may change the engine's position.
    fn tell(&mut self, line: &str) {
        self.known_position = None;
        self.write(line);
    }

    fn ask(&mut self, line: &str, awaited: Awaited) -> Ticket {
        let ticket = self.next_ticket;
        self.next_ticket += 1;
        self.pending.push_back(Pending { ticket, awaited, refusal: None });
        self.write(line);
        ticket
    }

    /// Answers of one kind come in order, but `readyok` and `response` may overtake a search.
    fn oldest(&self, awaited: Awaited) -> Option<usize> {
        self.pending.iter().position(|pending| pending.awaited == awaited)
    }

    fn finish(&mut self, awaited: Awaited) -> Option<(Ticket, Answer)> {
        let Pending { ticket, refusal, .. } = self.pending.remove(self.oldest(awaited)?)?;
        Some((ticket, Answer { refusal, ..Answer::default() }))
    }

    fn finish_search(&mut self, best: &str, line: &str) -> Option<(Ticket, Answer)> {
        let (ticket, answer) = self.finish(Awaited::BestMove)?;
        let best = (!NO_MOVE.contains(&best)).then(|| best.to_owned());
        let lines = std::mem::take(&mut self.lines).into_values().collect();
        Some((ticket, Answer { best, ponder: ponder_move(line), lines, ..answer }))
    }

    fn note_report(&mut self, info: &SearchInfo) -> Option<Ticket> {
        let ticket = self.pending[self.oldest(Awaited::BestMove)?].ticket;
        if info.score.is_some() && info.multi_pv <= MOST_KEPT {
            let kept = self.lines.entry(info.multi_pv).or_default();
            *kept = SearchInfo { depth: info.depth.or(kept.depth), ..info.clone() };
        }
        Some(ticket)
    }

    /// Commands take effect in order, so an error belongs to the oldest request.
    fn note_refusal(&mut self, cause: &str) -> Option<Ticket> {
        self.known_position = None;
        let oldest = self.pending.front_mut()?;
        oldest.refusal.get_or_insert_with(|| cause.to_owned());
        Some(oldest.ticket)
    }

    fn note_identity(&mut self, message: &Message) -> Option<Ticket> {
        let ticket = self.pending[self.oldest(Awaited::HandshakeOk)?].ticket;
        match message {
            Message::Name(name) => self.identity.name = Some(name.clone()),
            Message::Author(author) => self.identity.author = Some(author.clone()),
            Message::Option(option) if self.identity.options.len() < MOST_KEPT => {
                self.identity.options.push(option.clone());
            }
            _ => return None,
        }
        Some(ticket)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Score, Variant};

    fn with_engine(name: &str) -> Conversation {
        let mut talk = Conversation::new(Dialect::Uci);
        talk.handshake();
        for line in [&format!("id name {name}"), "option name Book type string default <empty>", "uciok"] {
            assert_eq!(talk.receive(line).ticket, Some(0));
        }
        assert_eq!(talk.take_output(), "uci\n");
        talk
    }

    #[test]
    fn each_answer_finds_its_request_though_some_overtake() {
        let mut talk = with_engine("Other");
        let (first, second, ping) = (talk.go(&Limits::default(), &[]), talk.send("joho go depth x"), talk.ping());
        assert_eq!(talk.send("go perft 1"), None);
        assert_eq!(talk.receive("info depth 2 score cp 5 pv a1a2").ticket, Some(first));
        assert_eq!(talk.receive("readyok").ticket, Some(ping));
        talk.receive("info score cp 7");
        talk.receive("info depth 3 score cp 90 lowerbound");
        let Answer { refusal, best, ponder, lines } = talk.receive("bestmove a1a2 ponder b1b2").answer.unwrap();
        assert_eq!((refusal, best.as_deref(), ponder.as_deref()), (None, Some("a1a2"), Some("b1b2")));
        assert_eq!((lines.len(), lines[0].depth, lines[0].score), (1, Some(2), Some(Score::Centimen(7))));
        assert_eq!(talk.receive("info string error: no such depth").ticket, second);
        let refused = Answer { refusal: Some("no such depth".into()), ..Answer::default() };
        assert_eq!(talk.receive("bestmove 0000").answer, Some(refused));
        assert_eq!(talk.receive("bestmove a1a2").answer, None);
    }

    #[test]
    fn only_qirkat_is_spared_the_moves_that_it_has() {
        let whole = "position startpos moves c2c3 c4c2\n";
        for (name, between, expected) in [
            ("Qirkat 1.0", "isready", "moves c4c2\n"),
            ("Qirkat 1.0", "ucinewgame", whole),
            ("Qirkat fan", "isready", whole),
        ] {
            let (mut talk, mut game) = (with_engine(name), Game::new(Rules::new(Variant::Alquerque)));
            game.play_text("c2c3").unwrap();
            talk.set_position(&PositionCommand::of(&game));
            talk.send(between);
            talk.take_output();
            game.play_text("c4c2").unwrap();
            talk.set_position(&PositionCommand::of(&game));
            assert_eq!(talk.take_output(), expected);
        }
    }

    #[test]
    fn a_line_break_in_an_option_is_never_sent() {
        let mut talk = with_engine("Other");
        assert!(["a\nquit", "a\u{2028}quit"].iter().all(|text| talk.set_option("Book", text).is_err()));
        talk.set_option("book", "my book").unwrap();
        assert_eq!(talk.take_output(), "setoption name Book value my book\n");
    }
}
