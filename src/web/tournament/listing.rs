//! A short row for every game, among which the page searches by itself.

use std::collections::HashSet;
use std::path::PathBuf;

use indexmap::IndexSet;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::arena::games_in;
use crate::record::{Ending, GameResult, word};
use crate::system::check_interrupt;

#[derive(Default, Serialize)]
pub(super) struct Listing {
    names: IndexSet<String>,
    games: Vec<Row>,
    /// How many games each directory held, listed or not. The numbers run on from one directory to the next.
    #[serde(skip)]
    pub lengths: Vec<usize>,
}

/// The game's number and round, White's and Black's places in `names`, its result and ending, and its plies.
#[derive(Serialize)]
struct Row(usize, u32, usize, usize, GameResult, Ending, usize);

#[derive(Deserialize)]
struct Line {
    round: u32,
    white: String,
    black: String,
    #[serde(deserialize_with = "word")]
    result: GameResult,
    #[serde(deserialize_with = "word")]
    reason: Ending,
    moves: Vec<IgnoredAny>,
}

impl Listing {
    /// As in a report, a game that is found twice is taken once.
    pub fn read(directories: &[PathBuf], excluded: &[String]) -> anyhow::Result<Self> {
        let (mut listing, mut seen, mut number) = (Self::default(), HashSet::new(), 0);
        for directory in directories {
            let (earlier, mut lines) = (number, games_in(directory)?);
            while let Some(game) = lines.as_mut().map(|lines| lines.next_game::<Line>()).transpose()?.flatten() {
                check_interrupt()?;
                number += 1;
                if excluded.contains(&game.white) || excluded.contains(&game.black) {
                    continue;
                }
                let [white, black] = [game.white, game.black].map(|name| listing.names.insert_full(name).0);
                if seen.insert((game.round, white, black)) {
                    listing.games.push(Row(
                        number,
                        game.round,
                        white,
                        black,
                        game.result,
                        game.reason,
                        game.moves.len(),
                    ));
                }
            }
            listing.lengths.push(number - earlier);
        }
        Ok(listing)
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn has(&self, number: usize) -> bool {
        self.games.binary_search_by_key(&number, |row| row.0).is_ok()
    }
}
