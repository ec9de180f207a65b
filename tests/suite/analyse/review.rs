//! `qirkat review`.

use qirkat::{Engine, Game, Limits, Move, Position, Rules, Score, Variant};
use serde_json::Value;

use super::{SMALL_TABLES, column, json_lines, rows, run};

const LOST_MAN: &str = "[White \"Ann\"] [Black \"Bob\"] [FEN \"5/5/2b2/5/w4 w\"] 1. a1b2 {Mine.} c3a1 0-1";

fn text_of(flags: &str, input: &str) -> String {
    String::from_utf8(run(&format!("review - {flags}"), input).stdout).unwrap().replace('\n', " ")
}

/// The engine's own game, but for one move that gives a level position away. Also gives that move's ply.
fn game_with_a_blunder(variant: Variant, earliest: usize) -> (String, usize) {
    let (mut game, mut engine, mut planted) = (Game::new(Rules::new(variant)), Engine::new().unwrap(), None);
    let mut search = |game: &Game, nodes| {
        let verdict = engine.search(game, Limits::default().nodes(nodes)).unwrap();
        let estimate = match verdict.best().score {
            Score::Centimen(estimate) => estimate,
            Score::WinIn(_) => i32::MAX,
            _ => -i32::MAX,
        };
        (verdict.best_move().unwrap(), estimate)
    };
    let mut names = Vec::new();
    while game.outcome().is_none() && planted.is_none_or(|ply| names.len() < ply + 4) {
        let (best, estimate) = search(&game, 10_000);
        let throws_away = |&candidate: &Move| {
            let mut after = game.clone();
            after.play(candidate).unwrap();
            after.outcome().is_none()
                && [500, 10_000].iter().all(|&nodes| search(&after, nodes).1 > 170 - estimate.min(0))
        };
        let is_due = planted.is_none() && names.len() >= earliest && estimate > -50;
        let blunder = is_due.then(|| game.position().legal_moves().into_iter().find(throws_away)).flatten();
        planted = planted.or(blunder.map(|_| names.len()));
        names.push(game.position().write_move(blunder.unwrap_or(best)));
        game.play(blunder.unwrap_or(best)).unwrap();
    }
    (format!("[Variant \"{variant}\"] {} *", names.join(" ")), planted.expect("every game has a move that loses"))
}

#[test]
fn one_planted_blunder_is_the_only_one_and_decides_the_game() {
    for (variant, earliest) in [(Variant::Alquerque, 6), (Variant::Alquerque, 11), (Variant::Surakarta, 8)] {
        let (game, planted) = game_with_a_blunder(variant, earliest);
        let found = json_lines("review - --json --nodes 5000", &game);
        let plies =
            |is_wanted: fn(&Value) -> bool| Vec::from_iter((0..found.len()).filter(|&ply| is_wanted(&found[ply])));
        assert_eq!(plies(|row| row["judgement"] == "blunder"), [planted], "{game}");
        assert_eq!(plies(|row| row["deciding"] == true), [planted], "{game}");
        assert_ne!(found[planted]["move"], found[planted]["played"]);
        assert!(found[planted]["accuracy"].as_u64() < found[planted + 1]["accuracy"].as_u64(), "{game}");
    }
}

