//! Parsers for the words that every message is made of.

use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{char, digit0, digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize, verify};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// The next run of anything but white space.
pub(super) fn word(input: &str) -> IResult<&str, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

/// The next word, if it is `expected` in any case.
pub(super) fn keyword<'a>(
    expected: &str,
) -> impl Parser<&'a str, Output = &'a str, Error = nom::error::Error<&'a str>> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(expected))
}

/// The words before `stop_word` or the end, and the text after `stop_word`.
pub(super) fn words_until<'a>(input: &'a str, stop_word: &str) -> (Vec<&'a str>, &'a str) {
    let other_words = many0(verify(word, |found: &str| !found.eq_ignore_ascii_case(stop_word)));
    let parsed = (other_words, opt(keyword(stop_word))).parse(input);
    parsed.map_or((Vec::new(), input), |(rest, (words, _))| (words, rest))
}

/// A decimal number, with any fraction dropped. One too large for the type saturates.
pub(super) fn integer(text: &str) -> Option<i64> {
    let whole = recognize((opt(one_of("+-")), digit1));
    let parsed: IResult<&str, (&str, _)> = all_consuming((whole, opt((char('.'), digit0)))).parse(text);
    let (_, (whole, _)) = parsed.ok()?;
    Some(whole.parse().unwrap_or(if whole.starts_with('-') { i64::MIN } else { i64::MAX }))
}
