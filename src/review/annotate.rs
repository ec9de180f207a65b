//! A review in words: as the notes of a PGN game, and as a few lines of text.

use strum::VariantArray;

use super::{Judgement, Review, ReviewedMove};
use crate::game::Side;
use crate::record::{Note, PgnGame, own_glyphs};

const LONGEST_BETTER_LINE: usize = 8;
const CHANCES_FALL: &str = "the winning chances fall from ";
const WAS_BETTER: &str = " was better.";
const DECIDED: &str = "This move decided the game.";
const ACCURACY_TAGS: [(Side, &str); 2] = [(Side::White, "WhiteAccuracy"), (Side::Black, "BlackAccuracy")];
const DECIDING_TAG: &str = "DecidingMove";

impl Judgement {
    /// `?!`, `?` and `??`, as PGN numbers them.
    fn glyph(self) -> Note {
        Note::Glyph(match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        })
    }
}

impl ReviewedMove {
    /// As in `12... c3c4`.
    fn numbered(&self) -> String {
        let dots = if self.position.turn() == Side::White { "." } else { "..." };
        format!("{}{dots} {}", self.position.move_number(), self.position.write_move(self.played))
    }

    fn better_line(&self) -> Vec<String> {
        self.position.write_line(&self.better[..self.better.len().min(LONGEST_BETTER_LINE)])
    }

    fn remark(&self, is_deciding: bool) -> Option<String> {
        let fall = match self.before.exact.zip(self.after.exact) {
            Some((before, after)) => format!("a {before} becomes a {after}"),
            None => format!("{CHANCES_FALL}{:.0}% to {:.0}%", self.before.chances, self.after.chances),
        };
        let mut sentences = vec![format!("{}: {fall}.", self.judgement()?)];
        sentences.extend(self.better_line().first().map(|better| format!("{better}{WAS_BETTER}")));
        sentences.extend(is_deciding.then(|| DECIDED.to_owned()));
        Some(sentences.join(" "))
    }
}

impl Review {
    /// Adds to the game's own notes, and replaces what an earlier review wrote.
    pub fn annotate(&self, pgn: &mut PgnGame) {
        pgn.comments.resize(self.moves.len(), String::new());
        pgn.notes.resize(self.moves.len(), Vec::new());
        for (ply, ((reviewed, comment), notes)) in
            self.moves.iter().zip(&mut pgn.comments).zip(&mut pgn.notes).enumerate()
        {
            if let Some(earlier) = remove_remark(comment) {
                let rest = notes.split_off(own_glyphs(notes));
                notes.retain(|glyph| *glyph != earlier.glyph());
                notes.extend(rest);
            }
            let Some((judgement, remark)) = reviewed.judgement().zip(reviewed.remark(self.deciding == Some(ply)))
            else {
                continue;
            };
            *comment = format!("{comment} {remark}").trim_start().to_owned();
            let own_glyphs = own_glyphs(notes);
            if !notes[..own_glyphs].contains(&judgement.glyph()) {
                notes.insert(own_glyphs, judgement.glyph());
            }
            let line = reviewed.better_line().into_iter().map(Note::Move);
            let variation: Vec<Note> = [Note::Open].into_iter().chain(line).chain([Note::Close]).collect();
            if variation.len() > 2 && !notes.windows(2).any(|start| start == &variation[..2]) {
                notes.extend(variation);
            }
        }
        let is_ours = |name: &str| name == DECIDING_TAG || ACCURACY_TAGS.iter().any(|&(_, tag)| tag == name);
        pgn.tags.retain(|(name, _)| !is_ours(name));
        let accuracies = ACCURACY_TAGS.map(|(side, tag)| Some((tag, self.accuracy(side)?.to_string())));
        let deciding = self.deciding.map(|ply| (DECIDING_TAG, self.moves[ply].numbered()));
        let annotator = pgn.tag("Annotator").is_none().then(|| ("Annotator", "Qirkat".to_owned()));
        let tags = accuracies.into_iter().chain([deciding, annotator]).flatten();
        pgn.tags.extend(tags.map(|(name, value)| (name.to_owned(), value)));
    }

    /// A line for each fault.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.moves.iter().enumerate().filter_map(|(ply, reviewed)| {
            let line = reviewed.better_line().join(" ");
            let sequel = if reviewed.better.len() > 1 { format!(" ({line})") } else { String::new() };
            Some(format!("{}  {}{sequel}", reviewed.numbered(), reviewed.remark(self.deciding == Some(ply))?))
        })
    }

    /// A line for each side that has an accuracy.
    pub fn standings(&self) -> impl Iterator<Item = String> {
        [Side::White, Side::Black].into_iter().filter_map(|side| {
            let count = |&judgement: &Judgement| {
                let count = self.moves_of(side).filter(|reviewed| reviewed.judgement() == Some(judgement)).count();
                let word = judgement.to_string().to_lowercase();
                if count == 1 { format!("1 {word}") } else { format!("{count} {}s", word.replace("cy", "cie")) }
            };
            let counts: Vec<String> = Judgement::VARIANTS.iter().map(count).collect();
            Some(format!("{side}: accuracy {}%, {}.", self.accuracy(side)?, counts.join(", ")))
        })
    }
}

/// Takes an earlier review's sentences out of a comment, and returns their judgement.
fn remove_remark(comment: &mut String) -> Option<Judgement> {
    let (judgement, start) = Judgement::VARIANTS.iter().find_map(|&judgement| {
        let openings = [CHANCES_FALL, "a win becomes a ", "a draw becomes a "];
        Some((judgement, openings.iter().find_map(|opening| comment.find(&format!("{judgement}: {opening}")))?))
    })?;
    let mut rest = comment[start..].split_once('.')?.1.trim_start();
    let after_move = rest.trim_start_matches(|symbol: char| symbol.is_ascii_alphanumeric());
    rest = after_move.strip_prefix(WAS_BETTER).unwrap_or(rest).trim_start();
    rest = rest.strip_prefix(DECIDED).unwrap_or(rest).trim_start();
    *comment = format!("{}{rest}", &comment[..start]).trim().to_owned();
    Some(judgement)
}
