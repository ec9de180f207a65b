//! A bitbase of *all* positions of up to some number of men, captures included, which cut exchanges short.
//!
//! Each canonical set of occupied points has a block with a place for every way to share them out. Where men can jump
//! depends only on that set, so one chain is played in all the ways at once, as an operation on truth tables. That
//! makes a position here hundreds of times cheaper than one in an exchange.

use rayon::prelude::*;

use super::canonical_index::{BlockList, BlockRef, CanonicalIndex, WORD, WORD_BITS, words_for, zeroed};
use super::quiet_bitbase::QuietBitbase;
use super::simd::{Kernel, Lanes, SimdLevel};
use super::truth_table::{Cube, Reorderer, Word};
use crate::game::alquerque::lines::{BOARD, JUMPABLE, landing};
use crate::game::{Point, Points};
use crate::system::{Interrupted, check_interrupt};
use crate::tables::Value;

const BLOCKS_PER_BATCH: usize = 64;

/// A place's variables are the men in order, true for those of the side that has just moved. The two tables say
/// whether that side wins, and whether it at least draws. To win without that marks a position still to be solved.
pub(super) struct FullBitbase {
    /// By the number of men, from one.
    block_lists: Vec<BlockList>,
    canonical_index: CanonicalIndex,
    words: Vec<Word>,
}

/// A way to jump among occupied points, whoever's the men are.
#[derive(Clone, Copy)]
struct Chain {
    start: Point,
    end: Point,
    taken: Points,
    /// The men that could be jumped next, which must be the mover's own for the chain to end here.
    onward: Points,
}

impl FullBitbase {
    /// The bytes for the positions with exactly this many men, give or take the few symmetric sets.
    pub fn bytes_for(men: u32) -> u64 {
        let sets = (0..u64::from(men)).fold(1, |sets, placed| sets * (u64::from(BOARD.len()) - placed) / (placed + 1));
        (sets / 8 + 1024) * (u64::from(words_for(men)) * size_of::<Word>() as u64 + 12)
    }

    pub fn with_room_for(most_men: u32) -> Self {
        let words = (1..=most_men).map(Self::bytes_for).sum::<u64>() as usize / size_of::<Word>();
        Self { block_lists: Vec::new(), canonical_index: CanonicalIndex::new(most_men), words: zeroed(words, most_men) }
    }

    /// The most men in the positions so far. With that many, only those where the mover must capture have values.
    #[inline(always)]
    pub fn most_men(&self) -> u32 {
        self.block_lists.len() as u32
    }

    /// Finds and prefetches the places of positions, given all their men and the opponent's.
    #[inline(always)]
    pub fn find_places<L: Lanes>(&self, occupied: &[u32], opponents: &[u32], places: &mut Vec<u64>) {
        let prefetch = |place: u64| L::prefetch(self.words.as_ptr().wrapping_add(place as usize / WORD).cast());
        self.canonical_index.find_places::<L>(occupied, opponents, places, prefetch);
    }

    /// The code of the mover's value.
    #[inline(always)]
    pub fn value_code(&self, place: u64) -> u32 {
        let ([wins, holds], bit) = (self.words[place as usize / WORD], place as usize % WORD);
        Value::Win as u32 - (wins >> bit & 1) as u32 - (holds >> bit & 1) as u32
    }

    /// Adds the positions with one more man where the mover must capture.
    pub fn add_captures(&mut self, longest_capture: bool, simd: SimdLevel) -> Result<(), Interrupted> {
        let (men, end) = (self.most_men() + 1, self.block_lists.last().map_or(0, |block_list| block_list.words().end));
        let block_list = BlockList::new(men, end as u32, &mut self.canonical_index, |occupied| occupied);
        let (lower, words) = self.words[..block_list.words().end].split_at_mut(end);
        let batches = words.par_chunks_mut(BLOCKS_PER_BATCH * words_for(men) as usize);
        batches.zip(block_list.sets.par_chunks(BLOCKS_PER_BATCH)).try_for_each(|(words, sets)| {
            simd.run(Captures { canonical_index: &self.canonical_index, lower, longest_capture, sets, words });
            check_interrupt()
        })?;
        self.block_lists.push(block_list);
        Ok(())
    }

    /// Fills in the other positions with the most men, once their tables are solved.
    pub fn add_solved(&mut self, quiet_bitbase: &QuietBitbase, simd: SimdLevel) -> Result<(), Interrupted> {
        let Some(block_list) = self.block_lists.last() else { return Ok(()) };
        let block = words_for(self.most_men()) as usize;
        let blocks = self.words[block_list.words()].par_chunks_mut(block).zip(&block_list.sets);
        blocks.try_for_each_init(Default::default, |lists, (words, &occupied)| {
            simd.run(Quiet { quiet_bitbase, occupied, words, lists });
            check_interrupt()
        })
    }
}

fn extend_chain(chain: Chain, others: Points, chains: &mut Vec<Chain>) {
    let has_room = |&victim: &Point| !others.contains(landing(chain.end, victim));
    let onward: Points = (JUMPABLE[chain.end.index()] & (others - chain.taken)).into_iter().filter(has_room).collect();
    if !chain.taken.is_empty() {
        chains.push(Chain { onward, ..chain });
    }
    for victim in onward {
        let longer = Chain { end: landing(chain.end, victim), taken: chain.taken | Points::of(victim), ..chain };
        extend_chain(longer, others, chains);
    }
}

struct Captures<'a> {
    canonical_index: &'a CanonicalIndex,
    lower: &'a [Word],
    longest_capture: bool,
    sets: &'a [Points],
    words: &'a mut [Word],
}

