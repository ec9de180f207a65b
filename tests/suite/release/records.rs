//! PGN, the rows of `analyse`, and `query state`.

use serde_json::Value;

use super::json::{assert_keeps, assert_keeps_rows, json_lines};
use super::stored::{Stored, released};

#[test]
fn analyse_reads_the_same_positions_and_keeps_its_keys() {
    let stored = Stored::copy();
    for (input, rows) in [
        ("positions.txt --depth 2 --multipv 2", "positions.jsonl"),
        ("terminal.pgn --depth 1", "terminal.jsonl"),
        ("browser.pgn --depth 1", "browser.jsonl"),
    ] {
        assert_keeps_rows(&stored.run(&format!("analyse {input}")), &released(rows));
    }
}

#[test]
fn the_pgn_of_a_tournament_holds_its_games() {
    let stored = Stored::copy();
    for name in ["match", "gauntlet"] {
        let rows = json_lines(&stored.run(&format!("analyse {name}/games.pgn --depth 1")));
        let read: Vec<&[Value]> = rows.chunk_by(|row, next| row["game_number"] == next["game_number"]).collect();
        let games = json_lines(&released(&format!("{name}/games.jsonl")));
        assert_eq!(read.len(), games.len());
        for (rows, game) in read.iter().zip(&games) {
            let (end, played) = rows.split_last().unwrap();
            assert_eq!((&rows[0]["game"], &rows[0]["fen"]), (&game["game"], &game["start_fen"]));
            assert_eq!(played.iter().map(|row| row["played"].clone()).collect::<Value>(), game["moves"]);
            if game["reason"] != "adjudicated" {
                assert_eq!((&end["result"], &end["reason"]), (&game["result"], &game["reason"]));
            }
        }
    }
}

#[test]
fn a_saved_game_goes_on_in_the_terminal() {
    let stored = Stored::copy();
    let typed = "help\nmoves\nhint\nc1c3\nundo\nsave again.pgn\nnew\nquit\n";
    let shown = stored.run_with_input("play --load terminal.pgn --side both --movetime 10", typed);
    assert!(shown.contains("Legal moves: c1c3") && shown.contains("Try c1c3"), "{shown}");
    assert_keeps_rows(&stored.run("analyse again.pgn --depth 1"), &released("terminal.jsonl"));
    assert!(stored.read("again.pgn").contains("QuietLimit=40"));
}

#[test]
fn query_state_keeps_its_keys_and_values() {
    let stored = Stored::copy();
    for (file, game, position) in [
        ("state-surakarta.json", "surakarta", "position fen 6/1b1b1b/2b3/3w2/w2w2/2w3 b moves b5b4"),
        ("state-bell.json", "alquerque-bell", "setoption name Huffing value true\nposition startpos moves d3c3 d4d3"),
    ] {
        let reply = stored.ask_engine(&format!("setoption name Game value {game}\n{position}\nquery state\n"));
        assert_keeps(reply.strip_prefix("response ").unwrap(), &released(file));
    }
}
