//! The checks of what every tournament needs.

use std::thread;
use std::time::Duration;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::engine_under_test::{EngineUnderTest, Flaw};
use crate::engine_process::{Fault, PositionCommand, SearchInfo, SearchResult};
use crate::game::{Game, Side};
use crate::search::Limits;
use crate::system::Quoted;

const SHORT_CLOCK: Duration = Duration::from_millis(100);
const LONG_CLOCK: Duration = Duration::from_secs(1);
const GAMES: u64 = 4;
const MOST_PLIES: usize = 60;

fn clocks(remaining: Duration) -> Limits {
    Limits::default().clock(Side::White, remaining, Duration::ZERO).clock(Side::Black, remaining, Duration::ZERO)
}

impl EngineUnderTest {
    /// A search that ends in a legal move.
    pub(super) fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        on_info: impl FnMut(SearchInfo),
    ) -> Result<SearchResult, Flaw> {
        let place = || format!("at {}", PositionCommand::of(game).line());
        let answer = match self.client.watch_search(&PositionCommand::of(game), limits, self.timeout, on_info, || false)
        {
            Ok(answer) => answer,
            Err(fault @ Fault::Timeout { .. }) => return Err(Flaw::Lack(format!("{fault} {}", place()))),
            Err(fault) => return Err(Flaw::Forfeit(format!("{fault} {}", place()))),
        };
        match game.position().read_move(&answer.best) {
            Ok(_) => Ok(answer),
            Err(error) => Err(Flaw::Forfeit(format!("played {} {}: {error}", Quoted(&answer.best), place()))),
        }
    }

    pub(super) fn search_briefly(
        &mut self,
        game: &Game,
        on_info: impl FnMut(SearchInfo),
    ) -> Result<SearchResult, Flaw> {
        self.search(game, &clocks(SHORT_CLOCK), on_info)
    }

    /// A seeded game of random moves, at each moment before its end.
    pub(super) fn random_game(&self, seed: u64) -> impl Iterator<Item = Game> + use<> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let next = move |game: &Game| {
            let (mut game, moves) = (game.clone(), game.position().named_moves());
            game.push(moves.get(random.next_u32() as usize % moves.len().max(1))?.1);
            game.outcome().is_none().then_some(game)
        };
        std::iter::successors(Some(Game::new(self.rules)), next).take(MOST_PLIES)
    }
}

pub(super) fn from_the_start(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    engine.search_briefly(&Game::new(engine.rules), drop).map(drop)
}

pub(super) fn one_best_move(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    from_the_start(engine)?;
    thread::sleep(SHORT_CLOCK);
    if engine.has_moved()? { Err(Flaw::Lack("sent a second bestmove".to_owned())) } else { Ok(()) }
}

pub(super) fn whole_games(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    (0..GAMES).try_for_each(|seed| {
        engine.client.new_game()?;
        engine.random_game(seed).try_for_each(|game| engine.search_briefly(&game, drop).map(drop))
    })
}

pub(super) fn from_fens(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    for game in (0..GAMES).flat_map(|seed| engine.random_game(GAMES + seed).step_by(5)).collect::<Vec<_>>() {
        let Some((&before, last)) = game.last_move() else { continue };
        let mut from_fen = Game::from_position(before);
        engine.client.new_game()?;
        engine.search_briefly(&from_fen, drop)?;
        from_fen.push(last);
        engine.search_briefly(&from_fen, drop)?;
    }
    Ok(())
}

/// The other clock is far longer, to catch an engine that reads the wrong one.
pub(super) fn keeps_to_its_clock(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    for game in engine.random_game(0).skip(6).take(4) {
        let mover = game.position().turn();
        let limits = clocks(100 * LONG_CLOCK).clock(mover, LONG_CLOCK, Duration::ZERO);
        let taken = engine.search(&game, &limits, drop)?.elapsed;
        if taken > LONG_CLOCK {
            let (taken, left) = (taken.as_millis(), LONG_CLOCK.as_millis());
            return Err(Flaw::Lack(format!("took {taken} ms as {mover} with {left} ms left")));
        }
    }
    Ok(())
}
