//! Compresses a solved table and writes it.

mod encoder;

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use self::encoder::{Encoder, fit_code, spell, tagged, tokenise};
use crate::system::write_atomically;
use crate::tables::family::Family;
use crate::tables::file::header::{BodyStart, MAGIC, PREAMBLE};
use crate::tables::file::huffman::TOKENS;
use crate::tables::file::pages::{PAGE, checksum};
use crate::tables::file::ranking::{Ranking, Tag};
use crate::tables::file::{CHUNK, Header};
use crate::tables::index::Indexing;
use crate::tables::situation::Step;
use crate::tables::tools::blocks::Blocks;
use crate::tables::{Entry, Material};

/// The slots that one thread takes at a time.
const BATCH: usize = 4096 * CHUNK;

/// `entries` has the code of an [`Entry`] for each slot.
pub(super) fn write_table(
    path: &Path,
    family: &Family,
    material: Material,
    blocks: &Blocks,
    entries: &[u16],
) -> io::Result<()> {
    let header = draft_header(family, material, blocks, |slot| entries[slot]);
    let commonest = header.commonest;
    write(path, family, header, blocks, |slots, tokens| {
        tokens.extend(tokenise(&entries[slots], commonest, &mut [0; CHUNK]));
    })
}

/// A solved table with bars.
pub(super) trait BarredTable: Sync {
    fn blocks(&self) -> &Blocks;

    /// The ranking when the opponent has no bar.
    fn unbarred(&self, slot: usize) -> Ranking;

    /// Visits each bar of the opponent's that changes the ranking.
    fn for_each_exception(&self, slot: usize, visit: impl FnMut(Step, Ranking));
}

pub(super) fn write_barred_table(
    path: &Path,
    family: &Family,
    material: Material,
    table: &impl BarredTable,
) -> io::Result<()> {
    let longest_of = |slot: usize| {
        let longest_in = |ranking: Ranking| ranking.best.distance().max(ranking.second.distance());
        let mut longest = longest_in(table.unbarred(slot));
        table.for_each_exception(slot, |_, ranking| longest = longest.max(longest_in(ranking)));
        longest
    };
    let mut header = draft_header(family, material, table.blocks(), |slot| table.unbarred(slot).best.code());
    header.longest_with_bars = Some((0..table.blocks().slots()).into_par_iter().map(longest_of).max().unwrap_or(0));
    write(path, family, header, table.blocks(), |slots, tokens| {
        for slot in slots {
            spell(Tag::Record, table.unbarred(slot), tokens);
            table.for_each_exception(slot, |bar, ranking| {
                tokens.push(tagged(Tag::Bar, bar.0.into()));
                spell(Tag::Best, ranking, tokens);
            });
        }
        tokens.push(tagged(Tag::Record, 0));
    })
}

/// A header that lacks only the sizes of the body's parts.
fn draft_header(family: &Family, material: Material, blocks: &Blocks, code: impl Fn(usize) -> u16 + Sync) -> Header {
    let positions = count_positions(family.indexing, blocks, code);
    Header {
        rules: family.name(),
        mover: material.mover,
        opponent: material.opponent,
        positions: Header::by_distance(&positions),
        slots: blocks.slots() as u32,
        commonest: (0..Entry::CODES).max_by_key(|&code| positions[code]).unwrap_or(0) as u16,
        ..Header::default()
    }
}

/// `tokenise` appends the tokens of the chunk that has these slots.
fn write(
    path: &Path,
    family: &Family,
    mut header: Header,
    blocks: &Blocks,
    tokenise: impl Fn(Range<usize>, &mut Vec<u16>) + Sync,
) -> io::Result<()> {
    let chunks = Chunks { slots: blocks.slots(), slots_per_chunk: header.slots_per_chunk(), tokenise };
    let code = fit_code(&chunks.count_tokens());
    let (chunk_starts, stream) = chunks.encode(&Encoder::new(&code));
    let (directory, block_starts) = list_blocks(family.indexing, blocks);
    (header.words, header.directory_rows) = (code.len() as u32, directory.len() as u32);
    header.blocks = block_starts.len() as u32;
    header.stream_bytes = stream.len().try_into().map_err(|_| io::ErrorKind::FileTooLarge)?;
    let words = code.iter().map(|word| u32::from(word.length) << 16 | u32::from(word.token));
    let numbers = words.chain(directory.into_iter().flatten()).chain(block_starts).chain(chunk_starts);
    let mut body: Vec<u8> = numbers.flat_map(u32::to_le_bytes).collect();
    body.extend(stream);
    write_atomically(path, |file| {
        let start = write_header(file, &header)?;
        write_pages(file, start, &body)
    })
}

