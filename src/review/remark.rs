//! A review in words: the sentences on each fault, which are also read back, and the totals of each side.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alphanumeric1, char, digit1};
use nom::combinator::{opt, recognize};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};
use strum::VariantArray;

use super::judge::{Judgement, Review, ReviewedMove};
use crate::game::Side;

const LONGEST_BETTER_LINE: usize = 8;
const CHANCES_FALL: &str = "the winning chances fall from ";
const BECOMES: &str = " becomes a ";
const WAS_BETTER: &str = " was better.";
const DECIDED: &str = " This move decided the game.";
const LEAVES_GLYPH: &str = " The annotator's glyph stands.";

pub(super) struct Remark {
    pub judgement: Judgement,
    fall: String,
    better: Option<String>,
    is_deciding: bool,
    /// Whether the user had judged the move, so that its glyph is not ours.
    pub leaves_glyph: bool,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}.", self.judgement, self.fall)?;
        self.better.iter().try_for_each(|better| write!(f, " {better}{WAS_BETTER}"))?;
        f.write_str(if self.is_deciding { DECIDED } else { "" })?;
        f.write_str(if self.leaves_glyph { LEAVES_GLYPH } else { "" })
    }
}

/// What follows the judgement and its colon.
fn remark(judgement: Judgement, input: &str) -> IResult<&str, Remark> {
    let value = || alt((tag("win"), tag("draw"), tag("loss")));
    let estimated = recognize((tag(CHANCES_FALL), digit1, tag("% to "), digit1, char('%')));
    let fall = terminated(alt((estimated, recognize((tag("a "), value(), tag(BECOMES), value())))), char('.'));
    let better = delimited(char(' '), alphanumeric1, tag(WAS_BETTER));
    let (rest, (fall, better, decided, leaves)) =
        (fall, opt(better), opt(tag(DECIDED)), opt(tag(LEAVES_GLYPH))).parse(input)?;
    let (fall, better) = (fall.to_owned(), better.map(str::to_owned));
    Ok((rest, Remark { judgement, fall, better, is_deciding: decided.is_some(), leaves_glyph: leaves.is_some() }))
}

/// Takes an earlier review's sentences out of a comment.
pub(super) fn remove_remark(comment: &mut String) -> Option<Remark> {
    let (others, found) = Judgement::VARIANTS.iter().find_map(|&judgement| {
        let opening = format!("{judgement}: ");
        comment.rmatch_indices(&opening).find_map(|(start, _)| {
            let (after, found) = remark(judgement, &comment[start + opening.len()..]).ok()?;
            Some(([comment[..start].trim_end(), after].concat(), found))
        })
    })?;
    others.trim_start().clone_into(comment);
    Some(found)
}

impl ReviewedMove {
    /// As in `12... c3c4`.
    pub(super) fn numbered(&self) -> String {
        let dots = if self.position.turn() == Side::White { "." } else { "..." };
        format!("{}{dots} {}", self.position.move_number(), self.position.write_move(self.played))
    }

    pub(super) fn better_line(&self) -> Vec<String> {
        self.position.write_line(&self.better[..self.better.len().min(LONGEST_BETTER_LINE)])
    }
}

impl Review {
    /// `None` for a move that is no fault.
    pub(super) fn remark(&self, ply: usize) -> Option<Remark> {
        let reviewed @ ReviewedMove { before, after, .. } = &self.moves[ply];
        let judgement = reviewed.judgement()?;
        let fall = match before.exact.zip(after.exact) {
            Some((before, after)) => format!("a {before}{BECOMES}{after}"),
            None => format!("{CHANCES_FALL}{:.0}% to {:.0}%", before.percent, after.percent),
        };
        let better = reviewed.better_line().into_iter().next();
        Some(Remark { judgement, fall, better, is_deciding: self.deciding == Some(ply), leaves_glyph: false })
    }

    /// A line for each fault.
    #[cfg(feature = "cli")]
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.moves.iter().enumerate().filter_map(|(ply, reviewed)| {
            let line = reviewed.better_line().join(" ");
            let sequel = if reviewed.better.len() > 1 { format!(" ({line})") } else { String::new() };
            Some(format!("{}  {}{sequel}", reviewed.numbered(), self.remark(ply)?))
        })
    }

    /// A line for each side that has an accuracy.
    #[cfg(feature = "cli")]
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
