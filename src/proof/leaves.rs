//! What is known of a position without a search: the end of the game, the tables, or else the network's guess.
//!
//! A bad guess makes a proof longer, never wrong.

use super::status::{Combination, ProofNumbers, Solution};
use super::store::Key;
use crate::eval::{Evaluator, MAN};
use crate::game::{Blocked, Mechanics, Move, MoveList, NoReturn, Points, Position, Rules, Side, Steps, mix};
use crate::tables::{Situation, Tables};

/// Where capturing is a free choice, a guess looks at this many captures in a row.
const OPTIONAL_CAPTURES: u32 = 2;

// The natural logarithm of the work of a proof is guessed from these, which were tuned on Bell's game.
const FOR_EACH_MAN: f32 = 0.1;
const FOR_EACH_MAN_OF_THE_LOSER: f32 = 0.7;
/// The centimen by which a side is behind, or ahead, that change that logarithm by one.
const DEFICIT_SCALE: f32 = 50.0;
const ADVANTAGE_SCALE: f32 = 200.0;
const WIDEST_MARGIN: f32 = 600.0;
/// Where games can be drawn, the evaluation at which a win is as likely as not.
const WINNING: f32 = 70.0;
/// What it is guessed to cost, besides the man that is huffed, not to capture.
const DECLINING: i32 = 60;

/// A position, and whose win is in question.
pub(super) struct Node<M: Mechanics> {
    pub board: M::Board,
    pub turn: Side,
    pub attacker_moves: bool,
}

impl<M: Mechanics> Clone for Node<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Mechanics> Copy for Node<M> {}

pub(super) struct Leaves<'a, M> {
    pub mechanics: M,
    rules: Rules,
    tables: Option<&'a Tables>,
    evaluator: Evaluator<'static>,
    /// Whether a position can come again.
    has_cycles: bool,
    /// Without draws, one side's failure is the other's win, and so both questions are one.
    pub has_draws: bool,
}

impl<'a, M: Mechanics> Leaves<'a, M> {
    pub fn new(mechanics: M, rules: &Rules, tables: Option<&'a Tables>) -> Self {
        let has_cycles =
            !rules.variant.has_jumps() || rules.steps == Steps::Any || rules.no_return != NoReturn::Sideways;
        let has_draws = has_cycles || rules.blocked != Blocked::Loss || rules.walled_in;
        Self { mechanics, rules: *rules, tables, evaluator: Evaluator::new(rules, None), has_cycles, has_draws }
    }

    pub fn node(&self, position: &Position, attacker: Side) -> Node<M> {
        let turn = position.turn();
        Node { board: self.mechanics.board(position), turn, attacker_moves: turn == attacker }
    }

    #[inline(always)]
    pub fn after(&self, node: &Node<M>, played: Move) -> Node<M> {
        Node { board: self.mechanics.play(&node.board, played), turn: !node.turn, attacker_moves: !node.attacker_moves }
    }

    #[inline(always)]
    pub fn key(&self, node: &Node<M>) -> Key {
        let (men, question) = (M::men(&node.board), u64::from(self.has_draws && node.attacker_moves));
        let check = M::key(&node.board) ^ question << 63;
        Key { place: mix(mix(check ^ men.opponent.0) ^ men.mover.0), check }
    }

    /// Whether the mover succeeds if nobody ever captures again. `None` if that cannot happen.
    #[inline(always)]
    pub fn if_stalled(&self, node: &Node<M>) -> Option<bool> {
        self.has_cycles.then(|| succeeds(node, self.rules.stalled.value(M::men(&node.board).lead())))
    }

    /// The result for a mover with no move.
    pub fn if_blocked(&self, node: &Node<M>) -> Solution {
        Solution::at_once(succeeds(node, self.rules.blocked.value(M::men(&node.board).lead())))
    }

