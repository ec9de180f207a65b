//! The lines of the alquerque board, as tables and as operations on whole sets of points.

use crate::game::point::{DIRECTIONS, POINT_SLOTS, STRIDE};
use crate::game::{Men, Point, Points, Side};

pub(crate) const SIZE: u8 = 5;
pub(crate) const BOARD: Points = Points::board(SIZE);

/// The points that diagonals pass through: `a1` and its colour on a chequerboard.
pub(crate) const STRONG: Points = Points(0b010101_001010_010101_001010_010101);

/// The next point along the line that leaves `from` in `DIRECTIONS[direction]`.
pub(crate) const fn neighbour(from: Point, direction: usize) -> Option<Point> {
    let (files, ranks) = DIRECTIONS[direction];
    if !BOARD.contains(from) || files != 0 && ranks != 0 && !STRONG.contains(from) {
        return None;
    }
    from.moved_by((files, ranks), SIZE)
}

/// The direction of the line from `from` to its neighbour `to`.
#[inline(always)]
pub(crate) fn direction_between(from: Point, to: Point) -> Option<usize> {
    let span = from.index().abs_diff(to.index());
    let axis = AXES.iter().position(|&(shift, _)| usize::from(shift) == span)?;
    NEIGHBOURS[from.index()].contains(to).then_some(if to.index() > from.index() { axis } else { axis + AXES.len() })
}

/// The points nearer than `point` to the first rank of `side`.
#[inline(always)]
pub(super) fn ranks_behind(point: Point, side: Side) -> Points {
    let below = |rank: u8| Points((1 << (rank * STRIDE)) - 1);
    match side {
        Side::White => below(point.rank()),
        Side::Black => BOARD - below(point.rank() + 1),
    }
}

/// The points with the ranks in reverse order, as the other side sees them.
#[inline(always)]
pub(crate) const fn upside_down(points: u32) -> u32 {
    let (mut flipped, mut rank) = (0, 0);
    while rank < SIZE {
        flipped = flipped << STRIDE | points >> (rank * STRIDE) & ((1 << SIZE) - 1);
        rank += 1;
    }
    flipped
}

/// For each point, its neighbours; with `room_behind`, only those that can be jumped.
const fn neighbour_table(room_behind: bool) -> [Points; POINT_SLOTS] {
    let mut table = [Points::NONE; POINT_SLOTS];
    let mut entry = 0;
    while entry < POINT_SLOTS * DIRECTIONS.len() {
        let (from, direction) = (entry / DIRECTIONS.len(), entry % DIRECTIONS.len());
        if let Some(next) = neighbour(Point::from_index(from), direction)
            && (!room_behind || neighbour(next, direction).is_some())
        {
            table[from].0 |= Points::of(next).0;
        }
        entry += 1;
    }
    table
}

pub(crate) static NEIGHBOURS: [Points; POINT_SLOTS] = neighbour_table(false);
pub(crate) static JUMPABLE: [Points; POINT_SLOTS] = neighbour_table(true);

/// Where a jump from `from` over its neighbour `victim` lands.
#[inline(always)]
pub(crate) const fn landing(from: Point, victim: Point) -> Point {
    Point::from_index((2 * victim.index()).wrapping_sub(from.index()))
}

/// The point that a jump from `from` to `to` passes over.
pub(crate) const fn victim(from: Point, to: Point) -> Point {
    Point::from_index(from.index().midpoint(to.index()))
}

/// The four kinds of line: how far the index moves along each, and the points that lie on one.
pub(crate) const AXES: [(u8, Points); 4] = [(1, BOARD), (STRIDE, BOARD), (STRIDE + 1, STRONG), (STRIDE - 1, STRONG)];

#[inline(always)]
pub(crate) fn empty_points(men: Men) -> Points {
    BOARD - men.all()
}

/// For each of `DIRECTIONS`, the points from which a man could jump one of `victims` onto one of `empty`.
#[inline(always)]
pub(crate) fn take_offs(victims: Points, empty: Points) -> [Points; 8] {
    let mut found = [Points::NONE; 8];
    for (axis, (shift, on_line)) in AXES.into_iter().enumerate() {
        let victims = (victims & on_line).0;
        found[axis] = Points((empty.0 >> shift & victims) >> shift);
        found[axis + 4] = Points((empty.0 << shift & victims) << shift);
    }
    found
}

/// Where the first jumps of `men` land, given the [`take_offs`].
#[inline(always)]
pub(super) fn landings(take_offs: [Points; 8], men: Points) -> Points {
    let mut landings = 0;
    for (axis, (shift, _)) in AXES.into_iter().enumerate() {
        landings |= (take_offs[axis] & men).0 << (2 * shift) | (take_offs[axis + 4] & men).0 >> (2 * shift);
    }
    Points(landings)
}

#[inline(always)]
pub(crate) fn union(sets: [Points; 8]) -> Points {
    sets.into_iter().fold(Points::NONE, |all, set| all | set)
}

/// The mover's men that can jump in some direction.
#[inline(always)]
pub(crate) fn jumpers(men: Men) -> Points {
    men.mover & union(take_offs(men.opponent, empty_points(men)))
}

/// The points and all their neighbours.
#[inline(always)]
pub(crate) fn with_neighbours(points: Points) -> Points {
    let along = |(shift, on_line): (u8, Points)| Points((points & on_line).0 << shift | (points & on_line).0 >> shift);
    AXES.into_iter().map(along).fold(points, |all, next| all | next) & BOARD
}

/// How many lines join a point of `from` to a neighbouring point of `to`.
#[inline(always)]
pub(crate) fn count_links(from: Points, to: Points) -> u32 {
    let mut links = 0;
    for (shift, on_line) in AXES {
        // The board fits in 32 bits, so one count serves both ways along the line.
        let (from, to) = ((from & on_line).0, to.0);
        links += ((from << shift & to) << 32 | from >> shift & to).count_ones();
    }
    links
}
