//! Chains of jumps by one man.

use super::lines::{self, JUMPABLE, landing};
use crate::game::{Men, Move, MoveList, Point, Points, Side};

/// Which chains a search for them keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// Those that take the most men, over all the men tried.
    Longest,
    /// Those that cannot go on.
    Finished,
    /// Also those stopped early.
    Every,
}

/// What stays fixed while one man jumps. A jumper only ever lands an even number of files and
/// ranks from its start, where none of its victims stood, so taking men frees no landing point.
#[derive(Clone, Copy)]
pub(super) struct Jumper {
    start: Point,
    enemies: Points,
    empty: Points,
    /// The side that may not jump toward its own first rank, if that rule is in force.
    forward_only: Option<Side>,
}

impl Jumper {
    #[inline(always)]
    pub fn new(men: Men, start: Point, forward_only: Option<Side>) -> Self {
        Self { start, enemies: men.opponent, empty: lines::empty_points(men) | Points::of(start), forward_only }
    }

    /// The men that can be jumped from `at` once `taken` are gone.
    #[inline(always)]
    pub fn victims(&self, at: Point, taken: Points) -> Points {
        let mut victims = Points::NONE;
        for victim in JUMPABLE[at.index()] & (self.enemies - taken) {
            victims.0 |= u64::from(self.empty.contains(landing(at, victim))) << victim.index();
        }
        match self.forward_only {
            Some(side) => victims - lines::ranks_behind(at, side),
            None => victims,
        }
    }

    /// The most men that can still be taken from `at` once `taken` are gone.
    pub fn longest(&self, at: Point, taken: Points) -> u32 {
        let onward = |victim| 1 + self.longest(landing(at, victim), taken | Points::of(victim));
        self.victims(at, taken).into_iter().map(onward).max().unwrap_or(0)
    }

    /// Adds this man's chains to `list`, each move once.
    #[inline(always)]
    pub fn collect(&self, keep: Keep, list: &mut MoveList) {
        // A chain takes at most twelve men; entry `n` is the point reached after `n` jumps.
        let mut trail = [(self.start, Points::NONE, Points::NONE); 13];
        trail[0].2 = self.victims(self.start, Points::NONE);
        let mut jumps = 0;
        loop {
            let (at, taken, untried) = trail[jumps];
            let Some(victim) = untried.into_iter().next() else {
                if jumps == 0 {
                    return;
                }
                jumps -= 1;
                continue;
            };
            trail[jumps].2 = untried - Points::of(victim);
            let (at, taken) = (landing(at, victim), taken | Points::of(victim));
            let onward = self.victims(at, taken);
            if onward.is_empty() || keep == Keep::Every {
                add(Move::new(self.start, at, taken), keep, list);
            }
            if !onward.is_empty() {
                jumps += 1;
                trail[jumps] = (at, taken, onward);
            }
        }
    }

    fn trace(&self, chain: Move, route: &mut Vec<Point>, left: Points, found: &mut Vec<Vec<Point>>) {
        let Some(&at) = route.last() else { return };
        if left.is_empty() && at == chain.to() {
            found.push(route.clone());
        }
        for victim in self.victims(at, chain.captured() - left) & left {
            route.push(landing(at, victim));
            self.trace(chain, route, left - Points::of(victim), found);
            route.pop();
        }
    }
}

#[inline(always)]
fn add(chain: Move, keep: Keep, list: &mut MoveList) {
    let length = chain.captured().len();
    if keep == Keep::Longest
        && let Some(longest) = list.first().map(|first| first.captured().len())
    {
        if length < longest {
            return;
        }
        if length > longest {
            list.clear();
        }
    }
    // A second route to the same move needs a ring, and the smallest ring is a triangle.
    if length < 3 || !list.iter().rev().take_while(|other| other.from() == chain.from()).any(|&other| other == chain) {
        list.push(chain);
    }
}

/// Every route of a legal `chain`, as its start and landing points, in alphabetical order.
pub(crate) fn routes(men: Men, chain: Move, forward_only: Option<Side>) -> Vec<Vec<Point>> {
    let men = Men { opponent: men.opponent - (chain.removed() - chain.captured()), ..men };
    let mut found = Vec::new();
    Jumper::new(men, chain.from(), forward_only).trace(chain, &mut vec![chain.from()], chain.captured(), &mut found);
    found.sort();
    found
}
