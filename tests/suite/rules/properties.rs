//! What holds in every position, under every mix of rules.

use proptest::prelude::*;
use qirkat::{Game, Point, Position, Side};

use super::slow;
use crate::support::random::{board_text, games, rules_of, seeded, settings};

fn lines(game: &mut Game, depth: u32) -> usize {
    let moves = game.position().legal_moves();
    if depth == 1 {
        return moves.len();
    }
    let below = moves.into_iter().map(|played| {
        game.play(played).unwrap();
        let count = lines(game, depth - 1);
        game.undo();
        count
    });
    below.sum()
}

/// The position with each man moved by `map`, and with the colours changed if `swap`.
fn image(position: &Position, swap: bool, map: impl Fn(u8, u8, u8) -> (u8, u8)) -> Position {
    let size = position.rules().variant().size();
    let letter = |side: Side| if (side == Side::White) != swap { 'w' } else { 'b' };
    let points = (0..size).rev().flat_map(|rank| (0..size).map(move |file| (file, rank)));
    let sources = points.map(|(file, rank)| map(file, rank, size - 1));
    let cells: Vec<char> =
        sources.map(|(f, r)| position.man_on(Point::new(f, r).unwrap()).map_or('1', letter)).collect();
    let fen = format!("{} {}", board_text(&cells, size.into()), letter(position.turn()));
    Position::from_fen(*position.rules(), &fen).unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_fast_generator_agrees_with_a_plain_slow_one((settings, game) in games()) {
        let position = game.position();
        let mut fast: Vec<String> = position.legal_moves().iter().map(|&legal| position.write_move(legal)).collect();
        fast.sort();
        prop_assert_eq!(fast, slow::legal_moves(&settings, &position.to_string()), "{}", position);
    }

    #[test]
    fn fens_and_moves_come_back_from_their_text((_, game) in games()) {
        let position = *game.position();
        prop_assert_eq!(Position::from_fen(*position.rules(), &position.to_string()), Ok(position));
        for legal in position.legal_moves() {
            let name = position.write_move(legal);
            prop_assert_eq!(position.read_move(&name), Ok(legal));
            prop_assert_eq!(position.read_move(&name.to_uppercase()), Ok(legal));
        }
    }

    #[test]
    fn whatever_a_parser_accepts_is_sound(
        settings in settings(),
        fen in "([wb1-6]{1,6}/){4,5}[wb1-6]{1,6} [wb]( -?[0-9]{1,12}){0,2}( [a-fx1-6,]{1,9})?|\\PC{0,20}",
        text in "x?([a-gA-G][0-7][-x:]?){0,4}|\\PC{0,8}",
    ) {
        let rules = rules_of(&settings);
        let position = Position::from_fen(rules, &fen).unwrap_or(Position::start(rules));
        prop_assert_eq!(Position::from_fen(rules, &position.to_string()), Ok(position));
        match position.read_move(&text) {
            Ok(read) => prop_assert!(position.legal_moves().contains(&read)),
            Err(error) => prop_assert!(error.to_string().starts_with("illegal move '")),
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_symmetries_of_the_rules_keep_the_number_of_lines((settings, game) in games()) {
        let count = |position: Position| lines(&mut Game::from_position(position), 2);
        let (start, own) = (game.start(), count(*game.start()));
        prop_assert_eq!(count(image(start, false, |file, rank, last| (last - file, rank))), own);
        prop_assert_eq!(count(image(start, true, |file, rank, last| (file, last - rank))), own);
        let free = [("Steps", "any"), ("NoReturn", "no"), ("BackwardCaptures", "true")];
        let start = Position::from_fen(rules_of(&[&settings[..], &free].concat()), &start.to_string()).unwrap();
        prop_assert_eq!(count(image(&start, false, |file, rank, _| (rank, file))), count(start));
    }
}
