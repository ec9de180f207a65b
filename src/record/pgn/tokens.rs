//! The tokens of PGN.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_until, take_while1};
use nom::character::complete::{char, digit1, none_of, one_of, space0};
use nom::combinator::{rest, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::record::GameResult;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(&'a str, String),
    Comment(&'a str),
    VariationStart,
    VariationEnd,
    /// `None` for `*`.
    Result(Option<GameResult>),
    Move(&'a str),
    /// A move number, an annotation or an escaped line.
    Ignored,
    BrokenTag(&'a str),
    EndlessComment,
}

fn line(input: &str) -> IResult<&str, &str> {
    take_till(|symbol| symbol == '\n' || symbol == '\r').parse(input)
}

fn tag_pair(input: &str) -> IResult<&str, Token<'_>> {
    let name = take_while1(|symbol: char| symbol.is_ascii_alphanumeric() || symbol == '_');
    let symbol = alt((preceded(char('\\'), one_of("\\\"")), none_of("\"\n\r")));
    let text = fold_many0(symbol, String::new, |mut text, symbol| {
        text.push(symbol);
        text
    });
    let pair = (preceded(space0, name), delimited((space0, char('"')), text, (char('"'), space0)));
    delimited(char('['), pair, char(']')).map(|(name, text)| Token::Tag(name, text)).parse(input)
}

fn result(input: &str) -> IResult<&str, Option<GameResult>> {
    alt((
        value(Some(GameResult::WhiteWins), tag("1-0")),
        value(Some(GameResult::BlackWins), tag("0-1")),
        value(Some(GameResult::Draw), alt((tag("1/2-1/2"), tag("½-½")))),
        value(None, char('*')),
    ))
    .parse(input)
}

/// `input` starts with no white space. It fails only at the end.
pub(super) fn token(input: &str) -> IResult<&str, Token<'_>> {
    let ignored = alt((digit1, take_while1(|symbol| ".…!?+#$".contains(symbol)), preceded(char('%'), line)));
    alt((
        tag_pair,
        preceded(char('['), line).map(Token::BrokenTag),
        delimited(char('{'), take_until("}"), char('}')).map(Token::Comment),
        value(Token::EndlessComment, (char('{'), rest)),
        preceded(char(';'), line).map(Token::Comment),
        value(Token::VariationStart, char('(')),
        value(Token::VariationEnd, char(')')),
        result.map(Token::Result),
        value(Token::Ignored, ignored),
        take_till1(|symbol: char| symbol.is_whitespace() || "[{;()!?+#$*".contains(symbol)).map(Token::Move),
    ))
    .parse(input)
}
