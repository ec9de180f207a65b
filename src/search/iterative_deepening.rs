//! Iterative deepening: when to go one ply deeper, what to report, and when to answer.

use std::sync::atomic::Ordering;

use super::margins::Margins;
use super::root::{RootMove, best_lines, search_to_depth};
use super::root_candidates::Candidate;
use super::searchable::Searchable;
use super::variety::vary;
use super::voting::vote;
use super::worker::Worker;
use super::{Report, Request, Verdict, value};
use crate::game::Score;

const DEEPEST: u32 = 100;
/// A timed search looks this much deeper than a forced end for a better one.
const PLIES_PAST_THE_END: u32 = 8;

pub(super) struct IterativeDeepening<'a, M: Searchable> {
    worker: Worker<'a, M>,
    request: &'a Request,
    board: M::Board,
    moves: Vec<RootMove>,
    /// How many moves get an exact value: all of them for a weakened engine, which may choose any.
    lines: usize,
    /// What would be answered now.
    best: Vec<RootMove>,
}

impl<'a, M: Searchable> IterativeDeepening<'a, M> {
    pub fn new(mut worker: Worker<'a, M>, request: &'a Request, candidates: &[Candidate]) -> Self {
        let mechanics = worker.mechanics;
        let board = mechanics.board(request.game.position());
        let replier = !request.game.position().turn();
        let evaluated = |&candidate: &Candidate| {
            let next = mechanics.play(&board, candidate.first);
            RootMove::new(candidate, -worker.evaluator.evaluate(M::men(&next), &M::marks(&next), replier))
        };
        let mut moves: Vec<RootMove> = candidates.iter().map(evaluated).collect();
        moves.sort_by_key(RootMove::order);
        let lines =
            if request.settings.skill.is_full() { request.settings.lines.min(moves.len()) } else { moves.len() };
        Self { worker, request, board, best: best_lines(&moves, lines), moves, lines }
    }

    fn deepest(&self) -> u32 {
        let limits = &self.request.limits;
        let asked = [limits.depth, limits.win_within].into_iter().flatten().min().unwrap_or(DEEPEST);
        asked.min(self.request.settings.skill.deepest(M::Margins::WEAKNESS)).clamp(1, DEEPEST)
    }

    fn search_to(&mut self, depth: i32) {
        vary(self.request, &mut self.moves);
        search_to_depth(&mut self.worker, &self.board, &mut self.moves, self.lines, depth);
        // Values from two depths cannot be ranked, so several lines come only from a whole one.
        if !self.worker.is_aborted || self.request.settings.lines == 1 {
            self.best = best_lines(&self.moves, self.lines);
        }
    }

    /// Fills the hash table for the first thread. Every other helper skips depth 1, so that they part ways.
    /// Returns the best move found, with its value and depth.
    pub fn help(mut self, number: usize) -> RootMove {
        for depth in 1 + number as i32 % 2..=DEEPEST as i32 {
            self.search_to(depth);
            if self.worker.is_aborted {
                break;
            }
        }
        self.worker.count_nodes();
        self.moves.swap_remove(0)
    }

    /// Deepens until a limit, and reports each depth but the last, which is the verdict's.
    pub fn lead(&mut self, report: &mut dyn FnMut(Report)) {
        let mut stability = 0;
        for depth in 1..=self.deepest() {
            let (best_before, value_before) = (self.best[0].first, self.best[0].value);
            self.search_to(depth as i32);
            stability = if self.best[0].first == best_before { stability + 1 } else { 0 };
            let time_scale = self.time_scale(stability, value_before - self.best[0].value);
            let is_done = depth == self.deepest() || self.is_settled(depth);
            if self.worker.is_aborted || is_done || self.worker.shared.clock.is_past_soft_limit(time_scale) {
                break;
            }
            self.reports().into_iter().for_each(&mut *report);
        }
    }

    /// How much of the usual time this move deserves: more while the choice wavers or the value falls.
    fn time_scale(&self, stability: u32, fall: i32) -> f64 {
        if self.moves.len() == 1 {
            return 0.0;
        }
        (1.4 - 0.1 * f64::from(stability.min(6))) * (1.0 + f64::from(fall.clamp(0, 50)) / 100.0)
    }

    fn is_settled(&self, depth: u32) -> bool {
        let is_wanted_win = matches!(
            (value::score(self.best[0].value), self.request.limits.win_within),
            (Score::WinIn(plies), Some(wanted)) if plies <= wanted
        );
        let is_over =
            |line: &RootMove| value::distance(line.value).is_some_and(|end| end + PLIES_PAST_THE_END <= depth);
        is_wanted_win || self.worker.shared.clock.is_timed() && self.best.iter().all(is_over)
    }

    pub fn reports(&mut self) -> Vec<Report> {
        let (nodes, time) = (self.worker.count_nodes(), self.worker.shared.clock.elapsed());
        let hash_permille = self.worker.shared.hash.permille_full();
        let shown = self.best.iter().take(self.request.settings.lines);
        let report = |(rank, root_move): (usize, &RootMove)| Report {
            depth: root_move.depth as u32,
            selective_depth: self.worker.selective_depth as u32,
            rank,
            score: root_move.score(),
            line: root_move.line.clone(),
            nodes,
            time,
            hash_permille,
            table_hits: self.worker.shared.table_hits.load(Ordering::Relaxed),
        };
        (1..).zip(shown).map(report).collect()
    }

    pub fn verdict(mut self, helpers_best: &[&RootMove]) -> Verdict {
        let skill = self.request.settings.skill;
        if !skill.is_full() {
            let searched = self.best.iter().map(|line| (line.first, (line.depth > 0).then_some(line.value)));
            let chosen = skill.choose(M::Margins::WEAKNESS, self.request.game.position(), searched);
            self.best[..=chosen.unwrap_or(0)].rotate_right(1);
        } else if self.lines == 1 && self.deepest() == DEEPEST {
            // Helpers know no limit on the depth, so under one they have no say.
            self.best[0] = vote(&self.best[0], helpers_best).clone();
        }
        let mut others = self.reports();
        Verdict { best: others.remove(0), others }
    }
}
