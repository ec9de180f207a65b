//! Move lists and whole games from an independent implementation of the rules.

use qirkat::{Game, Position, Side};

use crate::support::data::{items, rows, rules};

#[test]
fn legal_moves_and_their_routes_match() {
    for row in rows("moves.tsv") {
        let position = Position::from_fen(rules(&row["game"], &row["options"]), &row["fen"]).unwrap();
        assert_eq!(position.to_string(), row["fen"]);
        let expected: Vec<Vec<&str>> = items(&row["moves"], ' ').iter().map(|routes| items(routes, '=')).collect();
        let mut written: Vec<String> = position.legal_moves().iter().map(|&legal| position.write_move(legal)).collect();
        written.sort();
        assert_eq!(written, expected.iter().map(|routes| routes[0]).collect::<Vec<_>>(), "{row:?}");
        for routes in expected {
            for route in &routes {
                assert_eq!(position.write_move(position.read_move(route).unwrap()), routes[0], "{row:?}");
            }
        }
    }
}

#[test]
fn games_end_when_and_how_they_should() {
    for row in rows("games.tsv") {
        let start = Position::from_fen(rules(&row["game"], &row["options"]), &row["start"]).unwrap();
        let mut game = Game::from_position(start);
        for text in items(&row["moves"], ' ') {
            assert_eq!(game.outcome(), None, "before {text} in {row:?}");
            game.play_text(text).unwrap();
        }
        assert_eq!(game.position().to_string(), row["fen"]);
        let (result, reason) = game.outcome().map_or(("none", "none".to_owned()), |outcome| {
            let result = outcome.winner.map_or("draw", |side| if side == Side::White { "p1win" } else { "p2win" });
            (result, outcome.reason.to_string())
        });
        assert_eq!((result, reason.as_str()), (row["result"].as_str(), row["reason"].as_str()), "{row:?}");
    }
}
