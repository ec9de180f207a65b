//! Keeping only the openings that our engine finds lively, and level or leaning as far as asked.

use std::ops::{ControlFlow, RangeInclusive};

use super::generate::for_each_candidate;
use crate::arena::progress::{Progress, Status};
use crate::engine::Engine;
use crate::game::{Game, Move, Rules, Score};
use crate::search::{Limits, Report};

/// The first search has this many times fewer nodes, and passes scores that are off by a factor of two.
const FIRST_SEARCH_DIVISOR: u64 = 25;
/// So many failures in a row show that hardly any opening passes.
const FAILURES_TO_GIVE_UP: u32 = 2000;

#[derive(Clone, Copy)]
pub(crate) struct Screen {
    pub nodes: u64,
    /// The least and the largest score, for either side, that pass.
    pub beyond: u32,
    pub within: u32,
}

impl Screen {
    /// Hands `keep` up to `count` of the seed's openings, in their order.
    pub fn generate(
        self,
        rules: Rules,
        seed: u64,
        plies: Option<u32>,
        count: u32,
        mut keep: impl FnMut(&Game) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut engine = Engine::new()?;
        engine.set_option("UCI_AnalyseMode", "true")?;
        let status = |kept: u32, tried: u64| Status { done: kept.into(), remark: format!("{tried} tried") };
        let progress = Progress::new(count.into(), "openings", status(0, 0));
        let (mut kept, mut tried, mut failures) = (0, 0, 0);
        let outcome = for_each_candidate(rules, seed, plies, |opening| {
            (tried, failures) = (tried + 1, failures + 1);
            if self.passes(&mut engine, opening)? {
                progress.suspend(|| keep(opening))?;
                (kept, failures) = (kept + 1, 0);
            }
            progress.show(status(kept, tried));
            let goes_on = kept < count && failures < FAILURES_TO_GIVE_UP;
            Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        });
        progress.finish(status(kept, tried));
        outcome
    }

    fn passes(self, engine: &mut Engine, opening: &Game) -> anyhow::Result<bool> {
        let mut search = |nodes: u64| -> anyhow::Result<Report> {
            engine.new_game();
            Ok(engine.search(opening, Limits::default().nodes(nodes))?.best().clone())
        };
        let roughly = self.beyond / 2..=self.within.saturating_mul(2);
        if !leans_by(search(self.nodes.div_ceil(FIRST_SEARCH_DIVISOR))?.score, roughly) {
            return Ok(false);
        }
        let Report { score, line, .. } = search(self.nodes)?;
        Ok(leans_by(score, self.beyond.max(1)..=self.within) && !repeats_or_ends(opening, &line))
    }
}

fn leans_by(score: Score, range: RangeInclusive<u32>) -> bool {
    matches!(score, Score::Centimen(estimate) if range.contains(&estimate.unsigned_abs()))
}

fn repeats_or_ends(opening: &Game, line: &[Move]) -> bool {
    let mut game = opening.clone();
    line.iter().any(|&played| {
        game.push(played);
        game.outcome().is_some() || game.since_last_capture().iter().any(|earlier| earlier.repeats(game.position()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;
    use crate::record::read_position;

    #[test]
    fn a_line_is_dull_if_it_comes_back_or_ends_the_game() {
        for (variant, opening, line, is_dull) in [
            (Variant::Surakarta, "startpos", "a2a3 a5a4 a3a2", false),
            (Variant::Surakarta, "startpos", "a2a3 a5a4 a3a2 a4a5", true),
            (Variant::Surakarta, "a2a3 a5a4", "a3a2 a4a5 b2b3", true),
            (Variant::Alquerque, "5/3b1/5/1b3/w4 w", "a1c3e5", true),
        ] {
            let opening = read_position(opening, Rules::new(variant)).unwrap();
            let mut game = opening.clone();
            let moves: Vec<Move> = line.split(' ').map(|name| game.play_text(name).unwrap()).collect();
            assert_eq!(repeats_or_ends(&opening, &moves), is_dull, "{line}");
        }
    }
}
