//! `serve --results`, and `arena report --site`.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::server::Server;
use super::starting::failure;
use crate::support::engine::QIRKAT;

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

    fn view(&self, seen: &Value) -> Value {
        self.server.ask("standings", json!({ "seen": seen }))
    }

    /// Gives what it complains of, if it fails.
    fn write_site(&self, site: &Path, flags: &[&str]) -> Result<(), String> {
        let mut command = Command::new(QIRKAT);
        let output = command.args(["arena", "report"]).arg(self.directory.path()).args(flags).arg("--site").arg(site);
        let output = output.output().unwrap();
        output.status.success().then_some(()).ok_or(String::from_utf8(output.stderr).unwrap())
    }
}

#[test]
fn standings_follow_a_file_that_grows() {
    let tournament = Tournament::start();
    let empty = tournament.view(&Value::Null);
    assert_eq!((&empty["report"], &empty["games"]), (&Value::Null, &json!([])));
    let second = record(1, "b", "a");
    tournament.append(&(record(1, "a", "b") + &second[..40]));
    let first = tournament.view(&empty["stamp"]);
    assert_eq!((&first["report"]["games"], &first["names"]), (&json!(1), &json!(["a", "b"])));
    assert_eq!(tournament.view(&first["stamp"]), Value::Null);
    tournament.append(&second[40..]);
    let both = tournament.view(&first["stamp"]);
    assert_eq!(both["report"]["standings"][0]["score"], 0.5);
    assert_eq!(both["games"][1], json!([2, 1, 1, 0, "1-0", "time", 2]));
    assert_eq!(both["rules"], json!({ "title": "Alquerque", "changes": ["Huffing: Yes"] }));
}

#[test]
fn a_page_can_name_only_the_tournaments_below_and_a_damaged_one_spoils_no_other() {
    let tournament = Tournament::start();
    for (name, text) in [("class/one", record(1, "a", "b")), ("torn", "?\n".to_owned()), (".hidden", String::new())] {
        let folder = tournament.directory.path().join(name);
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join("games.jsonl"), text)).unwrap();
    }
    let found = tournament.view(&Value::Null);
    let [sound, torn] = &found["below"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!((&sound["name"], &sound["done"]), (&json!("class/one"), &json!(1)));
    assert!(torn["problem"].as_str().unwrap().contains("line 1"));
    assert_eq!(tournament.server.ask("replay", json!({ "folder": "class/one", "number": 1 }))["result"], "1-0");
    for folder in ["..", "class", "class/../class/one", ".hidden", ""] {
        let refusal = tournament.server.refusal("standings", json!({ "folder": folder }));
        assert_eq!(refusal, format!("there is no tournament '{folder}'"));
    }
}

#[test]
fn a_replay_has_the_rules_the_players_and_their_scores() {
    let tournament = Tournament::start();
    tournament.append(&(record(1, "a", "b") + &record(1, "b", "a")));
    let replay = tournament.server.ask("replay", json!(2));
    assert_eq!((&replay["comments"], &replay["result"]), (&json!(["+0.30", "+M9"]), &json!("1-0")));
    assert!(replay["tags"].as_array().unwrap().contains(&json!(["White", "b"])));
    assert_eq!(tournament.server.ask("state", replay["line"].clone())["rules"]["Huffing"], true);
    for number in [0, 3, u64::MAX] {
        assert_eq!(tournament.server.refusal("replay", json!(number)), format!("the tournament has no game {number}"));
    }
}

#[test]
fn a_site_replaces_only_itself_and_keeps_no_game_of_an_excluded_engine() {
    let (tournament, site) = (Tournament::start(), TempDir::new().unwrap());
    assert!(tournament.write_site(site.path(), &[]).unwrap_err().contains("holds no tournament"));
    (1..=100).for_each(|round| tournament.append(&record(round, "a", "b")));
    tournament.append(&record(1, "a", "unwanted"));
    fs::write(site.path().join("index.html"), "mine").unwrap();
    assert!(tournament.write_site(site.path(), &[]).unwrap_err().contains("holds other files"));
    fs::rename(site.path().join("index.html"), site.path().join(".nojekyll")).unwrap();
    let is_named = || {
        let mut files = site.path().join("qirkat-data").read_dir().unwrap();
        files.any(|file| fs::read_to_string(file.unwrap().path()).unwrap().contains("unwanted"))
    };
    assert_eq!((tournament.write_site(site.path(), &[]), is_named()), (Ok(()), true));
    assert_eq!((tournament.write_site(site.path(), &["--exclude", "unwanted"]), is_named()), (Ok(()), false));
    tournament.append(&record(101, "a", "b").replace("a1b1", "a1e5"));
    assert!(tournament.write_site(site.path(), &[]).unwrap_err().contains("game 102 cannot be replayed"));
}

#[test]
fn damage_and_a_missing_directory_are_named() {
    let tournament = Tournament::start();
    tournament.append(&format!("{}?\n{}", record(1, "a", "b").replace("a1b1", "a1e5"), record(1, "b", "a")));
    assert!(tournament.server.refusal("standings", json!({})).contains("games.jsonl, line 2"));
    assert!(tournament.server.refusal("replay", json!(1)).contains("illegal move 'a1e5'"));
    assert_eq!(failure(&["--results", "no-such"]), (1, "error: there is no directory 'no-such'\n".to_owned()));
    assert!(Server::start(&[]).refusal("replay", json!(1)).contains("--results"));
}
