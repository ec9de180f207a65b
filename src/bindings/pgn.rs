//! Games with their tags and notes, in terms that any language has.

use std::io::{self, BufRead};

use super::board::{Board, BoardError, rule_options};
use crate::game::RuleOptions;
use crate::option::Word;
use crate::record::{Cursor, GameResult, ImportedGame, Kept, Note, PgnGame, is_well_formed, read_game, read_games};
use crate::system::Quoted;

/// The ply of the main line that a note follows, its kind and its text. The kinds are `$` for a glyph, `{` for a
/// comment, and `(`, `m` and `)` for a variation's start, each of its moves and its end.
pub type FlatNote = (usize, char, String);

/// A game with all that PGN can say about it.
pub struct AnnotatedGame {
    /// The main line.
    pub board: Board,
    /// Names and values.
    pub tags: Vec<(String, String)>,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
    /// The comments before the first move.
    pub introduction: Vec<String>,
    /// Those of one ply are in the order of PGN.
    pub notes: Vec<FlatNote>,
    /// The comments after the result.
    pub afterword: Vec<String>,
}

/// A game with its warnings, or why it is bad.
pub type ReadGame = Result<(AnnotatedGame, Vec<String>), String>;

/// Reads games one at a time, in any notation that `qirkat analyse` reads.
pub struct PgnReader {
    cursor: Option<Cursor<'static>>,
    options: RuleOptions,
}

impl PgnReader {
    /// `input` is UTF-8. `game` and `rules` hold wherever a game does not name its own.
    pub fn new(
        input: impl BufRead + Send + 'static,
        game: &str,
        rules: &[(String, String)],
    ) -> Result<Self, BoardError> {
        Ok(Self { cursor: Some(Cursor::new(input)), options: rule_options(game, rules)? })
    }

    /// `None` at the end. A bad game spoils only itself.
    pub fn next_game(&mut self) -> io::Result<Option<ReadGame>> {
        let Some(cursor) = &mut self.cursor else { return Ok(None) };
        match read_game(cursor, self.options, Kept::Everything) {
            // What was read before the input failed may be half a game.
            Some(read) if !cursor.has_failed() => Ok(Some(match read {
                Ok(ImportedGame { pgn, warnings, .. }) => Ok((AnnotatedGame::of(pgn), warnings)),
                Err(error) => Err(error.to_string()),
            })),
            _ => self.cursor.take().map_or(Ok(()), Cursor::finish).map(|()| None),
        }
    }
}

impl AnnotatedGame {
    fn of(pgn: PgnGame) -> Self {
        let PgnGame { tags, game, introduction, notes, result, afterword } = pgn;
        let flat = |ply, note| match note {
            Note::Glyph(glyph) => (ply, '$', glyph.to_string()),
            Note::Comment(text) => (ply, '{', text),
            Note::Open => (ply, '(', String::new()),
            Note::Move(name) => (ply, 'm', name),
            Note::Close => (ply, ')', String::new()),
        };
        let notes = notes.into_iter().enumerate().flat_map(|(ply, notes)| notes.into_iter().map(move |n| flat(ply, n)));
        let result = result.map_or("*", Word::word).to_owned();
        Self { board: game.into(), tags, result, introduction, notes: notes.collect(), afterword }
    }

    /// Fails if the text would not read back as this game.
    pub fn to_pgn(self) -> Result<String, String> {
        let Self { board, tags, result, introduction, notes: flat, afterword } = self;
        let (game, stated) = (board.game().clone(), GameResult::from_word(&result));
        let result = match (stated, GameResult::of(&game)) {
            (None, _) if result != "*" => return Err(format!("{} is not 1-0, 0-1, 1/2-1/2 or *", Quoted(&result))),
            (Some(stated), Some(real)) if stated != real => {
                return Err(format!("its result is given as {stated}, but the board says {real}"));
            }
            (stated, real) => stated.or(real),
        };
        let mut notes = vec![Vec::new(); game.moves().len()];
        for (ply, kind, text) in flat {
            notes.get_mut(ply).ok_or(format!("it has notes for ply {ply}, but no such move"))?.push(match kind {
                '$' => Note::Glyph(text.parse::<u8>().map_err(|_| format!("{} is no glyph", Quoted(&text)))?.into()),
                '(' => Note::Open,
                'm' => Note::Move(text),
                ')' => Note::Close,
                _ => Note::Comment(text),
            });
        }
        if !notes.iter().all(|notes| is_well_formed(notes)) {
            return Err("a variation is not closed".to_owned());
        }
        let pgn = PgnGame { tags, game, introduction, notes, result, afterword };
        let text = pgn.to_pgn();
        check_reads_back(&pgn, &text).map(|()| text)
    }
}

/// Only the reader knows which names of tags and which variations are sound.
fn check_reads_back(written: &PgnGame, text: &str) -> Result<(), String> {
    let read = read_games(text, RuleOptions::default()).next().ok_or("it is empty")?;
    let ImportedGame { pgn, warnings, .. } = read.map_err(|error| error.cause)?;
    let moves = |pgn: &PgnGame| pgn.notes.iter().flatten().filter(|note| matches!(note, Note::Move(_))).count();
    if pgn.game != written.game || moves(&pgn) != moves(written) {
        return Err(warnings.into_iter().next().unwrap_or_else(|| "a variation holds what is no move".to_owned()));
    }
    let lost =
        written.tags.iter().find(|(name, _)| name.contains(['[', ']', '"']) || name.contains(char::is_whitespace));
    lost.map_or(Ok(()), |(name, _)| Err(format!("{} cannot be the name of a tag", Quoted(name))))
}
