//! The values of *all* positions of up to some number of men, captures included, which cut exchanges short.
//!
//! Each least set of occupied points has a block with a place for every way to share them out. Where men can jump
//! depends only on that set, so one chain is played in all the ways at once, as an operation on truth tables. That
//! makes a position here hundreds of times cheaper than one in an exchange.

use rayon::prelude::*;

use super::lanes::{Job, Lanes, Width};
use super::signposts::{Shelf, Signpost, Signposts, WORD, WORD_BITS, words_for, zeroed};
use super::solved::Solved;
use super::truth_table::{Cube, Reorderer, Word};
use crate::game::alquerque::lines::{BOARD, JUMPABLE, landing};
use crate::game::{Point, Points};
use crate::system::{Interrupted, check_interrupt};
use crate::tables::Value;

const BLOCKS_IN_A_SHARE: usize = 64;

/// A place's variables are the men in order, true for those of the side that has just moved. The two tables say
/// whether that side wins, and whether it at least draws. To win without that marks a position still to be solved.
pub(super) struct Complete {
    /// By the number of men, from one.
    shelves: Vec<Shelf>,
    signposts: Signposts,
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

impl Complete {
    /// The bytes for the positions with exactly this many men, give or take the few symmetric sets.
    pub fn bytes_for(men: u32) -> u64 {
        let sets = (0..u64::from(men)).fold(1, |sets, placed| sets * (u64::from(BOARD.len()) - placed) / (placed + 1));
        (sets / 8 + 1024) * (u64::from(words_for(men)) * size_of::<Word>() as u64 + 12)
    }

    pub fn with_room_for(most_men: u32) -> Self {
        let words = (1..=most_men).map(Self::bytes_for).sum::<u64>() as usize / size_of::<Word>();
        Self { shelves: Vec::new(), signposts: Signposts::new(most_men), words: zeroed(words, most_men) }
    }

    /// The most men in the positions so far. With that many, only those where the mover must capture have values.
    #[inline(always)]
    pub fn most_men(&self) -> u32 {
        self.shelves.len() as u32
    }

    /// Finds and prefetches the places of positions, given all their men and the opponent's.
    #[inline(always)]
    pub fn find_places<L: Lanes>(&self, occupied: &[u32], opponents: &[u32], places: &mut Vec<u64>) {
        let prefetch = |place: u64| L::prefetch(self.words.as_ptr().wrapping_add(place as usize / WORD).cast());
        self.signposts.find_places::<L>(occupied, opponents, places, prefetch);
    }

    /// The code of the mover's value.
    #[inline(always)]
    pub fn value_code(&self, place: u64) -> u32 {
        let ([wins, holds], bit) = (self.words[place as usize / WORD], place as usize % WORD);
        Value::Win as u32 - (wins >> bit & 1) as u32 - (holds >> bit & 1) as u32
    }

    /// Adds the positions with one more man where the mover must capture.
    pub fn add_captures(&mut self, longest_capture: bool, width: Width) -> Result<(), Interrupted> {
        let (men, end) = (self.most_men() + 1, self.shelves.last().map_or(0, |shelf| shelf.words().end));
        let shelf = Shelf::new(men, end as u32, &mut self.signposts, |occupied| occupied);
        let (lower, words) = self.words[..shelf.words().end].split_at_mut(end);
        let shares = words.par_chunks_mut(BLOCKS_IN_A_SHARE * words_for(men) as usize);
        shares.zip(shelf.sets.par_chunks(BLOCKS_IN_A_SHARE)).try_for_each(|(words, sets)| {
            width.run(Captures { signposts: &self.signposts, lower, longest_capture, sets, words });
            check_interrupt()
        })?;
        self.shelves.push(shelf);
        Ok(())
    }

