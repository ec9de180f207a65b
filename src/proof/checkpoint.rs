//! The file from which a proof goes on: the hash table, which serves any position under the same rules.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use indicatif::DecimalBytes;

use super::store::{Bucket, Record, Slot, Store};
use crate::game::Rules;
use crate::system::{FormatError, write_atomically};

const NAME: &str = "checkpoint of a proof";
const MAGIC: [u8; 8] = *b"QIRKATPF";
const VERSION: u32 = 1;
/// Buckets are written in runs of this many, each with a checksum.
const RUN: usize = 1 << 14;

/// A checksum of the rules that decide values. The quiet limit is not among them.
fn fingerprint(rules: &Rules) -> u32 {
    let values = rules.all_values().into_iter().filter(|&(name, _)| name != "QuietLimit");
    crc32fast::hash(values.map(|(name, value)| format!("{name}={value},")).collect::<String>().as_bytes())
}

pub(super) fn write(path: &Path, rules: &Rules, store: &Store) -> io::Result<()> {
    write_atomically(path, |file| {
        let (version, rules) = (VERSION.to_le_bytes(), fingerprint(rules).to_le_bytes());
        file.write_all(&[&MAGIC[..], &version, &rules, &(store.buckets.len() as u64).to_le_bytes()].concat())?;
        for run in store.buckets.chunks(RUN) {
            let mut bytes = vec![0; run.len()];
            for (place, bucket) in run.iter().enumerate() {
                for record in bucket.iter().map(Slot::get).take_while(|record| record.is_used()) {
                    bytes[place] += 1;
                    bytes.extend(bytemuck::bytes_of(&record));
                }
            }
            file.write_all(&bytes)?;
            file.write_all(&crc32fast::hash(&bytes).to_le_bytes())?;
        }
        Ok(())
    })
}

/// The table keeps the size that it began with, which must be at most `most_buckets`.
pub(super) fn read(path: &Path, rules: &Rules, most_buckets: u64) -> Result<Store> {
    ensure!(path.is_file(), FormatError::Foreign(NAME));
    let mut file = BufReader::new(File::open(path)?);
    ensure!(next(&mut file).is_ok_and(|magic| magic == MAGIC), FormatError::Foreign(NAME));
    let version = u32::from_le_bytes(next(&mut file)?);
    ensure!(version == VERSION, FormatError::Version(version));
    ensure!(u32::from_le_bytes(next(&mut file)?) == fingerprint(rules), "it is for other rules");
    let buckets = u64::from_le_bytes(next(&mut file)?);
    if buckets > most_buckets {
        let bytes = buckets.saturating_mul(size_of::<Bucket>() as u64);
        bail!("its hash table takes {}; give the --memory that it began with", DecimalBytes(bytes));
    }
    let store = Store::with_buckets(buckets).context("there is not enough memory for it")?;
    for run in store.buckets.chunks(RUN) {
        let (mut counts, mut checksum) = (vec![0; run.len()], crc32fast::Hasher::new());
        fill(&mut file, &mut counts)?;
        checksum.update(&counts);
        for (bucket, count) in run.iter().zip(counts) {
            for slot in bucket.get(..count.into()).ok_or(FormatError::Damaged)? {
                let bytes: [u8; size_of::<Record>()] = next(&mut file)?;
                checksum.update(&bytes);
                slot.set(bytemuck::cast(bytes));
            }
        }
        ensure!(next(&mut file)? == checksum.finalize().to_le_bytes(), FormatError::Damaged);
    }
    ensure!(next::<1>(&mut file).is_err(), FormatError::Damaged);
    Ok(store)
}

fn next<const BYTES: usize>(file: &mut impl Read) -> Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    fill(file, &mut bytes).map(|()| bytes)
}

fn fill(file: &mut impl Read, bytes: &mut [u8]) -> Result<()> {
    file.read_exact(bytes).context("it is cut short")
}
