use serde_json::json;

use super::playing::sent_to;
use super::scratch::{RUN, Scratch, engine, essence, loser};

const SETTINGS: &str = "game = 'surakarta'\nrules = { QuietLimit = 8 }\nrounds = 2\ntime = 600\n";

fn against(ponderer: &str, opponent: &str) -> Scratch {
    Scratch::with(format!("{SETTINGS}{}ponder = true\n{}", engine("a", ponderer), engine("b", opponent)))
}

#[test]
fn a_right_guess_is_a_hit_a_wrong_one_is_stopped_and_neither_changes_a_game() {
    for (opponent, usual, rare) in [("ponders seed=1", "ponderhit", "stop"), ("ponders seed=2", "stop", "ponderhit")] {
        let scratch = against("ponders seed=1", opponent);
        let games = scratch.play("--debug");
        let log = scratch.read("out/logs/wire.log");
        let count = |name, command| sent_to(&log, name, command).len();
        assert!(count("a", usual) > count("a", rare));
        assert_eq!(count("a", "go ponder wtime"), count("a", "ponderhit") + count("a", "stop"));
        assert_eq!(count("b", "go ponder"), 0);
        assert_eq!(essence(&games), essence(&against("seed=1", opponent).play("")));
    }
}

#[test]
fn a_move_that_comes_too_early_costs_nothing() {
    let games = against("ponders=early seed=1", "seed=2").play("");
    assert_eq!(essence(&games), essence(&against("seed=1", "seed=2").play("")));
}

#[test]
fn a_crash_in_the_opponents_time_is_the_ponderers_forfeit() {
    for game in against("ponders=crash", "").play("--rounds 1") {
        assert_eq!((loser(&game), &game["reason"]), ("a", &json!("crash")));
        assert!(game["detail"].as_str().unwrap().contains("lost in thought"));
    }
}

#[test]
fn our_engine_is_told_to_ponder() {
    let scratch = Scratch::with(format!("{SETTINGS}depth = 3\n[[engine]]\nname = 'a'\noptions = {{ Hash = 1 }}"));
    let flags = "--ponder --debug --rounds 1 --engine 'name=b ponder=false option.Hash=1'";
    assert_eq!(scratch.arena(&format!("{RUN} --json {flags}")).json()["forfeits"], json!({}));
    let log = scratch.read("out/logs/wire.log");
    for command in ["setoption name Ponder value true", "go ponder", "ponderhit"] {
        assert!(!sent_to(&log, "a", command).is_empty() && sent_to(&log, "b", command).is_empty(), "{command}");
    }
    scratch.arena(&format!("{RUN} --engine 'name=b option.Hash=1'")).fails(1, "for engine 'a', ponder was true");
}

#[test]
fn a_timed_run_that_needs_more_cores_than_there_are_says_so() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let scratch = Scratch::with(format!(
        "rounds = 1\nconcurrency = {cores}\nrules = {{ QuietLimit = 2 }}\n{}",
        super::scratch::two()
    ));
    for (flags, is_warned) in [("--time 600 --ponder", true), ("--time 600", false), ("--depth 1 --ponder", false)] {
        let ran = scratch.arena(&format!("run t.toml {flags} --out 'for {flags}'")).succeeds();
        assert_eq!(ran.stderr.contains(&format!("needs {} cores", 2 * cores)), is_warned, "{ran:?}");
    }
}
