//! The order in which commands take effect, as a state machine without I/O. Lines go in through
//! `receive`; `next` says what to do, and the caller says when a search begins and ends.

use std::collections::VecDeque;

use crate::protocol::{Verb, line_text};

const FULL_QUEUE_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    CarryOut(Vec<u8>),
    AnswerReady,
    PonderHit,
    Stop,
}

/// What ends a search by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limited {
    Yes,
    AfterPonderHit,
    No,
}

/// How a waiting line is treated; stored as its first byte.
const OTHER: u8 = 0;
const GO: u8 = 1;
const QUERY: u8 = 2;

#[derive(Clone, Copy)]
struct Running {
    limited: Limited,
    told_to_stop: bool,
}

/// Each `go` has a number, counted from 1 in the order received.
#[derive(Default)]
pub(super) struct CommandQueue {
    /// Each line with its kind before it and a newline after it, so that memory follows the bytes sent.
    waiting: VecDeque<u8>,
    waiting_lines: usize,
    /// How many of the waiting lines are a `go` or a `query`.
    gos_and_queries: usize,
    gos_received: u64,
    gos_begun: u64,
    stopped_through: u64,
    latest_ponder: Option<u64>,
    ponder_hits: VecDeque<u64>,
    ready_at_once: usize,
    running: Option<Running>,
    input_ended: bool,
}

impl CommandQueue {
    pub fn receive(&mut self, line: &[u8]) {
        let text = line_text(line);
        if self.input_ended || text == Ok("") {
            return;
        }
        match Verb::of(line) {
            Some(Verb::Stop) if text.is_ok() => self.stopped_through = self.gos_received,
            Some(Verb::Quit) if text.is_ok() => (self.stopped_through, self.input_ended) = (self.gos_received, true),
            Some(Verb::PonderHit) if text.is_ok() => self.ponder_hits.extend(self.latest_ponder.take()),
            Some(Verb::IsReady) if text.is_ok() && self.search_goes_on() => self.ready_at_once += 1,
            Some(Verb::Go) => {
                self.gos_received += 1;
                if Verb::go_has(line, "ponder") {
                    self.latest_ponder = Some(self.gos_received);
                }
                self.enqueue(GO, line);
            }
            Some(Verb::Query) => self.enqueue(QUERY, line),
            _ => self.enqueue(OTHER, line),
        }
    }

    #[cfg(feature = "cli")]
    pub fn end_input(&mut self) {
        self.input_ended = true;
    }

    pub fn has_input_ended(&self) -> bool {
        self.input_ended
    }

    pub fn is_listening(&self) -> bool {
        !self.input_ended && self.waiting.len() - self.waiting_lines < FULL_QUEUE_BYTES
    }

    /// The `go` last handed out has begun a search.
    pub fn search_begins(&mut self, limited: Limited) {
        self.running = Some(Running { limited, told_to_stop: false });
    }

    pub fn search_ends(&mut self) {
        self.running = None;
    }

    /// `None` when nothing can be done until more input comes or the search ends.
    pub fn next(&mut self) -> Option<Action> {
        if self.ready_at_once > 0 {
            self.ready_at_once -= 1;
            return Some(Action::AnswerReady);
        }
        while self.ponder_hits.pop_front_if(|number| *number < self.gos_begun).is_some() {}
        let is_listening = self.is_listening();
        let Some(running) = &mut self.running else { return self.dequeue() };
        if self.ponder_hits.pop_front_if(|number| *number == self.gos_begun).is_some() {
            if running.limited == Limited::AfterPonderHit {
                running.limited = Limited::Yes;
            }
            return Some(Action::PonderHit);
        }
        if self.waiting.front() == Some(&QUERY) {
            return self.dequeue();
        }
        let blocks_for_ever = running.limited != Limited::Yes && (self.gos_and_queries > 0 || !is_listening);
        let must_stop = !running.told_to_stop && (self.gos_begun <= self.stopped_through || blocks_for_ever);
        running.told_to_stop |= must_stop;
        must_stop.then_some(Action::Stop)
    }

    /// Whether some search, running or waiting, has not been told to stop.
    fn search_goes_on(&self) -> bool {
        let one_waits = self.gos_received > self.gos_begun.max(self.stopped_through);
        one_waits || self.gos_begun > self.stopped_through && self.running.is_some_and(|running| !running.told_to_stop)
    }

