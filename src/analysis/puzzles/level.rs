//! How hard a puzzle is.

use anyhow::Result;

use super::solver::Solution;
use crate::engine::EngineState;
use crate::game::{Game, Position};
use crate::protocol::{CHILDS_LEVEL, level_options};
use crate::search::Limits;
use crate::system::check_interrupt;

const TOP_LEVEL: i32 = 20;
/// A level errs at random, so it must solve the puzzle with this many seeds.
const SEEDS: u32 = 4;

/// The weakest level that finds every move of the solution. `engine` has no tables.
pub(super) fn weakest_level(engine: &mut EngineState, start: Position, solution: &Solution, nodes: u64) -> Result<i32> {
    'levels: for level in CHILDS_LEVEL..TOP_LEVEL {
        set_level(engine, level)?;
        for seed in 1..=SEEDS {
            engine.set_option("Seed", &seed.to_string())?;
            if !solves(engine, start, solution, nodes)? {
                continue 'levels;
            }
        }
        return Ok(level);
    }
    Ok(TOP_LEVEL)
}

pub(super) fn set_level(engine: &mut EngineState, level: i32) -> Result<()> {
    Ok(level_options(level).iter().try_for_each(|(name, value)| engine.set_option(name, value))?)
}

fn solves(engine: &mut EngineState, start: Position, solution: &Solution, nodes: u64) -> Result<bool> {
    let mut game = Game::from_position(start);
    engine.new_game();
    for (ply, &wanted) in solution.moves.iter().enumerate() {
        if ply % 2 == 0 {
            let chosen =
                engine.search_here(&game, &Limits::default().nodes(nodes), Vec::new(), check_interrupt)?.best_move();
            let others = if ply + 1 == solution.moves.len() { &solution.alternatives[..] } else { &[] };
            if chosen.is_none_or(|chosen| chosen != wanted && !others.contains(&chosen)) {
                return Ok(false);
            }
        }
        game.push(wanted);
    }
    Ok(true)
}
