//! Shallow searches that guess how well the defender stands. A bad guess makes a proof longer, never wrong.

use super::is_lost;
use crate::eval::{MAN, evaluate};
use crate::game::{Men, Position, Rules, Side};
use crate::tables::{Material, Tables};

/// How many steps to look ahead; compulsory captures are free.
const STEPS: u32 = 2;
/// No guess: every line that matters ends in the tables or with a blocked side.
pub(super) const DECISIVE: i32 = 10_000;
const SEEMS_LOST: i32 = -3 * MAN / 2;
const FOR_EACH_MAN: i32 = 40;
/// Keeps every position that seems lost below all those that do not.
const MORE_THAN_ALL_MEN: i32 = 48;

/// How well the defender stands.
pub(super) fn estimate(tables: &Tables, men: Men, defender_moves: bool) -> i32 {
    let for_mover = search(tables, men, defender_moves, 1, -DECISIVE, DECISIVE);
    if defender_moves { for_mover } else { -for_mover }
}

/// Sorts the positions that the defender can move to. Those that `is_in_use` add nothing to the proof.
pub(super) fn order_worst_first(tables: &Tables, mut nexts: Vec<Men>, is_in_use: impl Fn(Men) -> bool) -> Vec<Men> {
    if nexts.len() == 1 {
        return nexts;
    }
    let quiescence = |next: Men| -search(tables, next, false, 0, -DECISIVE, DECISIVE);
    let mut rated: Vec<(i32, Men)> = nexts.drain(..).map(|next| (quiescence(next), next)).collect();
    rated.sort_by_key(|&(rating, _)| -rating);
    let mut best = -DECISIVE;
    for (rating, next) in &mut rated {
        if rating.abs() < DECISIVE && best < DECISIVE - 1 {
            // Only the best needs an exact rating.
            *rating =
                if is_in_use(*next) { DECISIVE - 1 } else { -search(tables, *next, false, STEPS, -DECISIVE, -best) };
        }
        best = best.max(*rating);
    }
    rated.sort_by_key(|&(rating, _)| -rating);
    rated.into_iter().rev().map(|(_, next)| next).collect()
}

/// How well the defender stands where no capture is due. The side that seems to have its way likes an emptier board,
/// which is nearer to the tables.
fn static_evaluation(tables: &Tables, men: Men, defender_moves: bool) -> i32 {
    let for_mover = evaluate(&Position::from_men(Rules::new(tables.rules.variant()), men, Side::White), None);
    let (estimate, crowd) = (if defender_moves { for_mover } else { -for_mover }, men.all().len() as i32);
    if estimate < SEEMS_LOST {
        estimate - FOR_EACH_MAN * (MORE_THAN_ALL_MEN - crowd)
    } else {
        estimate.min(MAN) - FOR_EACH_MAN * crowd
    }
}

/// Alpha-beta for the mover.
fn search(tables: &Tables, men: Men, defender_moves: bool, steps: u32, mut alpha: i32, beta: i32) -> i32 {
    let for_mover = |for_defender: i32| if defender_moves { for_defender } else { -for_defender };
    let decided = |value| for_mover(if is_lost(value, defender_moves) { -DECISIVE } else { DECISIVE });
    if let Some(entry) = tables.entry(men) {
        return decided(entry.value());
    }
    let (is_quiet, mut best) = (tables.family.board.stores(men), -DECISIVE);
    if is_quiet && steps == 0 {
        return for_mover(static_evaluation(tables, men, defender_moves));
    }
    let moves = tables.family.moves(men);
    if moves.is_empty() {
        return decided(tables.family.blocked(Material::of(men)));
    }
    for &played in &moves {
        best =
            best.max(-search(tables, men.after(played), !defender_moves, steps - u32::from(is_quiet), -beta, -alpha));
        alpha = alpha.max(best);
        if alpha >= beta {
            break;
        }
    }
    best
}
