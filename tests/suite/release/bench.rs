//! The node count of `bench`, which tells whether a change altered the search.

use std::process::Command;

use crate::support::data::rows;
use crate::support::engine::QIRKAT;

/// `.ci/bench` checks the other row of the table, which takes longer.
#[test]
fn the_search_is_unchanged() {
    let pinned = &rows("bench.tsv")[0];
    let output = Command::new(QIRKAT).arg("bench").args(pinned["arguments"].split(' ')).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.lines().last().unwrap().split_once(" nodes ").unwrap().0, pinned["nodes"], "{output}");
}