    /// The solution, if the men or the tables give it.
    #[inline(always)]
    pub fn look_up(&self, node: &Node<M>) -> Option<Solution> {
        let men = M::men(&node.board);
        if men.mover.is_empty() || men.opponent.is_empty() {
            return Some(Solution::at_once(men.opponent.is_empty()));
        }
        if self.rules.walled_in && self.mechanics.has_walled_men(&node.board) {
            let is_blocked = self.mechanics.count_moves(&node.board) == 0;
            return Some(if is_blocked { self.if_blocked(node) } else { Solution::at_once(succeeds(node, 0)) });
        }
        let tables = self.tables.filter(|tables| men.all().len() <= tables.most_men())?;
        let entry = tables.entry(Situation::new(men, &M::marks(&node.board))?)?;
        let mover_succeeds = succeeds(node, entry.value().sign());
        let is_forced = self.if_stalled(node) != Some(mover_succeeds);
        let distance = if is_forced { entry.distance() } else { 0 };
        let is_free_of_limits = !is_forced && tables.stalls_are_draws();
        let longest = if is_free_of_limits { 0 } else { distance.max(tables.longest_after_capture(men)) };
        Some(Solution { mover_succeeds, is_firm: true, distance: distance as u16, longest_distance: longest as u16 })
    }

    /// For a position that [`look_up`](Self::look_up) does not solve.
    pub fn guess(&mut self, node: &Node<M>) -> ProofNumbers {
        let huffable = M::marks(&node.board).huffable;
        if huffable.is_empty() {
            return self.guess_through_captures(node, OPTIONAL_CAPTURES);
        }
        // It is rarely better not to huff.
        let mut choices = Combination::EMPTY;
        for huffed in huffable {
            let rest = Node { board: self.mechanics.after_huff(&node.board, huffed), ..*node };
            choices = choices.with(self.guess_after_capture(&rest, OPTIONAL_CAPTURES).swapped());
        }
        choices.0
    }

    #[inline(always)]
    fn guess_after_capture(&mut self, node: &Node<M>, optional_captures: u32) -> ProofNumbers {
        match self.look_up(node) {
            Some(solution) => ProofNumbers::evident(solution.mover_succeeds),
            None => self.guess_through_captures(node, optional_captures),
        }
    }

    fn guess_through_captures(&mut self, node: &Node<M>, optional_captures: u32) -> ProofNumbers {
        let (is_due, mut captures) = (self.rules.variant.has_jumps(), MoveList::new());
        if is_due || optional_captures > 0 {
            self.mechanics.proper_captures(&node.board, &mut captures);
        }
        let mut choices = Combination::EMPTY;
        if captures.is_empty() || !is_due {
            choices = choices.with(self.guess_by_network(node).swapped());
        } else if self.rules.huffing {
            let men = M::men(&node.board);
            choices = choices.with(self.guess_by_score(node, MAN * (men.lead() - 1) - DECLINING, 1).swapped());
        }
        for &capture in &captures {
            let numbers = self.guess_after_capture(&self.after(node, capture), optional_captures.saturating_sub(1));
            if numbers == ProofNumbers::evident(false) {
                return ProofNumbers::evident(true);
            }
            choices = choices.with(numbers);
        }
        choices.0
    }

    #[inline(always)]
    fn guess_by_network(&mut self, node: &Node<M>) -> ProofNumbers {
        let (men, moves) = (M::men(&node.board), self.mechanics.count_moves(&node.board));
        if moves == 0 {
            return ProofNumbers::evident(self.if_blocked(node).mover_succeeds);
        }
        let evaluation = self.evaluator.evaluate(men, &M::marks(&node.board), node.turn);
        self.guess_by_score(node, evaluation, moves)
    }

    #[inline(always)]
    fn guess_by_score(&self, node: &Node<M>, score: i32, moves: u32) -> ProofNumbers {
        let men = M::men(&node.board);
        let needed = if self.has_draws { WINNING } else { 0.0 };
        let margin =
            (score as f32 - if node.attacker_moves { needed } else { -needed }).clamp(-WIDEST_MARGIN, WIDEST_MARGIN);
        let work = |margin: f32, losers: Points| {
            let size = FOR_EACH_MAN * men.all().len() as f32 + FOR_EACH_MAN_OF_THE_LOSER * losers.len() as f32;
            libm::expf(size - margin / if margin < 0.0 { DEFICIT_SCALE } else { ADVANTAGE_SCALE })
        };
        ProofNumbers { proof: work(margin, men.opponent), disproof: work(-margin, men.mover) * moves as f32 }
    }
}

/// Whether a result of 1, 0 or -1 for the mover is a success.
#[inline(always)]
fn succeeds<M: Mechanics>(node: &Node<M>, result: i32) -> bool {
    result >= i32::from(node.attacker_moves)
}
