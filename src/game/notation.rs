//! Reading and writing moves.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{one_of, satisfy};
use nom::combinator::{all_consuming, map_opt, opt};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::illegal_moves::Refusal;
use super::{Move, Point, Position, alquerque};
use crate::system::Quoted;

/// Why a move was refused. Displays the move and the rule that it breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {}: {refusal}", Quoted(.text))]
pub struct MoveError {
    text: String,
    pub(crate) refusal: Refusal,
}

impl MoveError {
    pub(super) fn new(text: &str, refusal: Refusal) -> Self {
        Self { text: text.to_owned(), refusal }
    }
}

const CROSSES: &str = "xX×";

impl Move {
    /// A word processor turns a hyphen into any of these.
    pub(crate) const DASHES: &str = "-‐‑‒–—−";

    /// Whether it may stand between two points of a move.
    pub(crate) fn is_separator(symbol: char) -> bool {
        symbol == ':' || CROSSES.contains(symbol) || Self::DASHES.contains(symbol)
    }
}

pub(crate) fn point(input: &str) -> IResult<&str, Point> {
    let file = satisfy(|letter| letter.is_ascii_alphabetic()).map(|letter| letter.to_ascii_lowercase() as u8 - b'a');
    let rank = one_of("123456789").map(|digit| digit as u8 - b'1');
    map_opt((file, rank), |(file, rank)| Point::new(file, rank)).parse(input)
}

/// A move as text gives it, which may or may not be legal anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrittenMove {
    pub huff: Option<Point>,
    /// The start and each landing point; empty for a huff alone.
    pub route: Vec<Point>,
}

impl WrittenMove {
    pub fn parse(text: &str) -> Option<Self> {
        let spaces = || take_while(char::is_whitespace);
        let huff = opt(preceded(one_of(CROSSES), point));
        let route = many0(alt((point, preceded((spaces(), satisfy(Move::is_separator), spaces()), point))));
        let (_, (huff, route)) = all_consuming((huff, route)).parse(text).ok()?;
        let complete = route.len() >= 2 || route.is_empty() && huff.is_some();
        (complete && (huff.is_some() || point(text).is_ok())).then_some(Self { huff, route })
    }

    pub fn ends(&self) -> Option<(Point, Point)> {
        Some((*self.route.first()?, *self.route.last()?))
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(man) = self.huff {
            write!(f, "x{man}")?;
        }
        self.route.iter().try_for_each(|point| point.fmt(f))
    }
}

impl Position {
    /// The routes by which a legal move can be written, in alphabetical order.
    pub(crate) fn routes(&self, played: Move) -> Vec<Vec<Point>> {
        match played.ends() {
            None => vec![Vec::new()],
            Some((from, to)) if played.captured().is_empty() || !self.rules.variant.has_jumps() => {
                vec![vec![from, to]]
            }
            Some(_) => alquerque::routes(self.men, played, self.rules.forward_only(self.turn)),
        }
    }

    /// The name of a legal move, such as `c2c3`, `a1c3e5` or `xb2c4c3`.
    pub fn write_move(&self, played: Move) -> String {
        let route = self.routes(played).into_iter().next();
        let route = route.unwrap_or_else(|| vec![played.from(), played.to()]);
        WrittenMove { huff: played.huff(), route }.to_string()
    }

    /// The names of a line of moves that starts here, as far as they are legal.
    pub fn write_line(&self, line: &[Move]) -> Vec<String> {
        let name_and_play = |position: &mut Self, &played: &Move| {
            let name = position.move_list().contains(&played).then(|| position.write_move(played))?;
            *position = position.after(played);
            Some(name)
        };
        line.iter().scan(*self, name_and_play).collect()
    }

    /// The legal moves with their names, sorted by name.
    pub(crate) fn named_moves(&self) -> Vec<(String, Move)> {
        let mut named: Vec<(String, Move)> =
            self.move_list().into_iter().map(|legal| (self.write_move(legal), legal)).collect();
        named.sort_by(|left, right| left.0.cmp(&right.0));
        named
    }

    /// The legal move that `text` names, by any of its routes or, if that is enough, by its two ends.
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let written = WrittenMove::parse(text).ok_or_else(|| MoveError::new(text, Refusal::Unreadable))?;
        let mut candidates = self.move_list();
        candidates.retain(|legal| legal.huff() == written.huff && legal.ends() == written.ends());
        let ends_only = written.route.len() <= 2;
        if let ([only], true) = (candidates.as_slice(), ends_only) {
            return Ok(*only);
        }
        let as_written = candidates.iter().find(|&&legal| self.routes(legal).contains(&written.route));
        as_written.copied().ok_or_else(|| {
            let ambiguous = ends_only && !candidates.is_empty();
            MoveError::new(text, if ambiguous { Refusal::Ambiguous } else { Refusal::explain(self, &written) })
        })
    }
}
