//! The Surakarta records of students' programs: a line such as `E2-D3 E5-D4 S#`, whose last word says how it ended.
//!
//! Their points are ours. The side that starts on ranks 1 and 2 and moves first is their Black and our White.

use std::cmp::Ordering;

use nom::branch::alt;
use nom::character::complete::{char, one_of, space0, space1};
use nom::combinator::{consumed, eof, opt, recognize, value};
use nom::multi::many0;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::game::{Game, RuleOptions, Rules, Side, Variant};
use crate::record::replay::{play, with_options};
use crate::record::{Cursor, Ending, GameResult, ImportedGame, Note, PgnGame, RecordError, pgn};

#[derive(Clone, Copy, PartialEq, Eq)]
enum EndMark {
    /// Too long without a capture.
    Stalemate,
    /// Every man taken.
    Checkmate,
    Resignation,
    Timeout,
    IllegalMove,
}

struct Record<'a> {
    /// Each as it is written, and as we write it.
    moves: Vec<(&'a str, String)>,
    end: Option<EndMark>,
}

fn record(input: &str) -> IResult<&str, Record<'_>> {
    let (file, rank) = (|| one_of("ABCDEF"), || one_of("123456"));
    let point = || alt(((file(), rank()), (rank(), file()).map(|(rank, file)| (file, rank))));
    let name = (point(), char('-'), point()).map(|(from, _, to)| String::from_iter([from.0, from.1, '-', to.0, to.1]));
    let one_move = terminated(consumed(name), alt((space1, eof)));
    let letter = alt((
        value(EndMark::Stalemate, char('S')),
        value(EndMark::Checkmate, char('C')),
        value(EndMark::Resignation, char('R')),
        value(EndMark::Timeout, char('T')),
        value(EndMark::IllegalMove, char('I')),
    ));
    // Many programs leave out the `#`, or the whole mark.
    let mark = terminated(letter, alt((recognize(char('#')), recognize((space0, eof)))));
    let end = alt((mark.map(Some), value(None, (opt(char('#')), eof))));
    (many0(one_move), end).map(|(moves, end)| Record { moves, end }).parse(input)
}

/// Without its mark such a line may also be our own notation. It is then a record if Surakarta fits its first moves
/// better than the game expected does, or as well and it ends with the space that these programs put after each move.
pub(super) fn is_record(line: &str, options: RuleOptions) -> bool {
    let Ok((_, Record { moves, end })) = record(line) else { return false };
    let fit = |rules: Rules| {
        let mut game = Game::new(rules);
        moves.iter().take(2).take_while(|(_, name)| game.play_text(name).is_ok()).count()
    };
    let expected = options.rules();
    let is_likelier = || fit(Rules::new(Variant::Surakarta)) + usize::from(line.ends_with(' ')) > fit(expected);
    end.is_some()
        || moves.iter().any(|(written, name)| written != name)
        || expected.variant() != Variant::Surakarta && is_likelier()
}

pub(super) fn read_record(cursor: &mut Cursor, options: RuleOptions) -> Result<ImportedGame, RecordError> {
    let (left, read) = match record(cursor.rest()) {
        Ok((rest, record)) => (rest.len(), record.replay(options)),
        Err(_) => (0, Err("this is no list of moves such as E2-D3".to_owned())),
    };
    cursor.leave(left);
    read.map(|pgn| ImportedGame::new(pgn, cursor.line_number())).map_err(|cause| cursor.error(cause))
}

impl Record<'_> {
    fn replay(&self, options: RuleOptions) -> Result<PgnGame, String> {
        let mut game = Game::new(with_options(options, &[("Game", "surakarta")])?.rules());
        let mut notes = Vec::new();
        for (ply, (written, name)) in self.moves.iter().enumerate() {
            match play(&mut game, name).map_err(|cause| cause.replace(name, written)) {
                Ok(()) => {}
                // The move that lost the game may be written down too.
                Err(cause) if self.end == Some(EndMark::IllegalMove) && ply + 1 == self.moves.len() => {
                    notes.resize(ply, Vec::new());
                    notes.last_mut().into_iter().for_each(|last| last.push(Note::Comment(cause.clone())));
                }
                Err(cause) => return Err(format!("ply {}: {cause}", ply + 1)),
            }
        }
        let result = match self.end {
            Some(end) => Some(GameResult::won_by(end.winner(&game))),
            None => GameResult::of(&game),
        };
        Ok(PgnGame { notes, ..PgnGame::new(self.end.map(EndMark::tags).unwrap_or_default(), game, result) })
    }
}

