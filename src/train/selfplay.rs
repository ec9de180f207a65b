//! Games of the engine against itself, turned into samples. A seed decides everything.

use std::sync::Arc;

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::samples::{Outlook, Sample, as_seen};
use crate::eval::{MAN, expected_result};
use crate::game::{Game, Men, Move, Points, Position, Rules, Score};
use crate::search::{Limits, Request, Searcher, Settings, Stopwatch, Verdict};
use crate::system::check_interrupt;
use crate::tables::Value;

const HASH_MEGABYTES: u32 = 1;
/// Shorter openings that are even are so few that whole games would come again.
const RANDOM_OPENING_PLIES: std::ops::Range<u32> = 8..18;
/// Most random openings are lopsided, and a search of this many nodes is enough to tell the worst.
const FIRST_SCREEN_NODES: u64 = 100;
/// With no even opening in this many tries, the last is played.
const MOST_OPENING_TRIES: u32 = 200;
/// One move in this many is random, to show the network positions that good play avoids and the search does not.
const MOVES_PER_RANDOM_MOVE: u32 = 40;
/// A game is adjudicated after this long without a capture; more of it would only repeat the same example.
const MOST_QUIET_PLIES: u32 = 30;
/// A game is also adjudicated after this many plies in a row with a score beyond `CLEAR_SCORE`.
const CLEAR_PLIES: usize = 4;
const CLEAR_SCORE: i32 = 3 * MAN;
/// A branch is searched to this fraction of the game's nodes, and ends after so many plies or at a score beyond this.
const BRANCH_NODES_DIVISOR: u64 = 12;
const BRANCH_PLIES: u32 = 4;
const BRANCH_SCORE: i32 = 5 * MAN / 2;
/// How much of a position's outlook comes from the next one's, and not from its own score, as in TD(λ).
const LAMBDA: f64 = 0.85;

struct Turn {
    sample: Sample,
    is_quiet: bool,
    /// The move played was not the best, so what follows says nothing of this position.
    was_random: bool,
}

/// How games are begun and searched.
#[derive(Clone)]
pub(crate) struct SelfPlaySettings {
    pub search: Settings,
    pub nodes: u64,
    /// Games begin where the search scores no further from zero than this.
    pub even: u32,
    /// The most men that each side may lose before a game begins.
    pub thin: u32,
    /// How many short lines of poor moves leave the game at each position.
    pub branches: u32,
}

pub(super) struct SelfPlay {
    rules: Rules,
    settings: SelfPlaySettings,
    searcher: Searcher,
    random: Xoshiro256PlusPlus,
}

impl SelfPlay {
    pub fn new(rules: Rules, settings: SelfPlaySettings, seed: u32) -> Result<Self> {
        let searcher = Searcher::new(HASH_MEGABYTES).context("no memory for a hash table")?;
        Ok(Self { rules, settings, searcher, random: Xoshiro256PlusPlus::seed_from_u64(seed.into()) })
    }

    fn random_move(&mut self, game: &Game) -> Option<Move> {
        game.position().move_list().choose(&mut self.random).copied()
    }

    fn search(&mut self, game: &Game, nodes: u64) -> Verdict {
        let request = Request {
            game: game.recent_part(),
            limits: Limits::default().nodes(nodes),
            only: Vec::new(),
            settings: self.settings.search.clone(),
        };
        self.searcher.search(&request, &Arc::default(), &Stopwatch::start(), &mut |_| {})
    }

    fn random_opening(&mut self, men_removed: u32, plies: u32) -> Game {
        let start = Position::start(self.rules);
        let mut thinned =
            |men: Points| men.sorted().sample(&mut self.random, (men.len() - men_removed) as usize).copied().collect();
        let men = Men { mover: thinned(start.men().mover), opponent: thinned(start.men().opponent) };
        let mut opening = Game::from_position(Position::from_men(self.rules, men, start.turn()));
        for _ in 0..plies {
            self.random_move(&opening).into_iter().for_each(|played| opening.push(played));
        }
        opening
    }

