//! Finds the rule that an illegal move breaks.

use super::written_move::WrittenMove;
use super::{Points, Position, Refusal, alquerque};

/// `written` must name no legal move.
pub(super) fn explain(position: &Position, written: &WrittenMove) -> Refusal {
    let board = position.rules.variant.layout().points;
    if let Some(&point) = written.huff.iter().chain(&written.route).find(|&&point| !board.contains(point)) {
        return Refusal::OffBoard(point);
    }
    if position.move_list().is_empty() {
        return Refusal::GameOver;
    }
    let mut men = position.men;
    if let Some(huffed) = written.huff {
        if !position.marks.huffable.contains(huffed) {
            return Refusal::NotHuffable(huffed);
        }
        men.opponent = men.opponent - Points::of(huffed);
    }
    match written.ends() {
        None => Refusal::MoveAfterHuff,
        Some(_) if men.opponent.is_empty() => Refusal::GameOver,
        Some((point, _)) if !men.mover.contains(point) => Refusal::NoMan { side: position.turn, point },
        Some(_) if position.rules.variant.has_jumps() => alquerque::explain_refusal(position, men, &written.route),
        Some((_, to)) => match position.man_on(to) {
            Some(side) if side == position.turn => Refusal::Occupied(to),
            Some(_) if written.route.len() == 2 => Refusal::NoSlide,
            _ => Refusal::NotAStep,
        },
    }
}
