//! A tournament's directory.

mod capped_log;
mod fingerprints;
mod games_file;
mod json_file;
mod line_file;
mod manifest;
mod named_files;
mod set_aside;

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use capped_log::CappedLog;
pub(super) use fingerprints::Build;
pub(crate) use games_file::GameLines;
pub(super) use json_file::{read_json, write_json};
pub(super) use line_file::LineFile;
#[cfg(feature = "web")]
pub(super) use manifest::NAME as MANIFEST;
pub(super) use manifest::{Absence, Manifest, require_same};
pub(super) use named_files::is_clutter;

use super::tally::{EntryList, Tally};
use super::wording::display_path;
use crate::engine_process::SharedLog;
use crate::record::{GameRecord, GameSummary};
use crate::system::{check_interrupt, write_atomically};

pub(crate) const GAMES: &str = "games.jsonl";
pub(super) const LOCK: &str = ".lock";
const PGN: &str = "games.pgn";
const WATCHERS_GLANCE: Duration = Duration::from_millis(100);
const STDERR_CAP: u64 = 1 << 20;
const DEBUG_LOG_CAP: u64 = 1 << 30;

/// A directory that no other arena can use while this lives.
pub(super) struct Directory {
    path: PathBuf,
    _lock: File,
}

impl Directory {
    pub fn lock(path: &Path) -> anyhow::Result<Self> {
        // Windows will not lock a file that is open only for appending.
        let open = |()| File::options().write(true).create(true).truncate(false).open(path.join(LOCK));
        let lock = fs::create_dir_all(path.join("logs")).and_then(open);
        let lock = lock.with_context(|| cannot_write(path))?;
        // A page that shows whether the tournament runs takes the lock for an instant.
        let after_a_moment = |_| {
            std::thread::sleep(WATCHERS_GLANCE);
            lock.try_lock()
        };
        match lock.try_lock().or_else(after_a_moment) {
            Ok(()) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!("another arena is already running in {}", display_path(path)),
            Err(TryLockError::Error(error)) => Err(error).context(format!("cannot lock {}", display_path(path))),
        }
    }

    /// The manifest of the games that are here, if there are any.
    pub fn earlier_run(&self) -> anyhow::Result<Option<Manifest>> {
        let holds = |name| is_filled(&self.path.join(name));
        if !holds(GAMES) {
            ensure!(!holds(PGN), "{} holds a {PGN} but no {GAMES}; choose another --out", display_path(&self.path));
            return Ok(None);
        }
        let manifest = Manifest::read(&self.path)?;
        ensure!(manifest.is_some(), "{} holds games but no manifest; choose another --out", display_path(&self.path));
        Ok(manifest)
    }

    /// The engines that have a game here.
    pub fn players(&self) -> anyhow::Result<HashSet<String>> {
        let (mut lines, mut players) = (GameLines::open(&self.path.join(GAMES))?, HashSet::new());
        while let Some(GameSummary { white, black, .. }) = lines.next_game()? {
            players.extend([white.into_owned(), black.into_owned()]);
        }
        Ok(players)
    }

    /// The number keeps apart names that differ only in what a file's name cannot hold.
    pub fn stderr_log(&self, number: usize, name: &str) -> SharedLog {
        let safe = name.chars().take(40).map(|symbol| if symbol.is_alphanumeric() { symbol } else { '-' });
        self.log(&format!("{}-{}.stderr", number + 1, safe.collect::<String>()), STDERR_CAP)
    }

    pub fn debug_log(&self) -> SharedLog {
        self.log("wire.log", DEBUG_LOG_CAP)
    }

    fn log(&self, name: &str, cap: u64) -> SharedLog {
        SharedLog::new(CappedLog::new(self.path.join("logs").join(name), cap))
    }

    /// Adds the games that are here to `tally`, mends whatever a crash left of the files, and opens them for more.
    /// No file is changed until every game has been read.
    pub fn open_games(&self, tally: &mut Tally, entry_list: &EntryList) -> anyhow::Result<GameFiles> {
        let (lines_path, pgn_path) = (self.path.join(GAMES), self.path.join(PGN));
        let lines = LineFile::open(lines_path.clone())?;
        let sound_length = tally.read(&lines_path, Some(entry_list))?;
        rewrite_pgn(&lines_path, &pgn_path)?;
        lines.cut_to(sound_length, "game")?;
        Ok(GameFiles { lines, pgn: LineFile::open(pgn_path)? })
    }
}

/// After a crash the PGN may be a game behind or ahead, so it is made again. On any failure the old one stays.
fn rewrite_pgn(lines_path: &Path, pgn_path: &Path) -> anyhow::Result<()> {
    let mut games = GameLines::open(lines_path)?;
    write_from(pgn_path, |pgn| {
        while let Some(game) = games.next_game::<GameRecord>()? {
            check_interrupt()?;
            let text = game.replay().and_then(|_| game.to_pgn()).map_err(|cause| games.error(cause))?;
            pgn.write_all(text.as_bytes()).with_context(|| cannot_write(pgn_path))?;
        }
        Ok(())
    })
}

/// Replaces a file with what `fill` writes, unless that fails in any way.
fn write_from(path: &Path, fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut filled = Ok(());
    let written = write_atomically(path, |out| {
        filled = fill(out);
        if filled.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    });
    filled.and(written.with_context(|| cannot_write(path)))
}

pub(super) struct GameFiles {
    lines: LineFile,
    pgn: LineFile,
}

impl GameFiles {
    pub fn append(&self, line: &[u8], pgn: &[u8]) -> anyhow::Result<()> {
        self.lines.append(line).and_then(|()| self.pgn.append(pgn))
    }

    /// The PGN needs none, since it is made again from the lines.
    pub fn sync(&self) -> anyhow::Result<()> {
        self.lines.sync()
    }
}

fn appending(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).create(true).open(path)
}

/// Whether an arena has ever used this directory.
pub(crate) fn is_tournament(path: &Path) -> bool {
    path.join(LOCK).exists() && path.join("logs").is_dir() || path.join(GAMES).exists()
}

pub(super) fn is_filled(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", display_path(path))
}
