use std::process::Command;

use super::{column, rows, run};
use crate::support::engine::{Process, QIRKAT};

#[test]
fn every_position_of_every_game_is_searched_under_its_own_rules() {
    let text = b"\xef\xbb\xbf[White \"Jose\"]\r\n\r\n1. c2c3 {Jos\xe9: not yet 1-0\r\n[%clk 1]\r\n} (1. b2c3 *\r\n) ; 0-1\r\nc4c2 *\r\n\r\n\
                 [Variant \"surakarta\"]\r\n1. a2a3";
    let found = rows("--depth 2 --main-line", text);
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

#[test]
fn games_are_told_apart_as_the_stream_arrives() {
    let text = "[Variant \"alquerque-bell\"] {note}\n[White \"A\"]\n1) c2c3 {\n[the \"old\" book]\n} ½–½\n\
                [FEN \"b4/5/5/5/4w w\"]\n\n[Event \"b\"]\n1. d3c3\n1. b2c3";
    let found = rows("--depth 1", text);
    assert_eq!(column(&found, "game_number"), "1 1 2 3 3 4 4");
    assert_eq!(column(&found, "line"), "1 1 6 8 8 10 10");
    assert_eq!(
        (found[0]["game"].as_str(), found[2]["fen"].as_str()),
        (Some("alquerque-bell"), Some("b4/5/5/5/4w w 0 1"))
    );
}

#[test]
fn the_records_of_other_programs_need_no_flag() {
    let found = rows("--depth 1", "E2-D3 E5-D4 S#");
    assert_eq!(
        (column(&found, "played").as_str(), found[0]["game"].as_str()),
        (r#""e2d3" "e5d4" null"#, Some("surakarta"))
    );
    let step =
        |mover, from, to| format!("Move=[Move:mover={mover},from={from},to={to},actions=[Move:decision=true]]\r\n");
    let trial = format!("game=C:\\lud\\Alquerque.lud\r\n{}{}", step(1, 13, 12), step(2, 18, 13));
    assert_eq!(column(&rows("--depth 1", &trial), "played"), r#""d3c3" "d4d3" null"#);
    // No search of ours is for the rules that were played, unless the user asks for the nearest.
    assert_eq!(column(&rows("--depth 1", &trial), "move"), "null null null");
    assert!(rows("--depth 1 --rule Huffing=true", &trial).iter().all(|row| row["move"].is_string()));
    for (command, code) in [("analyse", 0), ("review -", 1), ("puzzles -", 1)] {
        let output = run(command, &trial);
        let told = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), told.matches("has no huff").count()), (Some(code), 1), "{told}");
    }
}

#[test]
fn rows_carry_the_players_names() {
    let text = "[White \"Ann\"] [Black \"Bob\"] 1. c2c3 *\n[White \"?\"] [Black \"Cy\"] *";
    for found in [rows("--depth 1", text), super::json_lines("review - --json --nodes 10", text)] {
        assert_eq!([column(&found, "white"), column(&found, "black")], [r#""Ann" "Ann" null"#, r#""Bob" "Bob" "Cy""#]);
    }
}

#[test]
fn rows_carry_the_tags_that_say_something() {
    let text = "[Event \"?\"] [Date \"????.05.12\"] [Round 3] 1. c2c3 1-0";
    let tags = serde_json::json!({"Date": "????.05.12", "Round": "3", "Result": "1-0"});
    for found in [rows("--depth 1", text), super::json_lines("review - --json --nodes 10", text)] {
        assert!(found.iter().all(|row| row["tags"] == tags && row["centimen"].is_i64()), "{found:?}");
    }
}

#[test]
fn variations_are_searched_after_the_main_line() {
    let found = rows("--depth 1", "1. c2c3 (1. d3c3 (1. d2c3) b3d3) c4c2 ({none}) *");
    assert_eq!(column(&found, "variation"), "0 0 0 1 2 2 1 1");
    assert_eq!(column(&found, "ply"), "0 1 2 0 0 1 1 2");
    assert_eq!(column(&found, "played"), r#""c2c3" "c4c2" null "d3c3" "d2c3" null "b3d3" null"#);
    assert_eq!(found[7]["fen"], rows("--depth 1", "d3c3 b3d3")[0]["fen"]);
}
