//! A position as tables know it: the men, those that are huffable, and under `NoReturn=next-turn` the one step that each side may not take.

use super::symmetry::SYMMETRIES;
use crate::game::alquerque::lines;
use crate::game::point::DIRECTIONS;
use crate::game::{Marks, Men, Move, Placement, Point, Points, Position, Side, Symmetry};

/// A step on the alquerque board: eight times the index of its first point, plus its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step(pub u8);

impl Step {
    pub const NONE: Self = Self(u8::MAX);

    #[inline(always)]
    pub fn between(from: Point, to: Point) -> Self {
        let step = |direction| Self((from.index() * DIRECTIONS.len() + direction) as u8);
        lines::direction_between(from, to).map_or(Self::NONE, step)
    }

    /// The step of a quiet move.
    #[inline(always)]
    pub fn of(played: Move) -> Self {
        Self::between(played.from(), played.to())
    }

    #[inline(always)]
    pub const fn ends(self) -> Option<(Point, Point)> {
        let from = Point::from_index(self.0 as usize / DIRECTIONS.len());
        match lines::neighbour(from, self.0 as usize % DIRECTIONS.len()) {
            Some(to) => Some((from, to)),
            None => None,
        }
    }

    /// The same step on the board as the symmetry of this number turns it.
    #[inline(always)]
    pub fn image(self, symmetry: usize) -> Self {
        static IMAGES: [[Step; 256]; SYMMETRIES] = {
            let (mut images, mut entry) = ([[Step::NONE; 256]; SYMMETRIES], 0);
            while entry < 256 * SYMMETRIES * DIRECTIONS.len() {
                let (step, symmetry, direction) = (entry % 256, entry / 256 % SYMMETRIES, entry / 256 / SYMMETRIES);
                if let Some((from, to)) = Step(step as u8).ends() {
                    let from = Symmetry::ALL[symmetry].point(from, lines::SIZE);
                    if let Some(next) = lines::neighbour(from, direction)
                        && next.index() == Symmetry::ALL[symmetry].point(to, lines::SIZE).index()
                    {
                        images[symmetry][step] = Step((from.index() * DIRECTIONS.len() + direction) as u8);
                    }
                }
                entry += 1;
            }
            images
        };
        IMAGES[symmetry % SYMMETRIES][usize::from(self.0)]
    }

    /// The step whose [`image`](Self::image) this is.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn original(self, symmetry: usize) -> Self {
        // Only the quarter turns are not their own inverses.
        self.image([0, 1, 2, 3, 4, 6, 5, 7][symmetry % SYMMETRIES])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    pub men: Men,
    pub(super) huffable: Points,
    pub(super) own_bar: Step,
    pub(super) other_bar: Step,
}

impl Situation {
    /// `None` if a side has several bars, which only a FEN can give it.
    #[inline(always)]
    pub fn new(men: Men, marks: &Marks) -> Option<Self> {
        let barred_men = marks.barred_men();
        let bar = |side: Points| {
            let bars_of = |man| marks.barred_points(man).into_iter().map(move |to| Step::between(man, to));
            let mut bars = (side & barred_men).into_iter().flat_map(bars_of);
            let first = bars.next().unwrap_or(Step::NONE);
            bars.next().is_none().then_some(first)
        };
        Some(Self { men, huffable: marks.huffable, own_bar: bar(men.mover)?, other_bar: bar(men.opponent)? })
    }

    pub fn of(position: &Position) -> Option<Self> {
        Self::new(position.men(), position.marks())
    }

    #[inline(always)]
    pub(super) fn placement(self) -> Placement {
        let mut marks = Marks::default();
        marks.huffable = self.huffable;
        [self.own_bar, self.other_bar].into_iter().filter_map(Step::ends).for_each(|(man, to)| marks.bar(man, to));
        Placement { men: self.men, turn: Side::White, marks }
    }

    /// With these opposing men taken, and their bar and the right to huff gone.
    #[inline(always)]
    pub(super) fn without(self, taken: Points) -> Self {
        let is_lifted = self.other_bar.ends().is_some_and(|(man, _)| taken.contains(man));
        Self {
            men: Men { opponent: self.men.opponent - taken, ..self.men },
            huffable: Points::NONE,
            other_bar: if is_lifted { Step::NONE } else { self.other_bar },
            ..self
        }
    }

    /// The situation after a move, under rules with no huffing. `bars` says whether a step bars the step back.
    #[inline(always)]
    pub(super) fn after(self, played: Move, bars: bool) -> Self {
        Self {
            men: self.men.after(played),
            huffable: Points::NONE,
            own_bar: self.without(played.captured()).other_bar,
            other_bar: if bars && played.is_quiet() { Step::between(played.to(), played.from()) } else { Step::NONE },
        }
    }
}

impl From<Men> for Situation {
    #[inline(always)]
    fn from(men: Men) -> Self {
        Self { men, huffable: Points::NONE, own_bar: Step::NONE, other_bar: Step::NONE }
    }
}
