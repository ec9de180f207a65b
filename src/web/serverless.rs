//! The page's back end where there is no server: one engine, on the caller's thread.

use std::cell::RefCell;
use std::io;
use std::time::Duration;

use super::api::search::{Failure, REPORT_GAP, Report, SearchRequest, Task};
use super::api::{ApiError, Backend, ENDPOINTS};
use crate::engine::{EngineState, Event, JobHandle};
use crate::frontend::Host;
use crate::game::{Position, Rules};
use crate::protocol::level_options;
use crate::review::JUDGING_OPTIONS;
use crate::search::{self, Timer};

struct Serverless;

impl Backend for Serverless {
    fn engine_names(&self) -> Vec<String> {
        vec!["Qirkat".to_owned()]
    }

    fn has_tournament(&self) -> bool {
        false
    }
}

/// The JSON that the server's endpoint `name` would give, or its error.
pub fn answer_page(name: &str, request: &str) -> Result<String, impl serde::Serialize + use<>> {
    let found = ENDPOINTS.iter().find(|(known, _)| *known == name);
    let (_, endpoint) = found.ok_or_else(|| ApiError::not_found("only qirkat serve can show a tournament"))?;
    endpoint(&Serverless, request)
}

/// Takes the page's search requests and gives its reports, each as one line of JSON.
pub struct PageEngine {
    engine: EngineState,
    /// Those of the last search.
    rules: Option<Rules>,
}

impl PageEngine {
    /// Fails only if there is no memory for the hash table.
    pub fn new() -> io::Result<Self> {
        Ok(Self { engine: EngineState::new()?, rules: None })
    }

    /// Carries out the last request of `lines`, and any that the host has for it meanwhile.
    pub fn send(&mut self, lines: &str, host: &mut dyn Host) {
        let mut next = Some(lines.to_owned());
        while let Some(request) = next.take().as_deref().and_then(latest_request) {
            let mut watch = Watch::new(&request, host);
            if let Err(failure) = self.search(&request, &mut watch) {
                watch.report.failure = Some(failure);
            }
            watch.send_report();
            next = watch.next;
        }
    }

    fn search(&mut self, request: &SearchRequest, watch: &mut Watch<'_>) -> Result<(), Failure> {
        let (game, task) = (request.game()?, request.task);
        let position = *game.position();
        if self.rules.replace(*position.rules()) != Some(*position.rules()) {
            self.engine.new_game();
            // Or a level would make the same mistakes in every game.
            self.set("Seed", watch.started.subsec_micros())?;
        }
        if matches!(task, Task::Review { .. }) {
            JUDGING_OPTIONS.iter().try_for_each(|(name, value)| self.set(name, value))?;
            self.engine.new_game();
        }
        self.set("MultiPV", task.lines())?;
        self.set("UCI_AnalyseMode", task.is_objective())?;
        level_options(task.level()).iter().try_for_each(|(name, value)| self.set(name, value))?;
        let job = self.engine.search_job(&game, task.limits(), Vec::new());
        let timer = WatchTimer { job: job.handle(), watch: RefCell::new(watch) };
        let answer = job.run(&timer, &|event| {
            if let Event::Report(found) = event {
                timer.watch.borrow_mut().note(&position, &found);
            }
        });
        // An endless analysis that can go no deeper has no last word, as with the server.
        if answer.is_due()
            && let Event::Verdict(verdict) = answer.into_event(timer.elapsed())
        {
            let mut watch = timer.watch.borrow_mut();
            verdict.reports().for_each(|found| watch.note(&position, found));
            watch.report.best = verdict.best_move().map(|best| position.write_move(best));
        }
        Ok(())
    }

    fn set(&mut self, option: &str, value: impl ToString) -> Result<(), Failure> {
        self.engine.set_option(option, &value.to_string()).map_err(Failure::lasting)
    }
}

fn latest_request(lines: &str) -> Option<SearchRequest> {
    serde_json::from_str(lines.lines().next_back()?).ok()
}

/// The page's side of one search.
struct Watch<'a> {
    host: &'a mut dyn Host,
    started: Duration,
    report: Report,
    /// When the next report may go, if the page wants any before the last.
    report_due: Option<Duration>,
    has_news: bool,
    /// What the page has sent since, which ends this search.
    next: Option<String>,
}

