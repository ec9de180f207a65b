//! The engine's threads, as Linux lists them.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::support::engine::{Process, QIRKAT};

fn threads(engine: &Process) -> BTreeSet<std::ffi::OsString> {
    fs::read_dir(format!("/proc/{}/task", engine.id())).unwrap().map(|task| task.unwrap().file_name()).collect()
}

#[test]
fn helpers_are_kept_between_searches() {
    let mut engine = Process::engine();
    engine.ask("isready", "readyok");
    let alone = threads(&engine).len();
    engine.ask("setoption name Threads value 4\nisready", "readyok");
    let pool = threads(&engine);
    assert_eq!(pool.len(), alone + 3);
    for commands in ["go depth 5", "ucinewgame\nsetoption name Hash value 2\ngo depth 5"] {
        engine.ask(commands, "bestmove");
        assert_eq!(threads(&engine), pool);
    }
}

#[test]
fn threads_that_cannot_be_started_are_refused() {
    let mut engine = Process::start(Command::new("sh").args(["-c", "ulimit -d 98304; exec \"$0\"", QIRKAT]));
    let lines = engine.ask("setoption name Threads value 8\nquery option Threads", "response");
    assert!(lines[0].starts_with("info string error: Threads cannot be '8': so many threads cannot"), "{lines:?}");
    assert_eq!(lines[1], "response 1");
    engine.ask("setoption name Threads value 2\ngo depth 5", "bestmove");
}
