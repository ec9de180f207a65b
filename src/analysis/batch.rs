//! Searches a stream of positions on several engines and writes their rows in the order read.
//!
//! One thread reads. For each position it queues a job for the engines and, for the writer, the channel on which that
//! job's row will come. Both queues are bounded, which keeps memory flat however slow one position or the output is.

use std::collections::HashSet;
use std::io::Write;
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::input::{Input, Task};
use super::row::{Finding, Row};
use crate::engine::{Engine, SearchError};
use crate::game::Limits;
use crate::system::{check_interrupt, warn};

/// How far the other engines may run ahead of a slow position, for each engine.
const ROWS_AHEAD: usize = 64;
const TICK: Duration = Duration::from_millis(20);

pub(crate) struct Batch {
    pub engines: Vec<Engine>,
    pub limits: Limits,
    /// Whether rows have the key `lines`.
    pub lists_lines: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub positions: u64,
    pub errors: u64,
    /// The bytes of input that the rows so far account for.
    pub bytes: u64,
}

struct Written {
    json: String,
    is_error: bool,
    offset: u64,
    warning: Option<String>,
}

type Job = (Task, Sender<Written>);

impl Batch {
    /// Calls `on_row` after each row. On an error it returns at once, and its threads end with their present search.
    pub fn run(self, input: Input, out: &mut impl Write, mut on_row: impl FnMut(&Tally)) -> anyhow::Result<Tally> {
        let room = ROWS_AHEAD * self.engines.len();
        let ((job_sender, jobs), (promise_sender, promises)) = (bounded::<Job>(room), bounded(room));
        for engine in self.engines {
            let (jobs, limits) = (jobs.clone(), self.limits.clone());
            thread::Builder::new().spawn(move || work(engine, &limits, self.lists_lines, &jobs))?;
        }
        let reader = thread::Builder::new().spawn(move || {
            input.read(|task| {
                let (row_sender, promise) = bounded(1);
                promise_sender.send(promise).is_ok() && job_sender.send((task, row_sender)).is_ok()
            })
        })?;
        let (mut tally, mut warned) = (Tally::default(), HashSet::new());
        while let Some(promise) = receive(&promises, out)? {
            let Written { json, is_error, offset, warning } = receive(&promise, out)?.ok_or(SearchError::ThreadDied)?;
            writeln!(out, "{json}")?;
            // Each engine meets the same trouble with the tables, and each position of a game has its warning.
            warning.filter(|warning| warned.insert(warning.clone())).into_iter().for_each(warn);
            *if is_error { &mut tally.errors } else { &mut tally.positions } += 1;
            tally.bytes = offset;
            on_row(&tally);
        }
        out.flush()?;
        reader.join().map_err(|_| anyhow!("the reading thread has died"))?.context("the input cannot be read")?;
        Ok(tally)
    }
}

fn work(mut engine: Engine, limits: &Limits, lists_lines: bool, jobs: &Receiver<Job>) -> anyhow::Result<()> {
    for (task, row_sender) in jobs {
        let finding = match &task.game {
            Ok(game) => {
                // So that a row depends on neither the rows before it nor the number of engines.
                engine.new_game();
                Finding::of(game, &engine.search(game, limits.clone())?, lists_lines)
            }
            Err(error) => Finding::Refused { error },
        };
        let json = serde_json::to_string(&Row::new(&task, finding))?;
        let written = Written {
            json,
            is_error: task.game.is_err(),
            offset: task.offset,
            warning: engine.take_warning().or(task.warning.map(str::to_owned)),
        };
        if row_sender.send(written).is_err() {
            break;
        }
    }
    Ok(())
}

/// `None` once the channel has closed. Before it waits it flushes, since whoever feeds us may be waiting for a row.
fn receive<T>(channel: &Receiver<T>, out: &mut impl Write) -> anyhow::Result<Option<T>> {
    if channel.is_empty() {
        out.flush()?;
    }
    loop {
        check_interrupt()?;
        match channel.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return Ok(received.ok()),
        }
    }
}
