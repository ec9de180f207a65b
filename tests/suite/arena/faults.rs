use serde_json::json;

use super::scratch::{Scratch, engine, eventually, loser};

/// The faulty engine loses both games of a round, so it was restarted too.
fn forfeits(settings: &str, arguments: &str, reason: &str, detail: &str) {
    let engines =
        engine("faulty", arguments) + settings + "\n[[engine]]\nname = 'sound'\ntime = '600'\noptions = { Hash = 1 }";
    let scratch = Scratch::with(format!("game = 'surakarta'\nrounds = 1\n{}\ndepth = 1", engines));
    for game in scratch.play("") {
        assert_eq!((loser(&game), &game["reason"]), ("faulty", &json!(reason)), "{game}");
        assert!(game["detail"].as_str().unwrap().contains(detail), "{game}");
    }
    assert_eq!(scratch.report("out")["forfeits"], json!({ "faulty": { reason: 2 } }));
}

/// For faults that only a timeout ends. On a loaded machine that could catch a sound engine too, so both are faulty.
fn time_out(arguments: &str, detail: &str) {
    let scratch = Scratch::with(format!("rounds = 1\nnodes = 9\n{}{}", engine("a", arguments), engine("b", arguments)));
    let games = scratch.play("--timeout 0.5 --concurrency 2");
    assert!(games.iter().all(|game| game["reason"] == "unresponsive"), "{games:?}");
    assert!(games.iter().all(|game| game["detail"].as_str().unwrap().contains(detail)), "{games:?}");
    assert_eq!(scratch.report("out")["forfeits"], json!({ "a": { "unresponsive": 1 }, "b": { "unresponsive": 1 } }));
}

#[test]
fn no_handshake() {
    time_out("fault=mute", "sent no uciok within 500 ms");
}

#[test]
fn a_hang_with_no_clock() {
    time_out("fault=hang", "within 500 ms");
}

#[test]
fn a_hang_on_a_clock() {
    forfeits("time = 0.05", "fault=hang", "time", "overran its 50 ms by over 300 ms");
}

#[test]
fn a_late_move() {
    forfeits("movetime = 10", "delay=150", "time", "overran its 10 ms by ");
}

#[test]
fn a_crash_under_any_limit() {
    for limit in ["nodes = 100", "time = 600"] {
        forfeits(limit, "fault=crash at=3", "crash", "3) after writing 'out of ideas'");
    }
}

#[test]
fn a_crash_that_leaves_a_child_holding_the_pipe() {
    forfeits("depth = 1", "fault=orphan", "crash", "3)");
}

#[test]
fn an_engines_child_is_killed_with_it() {
    let scratch = Scratch::with(format!("rounds = 1\ndepth = 1\n{}[[engine]]", engine("a", "fault=orphan holds=lock")));
    assert!(scratch.play("").iter().all(|game| game["reason"] == "crash"));
    let lock = std::fs::File::open(scratch.path("lock")).unwrap();
    eventually("the children are gone", || lock.try_lock().is_ok());
}

#[test]
fn a_flood() {
    forfeits("time = 600", "fault=flood", "unresponsive", "flooded stdout");
}

#[test]
fn an_endless_line() {
    forfeits("depth = 1", "fault=endless", "unresponsive", "a line of over 1 MiB");
}

#[test]
fn an_illegal_move() {
    forfeits("depth = 1", "fault=illegal at=2", "illegal-move", "played 'a1a1\\u{1b}[2J' in ");
}

#[test]
fn stderr_is_capped_and_costs_no_game() {
    let scratch = Scratch::with(format!("depth = 1\n{}{}", engine("../loud", "fault=noisy"), engine("b", "")));
    for rounds in ["--rounds 1", "--rounds 2"] {
        scratch.play(rounds);
        let log = scratch.read("out/logs/1----loud.stderr");
        assert!(log.len() == 1 << 20 && log.ends_with("[this log is full]\n"));
    }
    assert_eq!(scratch.report("out")["forfeits"], json!({}));
}
