//! Two truth tables side by side over the same variables, which can be put in another order 64 entries at a time.

use arrayvec::ArrayVec;

use super::canonical_index::WORD_BITS;

/// A word of each table. The first six variables pick a bit, and the rest a word.
pub(super) type Word = [u64; 2];

/// The bits of a word where each of the first six variables is true.
const WHERE_TRUE: [u64; WORD_BITS] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// Names a variable that only makes room: the entries that count are those where it is false.
const SPACER: u8 = u8::MAX;

/// The assignments in which some variables are fixed. Each is a set of variables.
#[derive(Clone, Copy)]
pub(super) struct Cube {
    pub true_ones: u32,
    pub false_ones: u32,
}

impl Cube {
    #[inline(always)]
    fn bits(self) -> u64 {
        let unless = |variables: u32, variable: usize| u64::from(variables >> variable & 1).wrapping_sub(1);
        (0..WORD_BITS).fold(u64::MAX, |bits, variable| {
            bits & (WHERE_TRUE[variable] | unless(self.true_ones, variable))
                & (!WHERE_TRUE[variable] | unless(self.false_ones, variable))
        })
    }
}

#[derive(Default)]
pub(super) struct Reorderer {
    words: Vec<Word>,
    /// The name of the variable that each bit of an index into `words` stands for, after those that pick a bit.
    names: ArrayVec<u8, 32>,
}

impl Reorderer {
    /// Renames the variables of `source` to `names`, and visits the words of the result that meet `cube`: their
    /// index, the bits that lie in the cube, and the word. The false ones of the cube must be all the names that are
    /// missing.
    #[inline(always)]
    pub fn visit(&mut self, source: &[Word], names: &[u8], cube: Cube, mut visit: impl FnMut(usize, u64, Word)) {
        self.load(source, names, cube.true_ones);
        for place in 0..WORD_BITS {
            let wanted = if cube.false_ones >> place & 1 != 0 { SPACER } else { place as u8 };
            let found = (place..self.names.len()).find(|&other| self.names[other] == wanted).unwrap_or_else(|| {
                self.words.resize(2 * self.words.len(), [0; 2]);
                self.names.push(SPACER);
                self.names.len() - 1
            });
            if found != place {
                self.swap(place, found);
            }
        }
        let (mut from, mut to, mut strides) = (0, (cube.true_ones >> WORD_BITS) as usize, Strides::default());
        for (place, &name) in self.names[WORD_BITS..].iter().enumerate().filter(|&(_, &name)| name != SPACER) {
            if cube.true_ones >> name & 1 != 0 {
                from |= 1 << place;
            } else {
                strides.push(1 << place, 1 << (usize::from(name) - WORD_BITS));
            }
        }
        let bits = cube.bits();
        for (from_change, to_change) in strides.changes() {
            visit(to, bits, self.words[from]);
            (from, to) = (from ^ from_change, to ^ to_change);
        }
    }

    /// Copies `source`, less the words where a variable that must be true, and picks a word before and after, is false.
    #[inline(always)]
    fn load(&mut self, source: &[Word], names: &[u8], true_ones: u32) {
        self.names.clear();
        self.names.extend((0..WORD_BITS).map(|place| names.get(place).copied().unwrap_or(SPACER)));
        let mut fixed = 0;
        for (place, &name) in names.iter().enumerate().skip(WORD_BITS) {
            if usize::from(name) >= WORD_BITS && true_ones >> name & 1 != 0 {
                fixed |= 1 << (place - WORD_BITS);
            } else {
                self.names.push(name);
            }
        }
        self.words.resize(1 << (self.names.len() - WORD_BITS), [0; 2]);
        let mut from = fixed;
        for word in &mut self.words {
            *word = source[from];
            from = (from + 1) | fixed;
        }
    }

    /// Exchanges a variable that picks a bit with a later one.
    #[inline(always)]
    fn swap(&mut self, place: usize, later: usize) {
        self.names.swap(place, later);
        let words = self.words.as_flattened_mut();
        if later < WORD_BITS {
            let (shift, moved) = ((1 << later) - (1 << place), WHERE_TRUE[place] & !WHERE_TRUE[later]);
            for word in words {
                let change = (*word >> shift ^ *word) & moved;
                *word ^= change ^ change << shift;
            }
            return;
        }
        match later - WORD_BITS {
            // Short runs are worth their own loops, which the compiler unrolls.
            0 => swap_across(words, 2, place),
            1 => swap_across(words, 4, place),
            2 => swap_across(words, 8, place),
            bit => swap_across(words, 2 << bit, place),
        }
    }
}

/// Exchanges the variable at `place` with the one that tells each `run` of words from the next.
#[inline(always)]
fn swap_across(words: &mut [u64], run: usize, place: usize) {
    let (shift, where_false) = (1 << place, !WHERE_TRUE[place]);
    for runs in words.chunks_exact_mut(2 * run) {
        let (lows, highs) = runs.split_at_mut(run);
        for (low, high) in lows.iter_mut().zip(highs) {
            let change = (*low >> shift ^ *high) & where_false;
            (*low, *high) = (*low ^ change << shift, *high ^ change);
        }
    }
}

/// Pairs of index bits that stand for the same variable in two tables.
#[derive(Default)]
struct Strides {
    pairs: [(u32, u32); 16],
    count: usize,
}

impl Strides {
    #[inline(always)]
    fn push(&mut self, one: u32, other: u32) {
        self.pairs[self.count] = (one, other);
        self.count += 1;
    }

    /// The bits to flip, one variable at a time, to pass through every assignment.
    #[inline(always)]
    fn changes(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..1u32 << self.count).map(|number| {
            let (one, other) = self.pairs[number.trailing_ones() as usize % self.pairs.len()];
            (one as usize, other as usize)
        })
    }
}
