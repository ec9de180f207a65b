//! `tables probe` and `longest`.

use qirkat::{Position, Rules, Variant};

use super::Store;
use crate::support::data::rows;

#[test]
fn probe_shows_the_value_each_move_and_a_line_to_the_end() {
    let store = Store::built("alquerque", "-", 3);
    let report = store.stdout(&["probe", "1w1w1/2b2/5/5/5 w"]);
    let lines: Vec<&str> = report.lines().collect();
    assert_eq!(lines[..3], ["fen\t1w1w1/2b2/5/5/5 w 0 1", "value\twin in 30", "move\tb5a5\twin in 30"]);
    assert_eq!(lines[7], "move\td5d4\tdraw");
    assert_eq!(lines[8].split(' ').count(), 31, "30 plies to a sacrifice, and one to take back");
    assert_eq!(lines[9..], ["end\tWhite wins (captured)"]);
    assert!(store.stdout(&["probe", "1w1w1/2b2/5/5/5", "w", "--moves", "b5a5"]).contains("value\tloss in 29\n"));
    assert!(store.stdout(&["probe", "w4/5/5/5/5 b"]).contains("value\tloss\n"));
}

#[test]
fn probe_names_what_it_cannot_answer() {
    let store = Store::built("alquerque", "Blocked=loss", 2);
    assert!(store.stderr(&["probe"], 1).contains("has 24 men and the tables reach only 2"));
    assert!(store.stderr(&["probe", "w4/5 w"], 2).contains("error"));
    assert!(store.stderr(&["probe", "w4/5/5/5/4b w", "--moves", "a5a3"], 2).contains("a5a3"));
}

#[test]
fn probe_claims_only_what_holds_in_the_game_as_it_was_played() {
    let shuffle = "b5a5 c4c3 a5b5 c3c4 b5a5 c4c3 a5b5";
    for options in ["-", "WalledIn=true"] {
        let store = Store::empty("alquerque", options);
        let probe = |fen: &str, moves: &str| store.stdout(&["probe", fen, "--moves", moves]);
        assert!(probe("1w1w1/2b2/5/5/5 w", shuffle).contains("move\tc3c4\tdraw\n"), "{options}");
        let ended = probe("1w1w1/2b2/5/5/5 w", &format!("{shuffle} c3c4"));
        assert!(ended.ends_with("value\tdraw\nline\t\nend\tdraw (repetition)\n"), "{ended}");
        let late = probe("1w1w1/2b2/5/5/5 w 90 60", "b5a5");
        assert!(!late.contains("value\tloss"), "{late}");
    }
}

#[test]
fn longest_lists_positions_that_probe_confirms() {
    let store = Store::built("alquerque", "-", 4);
    let report = store.stdout(&["longest", "--at-least", "10"]);
    let rows: Vec<Vec<&str>> = report.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows[0][..4], ["2", "1", "win", "30"]);
    for row in rows {
        assert!(row[3].parse::<u32>().unwrap() >= 10);
        assert!(store.stdout(&["probe", row[4]]).contains(&format!("value\t{} in {}\n", row[2], row[3])));
    }
}

#[test]
fn the_kept_exact_values_are_large_positions_with_right_and_wrong_moves() {
    let rows = rows("exact-values.tsv");
    assert!(rows.len() >= 200);
    for row in rows {
        let position = Position::from_fen(Rules::new(Variant::Alquerque), &row["fen"]).unwrap();
        let men = row["fen"].split(' ').next().unwrap().matches(['w', 'b']).count();
        assert!(men >= 14 && row["men"] == men.to_string() && ["win", "draw"].contains(&&*row["value"]), "{row:?}");
        let keeping: Vec<_> = row["moves"].split(' ').map(|name| position.read_move(name).unwrap()).collect();
        assert!(keeping.len() < position.legal_moves().len(), "{row:?}");
    }
}
