//! Searches a game for its review, and writes the review's rows.

use std::io::Write;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::Crew;
use super::input::PlaceInGame;
use super::row::{Analysis, Row};
use crate::game::{Game, Limits, Side};
use crate::record::GameResult;
use crate::review::{Finding, Judgement, Review, SECOND_LOOK_FACTOR, stages};
use crate::search::Verdict;

const BAR_LENGTH: u64 = 1_000_000;

/// A bar on stderr, if that is a terminal. Each of the two looks at a game fills half of it.
pub(crate) struct ReviewProgress(ProgressBar);

impl ReviewProgress {
    pub fn new(title: &str) -> Result<Self> {
        let style = ProgressStyle::with_template(&format!("{title} {{wide_bar}} {{percent:>3}}%"))?;
        Ok(Self(ProgressBar::new(BAR_LENGTH).with_style(style).with_finish(ProgressFinish::AndClear)))
    }
}

pub(crate) struct ReviewedGame {
    pub review: Review,
    game: Game,
    /// The last search of each position.
    verdicts: Vec<Verdict>,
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
        let (tables, stages) = (self.prepare(game.start().rules())?, stages(game));
        let mut search = |plies: &[usize], nodes: u64| {
            self.map(plies, |engine, &ply| {
                engine.new_game();
                let verdict = engine.search(&stages[ply], Limits::default().nodes(nodes))?;
                progress.0.inc(BAR_LENGTH / 2 / plies.len() as u64);
                Ok(verdict)
            })
        };
        let judge = |verdicts: &[Verdict]| {
            let find = |verdict: &Verdict| Finding { score: verdict.best().score, line: verdict.best().line.clone() };
            Review::of(game, result, &verdicts.iter().map(find).collect::<Vec<_>>(), tables.as_deref(), sides)
        };
        let mut verdicts = search(&Vec::from_iter(0..stages.len()), nodes)?;
        let doubtful = judge(&verdicts).doubtful_positions();
        for (&ply, verdict) in doubtful.iter().zip(search(&doubtful, nodes.saturating_mul(SECOND_LOOK_FACTOR))?) {
            verdicts[ply] = verdict;
        }
        Ok(ReviewedGame { review: judge(&verdicts), game: game.clone(), verdicts })
    }
}

impl ReviewedGame {
    /// `line` is where the game begins in its file.
    pub fn write_rows(&self, line: u64, game_number: u64, out: &mut impl Write) -> Result<()> {
        let accuracies = [Side::White, Side::Black].map(|side| self.review.accuracy(side));
        for (ply, (stage, verdict)) in stages(&self.game).iter().zip(&self.verdicts).enumerate() {
            let played = self.game.moves().get(ply).map(|&played| stage.position().write_move(played));
            let (place, reviewed) = (Some(PlaceInGame { game_number, ply, played }), self.review.moves.get(ply));
            let row = ReviewRow {
                row: Row::new(line, &place, Analysis::of(stage, verdict, false)),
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
        Ok(writeln!(out, "{}", serde_json::to_string(&Row::new(line, &None, Analysis::Refused { error }))?)?)
    }
}
