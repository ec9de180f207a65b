//! Decides whether a position is a puzzle, and finds its solution.

use anyhow::Result;

use crate::analysis::row::in_centimen;
use crate::book;
use crate::engine::EngineState;
use crate::game::{Game, Move, Position};
use crate::search::Limits;
use crate::system::check_interrupt;

/// A score from here up wins, and one up to `MOST_WITHOUT_WIN` does not. One between them spoils a puzzle.
const LEAST_WIN: i32 = 220;
const MOST_WITHOUT_WIN: i32 = 50;
/// Shorter searches weed out most positions: each divides the nodes, and gives a benefit of the doubt.
const SCREENS: [(u64, i32); 2] = [(100, 70), (10, 30)];
/// A deep win hides from a search that spends most of its nodes on the best move. So the other moves get a search of
/// their own, this many times as long, in which they must stay below `MOST_ON_A_LONG_LOOK`.
const LONG_LOOK_FACTOR: u64 = 40;
const MOST_ON_A_LONG_LOOK: i32 = (LEAST_WIN + MOST_WITHOUT_WIN) / 2;
const LONGEST_SOLUTION: usize = 11;

pub(super) struct Solution {
    /// An odd number.
    pub moves: Vec<Move>,
    /// The other moves that win in place of the last one.
    pub alternatives: Vec<Move>,
}

pub(super) struct Solver<'a> {
    pub engine: &'a mut EngineState,
    pub nodes: u64,
}

impl Solver<'_> {
    /// A FEN has no history, so the position is solved without one.
    pub fn solve(&mut self, start: Position) -> Result<Option<Solution>> {
        let mut game = Game::from_position(start);
        if game.outcome().is_some() || start.move_list().len() < 2 {
            return Ok(None);
        }
        for (fraction, doubt) in SCREENS {
            if only_win(&self.best_moves(&game, 2, self.nodes / fraction)?, doubt).is_none() {
                return Ok(None);
            }
        }
        let Some(first) = only_win(&self.best_moves(&game, 2, self.nodes)?, 0) else { return Ok(None) };
        game.push(first);
        let mut alternatives = Vec::new();
        while alternatives.is_empty() && !has_paid_off(&game) && game.moves().len() < LONGEST_SOLUTION {
            let Some(&(defence, _)) = self.best_moves(&game, 1, self.nodes / 4)?.first() else { break };
            game.push(defence);
            // To choose among several quiet wins is no part of a combination.
            let is_pointed = |(next, others): &(Move, Vec<Move>)| others.is_empty() || !next.is_quiet();
            let Some((next, others)) = self.winning_moves(&game)?.filter(is_pointed) else {
                game.undo();
                break;
            };
            game.push(next);
            alternatives = others;
        }
        self.confirmed(start, Solution { moves: game.moves().to_vec(), alternatives })
    }

    /// As much of the solution as comes before the first turn at which another move may win too.
    fn confirmed(&mut self, start: Position, solution: Solution) -> Result<Option<Solution>> {
        let mut game = Game::from_position(start);
        for (ply, &played) in solution.moves.iter().enumerate() {
            let alternatives = if ply + 1 == solution.moves.len() { &solution.alternatives[..] } else { &[] };
            if ply % 2 == 0 && self.may_win_otherwise(&game, played, alternatives)? {
                let sure = |last| Solution { moves: solution.moves[..last].to_vec(), alternatives: Vec::new() };
                return Ok(ply.checked_sub(1).map(sure));
            }
            game.push(played);
        }
        Ok(Some(solution))
    }

    fn may_win_otherwise(&mut self, game: &Game, played: Move, alternatives: &[Move]) -> Result<bool> {
        let mut others = game.position().legal_moves();
        others.retain(|other| *other != played && !alternatives.contains(other));
        if others.is_empty() {
            return Ok(false);
        }
        let best = self.search(game, 1, self.nodes.saturating_mul(LONG_LOOK_FACTOR), others)?;
        Ok(best.first().is_none_or(|&(_, score)| score > MOST_ON_A_LONG_LOOK))
    }

    /// The best move and all the others that win, unless none does or one is in doubt.
    fn winning_moves(&mut self, game: &Game) -> Result<Option<(Move, Vec<Move>)>> {
        if game.outcome().is_some() {
            return Ok(None);
        } else if let [forced] = game.position().move_list()[..] {
            return Ok(Some((forced, Vec::new())));
        } else if let Some(only) = only_win(&self.best_moves(game, 2, self.nodes / 2)?, 0) {
            return Ok(Some((only, Vec::new())));
        }
        let all = self.best_moves(game, game.position().move_list().len().min(256), self.nodes)?;
        let (wins, rest) = all.split_at(all.iter().take_while(|&&(_, score)| score >= LEAST_WIN).count());
        let is_clear =
            all.len() == game.position().move_list().len() && rest.iter().all(|&(_, score)| score <= MOST_WITHOUT_WIN);
        let mut wins = wins.iter().map(|&(winning, _)| winning);
        Ok(wins.next().filter(|_| is_clear).map(|best| (best, wins.collect())))
    }

    fn best_moves(&mut self, game: &Game, lines: usize, nodes: u64) -> Result<Vec<(Move, i32)>> {
        // A book names one move that wins, and does not say that the others fail.
        if book::winning_move(game, &game.position().move_list()).is_some() {
            return Ok(Vec::new());
        }
        self.search(game, lines, nodes, Vec::new())
    }

    /// The best of `only`, or of all moves if that is empty, with their scores.
    fn search(&mut self, game: &Game, lines: usize, nodes: u64, only: Vec<Move>) -> Result<Vec<(Move, i32)>> {
        self.engine.new_game();
        self.engine.set_option("MultiPV", &lines.to_string())?;
        let verdict = self.engine.search_here(game, &Limits::default().nodes(nodes), only, check_interrupt)?;
        let searched = verdict.reports().filter(|report| report.depth > 0);
        Ok(searched.filter_map(|report| Some((*report.line.first()?, in_centimen(report.score)))).collect())
    }
}

fn only_win(best_two: &[(Move, i32)], doubt: i32) -> Option<Move> {
    let &[(best, first), (_, second)] = best_two else { return None };
    (first >= LEAST_WIN - doubt && second <= MOST_WITHOUT_WIN + doubt).then_some(best)
}

/// Whether the solver, who has just moved, has won or has gained men, and cannot at once lose them again.
fn has_paid_off(game: &Game) -> bool {
    let (position, lead) = (game.position(), -game.position().men().lead());
    let most_taken = position.move_list().iter().map(|reply| reply.removed().len() as i32).max().unwrap_or(0);
    game.outcome().is_some() || lead - most_taken > game.start().men().lead()
}
