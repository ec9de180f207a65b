//! Turns a book back into games.

use std::collections::{HashSet, VecDeque};

use crate::book::{Book, Entry, Folded, Key, Mark};
use crate::game::{Game, Move, Position, Score};
use crate::record::{Note, PgnGame, RecordedScore};

/// What is still to be written, since a line may be too long for recursion.
enum Step {
    /// The moves of a position at this ply.
    Choice(Position, usize),
    Variation(Position, Move, Entry, usize),
    Close,
}

/// One game whose main line has the best moves. A line ends where it meets a position in `met`, which it adds to.
pub(crate) fn as_study(book: &Book, start: &Position, plies: usize, met: &mut HashSet<Key>) -> PgnGame {
    let mut pgn = PgnGame::new(vec![("Event".into(), "Book".into())], Game::from_position(*start), None);
    let (mut steps, mut depth) = (Vec::new(), 0);
    let mut follow = |position: Position, ply: usize| {
        (ply < plies && met.insert(Folded::new(&position).key)).then_some(Step::Choice(position, ply))
    };
    steps.extend(follow(*start, 0));
    while let Some(step) = steps.pop() {
        let mut notes = Vec::new();
        match step {
            Step::Choice(position, ply) => {
                let moves = book.moves(&position);
                let Some((best, others)) = moves.split_first() else { continue };
                if depth == 0 {
                    pgn.game.push(best.played);
                    pgn.notes.push(Vec::new());
                }
                // The main line's move is no note.
                notes.extend(move_notes(&position, best.played, &best.entry).skip(usize::from(depth == 0)));
                steps.extend(follow(position.after(best.played), ply + 1));
                steps.extend(others.iter().rev().map(|one| Step::Variation(position, one.played, one.entry, ply)));
            }
            Step::Variation(position, played, entry, ply) => {
                depth += 1;
                notes.extend([Note::Open].into_iter().chain(move_notes(&position, played, &entry)));
                steps.extend([Step::Close].into_iter().chain(follow(position.after(played), ply + 1)));
            }
            Step::Close => {
                depth -= 1;
                notes.push(Note::Close);
            }
        }
        pgn.notes.last_mut().into_iter().for_each(|last| last.append(&mut notes));
    }
    pgn
}

fn move_notes(position: &Position, played: Move, entry: &Entry) -> impl Iterator<Item = Note> + use<> {
    let comment = Some(comment(entry)).filter(|text| !text.is_empty()).map(Note::Comment);
    [Some(Note::Move(position.write_move(played))), glyph(entry), comment].into_iter().flatten()
}

fn glyph(entry: &Entry) -> Option<Note> {
    match entry.mark {
        Mark::Good | Mark::Proved => Some(Note::Glyph(1)),
        Mark::Bad => Some(Note::Glyph(2)),
        _ => None,
    }
}

/// As in `+0.25/12 +5 =3 -4`.
fn comment(Entry { analysis, results, .. }: &Entry) -> String {
    let score = analysis.map(|found| format!("{}/{}", RecordedScore(Score::Centimen(found.score.into())), found.depth));
    let is_finished = [results.wins, results.draws, results.losses] != [0; 3];
    let results = is_finished.then(|| format!("+{} ={} -{}", results.wins, results.draws, results.losses));
    Vec::from_iter(score.into_iter().chain(results)).join(" ")
}

/// A line to each position in which the book ends or which is `plies` away, but for bad moves and finished games.
pub(crate) fn openings(book: &Book, start: &Game, plies: usize) -> impl Iterator<Item = Game> {
    let (mut waiting, mut met) = (VecDeque::from([start.clone()]), HashSet::from([Folded::new(start.position()).key]));
    let last_ply = start.moves().len().saturating_add(plies);
    std::iter::from_fn(move || {
        while let Some(game) = waiting.pop_front() {
            let mut moves = book.moves(game.position());
            moves.retain(|one| one.entry.mark != Mark::Bad && game.moves().len() < last_ply);
            if moves.is_empty() && game.outcome().is_none() {
                return Some(game);
            }
            for one in moves.iter().filter(|one| met.insert(Folded::new(&game.position().after(one.played)).key)) {
                waiting.push_back_mut(game.clone()).push(one.played);
            }
        }
        None
    })
}
