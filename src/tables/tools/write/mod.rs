//! Compresses a solved table and writes it.

mod encoder;

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use self::encoder::{Encoder, fit_code, tokenise};
use crate::game::BoardKind;
use crate::system::write_atomically;
use crate::tables::family::Family;
use crate::tables::file::header::{BodyStart, MAGIC, PREAMBLE, VERSION};
use crate::tables::file::huffman::TOKENS;
use crate::tables::file::pages::{PAGE, checksum};
use crate::tables::file::{CHUNK, Header};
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
    let positions = count_positions(family.board, blocks, entries);
    let commonest = (0..Entry::CODES).max_by_key(|&code| positions[code]).unwrap_or(0) as u16;
    let code = fit_code(&count_tokens(entries, commonest));
    let (chunk_starts, stream) = encode(entries, commonest, &Encoder::new(&code));
    let (directory, block_starts) = list_blocks(family.board, blocks);
    let header = Header {
        rules: family.name(),
        mover: material.mover,
        opponent: material.opponent,
        positions: Header::by_distance(&positions),
        slots: entries.len() as u32,
        commonest,
        words: code.len() as u32,
        directory_rows: directory.len() as u32,
        blocks: block_starts.len() as u32,
        stream_bytes: stream.len().try_into().map_err(|_| io::ErrorKind::FileTooLarge)?,
    };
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
    for number in [VERSION, json.len() as u32, checksum] {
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
fn count_positions(board: BoardKind, blocks: &Blocks, entries: &[u16]) -> Vec<u64> {
    let none = || vec![0; Entry::CODES];
    let count_block = |mut counts: Vec<u64>, block: usize| {
        let images = board.symmetries().count_images(blocks.opponents[block]);
        entries[blocks.slots_of(&(block..block + 1))].iter().for_each(|&entry| counts[usize::from(entry)] += images);
        counts
    };
    (0..blocks.opponents.len()).into_par_iter().fold(none, count_block).reduce(none, add_up)
}

fn count_tokens(entries: &[u16], commonest: u16) -> Vec<u64> {
    let count_batch = |batch: &[u16]| {
        let (mut counts, mut tokens) = (vec![0; TOKENS], [0; CHUNK]);
        for chunk in batch.chunks(CHUNK) {
            tokenise(chunk, commonest, &mut tokens).iter().for_each(|&token| counts[usize::from(token)] += 1);
        }
        counts
    };
    entries.par_chunks(BATCH).map(count_batch).reduce_with(add_up).unwrap_or_default()
}

/// Where each chunk starts in the stream, and the stream.
fn encode(entries: &[u16], commonest: u16, encoder: &Encoder) -> (Vec<u32>, Vec<u8>) {
    let encode_batch = |batch: &[u16]| {
        let (mut starts, mut bytes, mut tokens) = (Vec::new(), Vec::new(), [0; CHUNK]);
        for chunk in batch.chunks(CHUNK) {
            starts.push(bytes.len());
            encoder.encode(tokenise(chunk, commonest, &mut tokens), &mut bytes);
        }
        (starts, bytes)
    };
    let (mut chunk_starts, mut stream) = (Vec::new(), Vec::new());
    for (starts, bytes) in entries.par_chunks(BATCH).map(encode_batch).collect::<Vec<_>>() {
        chunk_starts.extend(starts.into_iter().map(|start| (stream.len() + start) as u32));
        stream.extend(bytes);
    }
    (chunk_starts, stream)
}

/// The directory and the first slots of the blocks that have any. Each row of the directory has a bit for each of
/// 32 opposing sets, and the number of blocks in earlier rows.
fn list_blocks(board: BoardKind, blocks: &Blocks) -> (Vec<[u32; 2]>, Vec<u32>) {
    let (mut directory, mut starts) = (Vec::new(), Vec::new());
    for (&opponent, slots) in blocks.opponents.iter().zip(blocks.starts.windows(2)) {
        if slots[0] < slots[1] {
            let rank = board.rank_of_set(opponent) as usize;
            directory.resize(rank / 32 + 1, [0, starts.len() as u32]);
            directory[rank / 32][0] |= 1 << (rank % 32);
            starts.push(slots[0]);
        }
    }
    (directory, starts)
}
