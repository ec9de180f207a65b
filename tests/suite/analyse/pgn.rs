use std::process::Command;

use super::{column, rows};
use crate::support::engine::{Process, QIRKAT};

#[test]
fn every_position_of_every_game_is_searched_under_its_own_rules() {
    let text = b"\xef\xbb\xbf[White \"Jos\xe9\"]\r\n\r\n1. c2c3 {not yet 1-0\r\n[%clk 1]\r\n} (1. b2c3 *\r\n) ; 0-1\r\nc4c2 *\r\n\r\n\
                 [Variant \"surakarta\"]\r\n1. a2a3";
    let found = rows("--depth 2", text);
    assert_eq!(column(&found, "played"), r#""c2c3" "c4c2" null "a2a3" null"#);
    assert_eq!(column(&found, "game_number"), "1 1 1 2 2");
    assert_eq!(column(&found, "ply"), "0 1 2 0 1");
    assert_eq!(column(&found, "line"), "1 1 1 9 9");
    assert_eq!((found[1]["move"].as_str(), found[4]["game"].as_str()), (Some("c4c2"), Some("surakarta")));
}

#[test]
fn a_bad_game_spoils_only_itself() {
    let long = "{padding}\n".repeat(120_000);
    let text = format!("1. c2c3\nc4c3 *\n[Round \"2\"]\n1. c2c3 {{open\n[Round \"3\"]\n{long}[Round \"4\"]\n1. d2c3 *");
    let found = rows("--depth 1", text);
    assert_eq!(column(&found, "line"), "2 4 5 120006 120006");
    assert_eq!(column(&found, "game_number"), "null null null 4 4");
    for (row, cause) in found.iter().zip(["c4c3", "never closed", "1 MiB"]) {
        assert!(row["error"].as_str().unwrap().contains(cause), "{row}");
    }
}

#[test]
fn a_game_is_searched_as_soon_as_it_has_its_result() {
    let mut analyser = Process::start(Command::new(QIRKAT).args(["analyse", "--depth", "1", "--format", "pgn"]));
    assert!(analyser.ask("c2c3 1-0", "{")[0].contains(r#""played":"c2c3""#));
    assert_eq!(analyser.finish().len(), 1);
}
