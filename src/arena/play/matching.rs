//! Pairing as many places in a ranking as can be paired, each with one near it.
//!
//! Greedy pairing strands the last few, and backtracking can take for ever to mend that. Edmonds' blossom algorithm
//! always finds a chain of swaps if there is one.

use std::collections::VecDeque;

/// For each place, the one that it is paired with.
pub(super) type Partners = Vec<Option<usize>>;

/// Adds pairs that `may_meet` allows, from the top down. Earlier pairs are changed only to make room for more.
pub(super) fn pair_more(partners: &mut Partners, may_meet: &dyn Fn(usize, usize) -> bool) {
    for place in 0..partners.len() {
        let nearest = (place + 1..partners.len()).find(|&other| partners[other].is_none() && may_meet(place, other));
        if let (None, Some(other)) = (partners[place], nearest) {
            (partners[place], partners[other]) = (Some(other), Some(place));
        }
    }
    for place in 0..partners.len() {
        if partners[place].is_none() {
            SwapSearch::new(partners, place).run(may_meet);
        }
    }
}

/// A breadth-first search for a path from one unpaired place to another, along which every second step is a pair.
struct SwapSearch<'a> {
    partners: &'a mut Partners,
    /// The place from which each was reached by a step that is no pair.
    reached_from: Vec<Option<usize>>,
    /// The base of the blossom, an odd cycle that acts as one place, which each lies in.
    bases: Vec<usize>,
    /// Whether each could give up its partner, and so looks for another.
    is_seeking: Vec<bool>,
    seekers: VecDeque<usize>,
}

impl<'a> SwapSearch<'a> {
    fn new(partners: &'a mut Partners, root: usize) -> Self {
        let count = partners.len();
        let (bases, is_seeking) = ((0..count).collect(), (0..count).map(|place| place == root).collect());
        Self { partners, reached_from: vec![None; count], bases, is_seeking, seekers: [root].into() }
    }

    fn run(mut self, may_meet: &dyn Fn(usize, usize) -> bool) {
        while let Some(seeker) = self.seekers.pop_front() {
            let mut others = Vec::from_iter((0..self.partners.len()).filter(|&other| may_meet(seeker, other)));
            others.sort_by_key(|other| other.abs_diff(seeker));
            for other in others {
                if self.bases[seeker] == self.bases[other] || self.partners[seeker] == Some(other) {
                    continue;
                } else if self.is_seeking[other] {
                    self.shrink_blossom(seeker, other);
                } else if self.reached_from[other].is_none() {
                    self.reached_from[other] = Some(seeker);
                    match self.partners[other] {
                        Some(partner) => self.seek(partner),
                        None => return self.swap_back_from(other),
                    }
                }
            }
        }
    }

    fn seek(&mut self, place: usize) {
        if !std::mem::replace(&mut self.is_seeking[place], true) {
            self.seekers.push_back(place);
        }
    }

    /// The bases on the way from a seeker to the root.
    fn way_back(&self, seeker: usize) -> Vec<usize> {
        let earlier = |&base: &usize| Some(self.bases[self.reached_from[self.partners[base]?]?]);
        std::iter::successors(Some(self.bases[seeker]), earlier).collect()
    }

    fn shrink_blossom(&mut self, one: usize, other: usize) {
        let way = self.way_back(one);
        let Some(base) = self.way_back(other).into_iter().find(|base| way.contains(base)) else { return };
        let mut is_inside = vec![false; self.partners.len()];
        for (mut place, mut across) in [(one, other), (other, one)] {
            while self.bases[place] != base
                && let Some(partner) = self.partners[place]
                && let Some(earlier) = self.reached_from[partner]
            {
                (is_inside[self.bases[place]], is_inside[self.bases[partner]]) = (true, true);
                self.reached_from[place] = Some(across);
                (place, across) = (earlier, partner);
            }
        }
        for place in 0..self.partners.len() {
            if is_inside[self.bases[place]] {
                self.bases[place] = base;
                self.seek(place);
            }
        }
    }

    fn swap_back_from(&mut self, end: usize) {
        let mut freed = Some(end);
        while let Some(place) = freed
            && let Some(seeker) = self.reached_from[place]
        {
            freed = self.partners[seeker].replace(place);
            self.partners[place] = Some(seeker);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::play::seeds::scramble;

    fn most_pairs(places: &[usize], may_meet: &dyn Fn(usize, usize) -> bool) -> usize {
        let &[first, ref rest @ ..] = places else { return 0 };
        let with = |index: usize| 1 + most_pairs(&[&rest[..index], &rest[index + 1..]].concat(), may_meet);
        let partners = (0..rest.len()).filter(|&index| may_meet(first, rest[index]));
        partners.map(with).fold(most_pairs(rest, may_meet), usize::max)
    }

    #[test]
    fn it_pairs_as_many_as_trying_every_way_does() {
        for seed in 0..2000 {
            let may_meet = |one: usize, other: usize| {
                scramble([seed, one.min(other) as u64, one.max(other) as u64]) % 10 <= 1 + seed % 3
            };
            let mut partners = vec![None; 12];
            pair_more(&mut partners, &may_meet);
            let paired = Vec::from_iter((0..12).filter_map(|place| Some((place, partners[place]?))));
            let is_sound =
                |&(one, other): &(usize, usize)| one != other && may_meet(one, other) && partners[other] == Some(one);
            assert!(paired.iter().all(is_sound), "seed {seed}");
            assert_eq!(paired.len(), 2 * most_pairs(&Vec::from_iter(0..12), &may_meet), "seed {seed}");
        }
    }
}
