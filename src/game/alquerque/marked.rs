//! Alquerque under every rule option: directed steps and jumps, no-return bars and huffing.

use super::chains::{Jumper, Keep};
use super::lines::{self, NEIGHBOURS, SIZE, ranks_behind};
use crate::game::{Marks, Mechanics, Men, Move, MoveList, NoReturn, Placement, Point, Points, Rules, Side, Steps};

#[derive(Clone, Copy, Debug)]
pub(crate) struct MarkedAlquerque {
    pub rules: Rules,
}

impl MarkedAlquerque {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: *rules }
    }

    #[inline(always)]
    fn jumper(&self, men: Men, turn: Side, start: Point) -> Jumper {
        Jumper::new(men, start, self.rules.forward_only(turn))
    }

    #[inline(always)]
    fn chains(&self, men: Men, turn: Side, keep: Keep, list: &mut MoveList) {
        for start in lines::jumpers(men) {
            self.jumper(men, turn, start).collect(keep, list);
        }
    }

    /// The chains that would be legal without huffing.
    #[inline(always)]
    pub fn proper_chains(&self, men: Men, turn: Side, list: &mut MoveList) {
        self.chains(men, turn, if self.rules.longest_capture { Keep::Longest } else { Keep::Finished }, list);
    }

    /// The points that the `Steps` rule lets a man on `from` step to, empty or not.
    #[inline(always)]
    pub fn step_targets(&self, from: Point, turn: Side) -> Points {
        let far_rank = if turn == Side::White { SIZE - 1 } else { 0 };
        match self.rules.steps {
            Steps::Any => NEIGHBOURS[from.index()],
            Steps::Bell if from.rank() == far_rank => Points::NONE,
            Steps::Bell | Steps::NoBackward => NEIGHBOURS[from.index()] - ranks_behind(from, turn),
        }
    }

    fn turns_after_huff(&self, board: &Placement, huffed: Point, list: &mut MoveList) {
        let men = Men { opponent: board.men.opponent - Points::of(huffed), ..board.men };
        let mut rest = MoveList::new();
        if !men.opponent.is_empty() {
            self.chains(men, board.turn, Keep::Every, &mut rest);
            self.for_each_step(&Placement { men, ..*board }, |step| rest.push(step));
        }
        if rest.is_empty() {
            list.push(Move::huff_alone(huffed));
        }
        list.extend(rest.into_iter().map(|played| played.after_huff(huffed)));
    }

    /// What a proper move has to do, where `men` already lacks any man huffed in this turn.
    #[inline(always)]
    pub fn duty(&self, men: Men, turn: Side) -> Duty {
        let take_offs = lines::take_offs(men.opponent, lines::empty_points(men));
        let mut duty = Duty { men: men.mover & lines::union(take_offs), captures: 1 };
        let may_go_on = || !(lines::landings(take_offs, duty.men) & lines::union(take_offs)).is_empty();
        if duty.men.is_empty() || self.rules.backward_captures && !(self.rules.longest_capture && may_go_on()) {
            return duty;
        }
        for start in std::mem::take(&mut duty.men) {
            let captures = self.jumper(men, turn, start).longest(start, Points::NONE);
            if self.rules.longest_capture && captures > duty.captures {
                duty = Duty { men: Points::NONE, captures };
            }
            if captures >= duty.captures {
                duty.men |= Points::of(start);
            }
        }
        duty
    }

    /// The men that `played` leaves huffable.
    #[inline(always)]
    pub fn huffable_after(&self, men: Men, turn: Side, duty: Duty, played: Move) -> Points {
        let (from, to, taken) = (played.from(), played.to(), played.captured());
        let idle = duty.men_after(from, to);
        if taken.is_empty() {
            idle
        } else if !self.jumper(men, turn, from).victims(to, taken).is_empty() {
            idle | Points::of(to)
        } else if taken.len() < duty.captures {
            idle
        } else {
            Points::NONE
        }
    }
}

