//! Judgements from given scores, so that they do not depend on how well the engine plays.

use super::judge::ReviewedMove;
use super::*;
use crate::game::{Game, Position, RuleOptions, Score, Side};
use crate::record::{PgnGame, read_games};

const QUIET_GAME: &str = "[Variant \"surakarta\"] 1. a2a3 f5f4 2. f2f3 a5a4";

/// `scores` are for the side to move. The search is taken to prefer a move that was not played, where there is one.
fn review(text: &str, scores: &[Score]) -> (Review, PgnGame) {
    let pgn = read_games(text, RuleOptions::default()).next().unwrap().unwrap().pgn;
    let find = |(ply, (stage, &score)): (usize, (Game, &Score))| {
        let other = stage.position().legal_moves().into_iter().find(|legal| Some(legal) != pgn.game.moves().get(ply));
        Finding { score, line: other.into_iter().collect() }
    };
    let findings: Vec<Finding> = Stages::of(&pgn.game).iter().zip(scores).enumerate().map(find).collect();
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

fn annotated(text: &str, scores: [i32; 5]) -> String {
    let (found, mut pgn) = review(text, &scores.map(Score::Centimen));
    found.annotate(&mut pgn);
    pgn.to_pgn()
}

#[test]
fn whatever_the_user_wrote_outlasts_any_review() {
    let blunder = [0, 300, -300, 300, -300];
    for notes in ["?? {mine}", "!", " {a} $6", " (1. a2b3)", " {Blunder: a win becomes a mess.} (1. c2c3) {So:}"] {
        let game = QUIET_GAME.replace("a2a3", &format!("a2a3{notes}"));
        let first = annotated(&game, blunder);
        assert!(first.contains("Blunder: the winning") && first.matches('$').count() == 1, "{first}");
        assert_eq!(first.contains("$4"), !notes.contains(['!', '$']), "{first}");
        for scores in [[0; 5], [0, 50, 50, 100, -70], blunder] {
            assert_eq!(annotated(&first, scores), annotated(&game, scores), "{notes}");
        }
    }
    let built_on = annotated(QUIET_GAME, blunder).replace("line.})", "line.} 1... a5a4)");
    assert!(annotated(&built_on, [0; 5]).replace('\n', " ").contains("1... a5a4)"), "{built_on}");
}

#[test]
fn a_review_signs_for_the_engine_that_made_it_unless_the_user_has_signed() {
    let (found, mut pgn) = review(QUIET_GAME, &[Score::Centimen(0); 5]);
    for (engine, annotator) in [(None, "Qirkat"), (Some("Other"), "Other"), (None, "Qirkat")] {
        found.annotate_as(&mut pgn, engine);
        assert_eq!((pgn.tag("Annotator"), pgn.tag("ReviewEngine")), (Some(annotator), engine));
    }
    assert!(annotated(&format!("[Annotator \"Ann\"] {QUIET_GAME}"), [0; 5]).contains("[Annotator \"Ann\"]"));
}

#[test]
fn a_stage_has_the_history_that_matters_and_never_more_than_the_longest_quiet_limit() {
    let text = format!("[FEN \"4b/5/5/5/w4 w\"] {}", "a1a2 e5e4 a2a1 e4e5 ".repeat(500));
    let game = read_games(&text, RuleOptions::default()).next().unwrap().unwrap().pgn.game;
    let stages = Stages::of(&game);
    assert_eq!([0, 8, 2000].map(|ply| stages.at(ply).moves().len()), [0, 8, 1000]);
    assert_eq!((stages.at(2000).position(), stages.at(2000).outcome()), (game.position(), game.outcome()));
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_the_players_notes() {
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