    /// The length is chosen first, or the shortest openings would pass the test most often.
    fn even_opening(&mut self) -> Game {
        let SelfPlaySettings { nodes, even, thin, .. } = self.settings;
        let (men_removed, plies) = (self.random.random_range(0..=thin), self.random.random_range(RANDOM_OPENING_PLIES));
        let mut opening = Game::new(self.rules);
        for _ in 0..MOST_OPENING_TRIES {
            opening = self.random_opening(men_removed, plies);
            let tests = [(FIRST_SCREEN_NODES.min(nodes), 2 * even), (nodes, even)];
            if tests
                .into_iter()
                .all(|(nodes, most)| u32::from(score(&self.search(&opening, nodes)).unsigned_abs()) <= most)
            {
                break;
            }
        }
        opening
    }

    /// Searches a position, and returns its best move and its sample, whose outlook is its own score.
    fn study(&mut self, game: &Game, nodes: u64) -> Result<(Move, Sample)> {
        let verdict = self.search(game, nodes);
        let best = verdict.best_move().context("a game that goes on has no move")?;
        let (men, extras) = as_seen(game.position());
        let score = score(&verdict);
        let outlook = Outlook::new(expected_result(score.into()));
        Ok((best, Sample { men, extras, score, outlook, result: 0, is_exact: false }))
    }

    /// Most of what a search evaluates lies after a poor move and its answer, and no good game goes there.
    fn branch(&mut self, game: &Game, samples: &mut Vec<Sample>) -> Result<()> {
        let (mut line, mut answer) = (game.recent_part(), None);
        for ply in 0..BRANCH_PLIES {
            let chosen = answer.filter(|_| self.random.random_ratio(3, 4)).or_else(|| self.random_move(&line));
            chosen.into_iter().for_each(|played| line.push(played));
            if line.outcome().is_some() {
                break;
            }
            let (best, sample) = self.study(&line, self.settings.nodes.div_ceil(BRANCH_NODES_DIVISOR))?;
            let is_quiet = is_quiet(&line, best);
            samples.extend(is_quiet.then_some(sample));
            if i32::from(sample.score).abs() > BRANCH_SCORE {
                break;
            }
            answer = (ply % 2 == 0 || !is_quiet).then_some(best);
        }
        Ok(())
    }

    /// The samples of one more game, and then those of its branches.
    pub fn play_game(&mut self) -> Result<Vec<Sample>> {
        check_interrupt()?;
        let (mut game, mut turns, mut aside) = (self.even_opening(), Vec::new(), Vec::new());
        let tables = self.settings.search.tables.clone();
        let known = |game: &Game| tables.as_ref()?.value(game.position());
        while known(&game).is_none()
            && game.outcome().is_none()
            && game.position().quiet_plies() < MOST_QUIET_PLIES
            && !is_clear(&turns)
        {
            let (best, sample) = self.study(&game, self.settings.nodes)?;
            let random = self.random.random_ratio(1, MOVES_PER_RANDOM_MOVE).then(|| self.random_move(&game)).flatten();
            turns.push(Turn {
                sample,
                is_quiet: is_quiet(&game, best),
                was_random: random.is_some_and(|random| random != best),
            });
            if i32::from(sample.score).abs() <= BRANCH_SCORE {
                (0..self.settings.branches).try_for_each(|_| self.branch(&game, &mut aside))?;
            }
            game.push(random.unwrap_or(best));
        }
        Ok([label(&game, known(&game), turns), aside].concat())
    }
}

/// Whether the evaluation is what the search would use here: the best move is a step, and no capture or huff is due.
fn is_quiet(game: &Game, best: Move) -> bool {
    let has_marks = |position: &Position| !position.marks().huffable.is_empty();
    best.is_quiet() && !has_marks(game.position()) && !has_marks(&game.position().after(best))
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
    // A level game that was adjudicated would have gone on, so its last score is a better guess than a draw.
    let mut later = (result != 0 || known.is_some() || game.outcome().is_some()).then_some(f64::from(result));
    let mut samples = Vec::new();
    for Turn { sample, is_quiet, was_random } in turns.into_iter().rev() {
        let own = expected_result(sample.score.into());
        let outlook = later.filter(|_| !was_random).map_or(own, |later| own + LAMBDA * (-later - own));
        (later, result) = (Some(outlook), -result);
        if is_quiet {
            samples.push(Sample { outlook: Outlook::new(outlook), result: result as i8, ..sample });
        }
    }
    samples
}