/// The men that can begin a proper chain, and how many such a chain takes at least.
#[derive(Clone, Copy)]
pub(crate) struct Duty {
    pub men: Points,
    captures: u32,
}

impl Duty {
    /// Where those men stand after a move.
    #[inline(always)]
    pub fn men_after(self, from: Point, to: Point) -> Points {
        Points((self.men - Points::of(from)).0 | u64::from(self.men.contains(from)) << to.index())
    }
}

impl Mechanics for MarkedAlquerque {
    type Board = Placement;

    fn board(&self, position: impl Into<Placement>) -> Placement {
        position.into()
    }

    #[inline(always)]
    fn men(board: &Placement) -> Men {
        board.men
    }

    #[inline(always)]
    fn marks(board: &Placement) -> Marks {
        board.marks
    }

    #[inline(always)]
    fn key(board: &Placement) -> u64 {
        board.marks.key(board.men.key() ^ (board.turn as u64) << 63)
    }

    #[inline(always)]
    fn captures_are_compulsory(&self) -> bool {
        !self.rules.huffing
    }

    #[inline(always)]
    fn captures(&self, board: &Placement, list: &mut MoveList) {
        if !self.rules.huffing {
            return self.proper_chains(board.men, board.turn, list);
        }
        self.chains(board.men, board.turn, Keep::Every, list);
        for huffed in board.marks.huffable {
            self.turns_after_huff(board, huffed, list);
        }
    }

    #[inline(always)]
    fn proper_captures(&self, board: &Placement, list: &mut MoveList) {
        self.proper_chains(board.men, board.turn, list);
    }

    #[inline(always)]
    fn steps(&self, board: &Placement, men: Points) -> impl Iterator<Item = (Point, Points)> {
        let (empty, barred_men) = (lines::empty_points(board.men), board.marks.barred_men());
        men.into_iter().map(move |from| {
            let barred = if barred_men.contains(from) { board.marks.barred_points(from) } else { Points::NONE };
            (from, self.step_targets(from, board.turn) & (empty - barred))
        })
    }

    #[inline(always)]
    fn count_moves(&self, board: &Placement) -> u32 {
        if lines::jumpers(board.men).is_empty() && board.marks.huffable.is_empty() {
            return self.steps(board, board.men.mover).map(|(_, targets)| targets.len()).sum();
        }
        let mut list = MoveList::new();
        self.moves(board, &mut list);
        list.len() as u32
    }

    #[inline(always)]
    fn play(&self, board: &Placement, played: Move) -> Placement {
        let men = Men { opponent: board.men.opponent - (played.removed() - played.captured()), ..board.men };
        let mut marks = board.marks;
        marks.huffable = Points::NONE;
        marks.lift_bars(played.removed());
        if self.rules.no_return == NoReturn::NextTurn {
            marks.lift_bars(men.mover);
        }
        let Some((from, to)) = played.ends() else {
            return Placement { men: men.swapped(), turn: !board.turn, marks };
        };
        marks.lift_bars(Points::of(from));
        if played.captured().is_empty() && self.rules.no_return.bars(from, to) {
            marks.bar(to, from);
        }
        if self.rules.huffing {
            marks.huffable = self.huffable_after(men, board.turn, self.duty(men, board.turn), played);
        }
        Placement { men: men.after(played), turn: !board.turn, marks }
    }

    #[inline(always)]
    fn after_huff(&self, board: &Placement, huffed: Point) -> Placement {
        let mut rest =
            Placement { men: Men { opponent: board.men.opponent - Points::of(huffed), ..board.men }, ..*board };
        rest.marks.huffable = Points::NONE;
        rest.marks.lift_bars(Points::of(huffed));
        rest
    }

    #[inline(always)]
    fn pass(&self, board: &Placement) -> Placement {
        let mut marks = board.marks;
        marks.huffable = Points::NONE;
        Placement { men: board.men.swapped(), turn: !board.turn, marks }
    }

    fn has_walled_men(&self, board: &Placement) -> bool {
        super::walls::has_walled_men(board.men, self.rules.forward_only(board.turn), board.marks.huffable)
    }
}
