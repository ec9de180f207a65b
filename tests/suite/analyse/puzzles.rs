//! `qirkat puzzles`, and the puzzles that the page ships.

use std::collections::HashSet;
use std::fs;

use qirkat::{Game, Position, Rules};
use serde_json::Value;

use super::{SMALL_TABLES, json_lines, run};

/// Panics unless the solution and each of its other endings are legal.
fn check(puzzle: &Value) {
    let rules = Rules::new(puzzle["game"].as_str().unwrap().parse().unwrap());
    let mut game = Game::from_position(Position::from_fen(rules, puzzle["fen"].as_str().unwrap()).unwrap());
    let names = |key: &str| puzzle[key].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    assert!(game.position().legal_moves().len() > 1 && names("solution").len() % 2 == 1, "{puzzle}");
    assert!(puzzle["version"] == 1 && (-1..=20).contains(&puzzle["level"].as_i64().unwrap()), "{puzzle}");
    for name in names("solution") {
        game.play_text(name).unwrap();
    }
    for name in names("alternatives") {
        game.undo();
        game.play_text(name).unwrap();
    }
}

#[test]
fn self_play_gives_the_same_puzzles_for_the_same_seed() {
    let find = |flags| json_lines(&format!("puzzles --count 2 --nodes 10000 {flags}"), "");
    let found = find("--seed 1 -j 1");
    found.iter().for_each(check);
    assert_eq!((found.len(), &find("--seed 1 -j 2")), (2, &found));
    assert_ne!(find("--seed 2"), found);
}

#[test]
fn in_a_file_it_finds_the_position_that_only_one_move_wins_by_the_tables() {
    let fens = ["1w1w1/2b2/5/5/5 w", "b4/5/1b1w1/w4/5 w", "5/5/2b2/5/w4 w", "b4/1w3/3b1/4w/5 w", "5/5/1w3/5/b1w2 w"];
    let only_win = |fen: &str| {
        let probed = run(&format!("tables probe --game alquerque --dir tests/release/stored/tables {fen}"), "").stdout;
        let probed = String::from_utf8(probed).unwrap();
        let wins = Vec::from_iter(probed.lines().filter_map(|line| line.strip_prefix("move\t")?.split_once("\twin")));
        (wins.len() == 1).then(|| (format!("{fen} 0 1"), wins[0].0.to_owned()))
    };
    let games: String = fens.iter().map(|fen| format!("[FEN \"{fen}\"] *\n")).collect();
    let found = json_lines(&format!("puzzles - --nodes 10000 {SMALL_TABLES}"), games);
    found.iter().for_each(check);
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let firsts = Vec::from_iter(found.iter().map(|puzzle| (text(&puzzle["fen"]), text(&puzzle["solution"][0]))));
    assert_eq!(firsts, Vec::from_iter(fens.into_iter().filter_map(only_win)));
    assert!((1..fens.len()).contains(&firsts.len()));
}

/// At this length b2b6 seems to be the only win, but f1e2 wins too.
#[test]
fn a_second_win_that_only_a_long_search_sees_spoils_a_puzzle() {
    let found = json_lines("puzzles - --nodes 10000", "[FEN \"1bb2b/b1b3/5b/w1w1b1/1ww2w/4ww w 2 14\"] *");
    assert!(found.is_empty(), "{found:?}");
}

#[test]
fn each_board_ships_a_hundred_different_legal_puzzles_of_many_levels() {
    for game in ["alquerque", "surakarta"] {
        let text = fs::read_to_string(format!("src/web/page/puzzles/{game}.jsonl")).unwrap();
        let puzzles: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        puzzles.iter().for_each(check);
        assert!(!text.contains("b1b3/bbw1b1/1bbb1b/2ww2/2w1w1/1wwww1"), "both a5a4 and e5c5 win there");
        let different = |key: &str| puzzles.iter().map(|puzzle| puzzle[key].to_string()).collect::<HashSet<_>>().len();
        assert!(different("fen") == puzzles.len() && puzzles.len() >= 100 && different("level") >= 10, "{game}");
    }
}
