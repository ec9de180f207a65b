//! Labelled positions, and the file that holds those of one seed. `docs/formats.md` gives the format.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::eval::needs_marked_network;
use crate::eval::piece_square::marked::{Extras, movers_view};
use crate::game::{Men, Points, Position, Variant};
use crate::system::{FileFormat, FormatError, quoted_path, warn};

const SAMPLE_BYTES: usize = 24;
const MARKED_SAMPLE_BYTES: usize = SAMPLE_BYTES + size_of::<Extras>();
pub(crate) const MOST_SAMPLES_IN_A_FILE: u32 = 10_000_000;
const EXTENSION: &str = "samples";
const FORMAT: FileFormat = FileFormat {
    name: "file of training samples",
    magic: b"QIRKATSP",
    version: 1,
    most_bytes: 4 + MOST_SAMPLES_IN_A_FILE as u64 * MARKED_SAMPLE_BYTES as u64,
};
/// Each record goes on with its [`Extras`].
const MARKED_FORMAT: FileFormat = FileFormat { version: 2, ..FORMAT };

/// Every value is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sample {
    pub men: Men,
    /// Blank unless the rules need a marked network.
    pub extras: Extras,
    /// The search's score in hundredths of a man.
    pub score: i16,
    /// By the later scores of the game and its end.
    pub outlook: Outlook,
    /// 1, 0 or -1.
    pub result: i8,
    /// The result and outlook come from tables.
    pub is_exact: bool,
}

/// What the network for the position's rules sees of it.
pub(super) fn as_seen(position: &Position) -> (Men, Extras) {
    if needs_marked_network(position.rules()) { movers_view(position) } else { (position.men(), Extras::default()) }
}

/// An expected result, as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outlook(i16);

impl Outlook {
    const SURE_WIN: i16 = 10_000;

    /// From -1 for a sure loss to 1 for a sure win.
    pub fn new(expected_result: f64) -> Self {
        Self((expected_result * f64::from(Self::SURE_WIN)) as i16)
    }

    pub fn expected_result(self) -> f32 {
        f32::from(self.0) / f32::from(Self::SURE_WIN)
    }
}

pub(super) struct SampleFile {
    pub samples: Vec<Sample>,
    /// Of the settings that made it. The first release left these bytes zero.
    pub fingerprint: Option<NonZeroU16>,
}

impl Sample {
    fn to_bytes(self, fingerprint: NonZeroU16) -> [u8; MARKED_SAMPLE_BYTES] {
        let mut bytes = [0; MARKED_SAMPLE_BYTES];
        bytes[..8].copy_from_slice(&self.men.mover.0.to_le_bytes());
        bytes[8..16].copy_from_slice(&self.men.opponent.0.to_le_bytes());
        bytes[16..18].copy_from_slice(&self.score.to_le_bytes());
        bytes[18..20].copy_from_slice(&self.outlook.0.to_le_bytes());
        (bytes[20], bytes[21]) = (self.result as u8, self.is_exact.into());
        bytes[22..24].copy_from_slice(&fingerprint.get().to_le_bytes());
        bytes[SAMPLE_BYTES..].copy_from_slice(bytemuck::bytes_of(&self.extras));
        bytes
    }

    /// A record of either version.
    fn from_bytes(bytes: &[u8]) -> Self {
        let (words, halves) = (bytes.as_chunks().0, bytes.as_chunks().0);
        Self {
            men: Men { mover: Points(u64::from_le_bytes(words[0])), opponent: Points(u64::from_le_bytes(words[1])) },
            extras: bytemuck::try_pod_read_unaligned(&bytes[SAMPLE_BYTES..]).unwrap_or_default(),
            score: i16::from_le_bytes(halves[8]),
            outlook: Outlook(i16::from_le_bytes(halves[9])),
            result: bytes[20] as i8,
            is_exact: bytes[21] != 0,
        }
    }
}

pub(super) fn file_of_seed(folder: &Path, game: Variant, seed: u32) -> PathBuf {
    folder.join(format!("{game}-{seed}.{EXTENSION}"))
}

pub(super) fn write(path: &Path, game: Variant, samples: &[Sample], fingerprint: NonZeroU16) -> Result<()> {
    let has_marks = samples.iter().any(|sample| sample.extras != Extras::default());
    let (format, length) = if has_marks { (MARKED_FORMAT, MARKED_SAMPLE_BYTES) } else { (FORMAT, SAMPLE_BYTES) };
    let records = samples.iter().flat_map(|sample| sample.to_bytes(fingerprint).into_iter().take(length));
    let contents: Vec<u8> = u32::from(game.size()).to_le_bytes().into_iter().chain(records).collect();
    format.write(path, &contents).with_context(|| format!("cannot write {}", quoted_path(path)))
}

fn read(path: &Path, game: Variant) -> Result<SampleFile> {
    let file_bytes = FORMAT.read_unopened(path)?;
    let (contents, length) = match FORMAT.open(&file_bytes) {
        Err(FormatError::Version(2)) => (MARKED_FORMAT.open(&file_bytes)?, MARKED_SAMPLE_BYTES),
        first_version => (first_version?, SAMPLE_BYTES),
    };
    let records = contents.strip_prefix(&u32::from(game.size()).to_le_bytes());
    let records = records.with_context(|| format!("its samples are not of {game}"))?;
    let samples: Vec<Sample> = records.chunks_exact(length).map(Sample::from_bytes).collect();
    let fits = |&Sample { men, extras, .. }: &Sample| {
        let marked = Points((extras.barred_right | extras.barred_left | extras.huffable).into());
        ((men.all() | marked) - Points::board(game.size())).is_empty()
            && (game.has_jumps() || extras == Extras::default())
    };
    ensure!(records.len().is_multiple_of(length) && samples.iter().all(fits), "its samples do not fit the board");
    let first_record = records.first_chunk::<SAMPLE_BYTES>();
    let fingerprint = first_record.and_then(|&[.., low, high]| NonZeroU16::new(u16::from_le_bytes([low, high])));
    Ok(SampleFile { samples, fingerprint })
}

/// `None` if the file is missing or damaged and so is to be made.
pub(super) fn read_if_sound(path: &Path, game: Variant) -> Result<Option<SampleFile>> {
    let Some(size) = path.metadata().ok().map(|details| details.len()) else { return Ok(None) };
    match read(path, game) {
        Ok(file) => Ok(Some(file)),
        Err(error)
            if size < FORMAT.magic.len() as u64 || matches!(error.downcast_ref(), Some(FormatError::Damaged)) =>
        {
            warn(format_args!("{} is damaged, and is made again", quoted_path(path)));
            Ok(None)
        }
        Err(error) => Err(error.context(format!("cannot read {}", quoted_path(path)))),
    }
}

/// The samples of these files, and of the sample files in these folders, in an order that their names decide.
pub(super) fn read_all(places: &[PathBuf], game: Variant) -> Result<Vec<Sample>> {
    let cannot_read = |path: &Path| format!("cannot read {}", quoted_path(path));
    let mut files = Vec::new();
    for place in places {
        if place.is_dir() {
            let entries = place.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut inside: Vec<PathBuf> = entries.with_context(|| cannot_read(place))?;
            inside.retain(|file| file.extension() == Some(EXTENSION.as_ref()));
            ensure!(!inside.is_empty(), "{} has no files of samples", quoted_path(place));
            inside.sort();
            files.append(&mut inside);
        } else {
            files.push(place.clone());
        }
    }
    let mut samples = Vec::new();
    for file in files {
        samples.append(&mut read(&file, game).with_context(|| cannot_read(&file))?.samples);
    }
    Ok(samples)
}
