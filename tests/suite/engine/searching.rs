//! What every search promises, whatever its limits.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::engine::{Process, after, answers, replies, set_options};
use crate::support::random::{games, position_command, seeded};

const LIMITS: &[&str] = &[
    "nodes 1",
    "nodes 0",
    "nodes 3000",
    "depth 0",
    "depth 4",
    "movetime 0",
    "mate 1",
    "wtime -500 btime -500",
    "wtime 32 btime 32 movestogo 1",
    "p1time 0 p2time 0 p1inc 1000 p2inc 1000",
    "depth 3 nodes 99999999999999999999999 movetime 99999999999999999999999",
    "depth 3 wtime 99999999999999999999999 btime 9223372036854775807 winc 9223372036854775807 movestogo 4294967296",
    "infinite\nstop",
];

fn last_info(input: &str) -> String {
    replies(input).into_iter().nth_back(1).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_search_gives_a_score_legal_lines_and_one_legal_move(
        (settings, game) in games(),
        limit in select(LIMITS),
        option in select(&[("MultiPV", "3"), ("Threads", "3"), ("Ponder", "true"), ("Skill Level", "2"), ("QuietLimit", "2")]),
    ) {
        let options = set_options(&[&settings[..], &[option]].concat());
        let mut infos = replies(format!("{options}{}\ngo {limit}", position_command(&game)));
        let answer = infos.pop().unwrap();
        prop_assert!(!infos.is_empty());
        for info in &infos {
            prop_assert!(info.starts_with("info depth") && ["cp", "mate"].contains(&after(info, "score")[0]), "{}", info);
            let mut line = game.clone();
            prop_assert!(after(info, "pv").iter().all(|text| line.play_text(text).is_ok()), "{}", info);
        }
        let best_line = after(infos.iter().rfind(|info| info.contains("multipv 1 ")).unwrap(), "pv");
        prop_assert_eq!(best_line.is_empty(), game.position().legal_moves().is_empty());
        prop_assert_eq!(answer, match best_line[..] {
            [] => "bestmove 0000".to_owned(),
            [best, reply, ..] if option.0 == "Ponder" => format!("bestmove {best} ponder {reply}"),
            [best, ..] => format!("bestmove {best}"),
        });
    }
}

#[test]
fn a_new_game_makes_the_search_repeat_itself() {
    let timeless = |lines: Vec<String>| -> Vec<String> {
        lines.iter().map(|line| format!("{} {:?}", line.split(" nps").next().unwrap(), after(line, "pv"))).collect()
    };
    for game in ["alquerque", "alquerque-bell", "surakarta"] {
        let (mut fresh, mut used) = (Process::engine(), Process::engine());
        used.ask(&format!("setoption name Game value {game}\ngo nodes 20000"), "bestmove");
        for go in ["go depth 8", "go nodes 12345"] {
            let command = format!("setoption name Game value {game}\nucinewgame\n{go}");
            assert_eq!(timeless(fresh.ask(&command, "bestmove")), timeless(used.ask(&command, "bestmove")));
        }
    }
}

#[test]
fn multipv_gives_different_moves_in_order_and_searchmoves_narrows_them() {
    let lines = replies("setoption name Game value surakarta\nsetoption name MultiPV value 3\ngo depth 5");
    let last = &lines[lines.len() - 4..lines.len() - 1];
    let firsts: std::collections::HashSet<&str> = last.iter().map(|line| after(line, "pv")[0]).collect();
    assert_eq!(firsts.len(), 3);
    assert!(last.is_sorted_by_key(|line| -after(line, "cp")[0].parse::<i32>().unwrap()), "{last:?}");
    let narrowed = replies("setoption name MultiPV value 9\ngo searchmoves d3c3 depth 1");
    assert_eq!((narrowed.len(), narrowed[1].as_str()), (2, "bestmove d3c3"));
}

#[test]
fn a_forced_end_counts_moves_in_uci_and_plies_in_ugi() {
    for (handshake, position, distance) in [
        ("uci", "5/5/5/1b3/w4 w", "1"),
        ("uci", "5/5/5/5/w4 b", "0"),
        ("uci", "5/5/2b2/1w3/ww3 w", "1"),
        ("uci", "5/5/5/5/bw1ww b", "-1"),
        ("ugi", "5/5/5/5/bw1ww b", "-2"),
    ] {
        let info = last_info(&format!("{handshake}\nposition fen {position}\ngo depth 6"));
        assert_eq!(after(&info, "score")[..2], ["mate", distance], "{position}");
    }
}

