//! The tokens of PGN, in the standard's spelling and in those that people type.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy, space0, space1};
use nom::combinator::{all_consuming, not, opt, recognize, rest, value, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::notes::glyphs_of;
use super::tag_pair::{is_tag_line, read_tag_pair};
use crate::record::cursor::{LONGEST_TEXT, is_space};
use crate::record::{Cursor, GameResult};
use crate::system::Quoted;

/// A word processor turns a hyphen into any of these.
const DASHES: &str = "-‐‑‒–—−";
const GLYPHS: &str = "!?+#=±∓⩲⩱∞‼⁇⁈⁉□~";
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
        let token = if let Err(error) = cursor.check_length() {
            Token::Invalid(error.cause)
        } else if cursor.rest().starts_with('[') {
            read_tag_pair(cursor)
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

/// A comment that is never closed ends before the next game's tags, so that it spoils only its own game.
fn read_comment(cursor: &mut Cursor) -> Token {
    let (mut text, mut is_closed) = (String::new(), false);
    cursor.set_column(cursor.column() + 1);
    loop {
        let (part, after) =
            cursor.rest().split_once('}').map_or((cursor.rest(), None), |(part, after)| (part, Some(after.len())));
        if text.len() <= LONGEST_TEXT {
            text.extend([part, " "]);
        }
        if let Some(left) = after {
            cursor.leave(left);
            return Token::Comment(text);
        }
        let is_before_tag = !is_closed && cursor.peek_line(0).is_some_and(is_tag_line);
        is_closed |= is_before_tag && next_brace(cursor) == Some('}');
        if is_before_tag && !is_closed || !cursor.next_line() {
            cursor.leave(0);
            return Token::Invalid(UNCLOSED_COMMENT.to_owned());
        } else if let Err(error) = cursor.check_length() {
            return Token::Invalid(error.cause);
        }
    }
}

/// The first brace on the lines ahead, within the length of a game.
fn next_brace(cursor: &mut Cursor) -> Option<char> {
    let (mut index, mut bytes) = (0, 0);
    while bytes <= LONGEST_TEXT {
        let line = cursor.peek_line(index)?;
        if let Some(brace) = line.chars().find(|symbol| "{}".contains(*symbol)) {
            return Some(brace);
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
    let digits = terminated(digit1, not(satisfy(|symbol| "%/:".contains(symbol) || DASHES.contains(symbol))));
    let dots = take_while(|symbol| ".… ".contains(symbol));
    let number = |(digits, _, dots): (&str, _, &str)| Token::MoveNumber {
        number: digits.parse().unwrap_or(u64::MAX),
        has_ellipsis: dots.contains('…') || dots.matches('.').count() > 1,
    };
    (digits, opt(char(')')), dots).map(number).parse(input)
}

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

/// Anything that is no other token is taken for a move, for the rules to refuse.
fn word(input: &str) -> IResult<&str, Token> {
    let ends_word = |symbol| is_space(symbol) || "[{;()*$,.…".contains(symbol) || GLYPHS.contains(symbol);
    let spaced_dash = (space1, one_of(DASHES), space1, take_till1(ends_word));
    let (_, mut text) = recognize((satisfy(|_| true), take_till(ends_word), many0_count(spaced_dash))).parse(input)?;
    // The dash of `c2c3-+` belongs to the glyph.
    let bare = text.trim_end_matches(|symbol| DASHES.contains(symbol) || symbol == '/');
    if !bare.is_empty() && glyph(&input[bare.len()..]).is_ok() {
        text = bare;
    }
    let token = if text.contains('%') {
        Token::Invalid(format!("{} is no move, and a % skips a line only in the first column", Quoted(text)))
    } else {
        let plain = |symbol| if DASHES.contains(symbol) || symbol == '×' { '-' } else { symbol };
        Token::Move(text.chars().filter(|symbol| !symbol.is_whitespace()).map(plain).collect())
    };
    Ok((&input[text.len()..], token))
}

/// A token within one line. `input` starts with no white space, and this fails only at its end.
fn movetext_token(input: &str) -> IResult<&str, Token> {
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
