//! A review as the notes of a PGN game. What it writes can be told from the user's notes, so the next review replaces
//! that and nothing else.

use super::judge::Review;
use super::remark::{Remark, remove_remark};
use crate::game::Side;
use crate::record::{Note, PgnGame, own_glyphs};

/// The comment that ends each of our variations.
const LINE_MARK: &str = "The review's line.";
/// The glyphs from `!` to `?!`, of which a move has one at most.
const MOVE_GLYPHS: std::ops::RangeInclusive<u32> = 1..=6;
const ACCURACY_TAGS: [(Side, &str); 2] = [(Side::White, "WhiteAccuracy"), (Side::Black, "BlackAccuracy")];
const DECIDING_TAG: &str = "DecidingMove";
const ANNOTATOR_TAG: &str = "Annotator";
/// Names the engine that searched, if it was not ours.
const ENGINE_TAG: &str = "ReviewEngine";
const OUR_NAME: &str = "Qirkat";

impl Review {
    /// Adds to the game's own notes, and replaces what an earlier review wrote.
    pub fn annotate(&self, pgn: &mut PgnGame) {
        self.annotate_as(pgn, None);
    }

    /// The same, in the name of the engine that searched if that was not ours.
    pub fn annotate_as(&self, pgn: &mut PgnGame, engine: Option<&str>) {
        pgn.notes.resize(self.moves.len(), Vec::new());
        for (ply, notes) in pgn.notes.iter_mut().enumerate() {
            remove_review(notes);
            if let Some(remark) = self.remark(ply) {
                add_review(notes, remark, self.moves[ply].better_line());
            }
        }
        let earlier = pgn.tag(ENGINE_TAG).unwrap_or(OUR_NAME).to_owned();
        pgn.tags.retain(|(name, value)| match name.as_str() {
            ANNOTATOR_TAG => *value != earlier,
            ENGINE_TAG | DECIDING_TAG => false,
            _ => ACCURACY_TAGS.iter().all(|(_, tag)| tag != name),
        });
        let accuracies = ACCURACY_TAGS.map(|(side, tag)| Some((tag, self.accuracy(side)?.to_string())));
        let deciding = self.deciding.map(|ply| (DECIDING_TAG, self.moves[ply].numbered()));
        let annotator =
            pgn.tag(ANNOTATOR_TAG).is_none().then(|| (ANNOTATOR_TAG, engine.unwrap_or(OUR_NAME).to_owned()));
        let engine = engine.map(|name| (ENGINE_TAG, name.to_owned()));
        let tags = accuracies.into_iter().chain([deciding, annotator, engine]).flatten();
        pgn.tags.extend(tags.map(|(name, value)| (name.to_owned(), value)));
    }
}

fn add_review(notes: &mut Vec<Note>, mut remark: Remark, line: Vec<String>) {
    let is_judgement = |index: &usize| matches!(notes[*index], Note::Glyph(glyph) if MOVE_GLYPHS.contains(&glyph));
    remark.leaves_glyph = outermost(notes).iter().any(is_judgement);
    if !remark.leaves_glyph {
        notes.insert(own_glyphs(notes), Note::Glyph(remark.judgement.glyph()));
    }
    let place = own_glyphs(notes);
    match notes.get_mut(place) {
        Some(Note::Comment(comment)) => *comment = format!("{comment} {remark}"),
        _ => notes.insert(place, Note::Comment(remark.to_string())),
    }
    let is_shown = |first: &String| outermost(notes).iter().any(|&index| opens_with(&notes[index..], first));
    if line.first().is_some_and(|first| !is_shown(first)) {
        notes.push(Note::Open);
        notes.extend(line.into_iter().map(Note::Move));
        notes.extend([Note::Comment(LINE_MARK.to_owned()), Note::Close]);
    }
}

fn opens_with(notes: &[Note], first: &str) -> bool {
    let mut played = notes.iter().filter(|note| !matches!(note, Note::Comment(_)));
    notes[0] == Note::Open && matches!(played.nth(1), Some(Note::Move(name)) if name == first)
}

fn remove_review(notes: &mut Vec<Note>) {
    let (mut is_ours, mut glyph) = (vec![false; notes.len()], None);
    let outer = outermost(notes);
    for &index in &outer {
        if let Note::Comment(comment) = &mut notes[index]
            && let Some(remark) = remove_remark(comment)
        {
            is_ours[index] = comment.is_empty();
            glyph = (!remark.leaves_glyph).then(|| Note::Glyph(remark.judgement.glyph()));
        } else if let Some(length) = our_line(&notes[index..]) {
            is_ours[index..index + length].fill(true);
        }
    }
    if let Some(&index) = outer.iter().find(|&&index| Some(&notes[index]) == glyph.as_ref()) {
        is_ours[index] = true;
    }
    let mut is_ours = is_ours.into_iter();
    notes.retain(|_| is_ours.next() == Some(false));
}

/// The length of the variation that `notes` begin with, if it is as we wrote it.
fn our_line(notes: &[Note]) -> Option<usize> {
    let inside = notes.strip_prefix(&[Note::Open])?;
    let moves = inside.iter().take_while(|note| matches!(note, Note::Move(_))).count();
    matches!(&inside[moves..], [Note::Comment(text), Note::Close, ..] if text == LINE_MARK).then_some(moves + 3)
}

/// The indices of a move's own glyphs and comments, and of the starts of its own variations.
fn outermost(notes: &[Note]) -> Vec<usize> {
    let mut depth = 0_usize;
    let is_outermost = |&index: &usize| {
        let before = depth;
        depth = (depth + usize::from(notes[index] == Note::Open)).saturating_sub((notes[index] == Note::Close).into());
        before == 0
    };
    (0..notes.len()).filter(is_outermost).collect()
}
