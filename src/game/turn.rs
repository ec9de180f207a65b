//! A turn that is entered an action at a time, as on a board: a huff, and then a step or each jump of a chain.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::alquerque::lines;
use super::{Mechanics, Men, Move, MoveList, Point, Points, Position, with_mechanics};

/// A chain takes at most twelve men.
const LONGEST_PATH: usize = 13;

/// One thing that a player does in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Huff(Point),
    /// A step, a capture round the loops, or one jump, from the first point to the second.
    Hop(Point, Point),
    /// Stops a turn that could also go on. A turn that cannot go on ends by itself.
    End,
}

/// No legal move goes on with this action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IllegalAction;

#[derive(Clone, Debug)]
pub(crate) struct Turn {
    position: Position,
    /// The legal moves that the turn can still become, but for those of `may_step`.
    open: SmallVec<[Move; 4]>,
    /// Whether it can still become any plain step. Listing those would be most of the work of a batch of games.
    may_step: bool,
    huffed: Option<Point>,
    path: ArrayVec<Point, LONGEST_PATH>,
}

impl Turn {
    pub fn new(position: &Position) -> Self {
        let (open, path) = Default::default();
        let mut turn = Self { position: *position, open, may_step: false, huffed: None, path };
        turn.begin_at(position);
        turn
    }

    /// Makes this a [new](Self::new) turn, without the cost of moving one.
    pub fn begin_at(&mut self, position: &Position) {
        (self.position, self.may_step, self.huffed) = (*position, false, None);
        self.path.clear();
        self.open.clear();
        if !position.men().opponent.is_empty() {
            let mut captures = MoveList::new();
            with_mechanics!(position.rules(), |mechanics| {
                mechanics.captures(&mechanics.board(position), &mut captures);
                self.may_step = captures.is_empty() || !mechanics.captures_are_compulsory();
            });
            captures.iter().for_each(|&capture| self.open.push(capture));
        }
    }

    /// The position in which the turn began.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The legal moves that the turn can still become.
    #[cfg(feature = "cli")]
    pub fn open_moves(&self) -> Vec<Move> {
        if self.may_step { self.position.legal_moves() } else { self.open.to_vec() }
    }

    /// Whether there is any such move.
    pub fn has_move(&self) -> bool {
        !self.open.is_empty() || self.any_stepper(self.position.men().mover, |_, targets| !targets.is_empty())
    }

    pub fn huffed(&self) -> Option<Point> {
        self.huffed
    }

    /// Where the moving man started and each point that it has landed on. It is empty before the first hop.
    pub fn path(&self) -> &[Point] {
        &self.path
    }

