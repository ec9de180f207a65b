//! What the endgame tables say of each move.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::tables::Value;

#[derive(Default, Serialize)]
pub(in crate::web) struct TableValues {
    /// For the mover. A move that the tables cannot be sure of is left out.
    pub moves: BTreeMap<String, Value>,
    /// Every move, best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranked: Vec<RankedMove>,
    pub problem: Option<String>,
}

#[derive(Serialize)]
pub(in crate::web) struct RankedMove {
    #[serde(rename = "move")]
    pub name: String,
    /// As `qirkat tables probe` prints it, such as `win in 30`.
    pub verdict: String,
}
