//! A tournament's directory, which the arena may still be writing to.

use std::path::PathBuf;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::arena::{GameLines, ReadError, Report, ReportOptions};
use crate::record::{Ending, GameRecord, GameResult, GameSummary};
use crate::web::api::{AnnotatedGame, ApiError};

const GAMES_ON_A_PAGE: usize = 50;

pub(crate) struct Tournament {
    pub directory: PathBuf,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StandingsQuery {
    /// Only this engine's games are listed.
    engine: Option<String>,
    /// From 0 for the latest games.
    page: usize,
    /// The stamp of the standings that the page has already.
    seen: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Standings {
    stamp: String,
    /// `None` until the arena has made its file of games.
    report: Option<Report>,
    pages: usize,
    games: Vec<ListedGame>,
}

#[derive(Serialize)]
struct ListedGame {
    /// Its place in the file, from 1.
    number: usize,
    round: u32,
    white: String,
    black: String,
    result: GameResult,
    reason: Ending,
    plies: usize,
}

impl Tournament {
    /// `None` if nothing has changed since the page last asked.
    pub(super) fn standings(&self, query: &StandingsQuery) -> Result<Option<Standings>, ApiError> {
        let file = self.games_file().metadata().ok();
        let stamp = format!("{:?}", file.as_ref().map(|file| (file.len(), file.modified().ok())));
        if query.seen.as_ref() == Some(&stamp) {
            return Ok(None);
        }
        if file.is_none() {
            return Ok(Some(Standings { stamp, report: None, pages: 0, games: Vec::new() }));
        }
        let report = Report::read(std::slice::from_ref(&self.directory), &ReportOptions::default());
        let report = Some(report.map_err(|error| ApiError::damage(format!("{error:#}")))?);
        let all = self.list(query.engine.as_deref()).map_err(ApiError::damage)?;
        let pages = all.len().div_ceil(GAMES_ON_A_PAGE);
        let games = all.into_iter().rev().skip(query.page.saturating_mul(GAMES_ON_A_PAGE)).take(GAMES_ON_A_PAGE);
        Ok(Some(Standings { stamp, report, pages, games: games.collect() }))
    }

    pub(super) fn replay(&self, number: usize) -> Result<AnnotatedGame, ApiError> {
        let record = self.find(number).map_err(ApiError::damage)?;
        let record = record.ok_or_else(|| ApiError::not_found(format!("the tournament has no game {number}")))?;
        AnnotatedGame::of_record(&record)
    }

    fn games_file(&self) -> PathBuf {
        self.directory.join("games.jsonl")
    }

    fn list(&self, engine: Option<&str>) -> Result<Vec<ListedGame>, ReadError> {
        let (mut lines, mut listed, mut number) = (GameLines::open(&self.games_file())?, Vec::new(), 0);
        while let Some(GameSummary { round, white, black, result, reason, moves, .. }) = lines.next_game()? {
            number += 1;
            if engine.is_none_or(|name| name == white || name == black) {
                let (white, black) = (white.into_owned(), black.into_owned());
                listed.push(ListedGame { number, round, white, black, result, reason, plies: moves.len() });
            }
        }
        Ok(listed)
    }

    fn find(&self, number: usize) -> Result<Option<GameRecord>, ReadError> {
        let mut lines = GameLines::open(&self.games_file())?;
        let mut next = 1;
        while next < number && lines.next_game::<IgnoredAny>()?.is_some() {
            next += 1;
        }
        if next == number { lines.next_game() } else { Ok(None) }
    }
}
