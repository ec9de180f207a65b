//! A tournament as its pages show it, live from `qirkat serve` or written out as a site.

mod folders;
mod import_map;
mod listing;
mod overview;
mod replays;
mod site;

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::IgnoredAny;

use self::folders::tournaments_below;
use self::overview::{Overview, stamp_of_all};
use self::replays::{Replays, published};
pub(crate) use self::site::write_site;
use super::api::{AnnotatedGame, ApiError};
use crate::arena::{ReportOptions, games_in};
use crate::record::GameRecord;
use crate::system::Quoted;

/// The directory that the command line names: a tournament, which may still be running, or a folder of them.
pub(crate) struct Results {
    pub directory: PathBuf,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OverviewQuery {
    /// One of the tournaments below the directory.
    folder: Option<String>,
    /// The stamp of what the page has already.
    seen: Option<String>,
}

/// A game by its place in its file, from 1.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum GameQuery {
    Here(usize),
    Below { folder: Option<String>, number: usize },
}

impl Results {
    /// `None` if nothing has changed since the page last asked.
    pub(super) fn overview(&self, query: &OverviewQuery) -> Result<Option<Overview>, ApiError> {
        let directory = self.find_folder(query.folder.as_deref())?;
        let below = tournaments_below(&directory);
        let stamp = stamp_of_all([&directory].into_iter().chain(below.values()));
        if query.seen.as_ref() == Some(&stamp) {
            return Ok(None);
        }
        let overview = Overview::read(&[directory], &ReportOptions::default(), stamp).map_err(damage)?;
        Ok(Some(overview.with_tournaments(&below)))
    }

    /// For the board, which can ask for the rest.
    pub(super) fn game(&self, query: GameQuery) -> Result<AnnotatedGame, ApiError> {
        published(&self.find_game(query)?.1).map(|(annotated, _)| annotated)
    }

    /// For the page that replays a game without knowing the rules.
    pub(super) fn replays(&self, query: GameQuery) -> Result<Replays, ApiError> {
        let (number, record) = self.find_game(query)?;
        let mut replays = Replays::default();
        replays.add(number, &record).map(|()| replays)
    }

    /// A page's text is only ever compared with the folders that were found, and never made into a path.
    fn find_folder(&self, name: Option<&str>) -> Result<PathBuf, ApiError> {
        let Some(name) = name else { return Ok(self.directory.clone()) };
        let missing = || ApiError::not_found(format!("there is no tournament {}", Quoted(name)));
        tournaments_below(&self.directory).remove(name).ok_or_else(missing)
    }

    fn find_game(&self, query: GameQuery) -> Result<(usize, GameRecord), ApiError> {
        let (directory, number) = match query {
            GameQuery::Here(number) => (self.directory.clone(), number),
            GameQuery::Below { folder, number } => (self.find_folder(folder.as_deref())?, number),
        };
        let read = || -> anyhow::Result<Option<GameRecord>> {
            let (Some(mut lines), mut next) = (games_in(&directory)?, 1) else { return Ok(None) };
            while next < number && lines.next_game::<IgnoredAny>()?.is_some() {
                next += 1;
            }
            Ok(if next == number { lines.next_game()? } else { None })
        };
        let missing = || ApiError::not_found(format!("the tournament has no game {number}"));
        Ok((number, read().map_err(damage)?.ok_or_else(missing)?))
    }
}

fn damage(error: anyhow::Error) -> ApiError {
    ApiError::damage(format!("{error:#}"))
}
