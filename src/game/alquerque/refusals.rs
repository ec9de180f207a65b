//! Which rule of alquerque a move breaks.

use super::MarkedAlquerque;
use super::lines::{self, NEIGHBOURS};
use crate::game::{Men, Point, Points, Position, Refusal, Side};

/// `route` starts from a man of the mover's and is not legal. `men` lacks any man that was huffed.
pub(crate) fn explain_refusal(position: &Position, men: Men, route: &[Point]) -> Refusal {
    match *route {
        [from, to] if NEIGHBOURS[from.index()].contains(to) => explain_step(position, men, from, to),
        _ => explain_chain(position, men, route),
    }
}

fn explain_step(position: &Position, men: Men, from: Point, to: Point) -> Refusal {
    let targets = MarkedAlquerque::new(&position.rules).step_targets(from, position.turn);
    if men.all().contains(to) {
        Refusal::Occupied(to)
    } else if targets.is_empty() {
        Refusal::FarRank
    } else if !targets.contains(to) {
        Refusal::BackwardStep
    } else if position.marks.barred_points(from).contains(to) {
        Refusal::Barred(to)
    } else {
        Refusal::MustCapture
    }
}

fn explain_chain(position: &Position, men: Men, route: &[Point]) -> Refusal {
    let (mut enemies, friends) = (men.opponent, men.mover - Points::of(route[0]));
    let forbidden = |from: Point, to: Point| {
        let backward = if position.turn == Side::White { to.rank() < from.rank() } else { to.rank() > from.rank() };
        backward && !position.rules.backward_captures
    };
    let jumps = |from: Point, enemies: Points| {
        let victims = (NEIGHBOURS[from.index()] & enemies).into_iter();
        victims.map(move |victim| (victim, lines::landing(from, victim))).filter(|&(_, to)| lines::BOARD.contains(to))
    };
    for (jumps_made, leg) in route.windows(2).enumerate() {
        let (from, to) = (leg[0], leg[1]);
        match jumps(from, enemies).find(|&(_, landing)| landing == to) {
            None if jumps_made > 0 => return Refusal::ChainWithoutJump { from, to },
            None if NEIGHBOURS[from.index()].contains(to) => return Refusal::StepInChain(to),
            None => return Refusal::NoWay { from, to },
            Some(_) if (friends | enemies).contains(to) => return Refusal::Occupied(to),
            Some(_) if forbidden(from, to) => return Refusal::BackwardJump,
            Some((victim, _)) => enemies = enemies - Points::of(victim),
        }
    }
    let end = route[route.len() - 1];
    let can_go_on = jumps(end, enemies).any(|(_, to)| !(friends | enemies).contains(to) && !forbidden(end, to));
    if can_go_on { Refusal::MustGoOn } else { Refusal::MustTakeMost }
}
