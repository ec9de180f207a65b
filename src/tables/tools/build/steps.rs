//! Steps between stored positions, with the care that indexing by symmetry needs.

use crate::game::{Men, Points};
use crate::system::for_each_cpu;
use crate::tables::index::Indexing;
use crate::tables::symmetry::{SYMMETRIES, least};

/// Visits the positions after the mover's steps, where those are stored.
pub(super) fn for_each_step(indexing: Indexing, men: Men, mut visit: impl FnMut(Men)) {
    let neighbours = indexing.layout().neighbours;
    for from in men.mover {
        for to in neighbours[from.index()] - men.all() {
            let next = Men { mover: men.opponent, opponent: men.mover ^ Points::of(from) ^ Points::of(to) };
            if indexing.stores(next) {
                visit(next);
            }
        }
    }
}

for_each_cpu!(
    /// Replaces `turned` with the images of `positions` that a step from a stored position can reach: those whose
    /// mover is canonical. Each comes exactly once, or steps would be counted off twice.
    pub(super) fn orient_for_unmoves(indexing: Indexing, positions: &[Men], turned: &mut Vec<Men>) {
        turned.clear();
        let symmetries = indexing.symmetries();
        for &men in positions {
            let (movers, opponents) = (symmetries.images(men.mover), symmetries.images(men.opponent));
            let image =
                |symmetry: usize| Men { mover: Points(movers[symmetry]), opponent: Points(opponents[symmetry]) };
            let (first, least_mover) = least(movers);
            let times = |images: &[u64; SYMMETRIES], set: u64| images.iter().filter(|&&image| image == set).count();
            if times(&movers, least_mover) + times(&opponents, men.opponent.0) == 2 {
                turned.push(image(first));
                continue;
            }
            // Images that share a block all have slots, and the least stands for them.
            if (0..SYMMETRIES).any(|symmetry| opponents[symmetry] == men.opponent.0 && movers[symmetry] < men.mover.0) {
                continue;
            }
            let start = turned.len();
            for image in (0..SYMMETRIES).map(image) {
                if image.mover.0 == least_mover && !turned[start..].contains(&image) {
                    turned.push(image);
                }
            }
        }
    }
);
