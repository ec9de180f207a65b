//! The conversation with one engine.

use std::time::Duration;

use super::connection::Connection;
use super::stopwatch::{POLL_INTERVAL, Stopwatch};
use super::{
    Complaint, Fault, Identity, Launch, Message, PositionCommand, SearchInfo, Unsupported, commands, messages,
};
use crate::game::{Rules, Score};
use crate::protocol::Dialect;
use crate::search::Limits;

const QUIT_GRACE: Duration = Duration::from_millis(300);
const MOST_COMPLAINTS: usize = 100;
const MOST_OPTIONS: usize = 10_000;

/// A running engine, which is killed when this is dropped.
pub(crate) struct Client {
    connection: Connection,
    dialect: Dialect,
    timeout: Duration,
    identity: Identity,
    /// Commands that will go out with the next one that needs an answer.
    unsent: String,
    complaints: Vec<Complaint>,
}

/// How a search ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchResult {
    /// As the engine wrote it, so not always legal.
    pub best: String,
    /// The reply that it expects, likewise.
    pub ponder: Option<String>,
    /// The last exact score of the first line, for the side to move, and the depth given with it.
    pub score: Option<Score>,
    pub depth: Option<u32>,
    /// From sending `go` to reading `bestmove`, by our clock, less `suspended`.
    pub elapsed: Duration,
    /// The time in which we were not running, so that an answer could have lain unread.
    pub suspended: Duration,
}

impl Client {
    /// Starts the process and shakes hands.
    pub fn start(launch: &Launch) -> Result<Self, Fault> {
        let Launch { dialect, timeout, .. } = *launch;
        let mut identity = Identity::default();
        let connection = Connection::open(launch)?;
        let (unsent, complaints) = Default::default();
        let mut client = Self { connection, dialect, timeout, identity: identity.clone(), unsent, complaints };
        client.send(&dialect.to_string())?;
        client.wait_for(if dialect == Dialect::Uci { "uciok" } else { "ugiok" }, timeout, |message| {
            match message {
                Message::Name(name) => identity.name = Some(name),
                Message::Option(option) if identity.options.len() < MOST_OPTIONS => identity.options.push(option),
                Message::HandshakeOk => return Some(()),
                _ => {}
            }
            None
        })?;
        Ok(Self { identity, ..client })
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Sets an option that the engine declared. Follow it with [`Self::new_game`] or [`Self::ready`].
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Unsupported> {
        let (name, value) = self.identity.setting(name, value)?;
        self.queue(&commands::set_option(&name, &value));
        Ok(())
    }

    /// Sets the game and its rules, and returns the changed endings, such as `QuietLimit`, that the
    /// engine cannot be told of. It fails if the engine would not know which moves are legal.
    pub fn set_rules(&mut self, rules: &Rules) -> Result<Vec<Unsupported>, Unsupported> {
        let found = self.identity.settings_for(rules)?;
        found.settings.iter().for_each(|(name, value)| self.queue(&commands::set_option(name, value)));
        Ok(found.unsupported_endings)
    }

    /// Waits until the engine has caught up.
    pub fn ready(&mut self) -> Result<(), Fault> {
        self.send("isready")?;
        self.wait_for("readyok", self.timeout, |message| (message == Message::ReadyOk).then_some(()))
    }

    /// The errors and warnings that the engine has reported since this was last asked.
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        std::mem::take(&mut self.complaints)
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.queue(if self.dialect == Dialect::Uci { "ucinewgame" } else { "uginewgame" });
        self.ready()
    }

    /// Searches, and fails with [`Fault::Timeout`] if no move comes within `time_limit`.
    /// It hands each `info` to `on_info`, and asks `should_stop` at least every 20 ms.
    /// Once that says yes the engine is told to stop, and has the launch's timeout to do so.
    /// For analysis without end, give no limits and `Duration::MAX`.
    pub fn watch_search(
        &mut self,
        position_command: &PositionCommand,
        limits: &Limits,
        time_limit: Duration,
        on_info: impl FnMut(SearchInfo),
        should_stop: impl FnMut() -> bool,
    ) -> Result<SearchResult, Fault> {
        self.go(position_command, limits)?;
        self.await_move(time_limit, on_info, should_stop)
    }

