//! The index in reverse: lists and counts the sets of points that have slots.

use arrayvec::ArrayVec;

use crate::game::{Men, Points};
use crate::tables::index::Indexing;
use crate::tables::index::{COUNTS, Groups, MAX_POINTS, Unions};
use crate::tables::symmetry::{SYMMETRIES, Symmetries, least};

/// Visits the subsets of `points` that have `size` members, at least one, in numerical order.
#[inline(always)]
pub(super) fn for_each_subset(points: Points, size: u32, mut visit: impl FnMut(Points)) {
    let lowest = |count: u32| points.into_iter().take(count as usize).collect::<Points>().0;
    let mut set = lowest(size);
    loop {
        visit(Points(set));
        // The lowest run of members moves its top one up and the rest to the bottom.
        let carried = (set | !points.0).wrapping_add(set & set.wrapping_neg()) & points.0;
        if carried <= set {
            return;
        }
        set = carried | lowest(size - carried.count_ones());
    }
}

impl Indexing {
    /// The sets of `size` points that are canonical, in numerical order.
    pub(super) fn canonical_sets(self, size: u32) -> Vec<Points> {
        let mut sets = Vec::new();
        for_each_subset(self.points(), size, |set| sets.extend(self.symmetries().is_canonical(set).then_some(set)));
        sets
    }

    /// The place of a stored position in its block.
    #[inline(always)]
    pub(super) fn rank_in_block(self, men: Men) -> u32 {
        self.ranking_in_block(men)()
    }
}

impl Groups {
    /// The groups, in the order of their highest points.
    #[inline(always)]
    pub(super) fn all(&self) -> &[Points] {
        &self.0
    }

    /// For each number of men, how many unions of groups have that many.
    pub(super) fn count_unions(&self) -> [u32; COUNTS] {
        let mut unions = Unions::new();
        self.0.iter().for_each(|group| unions.allow(group.len()));
        std::array::from_fn(|men| unions.with(men as u32))
    }

    /// The union of `men` men that has this rank.
    pub(super) fn union_at(&self, mut men: u32, mut rank: u32) -> Points {
        let mut unions = Unions::new();
        let mut below: ArrayVec<Unions, MAX_POINTS> = ArrayVec::new();
        for group in &self.0 {
            below.push(unions);
            unions.allow(group.len());
        }
        let mut union = Points::NONE;
        for (&group, below) in self.0.iter().zip(below).rev() {
            if let Some(rest) = rank.checked_sub(below.with(men)) {
                (union, men, rank) = (union | group, men - group.len(), rest);
            }
        }
        union
    }
}

impl Symmetries {
    #[inline(always)]
    pub(super) fn is_canonical(&self, set: Points) -> bool {
        least(self.images(set)).1 == set.0
    }

    /// How many different images `set` has.
    pub(super) fn count_images(&self, set: Points) -> u64 {
        (SYMMETRIES / self.images(set).iter().filter(|&&image| image == set.0).count()) as u64
    }
}
