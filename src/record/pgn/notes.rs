//! What a study adds to a move: glyphs and variations.

use serde::{Deserialize, Serialize};

use crate::game::Position;

/// The standard's numbers for the signs that people type. Where one sign begins another, the longer is first.
#[rustfmt::skip]
const SIGNS: [(&str, u32); 37] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7),
    ("=/∞", 44), ("=∞", 44), ("∞", 13), ("~", 13), ("⊙", 22), ("⨀", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("⇆", 132),
    ("⊕", 138), ("∆", 140), ("⌓", 142),
    ("+/-", 16), ("-/+", 17), ("+/=", 14), ("=/+", 15), ("+=", 14), ("=+", 15), ("+-", 18), ("-+", 19), ("=", 10),
    ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17),
];
/// Glyphs that are written in letters.
pub(super) const LETTERED_SIGNS: [(&str, u32); 4] = [("N", 146), ("TN", 146), ("RR", 145), ("Δ", 140)];

/// A move's notes are a flat list in the order of PGN, so that no depth of variations can exhaust a stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Note {
    Glyph(u32),
    /// Begins a variation, which replaces the move before it.
    Open,
    Move(String),
    /// An empty line parts its paragraphs.
    Comment(String),
    Close,
}

/// The glyphs in a run of signs such as `!?+-`. Those of check and mate say nothing in our games.
pub(super) fn glyphs_of(mut signs: &str) -> Vec<u32> {
    let mut glyphs = Vec::new();
    while let Some(first) = signs.chars().next() {
        let known = SIGNS.iter().find(|(sign, _)| signs.starts_with(sign));
        glyphs.extend(known.map(|&(_, glyph)| glyph));
        signs = &signs[known.map_or(first.len_utf8(), |(sign, _)| sign.len())..];
    }
    glyphs
}

/// Spells each move of `notes` as we do. `before` and `after` stand either side of the move that they belong to.
///
/// From an illegal move on, a variation is kept as a comment, and the first such fault is returned.
pub(super) fn check_variations(notes: &mut Vec<Note>, before: Position, after: Position) -> Option<String> {
    if !notes.contains(&Note::Open) {
        return None;
    }
    // For each line that is open: the position before its last move, if it has one, and the position now.
    let (mut lines, mut fault) = (vec![(Some(before), after)], None);
    let mut unchecked = std::mem::take(notes).into_iter();
    while let Some(note) = unchecked.next() {
        let Some((earlier, now)) = lines.last_mut() else { break };
        match note {
            Note::Open => match *earlier {
                Some(start) => {
                    lines.push((None, start));
                    notes.push(Note::Open);
                }
                None => {
                    fault.get_or_insert_with(|| "it follows no move".to_owned());
                    notes.push(Note::Comment(format!("({})", rest_of_variation(&mut unchecked))));
                }
            },
            Note::Move(name) => match now.read_move(&name) {
                Ok(played) => {
                    notes.push(Note::Move(now.write_move(played)));
                    (*earlier, *now) = (Some(*now), now.after(played));
                }
                Err(error) => {
                    fault.get_or_insert_with(|| error.to_string());
                    let text = format!("{name} {}", rest_of_variation(&mut unchecked));
                    notes.extend([Note::Comment(text.trim_end().to_owned()), Note::Close]);
                    lines.pop();
                }
            },
            Note::Close => {
                lines.pop();
                notes.push(Note::Close);
            }
            Note::Glyph(_) | Note::Comment(_) => notes.push(note),
        }
    }
    fault
}

/// A comment's words with one space between them, and one empty line between its paragraphs.
pub(super) fn tidy_comment(text: &str) -> String {
    let (mut tidy, mut gap) = (String::with_capacity(text.len()), "");
    for line in text.lines() {
        if line.trim().is_empty() && !tidy.is_empty() {
            gap = "\n\n";
        }
        line.split_whitespace().for_each(|word| tidy.extend([std::mem::replace(&mut gap, " "), word]));
    }
    tidy
}

/// How many of a move's first notes are glyphs.
pub(crate) fn own_glyphs(notes: &[Note]) -> usize {
    notes.iter().take_while(|note| matches!(note, Note::Glyph(_))).count()
}

/// Whether every variation is closed, and every move is within one.
pub(crate) fn is_well_formed(notes: &[Note]) -> bool {
    let deepen = |depth: usize, note: &Note| match note {
        Note::Open => Some(depth + 1),
        Note::Close => depth.checked_sub(1),
        Note::Move(_) => (depth > 0).then_some(depth),
        Note::Glyph(_) | Note::Comment(_) => Some(depth),
    };
    notes.iter().try_fold(0, deepen) == Some(0)
}

/// As text, up to its closing bracket, which is taken too.
fn rest_of_variation(notes: &mut impl Iterator<Item = Note>) -> String {
    let mut depth = 0;
    let words = notes.map_while(|note| match note {
        Note::Close if depth == 0 => None,
        Note::Open | Note::Close => {
            depth += if note == Note::Open { 1 } else { -1 };
            Some(if note == Note::Open { "(" } else { ")" }.to_owned())
        }
        Note::Glyph(glyph) => Some(format!("${glyph}")),
        Note::Move(text) | Note::Comment(text) => Some(text),
    });
    words.collect::<Vec<_>>().join(" ")
}