impl Kernel for Captures<'_> {
    fn run<L: Lanes>(self) {
        let Self { canonical_index, lower, longest_capture, sets, words } = self;
        let block = words.len() / sets.len();
        let (mut chains, mut targeted, mut reorderer) = (Vec::new(), Vec::new(), Reorderer::default());
        // These three are true for the mover's men: what it gets, whether it has a chain, and whether a longer one.
        let (mut gets, mut has_chain, mut has_longer) = (vec![[0; 2]; block], vec![0; block], vec![0; block]);
        L::compiled(
            #[inline(always)]
            || {
                for (&occupied, words) in sets.iter().zip(words.chunks_mut(block)) {
                    find_chains::<L>(canonical_index, lower, occupied, &mut chains, &mut targeted);
                    gets.fill([0; 2]);
                    has_chain.fill(0);
                    for equally_long in targeted.chunk_by(|one, other| one.0.taken.len() == other.0.taken.len()) {
                        if longest_capture {
                            has_longer.copy_from_slice(&has_chain);
                        }
                        for &(chain, target) in equally_long {
                            let (names, cube) = describe::<L>(canonical_index, occupied, chain, target);
                            let names = &names[..target.chosen().count_ones() as usize];
                            let (gets, has_chain, has_longer) =
                                (&mut gets[..block], &mut has_chain[..block], &has_longer[..block]);
                            reorderer.visit(
                                &lower[target.first_word()..],
                                names,
                                cube,
                                |index, bits, [wins, holds]| {
                                    let legal = bits & !has_longer[index];
                                    gets[index] = [gets[index][0] | wins & legal, gets[index][1] | holds & legal];
                                    has_chain[index] |= bits;
                                },
                            );
                        }
                    }
                    // To see it from the other side, negate every variable, which reverses a truth table.
                    let unused = WORD.saturating_sub(1 << occupied.len());
                    for ((word, [wins, holds]), has_chain) in words.iter_mut().rev().zip(&gets).zip(&has_chain) {
                        *word = [(!holds).reverse_bits() >> unused, (!wins & has_chain).reverse_bits() >> unused];
                    }
                }
            },
        );
    }
}

/// Fills `aimed` with the chains among `occupied`, longest first, and the blocks that they lead to.
#[inline(always)]
fn find_chains<L: Lanes>(
    canonical_index: &CanonicalIndex,
    lower: &[Word],
    occupied: Points,
    chains: &mut Vec<Chain>,
    targeted: &mut Vec<(Chain, BlockRef)>,
) {
    chains.clear();
    for start in occupied {
        let unmoved = Chain { start, end: start, taken: Points::NONE, onward: Points::NONE };
        extend_chain(unmoved, occupied - Points::of(start), chains);
    }
    targeted.clear();
    for &chain in chains.iter() {
        let after = (occupied - chain.taken - Points::of(chain.start)) | Points::of(chain.end);
        targeted.push((chain, canonical_index.of::<L>(after.0 as u32)));
    }
    for (_, target) in targeted.iter() {
        L::prefetch(lower.as_ptr().wrapping_add(target.first_word()).cast());
    }
    targeted.sort_unstable_by_key(|(_, target)| target.chosen().count_ones());
}

/// For each man after the chain, its number before it; and the positions in which the chain is a move.
#[inline(always)]
fn describe<L: Lanes>(
    canonical_index: &CanonicalIndex,
    occupied: Points,
    chain: Chain,
    target: BlockRef,
) -> ([u8; 32], Cube) {
    let below = |set: u32, bit: u32| (set & (bit - 1)).count_ones();
    let mut names = [0; 32];
    for before in occupied - chain.taken {
        let after =
            canonical_index.transform(target, 1 << if before == chain.start { chain.end } else { before }.index());
        names[below(target.chosen(), after) as usize % 32] = below(occupied.0 as u32, 1 << before.index()) as u8;
    }
    let variables = |men: Points| L::extract(men.0 as u32, occupied.0 as u32);
    let beyond_the_men = u32::MAX << occupied.len() & ((1 << WORD_BITS) - 1);
    let true_ones = variables(Points::of(chain.start) | chain.onward);
    (names, Cube { true_ones, false_ones: variables(chain.taken) | beyond_the_men })
}

struct Quiet<'a> {
    quiet_bitbase: &'a QuietBitbase,
    occupied: Points,
    words: &'a mut [Word],
    /// The movers, opponents and places of the block's unsolved positions.
    lists: &'a mut (Vec<u32>, Vec<u32>, Vec<u64>),
}

impl Kernel for Quiet<'_> {
    fn run<L: Lanes>(self) {
        let Self { quiet_bitbase, occupied, words, lists: (movers, opponents, places) } = self;
        let occupied = occupied.0 as u32;
        L::compiled(
            #[inline(always)]
            || {
                opponents.clear();
                for (index, &[wins, holds]) in words.iter().enumerate() {
                    for bit in Points(wins & !holds) {
                        opponents.push(L::deposit((index * WORD + bit.index()) as u32, occupied));
                    }
                }
                movers.clear();
                movers.extend(opponents.iter().map(|opponent| occupied ^ opponent));
                quiet_bitbase.find_places::<L>(movers, opponents, places);
                for (&opponent, &place) in opponents.iter().zip(places.iter()) {
                    let (code, here) = (quiet_bitbase.value_code(place), L::extract(opponent, occupied) as usize);
                    let [wins, holds] = &mut words[here / WORD];
                    *wins ^= u64::from(code != Value::Loss as u32) << (here % WORD);
                    *holds |= u64::from(code != Value::Win as u32) << (here % WORD);
                }
            },
        );
    }
}
