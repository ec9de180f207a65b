//! The directory that a run plays in, and the files of games that it adds to.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::capped_log::CappedLog;
use super::games_file::GameLines;
use super::layout::{GAMES, LOCK, PGN, file_name_for, is_filled};
use super::line_file::LineFile;
use super::manifest::{EntryList, Manifest};
use super::pgn_file::rewrite_pgn;
use crate::arena::tally::Tally;
use crate::arena::wording::{cannot_write, display_path};
use crate::engine_process::SharedLog;
use crate::record::GameSummary;

const WATCHERS_GLANCE: Duration = Duration::from_millis(100);
const STDERR_CAP: u64 = 1 << 20;
const DEBUG_LOG_CAP: u64 = 1 << 30;

/// A directory that no other arena can use while this lives.
pub(in crate::arena) struct Directory {
    pub(super) path: PathBuf,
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
        // Read in any case, since a file of that name which is not ours must not be replaced.
        let manifest = Manifest::read(&self.path)?;
        if !holds(GAMES) {
            ensure!(!holds(PGN), "{} holds a {PGN} but no {GAMES}; choose another --out", display_path(&self.path));
            return Ok(None);
        }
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

    pub fn stderr_log(&self, number: usize, name: &str) -> SharedLog {
        self.log(&format!("{}.stderr", file_name_for(number, name)), STDERR_CAP)
    }

    /// Where the entries of a class run.
    pub fn working_copies(&self) -> PathBuf {
        self.path.join("working-copies")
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

pub(in crate::arena) struct GameFiles {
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
