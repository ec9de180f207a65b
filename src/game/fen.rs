//! Reading and writing FENs: `board side quiet move marks`.

use std::fmt;

use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, value};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::written_move::point;
use super::{Marks, Men, NoReturn, Point, Points, Position, Rules, Side, Variant};
use crate::system::Quoted;

pub(crate) const MOST_MEN: u32 = 12;

/// Why a FEN was refused. Displays the cause and the offending part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN: {0}")]
pub struct FenError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("it is empty")]
    Empty,
    #[error("{} has {ranks} ranks, but the board of {variant} has {}", Quoted(.board), .variant.size())]
    RankCount { board: String, ranks: usize, variant: Variant },
    #[error("rank {} may hold only w, b and the digits 1 to 6", Quoted(.0))]
    RankLetters(String),
    #[error("rank {} has {points} points, but the board of {variant} is {} wide", Quoted(.rank), .variant.size())]
    RankWidth { rank: String, points: usize, variant: Variant },
    #[error("{} has no men", Quoted(.0))]
    NoMen(String),
    #[error("{} gives {side} {men} men, and the most is {MOST_MEN}", Quoted(.board))]
    TooManyMen { board: String, side: Side, men: u32 },
    #[error("the side to move, w or b, is missing after {}", Quoted(.0))]
    NoSide(String),
    #[error("the side to move is w or b, not {}", Quoted(.0))]
    Side(String),
    #[error("the {name} is a whole number from 0 to {}, not {}", u32::MAX, Quoted(.word))]
    Counter { name: &'static str, word: String },
    #[error("mark {} {reason}", Quoted(.mark))]
    Mark { mark: String, reason: &'static str },
    #[error("unexpected {} after its last field", Quoted(.0))]
    Extra(String),
}

/// A run of points on a rank: its man, if any, and its length.
fn run(input: &str) -> IResult<&str, (Option<Side>, usize)> {
    let gap = one_of("123456").map(|digit| (None, digit as usize - '0' as usize));
    alt((value((Some(Side::White), 1), char('w')), value((Some(Side::Black), 1), char('b')), gap)).parse(input)
}

/// The men, with White as the mover.
fn read_board(board: &str, variant: Variant) -> Result<Men, Fault> {
    let size = usize::from(variant.size());
    let ranks = board.split('/').count();
    if ranks != size {
        return Err(Fault::RankCount { board: board.to_owned(), ranks, variant });
    }
    let mut men = [Points::NONE; 2];
    for (rank, text) in (0..).zip(board.rsplit('/')) {
        let (_, runs) = all_consuming(many0(run)).parse(text).map_err(|_| Fault::RankLetters(text.to_owned()))?;
        let points = runs.iter().map(|(_, length)| length).sum();
        if points != size {
            return Err(Fault::RankWidth { rank: text.to_owned(), points, variant });
        }
        let owners = runs.into_iter().flat_map(|(owner, length)| std::iter::repeat_n(owner, length));
        for (file, owner) in (0..).zip(owners) {
            if let (Some(side), Some(point)) = (owner, Point::new(file, rank)) {
                men[side as usize] |= Points::of(point);
            }
        }
    }
    if men == [Points::NONE; 2] {
        return Err(Fault::NoMen(board.to_owned()));
    }
    match [Side::White, Side::Black].into_iter().find(|&side| men[side as usize].len() > MOST_MEN) {
        Some(side) => Err(Fault::TooManyMen { board: board.to_owned(), side, men: men[side as usize].len() }),
        None => Ok(Men { mover: men[0], opponent: men[1] }),
    }
}

fn add_mark(marks: &mut Marks, text: &str, men: Men, rules: &Rules) -> Result<(), &'static str> {
    let huffable = preceded(char('x'), point).map(|man| (man, None));
    let bar = (point, point.map(Some));
    let (_, (man, barred)) = all_consuming(alt((huffable, bar)))
        .parse(text)
        .map_err(|_| "is neither a barred step like b2a2 nor a huffable man like xc3")?;
    match barred {
        None if !rules.huffing => Err("needs Huffing, which is not in force"),
        None if !men.opponent.contains(man) => Err("names no man of the side that has just moved"),
        None => {
            marks.huffable |= Points::of(man);
            Ok(())
        }
        Some(_) if rules.no_return == NoReturn::No => Err("needs a NoReturn rule, and none is in force"),
        Some(_) if !men.all().contains(man) => Err("names no man"),
        Some(to) if !rules.no_return.bars(man, to) => Err("leaves its rank, which NoReturn sideways never bars"),
        Some(to) if !rules.variant.layout().neighbours[man.index()].contains(to) => Err("is not a step along a line"),
        Some(to) => {
            marks.bar(man, to);
            Ok(())
        }
    }
}

fn read_counter(word: Option<&str>, name: &'static str, missing: u32) -> Result<u32, Fault> {
    word.map_or(Ok(missing), |word| word.parse().map_err(|_| Fault::Counter { name, word: word.to_owned() }))
}

fn read(rules: Rules, fen: &str) -> Result<Position, Fault> {
    let mut fields = fen.split_whitespace().peekable();
    let board = fields.next().ok_or(Fault::Empty)?;
    let whites_view = read_board(board, rules.variant)?;
    let (turn, men) = match fields.next() {
        Some("w") => (Side::White, whites_view),
        Some("b") => (Side::Black, whites_view.swapped()),
        Some(other) => return Err(Fault::Side(other.to_owned())),
        None => return Err(Fault::NoSide(board.to_owned())),
    };
    // The counters may be left out even when marks follow.
    let mut counter = || fields.next_if(|&word| word != "-" && point(word.trim_start_matches('x')).is_err());
    let quiet = read_counter(counter(), "quiet counter", 0)?;
    let move_number = read_counter(counter(), "move number", 1)?;
    let mut marks = Marks::default();
    for mark in fields.next().filter(|&list| list != "-").into_iter().flat_map(|list| list.split(',')) {
        add_mark(&mut marks, mark, men, &rules).map_err(|reason| Fault::Mark { mark: mark.to_owned(), reason })?;
    }
    match fields.next() {
        Some(extra) => Err(Fault::Extra(extra.to_owned())),
        None => Ok(Position { rules, men, turn, quiet, move_number, marks }),
    }
}

impl Position {
    /// Reads a FEN. Whether play could reach it is not checked.
    pub fn from_fen(rules: Rules, fen: &str) -> Result<Self, FenError> {
        read(rules, fen).map_err(FenError)
    }
}

pub(crate) fn side_letter(side: Side) -> char {
    match side {
        Side::White => 'w',
        Side::Black => 'b',
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.rules.variant.size();
        for rank in (0..size).rev() {
            let owners: Vec<Option<Side>> = (0..size).map(|file| self.man_on(Point::new(file, rank)?)).collect();
            for run in owners.chunk_by(|left, right| left.is_none() && right.is_none()) {
                match run[0] {
                    Some(side) => write!(f, "{}", side_letter(side))?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_str(if rank == 0 { " " } else { "/" })?;
        }
        write!(f, "{} {} {}", side_letter(self.turn), self.quiet, self.move_number)?;
        let marks = self.marks.names();
        if marks.is_empty() { Ok(()) } else { write!(f, " {}", marks.join(",")) }
    }
}
