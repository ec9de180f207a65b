//! The words after `go`.

use std::time::Duration;

use nom::Parser;
use nom::combinator::verify;
use nom::multi::many1;
use strum::{IntoStaticStr, VariantArray};

use super::tokens::{integer, word};
use super::{CommandError, Dialect};
use crate::game::Side;
use crate::option::Word;
use crate::search::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum GoWord {
    Depth,
    Nodes,
    MoveTime,
    WTime,
    BTime,
    WInc,
    BInc,
    P1Time,
    P2Time,
    P1Inc,
    P2Inc,
    MovesToGo,
    Mate,
    SearchMoves,
    Ponder,
    Infinite,
    Perft,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Go {
    pub limits: Limits,
    /// Empty for all moves.
    pub search_moves: Vec<String>,
    /// Count moves to this depth instead of searching.
    pub perft: Option<u32>,
    pub unknown_words: Vec<String>,
}

/// The number that follows `after`; below zero it reads as zero.
fn amount(after: GoWord, rest: &mut &str) -> Result<u64, CommandError> {
    let found = word(rest).ok().and_then(|(beyond, text)| Some((beyond, integer(text)?)));
    let found = found.filter(|&(_, number)| after != GoWord::Perft || number >= 0);
    let (beyond, number) = found.ok_or_else(|| CommandError::expected(after.word(), "a whole number", rest))?;
    *rest = beyond;
    Ok(u64::try_from(number).unwrap_or(0))
}

fn count(after: GoWord, rest: &mut &str) -> Result<u32, CommandError> {
    amount(after, rest).map(|number| u32::try_from(number).unwrap_or(u32::MAX))
}

fn time(after: GoWord, rest: &mut &str) -> Result<Duration, CommandError> {
    amount(after, rest).map(Duration::from_millis)
}

fn moves(rest: &mut &str) -> Result<Vec<String>, CommandError> {
    let move_text = verify(word, |text: &str| GoWord::from_word(text).is_none()).map(str::to_owned);
    let (beyond, moves) =
        many1(move_text).parse(rest).map_err(|_| CommandError::expected("searchmoves", "a move", rest))?;
    *rest = beyond;
    Ok(moves)
}

impl Go {
    pub fn parse(mut rest: &str, dialect: Dialect) -> Result<Self, CommandError> {
        const WHITE: usize = Side::White as usize;
        const BLACK: usize = Side::Black as usize;
        let mut go = Self::default();
        while let Ok((beyond, text)) = word(rest) {
            rest = beyond;
            let Some(name) = GoWord::from_word(text) else {
                go.unknown_words.push(text.to_owned());
                continue;
            };
            let (limits, rest) = (&mut go.limits, &mut rest);
            match name {
                GoWord::Depth => limits.depth = Some(count(name, rest)?),
                GoWord::Nodes => limits.nodes = Some(amount(name, rest)?),
                GoWord::MoveTime => limits.move_time = Some(time(name, rest)?),
                GoWord::WTime | GoWord::P1Time => limits.clocks[WHITE].remaining = Some(time(name, rest)?),
                GoWord::BTime | GoWord::P2Time => limits.clocks[BLACK].remaining = Some(time(name, rest)?),
                GoWord::WInc | GoWord::P1Inc => limits.clocks[WHITE].increment = time(name, rest)?,
                GoWord::BInc | GoWord::P2Inc => limits.clocks[BLACK].increment = time(name, rest)?,
                GoWord::MovesToGo => limits.moves_to_go = Some(count(name, rest)?).filter(|&moves| moves > 0),
                // The winner's last move may be followed by the loser's, when that one stalls the game.
                GoWord::Mate if dialect == Dialect::Uci => {
                    limits.win_within = Some(count(name, rest)?.saturating_mul(2))
                }
                GoWord::Mate => limits.win_within = Some(count(name, rest)?),
                GoWord::SearchMoves => go.search_moves.extend(moves(rest)?),
                GoWord::Ponder => limits.ponder = true,
                GoWord::Infinite => limits.infinite = true,
                GoWord::Perft => go.perft = Some(count(name, rest)?),
            }
        }
        Ok(go)
    }
}
