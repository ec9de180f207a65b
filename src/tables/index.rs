//! Numbers the positions of a table without gaps.
//!
//! A table has one *block* for each set of opposing men that is *canonical*: the least of its images under the
//! board's symmetries. A block lists the mover's
//! sets in numerical order. Alquerque without huffing leaves out the positions where the mover must capture: where an opposing man
//! stands between two other points of a line, the mover holds both or neither. That ties the points into *groups*,
//! and the positions to store are exactly the unions of groups.

use arrayvec::ArrayVec;

use super::material::MAX_MEN_PER_SIDE;
use super::symmetry::Symmetries;
use crate::game::alquerque::lines::{self, AXES};
use crate::game::{BoardKind, Layout, Men, Points};

pub(super) const MAX_POINTS: usize = 36;
pub(super) const COUNTS: usize = MAX_MEN_PER_SIDE as usize + 1;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
static CHOOSE: [[u32; 64]; 16] = {
    let mut table = [[0; 64]; 16];
    table[0] = [1; 64];
    let mut entry = MAX_POINTS;
    while entry < COUNTS * MAX_POINTS {
        let (k, n) = (entry / MAX_POINTS, entry % MAX_POINTS);
        table[k][n + 1] = table[k][n] + table[k - 1][n];
        entry += 1;
    }
    table
};

#[inline(always)]
pub(super) fn choose(n: u32, k: u32) -> u32 {
    CHOOSE[k as usize % 16][n as usize % 64]
}

/// The place of `set` in numerical order among the sets of its size that avoid `barred`.
#[inline(always)]
fn rank_avoiding(set: Points, barred: Points) -> u32 {
    let (mut rank, mut men) = (0, 0);
    for point in set {
        men += 1;
        rank += choose((!barred.0 & (Points::of(point).0 - 1)).count_ones(), men);
    }
    rank
}

/// Which positions have slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Indexing {
    /// Those where the mover cannot capture.
    QuietAlquerque,
    WholeAlquerque,
    Surakarta,
}

impl Indexing {
    #[inline(always)]
    fn board(self) -> BoardKind {
        if self == Self::Surakarta { BoardKind::Surakarta } else { BoardKind::Alquerque }
    }

    /// With more men, some table would have 2³² slots.
    pub(super) fn most_men(self) -> u32 {
        if self == Self::Surakarta { 9 } else { 2 * MAX_MEN_PER_SIDE }
    }

    #[inline(always)]
    pub(super) fn layout(self) -> &'static Layout {
        self.board().layout()
    }

    #[inline(always)]
    pub(super) fn points(self) -> Points {
        self.layout().points
    }

    #[inline(always)]
    pub(super) fn symmetries(self) -> &'static Symmetries {
        static OF_BOARD: [Symmetries; BoardKind::ALL.len()] = {
            let [one, other] = BoardKind::ALL;
            [Symmetries::of_board(one.layout().size as usize), Symmetries::of_board(other.layout().size as usize)]
        };
        &OF_BOARD[self.board() as usize]
    }

    /// Whether the position, or an image of it, has a slot.
    #[inline(always)]
    pub(super) fn stores(self, men: Men) -> bool {
        self != Self::QuietAlquerque || lines::jumpers(men).is_empty()
    }

    /// The place of `set` in numerical order among all sets of its size.
    #[inline(always)]
    pub(super) fn rank_of_set(self, set: Points) -> u32 {
        rank_avoiding(set, Points(!self.points().0))
    }

    /// The place of a position in a block that has every position.
    #[inline(always)]
    pub(super) fn rank_among_all(self, men: Men) -> u32 {
        rank_avoiding(men.mover, Points(!self.points().0) | men.opponent)
    }

    /// Does about half the work of finding a stored position's place in its block, and returns the rest.
    #[inline(always)]
    pub(super) fn ranking_in_block(self, men: Men) -> impl FnOnce() -> u32 {
        let groups = if self == Self::QuietAlquerque { Some(Groups::around(self, men.opponent)) } else { None };
        #[inline(always)]
        move || match &groups {
            Some(groups) => groups.rank(men.mover),
            None => self.rank_among_all(men),
        }
    }
}

/// The points that the opponent leaves free, in groups that a mover holds wholly or not at all.
pub(super) struct Groups(pub ArrayVec<Points, MAX_POINTS>);

impl Groups {
    #[inline(always)]
    pub fn around(indexing: Indexing, opponent: Points) -> Self {
        let mut free = (indexing.points() - opponent).0;
        let victims = if indexing == Indexing::QuietAlquerque { opponent } else { Points::NONE };
        let ties =
            AXES.map(|(shift, on_line)| (2 * shift, free & (victims & on_line).0 >> shift & free >> (2 * shift)));
        let mut groups = ArrayVec::new();
        while free != 0 {
            let (mut group, mut grown) = (0, 1 << free.ilog2());
            while grown != group {
                group = grown;
                for (span, lower_ends) in ties {
                    grown |= (grown & lower_ends) << span | grown >> span & lower_ends;
                }
            }
            groups.push(Points(group));
            free ^= group;
        }
        groups.reverse();
        Self(groups)
    }

    #[inline(always)]
    fn rank(&self, mover: Points) -> u32 {
        let (mut unions, mut rank, mut men) = (Unions::new(), 0, 0);
        for &group in &self.0 {
            let held = (group & mover).len();
            men += held;
            rank += unions.with(men) * u32::from(held != 0);
            unions.allow(group.len());
        }
        rank
    }
}

/// How many unions of the groups allowed so far have each number of men. Zeros come first, to shift in.
#[derive(Clone, Copy)]
pub(super) struct Unions([u32; 2 * Self::PADDING]);

impl Unions {
    const PADDING: usize = 16;

    #[inline(always)]
    pub fn new() -> Self {
        Self(std::array::from_fn(|place| u32::from(place == Self::PADDING)))
    }

    #[inline(always)]
    pub fn with(&self, men: u32) -> u32 {
        self.0[Self::PADDING + men as usize % Self::PADDING]
    }

    #[inline(always)]
    pub fn allow(&mut self, group_size: u32) {
        let from = Self::PADDING - group_size as usize % Self::PADDING;
        let shifted: [u32; Self::PADDING] = std::array::from_fn(|men| self.0[from + men]);
        for (count, more) in self.0[Self::PADDING..].iter_mut().zip(shifted) {
            *count = count.wrapping_add(more);
        }
    }
}
