//! `qirkat play`, with typed input.

use std::process::Command;

use crate::support::engine::{Process, QIRKAT};

fn play(flags: &[&str], typed: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(QIRKAT);
    command.args(["play", "--movetime", "5"]).args(flags).env("HOME", home.path()).env("XDG_DATA_HOME", home.path());
    let mut game = Process::start(&mut command);
    game.send(typed);
    game.finish().join("\n")
}

#[test]
fn the_engine_answers_and_undo_takes_back_both_moves() {
    let screen = play(&[], "C2 - C3\nundo\nundo\nmoves");
    assert!(screen.contains("Qirkat plays c4c2, taking c3."), "{screen}");
    assert!(screen.contains("You have no move to take back.") && screen.contains("Legal moves: b2c3 c2c3 d2c3 d3c3"));
}

#[test]
fn a_wrong_move_gets_its_reason_and_the_legal_ones() {
    let screen = play(&["--side", "both"], "c2c3\n\u{1b}[2J\nb4c4\nhint");
    assert!(screen.contains("illegal move 'b4c4': c4 is occupied\nLegal moves: c4c2"), "{screen}");
    assert!(screen.contains("Try c4c2.") && !screen.contains('\u{1b}'));
}

#[test]
fn a_finished_game_says_so() {
    let screen = play(&["--fen", "5/5/5/1b3/w4 w"], "a1c3\nc3c4");
    assert!(screen.contains("1-0: White wins by taking every man.") && screen.contains("The game is over."));
}

#[test]
fn a_saved_game_loads_under_its_rules_and_no_other_file_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my game.pgn");
    let name = file.to_str().unwrap();
    let first = play(&["--game", "surakarta", "--side", "both"], &format!("b2b3\nsave {name}\ne5e4\nsave \"{name}\""));
    assert_eq!(first.matches("Saved.").count(), 2);
    let saved = std::fs::read_to_string(&file).unwrap();
    let second = play(&["--load", name], &format!("moves\nsave {name}"));
    assert!(second.contains("b3b4") && second.contains("is there already"), "{second}");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), saved);
}