#[test]
fn the_quiet_limit_and_repetition_score_as_the_rules_say() {
    let ahead = "position fen b5/6/6/6/6/w4w w 98 60\ngo depth 8";
    assert_eq!(
        after(&last_info(&format!("ugi\nsetoption name Game value surakarta\n{ahead}")), "score")[..2],
        ["mate", "2"]
    );
    let drawn = format!("setoption name Game value surakarta\nsetoption name Stalled value draw\n{ahead}");
    assert_eq!(after(&last_info(&drawn), "score")[..2], ["cp", "0"]);
    let twice = "position fen w4w/6/6/6/6/b5 b moves a1b1 a6b6 b1a1 b6a6 a1b1 a6b6 b1a1";
    let third = last_info(&format!("setoption name Game value surakarta\n{twice}\ngo depth 1 searchmoves b6a6"));
    assert_eq!(after(&third, "score")[..2], ["mate", "1"]);
}

#[test]
fn a_game_of_five_thousand_plies_goes_on() {
    let moves = " a2a3 a5a4 a3a2 a4a5".repeat(1250);
    let lines = answers(format!(
        "setoption name Game value surakarta\nposition startpos moves{moves}\nquery reason\nquery fen\ngo depth 4"
    ));
    assert_eq!(lines[..2], ["response repetition", "response bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w 5000 2501"]);
    assert_ne!(lines[2], "bestmove 0000");
}

#[test]
fn a_low_level_varies_with_its_seed_and_only_with_it() {
    let choice = |seed: u32| {
        answers(format!(
            "setoption name Game value surakarta\nsetoption name Skill Level value 0\nsetoption name Seed value {seed}\ngo depth 9"
        ))
    };
    assert_eq!(choice(1), choice(1));
    assert!((2..8).any(|seed| choice(seed) != choice(1)));
}

#[test]
fn variety_chooses_by_the_seed_among_close_moves_and_gives_up_no_known_value() {
    let choices = |setup: &str, variety: u32| {
        let each = |seed| format!("ucinewgame\nsetoption name Seed value {seed}\n{setup}\ngo depth 5");
        let mut engine = Process::engine();
        engine.send(&format!("setoption name Variety value {variety}"));
        let mut chosen: Vec<String> = (0..16).map(|seed| engine.ask(&each(seed), "bestmove").pop().unwrap()).collect();
        chosen.sort();
        chosen.dedup();
        chosen.iter().map(|line| after(line, "bestmove")[0].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(choices("position startpos", 0).len(), 1);
    assert_eq!(choices("position startpos", 300), ["b2c3", "c2c3"]);
    assert_eq!(choices("position fen 1w1w1/2b2/5/5/5 w", 1000), ["b5a5", "b5c5", "d5c5", "d5e5"]);
}

#[test]
fn a_beginner_loses_to_level_0() {
    let mut lost = 0;
    for seed in 0..10 {
        let (mut engine, mut moves) = (Process::engine(), String::new());
        engine.send(&format!(
            "setoption name Game value surakarta\nsetoption name Skill Level value 0\nsetoption name Seed value {seed}"
        ));
        for is_beginner in [true, false].into_iter().cycle() {
            let result = engine.ask(&format!("position startpos moves{moves}\nquery result"), "response").concat();
            if result != "response none" {
                lost += usize::from(result == "response p2win");
                break;
            }
            let said = engine.ask(&format!("setoption name Beginner value {is_beginner}\ngo depth 1"), "bestmove");
            moves += &format!(" {}", after(said.last().unwrap(), "bestmove")[0]);
        }
    }
    assert!(lost >= 9, "{lost}");
}

#[test]
fn chances_follow_the_score_when_they_are_asked_for() {
    let won = "position fen 5/5/5/1b3/w4 w\ngo depth 2";
    assert!(!last_info(won).contains("wdl"));
    assert!(last_info(&format!("setoption name UCI_ShowWDL value true\n{won}")).contains("mate 1 wdl 1000 0 0 nodes"));
}

#[test]
fn the_wish_to_keep_men_in_a_timed_game_does_not_show_in_the_score() {
    let info = last_info("position fen bb3/5/5/5/3ww w 99 80\ngo movetime 60000 depth 3");
    assert_eq!(after(&info, "score")[..2], ["cp", "0"]);
    let score =
        |limit: &str| after(&last_info(&format!("moves c2c3\ngo {limit} depth 8")), "cp")[0].parse::<i32>().unwrap();
    assert!((score("movetime 60000") - score("")).abs() < 60);
}

#[test]
fn a_won_game_of_alquerque_is_searched_the_same_with_a_clock_as_without() {
    let search = |limit: &str| {
        let info = last_info(&format!("position fen bb2b/5/5/w3w/wwww1 w\ngo {limit} depth 8"));
        (after(&info, "nodes")[0].to_owned(), after(&info, "pv").join(" "))
    };
    assert_eq!(search("movetime 60000"), search(""));
}
