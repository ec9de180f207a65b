//! The tokens of PGN, in the standard's spelling and in those that people type.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy, space0};
use nom::combinator::{all_consuming, not, opt, peek, recognize, rest, value, verify};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::notes::{LETTERED_SIGNS, glyphs_of};
use super::tag_pair::{is_tag_line, read_tag_pair};
use crate::game::{Move, point_name};
use crate::record::cursor::{LONGEST_TEXT, is_space};
use crate::record::{Cursor, GameResult};
use crate::system::Quoted;

const DASHES: &str = Move::DASHES;
const GLYPHS: &str = "!?+#=±∓⩲⩱∞‼⁇⁈⁉□~⊙⨀⟳↑→⇆⊕∆⌓";
/// How many empty lines are looked past, to see what follows a comment.
const MOST_EMPTY_LINES: usize = 8;
const UNCLOSED_COMMENT: &str = "a comment is never closed";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag {
        name: String,
        value: String,
    },
    /// With the cause.
    BrokenTag(String),
    Comment(String),
    VariationStart,
    VariationEnd,
    MoveNumber {
        number: u64,
        has_ellipsis: bool,
    },
    Move(String),
    /// `$1`, `!?`, `±` and the like, by the standard's numbers.
    Glyphs(Vec<u32>),
    /// `None` for `*`.
    Result(Option<GameResult>),
    Punctuation,
    EmptyLine,
    /// With the cause.
    Invalid(String),
    /// A line past the limit, and what its two ends say about where its game begins and ends. The cursor stays on it.
    LongLine {
        begins_game: bool,
        has_moves: bool,
        has_result: bool,
    },
}

/// A token and where it begins.
pub(super) struct Lexeme {
    pub token: Token,
    pub line: u64,
    pub column: usize,
    pub is_first_on_line: bool,
    /// In bytes.
    pub length: usize,
}

/// Reads the next token. The lines of a tag are joined, so that a tag or a move number can be read again from its column.
pub(super) fn next_token(cursor: &mut Cursor) -> Option<Lexeme> {
    let mut is_new_line = false;
    loop {
        if cursor.column() == 0 && cursor.rest().starts_with(['%', '#']) {
            cursor.leave(0);
            is_new_line = false;
        }
        cursor.skip_spaces();
        let (line, column, is_first_on_line) = (cursor.line_number(), cursor.column(), cursor.is_first_on_line());
        let token = if cursor.is_too_long() {
            long_line(cursor.rest().trim_end())
        } else if cursor.rest().starts_with('[') {
            read_tag_pair(cursor).map_or_else(Token::BrokenTag, |(name, value)| Token::Tag { name, value })
        } else if cursor.rest().starts_with('{') {
            read_comment(cursor)
        } else if let Ok((rest, token)) = movetext_token(cursor.rest()) {
            cursor.leave(rest.len());
            token
        } else if is_new_line {
            Token::EmptyLine
        } else {
            is_new_line = cursor.next_line().then_some(true)?;
            continue;
        };
        let length =
            if let Token::Comment(text) = &token { text.len() + 2 } else { cursor.column().saturating_sub(column) };
        return Some(Lexeme { token, line, column, is_first_on_line, length });
    }
}

fn long_line(ends: &str) -> Token {
    let is_first_number = matches!(move_number(ends), Ok((_, Token::MoveNumber { number: 1, has_ellipsis: false })));
    let (begins_game, has_moves) = (is_first_number || ends.starts_with('['), !ends.ends_with(']'));
    let has_result = ends.rsplit([' ', '}']).next().is_some_and(|last| all_consuming(result).parse(last).is_ok());
    Token::LongLine { begins_game, has_moves, has_result }
}

