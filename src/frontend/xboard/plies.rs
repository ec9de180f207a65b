//! A game as XBoard sees it. XBoard cannot show a chain as one move, so each jump is a ply of its own,
//! and the other side passes between them.

use crate::game::alquerque::lines::victim;
use crate::game::{Game, Move, Point, Side};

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

/// The part of a turn that has been played.
#[derive(Clone, Default)]
struct Partial {
    hops: Vec<Hop>,
    owes_pass: bool,
}

pub(super) struct Plies {
    game: Game,
    partial: Partial,
    /// Before each ply: the number of whole moves, and the turn so far.
    earlier: Vec<(usize, Partial)>,
}

impl Plies {
    pub fn new(game: Game) -> Self {
        Self { game, partial: Partial::default(), earlier: Vec::new() }
    }

    /// The game without the turn in progress.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn owes_pass(&self) -> bool {
        self.partial.owes_pass
    }

    pub fn is_in_chain(&self) -> bool {
        !self.partial.hops.is_empty()
    }

    /// The side that XBoard thinks is to move.
    pub fn mover(&self) -> Side {
        let turn = self.game.position().turn();
        if self.partial.owes_pass { !turn } else { turn }
    }

    /// The plies that `side` has played, which is how XBoard counts toward a time control.
    pub fn played_by(&self, side: Side) -> usize {
        (self.earlier.len() + usize::from(side != self.mover())) / 2
    }

    /// Each way to finish the turn: the move that it makes, and the hops still to play.
    pub fn continuations(&self) -> Vec<(Move, Vec<Hop>)> {
        let position = self.game.position();
        let mut ways = Vec::new();
        for legal in position.move_list() {
            let jumps = !legal.is_quiet() && position.rules().variant().has_jumps();
            for route in position.routes(legal) {
                let hop =
                    |ends: &[Point]| Hop { from: ends[0], to: ends[1], over: jumps.then(|| victim(ends[0], ends[1])) };
                let hops: Vec<Hop> = route.windows(2).map(hop).collect();
                ways.extend(hops.strip_prefix(self.partial.hops.as_slice()).map(|rest| (legal, rest.to_vec())));
            }
        }
        ways
    }

    pub fn next_hops(&self) -> Vec<Hop> {
        let ways = if self.partial.owes_pass { Vec::new() } else { self.continuations() };
        ways.into_iter().filter_map(|(_, hops)| hops.first().copied()).collect()
    }

    /// Returns whether the ply was legal.
    pub fn play(&mut self, ply: Ply) -> bool {
        let is_legal = match ply {
            Ply::Hop(hop) => self.next_hops().contains(&hop),
            Ply::Pass => self.partial.owes_pass,
        };
        if is_legal {
            self.earlier.push((self.game.moves().len(), self.partial.clone()));
            self.partial.owes_pass = ply != Ply::Pass;
            if let Ply::Hop(hop) = ply {
                self.partial.hops.push(hop);
            }
            if let Some((finished, _)) = self.continuations().into_iter().find(|(_, rest)| rest.is_empty()) {
                self.game.push(finished);
                self.partial = Partial::default();
            }
        }
        is_legal
    }

    /// Takes back `count` plies, or none if there are fewer.
    pub fn take_back(&mut self, count: usize) -> bool {
        let Some(kept) = self.earlier.len().checked_sub(count) else { return false };
        if let Some((moves, partial)) = self.earlier.split_off(kept).into_iter().next() {
            self.partial = partial;
            while self.game.moves().len() > moves {
                self.game.undo();
            }
        }
        true
    }
}
