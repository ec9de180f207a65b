//! The `WalledIn` rule on the alquerque board.

use super::chains::{Jumper, Keep};
use super::lines::{self, BOARD};
use crate::game::walls::has_walled_group;
use crate::game::{Men, MoveList, Points, Side};

/// `forward_only` is the mover, if neither side may jump backward.
#[inline(always)]
pub(crate) fn has_walled_men(men: Men, forward_only: Option<Side>, huffable: Points) -> bool {
    let unsettled =
        || huffable | men_in_chains(men, forward_only) | men_in_chains(men.swapped(), forward_only.map(|side| !side));
    [men, men.swapped()].into_iter().any(|side| has_walled_group(side, BOARD, lines::with_neighbours, unsettled))
}

/// The mover's men that can jump, and the men that any of their chains can take.
#[cold]
fn men_in_chains(men: Men, forward_only: Option<Side>) -> Points {
    let mut chains = MoveList::new();
    for start in lines::jumpers(men) {
        Jumper::new(men, start, forward_only).collect(Keep::Finished, &mut chains);
    }
    chains.iter().fold(Points::NONE, |all, chain| all | Points::of(chain.from()) | chain.captured())
}
