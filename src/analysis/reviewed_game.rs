//! Searches a game for its review, and writes the review's rows.

use std::collections::BTreeSet;
use std::io::Write;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::crew::share_out;
use super::findings::{Findings, FoundLine};
use super::input::PlaceInGame;
use super::row::{Analysis, Row};
use super::{Crew, OtherEngine};
use crate::game::{Game, Score, Side};
use crate::record::{GameResult, PgnGame};
use crate::review::{Finding, Judgement, Review, SECOND_LOOK_FACTOR, Stages};
use crate::search::Limits;
use crate::tables::Tables;

const BAR_LENGTH: u64 = 1_000_000;
/// A larger score of ours is a proof, but another engine's is only its opinion.
const LARGEST_ESTIMATE: i32 = 10_000;

/// A bar on stderr, if that is a terminal. Each of the two looks at a game fills half of it.
pub(crate) struct ReviewProgress(ProgressBar);

impl ReviewProgress {
    pub fn new(title: &str) -> Result<Self> {
        let style = ProgressStyle::with_template(&format!("{title} {{wide_bar}} {{percent:>3}}%"))?;
        Ok(Self(ProgressBar::new(BAR_LENGTH).with_style(style).with_finish(ProgressFinish::AndClear)))
    }

    /// By one of the `positions` of a look.
    fn advance(&self, positions: usize) {
        self.0.inc(BAR_LENGTH / 2 / positions as u64);
    }
}

pub(crate) struct ReviewedGame {
    pub review: Review,
    /// The last search of each position.
    found: Vec<Findings>,
}

/// A row of `analyse`, and what the review says of the move played next.
#[derive(Serialize)]
struct ReviewRow<'a> {
    #[serde(flatten)]
    row: Row<'a>,
    judgement: Option<Judgement>,
    chances_lost: Option<u32>,
    exact: bool,
    deciding: bool,
    /// That of the side to move, over the whole game.
    accuracy: Option<u32>,
}

/// Other engines that search for a review in place of ours.
pub(crate) struct OtherJudges {
    pub engines: Vec<OtherEngine>,
    /// In place of the nodes, which not every engine counts.
    pub move_time: Option<Duration>,
}

impl Crew {
    /// Judges the moves of `sides`.
    pub fn review(
        &mut self,
        game: &Game,
        result: Option<GameResult>,
        sides: &[Side],
        nodes: u64,
        progress: ReviewProgress,
    ) -> Result<ReviewedGame> {
        let tables = self.prepare(game.start().rules())?;
        ReviewedGame::of(game, result, sides, tables.as_deref(), |stages, factor| {
            self.map(stages, |engine, stage| {
                engine.new_game();
                let verdict = engine.search(stage, Limits::default().nodes(nodes.saturating_mul(factor)))?;
                progress.advance(stages.len());
                Ok(verdict.into())
            })
        })
    }

    /// The same, with our tables and other engines' searches.
    pub fn review_by(
        &mut self,
        judges: &mut OtherJudges,
        pgn: &PgnGame,
        sides: &[Side],
        nodes: u64,
        progress: ReviewProgress,
    ) -> Result<ReviewedGame> {
        let tables = self.prepare(pgn.game.start().rules())?;
        ReviewedGame::of(&pgn.game, pgn.result, sides, tables.as_deref(), |stages, factor| {
            let by_time = judges.move_time.map(|time| Limits::default().move_time(time.saturating_mul(factor as u32)));
            let limits = by_time.unwrap_or(Limits::default().nodes(nodes.saturating_mul(factor)));
            share_out(&mut judges.engines, stages, |engine, stage| {
                let position = stage.position();
                let mut found =
                    engine.search(stage, &limits).map_err(|error| error.context(format!("at {position}")))?;
                match &mut found.best.score {
                    Some(Score::Centimen(estimate)) => {
                        *estimate = (*estimate).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
                    }
                    None if position.move_list().len() > 1 => {
                        bail!(engine.blame("gives no score, which a review needs"))
                    }
                    _ => {}
                }
                progress.advance(stages.len());
                Ok(found)
            })
        })
    }
}

impl OtherJudges {
    pub fn take_warnings(&mut self) -> BTreeSet<String> {
        self.engines.iter_mut().flat_map(|engine| std::iter::from_fn(|| engine.take_warning())).collect()
    }
}

/// Many engines play a forced move without a search. It is worth what it leads to.
fn for_review(found: &[Findings]) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for FoundLine { moves, score, .. } in found.iter().rev().map(|found| &found.best) {
        let by_next = match findings.last().map_or(Score::Centimen(0), |next| next.score) {
            Score::Centimen(estimate) => Score::Centimen(estimate.saturating_neg()),
            Score::WinIn(plies) => Score::LossIn(plies.saturating_add(1)),
            Score::LossIn(plies) => Score::WinIn(plies.saturating_add(1)),
        };
        findings.push(Finding { score: score.unwrap_or(by_next), line: moves.clone() });
    }
    findings.reverse();
    findings
}

impl ReviewedGame {
    /// `search` is given positions, and by how much to multiply the length of their searches.
    fn of(
        game: &Game,
        result: Option<GameResult>,
        sides: &[Side],
        tables: Option<&Tables>,
        mut search: impl FnMut(&[Game], u64) -> Result<Vec<Findings>>,
    ) -> Result<Self> {
        let (stages, judge) = (Vec::from_iter(Stages::of(game).iter()), |found: &[Findings]| {
            Review::of(game, result, &for_review(found), tables, sides)
        });
        let mut found = search(&stages, 1)?;
        let doubtful = judge(&found).doubtful_positions();
        let again = Vec::from_iter(doubtful.iter().map(|&ply| stages[ply].clone()));
        for (&ply, better) in doubtful.iter().zip(search(&again, SECOND_LOOK_FACTOR)?) {
            found[ply] = better;
        }
        Ok(Self { review: judge(&found), found })
    }

    /// `line` is where the game begins in its file.
    pub fn write_rows(&self, pgn: &PgnGame, line: u64, game_number: u64, out: &mut impl Write) -> Result<()> {
        let accuracies = [Side::White, Side::Black].map(|side| self.review.accuracy(side));
        for (ply, (stage, found)) in Stages::of(&pgn.game).iter().zip(&self.found).enumerate() {
            let (place, reviewed) =
                (Some(PlaceInGame::of(pgn, game_number, ply, stage.position())), self.review.moves.get(ply));
            let row = ReviewRow {
                row: Row::new(line, &place, Analysis::of(&stage, found, false)),
                judgement: reviewed.and_then(|reviewed| reviewed.judgement()),
                chances_lost: reviewed.and_then(|reviewed| reviewed.chances_lost).map(|points| points as u32),
                exact: reviewed.is_some_and(|reviewed| reviewed.is_exact()),
                deciding: self.review.deciding == Some(ply),
                accuracy: accuracies[stage.position().turn() as usize],
            };
            writeln!(out, "{}", serde_json::to_string(&row)?)?;
        }
        Ok(())
    }

    /// The row of a game that could not be read.
    pub fn write_error_row(line: u64, error: &str, out: &mut impl Write) -> Result<()> {
        Ok(writeln!(
            out,
            "{}",
            serde_json::to_string(&Row::new(line, &None, Analysis::Refused { error: error.to_owned() }))?
        )?)
    }
}
