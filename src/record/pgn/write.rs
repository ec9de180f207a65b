//! Writing PGN.

use super::find_tag;
use crate::game::{Position, Side, Word};
use crate::record::GameResult;
use crate::system::Escaped;

const LINE_WIDTH: usize = 79;
/// The tags that the standard wants first, with what stands for an unknown value.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

pub(in crate::record) struct Movetext<'a> {
    pub start: &'a Position,
    pub moves: &'a [String],
    /// For the move at this index; empty for none.
    pub comment: &'a dyn Fn(usize) -> String,
    /// A comment before the result.
    pub last_words: &'a str,
    pub result: Option<GameResult>,
}

/// One game, with the blank line that ends it.
pub(in crate::record) fn write_game(tags: &[(&str, &str)], movetext: &Movetext) -> String {
    let rules = movetext.start.rules();
    let values: Vec<String> = rules.values().iter().map(|(name, value)| format!("{name}={value}")).collect();
    let (values, fen) = (values.join(" "), movetext.start.to_string());
    let result = movetext.result.map_or("*", Word::word);
    let mut all = ROSTER.map(|(name, unknown)| (name, find_tag(tags, name).unwrap_or(unknown))).to_vec();
    all.extend([("Result", result), ("Variant", rules.variant().word()), ("Rules", &values)]);
    all.extend([("SetUp", "1"), ("FEN", &fen), ("FormatVersion", "1")]);
    for &(name, value) in tags {
        if find_tag(&all, name).is_none() {
            all.push((name, value));
        }
    }
    let mut text = String::new();
    for (name, value) in all {
        let value = Escaped(value).to_string().replace('\\', "\\\\").replace('"', "\\\"");
        text.extend(["[", name, " \"", &value, "\"]\n"]);
    }
    text.push('\n');
    let mut lines = Wrapped { line_start: text.len(), text };
    movetext.write(&mut lines);
    lines.push(result);
    lines.text + "\n\n"
}

impl Movetext<'_> {
    fn write(&self, lines: &mut Wrapped) {
        let (mut turn, mut number) = (self.start.turn(), u64::from(self.start.move_number()));
        for (ply, name) in self.moves.iter().enumerate() {
            match (turn, ply) {
                (Side::White, _) => lines.push(&format!("{number}. {name}")),
                (Side::Black, 0) => lines.push(&format!("{number}... {name}")),
                (Side::Black, _) => lines.push(name),
            }
            lines.push_comment(&(self.comment)(ply));
            number += u64::from(turn == Side::Black);
            turn = !turn;
        }
        lines.push_comment(self.last_words);
    }
}

struct Wrapped {
    text: String,
    line_start: usize,
}

impl Wrapped {
    fn push(&mut self, piece: &str) {
        let used = self.text.len() - self.line_start;
        if used > 0 && used + 1 + piece.len() > LINE_WIDTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if used > 0 {
            self.text.push(' ');
        }
        self.text.push_str(piece);
    }

    /// PGN has no way to escape a brace.
    fn push_comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            self.push(&format!("{{{}}}", Escaped(&comment.replace('{', "(").replace('}', ")"))));
        }
    }
}