    /// The man that a legal hop jumps over. A step and a capture round the loops jump none.
    pub fn jumped_by(&self, from: Point, to: Point) -> Option<Point> {
        let reach = from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()));
        (reach == 2 && self.position.rules().variant().has_jumps()).then(|| lines::victim(from, to))
    }

    /// The men that have been jumped so far.
    pub fn jumped(&self) -> Points {
        self.path.windows(2).filter_map(|hop| self.jumped_by(hop[0], hop[1])).collect()
    }

    /// The men as they stand now, for the side whose turn it is.
    pub fn men(&self) -> Men {
        let Men { mover, opponent } = self.position.men();
        let [start, held] = [self.path.first(), self.path.last()].map(|end| end.into_iter().copied().collect());
        let huffed = self.huffed.into_iter().collect();
        Men { mover: (mover - start) | held, opponent: opponent - huffed - self.jumped() - held }
    }

    /// Visits each action that may come next, once for each way of finishing the turn that begins with it.
    #[inline]
    pub fn for_each_action(&self, mut visit: impl FnMut(Action)) {
        self.for_each_way(|open, route| visit(self.next_action(open, route)));
        self.any_stepper(self.position.men().mover, |from, targets| {
            targets.into_iter().for_each(|to| visit(Action::Hop(from, to)));
            false
        });
    }

    /// Whether this action may come next.
    #[cfg(feature = "parallel")]
    pub fn allows(&self, action: Action) -> bool {
        let mut is_allowed = self.plain_step(action).is_some();
        if !is_allowed {
            self.for_each_way(|open, route| is_allowed |= self.next_action(open, route) == action);
        }
        is_allowed
    }

    /// The actions that may come next.
    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.for_each_action(|action| {
            if !actions.contains(&action) {
                actions.push(action);
            }
        });
        actions
    }

    /// Takes an action, and gives the move once it is whole. An illegal action changes nothing.
    pub fn enter(&mut self, action: Action) -> Result<Option<Move>, IllegalAction> {
        if let Some(step) = self.plain_step(action) {
            self.path.extend([step.from(), step.to()]);
            self.open.clear();
            self.may_step = false;
            return Ok(Some(step));
        }
        let (mut open, mut can_go_on) = (SmallVec::new(), false);
        self.for_each_way(|candidate, route| {
            if self.next_action(candidate, route) == action {
                can_go_on |= route.len() > if matches!(action, Action::Huff(_)) { 0 } else { 2 };
                if open.last() != Some(&candidate) {
                    open.push(candidate);
                }
            }
        });
        let first = *open.first().ok_or(IllegalAction)?;
        match action {
            Action::Huff(man) => self.huffed = Some(man),
            Action::Hop(from, to) if self.path.is_empty() => self.path.extend([from, to]),
            Action::Hop(_, to) => self.path.push(to),
            Action::End => {}
        }
        (self.open, self.may_step) = (open, false);
        Ok((!can_go_on).then_some(first))
    }

    /// The actions that finish the turn as `wanted`, by its first route that is still open.
    pub fn actions_to(&self, wanted: Move) -> Option<Vec<Action>> {
        let step = Action::Hop(wanted.from(), wanted.to());
        if self.plain_step(step) == Some(wanted) {
            return Some(vec![step]);
        }
        let mut rest = None;
        self.for_each_way(|open, route| {
            if open == wanted && rest.is_none() {
                rest = Some(route.to_vec());
            }
        });
        let huff = wanted.huff().filter(|_| self.huffed.is_none()).map(Action::Huff);
        let mut actions: Vec<Action> =
            huff.into_iter().chain(rest?.windows(2).map(|hop| Action::Hop(hop[0], hop[1]))).collect();
        let mut turn = self.clone();
        if !actions.iter().any(|&action| matches!(turn.enter(action), Ok(Some(_)))) {
            actions.push(Action::End);
        }
        Some(actions)
    }

    /// Whether `test` holds for any of these men of the mover's, with the points that it may step to.
    #[inline]
    fn any_stepper(&self, men: Points, mut test: impl FnMut(Point, Points) -> bool) -> bool {
        self.may_step
            && with_mechanics!(self.position.rules(), |mechanics| {
                mechanics.steps(&mechanics.board(&self.position), men).any(|(from, targets)| test(from, targets))
            })
    }

    /// The move, if this action is a legal step with no huff before it.
    fn plain_step(&self, action: Action) -> Option<Move> {
        let Action::Hop(from, to) = action else { return None };
        let man = self.position.men().mover & Points::of(from);
        self.any_stepper(man, |_, targets| targets.contains(to)).then_some(Move::step(from, to))
    }

    /// Visits each of `open` with each of its routes that begins with the path, from where the man stands now.
    #[inline]
    fn for_each_way(&self, mut visit: impl FnMut(Move, &[Point])) {
        let hops = self.path.len().saturating_sub(1);
        for &open in &self.open {
            match open.ends() {
                None => visit(open, &[]),
                Some((from, to)) if open.captured().is_empty() || open.captured().0.is_power_of_two() => {
                    visit(open, &[from, to][hops..]);
                }
                Some(_) => {
                    let routes = self.position.routes(open);
                    let fitting = routes.iter().filter(|route| route.starts_with(&self.path));
                    fitting.for_each(|route| visit(open, &route[hops..]));
                }
            }
        }
    }

    #[inline]
    fn next_action(&self, open: Move, route: &[Point]) -> Action {
        match (open.huff(), route) {
            (Some(man), _) if self.huffed.is_none() => Action::Huff(man),
            (_, &[from, to, ..]) => Action::Hop(from, to),
            _ => Action::End,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, RuleOptions, Variant};

    fn moves_reached(turn: &Turn) -> Vec<Move> {
        let after = |action| {
            let mut next = turn.clone();
            next.enter(action).unwrap().map_or_else(|| moves_reached(&next), |whole| vec![whole])
        };
        turn.actions().into_iter().flat_map(after).collect()
    }

    #[test]
    fn the_actions_reach_exactly_the_legal_moves_and_leave_their_men() {
        for (variant, huffing) in
            [(Variant::Alquerque, "false"), (Variant::Bell, "true"), (Variant::Surakarta, "false")]
        {
            let mut options = RuleOptions::new(variant);
            options.set("Huffing", huffing).unwrap();
            for stride in 1..20 {
                let mut game = Game::new(options.rules());
                while game.outcome().is_none() {
                    let (mut turn, legal) = (Turn::new(game.position()), game.position().legal_moves());
                    let reached = moves_reached(&turn);
                    assert!(reached.iter().all(|m| legal.contains(m)) && legal.iter().all(|m| reached.contains(m)));
                    assert!(turn.has_move() && turn.actions().into_iter().all(|action| turn.allows(action)));
                    assert_eq!(turn.enter(Action::End), Err(IllegalAction));
                    let chosen = legal[game.moves().len() * stride % legal.len()];
                    let actions = turn.actions_to(chosen).unwrap();
                    let entered: Vec<_> = actions.iter().map(|&action| turn.enter(action).unwrap()).collect();
                    assert_eq!(entered, [vec![None; actions.len() - 1], vec![Some(chosen)]].concat());
                    game.push(chosen);
                    assert_eq!(turn.men().swapped(), game.position().men());
                }
            }
        }
    }
}
