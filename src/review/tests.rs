//! Judgements from given scores, so that they do not depend on how well the engine plays.

use super::*;
use crate::game::RuleOptions;
use crate::record::{PgnGame, read_games};

const QUIET_GAME: &str = "[Variant \"surakarta\"] 1. a2a3 f5f4 2. f2f3 a5a4";

/// `scores` are for the side to move. The search is taken to prefer a move that was not played, where there is one.
fn review(text: &str, scores: &[Score]) -> (Review, PgnGame) {
    let pgn = read_games(text, RuleOptions::default()).next().unwrap().unwrap().pgn;
    let find = |(ply, (stage, &score)): (usize, (&Game, &Score))| {
        let other = stage.position().legal_moves().into_iter().find(|legal| Some(legal) != pgn.game.moves().get(ply));
        Finding { score, line: other.into_iter().collect() }
    };
    let findings: Vec<Finding> = stages(&pgn.game).iter().zip(scores).enumerate().map(find).collect();
    (Review::of(&pgn.game, pgn.result, &findings, None, &[Side::White, Side::Black]), pgn)
}

fn judgements(review: &Review) -> Vec<Option<Judgement>> {
    review.moves.iter().map(ReviewedMove::judgement).collect()
}

#[test]
fn a_move_is_judged_by_the_chances_that_it_loses() {
    let (found, _) = review(QUIET_GAME, &[0, 50, 50, 100, -70].map(Score::Centimen));
    use Judgement::*;
    assert_eq!(judgements(&found), [Some(Inaccuracy), Some(Mistake), Some(Blunder), None]);
    // White loses 12.2 and 35.4 points, and Black 24.5 and 6.3.
    assert_eq!((found.accuracy(Side::White), found.accuracy(Side::Black)), (Some(30), Some(39)));
}

#[test]
fn a_slower_win_is_no_fault_and_a_lost_game_cannot_be_spoilt() {
    let scores = [Score::WinIn(5), Score::LossIn(30), Score::Centimen(19_990), Score::LossIn(2), Score::WinIn(1)];
    let (found, _) = review(QUIET_GAME, &scores);
    assert!(found.moves.iter().all(|reviewed| reviewed.is_exact() && reviewed.chances_lost == Some(0.0)));
    assert_eq!((found.deciding, found.doubtful_positions()), (None, Vec::new()));
}

#[test]
fn a_forced_move_does_not_count() {
    let (found, _) = review("1. c2c3 c4c2", &[0, 0, 900].map(Score::Centimen));
    assert_eq!((found.moves[1].chances_lost, found.accuracy(Side::Black)), (None, None));
}

#[test]
fn the_deciding_move_is_the_last_that_turned_the_game() {
    let scores = [0, 900, 0, 200, -200].map(Score::Centimen);
    assert_eq!(review(&format!("{QUIET_GAME} 0-1"), &scores).0.deciding, Some(2));
    assert_eq!(review(&format!("{QUIET_GAME} 1-0"), &scores).0.deciding, None, "Black must have lost on time");
    let spoilt = [0, 900, 0, 0, 0].map(Score::Centimen);
    assert_eq!(review(&format!("{QUIET_GAME} 1/2-1/2"), &spoilt).0.deciding, Some(1));
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_the_players_notes() {
    let annotated = |text: &str, scores: [i32; 5]| {
        let (found, mut pgn) = review(text, &scores.map(Score::Centimen));
        found.annotate(&mut pgn);
        pgn.to_pgn()
    };
    let first = annotated(&QUIET_GAME.replace("a2a3", "a2a3 $14 {Mine.} (1. c2c3)"), [0, 300, -300, 300, -300]);
    let remark = "$14 $4 {Mine. Blunder: the winning chances fall from 50% to 5%.";
    assert!(first.replace('\n', " ").contains(remark) && first.contains("[DecidingMove \"1. a2a3\"]"), "{first}");
    assert_eq!(annotated(&first, [0, 300, -300, 300, -300]), first);
    let cleared = annotated(&first, [0; 5]);
    assert!(cleared.contains("1. a2a3 $14 {Mine.} (1. c2c3)") && !cleared.contains("Deciding"), "{cleared}");
}

#[test]
fn the_engine_takes_a_draw_when_it_is_losing_or_late_in_a_level_game() {
    let at_move =
        |number| Position::from_fen(RuleOptions::default().rules(), &format!("b4/5/5/5/w4 w 0 {number}")).unwrap();
    let answers = [(1, 0), (1, -200), (30, 0), (30, 100)]
        .map(|(number, score)| accepts_draw(&at_move(number), Score::Centimen(-score), Side::Black));
    assert_eq!(answers, [false, true, true, false]);
}
