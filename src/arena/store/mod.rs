//! A tournament's directory.

mod capped_log;
mod fingerprints;
mod games_file;
mod manifest;

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use capped_log::CappedLog;
pub(super) use fingerprints::Build;
pub(crate) use games_file::GameLines;
#[cfg(feature = "web")]
pub(crate) use games_file::ReadError;
pub(super) use manifest::Manifest;

use super::tally::{EntryList, Tally};
use super::wording::display_path;
use crate::client::SharedLog;
use crate::record::GameRecord;
use crate::system::{check_interrupt, clear_abandoned_drafts, warn, write_atomically};

pub(super) const GAMES: &str = "games.jsonl";
const PGN: &str = "games.pgn";
const STDERR_CAP: u64 = 1 << 20;
const WIRE_CAP: u64 = 1 << 30;

/// A directory that no other arena can use while this lives.
pub(super) struct Directory {
    path: PathBuf,
    _lock: File,
}

impl Directory {
    pub fn lock(path: &Path) -> anyhow::Result<Self> {
        let lock = fs::create_dir_all(path.join("logs")).and_then(|()| appending(&path.join(".lock")));
        let lock = lock.with_context(|| cannot_write(path))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!("another arena is already running in {}", display_path(path)),
            Err(TryLockError::Error(error)) => Err(error).context(format!("cannot lock {}", display_path(path))),
        }
    }

    /// The manifest of the games that are here, if there are any.
    pub fn earlier_run(&self) -> anyhow::Result<Option<Manifest>> {
        let is_filled = |name| fs::metadata(self.path.join(name)).is_ok_and(|file| file.len() > 0);
        if !is_filled(GAMES) {
            ensure!(!is_filled(PGN), "{} holds a {PGN} but no {GAMES}; choose another --out", display_path(&self.path));
            return Ok(None);
        }
        let manifest = Manifest::read(&self.path)?;
        ensure!(manifest.is_some(), "{} holds games but no manifest; choose another --out", display_path(&self.path));
        Ok(manifest)
    }

    /// The number keeps apart names that differ only in what a file's name cannot hold.
    pub fn stderr_log(&self, number: usize, name: &str) -> SharedLog {
        let safe = name.chars().take(40).map(|symbol| if symbol.is_alphanumeric() { symbol } else { '-' });
        self.log(&format!("{}-{}.stderr", number + 1, safe.collect::<String>()), STDERR_CAP)
    }

    pub fn wire_log(&self) -> SharedLog {
        self.log("wire.log", WIRE_CAP)
    }

    fn log(&self, name: &str, cap: u64) -> SharedLog {
        SharedLog::new(CappedLog::new(self.path.join("logs").join(name), cap))
    }

    /// Adds the games that are here to `tally`, mends whatever a crash left of the files, and opens them for more.
    /// No file is changed until every game has been read.
    pub fn open_games(&self, tally: &mut Tally, entry_list: &EntryList) -> anyhow::Result<GameFiles> {
        let (lines_path, pgn_path) = (self.path.join(GAMES), self.path.join(PGN));
        let lines = appending(&lines_path).with_context(|| cannot_write(&lines_path))?;
        let sound_length = tally.read(&lines_path, Some(entry_list))?;
        // Only now is it certain that the directory was a tournament's, and not some other folder of the user's.
        if sound_length > 0 {
            clear_abandoned_drafts(&self.path);
        }
        rewrite_pgn(&lines_path, &pgn_path)?;
        cut_to(&lines_path, sound_length).with_context(|| cannot_write(&lines_path))?;
        let pgn = appending(&pgn_path).with_context(|| cannot_write(&pgn_path))?;
        Ok(GameFiles { lines: (lines, lines_path), pgn: (pgn, pgn_path) })
    }
}

/// After a crash the PGN may be a game behind or ahead, so it is made again. On any failure the old one stays.
fn rewrite_pgn(lines_path: &Path, pgn_path: &Path) -> anyhow::Result<()> {
    let mut games = GameLines::open(lines_path)?;
    let mut convert = |pgn: &mut dyn Write| -> anyhow::Result<()> {
        while let Some(game) = games.next_game::<GameRecord>()? {
            check_interrupt()?;
            let text = game.to_pgn().map_err(|cause| games.error(cause))?;
            pgn.write_all(text.as_bytes()).with_context(|| cannot_write(pgn_path))?;
        }
        Ok(())
    };
    let mut converted = Ok(());
    let written = write_atomically(pgn_path, |pgn| {
        converted = convert(pgn);
        if converted.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    });
    converted.and(written.with_context(|| cannot_write(pgn_path)))
}

pub(super) struct GameFiles {
    lines: (File, PathBuf),
    pgn: (File, PathBuf),
}

impl GameFiles {
    /// After an error nothing more may be appended, since the last line may be torn.
    pub fn append(&self, line: &[u8], pgn: &[u8]) -> anyhow::Result<()> {
        [(&self.lines, line), (&self.pgn, pgn)].into_iter().try_for_each(|((file, path), bytes)| {
            Write::write_all(&mut &*file, bytes).with_context(|| cannot_write(path))
        })
    }

    /// Makes the games outlast a loss of power too.
    pub fn sync(&self) -> anyhow::Result<()> {
        self.lines.0.sync_data().with_context(|| cannot_write(&self.lines.1))
    }
}

fn appending(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).create(true).open(path)
}

/// Drops what follows `length`, and ends the last line.
fn cut_to(path: &Path, length: u64) -> io::Result<()> {
    let mut file = OpenOptions::new().read(true).write(true).open(path)?;
    if file.metadata()?.len() > length {
        warn(format_args!("the last line of {GAMES} was cut short; its game will be played again"));
        file.set_len(length)?;
    }
    let mut last = *b"\n";
    if length > 0 {
        file.seek(SeekFrom::Start(length - 1))?;
        file.read_exact(&mut last)?;
    }
    if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", display_path(path))
}
