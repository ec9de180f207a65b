//! Games between weakened engines, whose mistakes are like those of people.

use anyhow::Result;

use super::level::set_level;
use crate::engine::EngineState;
use crate::game::{Game, Rules, mix};
use crate::search::Limits;
use crate::system::check_interrupt;

const LEVELS: std::ops::RangeInclusive<u64> = 2..=9;
const RANDOM_PLIES: u64 = 2;
const LONGEST_GAME: usize = 120;
/// A side that is this many men ahead has many ways to win.
const DECISIVE_LEAD: i32 = 4;

/// The same seed gives the same game.
pub(super) fn play(engine: &mut EngineState, rules: Rules, seed: u64) -> Result<Game> {
    let mut game = Game::new(rules);
    let level = LEVELS.start() + mix(seed) % LEVELS.count() as u64;
    set_level(engine, level as i32)?;
    engine.set_option("Seed", &(mix(!seed) >> 33).to_string())?;
    for ply in 1..=RANDOM_PLIES {
        let legal = game.position().legal_moves();
        legal.get(mix(mix(seed) ^ ply) as usize % legal.len().max(1)).into_iter().for_each(|&chosen| game.push(chosen));
    }
    let limits = Limits::default().nodes(20_000);
    while game.outcome().is_none()
        && game.moves().len() < LONGEST_GAME
        && game.position().men().lead() < DECISIVE_LEAD
        && let Some(chosen) = engine.search_here(&game, &limits, Vec::new(), check_interrupt)?.best_move()
    {
        game.push(chosen);
    }
    Ok(game)
}
