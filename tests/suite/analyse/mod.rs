//! `qirkat analyse`, `review`, `puzzles` and `completions`.

mod fens;
mod files;
mod other_engines;
mod pgn;
mod puzzles;
mod review;

use std::io::{Seek, Write};
use std::process::{Command, Output};

use serde_json::Value;

use crate::support::engine::QIRKAT;

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    run_words(arguments.split_whitespace(), input)
}

fn run_words<'a>(words: impl IntoIterator<Item = &'a str>, input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    // The tables of whoever runs the tests stay out of them.
    let home = tempfile::tempdir().unwrap();
    let homes = ["HOME", "XDG_DATA_HOME"].map(|name| (name, home.path()));
    Command::new(QIRKAT).args(words).envs(homes).stdin(file).output().unwrap()
}

fn rows(flags: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    json_lines(&format!("analyse {flags}"), input)
}

fn json_lines(arguments: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    rows_of(run(arguments, input))
}

fn rows_of(output: Output) -> Vec<Value> {
    assert_eq!(output.status.code(), Some(0), "{output:?}");
    String::from_utf8(output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Tests run in the package's folder. These are of up to four men in alquerque and three in Surakarta.
const SMALL_TABLES: &str = "--tables tests/release/stored/tables";

/// The values of one key as JSON, with spaces between.
fn column(rows: &[Value], key: &str) -> String {
    rows.iter().map(|row| row[key].to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_shell_gets_completions_with_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = String::from_utf8(run(&format!("completions {shell}"), "").stdout).unwrap();
        assert!(script.contains("analyse") && script.contains("multipv"), "{shell}");
    }
    assert_eq!(run("completions csh", "").status.code(), Some(2));
}
