//! How entries are compressed, and the decoder. A *token* is a run of the table's commonest entry and the one entry after it; tokens get a
//! canonical Huffman code.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::CHUNK;
use crate::system::{CACHE_LINE, prefetch};
use crate::tables::Entry;

pub(in crate::tables) const RUN_BITS: u32 = 4;
pub(in crate::tables) const LONGEST_RUN: u16 = (1 << RUN_BITS) - 1;
pub(in crate::tables) const TOKENS: usize = Entry::CODES << RUN_BITS;
pub(in crate::tables) const LONGEST_WORD: u32 = 24;
/// Words up to this long are decoded by one look-up.
const SHORT_WORD: u32 = 11;
/// The most cells that a decoder reads for one chunk.
pub(super) const CHUNK_CELLS: usize = CHUNK * LONGEST_WORD as usize / 64 + 3;

/// A token and the length of its word. A code is a list of these, shortest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tables) struct Word {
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

/// Where each word starts among the numbers of `LONGEST_WORD` bits, and where the last one ends.
pub(in crate::tables) fn starts(code: &[Word]) -> Vec<u32> {
    let mut starts = vec![0u32];
    for word in code {
        starts.push(starts[starts.len() - 1].saturating_add(1 << (LONGEST_WORD - u32::from(word.length))));
    }
    starts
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
    pub fn prefetch(&self) {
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
