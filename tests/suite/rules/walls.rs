//! The `WalledIn` rule.

use proptest::prelude::*;
use qirkat::{Game, Position, Reason};

use super::slow;
use crate::support::engine::{answers, replies};
use crate::support::random::{games, rules_of, seeded};

fn reason(settings: &[(&str, &str)], fen: &str) -> Option<Reason> {
    let game = Game::from_position(Position::from_fen(rules_of(settings), fen).unwrap());
    game.outcome().map(|outcome| outcome.reason)
}

#[test]
fn men_that_can_neither_move_nor_be_taken_end_the_game() {
    let walled = Some(Reason::WalledIn);
    for (game, fen, expected) in [
        ("surakarta", "5b/6/6/6/ww4/bw4 b", walled),
        ("surakarta", "5b/6/6/6/ww4/bw4 w", walled),
        ("surakarta", "5b/6/6/6/w5/bw4 b", None),
        // The man on b1 has no step, but he and the man on a2 can take each other.
        ("surakarta", "5b/6/6/6/www3/wbw3 b", None),
        ("surakarta", "6/6/6/6/ww4/bw4 b", Some(Reason::Blocked)),
        ("surakarta", "bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w", None),
        ("alquerque", "4b/5/w1w2/ww3/bww2 b", walled),
        // The man on a1 can jump to c3.
        ("alquerque", "4b/5/w4/ww3/bww2 w", None),
        ("alquerque", "bbbbb/bbbbb/bbwww/ww1ww/wwwww b", None),
    ] {
        assert_eq!(reason(&[("Game", game), ("WalledIn", "true")], fen), expected, "{fen}");
        assert_ne!(reason(&[("Game", game)], fen), walled, "{fen}");
    }
}

/// Black is three men down, and shuts White's man in the corner with c3b2.
const ESCAPE: &str = "setoption name Game value surakarta\nsetoption name WalledIn value true\n\
    position fen 3www/4ww/6/2b3/b5/wb4 b";

#[test]
fn queries_name_the_rule_and_the_draw() {
    let lines = answers(format!("{ESCAPE} moves c3b2\nquery result\nquery reason\nquery state"));
    assert_eq!(lines[..2], ["response draw", "response walled-in"]);
    assert!(lines[2].contains(r#""WalledIn":true"#));
    assert!(answers("query state")[0].contains(r#""WalledIn":false"#));
}

#[test]
fn the_search_saves_a_lost_game_with_a_wall() {
    let lines = replies(format!("{ESCAPE}\ngo depth 4"));
    assert!(lines[lines.len() - 2].contains("score cp 0 "), "{lines:?}");
    assert_eq!(lines[lines.len() - 1], "bestmove c3b2");
}

#[test]
fn tables_are_refused() {
    let lines = answers(format!("{ESCAPE}\nsetoption name TablePath value .\nisready"));
    assert_eq!(lines, ["info string warning: tables cannot solve surakarta with WalledIn=true", "readyok"]);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_fast_test_agrees_with_a_plain_slow_one((settings, game) in games()) {
        let fen = game.position().to_string();
        let found = reason(&[&settings[..], &[("WalledIn", "true")]].concat(), &fen);
        let expected = reason(&settings, &fen).or(slow::has_walled_men(&settings, &fen).then_some(Reason::WalledIn));
        prop_assert_eq!(found, expected, "{}", fen);
    }
}
