//! Reading PGN: each game with its tags, comments, glyphs and variations.

use std::collections::HashSet;

use super::game::{ImportedGame, PgnGame};
use super::lexer::{Lexeme, Token, find_afterword, next_token, read_result};
use super::notes::{Note, check_variations, tidy_comment};
use crate::game::{Game, Position, RuleOptions};
use crate::record::cursor::LONGEST_TEXT;
use crate::record::replay::{check_encoding, on_board_of, on_other_board, play};
use crate::record::{Cursor, GameResult, RecordError};
use crate::system::{Quoted, check_decoded};

/// For one game.
const MOST_WARNINGS: usize = 3;
/// The tags that say what is played.
const RULE_TAGS: [&str; 4] = ["FormatVersion", "Variant", "Rules", "FEN"];

/// What a reader's caller keeps of a game. Bytes that are not text are an error there, and elsewhere do no harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kept {
    /// With their glyphs and variations, and the result. Any tag that is not text is left out.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program reads games for their moves alone"))]
    Moves,
    /// Those and the tags, but no comments.
    Tags,
    #[default]
    Everything,
}

/// Reads up to the game's result, or else up to the start of the next game.
pub(in crate::record) fn read_game(
    cursor: &mut Cursor,
    options: RuleOptions,
    kept: Kept,
) -> Option<Result<ImportedGame, RecordError>> {
    let mut parsed = ParsedGame { kept, ..ParsedGame::default() };
    while parsed.result.is_none()
        && let Some(lexeme) = next_token(cursor)
    {
        if parsed.ends_before(&lexeme) {
            cursor.set_column(lexeme.column);
            break;
        } else if matches!(lexeme.token, Token::LongLine { .. }) {
            parsed.error = parsed.error.or(cursor.check_length().err());
        }
        parsed.take(lexeme);
    }
    while parsed.result.is_some()
        && find_afterword(cursor, kept == Kept::Everything)
        && let Some(lexeme) = next_token(cursor)
    {
        parsed.take(lexeme);
    }
    if let Some(&line) = parsed.open_variations.first() {
        parsed.fail(line, "a variation is never closed");
    }
    let is_empty = parsed.tags.is_empty() && !parsed.has_moves && parsed.result.is_none();
    (!is_empty || parsed.error.is_some()).then(|| parsed.replay(options))
}

struct Tag {
    name: String,
    value: String,
    line: u64,
}

struct Ply {
    name: String,
    notes: Vec<Note>,
    line: u64,
}

/// A game as text, before its moves are tried.
#[derive(Default)]
struct ParsedGame {
    kept: Kept,
    first_line: Option<u64>,
    bytes: usize,
    tags: Vec<Tag>,
    introduction: Vec<String>,
    afterword: Vec<String>,
    plies: Vec<Ply>,
    /// Variations before the first move, which replace none.
    stray_notes: Vec<Note>,
    /// The line of each `(` that is open.
    open_variations: Vec<u64>,
    result: Option<Option<GameResult>>,
    error: Option<RecordError>,
    // The rest tell where the game ends, and are kept up after an error too.
    has_moves: bool,
    /// In lower case.
    tag_names: HashSet<String>,
    since_tag: Gap,
    /// Whether two tags have stood with no empty line between them.
    has_adjacent_tags: bool,
    /// The first move number, and how many moves have followed it.
    numbering: Option<(u64, usize)>,
}

/// The widest thing that has followed the last tag.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Comment,
    EmptyLine,
}

impl ParsedGame {
    /// Whether this token belongs to the next game, though this one has had no result.
    fn ends_before(&self, lexeme: &Lexeme) -> bool {
        match &lexeme.token {
            Token::Tag { name, .. } => self.has_moves || self.is_tag_section_over(&name.to_ascii_lowercase()),
            Token::BrokenTag(_) => lexeme.is_first_on_line && (self.has_moves || self.is_tag_section_over("")),
            &Token::LongLine { begins_game, .. } => begins_game && self.has_moves,
            &Token::MoveNumber { number, has_ellipsis } if self.open_variations.is_empty() => {
                // Black's first move may have the same number as White's.
                let least_moves = if lexeme.is_first_on_line && !has_ellipsis { 1 } else { 2 };
                self.numbering.is_some_and(|(first, moves)| number <= first && moves >= least_moves)
            }
            _ => false,
        }
    }

    fn is_tag_section_over(&self, next_name: &str) -> bool {
        let is_repeated = self.tag_names.contains(next_name);
        let is_double_spaced = !self.has_adjacent_tags && self.tag_names.contains("event");
        match self.since_tag {
            _ if self.tag_names.is_empty() => false,
            Gap::None => is_repeated && ["event", "variant", "fen"].contains(&next_name),
            Gap::Comment => is_repeated,
            Gap::EmptyLine => is_repeated || !is_double_spaced,
        }
    }

