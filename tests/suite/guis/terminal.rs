//! `qirkat play`, with typed input.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::engine::{Process, QIRKAT};

pub(super) fn play(flags: &[&str], typed: &str) -> String {
    play_at(tempfile::tempdir().unwrap().path(), flags, typed)
}

/// `home` is the working directory too.
pub(super) fn command(home: &Path, flags: &[&str]) -> Command {
    let mut command = Command::new(QIRKAT);
    command.args(["play", "--movetime", "5"]).args(flags);
    command.current_dir(home).envs(["HOME", "USERPROFILE", "XDG_DATA_HOME"].map(|name| (name, home)));
    command
}

pub(super) fn play_at(home: &Path, flags: &[&str], typed: &str) -> String {
    let mut game = Process::start(&mut command(home, flags));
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
    let saved = fs::read_to_string(&file).unwrap();
    let others = [saved.repeat(2), saved.replace("e5e4", "e5e4 {mine}"), saved.replace("Player", "Ann")];
    for text in others {
        fs::write(&file, &text).unwrap();
        let second = play(&["--load", name], &format!("moves\nsave {name}"));
        assert!(second.contains("b3b4") && second.contains("is there already"), "{second}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_saved_game_goes_on_against_the_same_opponent_and_in_the_same_file() {
    let home = tempfile::tempdir().unwrap();
    let (home, saved) = (home.path(), || fs::read_to_string(home.path().join("g.pgn")).unwrap());
    play_at(home, &["--level", "3", "--seed", "7", "--side", "black"], "save ~/g.pgn");
    let first = saved();
    for tag in ["[White \"Qirkat, level 3\"]", "[Black \"Player\"]", "[EngineSeed \"7\"]", "[EngineMoveTime \"5\"]"] {
        assert!(first.contains(tag), "{first}");
    }
    assert!(play_at(home, &["--load=~/g.pgn"], "save ./g.pgn").contains("Saved."));
    assert_eq!(saved(), first);
    assert!(play_at(home, &["--load", "g.pgn", "--level", "4"], "save g.pgn").contains("Saved."));
    assert_eq!(saved(), first.replace("level 3", "level 4"));
    assert!(play_at(home, &["--load", "g.pgn"], "new\nsave g.pgn").contains("is there already"));
}

#[test]
fn a_comment_that_is_not_text_neither_stops_a_game_nor_is_lost() {
    let (home, text) = (tempfile::tempdir().unwrap(), b"[White \"Player\"]\n[Black \"Player\"]\n1. c2c3 {Jos\xe9} *");
    fs::write(home.path().join("g.pgn"), text).unwrap();
    let screen = play_at(home.path(), &["--load", "g.pgn"], "history\nsave g.pgn");
    assert!(screen.contains("1. c2c3") && screen.contains("is there already"), "{screen}");
    assert_eq!(fs::read(home.path().join("g.pgn")).unwrap(), text);
}

#[test]
fn the_names_alone_say_who_plays() {
    let home = tempfile::tempdir().unwrap();
    for (black, does_reply) in [("Qirkat, level 0", true), ("Player", false)] {
        fs::write(home.path().join("g.pgn"), format!("[White \"Player\"]\n[Black \"{black}\"]\n1. c2c3 *")).unwrap();
        let screen = play_at(home.path(), &["--load", "g.pgn"], "moves");
        assert_eq!(screen.contains("Qirkat plays c4c2"), does_reply, "{screen}");
    }
}

#[test]
fn a_coin_gives_the_side_in_each_game() {
    let toss = || play(&["--side", "random", "--seed", "1", "--level", "0"], &"new\n".repeat(19)).to_lowercase();
    let screen = toss();
    let [white, black] = ["white", "black"].map(|side| screen.matches(&format!("the coin gives you {side}.")).count());
    assert!(white + black == 20 && white >= 4 && black >= 4, "{screen}");
    assert_eq!(screen.matches("qirkat plays").count(), black);
    assert_eq!(toss().matches("gives you black").count(), black);
}
