//! Turns entries into tokens, and tokens into the words of a Huffman code.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::tables::file::CHUNK;
use crate::tables::file::huffman::{LONGEST_RUN, LONGEST_WORD, RUN_BITS, TOKENS, Word, starts};
use crate::tables::file::ranking::{Ranking, TAG_SHIFT, Tag};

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

pub(super) fn tagged(tag: Tag, payload: u16) -> u16 {
    (tag as u16) << TAG_SHIFT | payload
}

/// Appends the tokens of a ranking, the first of which has this tag.
pub(super) fn spell(tag: Tag, ranking: Ranking, tokens: &mut Vec<u16>) {
    tokens.push(tagged(tag, ranking.best.code()));
    if ranking.second != ranking.best {
        tokens.extend([tagged(Tag::Second, ranking.second.code()), tagged(Tag::Step, ranking.step.0.into())]);
    }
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
