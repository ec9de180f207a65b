//! One position, in whatever form it was copied.

use super::{read_games, read_position};
use crate::game::{Game, Position, RuleOptions};
use crate::record::replay::on_board_of;

/// A FEN, bare or as a PGN tag, or a line of a list of positions. It may be for the other board than that of `options`.
pub(crate) fn read_pasted_position(text: &str, options: RuleOptions) -> Result<Game, String> {
    let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || "\u{feff}\"'`“”".contains(symbol));
    if text.starts_with('[') {
        let read = read_games(text, options).next().ok_or("there is no FEN here")?;
        return read.map(|read| read.pgn.game).map_err(|error| error.cause);
    }
    let is_label = |label: &str| label.trim().eq_ignore_ascii_case("fen");
    let text = text.split_once([':', '=']).filter(|(label, _)| is_label(label)).map_or(text, |(_, fen)| fen.trim());
    let rules = on_board_of(text, options).rules();
    read_position(text, rules).or_else(|cause| {
        // What has no ranks was still meant as a FEN, and not as a move.
        let is_bare = !text.contains('/') && !text.to_ascii_lowercase().contains("startpos");
        if is_bare {
            Position::from_fen(rules, text).map(Game::from_position).map_err(|e| e.to_string())
        } else {
            Err(cause)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let shown = |game: Game| format!("{} {}", game.position().rules().variant(), game.position());
        read_pasted_position(text, RuleOptions::default()).map_or_else(|cause| cause, shown)
    }

    #[test]
    fn a_fen_is_read_in_each_wrapping_and_on_its_own_board() {
        for (game, fen) in [("alquerque", "b4/5/5/5/w4 b 0 1"), ("surakarta", "b5/6/6/6/6/w5 w 3 9")] {
            for form in ["@", " \"@\"\n", "[FEN \"@\"]", "fen @", "FEN: @", "position fen @", "[SetUp \"1\"] [FEN “@”]"]
            {
                assert_eq!(read(&form.replace('@', fen)), format!("{game} {fen}"), "{form}");
            }
        }
        assert_eq!(read("position fen b4/5/5/5/w4 w moves a1a2"), "alquerque b4/5/5/w4/5 b 1 1");
    }

    #[test]
    fn a_refusal_names_the_fault_in_the_fen() {
        assert_eq!(read(""), "bad FEN: it is empty");
        assert!(read("hello").starts_with("bad FEN: 'hello' has 1 ranks"));
        assert!(read("[FEN \"b5/6/6/6/6/w4 w\"]").starts_with("bad FEN: rank 'w4' has 5 points"));
        assert!(read("fen b4/5/5/5/w4").starts_with("bad FEN: the side to move"));
    }
}