/// After a game's result, moves to a comment that is about that game, if one comes next. One on a later line is for
/// the next game if that game's moves follow it, or if it stands apart from this game and against the next one's tags.
pub(super) fn find_afterword(cursor: &mut Cursor, may_look_ahead: bool) -> bool {
    cursor.skip_spaces();
    if !cursor.rest().is_empty() || !may_look_ahead {
        return cursor.rest().starts_with(['{', ';']);
    }
    let next_content = |cursor: &mut Cursor, from: usize| {
        (from..from + MOST_EMPTY_LINES)
            .find_map(|index| Some((index, cursor.peek_line(index)?.chars().find(|&symbol| !is_space(symbol))?)))
    };
    let Some((first, '{')) = next_content(cursor, 0) else { return false };
    let closes_first = cursor.peek_line(first).is_some_and(|line| line.contains('}'));
    let Some((last, '}')) = (if closes_first { Some((first, '}')) } else { next_brace(cursor, first + 1) }) else {
        return false;
    };
    let ends_line = cursor.peek_line(last).is_some_and(|line| line.trim_end().ends_with('}'));
    let is_afterword = ends_line
        && next_content(cursor, last + 1)
            .is_none_or(|(next, symbol)| "[{".contains(symbol) && (first == 0 || next > last + 1));
    is_afterword && (0..=first).all(|_| cursor.next_line())
}

/// A comment that is never closed ends before the next game's tags, so that it spoils only its own game.
fn read_comment(cursor: &mut Cursor) -> Token {
    let (mut text, mut is_closed) = (String::new(), false);
    cursor.set_column(cursor.column() + 1);
    loop {
        let (part, after) =
            cursor.rest().split_once('}').map_or((cursor.rest(), None), |(part, after)| (part, Some(after.len())));
        if text.len() <= LONGEST_TEXT {
            text.extend([part, if after.is_some() { "" } else { "\n" }]);
        }
        if let Some(left) = after {
            cursor.leave(left);
            return Token::Comment(text);
        }
        let is_before_tag = !is_closed && cursor.peek_line(0).is_some_and(is_tag_line);
        is_closed |= is_before_tag && matches!(next_brace(cursor, 0), Some((_, '}')));
        if is_before_tag && !is_closed || !cursor.next_line() {
            cursor.leave(0);
            return Token::Invalid(UNCLOSED_COMMENT.to_owned());
        } else if cursor.is_too_long() {
            return Token::Comment(text);
        }
    }
}

/// The first brace from this line ahead on, within the length of a game, and its line.
fn next_brace(cursor: &mut Cursor, mut index: usize) -> Option<(usize, char)> {
    let mut bytes = 0;
    while bytes <= LONGEST_TEXT {
        let line = cursor.peek_line(index)?;
        if let Some(brace) = line.chars().find(|symbol| "{}".contains(*symbol)) {
            return Some((index, brace));
        }
        (index, bytes) = (index + 1, bytes + line.len() + 1);
    }
    None
}

fn result(input: &str) -> IResult<&str, Option<GameResult>> {
    let dash = || (space0, alt((one_of(DASHES), char(':'))), space0);
    let half = || alt((tag("1/2"), tag("½"), tag("0.5"), tag("0,5")));
    alt((
        value(Some(GameResult::WhiteWins), (char('1'), dash(), char('0'))),
        value(Some(GameResult::BlackWins), (char('0'), dash(), char('1'))),
        value(Some(GameResult::Draw), (half(), dash(), half())),
        value(None, char('*')),
    ))
    .parse(input)
}

/// The value of a `Result` tag.
pub(super) fn read_result(text: &str) -> Option<GameResult> {
    all_consuming(result).parse(text).ok()?.1
}

fn move_number(input: &str) -> IResult<&str, Token> {
    // The digit of `2b-3b` is no number, but that of `2b2b3` is.
    let no_letter =
        alt((peek(recognize((opt(one_of("xX")), point_name))), recognize(not(satisfy(char::is_alphabetic)))));
    let digits =
        terminated(digit1, (not(satisfy(|symbol| "%/:".contains(symbol) || DASHES.contains(symbol))), no_letter));
    let dots = take_while(|symbol| ".… ".contains(symbol));
    let number = |(digits, _, dots): (&str, _, &str)| Token::MoveNumber {
        number: digits.parse().unwrap_or(u64::MAX),
        has_ellipsis: dots.contains('…') || dots.matches('.').count() > 1,
    };
    (digits, opt(char(')')), dots).map(number).parse(input)
}

#[cfg(feature = "cli")]
pub(in crate::record) fn starts_with_move_number(line: &str) -> bool {
    line.trim_start_matches(|symbol: char| symbol.is_ascii_digit()).starts_with(['.', '…', ')'])
}

