//! Games of the engine against itself, turned into samples. A seed decides everything.

use std::sync::Arc;

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::samples::Sample;
use crate::eval::{MAN, expected_result};
use crate::game::{Game, Limits, Move, Rules, Score};
use crate::search::{Request, Searcher, Settings, Stopwatch, Verdict};
use crate::system::check_interrupt;
use crate::tables::Value;

const HASH_MEGABYTES: u32 = 1;
const RANDOM_OPENING_PLIES: std::ops::Range<u32> = 4..20;
/// Most random openings are lopsided, and a search of this many nodes is enough to tell the worst.
const GLANCE_NODES: u64 = 200;
/// With no even opening in this many tries, the last is played.
const MOST_OPENING_TRIES: u32 = 200;
/// One move in this many is random, to show the network positions that good play avoids and the search does not.
const MOVES_PER_SLIP: u32 = 40;
/// A game is called after this long without a capture; more of it would only repeat the same lesson.
const LONGEST_LULL: u32 = 30;
/// A game is also called after this many plies in a row with a score beyond `CLEAR_SCORE`.
const CLEAR_PLIES: usize = 4;
const CLEAR_SCORE: i32 = 3 * MAN;
/// How much of a position's outlook comes from the next one's, and not from its own score.
const TRUST_IN_LATER: f64 = 0.85;

struct Turn {
    sample: Sample,
    /// The best move was a step, so the evaluation is what the search would use here.
    is_calm: bool,
    /// The move played was not the best, so what follows says nothing of this position.
    slipped: bool,
}

pub(super) struct SelfPlay {
    rules: Rules,
    settings: Settings,
    nodes: u64,
    even: u32,
    searcher: Searcher,
    random: Xoshiro256PlusPlus,
}

impl SelfPlay {
    pub fn new(rules: Rules, settings: Settings, nodes: u64, even: u32, seed: u32) -> Result<Self> {
        let searcher = Searcher::new(HASH_MEGABYTES).context("no memory for a hash table")?;
        Ok(Self { rules, settings, nodes, even, searcher, random: Xoshiro256PlusPlus::seed_from_u64(seed.into()) })
    }

    fn random_move(&mut self, game: &Game) -> Option<Move> {
        game.position().move_list().choose(&mut self.random).copied()
    }

    fn search(&mut self, game: &Game, nodes: u64) -> Verdict {
        let request = Request {
            game: game.recent_part(),
            limits: Limits::default().nodes(nodes),
            only: Vec::new(),
            settings: self.settings.clone(),
        };
        self.searcher.search(&request, &Arc::default(), &Stopwatch::start(), &mut |_| {})
    }

    fn even_opening(&mut self) -> Game {
        let mut opening = Game::new(self.rules);
        for _ in 0..MOST_OPENING_TRIES {
            opening = Game::new(self.rules);
            for _ in 0..self.random.random_range(RANDOM_OPENING_PLIES) {
                self.random_move(&opening).into_iter().for_each(|played| opening.push(played));
            }
            let tests = [(GLANCE_NODES.min(self.nodes), 2 * self.even), (self.nodes, self.even)];
            if tests
                .into_iter()
                .all(|(nodes, most)| u32::from(score(&self.search(&opening, nodes)).unsigned_abs()) <= most)
            {
                break;
            }
        }
        opening
    }

    /// The samples of one more game.
    pub fn play_game(&mut self) -> Result<Vec<Sample>> {
        check_interrupt()?;
        let (mut game, mut turns) = (self.even_opening(), Vec::new());
        let tables = self.settings.tables.clone();
        let known = |game: &Game| tables.as_ref()?.value(game.position());
        while known(&game).is_none()
            && game.outcome().is_none()
            && game.position().quiet_plies() < LONGEST_LULL
            && !is_clear(&turns)
        {
            let verdict = self.search(&game, self.nodes);
            let best = verdict.best_move().context("a game that goes on has no move")?;
            let slip = self.random.random_ratio(1, MOVES_PER_SLIP).then(|| self.random_move(&game)).flatten();
            let sample =
                Sample { men: game.position().men(), score: score(&verdict), outlook: 0, result: 0, is_exact: false };
            turns.push(Turn { sample, is_calm: best.is_quiet(), slipped: slip.is_some_and(|slip| slip != best) });
            game.push(slip.unwrap_or(best));
        }
        Ok(label(&game, known(&game), turns))
    }
}

fn score(verdict: &Verdict) -> i16 {
    match verdict.best().score {
        Score::Centimen(score) => score as i16,
        Score::WinIn(_) => i16::MAX,
        Score::LossIn(_) => -i16::MAX,
    }
}

fn is_clear(turns: &[Turn]) -> bool {
    turns
        .last_chunk::<CLEAR_PLIES>()
        .is_some_and(|last| last.iter().all(|turn| i32::from(turn.sample.score).abs() > CLEAR_SCORE))
}

/// For the side to move at the end.
fn result(game: &Game, turns: &[Turn]) -> i32 {
    let end = game.position();
    match (game.outcome(), turns.last()) {
        (Some(outcome), _) => outcome.winner.map_or(0, |winner| if winner == end.turn() { 1 } else { -1 }),
        (None, Some(last)) if is_clear(turns) => -i32::from(last.sample.score.signum()),
        (None, _) => end.rules().stalled.value(end.men().lead()),
    }
}

/// Works back from the end of the game, turning the point of view at each ply.
fn label(game: &Game, known: Option<Value>, turns: Vec<Turn>) -> Vec<Sample> {
    let mut result = known.map_or_else(|| result(game, &turns), Value::sign);
    // A level game that was called would have gone on, so its last score is a better guess than a draw.
    let mut later = (result != 0 || known.is_some() || game.outcome().is_some()).then_some(f64::from(result));
    let mut samples = Vec::new();
    for Turn { sample, is_calm, slipped } in turns.into_iter().rev() {
        let own = expected_result(sample.score.into());
        let outlook = later.filter(|_| !slipped).map_or(own, |later| own + TRUST_IN_LATER * (-later - own));
        (later, result) = (Some(outlook), -result);
        if is_calm {
            samples.push(Sample { outlook: (outlook * 10_000.0) as i16, result: result as i8, ..sample });
        }
    }
    samples
}
