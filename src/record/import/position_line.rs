//! One position on a line: a FEN, moves from the start, or both.

use crate::game::{Game, Position, Rules};
use crate::record::pgn::moves_in_line;
use crate::record::replay::{check_encoding, play};

/// One line of a list. It may also be what follows `position` in the protocol, and its moves are read as in PGN.
pub(crate) fn read_position(line: &str, rules: Rules) -> Result<Game, String> {
    check_encoding(line)?;
    let is = |word: &str, keyword: &str| word.eq_ignore_ascii_case(keyword);
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_keyword = |word: &&&str| ["position", "fen", "startpos"].iter().any(|keyword| is(word, keyword));
    let (keywords, words) = words.split_at(words.iter().take_while(is_keyword).count());
    let has_fen = words.first().is_some_and(|word| word.contains('/'));
    let fen_length = if has_fen { words.iter().take_while(|word| !is(word, "moves")).count() } else { 0 };
    let (fen, moves) = words.split_at(fen_length);
    let moves = &moves[usize::from(moves.first().is_some_and(|word| is(word, "moves")))..];
    let moves = moves_in_line(&moves.join(" "))?;
    if !has_fen && moves.is_empty() && !keywords.iter().any(|word| is(word, "startpos")) {
        return Err("there is no FEN and no move here; the start position is called startpos".to_owned());
    }
    let start = if has_fen { Position::from_fen(rules, &fen.join(" ")) } else { Ok(Position::start(rules)) };
    let mut game = Game::from_position(start.map_err(|error| error.to_string())?);
    moves.iter().try_for_each(|name| play(&mut game, name))?;
    Ok(game)
}
