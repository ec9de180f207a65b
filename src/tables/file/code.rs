//! Compresses entries. A *token* is a run of the table's commonest entry and the one entry after it; tokens get a
//! canonical Huffman code.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::CHUNK;
use crate::system::{CACHE_LINE, prefetch};
use crate::tables::Entry;

const RUN_BITS: u32 = 4;
const LONGEST_RUN: u16 = (1 << RUN_BITS) - 1;
pub(super) const TOKENS: usize = Entry::CODES << RUN_BITS;
const LONGEST_WORD: u32 = 24;
/// Words up to this long are decoded by one look-up.
const SHORT_WORD: u32 = 11;
/// The most cells that a decoder reads for one chunk.
pub(super) const CHUNK_CELLS: usize = CHUNK * LONGEST_WORD as usize / 64 + 3;

/// A token and the length of its word. A code is a list of these, shortest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Word {
    pub length: u16,
    pub token: u16,
}

impl Word {
    /// How many of the commonest entry come before [`entry`](Self::entry).
    #[inline(always)]
    pub fn run(self) -> usize {
        usize::from(self.token & LONGEST_RUN)
    }

    #[inline(always)]
    pub fn entry(self) -> Entry {
        Entry::from_code(self.token >> RUN_BITS)
    }
}

/// The tokens of one chunk of entry codes.
pub(super) fn tokenise<'a>(chunk: &[u16], commonest: u16, tokens: &'a mut [u16; CHUNK]) -> &'a [u16] {
    let (mut count, mut run, mut open) = (0, 0, false);
    for &entry in chunk {
        tokens[count % CHUNK] = entry << RUN_BITS | run;
        open = (entry == commonest) & (run < LONGEST_RUN);
        count += usize::from(!open);
        run = (run + 1) * u16::from(open);
    }
    &tokens[..count + usize::from(open)]
}

/// The best code for tokens that occur so often, with rare ones made likelier until no word is too long.
pub(super) fn fit_code(counts: &[u64]) -> Vec<Word> {
    let used: Vec<usize> = (0..counts.len()).filter(|&token| counts[token] > 0).collect();
    let mut least_weight = 1;
    loop {
        let mut parents = vec![None; used.len()];
        let weights = used.iter().map(|&token| counts[token].max(least_weight));
        let mut trees: BinaryHeap<_> = weights.zip(0..).map(Reverse).collect();
        while let (Some(Reverse((light, left))), Some(Reverse((heavy, right)))) = (trees.pop(), trees.pop()) {
            let joined = parents.len();
            (parents[left], parents[right]) = (Some(joined), Some(joined));
            parents.push(None);
            trees.push(Reverse((light + heavy, joined)));
        }
        let depth = |leaf: usize| std::iter::successors(parents[leaf], |&node| parents[node]).count().max(1) as u16;
        let mut code: Vec<Word> =
            used.iter().enumerate().map(|(leaf, &token)| Word { length: depth(leaf), token: token as u16 }).collect();
        code.sort();
        if code.last().is_none_or(|word| u32::from(word.length) <= LONGEST_WORD) {
            return code;
        }
        least_weight *= 2;
    }
}

/// Where each word starts among the numbers of `LONGEST_WORD` bits, and where the last one ends.
fn starts(code: &[Word]) -> Vec<u32> {
    let mut starts = vec![0u32];
    for word in code {
        starts.push(starts[starts.len() - 1].saturating_add(1 << (LONGEST_WORD - u32::from(word.length))));
    }
    starts
}

/// For each token, its word and that word's length.
pub(super) struct Encoder(Vec<(u32, u32)>);

impl Encoder {
    pub fn new(code: &[Word]) -> Self {
        let mut words = vec![(0, 0); TOKENS];
        for (word, start) in code.iter().zip(starts(code)) {
            let length = u32::from(word.length);
            words[usize::from(word.token)] = (start >> (LONGEST_WORD - length), length);
        }
        Self(words)
    }

    /// Appends the words, highest bit first, and fills the last byte with zeros.
    pub fn encode(&self, tokens: &[u16], bytes: &mut Vec<u8>) {
        let (mut waiting, mut bits) = (0u64, 0);
        for &token in tokens {
            let (word, length) = self.0[usize::from(token)];
            waiting = waiting << length | u64::from(word);
            bits += length;
            if bits >= 32 {
                bits -= 32;
                bytes.extend(((waiting >> bits) as u32).to_be_bytes());
            }
        }
        bytes.extend(&((waiting << (32 - bits)) as u32).to_be_bytes()[..bits.div_ceil(8) as usize]);
    }
}

pub(super) struct Decoder {
    /// The word that these first bits begin, or length 0 if it is not short.
    short: Box<[Word; 1 << SHORT_WORD]>,
    /// Its length and run alone. They are all that it takes to skip a word, and this table is small enough to prefetch.
    strides: [u8; 1 << SHORT_WORD],
    code: Vec<Word>,
    starts: Vec<u32>,
}

impl Decoder {
    /// `None` unless `code` is a prefix code in canonical order.
    pub fn new(code: Vec<Word>) -> Option<Self> {
        if !code.is_sorted() || !code.iter().all(|word| (1..=LONGEST_WORD).contains(&word.length.into())) {
            return None;
        }
        let starts = Some(starts(&code)).filter(|starts| starts[code.len()] <= 1 << LONGEST_WORD)?;
        let mut short = Box::new([Word::default(); 1 << SHORT_WORD]);
        for (&word, span) in code.iter().zip(starts.windows(2)) {
            if u32::from(word.length) <= SHORT_WORD {
                let place = |start: u32| (start >> (LONGEST_WORD - SHORT_WORD)) as usize;
                short[place(span[0])..place(span[1])].fill(word);
            }
        }
        let strides = short.map(|word| (word.length << RUN_BITS | word.token & LONGEST_RUN) as u8);
        Some(Self { short, strides, code, starts })
    }

    #[inline(always)]
    pub fn expect(&self) {
        self.strides.iter().step_by(CACHE_LINE).for_each(prefetch);
    }

    #[inline(always)]
    fn short_word(&self, window: u64) -> Word {
        let place = (window >> (64 - SHORT_WORD)) as usize;
        let stride = u16::from(self.strides[place]);
        Word { length: stride >> RUN_BITS, token: self.short[place].token & !LONGEST_RUN | stride & LONGEST_RUN }
    }

    /// Hands `take` the words from `bit` on until it has an answer. `None` if they run out or make no sense.
    #[inline(always)]
    pub fn decode<T>(&self, cells: &[AtomicU64], mut bit: usize, mut take: impl FnMut(Word) -> Option<T>) -> Option<T> {
        loop {
            let [high, low] =
                cells.get(bit / 64..)?.first_chunk()?.each_ref().map(|cell| cell.load(Relaxed).swap_bytes());
            let mut window = ((u128::from(high) << 64 | u128::from(low)) << (bit % 64) >> 64) as u64;
            // Only the window's last word can be long.
            for _ in 0..=(64 - LONGEST_WORD) / SHORT_WORD {
                let short = self.short_word(window);
                let word = if short.length == 0 { self.long_word(window)? } else { short };
                if let Some(answer) = take(word) {
                    return Some(answer);
                }
                window <<= word.length;
                bit += usize::from(word.length);
                if short.length == 0 {
                    break;
                }
            }
        }
    }

    #[cold]
    fn long_word(&self, window: u64) -> Option<Word> {
        let bits = (window >> (64 - LONGEST_WORD)) as u32;
        self.code.get(self.starts.partition_point(|&start| start <= bits) - 1).copied()
    }
}