    fn enqueue(&mut self, kind: u8, line: &[u8]) {
        self.waiting.extend([kind].iter().chain(line).chain(b"\n"));
        self.waiting_lines += 1;
        self.gos_and_queries += usize::from(kind != OTHER);
    }

    fn dequeue(&mut self) -> Option<Action> {
        let kind = self.waiting.pop_front()?;
        let line = std::iter::from_fn(|| self.waiting.pop_front().filter(|&byte| byte != b'\n')).collect();
        self.waiting_lines -= 1;
        self.gos_and_queries -= usize::from(kind != OTHER);
        self.gos_begun += u64::from(kind == GO);
        Some(Action::CarryOut(line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Feeds the lines, where `END` ends the running search, and lists what is done.
    fn trace(lines: &[&str]) -> String {
        let (mut queue, mut done) = (CommandQueue::default(), Vec::new());
        for line in lines {
            match *line {
                "END" => queue.search_ends(),
                "EOF" => queue.end_input(),
                _ => queue.receive(line.as_bytes()),
            }
            while let Some(action) = queue.next() {
                let Action::CarryOut(line) = action else {
                    done.push(format!("{action:?}"));
                    continue;
                };
                match &line[..] {
                    b"go depth" => queue.search_begins(Limited::Yes),
                    b"go ponder" => queue.search_begins(Limited::AfterPonderHit),
                    b"go" => queue.search_begins(Limited::No),
                    _ => {}
                }
                done.push(String::from_utf8(line).unwrap().chars().take(12).collect());
            }
        }
        done.join(", ")
    }

    #[test]
    fn commands_wait_for_the_search_but_a_leading_query_does_not() {
        assert_eq!(trace(&["go depth", "query a", "d", "query b"]), "go depth, query a");
        assert_eq!(trace(&["go depth", "d", "query b", "END"]), "go depth, d, query b");
        assert_eq!(trace(&["go depth", "go", "query a", "END"]), "go depth, go, query a");
    }

    #[test]
    fn readyok_comes_at_once_only_behind_a_search_that_goes_on() {
        assert_eq!(trace(&["go", "d", "isready"]), "go, AnswerReady");
        assert_eq!(trace(&["go", "d", "stop", "isready"]), "go, Stop");
        assert_eq!(trace(&["go", "d", "stop", "isready", "END"]), "go, Stop, d, isready");
        assert_eq!(trace(&["go", "stop", "go", "isready"]), "go, Stop, AnswerReady");
    }

    #[test]
    fn stop_ends_every_earlier_go_and_no_later_one() {
        let lines = ["stop", "go depth", "go depth", "stop", "go depth", "END", "END"];
        assert_eq!(trace(&lines), "go depth, Stop, go depth, Stop, go depth");
    }

    #[test]
    fn ponderhit_finds_the_latest_earlier_ponder() {
        assert_eq!(trace(&["ponderhit", "go ponder"]), "go ponder");
        assert_eq!(trace(&["go ponder", "ponderhit", "ponderhit", "EOF"]), "go ponder, PonderHit");
        assert_eq!(trace(&["go ponder", "go ponder", "ponderhit", "END"]), "go ponder, Stop, go ponder, PonderHit");
        assert_eq!(trace(&["go ponder", "stop", "END", "ponderhit", "go ponder"]), "go ponder, Stop, go ponder");
    }

    #[test]
    fn an_unlimited_search_gives_way_and_a_limited_one_does_not() {
        let long = "x".repeat(1 << 20);
        for pressure in [vec!["go"], vec!["d", "query a"], vec!["EOF"], vec![long.as_str(); 4]] {
            assert_eq!(trace(&[&["go"], &pressure[..]].concat()), "go, Stop");
            assert_eq!(trace(&[&["go depth"], &pressure[..]].concat()), "go depth");
        }
        assert_eq!(trace(&["go", "d", "position startpos"]), "go");
    }

    #[test]
    fn quit_stops_and_then_only_what_came_before_is_done() {
        assert_eq!(trace(&["go depth", "d", "quit", "eval", "END"]), "go depth, Stop, d");
    }
}
