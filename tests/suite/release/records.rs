//! PGN, the rows of `analyse`, and `query state`.

use qirkat::{Position, RuleOptions};
use serde_json::Value;

use super::json::{assert_keeps, assert_keeps_rows, json_lines};
use super::stored::{FIRST, SECOND};

#[test]
fn analyse_reads_the_same_positions_and_keeps_its_keys() {
    let stored = FIRST.copy();
    for (input, rows) in [
        ("positions.txt --depth 2 --multipv 2", "positions.jsonl"),
        ("terminal.pgn --depth 1", "terminal.jsonl"),
        ("browser.pgn --depth 1", "browser.jsonl"),
    ] {
        assert_keeps_rows(&stored.run(&format!("analyse {input}")), &FIRST.stored(rows));
    }
}

#[test]
fn the_pgn_of_a_tournament_holds_its_games() {
    let stored = FIRST.copy();
    for name in ["match", "gauntlet"] {
        let rows = json_lines(&stored.run(&format!("analyse {name}/games.pgn --depth 1")));
        let read: Vec<&[Value]> = rows.chunk_by(|row, next| row["game_number"] == next["game_number"]).collect();
        let games = json_lines(&FIRST.stored(&format!("{name}/games.jsonl")));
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
    let stored = FIRST.copy();
    let typed = "help\nmoves\nhint\nc1c3\nundo\nsave again.pgn\nnew\nquit\n";
    let shown = stored.run_with_input("play --load terminal.pgn --side both --movetime 10", typed);
    assert!(shown.contains("Legal moves: c1c3") && shown.contains("Try c1c3"), "{shown}");
    assert_keeps_rows(&stored.run("analyse again.pgn --depth 1"), &FIRST.stored("terminal.jsonl"));
    assert!(stored.read("again.pgn").contains("QuietLimit=40"));
}

#[test]
fn query_state_keeps_its_keys_and_values() {
    let stored = FIRST.copy();
    for (file, game, position) in [
        ("state-surakarta.json", "surakarta", "position fen 6/1b1b1b/2b3/3w2/w2w2/2w3 b moves b5b4"),
        ("state-bell.json", "alquerque-bell", "setoption name Huffing value true\nposition startpos moves d3c3 d4d3"),
    ] {
        let reply = stored.ask_engine(&format!("setoption name Game value {game}\n{position}\nquery state\n"));
        assert_keeps(reply.strip_prefix("response ").unwrap(), &FIRST.stored(file));
    }
}

#[test]
fn a_game_goes_on_in_the_terminal_with_its_clocks_and_its_opponent() {
    let stored = SECOND.copy();
    let shown = stored.run_with_input("play --load clocks.pgn", "history\nclock\nc1c3\nquit\n");
    assert!(
        ["1. c2c3 c4c2", "Black 0:14:00.0", "Qirkat plays a3c1"].iter().all(|part| shown.contains(part)),
        "{shown}"
    );
    let (saved, released) = (stored.read("clocks.pgn"), SECOND.stored("clocks.pgn"));
    for tag in released.lines().filter(|line| line.starts_with('[') && !line.contains("Clock ")) {
        assert!(saved.contains(tag.trim_end_matches("\"]")), "{tag} is gone from {saved}");
    }
    assert!(saved.contains("c1c3") && saved.contains("[WhiteClock \"0:1"), "{saved}");
    assert!(stored.run("play --load flagged.pgn").contains("0-1: White loses on time."));
}

#[test]
fn a_reviewed_game_is_read_and_its_rows_keep_their_keys() {
    let rows = json_lines(&SECOND.copy().run("review reviewed.pgn --nodes 200 --jobs 1 --json"));
    let released = json_lines(&SECOND.stored("review.jsonl"));
    assert_eq!(rows.len(), released.len());
    for (row, was) in rows.iter().zip(&released) {
        assert!(was.as_object().unwrap().keys().all(|key| row.get(key).is_some()), "{was} is now {row}");
        assert!(["version", "fen", "played", "white", "black"].iter().all(|key| row[key] == was[key]), "{row}");
    }
}

#[test]
fn puzzles_still_play_and_new_ones_keep_their_keys() {
    let (stored, released) = (SECOND.copy(), json_lines(&SECOND.stored("puzzles.jsonl")));
    for puzzle in &released {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let mut options = RuleOptions::new(text(&puzzle["game"]).parse().unwrap());
        puzzle["rules"].as_object().unwrap().iter().for_each(|(name, value)| options.set(name, &text(value)).unwrap());
        let position = Position::from_fen(options.rules(), &text(&puzzle["fen"])).unwrap();
        assert!(position.read_move(&text(&puzzle["solution"][0])).is_ok(), "{puzzle}");
    }
    let found = json_lines(&stored.run("puzzles --count 1 --seed 7 --nodes 10000 --jobs 1"));
    for (key, was) in released[0].as_object().unwrap() {
        assert_eq!(std::mem::discriminant(&found[0][key]), std::mem::discriminant(was), "{key}");
    }
}
