//! A search and its lines, as JavaScript writes them.

use std::collections::BTreeMap;
use std::time::Duration;

use engine::bindings::{Dialect, PositionCommand, SearchInfo, level_settings, limits, score_words};
use engine::{Limits, Rules};
use serde::Deserialize;
use serde_json::{Value, json};

use super::SEED;
use crate::Result;
use crate::board::Setup;

const LIMITS: [&str; 8] = ["depth", "nodes", "movetime", "wtime", "btime", "winc", "binc", "movestogo"];
/// For a level that is given no limit. Only the highest levels use all of it.
const LEVEL_TIME: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Search {
    board: Setup,
    root_moves: Option<Vec<String>>,
    /// The limits, `level` and `seed`.
    numbers: BTreeMap<String, Value>,
}

/// A search that has been checked, so that no part of it is sent unless all is.
pub struct Plan {
    pub rules: Rules,
    pub position: PositionCommand,
    pub limits: Limits,
    pub root_moves: Vec<String>,
    /// They hold for this search alone.
    pub options: Vec<(&'static str, String)>,
}

impl Search {
    /// `chance` is the seed for a level that is given none.
    pub fn plan(&self, chance: Option<u32>) -> Result<Plan> {
        let (mut amounts, mut level, mut seed) = (Vec::new(), None, None);
        for (name, value) in &self.numbers {
            let number = || value.as_f64().ok_or_else(|| format!("{name} must be a number"));
            match name.as_str() {
                "level" => level = Some(value.as_i64().ok_or("level must be a whole number")?),
                "seed" => seed = Some(number()?),
                _ if LIMITS.contains(&name.as_str()) => amounts.push((name, number()?.round() as u64)),
                _ => return Err(format!("unknown limit {name}; expected one of {}", LIMITS.join(", ")).into()),
            }
        }
        let mut options = level.map(level_settings).transpose()?.map_or_else(Vec::new, Vec::from);
        options.extend(seed.or(level.and(chance).map(f64::from)).map(|seed| (SEED, seed.to_string())));
        let is_left_to_level = amounts.is_empty() && level.is_some();
        let limits = if is_left_to_level { Limits::default().move_time(LEVEL_TIME) } else { limits(&amounts)? };

        let board = self.board.board()?;
        let position = board.game().position();
        if self.root_moves.as_ref().is_some_and(Vec::is_empty) && !position.legal_moves().is_empty() {
            return Err("rootMoves leaves no move to choose".into());
        }
        let own_name = |text: &String| Ok(position.write_move(position.read_move(text)?));
        let root_moves = self.root_moves.iter().flatten().map(own_name).collect::<Result<_>>()?;
        Ok(Plan { rules: *position.rules(), position: board.position_command().clone(), limits, root_moves, options })
    }
}

pub fn info_json(info: &SearchInfo) -> Value {
    json!({
        "depth": info.depth,
        "multipv": info.multi_pv,
        "score": info.score.map(|score| score_words(score, Dialect::Uci)).map(|(unit, amount)| json!({ unit: amount })),
        "nodes": info.nodes,
        "nps": info.nodes_per_second,
        "time": info.time.map(|time| time.as_millis() as u64),
        "pv": info.pv,
    })
}
