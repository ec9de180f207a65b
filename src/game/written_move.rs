//! A move as text, apart from any position.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{one_of, satisfy};
use nom::combinator::{all_consuming, map_opt, opt};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Move, Point};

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
