//! The engine behind each WebSocket.

use std::net::TcpStream;

use serde_json::{Value, json};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use tungstenite::{Message, WebSocket};

use super::server::{Server, line, wait_until};

const MOST_RUNNING: usize = 16;

pub struct Tab(WebSocket<TcpStream>);

impl Tab {
    pub fn open(server: &Server) -> Self {
        Self(tungstenite::client(format!("ws://{}/api/engines/0", server.host), server.connect()).unwrap().0)
    }

    pub fn order(&mut self, id: u32, line: Value, task: Value) {
        self.0.send(Message::text(json!({ "id": id, "line": line, "task": task }).to_string())).unwrap();
    }

    /// The first report that is wanted, or else the reason why the socket was closed.
    fn await_report(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Value, String> {
        loop {
            let report = match self.0.read().unwrap() {
                Message::Close(frame) => return Err(frame.unwrap().reason.to_string()),
                message => serde_json::from_str(message.to_text().unwrap()).unwrap(),
            };
            if is_wanted(&report) {
                return Ok(report);
            }
        }
    }

    pub fn await_end(&mut self, id: u32) -> Result<Value, String> {
        self.await_report(|report| report["id"] == id && !(report["best"].is_null() && report["failure"].is_null()))
    }

    pub fn glance(&mut self, id: u32, line: Value) -> Result<Value, String> {
        self.order(id, line, json!("glance"));
        self.await_end(id)
    }

    /// Starts analysis without end, and waits until it has three lines.
    fn analyse(&mut self, id: u32, line: Value) -> Value {
        self.order(id, line, json!({ "analyse": { "lines": 3, "endless": true } }));
        self.await_report(|report| report["id"] == id && !report["lines"][2].is_null()).unwrap()
    }
}

fn processes() -> System {
    let mut system = System::new().unwrap();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing().without_tasks());
    system
}

fn engines_of(server: &Server) -> Vec<Pid> {
    let parent = Some(Pid::from_u32(server.child.id()));
    processes().processes().values().filter(|process| process.parent() == parent).map(|child| child.pid()).collect()
}

#[test]
fn it_plays_legal_moves_at_any_level_in_each_game() {
    let server = Server::start(&[]);
    let mut tab = Tab::open(&server);
    for (id, game, level) in [(1, "alquerque", 0), (2, "surakarta", 7), (3, "alquerque-bell", 255)] {
        tab.order(id, line(game, &[]), json!({ "play": { "level": level } }));
        let report = tab.await_end(id).unwrap();
        assert_eq!(server.ask("state", line(game, &[report["best"].as_str().unwrap()]))["turn"], "black");
    }
}

#[test]
fn scores_are_from_whites_side() {
    let server = Server::start(&[]);
    let mut tab = Tab::open(&server);
    for (id, fen, score) in [(1, "5/5/5/1b3/w4 w", "+M1"), (2, "5/5/5/1w3/b4 b", "-M1")] {
        let report = tab.glance(id, json!({ "game": "alquerque", "fen": fen })).unwrap();
        assert_eq!(report["lines"], json!([{ "score": score, "moves": ["a1c3"] }]));
    }
}

#[test]
fn a_new_order_ends_the_last_and_two_tabs_do_not_disturb_each_other() {
    let server = Server::start(&[]);
    let (mut one, mut other) = (Tab::open(&server), Tab::open(&server));
    one.analyse(1, line("surakarta", &[]));
    other.analyse(1, line("alquerque", &[]));
    assert_eq!(other.glance(2, line("alquerque", &["c2c3"])).unwrap()["best"], "c4c2");
    let later = one.await_report(|_| true).unwrap();
    assert!(later["id"] == 1 && later["best"].is_null());
    assert_eq!(engines_of(&server).len(), 2);
    drop(other);
    wait_until(|| engines_of(&server).len() == 1);
    drop(one);
    wait_until(|| engines_of(&server).is_empty());
}

#[test]
fn an_engine_that_dies_is_reported_and_started_afresh() {
    let server = Server::start(&[]);
    let mut tab = Tab::open(&server);
    tab.analyse(1, line("surakarta", &[]));
    assert!(processes().process(engines_of(&server)[0]).unwrap().kill());
    let failure = &tab.await_end(1).unwrap()["failure"];
    assert!(failure["message"].as_str().unwrap().starts_with("Qirkat ended") && failure["restarts"] == true);
    assert_eq!(tab.glance(2, line("alquerque", &["c2c3"])).unwrap()["best"], "c4c2");
}

#[test]
fn the_number_of_engines_is_limited() {
    let server = Server::start(&[]);
    let is_served = |tab: &mut Tab| tab.glance(1, line("chess", &[]));
    let mut tabs: Vec<Tab> = (0..MOST_RUNNING).map(|_| Tab::open(&server)).collect();
    assert!(tabs.iter_mut().all(|tab| is_served(tab).is_ok()));
    assert_eq!(is_served(&mut Tab::open(&server)).unwrap_err(), "16 engines are running already; close another tab");
    tabs.pop();
    wait_until(|| is_served(&mut Tab::open(&server)).is_ok());
}

#[test]
fn no_text_of_a_page_reaches_an_engine() {
    let server = Server::start(&[]);
    let mut tab = Tab::open(&server);
    let lines = [
        line("alquerque", &["c2c3\nquit"]),
        json!({ "game": "alquerque", "fen": "5/5/5/1b3/w4 w 0 1\nquit" }),
        json!({ "game": "alquerque", "rules": { "TablePath": "tables" } }),
    ];
    for (id, line) in (1..).zip(lines) {
        assert_eq!(tab.glance(id, line).unwrap()["failure"]["restarts"], false);
    }
    assert_eq!(engines_of(&server), []);
    tab.0.send(Message::text("go depth 1")).unwrap();
    assert_eq!(tab.await_end(0).unwrap_err(), "that is not an order");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_server_and_its_engines() {
    let mut server = Server::start(&[]);
    let mut tab = Tab::open(&server);
    tab.analyse(1, line("surakarta", &[]));
    let engine = engines_of(&server)[0];
    processes().process(Pid::from_u32(server.child.id())).unwrap().kill_with(sysinfo::Signal::Interrupt).unwrap();
    assert_eq!(server.child.wait().unwrap().code(), Some(130));
    wait_until(|| processes().process(engine).is_none_or(|process| process.status() == sysinfo::ProcessStatus::Zombie));
}
