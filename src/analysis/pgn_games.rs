//! Cuts PGN into its games line by line, so that a file of any size is read in bounded memory.

const LONGEST_GAME: usize = 1 << 20;
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// The text of a game, or of several that share a line.
#[derive(Default)]
pub(super) struct Piece {
    pub first_line: u64,
    text: String,
    is_too_long: bool,
    has_movetext: bool,
    in_comment: bool,
    open_variations: usize,
}

impl Piece {
    pub fn text(&self) -> Result<&str, &'static str> {
        if self.is_too_long { Err("the game is longer than 1 MiB") } else { Ok(&self.text) }
    }

    /// Returns whether the line ends the game.
    fn follow_movetext(&mut self, line: &str) -> bool {
        for symbol in line.chars() {
            match (self.in_comment, symbol) {
                (true, _) => self.in_comment = symbol != '}',
                (false, '{') => self.in_comment = true,
                (false, ';' | '%') => return false,
                (false, '(') => self.open_variations += 1,
                (false, ')') => self.open_variations = self.open_variations.saturating_sub(1),
                (false, _) => {}
            }
            self.has_movetext = true;
        }
        !self.in_comment && self.open_variations == 0 && RESULTS.iter().any(|result| line.ends_with(result))
    }
}

#[derive(Default)]
pub(super) struct GameCutter {
    piece: Option<Piece>,
}

impl GameCutter {
    /// Takes a trimmed line and returns the game that it completes.
    pub fn take(&mut self, number: u64, line: &str) -> Option<Piece> {
        let is_tag = line.starts_with('[') && line.ends_with(']') && line.contains('"');
        // Even inside a comment, so that one which is never closed spoils only its own game.
        let earlier = self.piece.take_if(|piece| is_tag && piece.has_movetext);
        if line.is_empty() && self.piece.is_none() {
            return None;
        }
        let piece = self.piece.get_or_insert_with(|| Piece { first_line: number, ..Piece::default() });
        piece.is_too_long |= piece.text.len() + line.len() > LONGEST_GAME;
        if !piece.is_too_long {
            piece.text.extend([line, "\n"]);
        }
        if !is_tag && piece.follow_movetext(line) { self.piece.take() } else { earlier }
    }

    pub fn finish(&mut self) -> Option<Piece> {
        self.piece.take()
    }
}
