//! Turns files of positions or games into positions to search.

use std::path::Path;

use anyhow::Result;

use super::files::{Files, FoundGame, OpenFile};
use super::row::{PlaceInGame, Subject};
use crate::game::{Game, Move, RuleOptions};
use crate::record::{Contents, ImportedGame, Kept, PositionList, RecordError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// One position a line: a FEN, a list of moves from the start, or "FEN moves ..."
    Fen,
    /// Games, of which every position is searched: PGN, Ludii's trials or students' Surakarta records
    Pgn,
}

/// What one row is to be about.
pub(super) struct Task {
    pub subject: Subject,
    /// `None` where there is nothing that we can search.
    pub game: Option<Game>,
    /// How far the input had been read.
    pub offset: u64,
    pub warnings: Vec<String>,
}

pub(crate) struct Input {
    /// With `None`, each file's name or first line decides.
    pub format: Option<Format>,
    pub options: RuleOptions,
    pub skips_variations: bool,
}

impl Input {
    /// Reads to the end, or to the first error of `take`.
    pub(super) fn read(&self, files: Files, mut take: impl FnMut(Task) -> Result<()>) -> Result<()> {
        let (mut games, mut earlier_bytes) = (0, 0);
        for file in files.open() {
            let mut file = file?;
            let mut take = |task: Task| take(Task { offset: earlier_bytes + task.offset, ..task });
            match self.format_of(&mut file) {
                Format::Fen => self.read_positions(&mut file, take)?,
                Format::Pgn => {
                    while let Some(found) = file.next_game(self.options, Kept::Tags, &mut games) {
                        self.read_game(found, file.cursor.offset(), &mut take)?;
                    }
                }
            }
            earlier_bytes += file.cursor.offset();
            file.finish()?;
        }
        Ok(())
    }

    fn format_of(&self, file: &mut OpenFile) -> Format {
        let ending = file.name.as_ref().and_then(|name| Path::new(name).extension());
        let by_name = ending.is_some_and(|ending| ending.eq_ignore_ascii_case("pgn")).then_some(Format::Pgn);
        self.format.or(by_name).unwrap_or_else(|| match Contents::detect(&mut file.cursor, self.options) {
            Contents::Games | Contents::NumberedMoves => Format::Pgn,
            Contents::Positions => Format::Fen,
        })
    }

    fn read_positions(&self, file: &mut OpenFile, mut take: impl FnMut(Task) -> Result<()>) -> Result<()> {
        let mut list = PositionList::new(self.options.rules());
        while let Some(read) = list.read(&mut file.cursor) {
            let (subject, game) = match read {
                Ok((game, line)) => (Subject::of(file.origin(line), None, game.position()), Some(game.recent_part())),
                Err(RecordError { line, cause }) => (Subject::refused(file.origin(line), cause), None),
            };
            take(Task { subject, game, offset: file.cursor.offset(), warnings: Vec::new() })?;
        }
        Ok(())
    }

    fn read_game(&self, found: FoundGame, offset: u64, mut take: impl FnMut(Task) -> Result<()>) -> Result<()> {
        let FoundGame { origin, number, read } = found;
        let ImportedGame { pgn, mut warnings, .. } = match read {
            Ok(game) => game,
            Err(cause) => {
                return take(Task {
                    subject: Subject::refused(origin, cause),
                    game: None,
                    offset,
                    warnings: Vec::new(),
                });
            }
        };
        let (start, foreign_rules) = (PlaceInGame::start_of(&pgn, number), pgn.check_rules_are_ours().err());
        if let Some(cause) = foreign_rules {
            warnings = vec![origin.in_file(format_args!("a game has rows with no search: {cause}"))];
        }
        let mut visit = |variation: usize, game: &Game, next: Option<Move>| {
            let place = start.at(variation, game.moves().len(), game.position(), next);
            let subject = Subject::of(origin.clone(), Some(place), game.position());
            let game = foreign_rules.is_none().then(|| game.recent_part());
            take(Task { subject, game, offset, warnings: std::mem::take(&mut warnings) })
        };
        let mut game = Game::from_position(*pgn.game.start());
        for &played in pgn.game.moves() {
            visit(0, &game, Some(played))?;
            game.push(played);
        }
        visit(0, &game, None)?;
        if self.skips_variations { Ok(()) } else { pgn.walk_variations(visit) }
    }
}
