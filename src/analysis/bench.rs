//! A fixed suite of searches. Its node count is the same on every CPU, and so tells whether a change altered the search.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use crate::engine::Engine;
use crate::game::{Game, Position, Rules, Variant};
use crate::protocol::nodes_per_second;
use crate::search::Limits;

/// Each position with the depth that it is searched to.
const SUITE: &[(Variant, &str, u32)] = &[
    (Variant::Alquerque, "bbbbb/bbbbb/bb1ww/wwwww/wwwww w", 14),
    (Variant::Alquerque, "bbbbb/1b1b1/w3w/w2ww/1w1ww b", 14),
    (Variant::Alquerque, "b1bb1/4b/5/w4/w1w1w w", 14),
    (Variant::Alfonso, "bbbbb/bbbbb/bb1ww/wwwww/wwwww w", 12),
    (Variant::Bell, "bbbbb/bbbbb/bb1ww/wwwww/wwwww w", 14),
    (Variant::Surakarta, "bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w", 14),
    (Variant::Surakarta, "1bb1b1/b1bbb1/1b2b1/1w1w2/w1ww1w/1ww1w1 w", 14),
    (Variant::Surakarta, "6/1b1b1b/2b3/3w2/w2w2/2w3 b", 14),
];

/// `deepest` caps the depths, for a quick run.
pub(crate) fn bench(deepest: u32, out: &mut impl Write) -> Result<()> {
    let mut engine = Engine::new()?;
    // The count is of the search alone, which is the same in every build.
    engine.set_option("BuiltInKnowledge", "false")?;
    let (mut all_nodes, mut all_time) = (0, Duration::ZERO);
    for &(variant, fen, depth) in SUITE {
        let (position, depth) = (Position::from_fen(Rules::new(variant), fen)?, depth.min(deepest));
        engine.new_game();
        engine.get_ready(position.rules());
        let verdict = engine.search(&Game::from_position(position), Limits::default().depth(depth))?;
        let (nodes, time) = (verdict.best().nodes, verdict.best().time);
        let best = verdict.best_move().map(|best| position.write_move(best)).unwrap_or_default();
        writeln!(
            out,
            "{variant:<18} depth {depth:>2} {best:<6} {nodes:>9} nodes {:>9} nps",
            nodes_per_second(nodes, time)
        )?;
        (all_nodes, all_time) = (all_nodes + nodes, all_time + time);
    }
    Ok(writeln!(out, "{all_nodes} nodes {} nps", nodes_per_second(all_nodes, all_time))?)
}
