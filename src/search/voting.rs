//! Which thread's move is played.

use super::root::RootMove;
use super::value;

/// What even the lowest value counts for, so that depth matters where the values agree.
const LEAST_WEIGHT: i32 = 8;

/// Each thread votes for its move with its depth times its value above the lowest. A tie goes to the leader.
pub(super) fn vote<'a>(leader: &'a RootMove, helpers: &[&'a RootMove]) -> &'a RootMove {
    let is_voter = |helper: &&RootMove| helper.depth > 0 && helper.tier == leader.tier;
    let voters: Vec<&RootMove> = helpers.iter().copied().filter(is_voter).chain([leader]).collect();
    let lowest = voters.iter().map(|voter| voter.value).min().unwrap_or(leader.value);
    let weight = |voter: &RootMove| (voter.value - lowest + LEAST_WEIGHT) * voter.depth;
    let votes = |choice: &RootMove| -> i32 {
        voters.iter().filter(|voter| voter.first == choice.first).map(|voter| weight(voter)).sum()
    };
    // A forced end is a proof, which no number of estimates outvotes: a win is played, and a loss rules its move out.
    let proof = |choice: &RootMove| {
        let same_move = voters.iter().filter(|voter| voter.first == choice.first).map(|voter| voter.value);
        same_move.filter(|&value| value::distance(value).is_some()).max().unwrap_or(0)
    };
    let rank =
        |choice: &&RootMove| (proof(choice), votes(choice), value::distance(choice.value).is_some(), choice.depth);
    voters.iter().copied().max_by_key(rank).unwrap_or(leader)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Rules, Variant};
    use crate::search::root_candidates::Candidate;

    /// Each voter is the number of a move, its value and its depth. The first is the leader.
    fn winner(voters: &[(usize, i32, i32)]) -> (i32, i32) {
        let moves = Position::start(Rules::new(Variant::Surakarta)).legal_moves();
        let root_move = |&(number, value, depth): &(usize, i32, i32)| {
            let mut root_move = RootMove::new(Candidate { first: moves[number], tier: 0, known: None }, value);
            root_move.depth = depth;
            root_move
        };
        let voters: Vec<RootMove> = voters.iter().map(root_move).collect();
        let chosen = vote(&voters[0], &voters[1..].iter().collect::<Vec<_>>());
        (chosen.value, chosen.depth)
    }

    #[test]
    fn depth_value_and_numbers_win_votes_and_a_proof_beats_them_all() {
        assert_eq!(winner(&[(0, 10, 12), (1, 10, 13)]), (10, 13));
        assert_eq!(winner(&[(0, 10, 12), (1, 30, 11)]), (30, 11));
        assert_eq!(winner(&[(0, 10, 12), (1, 11, 13), (0, 10, 11)]), (10, 12));
        assert_eq!(winner(&[(0, 10, 12), (1, 500, 0)]), (10, 12));
        let win = value::ended(1, 9);
        assert_eq!(winner(&[(0, 3000, 90), (0, 3000, 90), (1, win, 2)]), (win, 2));
        assert_eq!(winner(&[(0, 50, 12), (0, -win, 13), (1, -20, 9)]), (-20, 9));
    }
}
