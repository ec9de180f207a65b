//! A game as XBoard sees it. XBoard cannot show a chain as one move, so each jump is a ply of its own,
//! and the other side passes between them.

use crate::game::{Action, Game, Move, Point, Position, Side, Turn};

/// A step, a capture round the loops, or one jump of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hop {
    pub from: Point,
    pub to: Point,
    pub over: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ply {
    Hop(Hop),
    Pass,
}

pub(super) struct Plies {
    game: Game,
    turn: Turn,
    owes_pass: bool,
    played: Vec<Ply>,
}

impl Plies {
    pub fn new(start: Position) -> Self {
        Self { game: Game::from_position(start), turn: Turn::new(&start), owes_pass: false, played: Vec::new() }
    }

    /// The game without the turn in progress.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    pub fn owes_pass(&self) -> bool {
        self.owes_pass
    }

    pub fn is_in_chain(&self) -> bool {
        !self.turn.path().is_empty()
    }

    /// The side that XBoard thinks is to move.
    pub fn mover(&self) -> Side {
        let turn = self.game.position().turn();
        if self.owes_pass { !turn } else { turn }
    }

    /// The plies that `side` has played, which is how XBoard counts toward a time control.
    pub fn played_by(&self, side: Side) -> usize {
        (self.played.len() + usize::from(side != self.mover())) / 2
    }

    /// The hops that finish the turn as `wanted`, if it can still become that.
    pub fn hops_to(&self, wanted: Move) -> Option<Vec<Hop>> {
        self.turn.actions_to(wanted).map(|actions| self.hops(actions))
    }

    pub fn next_hops(&self) -> Vec<Hop> {
        if self.owes_pass { Vec::new() } else { self.hops(self.turn.actions()) }
    }

    /// Returns whether the ply was legal.
    pub fn play(&mut self, ply: Ply) -> bool {
        match ply {
            Ply::Pass if self.owes_pass => self.owes_pass = false,
            Ply::Hop(hop) if self.next_hops().contains(&hop) => match self.turn.enter(Action::Hop(hop.from, hop.to)) {
                Ok(Some(whole)) => {
                    self.game.push(whole);
                    self.turn = Turn::new(self.game.position());
                }
                _ => self.owes_pass = true,
            },
            _ => return false,
        }
        self.played.push(ply);
        true
    }

    /// Takes back `count` plies, or none if there are fewer.
    pub fn take_back(&mut self, count: usize) -> bool {
        let Some(kept) = self.played.len().checked_sub(count) else { return false };
        let before = std::mem::replace(self, Self::new(*self.game.start()));
        before.played[..kept].iter().all(|&ply| self.play(ply))
    }

    fn hops(&self, actions: Vec<Action>) -> Vec<Hop> {
        let hop = |action| match action {
            Action::Hop(from, to) => Some(Hop { from, to, over: self.turn.jumped_by(from, to) }),
            Action::Huff(_) | Action::End => None,
        };
        actions.into_iter().filter_map(hop).collect()
    }
}
