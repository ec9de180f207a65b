//! `serve --results`.

use std::fs::OpenOptions;
use std::io::Write;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::server::Server;
use super::starting::failure;

/// A game that Black, moving first, loses on time.
fn record(round: u32, white: &str, black: &str) -> String {
    let game = json!({
        "version": 1, "game": "alquerque", "rules": { "Huffing": true }, "round": round, "white": white, "black": black,
        "start_fen": "b4/5/5/5/w4 b 0 1", "moves": ["a5a4", "a1b1"], "scores": [30, "+M9"], "opening_plies": 0,
        "result": "1-0", "reason": "time"
    });
    format!("{game}\n")
}

struct Tournament {
    directory: TempDir,
    server: Server,
}

impl Tournament {
    fn start() -> Self {
        let directory = TempDir::with_prefix("with a space").unwrap();
        Self { server: Server::start(&["--results", directory.path().to_str().unwrap()]), directory }
    }

    fn append(&self, text: &str) {
        let path = self.directory.path().join("games.jsonl");
        OpenOptions::new().create(true).append(true).open(path).unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn view(&self, engine: Option<&str>, page: u64, seen: &Value) -> Value {
        self.server.ask("standings", json!({ "engine": engine, "page": page, "seen": seen }))
    }
}

#[test]
fn standings_follow_a_file_that_grows() {
    let tournament = Tournament::start();
    let empty = tournament.view(None, 0, &Value::Null);
    assert_eq!((&empty["report"], &empty["games"]), (&Value::Null, &json!([])));
    let second = record(1, "b", "a");
    tournament.append(&(record(1, "a", "b") + &second[..40]));
    let first = tournament.view(None, 0, &empty["stamp"]);
    assert_eq!((&first["report"]["games"], &first["games"][0]["white"]), (&json!(1), &json!("a")));
    assert_eq!(tournament.view(None, 0, &first["stamp"]), Value::Null);
    tournament.append(&second[40..]);
    let both = tournament.view(None, 0, &first["stamp"]);
    assert_eq!((&both["report"]["standings"][0]["score"], &both["games"][0]["number"]), (&json!(0.5), &json!(2)));
}

#[test]
fn games_are_listed_by_page_and_by_engine() {
    let tournament = Tournament::start();
    tournament.append(&record(1, "a", "c"));
    (1..=60).for_each(|round| tournament.append(&record(round, "a", "b")));
    let numbers = |engine, page| -> Vec<u64> {
        let standings = tournament.view(engine, page, &Value::Null);
        standings["games"].as_array().unwrap().iter().map(|game| game["number"].as_u64().unwrap()).collect()
    };
    assert_eq!([numbers(None, 0), numbers(None, 1)].concat(), (1..=61).rev().collect::<Vec<_>>());
    assert_eq!((numbers(Some("c"), 0), numbers(None, u64::MAX)), (vec![1], vec![]));
}

#[test]
fn a_replay_has_the_rules_and_the_scores_from_whites_side() {
    let tournament = Tournament::start();
    tournament.append(&(record(1, "a", "b") + &record(1, "b", "a")));
    let replay = tournament.server.ask("replay", json!(2));
    assert_eq!((&replay["scores"], &replay["result"]), (&json!([-30, "+M9"]), &json!("1-0")));
    assert!(replay["tags"].as_array().unwrap().contains(&json!(["White", "b"])));
    assert_eq!(tournament.server.ask("state", replay["line"].clone())["rules"]["Huffing"], true);
    for number in [0, 3, u64::MAX] {
        assert_eq!(tournament.server.refusal("replay", json!(number)), format!("the tournament has no game {number}"));
    }
}

#[test]
fn damage_and_a_missing_directory_are_named() {
    let tournament = Tournament::start();
    tournament.append(&format!("{}?\n{}", record(1, "a", "b").replace("a1b1", "a1e5"), record(1, "b", "a")));
    assert!(tournament.server.refusal("standings", json!({ "page": 0 })).contains("games.jsonl, line 2"));
    assert!(tournament.server.refusal("replay", json!(1)).contains("illegal move 'a1e5'"));
    assert_eq!(failure(&["--results", "no-such"]), (1, "error: there is no directory 'no-such'\n".to_owned()));
    assert!(Server::start(&[]).refusal("replay", json!(1)).contains("--results"));
}