#[test]
fn the_rows_are_those_of_analyse_whatever_the_number_of_jobs() {
    let (reviewed, analysed) = (json_lines("review - --json --nodes 500 -j 1", LOST_MAN), rows("--depth 1", LOST_MAN));
    assert_eq!(column(&reviewed, "judgement"), r#""blunder" null null"#);
    assert!(analysed[0].as_object().unwrap().keys().all(|key| reviewed[0].get(key).is_some()));
    for key in ["version", "fen", "ply", "played", "result"] {
        assert_eq!(column(&reviewed, key), column(&analysed, key));
    }
    assert_eq!(json_lines("review - --json --nodes 500 -j 3", LOST_MAN), reviewed);
}

#[test]
fn the_pgn_keeps_the_players_notes_and_can_be_reviewed_again() {
    let text = text_of(SMALL_TABLES, LOST_MAN);
    for part in
        ["1. a1b2 $4 {Mine. Blunder: a draw becomes a loss.", "decided the game.} (1. a1", "[WhiteAccuracy \"17\"]"]
    {
        assert!(text.contains(part), "{text}");
    }
    assert!(!text.contains("BlackAccuracy"), "Black's only move was forced");
    assert_eq!(text_of(SMALL_TABLES, &text), text);
}

#[test]
fn a_review_gives_what_it_would_give_without_those_before_it() {
    let marked = LOST_MAN.replace("a1b2", "a1b2??");
    assert_eq!(text_of("--player black", &text_of("", &marked)), text_of("--player black", &marked));
    assert!(text_of("--player black", &marked).contains("1. a1b2 $4 {Mine.} "));
    let (game, _) = game_with_a_blunder(Variant::Surakarta, 4);
    let hasty = text_of("--nodes 30", &game);
    assert!(hasty.contains("was better"), "{hasty}");
    assert_eq!(text_of("--nodes 3000", &hasty), text_of("--nodes 3000", &game));
}

/// With one node the search knows nothing, so all that is right here comes from the tables.
#[test]
fn where_tables_know_the_value_a_move_is_a_fault_only_if_it_changes_it() {
    let fen = "1w1w1/2b2/5/5/5 w";
    let probed = run(&format!("tables probe --game alquerque --dir tests/release/stored/tables {fen}"), "");
    let probed = String::from_utf8(probed.stdout).unwrap();
    let position = Position::from_fen(Rules::new(Variant::Alquerque), fen).unwrap();
    let names = Vec::from_iter(position.legal_moves().into_iter().map(|legal| position.write_move(legal)));
    let games: String = names.iter().map(|name| format!("[FEN \"{fen}\"] 1. {name} *\n")).collect();
    let found = json_lines(&format!("review - --json --nodes 1 {SMALL_TABLES}"), games);
    let wins = Vec::from_iter(names.iter().map(|name| probed.contains(&format!("move\t{name}\twin"))));
    assert!(wins.contains(&true) && wins.contains(&false), "{probed}");
    for (row, wins) in found.iter().step_by(2).zip(wins) {
        assert_eq!((&row["exact"], row["judgement"].as_str()), (&true.into(), (!wins).then_some("blunder")), "{row}");
    }
}

#[test]
fn a_player_is_chosen_by_name_or_side_and_a_bad_game_spoils_only_itself() {
    assert!(text_of("--nodes 500 --player ann", LOST_MAN).contains("Blunder"));
    assert!(!text_of("--nodes 500 --player black", LOST_MAN).contains("Blunder"));
    let found = json_lines("review - --json --nodes 500", format!("1. a1a5 *\n{LOST_MAN}"));
    assert!(found[0]["error"].as_str().unwrap().contains("a1a5") && found[1]["game_number"] == 2);
    for (flags, input, cause) in [("--player Cy", LOST_MAN, "may be 'Ann', 'Bob'"), ("", "", "holds no game")] {
        let output = run(&format!("review - {flags}"), input);
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn the_built_in_tables_and_books_make_verdicts_exact() {
    let drawn = json_lines("review - --json --nodes 1", "[FEN \"bbb2/5/5/5/2www w\"] 1. e1e2 *");
    assert!(drawn[0]["exact"] == true, "{}", drawn[0]);
    for variant in [Variant::Alfonso, Variant::Bell] {
        let (mut game, mut engine) = (Game::new(Rules::new(variant)), Engine::new().unwrap());
        let legal = game.position().legal_moves();
        let openings = legal.iter().map(|&first| game.position().write_move(first));
        let openings: String = openings.map(|name| format!("[Variant \"{variant}\"] 1. {name} *\n")).collect();
        let mut names = Vec::new();
        for _ in 0..12 {
            let best = engine.search(&game, Limits::default().nodes(100)).unwrap().best_move().unwrap();
            names.push(game.position().write_move(best));
            game.play(best).unwrap();
        }
        let won = json_lines("review - --json --nodes 100", format!("[Variant \"{variant}\"] {} *", names.join(" ")));
        assert!(won[..12].iter().all(|row| row["exact"] == true && row["judgement"].is_null()), "{won:?}");
        // The book says nothing of the other first moves, so leaving it is not in itself a blunder.
        let left = json_lines("review - --json --nodes 2000", openings);
        assert!(left.iter().step_by(2).any(|row| row["exact"] == false && row["judgement"].is_null()), "{left:?}");
    }
}
