//! UCI and UGI on the caller's own thread, with the caller's own clock.

use std::cell::RefCell;
use std::time::Duration;
use std::{fmt, io};

use super::setup::Setup;
use super::uci::Uci;
use super::{Frontend, Output};
use crate::engine::{Answer, EngineState, Job, JobHandle};
use crate::search::Timer;

/// What a [`Session`] needs of the program that it runs in.
pub trait Host {
    /// The time since any fixed moment.
    fn now(&mut self) -> Duration;

    /// Takes one line of the engine's output, without a newline.
    fn write_line(&mut self, line: &str);

    /// A line of input that has arrived during a search, such as `stop`. It is called every few hundred positions, so
    /// it must not wait. With the default, which has none, a search ends only at its limit.
    fn poll_line(&mut self) -> Option<String> {
        None
    }

    /// Whether the running search is to end. Unlike `stop`, this spares the searches that wait behind it.
    #[doc(hidden)]
    fn abandons_search(&mut self) -> bool {
        false
    }
}

/// The engine's protocol, UCI or UGI, as lines in and lines out.
///
/// It does all its work inside [`send`](Self::send) and asks its [`Host`] for the time, so it runs where there is no
/// operating system, as in WebAssembly. Only the option `Threads` starts threads, and only `EvalFile` and `TablePath`
/// read files.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use qirkat::{Host, Session};
///
/// struct Transcript(Instant, Vec<String>);
///
/// impl Host for Transcript {
///     fn now(&mut self) -> Duration {
///         self.0.elapsed()
///     }
///
///     fn write_line(&mut self, line: &str) {
///         self.1.push(line.to_owned());
///     }
/// }
///
/// let (mut session, mut host) = (Session::new()?, Transcript(Instant::now(), Vec::new()));
/// session.send("position startpos moves c2c3", &mut host);
/// session.send("go movetime 10", &mut host);
/// assert_eq!(host.1.last().unwrap(), "bestmove c4c2");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Session {
    uci: Uci,
    /// A search that is done but waits for `stop` or `ponderhit`, and the time at which it began.
    held: Option<(Answer, JobHandle, Duration)>,
}

impl Session {
    /// A session with the default options. Fails only if there is no memory for the hash table.
    pub fn new() -> io::Result<Self> {
        Ok(Self { uci: Uci::new(Setup::new(EngineState::new()?)), held: None })
    }

    /// Carries out one or more lines, with any searches that they begin, and returns when there is nothing left to do.
    ///
    /// A search that may not answer yet, such as `go infinite` once it can go no deeper, does not keep the thread.
    /// Its `bestmove` comes when a later call sends `stop`.
    pub fn send(&mut self, lines: &str, host: &mut dyn Host) {
        let mut talk = Conversation { uci: &mut self.uci, out: HostOutput { host, job: None } };
        talk.receive(lines);
        loop {
            if let Some(job) = talk.out.job.take() {
                let timer =
                    HostTimer { job: job.handle(), started: talk.out.host.now(), talk: RefCell::new(&mut talk) };
                let answer = job.run(&timer, &|event| {
                    let talk = &mut **timer.talk.borrow_mut();
                    talk.uci.on_event(event, &mut talk.out);
                });
                self.held = Some((answer, timer.job, timer.started));
            }
            if talk.out.host.abandons_search() {
                self.held.iter().for_each(|(_, job, _)| job.stop());
            }
            let Some((answer, _, started)) = self.held.take_if(|(answer, ..)| answer.is_due()) else { return };
            let event = answer.into_event(talk.out.host.now().saturating_sub(started));
            talk.uci.on_event(event, &mut talk.out);
        }
    }

    /// Whether `quit` has been received. After it every line is ignored.
    pub fn has_quit(&self) -> bool {
        !self.uci.is_listening()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("has_quit", &self.has_quit()).finish_non_exhaustive()
    }
}

struct HostOutput<'a> {
    host: &'a mut dyn Host,
    job: Option<Job>,
}

impl Output for HostOutput<'_> {
    fn send(&mut self, line: &str) {
        self.host.write_line(line);
    }

    fn start(&mut self, job: Job) {
        self.job = Some(job);
    }
}

struct Conversation<'a> {
    uci: &'a mut Uci,
    out: HostOutput<'a>,
}

impl Conversation<'_> {
    fn receive(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.uci.receive(line.as_bytes(), &mut self.out));
    }
}

/// Keeps the conversation going from inside a job.
struct HostTimer<'a, 'b> {
    job: JobHandle,
    started: Duration,
    talk: RefCell<&'a mut Conversation<'b>>,
}

impl Timer for HostTimer<'_, '_> {
    fn elapsed(&self) -> Duration {
        self.talk.borrow_mut().out.host.now().saturating_sub(self.started)
    }

    fn poll(&self) {
        let mut talk = self.talk.borrow_mut();
        if talk.uci.is_listening()
            && let Some(line) = talk.out.host.poll_line()
        {
            talk.receive(&line);
        }
        if talk.out.host.abandons_search() {
            self.job.stop();
        }
    }
}
