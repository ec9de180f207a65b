//! The two circuits. Each is a ring of 24 slots: four lines of six points with a loop after each.
//! A point where a circuit crosses itself has two slots.

use super::SIZE;
use crate::game::point::{POINT_SLOTS, STRIDE};
use crate::game::{Men, Point, Points};

const LINE: usize = SIZE as usize;
const RING: usize = 4 * LINE;

pub(crate) struct Circuit {
    /// 0 for the circuit with the small loops, 1 for the one with the large loops.
    number: usize,
    /// The point in each slot, three times round so that a scan never has to wrap.
    ring: [Point; 3 * RING],
    pub points: Points,
}

pub(crate) static CIRCUITS: [Circuit; 2] = [Circuit::new(0), Circuit::new(1)];

/// The slots of each point; circuit `n` has the bits from `32 * n`.
pub(crate) static SLOTS_OF: [u64; POINT_SLOTS] = {
    let mut table = [0; POINT_SLOTS];
    let mut entry = 0;
    while entry < 2 * RING {
        let (number, slot) = (entry / RING, entry % RING);
        table[CIRCUITS[number].ring[slot].index()] |= 1 << (32 * number + slot);
        entry += 1;
    }
    table
};

/// One way for a capture to travel.
pub(crate) struct Slide {
    /// Every point on the way, the first and last included.
    pub points: Vec<Point>,
    /// The loops passed, in order, as indices into [`loops`].
    pub loops: Vec<usize>,
}

impl Circuit {
    const fn new(number: usize) -> Self {
        let (near, far) = (number + 1, LINE - 2 - number);
        let mut ring = [Point::from_index(0); 3 * RING];
        let mut points = Points::NONE;
        let mut slot = 0;
        while slot < ring.len() {
            let (along, back) = (slot % LINE, LINE - 1 - slot % LINE);
            let (file, rank) = [(along, near), (far, along), (back, far), (near, back)][slot % RING / LINE];
            ring[slot] = Point::from_index(rank * STRIDE as usize + file);
            points.0 |= Points::of(ring[slot]).0;
            slot += 1;
        }
        Self { number, ring, points }
    }

    /// The nearest men before and after the loop that leads into `line`. Some slot must be occupied.
    #[inline(always)]
    fn men_beside_loop(&self, slots: u64, line: usize) -> (Point, Point) {
        let once = u64::from((slots >> (32 * self.number)) as u32);
        let (twice, first) = (once | once << RING, line * LINE);
        let behind = (twice << (64 - RING - first)).leading_zeros() as usize % 32;
        let ahead = (twice >> first).trailing_zeros() as usize % 32;
        (self.ring[first + 2 * RING - 1 - behind], self.ring[first + ahead])
    }

    /// Visits each capture on this circuit, once or more. Every capture passes a loop, so it is
    /// enough to look both ways from each loop.
    #[inline(always)]
    pub(super) fn for_each_capture(&self, men: Men, slots: u64, mut visit: impl FnMut(Point, Point)) {
        if (men.mover & self.points).is_empty() || (men.opponent & self.points).is_empty() {
            return;
        }
        for line in 0..4 {
            let (behind, ahead) = self.men_beside_loop(slots, line);
            let (own_behind, own_ahead) = (men.mover.contains(behind), men.mover.contains(ahead));
            if own_behind != own_ahead {
                let (from, to) = if own_behind { (behind, ahead) } else { (ahead, behind) };
                visit(from, to);
            } else if behind == ahead && own_behind {
                // The slide comes back through its own starting point and goes on.
                let (before, after) = self.men_beside_loop(slots ^ SLOTS_OF[behind.index()], line);
                for met in [before, after] {
                    if men.opponent.contains(met) {
                        visit(behind, met);
                    }
                }
            }
        }
    }

    /// The slide from `start` that adds `stride` to its slot, if it meets a man.
    fn slide(&self, start: usize, stride: usize, others: Points) -> Option<Slide> {
        let mut slide = Slide { points: vec![self.ring[start]], loops: Vec::new() };
        let mut slot = start;
        for _ in 0..RING {
            let next = (slot + stride) % RING;
            if next / LINE != slot / LINE {
                slide.loops.push(4 * self.number + if stride == 1 { next } else { slot } / LINE);
            }
            slide.points.push(self.ring[next]);
            if others.contains(self.ring[next]) {
                return Some(slide);
            }
            slot = next;
        }
        None
    }
}

/// The two ends of each loop: the four small ones, then the four large ones.
pub(crate) fn loops() -> impl Iterator<Item = (Point, Point)> {
    CIRCUITS
        .iter()
        .flat_map(|circuit| (0..4).map(|line| (circuit.ring[RING + line * LINE - 1], circuit.ring[line * LINE])))
}

/// Every way in which the man on `from` can capture on `to`, shortest first.
pub(crate) fn slides(men: Men, from: Point, to: Point) -> Vec<Slide> {
    let mut found = Vec::new();
    for circuit in &CIRCUITS {
        for start in (0..RING).filter(|&slot| circuit.ring[slot] == from) {
            found.extend(
                [1, RING - 1]
                    .into_iter()
                    .filter_map(|stride| circuit.slide(start, stride, men.all() - Points::of(from))),
            );
        }
    }
    found.retain(|slide| !slide.loops.is_empty() && slide.points.last() == Some(&to));
    found.sort_by_key(|slide| slide.points.len());
    found
}
