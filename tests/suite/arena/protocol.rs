//! What engines say to the arena, and what it says to them.

use serde_json::{Value, json};

use super::playing::sent_to;
use super::scratch::{RUN, Scratch, engine};

const SETTINGS: &str = "rounds = 1\ndepth = 1\nopening_plies = 0\n";

fn against_a_mock(first: &str) -> Scratch {
    Scratch::with(format!("{SETTINGS}{first}\n{}", engine("b", "")))
}

fn first_score(says: &str) -> Value {
    against_a_mock(&engine("a", &format!("'says={says}'"))).play("")[0]["scores"][0].clone()
}

#[test]
fn a_bound_leaves_the_last_exact_score() {
    assert_eq!(first_score("info score cp 12|info score mate 9 upperbound"), 12);
}

#[test]
fn a_mate_in_two_moves_is_a_win_in_three_plies() {
    assert_eq!(first_score("info score mate 2"), "+M3");
}

#[test]
fn latin_1_and_unknown_words_cost_no_game() {
    let scratch = against_a_mock(&engine("a", "sloppy fault=garbage at=2"));
    assert_eq!(scratch.play("").len(), 2);
    assert_eq!(scratch.report("out")["forfeits"], json!({}));
}

#[test]
fn a_choice_may_be_called_default() {
    assert_eq!(against_a_mock("[[engine]]\noptions = { Steps = 'default', Hash = 1 }").play("").len(), 2);
}

#[test]
fn options_are_sent_as_written_and_their_order_is_no_other_tournament() {
    let sent = |scratch: &Scratch, name: &str| {
        let log = scratch.read("out/logs/wire.log");
        let names = sent_to(&log, name, "setoption name ").into_iter().filter_map(|line| line.split(' ').nth(2));
        names.filter(|name| ["Threads", "Hash", "Seed"].contains(name)).take(3).collect::<Vec<_>>().join(" ")
    };
    let flags = "--debug --engine 'name=flag option.Seed=1 option.Threads=1 option.Hash=1'";
    let scratch = against_a_mock("[[engine]]\nname = 'file'\noptions = { Threads = 1, Hash = 1, Seed = 1 }");
    let games = scratch.play(flags);
    assert_eq!([sent(&scratch, "file"), sent(&scratch, "flag")], ["Threads Hash Seed", "Seed Threads Hash"]);
    scratch.write("t.toml", scratch.read("t.toml").replace("Threads = 1, Hash = 1", "Hash = 1, Threads = 1"));
    assert_eq!(scratch.play(flags), games);
}

#[test]
fn a_warning_in_a_search_is_shown_once() {
    let scratch = against_a_mock(&engine("a", "'says=info string warning: my book is torn|info string all is well'"));
    let stderr = scratch.arena(&format!("{RUN} --concurrency 2")).succeeds().stderr;
    assert_eq!(stderr.matches("engine 'a' says").count(), 1, "{stderr}");
    assert!(stderr.contains("warning: engine 'a' says 'warning: my book is torn'"), "{stderr}");
}

#[test]
fn a_file_that_our_engine_cannot_use_is_told_of() {
    let network = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/stored/alquerque.nn");
    for (option, path, warning) in [("TablePath", "empty", "no tables"), ("EvalFile", network, "for the 5 by 5 board")]
    {
        let scratch = against_a_mock(&format!("[[engine]]\noptions = {{ Hash = 1, {option} = '{path}' }}"));
        std::fs::create_dir(scratch.path("empty")).unwrap();
        let stderr = scratch.arena(&format!("{RUN} --game surakarta --rule QuietLimit=4")).succeeds().stderr;
        let first = stderr.lines().find(|line| line.contains("'qirkat' says")).unwrap_or_default();
        assert!(first.contains(warning) && stderr.matches("'qirkat' says").count() == 1, "{stderr}");
    }
}

#[test]
fn the_referee_enforces_the_walled_in_rule_on_an_engine_without_it() {
    let ran = against_a_mock(&engine("a", "")).arena(&format!("{RUN} --rule WalledIn=true")).succeeds();
    assert!(ran.stderr.contains("engine 'a' has no option 'WalledIn'; the referee will enforce"), "{ran:?}");
}

#[test]
fn only_our_engine_is_sent_just_the_new_moves() {
    let scratch = against_a_mock("[[engine]]\nname = 'a'\noptions = { Hash = 1 }");
    scratch.play("--debug");
    let log = scratch.read("out/logs/wire.log");
    let count = |name, command| sent_to(&log, name, command).len();
    assert_eq!([count("a", "position"), count("a", "moves"), count("b", "moves")], [2, count("a", "go") - 2, 0]);
    assert_eq!(scratch.report("out")["forfeits"], json!({}));
}
