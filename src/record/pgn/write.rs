//! Writing PGN in the standard's export format.

use std::collections::HashSet;

use super::game::{PgnGame, find_tag};
use super::notes::{Note, tidy_comment};
use crate::game::{Position, Side};
use crate::option::Word;
use crate::record::{Ending, GameResult};
use crate::system::Escaped;

const LINE_WIDTH: usize = 79;
/// The tags that the standard wants first, with what stands for an unknown value.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

pub(in crate::record) struct Movetext<'a> {
    pub start: &'a Position,
    pub moves: &'a [String],
    pub introduction: &'a [String],
    pub notes: &'a [Vec<Note>],
    pub result: Option<GameResult>,
    pub afterword: &'a [String],
}

impl PgnGame {
    /// The result, rules and start come from the game itself, whatever the tags say.
    pub fn to_pgn(&self) -> String {
        let tags: Vec<(&str, &str)> = self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let Self { game, introduction, notes, result, afterword, .. } = self;
        let (start, moves) = (game.start(), &game.start().write_line(game.moves()));
        write_game(&tags, &Movetext { start, moves, introduction, notes, result: *result, afterword })
    }
}

/// The standard's `Termination`, and our own word for it.
pub(in crate::record) fn ending_tags(ending: Ending) -> [(&'static str, &'static str); 2] {
    let termination = match ending {
        Ending::Adjudicated => "adjudication",
        Ending::IllegalMove => "rules infraction",
        Ending::Time => "time forfeit",
        Ending::Crash | Ending::Unresponsive => "abandoned",
        _ => "normal",
    };
    [("Termination", termination), ("Reason", ending.word())]
}

/// One game, with the blank line that ends it.
pub(in crate::record) fn write_game(tags: &[(&str, &str)], movetext: &Movetext) -> String {
    let rules = movetext.start.rules();
    let values: Vec<String> = rules.all_values().iter().map(|(name, value)| format!("{name}={value}")).collect();
    let (values, fen) = (values.join(" "), movetext.start.to_string());
    let result = movetext.result.map_or("*", Word::word);
    let mut all = ROSTER.map(|(name, unknown)| (name, find_tag(tags, name).unwrap_or(unknown))).to_vec();
    all.extend([("Result", result), ("Variant", rules.variant().word()), ("Rules", &values)]);
    all.extend([("SetUp", "1"), ("FEN", &fen), ("FormatVersion", "1")]);
    let mut names: HashSet<String> = all.iter().map(|(name, _)| name.to_ascii_lowercase()).collect();
    all.extend(tags.iter().filter(|(name, _)| names.insert(name.to_ascii_lowercase())));
    // After the roster and the result, the standard wants them in ASCII order.
    all[ROSTER.len() + 1..].sort_unstable();
    let mut text = String::new();
    for (name, value) in all {
        let value = Escaped(value).to_string().replace('\\', "\\\\").replace('"', "\\\"");
        text.extend(["[", name, " \"", &value, "\"]\n"]);
    }
    text.push('\n');
    let mut lines = Wrapped { line_start: text.len(), text };
    movetext.write(result, &mut lines);
    lines.text + "\n\n"
}

impl Movetext<'_> {
    fn write(&self, result: &str, lines: &mut Wrapped) {
        let first_ply = 2 * u64::from(self.start.move_number()) + u64::from(self.start.turn() == Side::Black);
        let mut pen = Pen { lines, ply: first_ply, interrupted: Vec::new(), follows_move: false, brackets: 0 };
        self.introduction.iter().for_each(|text| pen.comment(text));
        for (index, name) in self.moves.iter().enumerate() {
            pen.play(name);
            self.notes.get(index).into_iter().flatten().for_each(|note| pen.note(note));
        }
        // Each begins on the line where the last thing ends, so that no reader takes it for the next game's.
        let afterword = self.afterword.iter().filter_map(|text| braced(text));
        pen.prose(&Vec::from_iter([result.to_owned()].into_iter().chain(afterword)).join(" "));
    }
}

/// Numbers the moves, in and out of variations.
struct Pen<'a> {
    lines: &'a mut Wrapped,
    /// Twice the number of the next move, and one more if it is Black's.
    ply: u64,
    /// The same for each line that a variation has interrupted.
    interrupted: Vec<u64>,
    follows_move: bool,
    /// How many `(` wait for the word that they will stand against.
    brackets: usize,
}

impl Pen<'_> {
    fn push(&mut self, piece: &str) {
        self.lines.push(&("(".repeat(std::mem::take(&mut self.brackets)) + piece));
    }

    fn play(&mut self, name: &str) {
        let (number, name) = (self.ply / 2, Escaped(name));
        self.push(&match (self.ply % 2, self.follows_move) {
            (0, _) => format!("{number}. {name}"),
            (_, true) => name.to_string(),
            (_, false) => format!("{number}... {name}"),
        });
        (self.ply, self.follows_move) = (self.ply + 1, true);
    }

    fn note(&mut self, note: &Note) {
        match note {
            Note::Move(name) => self.play(name),
            Note::Glyph(glyph) => self.push(&format!("${glyph}")),
            Note::Comment(text) => self.comment(text),
            Note::Open => {
                self.interrupted.push(self.ply);
                (self.ply, self.follows_move) = (self.ply.saturating_sub(1), false);
                self.brackets += 1;
            }
            Note::Close => {
                (self.ply, self.follows_move) = (self.interrupted.pop().unwrap_or(self.ply), false);
                if self.brackets > 0 { self.brackets -= 1 } else { self.lines.close_bracket() }
            }
        }
    }

    fn comment(&mut self, comment: &str) {
        if let Some(text) = braced(comment) {
            self.prose(&text);
        }
    }

    fn prose(&mut self, text: &str) {
        for (index, paragraph) in text.split("\n\n").enumerate() {
            let words: Vec<&str> = paragraph.split(' ').collect();
            // Many readers take a line that begins with `%` or `[` for an escape or a tag.
            if index > 0 {
                self.lines.begin_paragraph(if paragraph.starts_with(['%', '[']) { " " } else { "" });
            }
            for unbroken in words.chunk_by(|_, next| next.starts_with(['%', '[', '{'])) {
                self.push(&unbroken.join(" "));
            }
        }
        self.follows_move = false;
    }
}

/// `None` for a comment with no words.
fn braced(comment: &str) -> Option<String> {
    // PGN has no way to escape a brace.
    let text = tidy_comment(comment).replace('{', "(").replace('}', ")");
    let paragraphs = Vec::from_iter(text.split("\n\n").map(|paragraph| Escaped(paragraph).to_string()));
    (!text.is_empty()).then(|| format!("{{{}}}", paragraphs.join("\n\n")))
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

    fn begin_paragraph(&mut self, indent: &str) {
        self.text.extend(["\n\n", indent]);
        self.line_start = self.text.len();
    }

    fn close_bracket(&mut self) {
        if self.text.len() - self.line_start < LINE_WIDTH { self.text.push(')') } else { self.push(")") }
    }
}
