//! A conversation with an engine's process, in which every wait has a deadline.

use std::time::Duration;

use super::connection::Connection;
use super::stopwatch::{POLL_INTERVAL, Stopwatch};
use super::{Fault, Launch};
use crate::game::{Rules, Score};
use crate::protocol::{
    Complaint, Conversation, Dialect, Heard, Identity, Message, PositionCommand, SearchInfo, Unsupported,
};
use crate::search::Limits;

const QUIT_GRACE: Duration = Duration::from_millis(300);
const MOST_COMPLAINTS: usize = 100;

/// A running engine, which is killed when this is dropped.
pub(crate) struct Client {
    connection: Connection,
    conversation: Conversation,
    timeout: Duration,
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
        let (connection, conversation) = (Connection::open(launch)?, Conversation::new(dialect));
        let mut client = Self { connection, conversation, timeout, complaints: Vec::new() };
        client.conversation.handshake();
        client.flush()?;
        let awaited = if dialect == Dialect::Uci { "uciok" } else { "ugiok" };
        client.wait_for(awaited, timeout, |message| (message == Message::HandshakeOk).then_some(()))?;
        Ok(client)
    }

    pub fn identity(&self) -> &Identity {
        self.conversation.identity()
    }

    /// Sets an option that the engine declared. Follow it with [`Self::new_game`] or [`Self::ready`].
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Unsupported> {
        self.conversation.set_option(name, value)
    }

    /// See [`Conversation::set_rules`].
    pub fn set_rules(&mut self, rules: &Rules) -> Result<Vec<Unsupported>, Unsupported> {
        self.conversation.set_rules(rules)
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
        self.conversation.new_game();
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
        let (mut stopwatch, mut stopped) = (Stopwatch::start(), false);
        loop {
            // Judged before listening, so that an answer which came while we were held up is still read.
            let left = time_limit.saturating_sub(stopwatch.elapsed());
            self.connection.receive(left, "bestmove")?;
            if let Some(answer) = self.follow_search(&mut on_info)? {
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

    /// Reads what a search has said by now, without waiting, and says whether the search has ended.
    pub fn has_moved(&mut self) -> Result<bool, Fault> {
        self.connection.receive(Duration::ZERO, "bestmove")?;
        Ok(self.follow_search(drop)?.is_some())
    }

    /// Goes through the lines that have been read, up to the end of the search.
    fn follow_search(&mut self, mut on_info: impl FnMut(SearchInfo)) -> Result<Option<SearchResult>, Fault> {
        while let Some(heard) = self.next_heard()? {
            match (heard.message, heard.answer) {
                (Message::BestMove(best), Some(answer)) => {
                    let first = answer.lines.into_iter().find(|line| line.multi_pv == 1);
                    let SearchInfo { score, depth, .. } = first.unwrap_or_default();
                    return Ok(Some(SearchResult { best, ponder: answer.ponder, score, depth, ..Default::default() }));
                }
                (Message::Info(info), _) => on_info(info),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Starts a search without waiting for it.
    pub fn go(&mut self, position_command: &PositionCommand, limits: &Limits) -> Result<(), Fault> {
        self.set_position(position_command);
        self.conversation.go(limits, &[]);
        self.flush()
    }

    pub fn set_position(&mut self, position_command: &PositionCommand) {
        self.conversation.set_position(position_command);
    }

    /// Sends any one line.
    pub fn send(&mut self, line: &str) -> Result<(), Fault> {
        self.conversation.send(line);
        self.flush()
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
            while let Some(heard) = self.next_heard()? {
                if let Some(found) = pick(heard.message) {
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

    fn next_heard(&mut self) -> Result<Option<Heard>, Fault> {
        let Some(line) = self.connection.next_line()? else { return Ok(None) };
        let heard = self.conversation.receive(&line);
        if let Message::Complaint(complaint) = &heard.message
            && self.complaints.len() < MOST_COMPLAINTS
        {
            self.complaints.push(complaint.clone());
        }
        Ok(Some(heard))
    }

    /// Commands that need no answer go out with the next one that does.
    fn flush(&mut self) -> Result<(), Fault> {
        self.connection.send(&self.conversation.take_output(), self.timeout)
    }
}