    fn fail(&mut self, line: u64, cause: impl ToString) {
        self.error.get_or_insert_with(|| RecordError::new(line, cause));
    }

    fn take(&mut self, Lexeme { token, line, length, .. }: Lexeme) {
        self.first_line = self.first_line.or((token != Token::EmptyLine).then_some(line));
        self.bytes += length;
        let has_room = self.bytes <= LONGEST_TEXT;
        if !has_room && !matches!(token, Token::Invalid(_)) {
            self.fail(self.first_line.unwrap_or(line), "the game is longer than 1 MiB");
        }
        if let Token::Move(name) = &token
            && self.kept == Kept::Everything
            && !self.open_variations.is_empty()
            && let Err(cause) = check_decoded(name)
        {
            self.fail(line, cause);
        }
        if let (Some(note), None) = (self.notes_in(&token), &self.error) {
            self.plies.last_mut().map_or(&mut self.stray_notes, |ply| &mut ply.notes).extend(note);
        }
        match token {
            Token::Invalid(cause) => self.fail(line, cause),
            Token::LongLine { has_moves, has_result, .. } => {
                if has_moves {
                    // Both sides are taken to have moved.
                    self.has_moves = true;
                    self.numbering.get_or_insert((1, 0)).1 += 2;
                }
                self.result = self.result.or(has_result.then_some(None));
            }
            Token::BrokenTag(cause) => {
                self.fail(line, cause);
                self.note_tag("?".to_owned());
            }
            Token::VariationStart if has_room => self.open_variations.push(line),
            Token::VariationEnd if self.open_variations.is_empty() => self.fail(line, "a ) closes nothing"),
            Token::VariationEnd => drop(self.open_variations.pop()),
            Token::EmptyLine => self.since_tag = Gap::EmptyLine,
            Token::Tag { name, value } if has_room => {
                self.note_tag(name.to_ascii_lowercase());
                match check_decoded(&value) {
                    Ok(()) => self.tags.push(Tag { name, value, line }),
                    Err(_)
                        if self.kept < Kept::Tags && !RULE_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(&name)) => {}
                    Err(cause) => self.fail(line, cause),
                }
            }
            Token::Comment(text) => self.take_comment(&text, line),
            _ if !self.open_variations.is_empty() => {}
            Token::MoveNumber { number, .. } => self.numbering = self.numbering.or(Some((number, 0))),
            Token::Move(name) => {
                self.has_moves = true;
                self.numbering.get_or_insert((1, 0)).1 += 1;
                self.plies.extend(has_room.then_some(Ply { name, notes: Vec::new(), line }));
            }
            Token::Result(result) => self.result = Some(result),
            Token::Tag { .. } | Token::VariationStart | Token::Glyphs(_) | Token::Punctuation => {}
        }
    }

    /// What a token adds to the notes of the last move of the main line.
    fn notes_in(&self, token: &Token) -> Option<Vec<Note>> {
        Some(match token {
            Token::Glyphs(glyphs) => glyphs.iter().copied().map(Note::Glyph).collect(),
            Token::VariationStart => vec![Note::Open],
            _ if self.open_variations.is_empty() => return None,
            Token::VariationEnd => vec![Note::Close],
            Token::Move(name) => vec![Note::Move(name.clone())],
            Token::Result(Some(result)) => vec![Note::Comment(result.to_string())],
            _ => return None,
        })
    }

    fn note_tag(&mut self, name: String) {
        self.has_adjacent_tags |= !self.tag_names.is_empty() && self.since_tag != Gap::EmptyLine;
        self.since_tag = Gap::None;
        self.tag_names.insert(name);
    }

    /// `line` is where the comment begins.
    fn take_comment(&mut self, text: &str, line: u64) {
        self.since_tag = self.since_tag.max(Gap::Comment);
        if self.kept < Kept::Everything || self.error.is_some() || text.trim().is_empty() {
            return;
        }
        for (line, part) in (line..).zip(text.lines()) {
            check_decoded(part).unwrap_or_else(|cause| self.fail(line, cause));
        }
        let text = tidy_comment(text);
        match self.plies.last_mut() {
            _ if self.result.is_some() => self.afterword.push(text),
            Some(ply) => ply.notes.push(Note::Comment(text)),
            None if self.open_variations.is_empty() => self.introduction.push(text),
            None => self.stray_notes.push(Note::Comment(text)),
        }
    }

    /// Calls `read` with each value that the game gives this tag. An empty value or `?` says nothing.
    fn read_tag(&self, name: &str, mut read: impl FnMut(&str) -> Result<(), String>) -> Result<(), RecordError> {
        let named = self.tags.iter().filter(|tag| tag.name.eq_ignore_ascii_case(name));
        named
            .filter(|tag| !["", "?"].contains(&tag.value.trim()))
            .try_for_each(|tag| read(tag.value.trim()).map_err(|cause| RecordError::new(tag.line, cause)))
    }

    fn start(&self, mut options: RuleOptions) -> Result<Position, RecordError> {
        self.read_tag("FormatVersion", |version| match version {
            // We wrote this game, perhaps before there was such a rule. Its `Rules` tag is read later.
            "1" => options.set("WalledIn", "false").map_err(|error| error.to_string()),
            _ => Err(format!("the format has version {}, but this program reads only 1", Quoted(version))),
        })?;
        self.read_tag("FEN", |fen| {
            options = on_board_of(fen, options);
            Ok(())
        })?;
        self.read_tag("Variant", |name| options.set("Game", name).map_err(|error| error.to_string()))?;
        self.read_tag("Rules", |changes| {
            let changes = changes.split('=').map(str::trim).collect::<Vec<_>>().join("=");
            changes.split([' ', ',', ';']).filter(|change| !change.is_empty()).try_for_each(|change| {
                let (name, value) = change.split_once('=').unwrap_or((change, ""));
                options.set(name, value).map_err(|error| error.to_string())
            })
        })?;
        let mut start = Position::start(options.rules());
        self.read_tag("FEN", |fen| {
            check_encoding(fen)?;
            Position::from_fen(options.rules(), fen).map(|read| start = read).map_err(|error| error.to_string())
        })?;
        Ok(start)
    }

    /// The main line, or how many of its moves are legal and why the next is not.
    fn main_line(&self, options: RuleOptions) -> Result<Game, (usize, RecordError)> {
        let mut game = Game::from_position(self.start(options).map_err(|error| (0, error))?);
        for (legal, ply) in self.plies.iter().enumerate() {
            play(&mut game, &ply.name).map_err(|cause| (legal, RecordError::new(ply.line, cause)))?;
        }
        Ok(game)
    }

    /// A game that names no board is for the other one, if its moves fit that better.
    fn main_line_on_its_board(&self, options: RuleOptions) -> Result<Game, RecordError> {
        self.main_line(options).or_else(|(legal, error)| match self.main_line(on_other_board(options)) {
            Ok(game) => Ok(game),
            Err((more, truer)) => Err(if more > legal { truer } else { error }),
        })
    }

    fn replay(mut self, options: RuleOptions) -> Result<ImportedGame, RecordError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let (game, line) = (self.main_line_on_its_board(options)?, self.first_line.unwrap_or(1));
        let (mut warnings, variant) = (Vec::new(), game.start().rules().variant());
        if self.start(options).is_ok_and(|expected| expected.rules().variant() != variant) {
            warnings.push(format!("a game with no Variant tag is read as {variant}, since only that fits its moves"));
        }
        let mut before = *game.start();
        // People put an alternative to the first move before it, too.
        if let Some(first) = self.plies.first_mut() {
            first.notes.append(&mut self.stray_notes);
        } else if self.stray_notes.contains(&Note::Open) {
            return Err(RecordError::new(line, "a variation replaces a move, and this game has none"));
        }
        for (ply, &played) in self.plies.iter_mut().zip(game.moves()) {
            let after = before.after(played);
            let fault = check_variations(&mut ply.notes, before, after);
            let warning = fault.map(|cause| format!("line {}: a variation is kept as a comment: {cause}", ply.line));
            warnings.extend(warning.filter(|_| warnings.len() < MOST_WARNINGS));
            before = after;
        }
        let tags = self.tags.into_iter().map(|tag| (tag.name, tag.value)).collect();
        let mut notes: Vec<_> = self.plies.into_iter().map(|ply| ply.notes).collect();
        notes.truncate(notes.iter().rposition(|notes| !notes.is_empty()).map_or(0, |last| last + 1));
        let (introduction, afterword) = (self.introduction, self.afterword);
        let mut pgn = PgnGame { tags, game, introduction, notes, result: None, afterword };
        let tagged = pgn.tag("Result").and_then(|text| read_result(text.trim()));
        pgn.result = self.result.flatten().or(tagged);
        if let Some((tagged, result)) = tagged.zip(pgn.result).filter(|(tagged, result)| tagged != result) {
            warnings.push(format!("line {line}: the Result tag says {tagged}, but the moves end with {result}"));
        }
        Ok(ImportedGame { pgn, line, warnings })
    }
}
