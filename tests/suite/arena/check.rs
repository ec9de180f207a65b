use std::path::Path;

use super::scratch::{Ran, Scratch, mock};
use crate::support::engine::QIRKAT;

fn check(flags: &str, program: &Path, arguments: &str) -> Ran {
    let program = shlex::try_quote(program.to_str().unwrap()).unwrap();
    Scratch::new().arena(&format!("check --timeout 60 {flags} -- {program} {arguments}"))
}

#[test]
fn our_engine_passes() {
    for flags in ["--game surakarta", "--protocol ugi --rule Huffing=true"] {
        let lines = check(flags, Path::new(QIRKAT), "").succeeds().stdout;
        // A loaded machine can make any engine late.
        assert!(lines.lines().all(|line| !line.starts_with("warn") || line.contains("movetime")), "{lines}");
    }
}

#[test]
fn a_minimal_engine_passes_with_warnings() {
    let lines = check("", &mock(), "game=alquerque").succeeds().stdout;
    assert!(lines.contains("warn  gives its name") && lines.contains("it moved before it was told to stop"), "{lines}");
}

#[test]
fn each_flaw_is_named() {
    for (flags, arguments, flaw) in [
        ("", "fault=stillborn", "no such module"),
        ("--game alquerque-alfonso", "", "does not take 'alquerque-alfonso'"),
        ("", "fault=stubborn", "it refuses the rules: 'error: not today'"),
        ("", "fault=crash", "FAIL  moves from the start position, on a clock: it ended"),
        ("", "fault=twice", "sent a second bestmove"),
        ("", "fault=illegal at=20", "FAIL  follows whole games as a list of moves: it played 'a1a1"),
        ("", "fault=no-fen", "FAIL  moves from a FEN"),
        ("--game surakarta", "game=alquerque", "FAIL  follows whole games"),
    ] {
        let ran = check(flags, &mock(), arguments);
        assert!(ran.code == Some(1) && ran.stdout.contains(flaw), "{arguments}: {ran:?}");
    }
}
