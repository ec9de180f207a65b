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

use super::OtherEngine;
use super::input::{Input, Task};
use super::row::{Analysis, Row};
use crate::engine::{Engine, SearchError};
use crate::game::Game;
use crate::search::Limits;
use crate::system::{Interrupted, check_interrupt, warn};

/// How far the other engines may run ahead of a slow position, for each engine.
const ROWS_AHEAD: usize = 64;
const TICK: Duration = Duration::from_millis(20);

pub(crate) enum Analyst {
    Ours(Box<Engine>),
    Other(Box<OtherEngine>),
}

impl Analyst {
    /// Each search begins a new game, so that a row depends on neither the rows before it nor the number of engines.
    fn analyse(&mut self, game: &Game, limits: &Limits, lists_lines: bool) -> anyhow::Result<Analysis> {
        let found = match self {
            Self::Ours(engine) => {
                engine.new_game();
                engine.search(game, limits.clone())?.into()
            }
            Self::Other(engine) => match engine.search(game, limits) {
                Ok(found) => found,
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => return Ok(Analysis::Refused { error: error.to_string() }),
            },
        };
        Ok(Analysis::of(game, &found, lists_lines))
    }

    fn take_warning(&mut self) -> Option<String> {
        match self {
            Self::Ours(engine) => engine.take_warning(),
            Self::Other(engine) => engine.take_warning(),
        }
    }
}

pub(crate) struct Batch {
    pub engines: Vec<Analyst>,
    pub limits: Limits,
    /// Whether rows have the key `lines`.
    pub lists_lines: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub positions: u64,
    pub errors: u64,
    /// The bytes of input that the rows so far account for.
    pub bytes: u64,
}

struct FinishedRow {
    json: String,
    is_error: bool,
    offset: u64,
    warnings: Vec<String>,
}

type Job = (Task, Sender<FinishedRow>);

impl Batch {
    /// Calls `on_row` after each row. On an error it returns at once, and its threads end with their present search.
    pub fn run(self, input: Input, out: &mut impl Write, mut on_row: impl FnMut(&Totals)) -> anyhow::Result<Totals> {
        let room = ROWS_AHEAD * self.engines.len();
        let ((job_sender, jobs), (pending_sender, pending_rows)) = (bounded::<Job>(room), bounded(room));
        for engine in self.engines {
            let (jobs, limits) = (jobs.clone(), self.limits.clone());
            thread::Builder::new().spawn(move || work(engine, &limits, self.lists_lines, &jobs))?;
        }
        let reader = thread::Builder::new().spawn(move || {
            input.read(|task| {
                let (row_sender, pending_row) = bounded(1);
                pending_sender.send(pending_row).is_ok() && job_sender.send((task, row_sender)).is_ok()
            })
        })?;
        let (mut totals, mut warned) = (Totals::default(), HashSet::new());
        while let Some(pending_row) = receive(&pending_rows, out)? {
            let FinishedRow { json, is_error, offset, warnings } =
                receive(&pending_row, out)?.ok_or(SearchError::ThreadDied)?;
            writeln!(out, "{json}")?;
            // Each engine meets the same trouble with the tables, and many games have the same warning.
            warnings.into_iter().filter(|warning| warned.insert(warning.clone())).for_each(warn);
            *if is_error { &mut totals.errors } else { &mut totals.positions } += 1;
            totals.bytes = offset;
            on_row(&totals);
        }
        out.flush()?;
        reader.join().map_err(|_| anyhow!("the reading thread has died"))?.context("the input cannot be read")?;
        Ok(totals)
    }
}

fn work(mut engine: Analyst, limits: &Limits, lists_lines: bool, jobs: &Receiver<Job>) -> anyhow::Result<()> {
    for (task, row_sender) in jobs {
        let analysis = match &task.game {
            Ok(game) => engine.analyse(game, limits, lists_lines)?,
            Err(error) => Analysis::Refused { error: error.clone() },
        };
        let is_error = matches!(analysis, Analysis::Refused { .. });
        let json = serde_json::to_string(&Row::new(task.line, &task.place, analysis))?;
        let warnings = std::iter::from_fn(|| engine.take_warning()).chain(task.warnings).collect();
        let row = FinishedRow { json, is_error, offset: task.offset, warnings };
        if row_sender.send(row).is_err() {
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
            // An engine that Ctrl-C has stopped closes its channel.
            Err(RecvTimeoutError::Disconnected) => return Ok(check_interrupt().map(|()| None)?),
            Ok(received) => return Ok(Some(received)),
        }
    }
}