impl<'a> Watch<'a> {
    fn new(request: &SearchRequest, host: &'a mut dyn Host) -> Self {
        let started = host.now();
        let report_due = matches!(request.task, Task::Analyse { .. }).then_some(started);
        Self { host, started, report: Report::on(request.id), report_due, has_news: false, next: None }
    }

    fn note(&mut self, position: &Position, found: &search::Report) {
        self.report.nodes = Some(found.nodes);
        self.report.set_line(position, found.rank, Some(found.depth), found.score, &position.write_line(&found.line));
        self.has_news = true;
    }

    fn send_report(&mut self) {
        self.host.write_line(&serde_json::json!(self.report).to_string());
        self.report_due = Some(self.host.now() + REPORT_GAP);
        self.has_news = false;
    }
}

struct WatchTimer<'a, 'b> {
    job: JobHandle,
    watch: RefCell<&'a mut Watch<'b>>,
}

impl Timer for WatchTimer<'_, '_> {
    fn elapsed(&self) -> Duration {
        let mut watch = self.watch.borrow_mut();
        watch.host.now().saturating_sub(watch.started)
    }

    fn poll(&self) {
        let watch = &mut **self.watch.borrow_mut();
        if watch.has_news && watch.report_due.is_some_and(|due| watch.host.now() >= due) {
            watch.send_report();
        }
        if let Some(lines) = watch.host.poll_line() {
            watch.next = Some(lines);
            self.job.stop();
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Its clock ticks whenever it is read, and it sends `later` once it has had two reports.
    #[derive(Default)]
    struct Page {
        time: Duration,
        reports: Vec<Value>,
        later: Option<String>,
    }

    impl Host for Page {
        fn now(&mut self) -> Duration {
            self.time += Duration::from_millis(10);
            self.time
        }

        fn write_line(&mut self, line: &str) {
            self.reports.push(serde_json::from_str(line).unwrap());
        }

        fn poll_line(&mut self) -> Option<String> {
            self.later.take_if(|_| self.reports.len() >= 2)
        }
    }

    fn request(id: u64, fen: &str, task: Value) -> String {
        json!({ "id": id, "line": { "game": "alquerque", "fen": fen }, "task": task }).to_string()
    }

    #[test]
    fn endpoints_answer_as_the_servers_do() {
        let call = |name, request| answer_page(name, request).map_err(|error| json!(error)["error"].to_string());
        assert!(call("site", "null").unwrap().contains(r#""engines":["Qirkat"]"#));
        let last_man = r#"{"game":"alquerque","fen":"5/5/5/1b3/w4 w"}"#;
        assert!(call("state", last_man).unwrap().contains(r#""move":"a1c3""#));
        assert!(call("values", last_man).unwrap().contains(r#""moves":{"a1c3":"win"}"#));
        assert!(call("state", "[").unwrap_err().contains("malformed"));
        assert!(call("state", r#"{"game":"chess"}"#).unwrap_err().contains("Game cannot be 'chess'"));
        assert!(call("replay", "1").unwrap_err().contains("only qirkat serve"));
    }

    #[test]
    fn a_request_ends_the_endless_analysis_before_it() {
        let endless = request(1, "bbbbb/5/5/5/wwwww w", json!({ "analyse": { "lines": 2, "endless": true } }));
        let mut page = Page { later: Some(request(2, "5/3b1/5/1b3/w4 w", json!("hint"))), ..Page::default() };
        PageEngine::new().unwrap().send(&format!("null\n{endless}"), &mut page);
        let (first, last) = (&page.reports[0], page.reports.last().unwrap());
        assert_eq!((&first["id"], first["lines"].as_array().unwrap().len()), (&json!(1), 2));
        assert_eq!((&last["id"], &last["best"]), (&json!(2), &json!("a1c3e5")));
    }

    #[test]
    fn a_finished_game_is_not_searched() {
        let mut page = Page::default();
        PageEngine::new().unwrap().send(&request(1, "5/5/5/5/w4 b", json!("hint")), &mut page);
        assert_eq!(page.reports[0]["failure"]["message"], "the game is over");
    }
}
