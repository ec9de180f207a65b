//! Reading and writing moves.

use super::illegal_moves::explain;
use super::written_move::WrittenMove;
use super::{Move, Point, Position, Refusal, alquerque};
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
            MoveError::new(text, if ambiguous { Refusal::Ambiguous } else { explain(self, &written) })
        })
    }
}
