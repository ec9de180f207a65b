//! Plays out compulsory captures, for thousands of positions at once, down to positions that are already solved.
//!
//! This is most of the work of a build. Going ply by ply over whole lists leaves the CPU no branches to guess and
//! lets its cache misses overlap.

use super::full_bitbase::FullBitbase;
use super::movegen::{POINT_BITS, jump, jumpers};
use super::quiet_bitbase::QuietBitbase;
use super::simd::{LANES, Lanes, Rows};
use crate::tables::Value;

/// With this many positions, it pays to try one capture in each first and skip the others where that one wins.
const WORTH_TWO_ROUNDS: usize = 128;

/// A *finding* has the code of a position's best value so far in its top bits. Below them is the number of its last
/// chain, which is one of its longest.
const VALUE_SHIFT: u32 = 30;
const LAST_CHAIN: u32 = (1 << VALUE_SHIFT) - 1;
const WON: u32 = (Value::Win as u32) << VALUE_SHIFT;

/// The positions at one depth of the exchange.
#[derive(Default)]
pub(super) struct Ply {
    /// Mover and opponent.
    pub positions: Rows<2>,
    findings: Rows<1>,
    /// Every chain that cannot go on, shortest first.
    chains: Rows<3>,
    /// Where the chains of each length end.
    length_ends: Vec<usize>,
    /// The number of the position that each of the next ply's comes from.
    tried: Rows<1>,
}

/// Lists that no ply needs to keep while a deeper one is at work.
#[derive(Default)]
pub(super) struct Spare {
    /// Mover, opponent and number of the positions to look up in the quiet bitbase, and their places.
    quiet: Rows<3>,
    quiet_places: Vec<u64>,
    /// All men, opponent and number of the positions to look up in the full bitbase, and their places.
    small: Rows<3>,
    small_places: Vec<u64>,
    jumping: Rows<3>,
    longer: Rows<3>,
}

/// The positions that are solved already, where exchanges end.
pub(super) struct Solved<'a> {
    pub quiet_bitbase: &'a QuietBitbase,
    pub full_bitbase: &'a FullBitbase,
}

/// Finds the values of the first ply's positions. There must be a ply for each man that could be taken.
pub(super) fn resolve<L: Lanes>(solved: &Solved<'_>, longest_capture: bool, plies: &mut [Ply], spare: &mut Spare) {
    L::compiled(
        #[inline(always)]
        || {
            let [ply, deeper @ ..] = plies else { return };
            let Solved { quiet_bitbase, full_bitbase } = solved;
            ply.sort_out::<L>(full_bitbase.most_men(), spare);
            let ([movers, opponents, _], [occupied, small_opponents, _]) =
                (spare.quiet.columns(), spare.small.columns());
            quiet_bitbase.find_places::<L>(movers, opponents, &mut spare.quiet_places);
            full_bitbase.find_places::<L>(occupied, small_opponents, &mut spare.small_places);
            ply.find_chains::<L>(spare);
            let [findings] = ply.findings.columns_mut();
            for (&number, &place) in spare.quiet.columns()[2].iter().zip(&spare.quiet_places) {
                findings[number as usize] = quiet_bitbase.value_code(place) << VALUE_SHIFT;
            }
            for (&number, &place) in spare.small.columns()[2].iter().zip(&spare.small_places) {
                findings[number as usize] = full_bitbase.value_code(place) << VALUE_SHIFT;
            }
            let two_rounds = ply.tried.len() >= WORTH_TWO_ROUNDS;
            if two_rounds {
                ply.try_last_chains(&mut deeper[0]);
                resolve::<L>(solved, longest_capture, deeper, spare);
                ply.back_up(&deeper[0]);
            }
            if ply.tried.len() > 0 {
                ply.try_open_chains::<L>(longest_capture, two_rounds, &mut deeper[0]);
                resolve::<L>(solved, longest_capture, deeper, spare);
                ply.back_up(&deeper[0]);
            }
        },
    );
}

