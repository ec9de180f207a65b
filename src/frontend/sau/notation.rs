//! Moves as the platform writes them: two points, each a column from the left and a row from the top, in capitals.
//!
//! Its first mover starts at the top, so its board is ours turned half round.

use crate::game::surakarta::SIZE;
use crate::game::{Move, Point, Points, Position};

pub(super) fn write_move(played: Move) -> String {
    let letters = |point: Point| [SIZE - 1 - point.file(), point.rank()].map(|number| char::from(b'A' + number));
    [played.from(), played.to()].into_iter().flat_map(letters).collect()
}

/// The referee has allowed the move, so it is taken as long as it fits the men on the board.
pub(super) fn read_move(position: &Position, text: &str) -> Option<Move> {
    let number = |letter: u8| letter.to_ascii_uppercase().checked_sub(b'A').filter(|&number| number < SIZE);
    let point = |column, row| Point::new(SIZE - 1 - number(column)?, number(row)?);
    let &[from_column, from_row, to_column, to_row] = text.as_bytes() else { return None };
    let (from, to, men) = (point(from_column, from_row)?, point(to_column, to_row)?, position.men());
    (men.mover.contains(from) && !men.mover.contains(to)).then(|| Move::new(from, to, men.opponent & Points::of(to)))
}
