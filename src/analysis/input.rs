//! Turns a stream of positions or games into positions to search.

use std::io::{self, BufReader};

use crate::game::{Game, Position, RuleOptions};
use crate::record::{Contents, Cursor, ImportedGame, Kept, PgnGame, PositionList, RecordError, read_game};
use crate::system::decode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// One position a line: a FEN, a list of moves from the start, or "FEN moves ..."
    Fen,
    /// Games, of which every position is searched: PGN, Ludii's trials or students' Surakarta records
    Pgn,
}

/// One position, or the reason why a line gave none.
pub(super) struct Task {
    pub line: u64,
    /// How far the input had been read.
    pub offset: u64,
    pub place: Option<PlaceInGame>,
    pub game: Result<Game, String>,
    pub warnings: Vec<String>,
}

#[derive(serde::Serialize)]
pub(super) struct PlaceInGame {
    pub game_number: u64,
    pub ply: usize,
    /// `None` in the last position.
    pub played: Option<String>,
    pub white: Option<String>,
    pub black: Option<String>,
}

impl PlaceInGame {
    /// `position` is the one at `ply`.
    pub fn of(pgn: &PgnGame, game_number: u64, ply: usize, position: &Position) -> Self {
        let played = pgn.game.moves().get(ply).map(|&played| position.write_move(played));
        let [white, black] =
            ["White", "Black"].map(|tag| pgn.tag(tag).filter(|name| !["", "?"].contains(name)).map(str::to_owned));
        Self { game_number, ply, played, white, black }
    }
}

pub(crate) struct Input {
    pub bytes: Box<dyn io::Read + Send>,
    /// With `None`, the first line decides.
    pub format: Option<Format>,
    pub options: RuleOptions,
}

impl Input {
    /// Reads to the end, or until `take` returns false.
    pub(super) fn read(self, take: impl FnMut(Task) -> bool) -> io::Result<()> {
        let mut cursor = Cursor::new(BufReader::new(decode(self.bytes)));
        let format = self.format.unwrap_or_else(|| match Contents::detect(&mut cursor, self.options) {
            Contents::Games | Contents::NumberedMoves => Format::Pgn,
            Contents::Positions => Format::Fen,
        });
        match format {
            Format::Fen => read_positions(&mut cursor, self.options, take),
            Format::Pgn => read_games(&mut cursor, self.options, take),
        }
        cursor.finish()
    }
}

fn read_positions(cursor: &mut Cursor, options: RuleOptions, mut take: impl FnMut(Task) -> bool) {
    let mut list = PositionList::new(options.rules());
    while let Some(read) = list.read(cursor) {
        let task = match read {
            Ok((game, line)) => Task::new(line, cursor, Ok(game.recent_part())),
            Err(RecordError { line, cause }) => Task::new(line, cursor, Err(cause)),
        };
        if !take(task) {
            return;
        }
    }
}

fn read_games(cursor: &mut Cursor, options: RuleOptions, mut take: impl FnMut(Task) -> bool) {
    for game_number in 1.. {
        let is_wanted = match read_game(cursor, options, Kept::Tags) {
            Some(Ok(game)) => tasks_of(&game, game_number, cursor).all(&mut take),
            Some(Err(RecordError { line, cause })) => take(Task::new(line, cursor, Err(cause))),
            None => false,
        };
        if !is_wanted {
            return;
        }
    }
}

fn tasks_of(imported: &ImportedGame, game_number: u64, cursor: &Cursor) -> impl Iterator<Item = Task> {
    let mut game = Game::from_position(*imported.pgn.game.start());
    let moves = imported.pgn.game.moves().iter().copied().map(Some).chain([None]);
    moves.enumerate().map(move |(ply, next)| {
        let place = Some(PlaceInGame::of(&imported.pgn, game_number, ply, game.position()));
        let task = Task::new(imported.line, cursor, Ok(game.recent_part()));
        next.inspect(|&next| game.push(next));
        let warnings = if ply == 0 { imported.warnings.clone() } else { Vec::new() };
        Task { place, warnings, ..task }
    })
}

impl Task {
    fn new(line: u64, cursor: &Cursor, game: Result<Game, String>) -> Self {
        Self { line, offset: cursor.offset(), place: None, game, warnings: Vec::new() }
    }
}
