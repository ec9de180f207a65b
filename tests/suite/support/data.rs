//! The reference tables in `tests/data`.

use std::collections::HashMap;

use qirkat::{RuleOptions, Rules};

pub type Row = HashMap<String, String>;

pub fn rows(file: &str) -> Vec<Row> {
    let text = std::fs::read_to_string(format!("{}/tests/data/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>());
    let header = lines.next().unwrap();
    let rows: Vec<Row> = lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect();
    assert!(!rows.is_empty(), "{file} has no rows");
    rows
}

/// The items of a cell, where `-` is none.
pub fn items(cell: &str, separator: char) -> Vec<&str> {
    cell.split(separator).filter(|&item| item != "-").collect()
}

/// `options` is `-` or a list like `Huffing=true,Steps=any`.
pub fn settings<'a>(game: &'a str, options: &'a str) -> Vec<(&'a str, &'a str)> {
    let changes = items(options, ',').into_iter().map(|option| option.split_once('=').unwrap());
    [("Game", game)].into_iter().chain(changes).collect()
}

pub fn rules(game: &str, options: &str) -> Rules {
    let mut chosen = RuleOptions::default();
    for (name, value) in settings(game, options) {
        chosen.set(name, value).unwrap();
    }
    chosen.rules()
}