/// Dashes and slashes count only beside another sign, as in `+/-`: `--` is a null move, which we cannot play.
fn glyph(input: &str) -> IResult<&str, Vec<u32>> {
    let signs = take_while1(|symbol| GLYPHS.contains(symbol) || DASHES.contains(symbol) || symbol == '/');
    let has_glyph = |signs: &str| signs.contains(|symbol| GLYPHS.contains(symbol));
    let numbered = preceded(char('$'), digit1).map(|digits: &str| digits.parse().into_iter().collect());
    let plain = |signs: &str| glyphs_of(&signs.replace(|symbol| DASHES.contains(symbol), "-"));
    alt((numbered, verify(signs, has_glyph).map(plain))).parse(input)
}

fn ends_word(symbol: char) -> bool {
    !symbol.is_ascii_alphanumeric() && (is_space(symbol) || "[{;()*$,.…".contains(symbol) || GLYPHS.contains(symbol))
}

/// The length of the move that `input` begins with, which may have spaces round its separators, as in `c4 x c2`.
fn move_length(input: &str) -> usize {
    let word_end = |start: usize| input[start..].find(ends_word).map_or(input.len(), |length| start + length);
    let mut end = word_end(input.chars().next().map_or(0, char::len_utf8));
    loop {
        let next = input[end..].trim_start_matches(is_space);
        let after = next.strip_prefix(Move::is_separator);
        let landing = after.unwrap_or(next).trim_start_matches(is_space);
        let goes_on = match after {
            // After a whole move, `xb2` begins a huff.
            Some(after) => after.starts_with(is_space) || end == 2 || !next.starts_with(['x', 'X', '×']),
            None => input[..end].ends_with(Move::is_separator),
        };
        if !goes_on || point_name(landing).is_err() {
            return end;
        }
        end = word_end(input.len() - landing.len());
    }
}

/// Anything that is no other token is taken for a move, for the rules to refuse.
fn word(input: &str) -> IResult<&str, Token> {
    peek(satisfy(|_| true)).parse(input)?;
    let mut text = &input[..move_length(input)];
    // The dash of `c2c3-+` belongs to the glyph, and the `N` of `c2c3N` is one.
    let bare = text.trim_end_matches(|symbol| DASHES.contains(symbol) || symbol == '/');
    if !bare.is_empty() && bare != text && glyph(&input[bare.len()..]).is_ok() {
        text = bare;
    }
    text = text.strip_suffix('N').filter(|name| name.ends_with(char::is_numeric)).unwrap_or(text);
    let token = if let Some(&(_, glyph)) = LETTERED_SIGNS.iter().find(|(sign, _)| *sign == text) {
        Token::Glyphs(vec![glyph])
    } else if text.contains('%') {
        Token::Invalid(format!("{} is no move, and a % skips a line only in the first column", Quoted(text)))
    } else {
        Token::Move(text.to_owned())
    };
    Ok((&input[text.len()..], token))
}

/// A token within one line. `input` starts with no white space, and this fails only at its end.
fn movetext_token(input: &str) -> IResult<&str, Token> {
    if input.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return word(input);
    }
    let comment = alt((delimited(char('{'), take_till(|symbol| symbol == '}'), char('}')), preceded(char(';'), rest)));
    alt((
        comment.map(|text: &str| Token::Comment(text.to_owned())),
        char('{').map(|_| Token::Invalid(UNCLOSED_COMMENT.to_owned())),
        value(Token::VariationStart, char('(')),
        value(Token::VariationEnd, char(')')),
        result.map(Token::Result),
        move_number,
        glyph.map(Token::Glyphs),
        value(Token::Punctuation, one_of(".…,")),
        word,
    ))
    .parse(input)
}

/// The moves of a single line of play.
pub(in crate::record) fn moves_in_line(mut line: &str) -> Result<Vec<String>, String> {
    let (mut moves, mut is_over) = (Vec::new(), false);
    while let Ok((rest, token)) = movetext_token(line.trim_start_matches(is_space)) {
        match token {
            Token::Move(name) if is_over => return Err(format!("{} follows the result", Quoted(&name))),
            Token::Move(name) => moves.push(name),
            Token::Result(_) => is_over = true,
            Token::VariationStart | Token::VariationEnd => return Err("only PGN can hold a variation".to_owned()),
            Token::Invalid(cause) => return Err(cause),
            _ => {}
        }
        line = rest;
    }
    Ok(moves)
}
