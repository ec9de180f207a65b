//! Beyond the tables: a bonus for each root move, by the replies to it that look good to a shallow search and lose.

use super::temptation::{plies_to_gain, temptation};
use crate::eval::MAN;
use crate::game::MoveList;
use crate::search::node::Node;
use crate::search::pvs::search_child;
use crate::search::root::RootMove;
use crate::search::searchable::Searchable;
use crate::search::value;
use crate::search::worker::Worker;

/// For a move that the opponent is sure to answer wrongly. It is less than any real risk costs.
const LARGEST_BONUS: i32 = 80;
/// Traps are looked for before every other depth from this one, with searches that are this much shallower.
const FIRST_DEPTH: i32 = 5;
const SHALLOWER_BY: i32 = 3;
/// A reply is a mistake if it gives up this much.
const MISTAKE: i32 = 3 * MAN / 2;
/// The deepest that the imagined opponent counts men, and how deep a loss is taken to be if that shows none.
const GLANCE: u32 = 5;
const BEYOND_A_GLANCE: u32 = 10;

/// Gives the root's moves their bonuses for a search to `depth`. The first is the best so far.
pub(in crate::search) fn set_traps<M: Searchable>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    moves: &mut [RootMove],
    depth: i32,
) {
    let (best, contempt, men) = (moves[0].value, worker.contempt, M::men(board));
    let level = contempt.biased(0, men, 0);
    if best >= level + MISTAKE {
        return moves.iter_mut().for_each(|root_move| root_move.for_traps = 0);
    }
    let largest = contempt.scaled(LARGEST_BONUS);
    if largest == 0 || moves.len() == 1 || moves[0].is_known() || depth < FIRST_DEPTH || (depth - FIRST_DEPTH) % 2 != 0
    {
        return;
    }
    // In a lost position, a mistake is one that gives back most of the win.
    let (worth_trying, mistake) = (best - largest, (best + MISTAKE).max(level - MISTAKE));
    let mut bonuses = Vec::new();
    for root_move in moves.iter() {
        let (next, root) = (worker.mechanics.play(board, root_move.first), Node { ply: 0, depth, alpha: 0, beta: 0 });
        let test = root.null_window(worth_trying.max(value::ended(-1, 0)));
        let is_close = search_child(worker, &next, Some(root_move.first), test, depth - SHALLOWER_BY) >= test.beta;
        let goes_on = is_close && worker.enter(&next, 1, Some(root_move.first)).is_none();
        let chance = if goes_on { chance_of_mistake(worker, &next, mistake, depth - SHALLOWER_BY) } else { 0.0 };
        if worker.is_aborted {
            return;
        }
        // Even a small chance is worth having, again and again.
        bonuses.push((largest as f32 * chance.sqrt()) as i32);
    }
    moves.iter_mut().zip(bonuses).for_each(|(root_move, bonus)| root_move.for_traps = bonus);
}

/// `board` has been entered at ply 1. A mistake there gives the root's mover at least the value `mistake`.
fn chance_of_mistake<M: Searchable>(worker: &mut Worker<'_, M>, board: &M::Board, mistake: i32, depth: i32) -> f32 {
    let (mechanics, test) = (worker.mechanics, Node { ply: 1, depth, alpha: -mistake, beta: 1 - mistake });
    let (mut replies, mut safe, mut tempting) = (MoveList::new(), 0.0, 0.0);
    mechanics.moves(board, &mut replies);
    for &reply in &replies {
        let next = mechanics.play(board, reply);
        if search_child(worker, &next, Some(reply), test, depth) >= test.beta || worker.is_aborted {
            safe += 1.0;
        } else {
            let plies = plies_to_gain(mechanics, &next, -M::men(board).lead(), GLANCE.min(depth as u32));
            tempting += temptation(plies.unwrap_or(BEYOND_A_GLANCE));
        }
    }
    if tempting > 0.0 { tempting / (safe + tempting) } else { 0.0 }
}
