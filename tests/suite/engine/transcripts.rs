//! Replays the transcripts in the manuals. `>` is sent, `<` must come back, `...` within a line
//! stands for any text, and a line of only `...` for any lines.

use crate::support::engine::Process;

fn fits(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return pattern == line };
    line.strip_prefix(start).is_some_and(|tail| (0..=tail.len()).any(|skipped| fits(rest, &tail[skipped..])))
}

fn replay(transcript: &str) {
    let (mut engine, mut may_skip) = (Process::engine(), false);
    for step in transcript.lines() {
        match step.split_at(2) {
            ("> ", command) => engine.send(command),
            ("< ", "...") => may_skip = true,
            ("< ", pattern) => loop {
                let line = engine.line().unwrap();
                if fits(pattern, &line) {
                    may_skip = false;
                    break;
                }
                assert!(may_skip, "expected {pattern:?}, not {line:?}");
            },
            _ => panic!("{step:?} is neither sent nor received"),
        }
    }
    assert_eq!(engine.finish(), [""; 0], "{transcript}");
}

#[test]
fn the_manuals_tell_the_truth() {
    for manual in [include_str!("../../../protocol.md"), include_str!("../../../docs/guis.md")] {
        let transcripts: Vec<&str> = manual.split("```transcript\n").skip(1).collect();
        assert!(!transcripts.is_empty());
        transcripts.iter().for_each(|rest| replay(rest.split("```").next().unwrap()));
    }
}

#[test]
fn every_option_is_in_the_manual() {
    let lines = Process::engine().ask("uci", "uciok");
    let names: Vec<&str> =
        lines.iter().filter_map(|line| line.strip_prefix("option name ")?.split(" type ").next()).collect();
    assert!(names.len() > 10);
    for name in names {
        assert!(include_str!("../../../protocol.md").contains(&format!("| `{name}` |")), "{name}");
    }
}
