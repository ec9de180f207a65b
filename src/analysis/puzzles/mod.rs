//! Finds positions where one move wins and no other does. `docs/analysis.md` is the manual.

mod level;
mod self_play;
mod solver;

use std::collections::HashSet;

use anyhow::Result;
use serde::Serialize;

use self::level::weakest_level;
use self::solver::Solver;
use super::judges::{Judges, objective_engine};
use crate::engine::EngineState;
use crate::game::{Game, Position, Rules, Symmetry, Variant};
use crate::record::{RuleValues, Version};
use crate::review::Stages;

/// So that the puzzles of self-play differ in more than a move or two.
const MOST_FROM_A_PLAYED_GAME: usize = 2;

#[derive(Serialize)]
pub(crate) struct Puzzle {
    version: Version<1>,
    game: Variant,
    rules: RuleValues,
    fen: String,
    /// The solver's moves and the defence, ending with a move of the solver.
    solution: Vec<String>,
    /// The other moves that win in place of the last one.
    alternatives: Vec<String>,
    level: i32,
    #[serde(skip)]
    position: Position,
}

/// Where a game to look through comes from.
pub(crate) enum Source {
    SelfPlay { rules: Rules, seed: u64 },
    Given(Box<Game>),
}

pub(crate) struct PuzzleFinder {
    pub judges: Judges,
    nodes: u64,
    /// The puzzles so far, each as the least of its mirror images.
    seen: HashSet<(Variant, u64, u64)>,
}

impl PuzzleFinder {
    pub fn new(judges: Judges, nodes: u64) -> Self {
        Self { judges, nodes, seen: HashSet::new() }
    }

    /// How many games keep every engine busy.
    pub fn batch_size(&mut self) -> usize {
        2 * self.judges.pool.engines().len()
    }

    /// The new puzzles in each of these games.
    pub fn find(&mut self, sources: &[Source]) -> Result<Vec<Vec<Puzzle>>> {
        let (mut found, nodes) = (Vec::new(), self.nodes);
        for alike in sources.chunk_by(|one, next| one.rules() == next.rules()) {
            self.judges.prepare(alike[0].rules())?;
            found.extend(self.judges.pool.map(alike, |engine, source| source.puzzles(engine, nodes))?);
        }
        found.iter_mut().for_each(|puzzles| puzzles.retain(|puzzle| self.seen.insert(likeness(&puzzle.position))));
        Ok(found)
    }
}

impl Source {
    fn rules(&self) -> &Rules {
        match self {
            Self::SelfPlay { rules, .. } => rules,
            Self::Given(game) => game.start().rules(),
        }
    }

    fn puzzles(&self, engine: &mut EngineState, nodes: u64) -> Result<Vec<Puzzle>> {
        let mut weakened = objective_engine()?;
        let (game, most) = match self {
            &Self::SelfPlay { rules, seed } => (&self_play::play(&mut weakened, rules, seed)?, MOST_FROM_A_PLAYED_GAME),
            Self::Given(game) => (&**game, usize::MAX),
        };
        let (mut solver, mut puzzles) = (Solver { engine, nodes }, Vec::new());
        let mut positions = Stages::of(game).positions.into_iter();
        while puzzles.len() < most
            && let Some(position) = positions.next()
        {
            let Some(solution) = solver.solve(position)? else { continue };
            // The rest of the same combination is no new puzzle.
            positions.by_ref().take(solution.moves.len()).for_each(drop);
            let last = solution.moves[..solution.moves.len() - 1].iter().fold(position, |at, &played| at.after(played));
            puzzles.push(Puzzle {
                version: Version,
                game: position.rules().variant(),
                rules: RuleValues::of(position.rules()),
                fen: position.to_string(),
                solution: position.write_line(&solution.moves),
                alternatives: solution.alternatives.iter().map(|&other| last.write_move(other)).collect(),
                level: weakest_level(&mut weakened, position, &solution, nodes)?,
                position,
            });
        }
        Ok(puzzles)
    }
}

fn likeness(position: &Position) -> (Variant, u64, u64) {
    let variant = position.rules().variant();
    let images = Symmetry::ALL.map(|symmetry| symmetry.men(position.men(), variant.size()));
    let (mover, opponent) = images.map(|men| (men.mover.0, men.opponent.0)).into_iter().min().unwrap_or_default();
    (variant, mover, opponent)
}
