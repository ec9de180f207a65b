//! The part of the `WalledIn` rule that both boards share: finding men that have no room to step.

use super::{Men, Points};

/// Whether some group of the mover's men has no empty neighbour and no man among the `unsettled`, which are the men
/// that can capture or be taken. `with_neighbours` adds to a set all the points next to it.
#[inline(always)]
pub(super) fn has_walled_group(
    men: Men,
    board: Points,
    with_neighbours: impl Fn(Points) -> Points,
    unsettled: impl FnOnce() -> Points,
) -> bool {
    // Takes out of `men` those joined to `reached`, directly or through one another.
    let without_groups_of = |mut reached: Points, mut men: Points| {
        while !reached.is_empty() {
            men = men - reached;
            reached = with_neighbours(reached) & men;
        }
        men
    };
    let enclosed = without_groups_of(with_neighbours(board - men.all()) & men.mover, men.mover);
    !enclosed.is_empty() && !without_groups_of(unsettled() & enclosed, enclosed).is_empty()
}
