//! The numbers of points and actions, on a board that may be turned or mirrored.

use crate::game::point::POINT_SLOTS;
use crate::game::{Action, NoReturn, Point, Points, Position, Rules, Side, Symmetry};

const HALF_TURN: usize = 3;

/// A way of looking at a board.
#[derive(Clone, Debug)]
pub struct View {
    size: u8,
    symmetry: usize,
    swaps_colours: bool,
    /// Points are numbered along each rank of the image.
    numbers: [u8; POINT_SLOTS],
    /// The point that has each number.
    numbered: [Point; POINT_SLOTS],
}

impl View {
    /// `symmetry` has a bit each to mirror the files, to mirror the ranks, and then to swap files with ranks.
    pub fn new(size: u8, symmetry: usize, swaps_colours: bool) -> Option<Self> {
        (Point::new(size.checked_sub(1)?, 0).is_some() && symmetry < Symmetry::ALL.len())
            .then(|| Self::of(size, symmetry, swaps_colours))
    }

    fn of(size: u8, symmetry: usize, swaps_colours: bool) -> Self {
        let (mut numbers, mut numbered) = ([0; POINT_SLOTS], [Point::from_index(0); POINT_SLOTS]);
        for point in Points::board(size) {
            let image = Symmetry::ALL[symmetry].point(point, size);
            numbers[point.index()] = image.rank() * size + image.file();
            numbered[usize::from(numbers[point.index()])] = point;
        }
        Self { size, symmetry, swaps_colours, numbers, numbered }
    }

    /// The board as `side` sees it from its own end, where its men are the white ones. White's changes nothing.
    pub fn from_side(rules: &Rules, side: Side) -> Self {
        let is_black = side == Side::Black;
        Self::of(rules.variant().size(), if is_black { HALF_TURN } else { 0 }, is_black)
    }

    /// The views that keep the colours and change nothing in how these rules play, the plain one first.
    pub fn symmetries(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        let count = match rules.no_return {
            _ if rules.is_directed() => 2,
            NoReturn::Sideways => 4,
            NoReturn::No | NoReturn::NextTurn => Symmetry::ALL.len(),
        };
        let size = rules.variant().size();
        (0..count).map(move |symmetry| Self::of(size, symmetry, false))
    }

    /// The arguments of [`Self::new`].
    pub fn parts(&self) -> (u8, usize, bool) {
        (self.size, self.symmetry, self.swaps_colours)
    }

    /// The view that undoes this one.
    pub fn inverse(&self) -> Self {
        let undoes = |other: &usize| {
            Points::board(self.size).into_iter().all(|at| Symmetry::ALL[*other].point(self.point(at), self.size) == at)
        };
        Self::of(self.size, (0..Symmetry::ALL.len()).find(undoes).unwrap_or_default(), self.swaps_colours)
    }

    /// The number of points.
    pub fn points(&self) -> usize {
        usize::from(self.size).pow(2)
    }

    /// One for each pair of points, one to huff on each point, and one to end the turn.
    pub fn actions(&self) -> usize {
        self.points().pow(2) + self.points() + 1
    }

    /// For each action of the plain view, in order, its number in this one.
    pub fn action_images(&self) -> Vec<usize> {
        let points = || Points::board(self.size).into_iter();
        let hops = points().flat_map(|from| points().map(move |to| Action::Hop(from, to)));
        hops.chain(points().map(Action::Huff)).chain([Action::End]).map(|action| self.action(action)).collect()
    }

    /// A move, or the marks of a FEN, with the image of each point that it names.
    pub fn rename(&self, text: &str) -> String {
        let (mut renamed, mut rest) = (String::new(), text);
        while let Some(first) = rest.chars().next() {
            match crate::game::point_name(rest) {
                Ok((beyond, point)) if Points::board(self.size).contains(point) => {
                    renamed.push_str(&self.point(point).to_string());
                    rest = beyond;
                }
                _ => {
                    renamed.push(first);
                    rest = &rest[first.len_utf8()..];
                }
            }
        }
        renamed
    }

    /// Whether the image of a game under these rules is a game under them too.
    pub(in crate::bindings) fn suits(&self, rules: &Rules) -> bool {
        let is_this = |view: Self| view.parts() == self.parts();
        is_this(Self::from_side(rules, Side::Black)) || Self::symmetries(rules).any(is_this)
    }

    /// The FEN of the image of a position.
    pub(in crate::bindings) fn fen(&self, position: &Position) -> String {
        let letter = |side| if self.side(side) == Side::White { "w" } else { "b" };
        let mut men = vec!["1"; self.points()];
        for side in [Side::White, Side::Black] {
            position.men_of(side).into_iter().for_each(|man| men[self.number(man)] = letter(side));
        }
        let ranks: Vec<String> = men.chunks(self.size.into()).rev().map(<[&str]>::concat).collect();
        let join_gaps = |text: String, run: u8| text.replace(&"1".repeat(run.into()), &run.to_string());
        let board = (2..=self.size).rev().fold(ranks.join("/"), join_gaps);
        let fen = position.to_string();
        let counters_and_marks = fen.splitn(3, ' ').nth(2).unwrap_or_default();
        format!("{board} {} {}", letter(position.turn()), self.rename(counters_and_marks))
    }

    #[inline]
    pub(in crate::bindings) fn action(&self, action: Action) -> usize {
        match action {
            Action::Hop(from, to) => self.number(from) * self.points() + self.number(to),
            Action::Huff(man) => self.points().pow(2) + self.number(man),
            Action::End => self.actions() - 1,
        }
    }

    /// The action that has this number, if any has.
    pub(in crate::bindings) fn action_numbered(&self, number: usize) -> Option<Action> {
        let (points, number) = (self.points() as u32, u32::try_from(number).ok()?);
        let (row, point) = (number / points, self.numbered[(number % points) as usize]);
        match row.checked_sub(points) {
            None => Some(Action::Hop(self.numbered[row as usize], point)),
            Some(0) => Some(Action::Huff(point)),
            Some(_) => (number as usize + 1 == self.actions()).then_some(Action::End),
        }
    }

    #[inline]
    pub(super) fn number(&self, point: Point) -> usize {
        self.numbers[point.index()].into()
    }

    pub(super) fn size(&self) -> u8 {
        self.size
    }

    pub(super) fn point(&self, point: Point) -> Point {
        Symmetry::ALL[self.symmetry].point(point, self.size)
    }

    pub(super) fn side(&self, side: Side) -> Side {
        if self.swaps_colours { !side } else { side }
    }
}
