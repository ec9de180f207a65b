//! Games in a form that a page can step through without knowing the rules.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use crate::game::{Game, MoveState, State, result_word};
use crate::option::Word;
use crate::record::{GameRecord, Version};
use crate::web::api::{AnnotatedGame, ApiError, RulesInWords};

/// Games have most of their moves in common, so each start and each move is described once.
#[derive(Default, Serialize)]
pub(in crate::web) struct Replays {
    version: Version<1>,
    rules: Option<RulesInWords>,
    #[serde(serialize_with = "values")]
    starts: IndexMap<String, State>,
    #[serde(serialize_with = "values")]
    moves: IndexMap<String, MoveState>,
    /// By their numbers.
    games: BTreeMap<usize, Replay>,
}

#[derive(Serialize)]
struct Replay {
    record: AnnotatedGame,
    /// Places in the lists of starts and of moves.
    start: usize,
    moves: Vec<usize>,
    /// What the rules make of the last position, as in `query state`.
    result: &'static str,
    reason: &'static str,
}

impl Replays {
    pub(super) fn add(&mut self, number: usize, record: &GameRecord) -> Result<(), ApiError> {
        let (record, game) = published(record)?;
        let (mut position, mut moves) = (*game.start(), Vec::new());
        self.rules.get_or_insert_with(|| RulesInWords::of(position.rules()));
        let start = intern(&mut self.starts, position.to_string(), || State::of(&Game::from_position(position)));
        for &played in game.moves() {
            let name = position.write_move(played);
            let describe = || MoveState::of(&position, name.clone(), played);
            // The way that a capture takes depends on the position.
            let key = if played.is_quiet() { name.clone() } else { serde_json::json!(describe()).to_string() };
            moves.push(intern(&mut self.moves, key, describe));
            position = position.after(played);
        }
        let (result, reason) = (result_word(game.outcome()), game.outcome().map_or("none", |end| end.reason.word()));
        self.games.insert(number, Replay { record, start, moves, result, reason });
        Ok(())
    }
}

/// Without the details of a forfeit, which may hold the engine's stderr or anything else that it wrote.
pub(super) fn published(record: &GameRecord) -> Result<(AnnotatedGame, Game), ApiError> {
    let detail = record.detail.clone().filter(|_| !record.reason.is_forfeit());
    AnnotatedGame::of_record(&GameRecord { detail, ..record.clone() })
}

fn intern<T>(known: &mut IndexMap<String, T>, key: String, make: impl FnOnce() -> T) -> usize {
    let entry = known.entry(key);
    let place = entry.index();
    entry.or_insert_with(make);
    place
}

fn values<S: Serializer>(known: &IndexMap<String, impl Serialize>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(known.values())
}
