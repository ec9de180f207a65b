//! A session on a thread of its own, with a queue of lines each way.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use engine::bindings::STACK_BYTES;
use engine::{Host, Session};

pub struct Connection {
    commands: Sender<String>,
    replies: Arc<Replies>,
    thread: Option<JoinHandle<()>>,
}

/// The engine's thread is gone.
pub struct Ended;

#[derive(Default)]
struct Replies {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    lines: VecDeque<String>,
    has_ended: bool,
}

impl Replies {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Queue)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }
}

impl Connection {
    pub fn open() -> io::Result<Self> {
        let (mut session, (commands, inbox), replies) = (Session::new()?, channel(), Arc::default());
        let mut host = QueueHost { inbox, replies: EndOnDrop(Arc::clone(&replies)), started: Instant::now() };
        let converse = move || {
            while !session.has_quit()
                && let Ok(lines) = host.inbox.recv()
            {
                session.send(&lines, &mut host);
            }
        };
        let thread = thread::Builder::new().name("qirkat".to_owned()).stack_size(STACK_BYTES).spawn(converse)?;
        Ok(Self { commands, replies, thread: Some(thread) })
    }

    pub fn send(&self, lines: String) -> Result<(), Ended> {
        self.commands.send(lines).map_err(|_| Ended)
    }

    /// The next line, which stays in the queue unless it `fits`.
    pub fn receive(&self, timeout: Duration, fits: impl FnOnce(&str) -> bool) -> Result<Option<String>, Ended> {
        let must_wait = |queue: &mut Queue| queue.lines.is_empty() && !queue.has_ended;
        let waited = self.replies.changed.wait_timeout_while(self.replies.lock(), timeout, must_wait);
        let (mut queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
        match queue.lines.front() {
            Some(line) if fits(line) => Ok(queue.lines.pop_front()),
            None if queue.has_ended => Err(Ended),
            kept => Ok(kept.cloned()),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // Both fail only for an engine that has ended already.
        let _ = self.send("quit".to_owned());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The fields are dropped in order, so commands are refused by the time that the end is told.
struct QueueHost {
    inbox: Receiver<String>,
    replies: EndOnDrop,
    started: Instant,
}

struct EndOnDrop(Arc<Replies>);

impl Drop for EndOnDrop {
    fn drop(&mut self) {
        self.0.change(|queue| queue.has_ended = true);
    }
}

impl Host for QueueHost {
    fn now(&mut self) -> Duration {
        self.started.elapsed()
    }

    fn write_line(&mut self, line: &str) {
        self.replies.0.change(|queue| queue.lines.push_back(line.to_owned()));
    }

    /// All that is there at once, so that no backlog delays a `stop`.
    fn poll_line(&mut self) -> Option<String> {
        self.inbox.try_iter().reduce(|lines, line| lines + "\n" + &line)
    }
}
