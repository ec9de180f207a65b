//! The order of commands and replies, and the ways in which other engines have hung.

use std::io::Write;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::engine::{Process, QIRKAT, after, answers, replies};
use crate::support::random::seeded;

fn count(lines: &[String], start: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(start)).count()
}

/// Gives a wrong early answer many chances to come, without sleeping.
fn assert_silent_until(engine: &mut Process, release: &str) {
    for _ in 0..200 {
        assert_eq!(count(&engine.ask("isready", "readyok"), "bestmove"), 0);
    }
    engine.ask(release, "bestmove");
}

#[test]
fn ponder_stop_position_and_go_in_one_write() {
    let mut engine = Process::engine();
    for _ in 0..300 {
        engine
            .send("position startpos\ngo ponder wtime 1000 btime 1000\nstop\nposition startpos moves c2c3\ngo depth 2");
        assert!(engine.until("bestmove").pop().unwrap().ends_with("c3"));
        assert_eq!(engine.until("bestmove").pop().unwrap(), "bestmove c4c2");
    }
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn ponderhit_after_the_limit_has_passed_brings_the_move() {
    let mut engine = Process::engine();
    for (limit, seen) in [("depth 3", "info depth 3"), ("nodes 1", "info"), ("movetime 1", "info depth 9")] {
        engine.ask(&format!("go ponder {limit}"), seen);
        assert_silent_until(&mut engine, "ponderhit");
    }
}

#[test]
fn an_unlimited_search_waits_for_stop_even_with_nothing_to_decide() {
    let mut engine = Process::engine();
    for position in ["startpos moves c2c3", "fen 5/5/5/1b3/w4 w", "fen 5/5/5/5/w4 b"] {
        for go in ["go infinite", "go", "go infinite depth 1", "go winc 5"] {
            engine.ask(&format!("position {position}\n{go}"), "info");
            assert_silent_until(&mut engine, "stop");
        }
    }
}

#[test]
fn a_flood_of_isready_tears_no_line() {
    let flood = "isready\n".repeat(50_000);
    let lines = replies(format!("setoption name MultiPV value 4\nsetoption name Threads value 2\ngo\n{flood}"));
    assert_eq!((count(&lines, "readyok"), count(&lines, "bestmove")), (50_000, 1));
    for line in lines.iter().filter(|line| *line != "readyok" && !line.starts_with("bestmove")) {
        assert!(line.starts_with("info depth") && !line.contains("ready") && !after(line, "pv").is_empty(), "{line}");
    }
}

#[test]
fn a_full_queue_stops_an_unlimited_search_and_loses_nothing() {
    let mut engine = Process::engine();
    let padded = format!("eval{}\n", " ".repeat(1000));
    engine.ask(&format!("go infinite\n{}", padded.repeat(6000)), "bestmove");
    assert_eq!(count(&engine.finish(), "Evaluation"), 6000);
}

#[test]
fn a_stopped_perft_says_so_and_gives_no_move() {
    assert_eq!(answers("go perft 60\nstop\nisready\n"), ["Nodes searched: none", "readyok"]);
}

#[test]
fn the_end_of_input_finishes_the_work_and_quit_cuts_it_short() {
    assert_eq!(replies(""), [""; 0]);
    assert_eq!(after(&replies("go nodes 30000").into_iter().nth_back(1).unwrap(), "nodes")[0], "30000");
    let lines = answers("go depth 100\nposition startpos moves c2c3\ngo depth 100\nquit\nisready\n");
    assert_eq!((lines.len(), lines[1].as_str()), (2, "bestmove c4c2"));
    let closed = Command::new(QIRKAT).stdin(Stdio::null()).output().unwrap();
    assert!(closed.status.success() && closed.stdout.is_empty() && closed.stderr.is_empty());
}

#[test]
fn a_closed_stdout_ends_the_process_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut child = Command::new(QIRKAT).stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    drop(reader);
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"go infinite\n").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), String::from_utf8(ended.stderr).unwrap()), (Some(0), String::new()));
}

/// Each command, and how the reply that it is owed begins.
const COMMANDS: &[(&str, &str)] = &[
    ("uci", "uciok"),
    ("isready", "readyok"),
    ("ucinewgame", ""),
    ("position startpos moves c2c3", ""),
    ("position startpos", ""),
    ("position fen nonsense", ""),
    ("moves c4c2", ""),
    ("setoption name Threads value 2", ""),
    ("setoption name Hash value 1", ""),
    ("setoption name Game value surakarta", ""),
    ("go", "bestmove"),
    ("go depth 3", "bestmove"),
    ("go movetime 2", "bestmove"),
    ("go ponder nodes 100", "bestmove"),
    ("go ponder", "bestmove"),
    ("go depth x", "bestmove"),
    ("go perft 3", "Nodes searched"),
    ("stop", ""),
    ("ponderhit", ""),
    ("query fen", "response"),
    ("query nonsense", "response"),
    ("help", "quit"),
    ("", ""),
];

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_commands_get_their_replies_in_order(commands in prop::collection::vec(select(COMMANDS), 0..30)) {
        let lines = answers(commands.iter().map(|(command, _)| format!("{command}\n")).collect::<String>());
        let kind_of = |line: &String| COMMANDS.iter().map(|pair| pair.1).find(|kind| !kind.is_empty() && line.starts_with(kind));
        let given: Vec<&str> = lines.iter().filter_map(kind_of).collect();
        let owed: Vec<&str> = commands.iter().map(|pair| pair.1).filter(|kind| !kind.is_empty()).collect();
        let without = |kinds: &[&'static str], left_out: &[&str]| -> Vec<&str> {
            kinds.iter().copied().filter(|kind| !left_out.contains(kind)).collect()
        };
        // `readyok` may overtake anything, and a `response` may overtake the end of a search.
        prop_assert_eq!(given.len(), owed.len());
        for overtaking in [&["readyok", "response"][..], &["readyok", "bestmove", "Nodes searched"]] {
            prop_assert_eq!(without(&given, overtaking), without(&owed, overtaking));
        }
    }

    #[test]
    fn no_line_of_bytes_upsets_the_engine(
        lines in prop::collection::vec((select(&["", "position ", "position fen ", "moves ", "query ", "setoption name ", "go depth "]), any::<Vec<u8>>()), 0..20),
    ) {
        let noise = lines.iter().flat_map(|(start, rest)| [start.as_bytes(), b"\xff".get(..rest.len() % 2).unwrap(), rest, b"\nstop\n"].concat());
        let lines = answers(noise.chain(*b"ucinewgame\nquery p1turn\n").collect::<Vec<u8>>());
        prop_assert_eq!(lines.last().unwrap(), "response true");
        prop_assert!(!lines.iter().any(|line| line.contains(char::is_control)));
    }
}

#[test]
fn a_position_is_the_same_whatever_was_set_before() {
    let wanted = "position startpos moves c2c3 c4c2\nquery fen";
    let fresh = answers(wanted);
    for before in ["", "moves c4c2 c1c3", "ucinewgame", "setoption name QuietLimit value 9", "position x", "moves a1a1"]
    {
        assert_eq!(
            answers(format!("position startpos moves c2c3\n{before}\n{wanted}")).last(),
            fresh.last(),
            "{before}"
        );
    }
}
