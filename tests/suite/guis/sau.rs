//! The protocol of the SAU Game Platform, with this test as its referee.

use std::fs;
use std::path::Path;
use std::process::Command;

use qirkat::{Game, Move, Point, Rules, Side, Variant};
use tempfile::TempDir;

use crate::support::engine::{Process, QIRKAT};

/// The program in a folder of its own, with these settings beside it. A link is made, since a copy that is still open
/// for writing cannot be started.
fn installed(settings: &[u8]) -> (Process, TempDir) {
    let folder = TempDir::new_in(Path::new(QIRKAT).parent().unwrap()).unwrap();
    let program = folder.path().join(Path::new(QIRKAT).file_name().unwrap());
    fs::hard_link(QIRKAT, &program).unwrap();
    fs::write(folder.path().join("qirkat-sau.toml"), settings).unwrap();
    (Process::start(&mut Command::new(program)), folder)
}

fn ready(settings: &str) -> (Process, TempDir) {
    let (mut engine, folder) = installed(settings.as_bytes());
    assert!(engine.ask("name?", "name").concat().starts_with("name Qirkat "));
    (engine, folder)
}

fn letters(played: Move) -> String {
    let point = |point: Point| [b'F' - point.file(), b'A' + point.rank()].map(char::from);
    <[Point; 2]>::from(played.ends().unwrap()).into_iter().flat_map(point).collect()
}

/// Sends a command, and plays the engine's answer.
fn answer(engine: &mut Process, game: &mut Game, command: &str) -> Move {
    let mut lines = engine.ask(command, "move ");
    let last = lines.pop().unwrap();
    assert!(lines.iter().all(|line| !line.contains("move") && line.len() < 255), "{lines:?}");
    let legal = game.position().legal_moves().into_iter().find(|&legal| last == format!("move {}", letters(legal)));
    game.play(legal.unwrap_or_else(|| panic!("{last} is illegal in {}", game.position()))).unwrap();
    legal.unwrap()
}

fn men(game: &Game, side: Side) -> usize {
    game.position().to_string().split(' ').next().unwrap().matches(if side == Side::White { 'w' } else { 'b' }).count()
}

fn start() -> Game {
    Game::new(Rules::new(Variant::Surakarta))
}

#[test]
fn it_plays_either_side_until_the_last_man_is_taken() {
    let (mut engine, _folder) = ready("movetime = 10\n[options]\nPonder = true\nHash = 1");
    assert_eq!(letters(start().position().read_move("f2f3").unwrap()), "ABAC");
    for own in [Side::White, Side::Black] {
        let mut game = start();
        if own == Side::White {
            answer(&mut engine, &mut game, "new black");
        } else {
            engine.send("new white");
        }
        // This opponent walks about, and never captures if it can help it.
        while let [_, ..] = game.position().legal_moves()[..] {
            let moves = game.position().legal_moves();
            let reply = moves[moves.len() - 1 - game.moves().len() * 7 % moves.len().min(5)];
            game.play(reply).unwrap();
            answer(&mut engine, &mut game, &format!("move {}", letters(reply)));
            assert!(game.moves().len() < 2000, "no end in {}", game.position());
        }
        assert!(men(&game, own) > men(&game, !own), "{}", game.position());
        engine.send("end black");
    }
    engine.send("quit");
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn a_refused_move_is_taken_back_and_not_played_again() {
    let (mut engine, _folder) = ready("minutes = 0.01");
    let mut tried = vec![answer(&mut engine, &mut start(), "new black")];
    while tried.len() < start().position().legal_moves().len() {
        let next = answer(&mut engine, &mut start(), "error");
        assert!(!tried.contains(&next));
        tried.push(next);
    }
    engine.send("error");
    assert_eq!(engine.finish(), [""; 0]);
}

/// Two of them at a low level soon stall, and each game must go on from there.
#[test]
fn it_plays_on_past_a_repetition_or_the_quiet_limit() {
    let settings = "movetime = 60000\n[options]\n'Skill Level' = 12\nHash = 1\nSeed = ";
    let plays_on = |seed: u32| {
        let (mut game, mut engines) = (start(), [0, 1].map(|_| ready(&format!("{settings}{seed}"))));
        engines[1].0.send("new white");
        let (mut command, mut plies_past_the_end) = ("new black".to_owned(), 0);
        while plies_past_the_end < 20 && !game.position().legal_moves().is_empty() {
            plies_past_the_end += usize::from(plies_past_the_end > 0 || game.outcome().is_some());
            let engine = &mut engines[game.moves().len() % 2].0;
            command = format!("move {}", letters(answer(engine, &mut game, &command)));
        }
        plies_past_the_end == 20
    };
    assert!((0..50).any(plays_on));
}

#[test]
fn nonsense_is_answered_without_the_word_that_the_referee_looks_for() {
    let (mut engine, _folder) = ready("movetime = 5");
    engine.send(&format!("move ABAC\nnew white\nmove\nmove ZZZZ\nmove AFAE\nremove {}\nerror", "é".repeat(300)));
    let lines = engine.ask("move ABAC", "move ");
    let complaints = Vec::from_iter(lines.iter().filter(|line| line.starts_with("error: ")));
    assert!(
        complaints.len() == 5 && complaints.iter().all(|line| !line.contains("move") && line.len() < 255),
        "{lines:?}"
    );
}

#[test]
fn the_settings_are_read_as_people_save_them_and_a_fault_is_shown() {
    let notepad = b"\xef\xbb\xbf# \xca\xb1\xbc\xe4\r\nmovetime = 5\r\n[options]\r\n\"skill level\" = 0\r\n";
    let (mut engine, _folder) = installed(notepad);
    assert!(engine.ask("name?\r\nnew black\r", "move ")[1].starts_with("depth 1 "));
    for (settings, fault) in [
        ("\nmove_time = 5", "line 2: unknown field"),
        ("minutes = -1", "minutes is a number above 0"),
        ("version = 2", "only version 1"),
        ("[options]\nThreads = 0", "Threads"),
        ("[options]\nGame = 'alquerque'", "'Game'"),
    ] {
        let (mut engine, _folder) = installed(settings.as_bytes());
        engine.send("name?\nnew black");
        let lines = engine.finish();
        assert!(lines[0].starts_with("error in qirkat-sau.toml: ") && lines[0].contains(fault), "{lines:?}");
        assert_eq!(lines[1], "name Bad settings");
        assert!(lines.iter().all(|line| !line.contains("move")), "{lines:?}");
    }
}
