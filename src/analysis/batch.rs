//! Searches a stream of positions on several engines and writes their rows in the order read.
//!
//! One thread reads. For each position it queues a job for the engines and, for the writer, the channel on which that
//! job's row will come. Both queues are bounded, which keeps memory flat however slow one position or the output is.

use std::collections::HashSet;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::files::Files;
use super::findings::Findings;
use super::input::{Input, Task};
use super::other_engine::OtherEngine;
use super::output::Output;
use super::row::{Analysis, Row, json_line};
use crate::engine::{EngineState, SearchError};
use crate::game::Game;
use crate::search::{Limits, STACK_BYTES};
use crate::system::{Interrupted, check_interrupt, warn};

/// How far the other engines may run ahead of a slow position, for each engine.
const ROWS_AHEAD: usize = 64;
const TICK: Duration = Duration::from_millis(20);

pub(crate) enum Analyst {
    Ours(Box<EngineState>),
    Other(Box<OtherEngine>),
}

impl Analyst {
    /// Each search begins a new game, so that a row depends on neither the rows before it nor the number of engines.
    fn analyse(&mut self, game: &Game, limits: &Limits, lists_lines: bool) -> Result<Analysis> {
        let found = match self {
            Self::Ours(engine) => {
                let mut found = Findings::from(engine.analyse(game, limits, check_interrupt)?);
                if engine.shows_chances {
                    found.add_chances(game.position().rules().variant());
                }
                found
            }
            Self::Other(engine) => match engine.search(game, limits) {
                Ok(found) => found,
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => return Ok(Analysis::Failed { error: error.to_string() }),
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    pub positions: u64,
    pub errors: u64,
    /// With its file and line.
    pub first_error: Option<String>,
    /// The bytes of input that the rows so far account for.
    pub bytes: u64,
}

impl Totals {
    fn count(&mut self, error: Option<String>, offset: u64) {
        *if error.is_some() { &mut self.errors } else { &mut self.positions } += 1;
        (self.first_error, self.bytes) = (self.first_error.take().or(error), offset);
    }
}

struct FinishedRow {
    json: String,
    error: Option<String>,
    offset: u64,
    warnings: Vec<String>,
}

type Job = (Task, Sender<FinishedRow>);

impl Batch {
    /// Calls `on_row` after each row. On an error it returns at once, and its threads end with their present search.
    pub fn run(self, input: Input, files: Files, mut out: Output, mut on_row: impl FnMut(&Totals)) -> Result<Totals> {
        let room = ROWS_AHEAD * self.engines.len();
        let ((job_sender, jobs), (pending_sender, pending_rows)) = (bounded::<Job>(room), bounded(room));
        let reader = thread::Builder::new().spawn(move || {
            input.read(files, |task| {
                let (row_sender, pending_row) = bounded(1);
                pending_sender.send(pending_row)?;
                Ok(job_sender.send((task, row_sender))?)
            })
        })?;
        let (mut totals, mut warned, mut first_job) = (Totals::default(), HashSet::new(), receive(&jobs, &mut out)?);
        while let Some((task, _)) = &first_job
            && out.holds_rows([&task.subject])?
        {
            totals.count(task.subject.error().map(|error| task.subject.origin.blame(error)), task.offset);
            on_row(&totals);
            pending_rows.recv()?;
            first_job = receive(&jobs, &mut out)?;
        }
        for engine in self.engines {
            let (jobs, limits) = (first_job.take().into_iter().chain(jobs.clone()), self.limits.clone());
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn(move || work(engine, &limits, self.lists_lines, jobs))?;
        }
        while let Some(pending_row) = receive(&pending_rows, &mut out)? {
            let FinishedRow { json, error, offset, warnings } =
                receive(&pending_row, &mut out)?.ok_or(SearchError::ThreadDied)?;
            out.write(&json)?;
            // Each engine meets the same trouble with the tables, and many games have the same warning.
            warnings.into_iter().filter(|warning| warned.insert(warning.clone())).for_each(warn);
            totals.count(error, offset);
            on_row(&totals);
        }
        reader.join().map_err(|_| anyhow!("the reading thread has died"))??;
        out.finish().map(|()| totals)
    }
}

fn work(mut engine: Analyst, limits: &Limits, lists_lines: bool, jobs: impl Iterator<Item = Job>) -> Result<()> {
    for (Task { subject, game, offset, warnings }, row_sender) in jobs {
        let analysis = match &game {
            Some(game) => Some(engine.analyse(game, limits, lists_lines)?),
            None => subject.error().is_none().then(Analysis::unsearched),
        };
        let error = if let Some(Analysis::Failed { error }) = &analysis { Some(&error[..]) } else { subject.error() };
        let error = error.map(|error| subject.origin.blame(error));
        let json = json_line(&Row { subject: &subject, analysis })?;
        let warnings = std::iter::from_fn(|| engine.take_warning()).chain(warnings).collect();
        row_sender.send(FinishedRow { json, error, offset, warnings })?;
    }
    Ok(())
}

/// `None` once the channel has closed. Before it waits it flushes, since whoever feeds us may be waiting for a row.
fn receive<T>(channel: &Receiver<T>, out: &mut Output) -> Result<Option<T>> {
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
