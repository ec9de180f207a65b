//! How one game went, found by playing through its record. No engine's opinion goes into it.

use crate::game::{Position, Side};
use crate::record::GameRecord;

pub(super) struct Course {
    pub start: Position,
    /// As we write it, whichever of its routes the record has.
    pub first_move: Option<String>,
    /// The number of legal moves before each move.
    pub choices: Vec<usize>,
    /// How often the side with more men became the side with fewer.
    pub lead_changes: u64,
}

impl Course {
    pub fn of(record: &GameRecord) -> anyhow::Result<Self> {
        let start = Position::from_fen(record.rules.rules(record.game)?, &record.start_fen)?;
        let (mut position, mut first_move, mut choices, mut leaders) = (start, None, Vec::new(), Vec::new());
        for name in &record.moves {
            let played = position.read_move(name)?;
            first_move.get_or_insert_with(|| position.write_move(played));
            choices.push(position.move_list().len());
            // In the middle of an exchange the count of men is no lead.
            if played.is_quiet() {
                leaders.extend(leader(&position));
            }
            position = position.after(played);
        }
        leaders.extend(leader(&position));
        leaders.dedup();
        Ok(Self { start, first_move, choices, lead_changes: leaders.len().saturating_sub(1) as u64 })
    }
}

fn leader(position: &Position) -> Option<Side> {
    let lead = position.men().lead();
    (lead != 0).then_some(if lead > 0 { position.turn() } else { !position.turn() })
}
