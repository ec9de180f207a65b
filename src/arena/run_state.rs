//! How far a tournament's directory has come, for those who watch it.

use std::fs::{File, TryLockError};
use std::path::Path;

use serde::de::IgnoredAny;

use super::store::{GAMES, GameLines, LOCK, MANIFEST, Manifest};
use crate::game::Rules;
use crate::record::GameSummary;

pub(crate) struct RunState {
    /// `None` until a manifest or a game names them.
    pub rules: Option<Rules>,
    /// `None` without a manifest that says so.
    pub planned_games: Option<u64>,
}

impl RunState {
    pub fn read(directory: &Path) -> anyhow::Result<Self> {
        if let Some(manifest) = Manifest::read(directory)? {
            return Ok(Self { rules: Some(manifest.rules()?), planned_games: manifest.planned_games });
        }
        let mut rules = None;
        if let Some(mut lines) = games_in(directory)? {
            rules = lines.next_game::<GameSummary>()?.map(|game| game.rules.rules(game.game)).transpose()?;
        }
        Ok(Self { rules, planned_games: None })
    }
}

/// Whether an arena holds the directory's lock, which the system takes from one that is killed.
pub(crate) fn is_running(directory: &Path) -> bool {
    File::open(directory.join(LOCK)).is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// `None` until the arena has made its file of games.
pub(crate) fn games_in(directory: &Path) -> anyhow::Result<Option<GameLines>> {
    let path = directory.join(GAMES);
    Ok(path.exists().then(|| GameLines::open(&path)).transpose()?)
}

pub(crate) fn count_games(directory: &Path) -> anyhow::Result<usize> {
    let (Some(mut lines), mut count) = (games_in(directory)?, 0) else { return Ok(0) };
    while lines.next_game::<IgnoredAny>()?.is_some() {
        count += 1;
    }
    Ok(count)
}

/// Changes whenever the directory's games, its manifest or its running do.
pub(crate) fn stamp_of(directory: &Path) -> String {
    let look_at = |name| directory.join(name).metadata().ok().map(|file| (file.len(), file.modified().ok()));
    format!("{:?} {}", [GAMES, MANIFEST].map(look_at), is_running(directory))
}
