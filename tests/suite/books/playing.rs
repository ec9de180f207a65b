//! The engine with `BookFile`, and with the books that are built in.

use std::collections::BTreeSet;

use super::{Desk, GAMES};
use crate::support::engine::{after, replies};

fn best_moves(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.strip_prefix("bestmove ")).collect()
}

/// The nodes of the last search.
fn nodes(lines: &[String]) -> u64 {
    after(lines.iter().rfind(|line| line.starts_with("info depth")).unwrap(), "nodes")[0].parse().unwrap()
}

#[test]
fn a_users_book_is_played_at_once_before_the_built_in_one_at_any_level() {
    let desk = Desk::with_book(GAMES);
    for level in [20, 3] {
        let lines = desk.engine("surakarta", &format!("setoption name Skill Level value {level}\ngo movetime 600000"));
        assert_eq!((best_moves(&lines), nodes(&lines)), (vec!["b2b3"], 0));
        assert_eq!(after(&lines[0], "pv"), ["b2b3", "e5e4", "c2c3"]);
    }
    assert_eq!(best_moves(&desk.engine("surakarta", "go depth 1 searchmoves f2f3 c2c3")), ["f2f3"]);
    let queries = "query book\nmoves e2e3\nquery book\nmoves a5a4\nquery book";
    assert_eq!(desk.engine("surakarta", queries), ["response b2b3 e2e3 a2a3 f2f3", "response b5b4", "response none"]);
}

#[test]
fn variety_and_seed_choose_among_close_moves_but_never_a_bad_one() {
    let desk = Desk::with_book(GAMES);
    let played = |variety| {
        let seeds = String::from_iter((0..40).map(|seed| format!("setoption name Seed value {seed}\ngo depth 1\n")));
        let lines = desk.engine("surakarta", &format!("setoption name Variety value {variety}\n{seeds}"));
        Vec::from_iter(BTreeSet::from_iter(best_moves(&lines))).join(" ")
    };
    assert_eq!([0, 1, 1000].map(played), ["b2b3", "b2b3 e2e3", "a2a3 b2b3 e2e3 f2f3"]);
}

#[test]
fn analysis_still_searches() {
    let desk = Desk::with_book(GAMES);
    for option in ["UCI_AnalyseMode value true", "MultiPV value 2"] {
        assert!(nodes(&desk.engine("surakarta", &format!("setoption name {option}\ngo depth 3"))) > 0, "{option}");
    }
    desk.write("start.txt", "startpos\n");
    let row: serde_json::Value =
        serde_json::from_str(&desk.succeed("analyse start.txt --game surakarta --depth 3")).unwrap();
    assert!(row["nodes"].as_u64().unwrap() > 0, "{row}");
}

#[test]
fn a_book_for_other_rules_is_named_and_not_used() {
    let lines = Desk::with_book(GAMES).engine("surakarta", "setoption name Stalled value draw\nquery book");
    assert!(lines[0].contains("is not used: it is a book for surakarta with Stalled=count"), "{lines:?}");
    assert_eq!(lines[1], "response none");
}

#[test]
fn a_book_leads_into_no_repetition_and_not_past_the_quiet_limit() {
    let desk = Desk::with_book("[Variant \"surakarta\"]\n1. a2a3 a5a4 2. a3a2 a4a5 *");
    let book = |position: &str| {
        desk.engine(
            "surakarta",
            &format!("setoption name BuiltInKnowledge value false\nposition {position}\nquery book"),
        )
        .concat()
    };
    assert_eq!(book("startpos moves a2a3 a5a4"), "response a3a2");
    assert_eq!(book("startpos moves a2a3 a5a4 a3a2"), "response none");
    assert_eq!(book("fen bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w 97 50"), "response a2a3 f2f3");
    assert_eq!(book("fen bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w 98 50"), "response none");
}

#[test]
fn a_proofs_win_is_not_claimed_where_its_move_is_a_third_repetition() {
    let game = "setoption name Game value alquerque-alfonso\nposition fen b1bbb/4b/4w/1w2w/www1w b 4 9 c1d1,c5b5 \
        moves c5b4 c1d2 b4b5 d2d1 b5c5 d1c1 a5a4 b2b3 c5b5 c1d1 a4a5 b3b2 b5c5";
    for mode in [false, true] {
        let lines = replies(format!("setoption name UCI_AnalyseMode value {mode}\n{game}\ngo depth 8\n"));
        assert!(best_moves(&lines) != ["d1c1"] && !lines.concat().contains("cp 20000"), "{lines:?}");
    }
}

#[test]
fn a_proof_makes_a_book_that_the_engine_wins_with() {
    let (desk, fen) = (Desk::new(), "b4/5/5/5/w1w1w w");
    desk.succeed(&format!("tables prove --game alquerque-bell {fen} --value-only --book my.book"));
    let lines = desk.engine("alquerque-bell", &format!("position fen {fen}\ngo depth 1"));
    assert_eq!((after(&lines[0], "cp")[0], nodes(&lines)), ("20000", 0));
}

#[test]
fn the_built_in_strategy_answers_every_first_reply_with_an_estimate() {
    let desk = Desk::new();
    let [first] = &desk.show("built-in --game surakarta", "move")[..] else { panic!("not one move") };
    let answers = desk.show(&format!("built-in --game surakarta --moves {first}"), "move");
    assert_eq!(answers.len(), 16);
    for moves in
        [String::new(), first.clone()].into_iter().chain(answers.iter().map(|reply| format!("{first} {reply}")))
    {
        let lines =
            replies(format!("setoption name Game value surakarta\nposition startpos moves {moves}\ngo depth 30\n"));
        let score: i32 = after(&lines[0], "cp")[0].parse().unwrap();
        assert!(nodes(&lines) == 0 && (50..=5000).contains(&score.abs()), "{lines:?}");
    }
    for option in ["Stalled value draw", "QuietLimit value 99", "BuiltInKnowledge value false", "Skill Level value 19"]
    {
        let answer = replies(format!("setoption name Game value surakarta\nsetoption name {option}\nquery book\n"));
        assert_eq!(answer, ["response none"], "{option}");
    }
}
