//! `qirkat analyse` and `qirkat completions`.

mod fens;
mod pgn;

use std::io::{Seek, Write};
use std::process::{Command, Output};

use serde_json::Value;

use crate::support::engine::QIRKAT;

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    Command::new(QIRKAT).args(arguments.split_whitespace()).stdin(file).output().unwrap()
}

fn rows(flags: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let output = run(&format!("analyse {flags}"), input);
    assert_eq!(output.status.code(), Some(0), "{output:?}");
    String::from_utf8(output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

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
