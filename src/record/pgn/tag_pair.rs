//! Reading `[Name "value"]`, also with other quotes or none, and over several lines.

use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::{char, one_of, space0};
use nom::combinator::opt;
use nom::{IResult, Parser};

use crate::record::Cursor;
use crate::record::cursor::is_space;
use crate::system::Quoted;

const MOST_LINES: usize = 8;
const QUOTES: &str = "\"“”„";

enum Failure {
    /// The text ends before the tag does.
    Incomplete,
    Malformed,
}

/// A tag's name and value.
type TagPair = (String, String);

/// The cursor is at a `[`.
pub(super) fn read_tag_pair(cursor: &mut Cursor) -> Result<TagPair, String> {
    let quoted = tag_pair(cursor.rest());
    // Among the moves, words in square brackets are no tag.
    let parsed = quoted.or_else(|failure| bare_pair(cursor.rest()).filter(|_| cursor.follows(']')).ok_or(failure));
    let mut parsed = parsed.map(|(rest, pair)| (rest.len(), Ok(pair)));
    if matches!(parsed, Err(Failure::Incomplete)) {
        let mut text = cursor.rest().to_owned();
        for index in 0..MOST_LINES - 1 {
            let next = cursor.peek_line(index).map(|line| line.trim_matches(is_space));
            let Some(next) = next.filter(|line| !line.is_empty() && !line.starts_with('[')) else { break };
            text = format!("{} {next}", text.trim_end());
            if let Ok((rest, pair)) = tag_pair(&text) {
                parsed = Ok((rest.len(), Ok(pair)));
                cursor.join_lines(index + 1, &text);
                break;
            }
        }
    }
    let (left, pair) = parsed.unwrap_or_else(|_| {
        let text = cursor.rest().split_inclusive(']').next().unwrap_or_default();
        let cause = format!("a tag is [Name \"value\"], not {}", Quoted(text));
        (cursor.rest().len() - text.len(), Err(cause))
    });
    cursor.leave(left);
    pair
}

pub(super) fn is_tag_line(line: &str) -> bool {
    tag_pair(line.trim_start_matches(is_space)).is_ok()
}

fn name_and_quote(input: &str) -> IResult<&str, (Option<&str>, Option<char>)> {
    let name = take_while1(|symbol: char| symbol.is_ascii_alphanumeric() || symbol == '_');
    let parts = (char('['), space0, opt(name), space0, opt(one_of(QUOTES)));
    parts.map(|(_, _, name, _, quote)| (name, quote)).parse(input)
}

/// As in `[Round 1]` or `[White 'Ann']`.
fn bare_pair(input: &str) -> Option<(&str, TagPair)> {
    let value = take_till(|symbol| "[]".contains(symbol) || QUOTES.contains(symbol));
    let (rest, ((Some(name), None), value, _)) = (name_and_quote, value, char(']')).parse(input).ok()? else {
        return None;
    };
    let value = value.trim();
    let bare = value.strip_prefix(['\'', '‘']).and_then(|text| text.strip_suffix(['\'', '’'])).unwrap_or(value);
    let is_tag = name.starts_with(|first: char| first.is_ascii_uppercase()) && !value.is_empty();
    is_tag.then(|| (rest, (name.to_owned(), bare.to_owned())))
}

/// The value ends at the first quote that a `]` follows.
fn tag_pair(input: &str) -> Result<(&str, TagPair), Failure> {
    let (text, name, closers) = match name_and_quote(input) {
        Ok((text, (Some(name), Some('"')))) => (text, name, "\""),
        Ok((text, (Some(name), Some(_)))) => (text, name, QUOTES),
        Ok(("", (_, None))) => return Err(Failure::Incomplete),
        _ => return Err(Failure::Malformed),
    };
    let (mut value, mut symbols, mut has_bracket) = (String::new(), text.chars(), false);
    let tag = |value| (name.to_owned(), value);
    while let Some(symbol) = symbols.next() {
        let after = symbols.as_str();
        match symbol {
            // The backslash at the end of `[Site "C:\games\"]` escapes nothing.
            '\\' if after.starts_with(['\\', '"']) && after.trim_end() != "\"]" => value.extend(symbols.next()),
            _ if closers.contains(symbol) && after.trim_start().starts_with(']') => {
                return Ok((&after.trim_start()[1..], tag(value)));
            }
            // This quote opens the next tag's value.
            _ if closers.contains(symbol) && has_bracket => return Err(Failure::Malformed),
            _ => value.push(symbol),
        }
        has_bracket |= symbol == '[';
    }
    Err(Failure::Incomplete)
}
