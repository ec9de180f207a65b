//! `--engine` and `--ugi-engine`.

use std::process::Output;

use super::{column, rows, rows_of, run_words};
use crate::arena::scratch::mock;
use crate::support::engine::QIRKAT;

const LOST_MAN: &str = "[FEN \"5/5/2b2/5/w4 w\"] 1. a1b2 c3a1 0-1";
const THREE_POSITIONS: &str = "b2c3\nc2c3\nd2c3\n";

fn with_mock(command: &str, arguments: &str, input: &str) -> Output {
    let engine = format!("\"{}\" {arguments}", mock().display());
    run_words(command.split(' ').chain(["--jobs", "1", "--engine", &engine]), input)
}

fn with_qirkat(command: &str, input: &str) -> Output {
    run_words(command.split(' ').chain(["--ugi-engine", QIRKAT]), input)
}

#[track_caller]
fn assert_fails(output: Output, message: &str) {
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
}

#[test]
fn qirkat_as_another_engine_gives_the_rows_that_it_gives_as_itself() {
    let flags = "--depth 4 --multipv 3 --option Hash=1";
    let games = format!("[Variant \"surakarta\"] 1. a2a3 *\n[Rules \"Huffing=true\"] 1. c2c3 *\n{LOST_MAN}");
    let (own, other) = (rows(flags, &games), rows_of(with_qirkat(&format!("analyse {flags}"), &games)));
    assert_eq!((own.len(), own), (7, other));
}

#[test]
fn what_an_engine_does_not_tell_is_null() {
    let found = rows_of(with_mock("analyse", "silent", "c2c3"));
    assert_eq!(
        ["move", "pv", "score", "depth", "nodes"].map(|key| column(&found, key)).join(" "),
        r#""c4c2" ["c4c2"] null null null"#
    );
}

#[test]
fn a_line_is_kept_as_far_as_it_is_legal() {
    let found = rows_of(with_mock(
        "analyse",
        "'says=info depth 3 score mate 2 wdl 990 10 0 nodes 9 pv C4-C2 c1c3 a1a1 a3c1'",
        "c2c3",
    ));
    assert_eq!(
        ["pv", "score", "wdl", "depth", "nodes"].map(|key| column(&found, key)).join(" "),
        r#"["c4c2","c1c3"] "+M3" [990,10,0] 3 9"#
    );
}

#[test]
fn a_fault_spoils_only_its_row() {
    for (fault, cause) in [("crash", "out of ideas"), ("illegal", "illegal move")] {
        let found = rows_of(with_mock("analyse", &format!("fault={fault} at=2"), THREE_POSITIONS));
        assert_eq!(column(&found, "move"), r#""d4b2" null "b4d2""#);
        let error = found[1]["error"].as_str().unwrap();
        assert!(error.starts_with("engine 'Mock' ") && error.contains(cause), "{error}");
    }
}

#[test]
fn an_engine_that_hangs_is_not_waited_for() {
    // On a loaded machine it may be the handshake that is too late, which stderr tells.
    let output = with_mock("analyse --timeout 0.5", "fault=hang", "c2c3");
    assert!(String::from_utf8([output.stdout, output.stderr].concat()).unwrap().contains("within 500 ms"));
}

#[test]
fn an_engine_that_cannot_do_the_work_is_named() {
    assert_fails(with_mock("analyse", "fault=stillborn", "c2c3"), "no such module");
    assert_fails(with_mock("analyse --multipv 2", "", "c2c3"), "has no option 'MultiPV'");
    assert_fails(with_mock("analyse --option Level=2", "fault=stubborn", "c2c3"), "refuses its options");
    assert_fails(with_mock("analyse --game alquerque-alfonso", "", "c2c3"), "no position could be analysed");
    assert_fails(with_mock("review -", "silent", "1. c2c3 *"), "engine 'Mock' gives no score");
}

#[test]
fn another_engine_reviews_a_game_and_signs_it() {
    let found = rows_of(with_qirkat("review - --json --nodes 2000 --option Hash=1", LOST_MAN));
    assert_eq!(column(&found, "judgement"), r#""blunder" null null"#);
    let pgn = String::from_utf8(with_mock("review - --movetime 5", "", LOST_MAN).stdout).unwrap();
    assert!(pgn.contains("[Annotator \"Mock\"]"), "{pgn}");
}