impl Ply {
    #[inline(always)]
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.findings.columns()[0].iter().map(|finding| Value::from_code((finding >> VALUE_SHIFT) as u8))
    }

    /// Parts the positions that can be looked up from those to be tried, and lists the men that can jump in those.
    #[inline(always)]
    fn sort_out<L: Lanes>(&mut self, bitbase_men: u32, spare: &mut Spare) {
        spare.small.clear();
        self.findings.resize(self.positions.len());
        self.tried.clear();
        spare.quiet.clear();
        spare.jumping.clear();
        for first in self.positions.sets() {
            let (held, [mover, opponent]) = self.positions.read::<L>(first);
            let (number, occupied) = (L::counting_from(first), mover | opponent);
            let small = held & occupied.count().below(L::all(bitbase_men + 1));
            spare.small.push(small, [occupied, opponent, number]);
            let held = held & !small;
            if held == 0 {
                continue;
            }
            let mut men = jumpers(mover, opponent);
            let mut live = held & men.nonzero();
            spare.quiet.push(held & !live, [mover, opponent, number]);
            self.tried.push(live, [number]);
            while live != 0 {
                let man = men.highest();
                spare.jumping.push(live, [mover, opponent, number << L::all(POINT_BITS) | man]);
                men = men ^ man.bit();
                live &= men.nonzero();
            }
        }
    }

    #[inline(always)]
    fn find_chains<L: Lanes>(&mut self, spare: &mut Spare) {
        self.chains.clear();
        self.length_ends.clear();
        while spare.jumping.len() > 0 {
            spare.longer.clear();
            jump::<L>(&spare.jumping, &mut spare.longer, &mut self.chains);
            std::mem::swap(&mut spare.jumping, &mut spare.longer);
            self.length_ends.push(self.chains.len());
        }
        let ([_, _, tags], [findings]) = (self.chains.columns(), self.findings.columns_mut());
        for (chain, &tag) in tags.iter().enumerate() {
            findings[(tag >> POINT_BITS) as usize] = chain as u32;
        }
    }

    #[inline(always)]
    fn try_last_chains(&self, next: &mut Self) {
        next.positions.resize(self.tried.len());
        let ([movers, opponents, _], [findings]) = (self.chains.columns(), self.findings.columns());
        let [next_movers, next_opponents] = next.positions.columns_mut();
        for ((&position, mover), opponent) in self.tried.columns()[0].iter().zip(next_movers).zip(next_opponents) {
            let chain = findings[position as usize] as usize;
            (*mover, *opponent) = (opponents[chain], movers[chain]);
        }
    }

    /// Tries the legal chains of the positions that are not yet won.
    #[inline(always)]
    fn try_open_chains<L: Lanes>(&mut self, longest_capture: bool, last_is_tried: bool, next: &mut Self) {
        self.tried.clear();
        next.positions.clear();
        let ([findings], mut start) = (self.findings.columns(), 0);
        for &end in &self.length_ends {
            // A chain is among the longest if its position's last one is no longer.
            let bound = L::all(if longest_capture { end as u32 } else { WON });
            for first in (start..end).step_by(LANES) {
                let (_, [mover, opponent, tag]) = self.chains.read::<L>(first);
                let (chain, position) = (L::counting_from(first), tag >> L::all(POINT_BITS));
                let last = position.look_up_in(findings) & L::all(WON | LAST_CHAIN);
                let untried = if last_is_tried { (last ^ chain).nonzero() } else { u16::MAX };
                let open = chain.below(L::all(end as u32)) & last.below(bound) & untried;
                self.tried.push(open, [position]);
                next.positions.push(open, [opponent, mover]);
            }
            start = end;
        }
    }

    #[inline(always)]
    fn back_up(&mut self, next: &Self) {
        let ([findings], [tried], [replies]) =
            (self.findings.columns_mut(), self.tried.columns(), next.findings.columns());
        for (&position, &reply) in tried.iter().zip(replies) {
            let old = findings[position as usize];
            let new = (WON - (reply & !LAST_CHAIN)) | old & LAST_CHAIN;
            findings[position as usize] = std::hint::select_unpredictable(new > old, new, old);
        }
    }
}
