//! Turns a stream of FENs or PGN into positions to search.

use std::io::{self, BufRead};

use super::pgn_games::{GameCutter, Piece};
use crate::arena::read_opening_line;
use crate::game::{Game, RuleOptions};
use crate::protocol::{LineSplitter, line_text};
use crate::record::{PgnGame, read_pgn};

const COMMENT_MARKS: [char; 2] = ['#', ';'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// One position a line: a FEN, a list of moves from the start, or "FEN moves ..."
    Fen,
    /// Games, of which every position is searched
    Pgn,
}

impl Format {
    /// `None` if the line is blank or a comment.
    fn of_first_line(line: &str) -> Option<Self> {
        let after_number = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let is_pgn = line.starts_with(['[', '{', '%']) || after_number.starts_with('.');
        (!is_blank(line)).then_some(if is_pgn { Self::Pgn } else { Self::Fen })
    }
}

fn is_blank(line: &str) -> bool {
    line.is_empty() || line.starts_with(COMMENT_MARKS)
}

/// One position, or the reason why a line gave none.
pub(super) struct Task {
    pub line: u64,
    /// How far the input had been read.
    pub offset: u64,
    pub place: Option<PlaceInGame>,
    pub game: Result<Game, String>,
}

#[derive(serde::Serialize)]
pub(super) struct PlaceInGame {
    game_number: u64,
    ply: usize,
    /// `None` in the last position.
    played: Option<String>,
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
        let Self { bytes, format, options } = self;
        let (mut bytes, mut splitter) = (io::BufReader::new(bytes), LineSplitter::default());
        let cutter = GameCutter::default();
        let mut reader = Reader { format, options, take, is_wanted: true, line: 0, offset: 0, games: 0, cutter };
        while reader.is_wanted {
            let chunk = match bytes.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            splitter.feed(chunk, |line| reader.take_line(line));
            let length = chunk.len();
            bytes.consume(length);
        }
        // The last line need not have its newline.
        splitter.feed(b"\n", |line| reader.take_line(line));
        reader.cutter.finish().inspect(|piece| reader.take_games(piece));
        Ok(())
    }
}

struct Reader<Take> {
    format: Option<Format>,
    options: RuleOptions,
    take: Take,
    is_wanted: bool,
    line: u64,
    offset: u64,
    games: u64,
    cutter: GameCutter,
}

impl<Take: FnMut(Task) -> bool> Reader<Take> {
    fn take_line(&mut self, bytes: &[u8]) {
        self.line += 1;
        self.offset += bytes.len() as u64 + 1;
        // Names and comments are often in Latin-1, and nothing is taken from them.
        let lossy = String::from_utf8_lossy(bytes);
        let text = lossy.trim_start_matches('\u{feff}').trim();
        self.format = self.format.or_else(|| Format::of_first_line(text));
        if self.format == Some(Format::Pgn) {
            self.cutter.take(self.line, text).inspect(|piece| self.take_games(piece));
            return;
        }
        match line_text(bytes) {
            // Old Macintosh files end their lines with a bare CR.
            Ok(text) => text.split('\r').for_each(|text| self.take_fen(text.trim())),
            Err(_) if is_blank(text) => {}
            Err(error) => self.hand_on(self.line, None, Err(error.to_string())),
        }
    }

    fn take_fen(&mut self, text: &str) {
        if !is_blank(text) {
            let game = read_opening_line(text.split(COMMENT_MARKS).next().unwrap_or(text), self.options.rules());
            self.hand_on(self.line, None, game.map(|game| game.recent_part()).map_err(|error| format!("{error:#}")));
        }
    }

    fn take_games(&mut self, piece: &Piece) {
        let text = match piece.text() {
            Ok(text) => text,
            Err(cause) => {
                self.games += 1;
                return self.hand_on(piece.first_line, None, Err(cause.to_owned()));
            }
        };
        for read in read_pgn(text, self.options) {
            self.games += 1;
            match read {
                Ok(game) => self.take_game(piece.first_line, &game),
                Err(error) => self.hand_on(piece.first_line + error.line as u64 - 1, None, Err(error.cause)),
            }
        }
    }

    fn take_game(&mut self, line: u64, PgnGame { game: whole, .. }: &PgnGame) {
        let mut game = Game::from_position(*whole.start());
        for (ply, next) in whole.moves().iter().copied().map(Some).chain([None]).enumerate() {
            let played = next.map(|next| game.position().write_move(next));
            self.hand_on(line, Some(PlaceInGame { game_number: self.games, ply, played }), Ok(game.recent_part()));
            next.inspect(|&next| game.push(next));
        }
    }

    fn hand_on(&mut self, line: u64, place: Option<PlaceInGame>, game: Result<Game, String>) {
        self.is_wanted = self.is_wanted && (self.take)(Task { line, offset: self.offset, place, game });
    }
}
