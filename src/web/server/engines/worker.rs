//! Runs one socket's searches with one engine process, which is started afresh after any fault.

use std::fmt::Display;
use std::time::{Duration, Instant, UNIX_EPOCH};

use tokio::runtime::Handle;
use tokio::sync::watch;

use super::engine::{Engine, TIMEOUT};
use crate::engine_process::{Client, Fault, PositionCommand, SearchInfo};
use crate::game::{Game, Rules};
use crate::protocol::level_options;
use crate::review::JUDGING_OPTIONS;
use crate::search::Limits;
use crate::web::api::search::{Failure, MAX_LEVEL, Report, SearchRequest, Task};

const LISTENING_SPELL: Duration = Duration::from_millis(20);

pub(super) struct Worker {
    engine: Engine,
    /// The process, and the rules that it was started for.
    running: Option<(Client, Rules)>,
    requests: watch::Receiver<Option<SearchRequest>>,
    reports: watch::Sender<Report>,
    /// Goes with every report, since the page may never see any one of them.
    warning: Option<String>,
}

impl Worker {
    pub fn new(
        engine: Engine,
        requests: watch::Receiver<Option<SearchRequest>>,
        reports: watch::Sender<Report>,
    ) -> Self {
        Self { engine, running: None, requests, reports, warning: None }
    }

    /// Blocks until no more requests can come.
    pub fn run(mut self) {
        while Handle::current().block_on(self.requests.changed()).is_ok() {
            let Some(request) = self.requests.borrow_and_update().clone() else { continue };
            let mut report = Report::on(request.id);
            match self.handle(&request, &mut report) {
                Ok(best) => report.best = Some(best),
                Err(failure) => report.failure = Some(failure),
            }
            self.reports.send_replace(report);
        }
    }

    fn handle(&mut self, request: &SearchRequest, report: &mut Report) -> Result<String, Failure> {
        let game = request.game()?;
        let (position, rules) = (game.position(), *game.position().rules());
        let mut client = match self.running.take().filter(|(_, known)| *known == rules) {
            Some((client, _)) => client,
            None => self.start(&rules)?,
        };
        let best = self.search(&mut client, &game, request.task, report).map_err(|fault| self.restart(fault))?;
        let best = position.read_move(&best).map_err(|error| self.restart(format!("chose an {error}")))?;
        self.running = Some((client, rules));
        Ok(position.write_move(best))
    }

    fn start(&self, rules: &Rules) -> Result<Client, Failure> {
        let Engine { name, launch, tables, .. } = &self.engine;
        let mut client = Client::start(launch).map_err(|fault| self.restart(fault))?;
        let unable = |lack| Failure::lasting(format!("{name} cannot play by these rules: it {lack}"));
        client.set_rules(rules).map_err(unable)?;
        if let Some(directory) = tables.as_ref().and_then(|tables| tables.path_for_engine(rules)) {
            client
                .set_option("TablePath", &directory.to_string_lossy())
                .unwrap_or_else(|lack| log::warn!("{name} {lack}"));
        }
        // Or a level would make the same mistakes in every game. An engine with no seed has its own ways.
        let _ = client.set_option("Seed", &UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos().to_string());
        client.new_game().map_err(|fault| self.restart(fault))?;
        Ok(client)
    }

    fn search(&mut self, client: &mut Client, game: &Game, task: Task, report: &mut Report) -> Result<String, Fault> {
        let limits = prepare(client, task);
        if matches!(task, Task::Review { .. }) {
            JUDGING_OPTIONS.iter().for_each(|(name, value)| drop(client.set_option(name, value)));
            client.new_game()?;
        }
        client.ready()?;
        self.pass_on_warning(client, report);
        let timeout = limits.move_time.map_or(Duration::MAX, |time| time + TIMEOUT);
        let on_info = |info: SearchInfo| {
            report.nodes = info.nodes.or(report.nodes);
            if let Some(score) = info.score.filter(|_| info.multi_pv <= task.lines().into()) {
                report.set_line(game.position(), info.multi_pv, info.depth, score, &info.pv);
            }
            if matches!(task, Task::Analyse { .. }) {
                self.reports.send_replace(report.clone());
            }
        };
        client.go(&PositionCommand::of(game), &limits)?;
        let best = self.await_move(client, timeout, on_info)?;
        self.pass_on_warning(client, report);
        Ok(best)
    }

    /// A later request stops the search. The page never sees the fault of an engine that is slow to obey.
    fn await_move(
        &self,
        client: &mut Client,
        timeout: Duration,
        mut on_info: impl FnMut(SearchInfo),
    ) -> Result<String, Fault> {
        let started = Instant::now();
        while !self.requests.has_changed().unwrap_or(true) {
            match client.await_move(LISTENING_SPELL, &mut on_info, || false) {
                Err(Fault::Timeout { .. }) if started.elapsed() < timeout => {}
                Err(Fault::Timeout { awaited, .. }) => return Err(Fault::Timeout { awaited, waited: timeout }),
                answer => return Ok(answer?.best),
            }
        }
        client.send("stop")?;
        Ok(client.await_move(self.engine.stop_grace, on_info, || false)?.best)
    }

    fn pass_on_warning(&mut self, client: &mut Client, report: &mut Report) {
        if let Some(complaint) = client.take_complaints().pop() {
            self.warning = Some(format!("{} says {complaint}", self.engine.name));
        }
        report.warning.clone_from(&self.warning);
    }

    fn restart(&self, fault: impl Display) -> Failure {
        Failure { message: format!("{} {fault}", self.engine.name), restarts: true }
    }
}

/// Sets what the engine offers of the options that `task` wants, and makes up for the rest in the limits.
fn prepare(client: &mut Client, task: Task) -> Limits {
    // Without it there is just one line.
    let _ = client.set_option("MultiPV", &task.lines().to_string());
    let _ = client.set_option("UCI_AnalyseMode", &task.is_objective().to_string());
    if let Some(usual) = client.identity().option("Contempt").and_then(|option| option.default) {
        let _ = client.set_option("Contempt", &if task.is_objective() { 0 } else { usual }.to_string());
    }
    let [has_levels, _] = level_options(task.level()).map(|(name, value)| client.set_option(name, &value).is_ok());
    if has_levels || task.level() == MAX_LEVEL {
        task.limits()
    } else {
        task.limits().depth(1 + task.level().max(0).unsigned_abs())
    }
}
