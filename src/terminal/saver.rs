//! Writes one game, and only over a file that holds an earlier state of it and nothing else.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::LiveGame;
use crate::system::{quoted_path, read_text, write_atomically};

/// Marks a file that is written after every move, so that `--load` goes on writing it.
pub(super) const AUTOSAVE_TAG: &str = "Autosave";
pub(super) const LARGEST_FILE_MIB: u64 = 16;

#[derive(Default)]
pub(crate) struct Saver {
    /// Those of the file that the game came from.
    tags: Vec<(String, String)>,
    own_texts: HashSet<String>,
    /// The file that is written after every move, once there is one.
    autosaved: Option<PathBuf>,
}

impl Saver {
    pub(super) fn of_file(text: &str, tags: impl Iterator<Item = (String, String)>) -> Self {
        Self { tags: tags.collect(), own_texts: HashSet::from([text.to_owned()]), autosaved: None }
    }

    pub fn check(&self, path: &Path) -> Result<()> {
        let path = expand_home(path);
        // What we have saved is in UTF-8, whatever the encoding of the file that was loaded.
        let is_known = |text: io::Result<String>| text.is_ok_and(|text| self.own_texts.contains(&text));
        let is_own = || {
            let decoded = path.is_file().then(|| read_text(&path, LARGEST_FILE_MIB)).filter(Result::is_ok);
            decoded.is_some_and(|text| is_known(text) || is_known(fs::read_to_string(&path)))
        };
        ensure!(
            !path.exists() || is_own(),
            "{} is there already, and holds something other than this game",
            quoted_path(&path)
        );
        Ok(())
    }

    pub(super) fn save(&mut self, path: &Path, live: &LiveGame) -> Result<()> {
        self.check(path)?;
        // So that a link still leads to the game.
        let path = fs::canonicalize(expand_home(path)).unwrap_or_else(|_| expand_home(path));
        let is_autosaved =
            self.autosaved.as_deref().is_some_and(|ours| fs::canonicalize(ours).as_deref().unwrap_or(ours) == path);
        let mark = is_autosaved.then(|| (AUTOSAVE_TAG.to_owned(), "1".to_owned()));
        let text = live.to_pgn(&Vec::from_iter(self.tags.iter().cloned().chain(mark)));
        write_atomically(&path, |file| file.write_all(text.as_bytes())).with_context(|| quoted_path(&path))?;
        self.own_texts.insert(text);
        Ok(())
    }

    /// Saves in `wanted`, or if another game is there, in the same name with a number. Gives the file if it is news.
    pub(super) fn autosave(&mut self, wanted: &Path, live: &LiveGame) -> Result<Option<PathBuf>> {
        let (wanted, earlier) = (expand_home(wanted), self.autosaved.take());
        let numbered = (2..1_000_000).map(|number| {
            let mut name = wanted.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}.pgn"));
            wanted.with_file_name(name)
        });
        let mut candidates = earlier.iter().cloned().chain([wanted.clone()]).chain(numbered);
        let path = candidates.find(|path| self.check(path).is_ok()).context("every name is taken")?;
        path.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| quoted_path(&path))?;
        self.autosaved = Some(path.clone());
        self.save(&path, live).inspect_err(|_| self.autosaved = None)?;
        Ok((earlier != self.autosaved).then_some(path))
    }
}

/// Where games are saved unless the player names a file. `None` if the system knows no home for them.
fn games_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "qirkat")?.data_local_dir().join("games"))
}

pub(crate) fn todays_file() -> Option<PathBuf> {
    Some(games_folder()?.join(jiff::Timestamp::now().strftime("%Y-%m-%d.pgn").to_string()))
}

/// The game of that folder that was saved last.
pub(crate) fn latest_file() -> Option<PathBuf> {
    let files = fs::read_dir(games_folder()?).ok()?.flatten().map(|entry| entry.path());
    let games = files.filter(|path| path.extension().is_some_and(|ending| ending == "pgn"));
    games.max_by_key(|path| path.metadata().and_then(|about| about.modified()).ok())
}

/// No shell expands a `~` that is typed at our prompt, or in `--load=~/game.pgn`.
pub(super) fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(within), Some(home)) => home.join(within),
        _ => path.to_owned(),
    }
}
