//! Counts of lines from an independent implementation, through `go perft`.

use crate::support::data::{rows, settings};
use crate::support::engine::{Process, set_options};

/// Deeper rows run with `cargo test -- --ignored`, which CI does.
const NODE_CAP: u64 = 3_000_000;

fn check(wanted: impl Fn(u64) -> bool) {
    let rows: Vec<_> = rows("perft.tsv").into_iter().filter(|row| wanted(row["nodes"].parse().unwrap())).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let options = set_options(&settings(&row["game"], &row["options"]));
        let command = format!("{options}position fen {}\ngo perft {}", row["fen"], row["depth"]);
        let mut lines = Process::engine().ask(&command, "Nodes searched");
        assert_eq!(lines.pop().unwrap(), format!("Nodes searched: {}", row["nodes"]), "{row:?}");
        let divided: u64 = lines.iter().map(|line| line.split_once(": ").unwrap().1.parse::<u64>().unwrap()).sum();
        assert_eq!(divided.to_string(), row["nodes"], "{row:?}");
    }
}

#[test]
fn shallow_counts_match() {
    check(|nodes| nodes <= NODE_CAP);
}

#[test]
#[ignore = "it counts 1.6 billion lines"]
fn deep_counts_match() {
    check(|nodes| nodes > NODE_CAP);
}
