//! Engines that are not ours, as shell scripts.

use serde_json::json;

use super::engines::Tab;
use super::server::{Server, line};

/// A server whose first engine has no options, and answers `go` by running `search`.
fn server_with(search: &str) -> Server {
    let script = format!(
        r#"while read -r command; do case $command in
             uci) echo id name Other; echo uciok;; isready) echo readyok;; go*) {search};;
           esac; done"#
    );
    Server::start(&["--engine", &shlex::try_join(["sh", "-c", &script]).unwrap()])
}

#[test]
fn an_engine_with_no_levels_is_held_to_a_depth() {
    let server = server_with(r#"case $command in *"depth 4") echo bestmove c2c3;; *) echo bestmove B2-C3;; esac"#);
    let mut tab = Tab::open(&server);
    for (level, best) in [(3, "c2c3"), (20, "b2c3")] {
        tab.order(level, line("alquerque", &[]), json!({ "play": { "level": level } }));
        assert_eq!(tab.await_end(level).unwrap()["best"], best);
    }
}

#[test]
fn only_legal_moves_reach_the_page() {
    let server = server_with("echo info score cp 7 pv c2c3 '<b>' c4c2; echo bestmove a1e5");
    let report = Tab::open(&server).glance(1, line("alquerque", &[])).unwrap();
    assert_eq!((&report["lines"], &report["best"]), (&json!([{ "score": 7, "moves": ["c2c3"] }]), &json!(null)));
    assert!(report["failure"]["message"].as_str().unwrap().starts_with("Other chose an illegal move 'a1e5'"));
}

#[test]
fn rules_that_an_engine_lacks_are_named() {
    let server = server_with("echo bestmove c2c3");
    let report = Tab::open(&server).glance(1, json!({ "game": "alquerque", "rules": { "Huffing": "true" } })).unwrap();
    let message = "Other cannot play by these rules: it has no option 'Huffing'";
    assert_eq!(report["failure"], json!({ "message": message, "restarts": false }));
}

#[test]
fn a_bound_is_no_score_and_a_mate_is_counted_in_plies() {
    let black_to_move = || line("alquerque", &["c2c3"]);
    for (said, for_white) in [
        ("score cp 12 pv c4c2; echo info score mate 9 upperbound pv c4c2", json!(-12)),
        ("score mate 2 pv c4c2", json!("-M3")),
        ("score mate -2 pv c4c2", json!("+M4")),
        ("nodes 9 string old score cp 900", json!(null)),
    ] {
        let server = server_with(&format!("echo info {said}; echo bestmove c4c2"));
        assert_eq!(Tab::open(&server).glance(1, black_to_move()).unwrap()["lines"][0]["score"], for_white, "{said}");
    }
}

#[test]
fn contempt_is_for_play_alone_and_the_childs_level_is_not_left_on() {
    let script = r#"while read -r command; do case $command in
        uci) echo option name Contempt type spin default 24 min 0 max 100; echo option name Beginner type check
             echo option name Skill Level type spin min 0 max 20; echo uciok;;
        isready) echo readyok;;
        *Contempt*) contempt=${command##* };; *Skill*) level=${command##* };; *Beginner*) child=${command##* };;
        go*) echo info string warning: $contempt $level $child; echo bestmove c2c3;;
    esac; done"#;
    let server = Server::start(&["--engine", &shlex::try_join(["sh", "-c", script]).unwrap()]);
    let mut tab = Tab::open(&server);
    let play = |level: i32| json!({ "play": { "level": level } });
    for (id, task, told) in [(1, play(-1), "24 0 true"), (2, json!("hint"), "0 20 false"), (3, play(3), "24 3 false")] {
        tab.order(id, line("alquerque", &[]), task);
        let report = tab.await_end(id).unwrap();
        assert!(report["warning"].as_str().unwrap().contains(told), "{report}");
    }
}