    /// The same for a search that has been started.
    pub fn await_move(
        &mut self,
        mut time_limit: Duration,
        mut on_info: impl FnMut(SearchInfo),
        mut should_stop: impl FnMut() -> bool,
    ) -> Result<SearchResult, Fault> {
        let (mut stopwatch, mut answer, mut stopped) = (Stopwatch::start(), SearchResult::default(), false);
        loop {
            // Judged before listening, so that an answer which came while we were held up is still read.
            let left = time_limit.saturating_sub(stopwatch.elapsed());
            self.connection.receive(left, "bestmove")?;
            if self.follow_search(&mut answer, &mut on_info)? {
                return Ok(SearchResult { elapsed: stopwatch.elapsed(), suspended: stopwatch.suspended(), ..answer });
            }
            if left.is_zero() {
                return Err(Fault::Timeout { awaited: "bestmove", waited: time_limit });
            }
            if !stopped && should_stop() {
                self.send("stop")?;
                (stopped, time_limit) = (true, time_limit.min(stopwatch.elapsed().saturating_add(self.timeout)));
            }
        }
    }

    /// Adds what a search has said by now to `answer`, without waiting, and says whether the search has ended.
    pub fn has_moved(&mut self, answer: &mut SearchResult) -> Result<bool, Fault> {
        self.connection.receive(Duration::ZERO, "bestmove")?;
        self.follow_search(answer, drop)
    }

    /// The same for the lines that have been read.
    fn follow_search(&mut self, answer: &mut SearchResult, mut on_info: impl FnMut(SearchInfo)) -> Result<bool, Fault> {
        while let Some(line) = self.connection.next_line()? {
            match self.parse(&line) {
                Message::BestMove(best) => {
                    (answer.best, answer.ponder) = (best, messages::ponder_move(&line));
                    return Ok(true);
                }
                Message::Info(info) => {
                    if info.multi_pv == 1 && info.score.is_some() {
                        (answer.score, answer.depth) = (info.score, info.depth.or(answer.depth));
                    }
                    on_info(info);
                }
                _ => {}
            }
        }
        Ok(false)
    }

    /// Starts a search without waiting for it.
    pub fn go(&mut self, position_command: &PositionCommand, limits: &Limits) -> Result<(), Fault> {
        self.set_position(position_command);
        self.send(&commands::go(limits, self.dialect))
    }

    pub fn set_position(&mut self, position_command: &PositionCommand) {
        self.queue(position_command.line());
    }

    /// Sends any one line.
    pub fn send(&mut self, line: &str) -> Result<(), Fault> {
        self.queue(line);
        let sent = self.connection.send(&self.unsent, self.timeout);
        self.unsent.clear();
        sent
    }

    /// Hands `pick` all that the engine says until it returns something.
    pub fn wait_for<T>(
        &mut self,
        awaited: &'static str,
        time_limit: Duration,
        mut pick: impl FnMut(Message) -> Option<T>,
    ) -> Result<T, Fault> {
        let (mut stopwatch, mut left) = (Stopwatch::start(), POLL_INTERVAL);
        loop {
            while let Some(line) = self.connection.next_line()? {
                if let Some(found) = pick(self.parse(&line)) {
                    return Ok(found);
                }
            }
            if left.is_zero() {
                return Err(Fault::Timeout { awaited, waited: time_limit });
            }
            left = time_limit.saturating_sub(stopwatch.elapsed());
            self.connection.receive(left, awaited)?;
        }
    }

    /// Asks the engine to quit, and says whether it did so within `time_limit`.
    pub fn quits_within(&mut self, time_limit: Duration) -> bool {
        self.timeout = Duration::ZERO;
        // One that cannot be told may have ended already.
        let _ = self.send("quit");
        self.connection.process.ends_within(time_limit)
    }

    /// Gives the engine a moment to end by itself.
    pub fn quit(mut self) {
        self.quits_within(QUIT_GRACE);
    }

    fn parse(&mut self, line: &str) -> Message {
        let message = Message::parse(line, self.dialect);
        if let Message::Complaint(complaint) = &message
            && self.complaints.len() < MOST_COMPLAINTS
        {
            self.complaints.push(complaint.clone());
        }
        message
    }

    fn queue(&mut self, line: &str) {
        self.unsent.extend([line, "\n"]);
    }
}
