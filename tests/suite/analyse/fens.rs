use std::process::Command;

use serde_json::{Value, json};

use super::{column, rows, run};
use crate::support::data;
use crate::support::engine::{Process, QIRKAT};

const CHAIN: &str = "5/3b1/5/1b3/w4 w";

#[test]
fn a_row_has_the_move_and_its_score() {
    let mut found = rows("--depth 1", format!("{CHAIN}\n{CHAIN} moves a1e5"));
    assert!(found[0].as_object_mut().unwrap().remove("nodes").unwrap().is_u64());
    let expected = json!({"version": 1, "line": 1, "game": "alquerque", "fen": "5/3b1/5/1b3/w4 w 0 1", "turn": "white",
        "move": "a1c3e5", "score": "+M1", "centimen": 31999, "depth": 1, "pv": ["a1c3e5"], "result": null, "reason": null});
    assert_eq!(found[0], expected);
    let ended = ["move", "score", "centimen", "result", "reason"].map(|key| found[1][key].to_string());
    assert_eq!(ended.join(" "), r#"null "-M0" -32000 "1-0" "captured""#);
}

#[test]
fn rows_keep_their_order_and_values_whatever_the_jobs() {
    let reference = data::rows("moves.tsv");
    let plain = reference.iter().filter(|row| row["game"] == "surakarta" && row["options"] == "-");
    let fens: Vec<&str> = plain.map(|row| row["fen"].as_str()).cycle().take(300).collect();
    let alone = rows("--game surakarta --depth 3 --jobs 1", fens.join("\n"));
    assert_eq!(alone.iter().map(|row| row["fen"].as_str().unwrap()).collect::<Vec<_>>(), fens);
    assert_eq!(rows("--game surakarta --depth 3 --jobs 3", fens.join("\n")), alone);
}

#[test]
fn a_bad_line_gets_an_error_row_and_the_rest_go_on() {
    let long = "5".repeat(3 << 20);
    let text = format!("\u{feff}# notes\r\n\r\n\t{CHAIN} ; won\r\n5/5 w\r\n{long}\nc2c3 c4c3\nstartpos moves c2c3\n");
    let found = rows("--nodes 50", [text.as_bytes(), b"\xff\xfe\n", CHAIN.as_bytes()].concat());
    assert_eq!(rows("--nodes 50", format!("# notes\r{CHAIN}\r{CHAIN}\r")).len(), 2);
    assert_eq!(column(&found, "line"), "3 4 5 6 7 8 9");
    assert_eq!(column(&found, "move"), r#""a1c3e5" null null null "c4c2" null "a1c3e5""#);
    for (index, cause) in [(1, "2 ranks"), (2, "1 MiB"), (3, "c4c3"), (5, "UTF-8")] {
        assert!(found[index]["error"].as_str().unwrap().contains(cause), "{}", found[index]);
    }
}

#[test]
fn a_heading_gets_no_row_in_any_encoding() {
    let text = format!("\u{feff}fen\r\n{CHAIN}\r\n");
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        let found = rows("--depth 1", bytes);
        assert_eq!((column(&found, "line").as_str(), found[0]["move"].as_str()), ("2", Some("a1c3e5")));
    }
}

#[test]
fn rules_history_and_several_lines_are_heeded() {
    let shuffle = "a1a2 e5e4 a2a1 e4e5 ".repeat(2);
    assert_eq!(rows("--depth 1", format!("4b/5/5/5/w4 w moves {shuffle}"))[0]["reason"], "repetition");
    let lines = |flags| rows(flags, CHAIN)[0]["lines"].as_array().map(Vec::len);
    assert_eq!(lines("--depth 2"), None);
    assert_eq!(lines("--depth 2 --multipv 3"), Some(1));
    assert_eq!(lines("--depth 2 --multipv 3 --rule Huffing=true"), Some(3));
}

#[test]
fn an_option_that_asks_for_more_gets_it() {
    let found = rows("--depth 2 --option UCI_ShowWDL=true --option multipv=2 --rule Huffing=true", CHAIN).remove(0);
    assert_eq!((&found["wdl"], found["lines"].as_array().unwrap().len()), (&json!([1000, 0, 0]), 2));
    assert!(found["lines"][1]["wdl"].is_array(), "{found}");
    assert_eq!(run("analyse --multipv 3 --option MultiPV=2", CHAIN).status.code(), Some(2));
}

#[test]
fn each_row_comes_before_the_next_line_is_sent() {
    let mut analyser = Process::start(Command::new(QIRKAT).args(["analyse", "--movetime", "1", "-"]));
    for number in 1..=3 {
        let row: Value = serde_json::from_str(&analyser.ask(CHAIN, "{")[0]).unwrap();
        assert_eq!(row["line"], number);
    }
    assert!(analyser.finish().is_empty());
}

#[test]
fn trouble_with_the_tables_is_told_once() {
    let output = run("analyse --depth 1 --jobs 3 --option TablePath=src", format!("{CHAIN}\n").repeat(50));
    let (rows, told) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert_eq!((rows.matches("\"+M1\"").count(), told.matches("warning: ").count()), (50, 1), "{told}");
}

#[test]
fn failures_have_their_exit_codes() {
    let cases = [
        ("absent.fen", 1, "absent.fen"),
        (".", 1, "directory"),
        ("--game surakarta", 1, "no position"),
        ("--option Hush=1", 2, "Hush"),
        ("--rule Huffing=2", 2, "Huffing"),
        ("--multipv 0", 2, "MultiPV"),
        ("--jobs 0", 2, "--jobs"),
    ];
    for (flags, code, cause) in cases {
        let output = run(&format!("analyse {flags}"), CHAIN);
        assert_eq!(output.status.code(), Some(code), "{flags}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    assert!(rows("", "").is_empty());
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_finished_rows_and_a_closed_output_is_no_error() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    for (interrupts, code) in [(true, 130), (false, 0)] {
        let mut command = Command::new(QIRKAT);
        command.args(["analyse", "--depth", "1"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (mut stdin, mut lines) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        std::thread::spawn(move || while writeln!(stdin, "{CHAIN}").is_ok() {});
        lines.next().unwrap().unwrap();
        if interrupts {
            kill_process(Pid::from_child(&child), Signal::INT).unwrap();
            lines.for_each(|line| assert!(serde_json::from_str::<Value>(&line.unwrap()).is_ok()));
        } else {
            drop(lines);
        }
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}
