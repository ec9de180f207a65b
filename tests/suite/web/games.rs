//! Positions, rules and PGN.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::server::{QIRKAT, Server, line};

fn engines_state(commands: &str) -> Value {
    let mut engine = Command::new(QIRKAT).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(engine.stdin.take().unwrap(), "{commands}\nquery state").unwrap();
    let output = engine.wait_with_output().unwrap().stdout;
    serde_json::from_slice(output.strip_prefix(b"response ").unwrap()).unwrap()
}

#[test]
fn the_state_is_that_of_query_state() {
    let server = Server::start(&[]);
    let state_of = |line| {
        let mut state = server.ask("state", line);
        state.as_object_mut().unwrap().remove("entry");
        state
    };
    let huffing = json!({ "game": "alquerque-bell", "rules": { "Huffing": "true" }, "moves": ["c2c3", "b4b3"] });
    assert!(server.refusal("state", huffing).contains("b3 is occupied"));
    let huffing = json!({ "game": "alquerque", "rules": { "Huffing": "true" }, "moves": ["c2c3"] });
    let told = "setoption name Huffing value true\nposition startpos moves c2c3";
    assert_eq!(state_of(huffing), engines_state(told));
    let loops = json!({ "game": "surakarta", "fen": "6/6/6/b5/6/2w3 w" });
    let told = "setoption name Game value surakarta\nposition fen 6/6/6/b5/6/2w3 w";
    assert_eq!(state_of(loops), engines_state(told));
}

#[test]
fn the_board_is_given_each_leg_of_a_turn() {
    let server = Server::start(&[]);
    let leg = |from: &str, to: &str, taken: &str, whole: Value, next: Value| json!([{ "from": from, "to": to, "taken": taken, "move": whole, "next": next }]);
    let second_jump = leg("c3", "e5", "d4", json!("a1c3e5"), json!([]));
    let chain = server.ask("state", json!({ "game": "alquerque", "fen": "b4/3b1/5/1b3/w4 w" }));
    assert_eq!(chain["entry"], leg("a1", "c3", "b2", json!(null), second_jump));
    let slide = server.ask("state", json!({ "game": "surakarta", "fen": "6/6/6/b5/6/2w3 w" }));
    assert!(slide["entry"].as_array().unwrap().contains(&leg("c1", "a3", "a3", json!("c1a3"), json!([]))[0]));
}

#[test]
fn a_pass_keeps_the_barred_steps_and_leaves_nothing_to_huff() {
    let line =
        json!({ "game": "alquerque-alfonso", "rules": { "Huffing": "true" }, "fen": "1b3/5/2b2/1w3/5 w 4 9 b5a5,xc3" });
    assert_eq!(Server::start(&[]).ask("pass", line)["fen"], "1b3/5/2b2/1w3/5 b 0 1 b5a5");
}

#[test]
fn a_bad_game_position_or_move_is_explained() {
    let server = Server::start(&[]);
    assert!(server.refusal("state", line("chess", &[])).contains("expected one of alquerque"));
    assert!(server.refusal("state", json!({ "game": "surakarta", "fen": "5/5/5/5/w4 w" })).contains("has 5 ranks"));
    let refusal = |fen: &str, name: &str| {
        let response = server.post("state", &json!({ "game": "alquerque", "fen": fen, "moves": [name] }).to_string());
        serde_json::from_str::<Value>(&response.body).unwrap()["refusal"].clone()
    };
    assert_eq!(refusal("5/5/5/1b3/w4 w", "a1b1"), "a capture is compulsory");
    // This jump could go on to take two men, but the chain by a3 takes three.
    assert_eq!(refusal("1b3/b1b2/5/b3b/wb3 w", "a1c1"), "the capture that takes the most men is compulsory");
}

#[test]
fn every_choice_in_the_catalogue_is_accepted_and_changes_the_rulebook() {
    let (server, mut tried) = (Server::start(&[]), 0);
    for game in server.ask("site", json!(null))["games"].as_array().unwrap() {
        let rulebook = |rules: Value| server.ask("rules", json!({ "game": game["name"], "rules": rules }));
        let usual = rulebook(json!({}));
        for option in game["options"].as_array().unwrap() {
            let words = option["choices"].as_array().unwrap().iter().map(|choice| choice[0].clone());
            let numbers = option["range"].as_array().into_iter().flatten().map(|end| json!(end.to_string()));
            for value in words.chain(numbers) {
                let changed = rulebook(json!({ option["name"].as_str().unwrap(): value }));
                assert_eq!(changed == usual, value == option["own"], "{} {value}", option["name"]);
                tried += 1;
            }
        }
    }
    assert!(tried > 60);
}

#[test]
fn pgn_comes_back_as_it_went_out() {
    let server = Server::start(&[]);
    let played = json!({
        "game": "surakarta", "rules": { "QuietLimit": "9" }, "fen": "5b/6/6/b5/6/2w3 b 0 7", "moves": ["f6f5", "c1a3"]
    });
    let game = json!({
        "line": played, "tags": [["White", "<b>\"A\"</b>"]], "comments": ["", "<i>é</i>"], "result": "0-1"
    });
    let text = server.ask("write-pgn", game.clone());
    let read = server.ask("read-pgn", json!({ "text": text, "line": line("alquerque", &[]) }));
    assert_eq!(read, json!({ "games": [game], "errors": [] }));
}

#[test]
fn a_bad_game_in_a_pgn_spoils_no_other() {
    let server = Server::start(&[]);
    let pasted = |text: &str| json!({ "text": text, "line": line("alquerque", &[]) });
    let read = server.ask("read-pgn", pasted("\u{feff}1. a1a5 *\r\n\r\n1. c2c3 *\r\n"));
    assert_eq!(read["games"][0]["line"]["moves"], json!(["c2c3"]));
    assert!(read["errors"][0].as_str().unwrap().starts_with("line 1: illegal move 'a1a5'"));
    assert_eq!(server.refusal("read-pgn", pasted(" \n")), "there is no game in this text");
    assert_eq!(server.refusal("read-pgn", pasted(&"* ".repeat(5001))), "there are over 5000 games");
}

#[test]
fn the_records_of_other_programs_open_on_their_own_board() {
    let server = Server::start(&[]);
    let trial = "game=Surakarta.lud\nMove=[Move:mover=1,from=10,to=15,actions=[Move:decision=true]]\nwinner=1";
    for text in ["E2-D3 R#", trial] {
        let read = server.ask("read-pgn", json!({ "text": text, "line": line("alquerque", &[]) }));
        let game = &read["games"][0];
        assert_eq!((&game["line"]["game"], &game["line"]["moves"]), (&json!("surakarta"), &json!(["e2d3"])), "{read}");
        assert_eq!(game["result"], "1-0");
    }
}