    /// Fills in the other positions with the most men, once their tables are solved.
    pub fn add_solved(&mut self, solved: &Solved, width: Width) -> Result<(), Interrupted> {
        let Some(shelf) = self.shelves.last() else { return Ok(()) };
        let block = words_for(self.most_men()) as usize;
        let blocks = self.words[shelf.words()].par_chunks_mut(block).zip(&shelf.sets);
        blocks.try_for_each_init(Default::default, |lists, (words, &occupied)| {
            width.run(Quiet { solved, occupied, words, lists });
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
    signposts: &'a Signposts,
    lower: &'a [Word],
    longest_capture: bool,
    sets: &'a [Points],
    words: &'a mut [Word],
}

impl Job for Captures<'_> {
    fn run<L: Lanes>(self) {
        let Self { signposts, lower, longest_capture, sets, words } = self;
        let block = words.len() / sets.len();
        let (mut chains, mut aimed, mut reorderer) = (Vec::new(), Vec::new(), Reorderer::default());
        // These three are true for the mover's men: what it gets, whether it has a chain, and whether a longer one.
        let (mut gets, mut has_chain, mut has_longer) = (vec![[0; 2]; block], vec![0; block], vec![0; block]);
        L::compiled(
            #[inline(always)]
            || {
                for (&occupied, words) in sets.iter().zip(words.chunks_mut(block)) {
                    aim::<L>(signposts, lower, occupied, &mut chains, &mut aimed);
                    gets.fill([0; 2]);
                    has_chain.fill(0);
                    for equally_long in aimed.chunk_by(|one, other| one.0.taken.len() == other.0.taken.len()) {
                        if longest_capture {
                            has_longer.copy_from_slice(&has_chain);
                        }
                        for &(chain, signpost) in equally_long {
                            let (names, cube) = describe::<L>(signposts, occupied, chain, signpost);
                            let names = &names[..signpost.chosen().count_ones() as usize];
                            let (gets, has_chain, has_longer) =
                                (&mut gets[..block], &mut has_chain[..block], &has_longer[..block]);
                            reorderer.visit(
                                &lower[signpost.first_word()..],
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
fn aim<L: Lanes>(
    signposts: &Signposts,
    lower: &[Word],
    occupied: Points,
    chains: &mut Vec<Chain>,
    aimed: &mut Vec<(Chain, Signpost)>,
) {
    chains.clear();
    for start in occupied {
        let unmoved = Chain { start, end: start, taken: Points::NONE, onward: Points::NONE };
        extend_chain(unmoved, occupied - Points::of(start), chains);
    }
    aimed.clear();
    for &chain in chains.iter() {
        let after = (occupied - chain.taken - Points::of(chain.start)) | Points::of(chain.end);
        aimed.push((chain, signposts.of::<L>(after.0 as u32)));
    }
    for (_, signpost) in aimed.iter() {
        L::prefetch(lower.as_ptr().wrapping_add(signpost.first_word()).cast());
    }
    aimed.sort_unstable_by_key(|(_, signpost)| signpost.chosen().count_ones());
}

/// For each man after the chain, its number before it; and the positions in which the chain is a move.
#[inline(always)]
fn describe<L: Lanes>(signposts: &Signposts, occupied: Points, chain: Chain, signpost: Signpost) -> ([u8; 32], Cube) {
    let below = |set: u32, bit: u32| (set & (bit - 1)).count_ones();
    let mut names = [0; 32];
    for before in occupied - chain.taken {
        let after = signposts.turn(signpost, 1 << if before == chain.start { chain.end } else { before }.index());
        names[below(signpost.chosen(), after) as usize % 32] = below(occupied.0 as u32, 1 << before.index()) as u8;
    }
    let variables = |men: Points| L::extract(men.0 as u32, occupied.0 as u32);
    let beyond_the_men = u32::MAX << occupied.len() & ((1 << WORD_BITS) - 1);
    let true_ones = variables(Points::of(chain.start) | chain.onward);
    (names, Cube { true_ones, false_ones: variables(chain.taken) | beyond_the_men })
}

struct Quiet<'a> {
    solved: &'a Solved,
    occupied: Points,
    words: &'a mut [Word],
    /// The movers, opponents and places of the block's unsolved positions.
    lists: &'a mut (Vec<u32>, Vec<u32>, Vec<u64>),
}

impl Job for Quiet<'_> {
    fn run<L: Lanes>(self) {
        let Self { solved, occupied, words, lists: (movers, opponents, places) } = self;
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
                solved.find_places::<L>(movers, opponents, places);
                for (&opponent, &place) in opponents.iter().zip(places.iter()) {
                    let (code, here) = (solved.value_code(place), L::extract(opponent, occupied) as usize);
                    let [wins, holds] = &mut words[here / WORD];
                    *wins ^= u64::from(code != Value::Loss as u32) << (here % WORD);
                    *holds |= u64::from(code != Value::Win as u32) << (here % WORD);
                }
            },
        );
    }
}