fn write_header(file: &mut dyn Write, header: &Header) -> io::Result<BodyStart> {
    let json = serde_json::to_vec(header)?;
    let checksum = crc32fast::hash(&json);
    file.write_all(&MAGIC)?;
    for number in [header.version(), json.len() as u32, checksum] {
        file.write_all(&number.to_le_bytes())?;
    }
    file.write_all(&json)?;
    Ok(BodyStart { offset: (PREAMBLE + json.len()) as u64, checksum })
}

fn write_pages(file: &mut dyn Write, start: BodyStart, body: &[u8]) -> io::Result<()> {
    for (number, page) in body.chunks(PAGE).enumerate() {
        file.write_all(page)?;
        file.write_all(&checksum(start, number, page))?;
    }
    Ok(())
}

fn add_up(mut sums: Vec<u64>, more: Vec<u64>) -> Vec<u64> {
    sums.iter_mut().zip(more).for_each(|(sum, count)| *sum += count);
    sums
}

/// How many positions have each entry, counting every image.
fn count_positions(indexing: Indexing, blocks: &Blocks, code: impl Fn(usize) -> u16 + Sync) -> Vec<u64> {
    let none = || vec![0; Entry::CODES];
    let count_block = |mut counts: Vec<u64>, block: usize| {
        let images = indexing.symmetries().count_images(blocks.opponents[block]);
        blocks.slots_of(&(block..block + 1)).for_each(|slot| counts[usize::from(code(slot))] += images);
        counts
    };
    (0..blocks.opponents.len()).into_par_iter().fold(none, count_block).reduce(none, add_up)
}

struct Chunks<F> {
    slots: usize,
    slots_per_chunk: usize,
    tokenise: F,
}

impl<F: Fn(Range<usize>, &mut Vec<u16>) + Sync> Chunks<F> {
    fn batches(&self) -> impl IndexedParallelIterator<Item = usize> {
        (0..self.slots).into_par_iter().step_by(BATCH)
    }

    /// Visits the tokens of each chunk of the batch that starts at slot `first`.
    fn for_each_in_batch(&self, first: usize, mut visit: impl FnMut(&[u16])) {
        let mut tokens = Vec::new();
        for start in (first..self.slots.min(first + BATCH)).step_by(self.slots_per_chunk) {
            tokens.clear();
            (self.tokenise)(start..self.slots.min(start + self.slots_per_chunk), &mut tokens);
            visit(&tokens);
        }
    }

    fn count_tokens(&self) -> Vec<u64> {
        let count_batch = |first| {
            let mut counts = vec![0; TOKENS];
            self.for_each_in_batch(first, |tokens| tokens.iter().for_each(|&token| counts[usize::from(token)] += 1));
            counts
        };
        self.batches().map(count_batch).reduce_with(add_up).unwrap_or_default()
    }

    /// Where each chunk starts in the stream, and the stream.
    fn encode(&self, encoder: &Encoder) -> (Vec<u32>, Vec<u8>) {
        let encode_batch = |first| {
            let (mut starts, mut bytes) = (Vec::new(), Vec::new());
            self.for_each_in_batch(first, |tokens| {
                starts.push(bytes.len());
                encoder.encode(tokens, &mut bytes);
            });
            (starts, bytes)
        };
        let (mut chunk_starts, mut stream) = (Vec::new(), Vec::new());
        for (starts, bytes) in self.batches().map(encode_batch).collect::<Vec<_>>() {
            chunk_starts.extend(starts.into_iter().map(|start| (stream.len() + start) as u32));
            stream.extend(bytes);
        }
        (chunk_starts, stream)
    }
}

/// The directory and the first slots of the blocks that have any. Each row of the directory has a bit for each of
/// 32 opposing sets, and the number of blocks in earlier rows.
fn list_blocks(indexing: Indexing, blocks: &Blocks) -> (Vec<[u32; 2]>, Vec<u32>) {
    let (mut directory, mut starts) = (Vec::new(), Vec::new());
    for (&opponent, slots) in blocks.opponents.iter().zip(blocks.starts.windows(2)) {
        if slots[0] < slots[1] {
            let rank = indexing.rank_of_set(opponent) as usize;
            directory.resize(rank / 32 + 1, [0, starts.len() as u32]);
            directory[rank / 32][0] |= 1 << (rank % 32);
            starts.push(slots[0]);
        }
    }
    (directory, starts)
}
