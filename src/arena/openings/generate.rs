//! Openings made of random moves.

use std::collections::HashSet;
use std::ops::ControlFlow;

use anyhow::ensure;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{balance, symmetry};
use crate::game::{Game, Mechanics, Rules, with_mechanics};
use crate::system::check_interrupt;

pub(crate) const LONGEST_OPENING: u32 = 40;
const SHORTEST_BY_DEFAULT: u32 = 4;
/// How often an opening may take back an uneven exchange and try another.
const MOST_RETRIES: u32 = 20;
const TRIES_IN_BATCH: u32 = 1024;
/// A batch with fewer new openings than this shows that their length is nearly used up.
const POOR_BATCH: usize = 16;
const RECENT_SLOTS: u64 = 1 << 15;
const EMPTY_BATCHES_TO_GIVE_UP: u32 = 8;

/// Hands `keep` up to `count` openings that are balanced and distinct under symmetry. A larger count only adds to them.
pub(crate) fn generate(
    rules: Rules,
    seed: u64,
    plies: Option<u32>,
    count: u32,
    mut keep: impl FnMut(&Game) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut kept = 0;
    for_each_candidate(rules, seed, plies, |opening| {
        keep(opening)?;
        kept += 1;
        Ok(if kept < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })
}

/// Hands `visit` the seed's openings until it has had enough, or there are no more.
pub(super) fn for_each_candidate(
    rules: Rules,
    seed: u64,
    plies: Option<u32>,
    mut visit: impl FnMut(&Game) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    if plies == Some(0) {
        return visit(&Game::new(rules)).map(drop);
    }
    // A missed capture is no way to open a game, so only the moves that cannot be huffed are played.
    let proper = Rules { huffing: false, ..rules };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut length, longest) = (plies.unwrap_or(SHORTEST_BY_DEFAULT), plies.unwrap_or(LONGEST_OPENING));
    let (mut kept, mut empty_batches) = (HashSet::new(), 0);
    // The likeliest positions come up again and again, and searching them is most of the work.
    let mut recent = vec![0; RECENT_SLOTS as usize];
    while empty_batches < EMPTY_BATCHES_TO_GIVE_UP {
        check_interrupt()?;
        let before = kept.len();
        for opening in (0..TRIES_IN_BATCH).filter_map(|_| random_opening(proper, length, &mut random)) {
            let key = symmetry::key(opening.position());
            let is_recent = std::mem::replace(&mut recent[(key % RECENT_SLOTS) as usize], key) == key;
            if !is_recent && !kept.contains(&key) && balance::is_balanced(opening.position()) {
                kept.insert(key);
                let mut game = Game::new(rules);
                opening.moves().iter().try_for_each(|&played| game.play(played))?;
                if visit(&game)?.is_break() {
                    return Ok(());
                }
            }
        }
        let found = kept.len() - before;
        empty_batches = if found == 0 && length == longest { empty_batches + 1 } else { 0 };
        length = longest.min(length + u32::from(found < POOR_BATCH));
    }
    ensure!(!kept.is_empty(), "these rules have no balanced opening of {longest} plies: try another opening_plies");
    Ok(())
}

/// At least `plies` moves that leave the men level. `None` if it finds no such way on, or ends the game.
fn random_opening(rules: Rules, plies: u32, random: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let (mut game, mut retries) = (Game::new(rules), 0);
    while game.moves().len() < plies as usize {
        let level = game.moves().len();
        play_exchange(&mut game, random)?;
        if game.position().men().lead() != 0 {
            retries += 1;
            if retries > MOST_RETRIES {
                return None;
            }
            (level..game.moves().len()).for_each(|_| _ = game.undo());
        }
    }
    game.outcome().is_none().then_some(game)
}

/// Plays a move, and then more for as long as a capture is compulsory.
fn play_exchange(game: &mut Game, random: &mut Xoshiro256PlusPlus) -> Option<()> {
    let must_capture = with_mechanics!(game.position().rules(), |mechanics| mechanics.captures_are_compulsory());
    let mut moves = game.position().move_list();
    loop {
        // The order in which moves are generated may change, and the openings must not.
        let chosen = random.next_u64().checked_rem(moves.len() as u64)? as usize;
        game.push(*moves.select_nth_unstable_by_key(chosen, |played| (played.ends(), played.captured().0)).1);
        moves = game.position().move_list();
        if !must_capture || moves.iter().all(|played| played.is_quiet()) {
            return Some(());
        }
    }
}
