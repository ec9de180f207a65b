//! Searches a game for its review, and writes the review's rows.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::files::Origin;
use super::findings::{Findings, FoundLine};
use super::judges::Judges;
use super::other_engine::OtherEngine;
use super::row::{Analysis, PlaceInGame, Row, Subject, json_line};
use crate::engine::Pool;
use crate::game::{Game, Score, Side};
use crate::record::{GameResult, PgnGame};
use crate::review::{Finding, Judgement, Review, SECOND_LOOK_FACTOR, Stages};
use crate::search::Limits;
use crate::system::check_interrupt;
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
    pub pool: Pool<OtherEngine>,
    /// In place of the nodes, which not every engine counts.
    pub move_time: Option<Duration>,
}

impl Judges {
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
        ReviewedGame::of(game, result, sides, tables.as_deref(), |stages, plies, factor| {
            let limits = Limits::default().nodes(nodes.saturating_mul(factor));
            self.pool.map(plies, |engine, &ply| {
                let verdict = engine.analyse(&stages.at(ply), &limits, check_interrupt)?;
                progress.advance(plies.len());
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
        ReviewedGame::of(&pgn.game, pgn.result, sides, tables.as_deref(), |stages, plies, factor| {
            let by_time = judges.move_time.map(|time| Limits::default().move_time(time.saturating_mul(factor as u32)));
            let limits = by_time.unwrap_or(Limits::default().nodes(nodes.saturating_mul(factor)));
            judges.pool.map(plies, |engine, &ply| {
                let stage = &stages.at(ply);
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
                progress.advance(plies.len());
                Ok(found)
            })
        })
    }
}

impl OtherJudges {
    pub fn take_warnings(&mut self) -> BTreeSet<String> {
        self.pool.engines().flat_map(|engine| std::iter::from_fn(|| engine.take_warning())).collect()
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
    /// `search` is given the plies of positions, and by how much to multiply the length of their searches.
    fn of(
        game: &Game,
        result: Option<GameResult>,
        sides: &[Side],
        tables: Option<&Tables>,
        mut search: impl FnMut(&Stages, &[usize], u64) -> Result<Vec<Findings>>,
    ) -> Result<Self> {
        let judge = |found: &[Findings]| Review::of(game, result, &for_review(found), tables, sides);
        let stages = Stages::of(game);
        let mut found = search(&stages, &Vec::from_iter(0..stages.positions.len()), 1)?;
        let doubtful = judge(&found).doubtful_positions();
        for (&ply, better) in doubtful.iter().zip(search(&stages, &doubtful, SECOND_LOOK_FACTOR)?) {
            found[ply] = better;
        }
        Ok(Self { review: judge(&found), found })
    }

    /// `subjects` are those of the same game.
    pub fn rows(&self, game: &Game, subjects: impl Iterator<Item = Subject>) -> Result<String> {
        let (accuracies, mut rows) = ([Side::White, Side::Black].map(|side| self.review.accuracy(side)), String::new());
        for (ply, ((stage, found), subject)) in Stages::of(game).iter().zip(&self.found).zip(subjects).enumerate() {
            let reviewed = self.review.moves.get(ply);
            let row = ReviewRow {
                row: Row { subject: &subject, analysis: Some(Analysis::of(&stage, found, false)) },
                judgement: reviewed.and_then(|reviewed| reviewed.judgement()),
                chances_lost: reviewed.and_then(|reviewed| reviewed.chances_lost).map(|points| points as u32),
                exact: reviewed.is_some_and(|reviewed| reviewed.is_exact()),
                deciding: self.review.deciding == Some(ply),
                accuracy: accuracies[stage.position().turn() as usize],
            };
            rows += &json_line(&row)?;
        }
        Ok(rows)
    }
}

impl Subject {
    /// One for each position of the main line.
    pub fn of_each(pgn: &PgnGame, origin: &Origin, game_number: u64) -> impl Iterator<Item = Self> {
        let (start, Stages { positions, moves }) = (PlaceInGame::start_of(pgn, game_number), Stages::of(&pgn.game));
        positions.into_iter().enumerate().map(move |(ply, position)| {
            Self::of(origin.clone(), Some(start.at(0, ply, &position, moves.get(ply).copied())), &position)
        })
    }
}
