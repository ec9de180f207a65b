//! `qirkat book`, and the engine's use of books.

mod building;
mod playing;
mod strategy;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::engine::{QIRKAT, replies};

/// Two games that begin with mirror images, and a line that is marked as bad.
const GAMES: &str = "[Variant \"surakarta\"]\n1. b2b3 e5e4 (1... b5b4?? 2. a2a3) 2. c2c3 1-0\n\n\
    [Variant \"surakarta\"]\n1. e2e3 b5b4 1/2-1/2\n\n\
    [Variant \"surakarta\"]\n1. a2a3 (1. c2c3? c5c4) a5a4 0-1\n";

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `my.book`, made from this PGN.
    fn with_book(pgn: &str) -> Self {
        let desk = Self::new();
        desk.write("games.pgn", pgn);
        desk.succeed("book build games.pgn --out my.book");
        desk
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// In `arguments`, `_` stands for a space within a word.
    fn run(&self, arguments: &str) -> Output {
        let words = arguments.split_whitespace().map(|word| word.replace('_', " "));
        Command::new(QIRKAT).args(words).current_dir(&self.0).output().unwrap()
    }

    fn succeed(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn fail(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// These keys of each move that `book show` lists.
    fn show(&self, arguments: &str, keys: &str) -> Vec<String> {
        let listing: Value = serde_json::from_str(&self.succeed(&format!("book show --json {arguments}"))).unwrap();
        let cell = |row: &Value, key: &str| row[key].to_string().replace('"', "");
        let row = |row: &Value| keys.split(' ').map(|key| cell(row, key)).collect::<Vec<_>>().join(" ");
        listing["moves"].as_array().unwrap().iter().map(row).collect()
    }

    /// What an engine with `my.book` says to these commands.
    fn engine(&self, game: &str, commands: &str) -> Vec<String> {
        let book = self.path("my.book");
        replies(format!("setoption name BookFile value {book}\nsetoption name Game value {game}\n{commands}\n"))
    }
}
