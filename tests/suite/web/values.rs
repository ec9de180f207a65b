//! What the tables say of each move.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::engines::Tab;
use super::server::{QIRKAT, Server, line};

/// White wins, but the first capture is 30 plies away.
const SLOW_WIN: &str = "1w1w1/2b2/5/5/5 w";

fn build(game: &str) -> Command {
    let mut command = Command::new(QIRKAT);
    command.args(["tables", "build", "--game", game, "--men", "3"]);
    command
}

fn server_with_tables() -> (Server, TempDir) {
    let directory = TempDir::with_prefix("with a space").unwrap();
    assert!(build("alquerque").arg("--dir").arg(directory.path()).output().unwrap().status.success());
    (Server::start(&["--tables", directory.path().to_str().unwrap()]), directory)
}

fn values(server: &Server, fen: &str) -> Value {
    server.ask("values", json!({ "game": "alquerque", "fen": fen }))
}

fn count(values: &Value, wanted: &str) -> usize {
    values["moves"].as_object().unwrap().values().filter(|&value| value == wanted).count()
}

#[test]
fn each_move_has_its_value_for_the_mover() {
    let (server, _directory) = server_with_tables();
    for fen in ["5/5/2b2/5/w4 w", "5/5/2w2/5/b4 b"] {
        assert_eq!(values(&server, fen)["moves"]["a1b2"], "loss");
    }
    let ranked = json!([{ "move": "a1c3", "verdict": "win in 1" }]);
    assert_eq!(
        values(&server, "5/5/5/1b3/w4 w"),
        json!({ "moves": { "a1c3": "win" }, "ranked": ranked, "problem": null })
    );
    assert!(count(&values(&server, SLOW_WIN), "win") > 0);
    for uncovered in [line("alquerque", &[]), line("surakarta", &[]), line("alquerque-bell", &[])] {
        assert_eq!(server.ask("values", uncovered), json!({ "moves": {}, "problem": null }));
    }
}

#[test]
fn our_engine_is_given_the_tables() {
    let (server, _directory) = server_with_tables();
    let report = Tab::open(&server).glance(1, json!({ "game": "alquerque", "fen": SLOW_WIN })).unwrap();
    let score = &report["lines"][0]["score"];
    assert!(score.as_i64() > Some(10_000) || score.as_str().is_some_and(|end| end.starts_with("+M")), "{score}");
}

#[test]
fn a_win_that_the_quiet_limit_forbids_is_not_marked_as_one() {
    let (server, _directory) = server_with_tables();
    assert_eq!(count(&values(&server, &format!("{SLOW_WIN} 90 60")), "win"), 0);
}

#[test]
fn a_damaged_table_is_named() {
    let (server, directory) = server_with_tables();
    let family = directory.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).find(|path| path.is_dir());
    for file in family.unwrap().read_dir().unwrap() {
        std::fs::write(file.unwrap().path(), "damaged").unwrap();
    }
    let answer = values(&server, SLOW_WIN);
    assert_eq!(count(&answer, "win"), 4, "the built-in tables still answer");
    assert!(answer["problem"].as_str().unwrap().contains("`qirkat tables build` replaces it"));
}

#[cfg(unix)]
#[test]
fn the_per_user_tables_are_used_as_soon_as_they_are_built() {
    let (server, question) = (Server::start(&[]), json!({ "game": "surakarta", "fen": "6/6/6/6/6/bw3b w" }));
    assert_eq!(count(&values(&server, SLOW_WIN), "win"), 4);
    assert_eq!(count(&server.ask("values", question.clone()), "win"), 0);
    assert!(
        build("surakarta")
            .env("HOME", server.home.path())
            .env_remove("XDG_DATA_HOME")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(count(&server.ask("values", question), "win") > 0);
}

#[test]
fn only_a_directory_that_was_given_is_warned_of_for_having_no_tables() {
    let empty = TempDir::new().unwrap();
    let warning = |server: &Server| Tab::open(server).glance(1, line("alquerque", &[])).unwrap()["warning"].take();
    let given = warning(&Server::start(&["--tables", empty.path().to_str().unwrap()]));
    assert!(given.as_str().unwrap().contains("no tables for these rules"), "{given}");
    let server = Server::start(&[]);
    std::fs::create_dir_all(server.home.path().join(".local/share/qirkat/tables")).unwrap();
    assert_eq!(warning(&server), json!(null));
}
