//! What `lib/engine.js` asks. Its calls go through the core's conversation to a session, and each line that the session
//! writes goes back with what it means for them.

mod search;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use engine::bindings::{Conversation, Dialect, Message, Ticket, option_set_by};
use engine::{Host, Session};
use serde::Deserialize;
use serde_json::{Value, json};

use self::search::{Search, info_json};
use crate::host::Worker;
use crate::{Result, mail};

const SEED: &str = "Seed";

#[derive(Deserialize)]
struct Call {
    id: u64,
    /// A random seed, of which the module has no source.
    chance: u32,
    request: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Send(String),
    Configure(Vec<(String, String)>),
    NewGame,
    Search(Box<Search>),
    /// Nobody waits any more for the call that has this id.
    Abandon(u64),
}

struct Client {
    worker: Worker,
    talk: Conversation,
    /// The ids of the calls that await an answer, or `None` for those that were abandoned.
    calls: BTreeMap<Ticket, Option<u64>>,
    /// The search that has reported last.
    running: Option<Ticket>,
    /// The options that have been set for good, to be put back after a search that has its own.
    options: BTreeMap<String, String>,
    has_users_seed: bool,
    /// Until then the lines are the answer to our own handshake.
    has_begun: bool,
}

/// Returns whether the engine has quit.
#[unsafe(no_mangle)]
extern "C" fn client() -> bool {
    thread_local!(static ENGINE: RefCell<(Session, Client)> = start().into());
    let calls = mail::take_text();
    ENGINE.with_borrow_mut(|(session, client)| {
        let lines = client.commands_for(&calls);
        session.send(&lines, client);
        session.has_quit()
    })
}

fn start() -> (Session, Client) {
    let mut session = Session::new().expect("a new module has memory");
    let (worker, talk) = (Worker::new(), Conversation::new(Dialect::Uci));
    let (calls, options) = Default::default();
    let mut client = Client { worker, talk, calls, running: None, options, has_users_seed: false, has_begun: false };
    client.talk.handshake();
    session.send(&client.talk.take_output(), &mut client);
    client.has_begun = true;
    (session, client)
}

impl Client {
    fn commands_for(&mut self, calls: &str) -> String {
        for Call { id, chance, request } in calls.lines().flat_map(serde_json::from_str) {
            match self.begin(request, chance) {
                Ok(ticket) => self.calls.extend(ticket.map(|ticket| (ticket, Some(id)))),
                Err(error) => mail::send(&json!({ "id": id, "refusal": error.to_string() }).to_string()),
            }
        }
        self.talk.take_output()
    }

    fn begin(&mut self, request: Value, chance: u32) -> Result<Option<Ticket>> {
        match serde_json::from_value(request)? {
            Request::Send(lines) => lines.lines().for_each(|line| self.send(line)),
            Request::Abandon(id) => {
                self.calls.values_mut().filter(|call| **call == Some(id)).for_each(|call| *call = None);
            }
            Request::Configure(options) => return self.configure(&options),
            Request::NewGame => return self.new_game(chance),
            Request::Search(search) => return self.search(&search, chance).map(Some),
        }
        Ok(None)
    }

    fn send(&mut self, line: &str) {
        let setting = option_set_by(line).and_then(|(name, value)| self.talk.identity().setting(&name, &value).ok());
        self.has_users_seed |= setting.as_ref().is_some_and(|(name, _)| name == SEED);
        self.options.extend(setting);
        self.talk.send(line);
    }

    /// The engine judges the values, so that a refusal has its reason.
    fn configure(&mut self, options: &[(String, String)]) -> Result<Option<Ticket>> {
        let lines = Vec::from_iter(options.iter().map(|(name, value)| format!("setoption name {name} value {value}")));
        if let Some(((name, _), _)) = options.iter().zip(&lines).find(|(_, line)| line.contains(['\n', '\r'])) {
            return Err(format!("the option {name:?} has a line break").into());
        }
        lines.iter().for_each(|line| self.send(line));
        if lines.is_empty() {
            // Or the query would overtake a search.
            self.talk.send("debug off");
        }
        Ok(self.catch_up())
    }

    fn new_game(&mut self, chance: u32) -> Result<Option<Ticket>> {
        if !self.has_users_seed {
            self.talk.set_option(SEED, &chance.to_string())?;
            self.options.insert(SEED.to_owned(), chance.to_string());
        }
        self.talk.new_game();
        Ok(self.catch_up())
    }

    /// Unlike `isready`, this waits its turn behind a search, and loads no network.
    fn catch_up(&mut self) -> Option<Ticket> {
        Some(self.talk.query("option Game"))
    }

    fn search(&mut self, search: &Search, chance: u32) -> Result<Ticket> {
        let plan = search.plan((!self.has_users_seed).then_some(chance))?;
        for (name, value) in &plan.options {
            self.talk.identity().setting(name, value).map_err(|lack| format!("the engine {lack}"))?;
        }
        self.talk.set_rules(&plan.rules)?;
        plan.options.iter().try_for_each(|(name, value)| self.talk.set_option(name, value))?;
        self.talk.set_position(&plan.position);
        let ticket = self.talk.go(&plan.limits, &plan.root_moves);
        for &(name, _) in &plan.options {
            let default = || self.talk.identity().option(name).map(|option| option.default_text.clone());
            let lasting = self.options.get(name).cloned().or_else(default);
            self.talk.set_option(name, &lasting.unwrap_or_default())?;
        }
        Ok(ticket)
    }
}

impl Host for Client {
    fn now(&mut self) -> Duration {
        self.worker.now()
    }

    fn write_line(&mut self, line: &str) {
        let heard = self.talk.receive(line);
        let mut news = json!({ "line": line, "id": heard.ticket.and_then(|ticket| self.calls.get(&ticket)) });
        if let Message::Info(info) = &heard.message {
            self.running = heard.ticket;
            news["info"] = info_json(info);
        }
        if let Some((ticket, answer)) = heard.ticket.zip(heard.answer) {
            self.calls.remove(&ticket);
            news["refusal"] = answer.refusal.into();
            news["answer"] =
                json!({ "move": answer.best, "lines": Value::from_iter(answer.lines.iter().map(info_json)) });
        }
        if self.has_begun {
            mail::send(&news.to_string());
        }
    }

    fn poll_line(&mut self) -> Option<String> {
        self.worker.poll_line().map(|calls| self.commands_for(&calls))
    }

    fn abandons_search(&mut self) -> bool {
        self.running.is_some_and(|ticket| self.calls.get(&ticket) == Some(&None))
    }
}
