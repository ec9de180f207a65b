//! The protocol with no threads and no clock of its own, as a web page or another program runs it.

use std::collections::VecDeque;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::thread::{self, ThreadId};
use std::time::Duration;

use qirkat::{Engine, Host, Search, Session};

use crate::support::engine::{after, replies};

const MINUTE: u64 = 60_000;

/// Its clock moves a minute each time that it is polled, and never otherwise.
struct FakeHost {
    thread: ThreadId,
    polls: u64,
    /// Each line, with the poll at which it arrives.
    arriving: VecDeque<(u64, &'static str)>,
    lines: Vec<String>,
}

impl Host for FakeHost {
    fn now(&mut self) -> Duration {
        Duration::from_millis((1000 + self.polls) * MINUTE)
    }

    fn write_line(&mut self, line: &str) {
        assert_eq!(thread::current().id(), self.thread);
        self.lines.push(line.to_owned());
    }

    fn poll_line(&mut self) -> Option<String> {
        self.polls += 1;
        self.arriving.pop_front_if(|(poll, _)| *poll <= self.polls).map(|(_, line)| line.to_owned())
    }
}

fn send(session: &mut Session, text: &str, arriving: &[(u64, &'static str)]) -> Vec<String> {
    let arriving = arriving.iter().copied().collect();
    let mut host = FakeHost { thread: thread::current().id(), polls: 0, arriving, lines: Vec::new() };
    session.send(text, &mut host);
    host.lines
}

fn surakarta() -> Session {
    let mut session = Session::new().unwrap();
    assert_eq!(send(&mut session, "setoption name Game value surakarta\r\nisready\r\n", &[]), ["readyok"]);
    send(&mut session, "setoption name BuiltInKnowledge value false", &[]);
    session
}

/// A number in the last report.
fn last(lines: &[String], key: &str) -> u64 {
    after(lines.iter().rfind(|line| line.starts_with("info depth")).unwrap(), key)[0].parse().unwrap()
}

#[test]
fn a_session_says_what_the_program_says() {
    let script = "ugi\nisready\nmoves c2c3 c4c2\nquery state\ngo depth 6\ngo perft 3\nfrobnicate\n\
        setoption name Game value surakarta\ngo nodes 3000\nd\neval\nquery weather";
    let timeless = |lines: Vec<String>| -> Vec<String> {
        let blank = |line: &String| {
            let words: Vec<&str> = [""].into_iter().chain(line.split(' ')).collect();
            words.windows(2).filter(|pair| !["nps", "time"].contains(&pair[0])).map(|pair| pair[1]).collect()
        };
        lines.iter().map(blank).collect()
    };
    assert_eq!(timeless(send(&mut Session::new().unwrap(), script, &[])), timeless(replies(script)));
}

#[test]
fn the_hosts_clock_ends_a_timed_search() {
    let lines = send(&mut surakarta(), &format!("go movetime {}", 20 * MINUTE), &[]);
    assert_eq!(last(&lines, "time"), 20 * MINUTE);
    assert!(lines.last().unwrap().starts_with("bestmove "));
    let pondered = send(&mut surakarta(), &format!("go ponder movetime {}", 20 * MINUTE), &[(30, "ponderhit")]);
    assert_eq!(last(&pondered, "time"), 50 * MINUTE);
}

#[test]
fn polled_lines_are_obeyed_during_a_search_in_the_usual_order() {
    let mut session = surakarta();
    let arriving = [(3, "isready"), (4, "query p1turn"), (5, "eval"), (9, "stop")];
    let lines = send(&mut session, "go infinite", &arriving);
    let answers = lines.iter().filter(|line| !line.starts_with("info")).map(|line| line.split(' ').next().unwrap());
    assert_eq!(answers.collect::<Vec<_>>(), ["readyok", "response", "bestmove", "Evaluation:"]);
    assert_eq!(last(&lines, "time"), 9 * MINUTE);
    assert!(!session.has_quit());
    assert_eq!(send(&mut session, "go perft 100", &[(500, "quit")]), ["Nodes searched: none"]);
    assert!(session.has_quit() && send(&mut session, "isready", &[]).is_empty());
}

#[test]
fn a_search_that_may_not_answer_yet_gives_the_thread_back() {
    for (go, release) in [("go infinite depth 3", "stop"), ("go ponder depth 3", "ponderhit")] {
        let mut session = surakarta();
        assert!(send(&mut session, go, &[]).last().unwrap().starts_with("info depth 3"));
        assert_eq!(send(&mut session, "isready", &[]), ["readyok"]);
        assert!(send(&mut session, release, &[]).last().unwrap().starts_with("bestmove "));
    }
}

#[test]
fn helpers_end_with_the_search_that_the_host_stops() {
    let mut session = surakarta();
    for threads in [3, 2, 4] {
        let lines = send(&mut session, &format!("setoption name Threads value {threads}\ngo infinite"), &[(9, "stop")]);
        assert!(lines.last().unwrap().starts_with("bestmove "), "{lines:?}");
    }
}

#[test]
fn engines_can_move_between_threads() {
    fn is_shareable<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    is_shareable::<(Engine, Search, Session)>();
    let mut session = surakarta();
    assert_eq!(thread::spawn(move || send(&mut session, "isready", &[])).join().unwrap(), ["readyok"]);
}