impl EndMark {
    fn winner(self, game: &Game) -> Option<Side> {
        let men = |side| game.position().men_of(side).len();
        match (self, men(Side::White).cmp(&men(Side::Black))) {
            // A player may resign only on their own turn.
            (Self::Checkmate | Self::Resignation | Self::Timeout | Self::IllegalMove, _) => {
                Some(!game.position().turn())
            }
            (Self::Stalemate, Ordering::Greater) => Some(Side::White),
            (Self::Stalemate, Ordering::Less) => Some(Side::Black),
            (Self::Stalemate, Ordering::Equal) => None,
        }
    }

    fn tags(self) -> Vec<(String, String)> {
        let tags = match self {
            Self::Stalemate => pgn::ending_tags(Ending::QuietLimit),
            Self::Checkmate => pgn::ending_tags(Ending::Captured),
            Self::Resignation => [("Termination", "normal"), ("Reason", "resignation")],
            Self::Timeout => pgn::ending_tags(Ending::Time),
            Self::IllegalMove => pgn::ending_tags(Ending::IllegalMove),
        };
        tags.map(|(name, value)| (name.to_owned(), value.to_owned())).to_vec()
    }
}

#[cfg(test)]
mod tests {
    use crate::game::RuleOptions;
    use crate::record::pgn::tests::{outline, read};
    use crate::record::read_games;

    #[test]
    fn the_mark_gives_the_result() {
        for (text, expected) in [
            ("E2-D3 E5-D4 S#", "surakarta: e2d3 e5d4 1/2-1/2"),
            ("C2-B3 A5-A4 B3-B4 D6-B4 S#", "surakarta: c2b3 a5a4 b3b4 d6b4 0-1"),
            ("E2-D3 R#\r\n", "surakarta: e2d3 1-0"),
            ("E2-D3 E5-D4 T", "surakarta: e2d3 e5d4 0-1"),
            ("E2-D3 D2-E3 I#", "surakarta: e2d3 1-0"),
            ("E2-D3 E5-D4 ", "surakarta: e2d3 e5d4 *"),
            ("R#E2-D3 T#\nA2-A3 A5-A4", "surakarta: 0-1 | surakarta: e2d3 1-0 | surakarta: a2a3 a5a4 *"),
            ("C2-C3 C4-C2", "alquerque: c2c3 c4c2 *"),
            ("C2-C3 C4-C2 ", "alquerque: c2c3 c4c2 *"),
            ("D2-C3", "alquerque: d2c3 *"),
            ("D2-C3 ", "surakarta: d2c3 *"),
            ("2B-3B 5E-4E", "surakarta: b2b3 e5e4 *"),
        ] {
            assert_eq!(outline(text), expected, "{text}");
        }
        assert_eq!(read("E2-D3 T#")[0].tag("Termination"), Some("time forfeit"));
    }

    #[test]
    fn an_illegal_move_is_an_error_unless_it_ended_the_game() {
        for text in ["E2-D3 D2-E3 S#", "E2-D3 D2-E3 E5-D4 I#"] {
            let error = read_games(text, RuleOptions::default()).next().unwrap().unwrap_err();
            assert!(error.cause.starts_with("ply 2: illegal move 'D2-E3'"), "{error}");
        }
        assert!(read("E2-D3 D2-E3 I#")[0].to_pgn().contains("e2d3 {illegal move 'D2-E3'"));
        for (text, blamed) in [("F2-E3 A2-A3 ", "'A2-A3'"), ("2B-3B 2A-3A", "'2A-3A'"), ("2b-3b 5e-4e", "'2b-3b'")] {
            assert!(outline(text).contains(blamed), "{}", outline(text));
        }
    }
}
