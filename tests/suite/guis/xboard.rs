//! XBoard's protocol, with the test in XBoard's place. `.ci/xboard` runs the real one.

use crate::support::engine::{Process, replies};

/// White must jump a1 over b2 and then over d4; Black's last man is out of reach.
const CHAIN: &str = "setboard o4/3o1/5/1o3/O4 w - - 0 1";

fn session(commands: &str) -> Vec<String> {
    let mut engine = Process::engine();
    engine.ask("xboard\nprotover 2\nnew\nsd 2", "feature done=1");
    let mut lines = Vec::new();
    for command in commands.lines() {
        lines.extend(engine.ask(&format!("{command}\nping 7"), "pong 7"));
        lines.pop();
    }
    lines
}

#[test]
fn each_game_is_set_up_as_a_variant() {
    let lines = session("variant surakarta\nvariant alquerque-bell\nvariant chess");
    assert_eq!(lines[0], "setup (.O.....o....) 6x6+0_lion oooooo/oooooo/6/6/OOOOOO/OOOOOO w - - 0 1");
    assert_eq!(lines[1], "setup (.O.....o....) 5x5+0_lion ooooo/ooooo/oo1OO/OOOOO/OOOOO w - - 0 1");
    assert!(lines[2].starts_with("Error (Game cannot be 'chess'"));
}

#[test]
fn the_engine_passes_for_a_person_between_its_jumps_but_waits_for_another_engine() {
    let jumps = ["move a1b2,", "move b2c3", "move @@@@", "move c3d4,", "move d4e5"];
    assert_eq!(session(&format!("{CHAIN}\ngo")), jumps);
    assert_eq!(session(&format!("{CHAIN}\ncomputer\ngo")), jumps[..2]);
    assert_eq!(session(&format!("{CHAIN}\ncomputer\ngo\nusermove @@@@")), [&jumps[..2], &jumps[3..]].concat());
}

#[test]
fn the_engine_passes_during_a_persons_chain_and_then_moves() {
    let lines = session(&format!("{CHAIN}\nusermove a1b2,b2c3\nusermove c3c4\nusermove c3e5,e5d4,d4e5"));
    assert_eq!(lines[..2], ["move @@@@", "Illegal move (a chain is played one jump at a time, to its end): c3c4"]);
    assert!(lines[2].starts_with("move a5") && lines.len() == 3, "{lines:?}");
}

#[test]
fn undo_goes_back_by_xboards_plies_and_go_finishes_a_chain() {
    let chain = "force\nusermove a1b2,b2c3\nusermove @@@@\nusermove c3d4,d4e5";
    assert_eq!(session(&format!("{CHAIN}\n{chain}\nundo\ngo")), ["move c3d4,", "move d4e5"]);
    assert_eq!(session(&format!("{CHAIN}\n{chain}\nremove\nundo\nundo")), ["Error (no move to take back): undo"]);
}

#[test]
fn a_lifted_man_shows_its_targets() {
    assert_eq!(session("lift c2\nlift a1"), ["highlight 5/5/2Y2/5/5", "highlight 5/5/5/5/5"]);
    assert_eq!(session(&format!("{CHAIN}\nlift a1\nlift b2")), ["highlight 5/5/2C2/1C3/5", "highlight 5/5/2Y2/5/5"]);
    let by_landing = session(&format!("{CHAIN}\nlift a1\nlift c3"));
    assert_eq!(by_landing[1..], ["highlight 5/5/5/1C3/5", "click b2", "highlight 5/5/2Y2/5/5", "click c3"]);
}

#[test]
fn the_end_of_a_game_is_announced_after_its_last_move() {
    let lines = session("setboard 5/5/5/1o3/O4 w - - 0 1\ngo");
    assert_eq!(lines, ["move a1b2,", "move b2c3", "1-0 {White wins by taking every man}"]);
}

#[test]
fn a_refused_position_refuses_every_move_until_the_next() {
    let lines = session("setboard rnbqk/5/5/5/5 w\nusermove c2c3\ngo\nnew\nforce\nusermove a2a3\nusermove c2c3");
    assert!(lines[0].starts_with("tellusererror bad FEN"));
    assert_eq!(lines[1], "Illegal move (the last position was refused): c2c3");
    assert_eq!(lines[2..], ["Error (the last position was refused): go", "Illegal move (a3 is occupied): a2a3"]);
}

#[test]
fn options_change_the_rules() {
    let backward = "setboard 4o/5/2O2/1o3/5 w - - 0 1\nlift c3";
    assert_eq!(session(backward), ["highlight 5/5/5/1C3/C4"]);
    assert_eq!(session(&format!("option BackwardCaptures=0\n{backward}")), ["highlight 5/1YYY1/1Y1Y1/2YY1/5"]);
    assert_eq!(session("option Huffing=1"), ["tellusererror 'Huffing' cannot be set in XBoard"]);
}

#[test]
fn analysis_follows_the_moves_and_ends_with_the_input() {
    let mut engine = Process::engine();
    engine.ask("xboard\nnew\nanalyze", "5 ");
    engine.ask("usermove c2c3\nping 1", "pong 1");
    assert_eq!(engine.until("3 ").pop().unwrap().split(' ').nth(4), Some("c4c2"));
    assert!(!engine.finish().iter().any(|line| line.starts_with("move")));
}

#[test]
fn every_kind_of_clock_gets_a_move() {
    for clock in ["level 40 0:01 0\ntime -5", "level 0 1e400 1e400\nsd 1", "st 0.01", "level 1 0:00.05 0", "sd 0"] {
        let lines = replies(format!("\r\nxboard\r\nnew\npost\n{clock}\ngo\n"));
        assert!(lines.last().unwrap().starts_with("move ") && lines[0].starts_with(char::is_numeric), "{lines:?}");
    }
}

#[test]
fn every_ping_during_a_search_is_answered_after_the_move() {
    let mut engine = Process::engine();
    let lines = engine.ask("xboard\nnew\nlevel 40 25+5 0\ngo\nping 1\nping 2\n?", "pong 2");
    assert!(lines[0].starts_with("move "), "{lines:?}");
    assert_eq!(lines[1..], ["pong 1", "pong 2"]);
}
