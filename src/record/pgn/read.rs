//! Reading PGN: the main line of each game, with its tags and comments.

use super::tokens::{Token, token};
use super::{PgnGame, find_tag};
use crate::game::{Game, Position, RuleOptions, Word};
use crate::record::GameResult;
use crate::system::Quoted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct PgnError {
    pub line: usize,
    pub cause: String,
}

/// The games of `text`; a bad one spoils only itself. `options` serve a game with no `Variant` tag.
pub(crate) fn read_pgn(text: &str, options: RuleOptions) -> impl Iterator<Item = Result<PgnGame, PgnError>> {
    let mut reader = Reader { rest: text, line: 1 };
    std::iter::from_fn(move || Some(reader.next_draft()?.into_game(options)))
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

/// A game as text, with the line of each tag and move.
#[derive(Default)]
struct Draft<'a> {
    tags: Vec<(String, String)>,
    tag_lines: Vec<usize>,
    moves: Vec<(&'a str, usize)>,
    comments: Vec<String>,
    result: Option<Option<GameResult>>,
    open_variations: usize,
    error: Option<PgnError>,
}

impl<'a> Reader<'a> {
    fn advance_to(&mut self, rest: &'a str) {
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.rest = rest;
    }

    fn next_draft(&mut self) -> Option<Draft<'a>> {
        let mut draft = Draft::default();
        while draft.result.is_none() {
            self.advance_to(
                self.rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}'),
            );
            let Ok((rest, token)) = token(self.rest) else { break };
            if matches!(token, Token::Tag(..) | Token::BrokenTag(_)) && !draft.moves.is_empty() {
                break;
            }
            draft.take(token, self.line);
            self.advance_to(rest);
        }
        if draft.open_variations > 0 {
            draft.fail(self.line, "a variation is never closed".to_owned());
        }
        let is_empty = draft.tags.is_empty() && draft.moves.is_empty() && draft.result.is_none();
        (!is_empty || draft.error.is_some()).then_some(draft)
    }
}

impl<'a> Draft<'a> {
    fn fail(&mut self, line: usize, cause: String) {
        self.error.get_or_insert(PgnError { line, cause });
    }

    fn take(&mut self, token: Token<'a>, line: usize) {
        match token {
            Token::BrokenTag(text) => self.fail(line, format!("a tag is [Name \"value\"], not {}", Quoted(text))),
            Token::EndlessComment => self.fail(line, "a comment is never closed".to_owned()),
            Token::VariationStart => self.open_variations += 1,
            Token::VariationEnd if self.open_variations == 0 => self.fail(line, "a ) closes nothing".to_owned()),
            Token::VariationEnd => self.open_variations -= 1,
            Token::Ignored => {}
            _ if self.open_variations > 0 => {}
            Token::Tag(name, value) => {
                self.tags.push((name.to_owned(), value));
                self.tag_lines.push(line);
            }
            Token::Comment(text) => {
                let Some(comment) = self.comments.last_mut() else { return };
                for word in text.split_whitespace() {
                    comment.extend([if comment.is_empty() { "" } else { " " }, word]);
                }
            }
            Token::Result(result) => self.result = Some(result),
            Token::Move(name) => {
                self.moves.push((name, line));
                self.comments.push(String::new());
            }
        }
    }

    /// What `read` makes of a tag, if the game has it.
    fn read_tag<T>(&self, name: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Result<Option<T>, PgnError> {
        let mut tags = self.tags.iter().zip(&self.tag_lines);
        let Some(((_, value), &line)) = tags.find(|(tag, _)| tag.0.eq_ignore_ascii_case(name)) else { return Ok(None) };
        read(value.trim()).map(Some).map_err(|cause| PgnError { line, cause })
    }

    fn start(&self, options: RuleOptions) -> Result<Position, PgnError> {
        self.read_tag("FormatVersion", |version| match version {
            "1" => Ok(()),
            _ => Err(format!("the format has version {}, but this program reads only 1", Quoted(version))),
        })?;
        let named = self.read_tag("Variant", |name| name.parse().map(RuleOptions::new).map_err(|e| e.to_string()))?;
        let mut options = named.unwrap_or(options);
        self.read_tag("Rules", |changes| {
            changes.split([' ', ',']).filter(|change| !change.is_empty()).try_for_each(|change| {
                let (name, value) = change.split_once('=').unwrap_or((change, ""));
                options.set(name, value).map_err(|error| error.to_string())
            })
        })?;
        let start = self.read_tag("FEN", |fen| Position::from_fen(options.rules(), fen).map_err(|e| e.to_string()))?;
        Ok(start.unwrap_or(Position::start(options.rules())))
    }

    fn into_game(self, options: RuleOptions) -> Result<PgnGame, PgnError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let mut game = Game::from_position(self.start(options)?);
        for &(name, line) in &self.moves {
            game.play_text(name).map_err(|error| PgnError { line, cause: error.to_string() })?;
        }
        let result = self.result.unwrap_or_else(|| GameResult::from_word(find_tag(&self.tags, "Result")?));
        Ok(PgnGame { tags: self.tags, game, comments: self.comments, result })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(text: &str) -> Vec<Result<PgnGame, PgnError>> {
        read_pgn(text, RuleOptions::default()).collect()
    }

    #[test]
    fn pgn_as_people_type_it_is_read() {
        let text = "\u{feff}% note\r\n[ White  \"A\" ]\r\n[Result \"0-1\"]\r\n\r\n{intro} 1.C2-C3!? $1 (1. b2c3 (x) 1-0) \
                    1...c4xc2 ; forced\r\n{and\r\n good}\r\n[Variant \"Surakarta\"]\n1. a2a3 ½-½ {after}";
        let games: Vec<PgnGame> = read(text).into_iter().map(Result::unwrap).collect();
        assert_eq!(games[0].game.start().write_line(games[0].game.moves()), ["c2c3", "c4c2"]);
        assert_eq!((games[0].tag("white"), games[0].result), (Some("A"), Some(GameResult::BlackWins)));
        assert_eq!(games[0].comments, ["", "forced and good"]);
        assert_eq!((games.len(), games[1].game.moves().len(), games[1].result), (2, 1, Some(GameResult::Draw)));
        let again = read(&games[0].to_pgn()).remove(0).unwrap();
        assert_eq!((&again.game, &again.comments), (&games[0].game, &games[0].comments));
    }

    #[test]
    fn a_bad_game_is_named_with_its_line_and_spoils_no_other() {
        let text = "1. c2c3\nc4c3 1-0\n[Variant \"chess\"]\n*\n[Rules \"Huffing\"] *\n[White A]\n*\n1. c2c3 *\n{";
        let lines: Vec<_> = read(text).into_iter().map(|game| game.err().map(|error| error.line)).collect();
        assert_eq!(lines, [Some(2), Some(3), Some(5), Some(6), None, Some(9)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_read_to_its_end(text in r#"([\[\]{}();%"\\*.$ \n½é1-]|c2c3|FEN|1-0){0,40}"#) {
            prop_assert!(read_pgn(&text, RuleOptions::default()).count() <= text.len());
        }
    }
}
