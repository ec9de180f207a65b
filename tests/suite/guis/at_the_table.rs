//! `qirkat play` at a real board: clocks, endings, crashes and other engines.

use std::fs;
use std::path::Path;

use super::terminal::{command, play, play_at};
use crate::support::engine::Process;

fn assert_shows(screen: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(screen.contains(part), "no {part:?} in {screen}"));
}

fn refusal(home: &Path, flags: &[&str]) -> String {
    let output = command(home, flags).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_killed_game_goes_on_with_its_clocks_and_options_in_the_same_file() {
    let home = tempfile::tempdir().unwrap();
    let flags = ["--time", "30:00+5", "--option", "Move Overhead=70", "--save", "g.pgn"];
    let mut game = Process::start(&mut command(home.path(), &flags));
    game.ask("c2c3", "Qirkat plays c4c2");
    game.ask("clock black 12:30\nfen", "White> bbbbb/bb1bb/bb1ww/wwbww/wwwww w 0 2");
    drop(game);
    assert!(refusal(home.path(), &flags).contains("is there already"));
    let screen = play_at(home.path(), &["--load", "g.pgn", "--time", "30:00+5"], "history\nc1c3");
    assert_shows(&screen, &["Black 0:12:30.0.", "> 1. c2c3 c4c2\n", "Qirkat plays a3c1"]);
    let saved = fs::read_to_string(home.path().join("g.pgn")).unwrap();
    assert_shows(&saved, &["2. c1c3 a3c1 {", "[TimeControl \"1800+5\"]", "Move Overhead=70", "[BlackClock \"0:1"]);
}

#[test]
fn the_engine_shows_its_thinking_and_moves_when_told_to() {
    let home = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(crate::support::engine::QIRKAT);
    command.args("play --game surakarta --side black --time 60000:00 --option Ponder=false --save g.pgn".split(' '));
    let mut game = Process::start(command.args(["--option", "BuiltInKnowledge=false"]).current_dir(home.path()));
    game.until("Qirkat is thinking. Type now");
    let first = game.line().unwrap();
    assert!(first.starts_with("depth ") && first.split_whitespace().count() >= 5, "{first}");
    let shown = game.ask("nwo\nNow", "Qirkat plays");
    let last_report = shown.iter().rfind(|line| line.starts_with("depth ")).unwrap_or(&first);
    let words = Vec::from_iter(last_report.split_whitespace());
    let saved = fs::read_to_string(home.path().join("g.pgn")).unwrap().replace('\n', " ");
    assert_shows(&saved, &[&format!("1. {} {{{}/{} ", words[4], words[2], words[1])]);
    assert!(words.len() == 5 || saved.contains(&format!("{{line {}}}", words[4..].join(" "))), "{saved}");
    // The engine's move is of no use once the move before it is taken back.
    game.send("a5a4\nundo\nnow");
    assert_shows(&game.finish().join("\n"), &["illegal move 'nwo'", "The engine is not thinking"]);
}

#[test]
fn the_thinking_is_kept_when_a_game_is_loaded_and_goes_with_a_move_that_is_taken_back() {
    let home = tempfile::tempdir().unwrap();
    let saved =
        || fs::read_to_string(home.path().join("g.pgn")).unwrap().split_once("\n\n").unwrap().1.replace('\n', " ");
    assert!(!play_at(home.path(), &["--save", "g.pgn"], "c2c3").contains("depth "));
    let first = saved();
    assert!(play_at(home.path(), &["--load", "g.pgn"], "thinking on\nc1c3").contains("depth "));
    assert!(first.contains("c4c2 {") && saved().starts_with(first.trim_end_matches([' ', '*'])), "{}", saved());
    play_at(home.path(), &["--load", "g.pgn"], "undo");
    assert_eq!(saved(), first);
}

#[test]
fn the_engines_move_can_be_replaced_and_earns_no_second_increment() {
    let home = tempfile::tempdir().unwrap();
    let flags = ["--game", "surakarta", "--time", "10:00+3600", "--save", "g.pgn"];
    let screen = play_at(home.path(), &flags, "instead a5a4\na2a3\ninstead a5a3\ninstead F5-F4\nb2b3\nundo\nhistory");
    assert_shows(&screen, &["is not a move of the engine's", "illegal move 'a5a3'", "Legal moves: a5a4"]);
    let (_, after) = screen.split_once("The engine's move is now f5f4.").unwrap();
    assert!(after.lines().find(|line| line.starts_with("Clocks")).unwrap().contains("Black 1:"), "{after}");
    assert_shows(&fs::read_to_string(home.path().join("g.pgn")).unwrap(), &["1. a2a3 f5f4 *"]);
}

#[test]
fn each_game_is_saved_unasked_and_load_alone_finds_the_last() {
    let home = tempfile::tempdir().unwrap();
    let screen = play_at(home.path(), &["--side", "both", "--save", "g.pgn"], "c2c3\nnew\nd3c3");
    assert_shows(&screen, &["every move in 'g.pgn'", "every move in 'g-2.pgn'"]);
    assert_shows(&fs::read_to_string(home.path().join("g.pgn")).unwrap(), &["1. c2c3 *"]);
    // Windows does not take its per-user folder from the environment.
    if cfg!(unix) {
        assert!(refusal(home.path(), &["--load"]).contains("no game has been saved yet"));
        play_at(home.path(), &["--side", "both"], "b2c3");
        assert_shows(&play_at(home.path(), &["--load"], "history"), &["Black> 1. b2c3"]);
    }
}

#[test]
fn a_loaded_file_is_left_alone_unless_it_was_saved_after_every_move() {
    let home = tempfile::tempdir().unwrap();
    play_at(home.path(), &[], "save g.pgn");
    let before = fs::read_to_string(home.path().join("g.pgn")).unwrap();
    play_at(home.path(), &["--load", "g.pgn"], "c2c3");
    assert_eq!(fs::read_to_string(home.path().join("g.pgn")).unwrap(), before);
}

#[test]
fn a_game_ends_by_resignation_agreement_or_flag_and_undo_withdraws_that() {
    let home = tempfile::tempdir().unwrap();
    let typed = "draw\nresign\nc2c3\nundo\nresign black\nundo\ndraw agreed\nundo\nflag\nclock white 7\nclock white 0:00\nc2c3\nflag White";
    let screen = play_at(home.path(), &["--time", "600", "--save", "g.pgn"], typed);
    assert_shows(&screen, &["Qirkat declines", "0-1: White resigns.", "The game is over.", "1-0: Black resigns."]);
    assert_shows(
        &screen,
        &["Drawn by agreement", "as in: flag white", "as in: clock white 12:30", "White's time is up."],
    );
    assert_shows(&play_at(home.path(), &["--load", "g.pgn"], ""), &["0-1: White loses on time."]);
    assert_shows(&play(&["--fen", "b4/5/5/wwwww/wwwww w"], "draw\nclock"), &["Drawn by agreement", "has no clocks"]);
}

#[test]
fn an_ending_by_the_count_says_so_and_a_review_names_the_blunder() {
    let counted = play(&["--game", "surakarta", "--fen", "b5/6/6/6/6/w4w w", "--rule", "QuietLimit=2"], "a1a2");
    assert_shows(&counted, &["White wins at the limit of plies without a capture, by the count of men: 2 to 1."]);
    let screen = play(&["--fen", "5/5/2b2/5/w4 w"], "review\na1b2\nreview");
    assert_shows(&screen, &["no move to review", "1. a1b2  Blunder: ", "decided the game", "0 mistakes, 1 blunder."]);
}

#[test]
fn a_bad_option_is_refused_before_the_game() {
    let home = tempfile::tempdir().unwrap();
    for (option, cause) in
        [("Colour=red", "has no option 'Colour'"), ("Hash=0", "from 1 to"), ("Huffing=true", "--rule")]
    {
        assert_shows(&refusal(home.path(), &["--option", option]), &[cause]);
    }
}

/// It writes down what it is told, always expects f2f3, and dies once if it is asked to move after e2e3.
#[cfg(unix)]
const SCRIPTED_ENGINE: &str = r#"
while read -r line; do echo "$line" >> heard; case $line in
  uci) printf 'id name Other\noption name Ponder type check\noption name Skill Level type spin min 0 max 9\nuciok\n';;
  isready) echo readyok;;
  position*) position=$line;;
  'go ponder'*) ;;
  ponderhit) echo info depth 1 score cp 0 pv b5b4 c2c3; echo bestmove b5b4;;
  stop) echo bestmove c5c4;;
  go*) case $position in
    *e2e3) [ -e died ] || { touch died; exit 3; }; echo bestmove e5e4;;
    *) echo info depth 1 score cp 0 pv a5a4 f2f3; echo bestmove a5a4;;
  esac;;
esac; done"#;

#[test]
#[cfg(unix)]
fn another_engine_ponders_is_started_afresh_when_it_dies_and_is_never_run_from_a_file() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("other"), SCRIPTED_ENGINE).unwrap();
    let flags = ["--game", "surakarta", "--engine", "sh other", "--time", "600", "--level", "-1", "--save", "g.pgn"];
    let screen = play_at(home.path(), &flags, "a2a3\nf2f3\ne2e3\nhistory");
    assert_shows(&screen, &["Other plays a5a4.", "1. a2a3 a5a4\n2. f2f3 b5b4\n3. e2e3 e5e4"]);
    let heard = fs::read_to_string(home.path().join("heard")).unwrap();
    assert_shows(
        &heard,
        &["Skill Level value 0", "Ponder value true", "a2a3 a5a4 f2f3\ngo ponder wtime", "\nponderhit\n", "\nstop\n"],
    );
    assert_eq!(heard.lines().filter(|&line| line == "uci").count(), 2);
    assert_shows(&refusal(home.path(), &["--load", "g.pgn"]), &["'Other' played this game; give its --engine again"]);
    assert_shows(&play_at(home.path(), &["--load", "g.pgn", "--engine", "sh other"], "history"), &["3. e2e3 e5e4"]);
}
