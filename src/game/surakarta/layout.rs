//! The Surakarta board, but for its circuits.

use crate::game::point::{DIRECTIONS, POINT_SLOTS, STRIDE};
use crate::game::{Layout, Men, Point, Points};

pub(crate) const LAYOUT: Layout = Layout {
    name: "surakarta",
    size: SIZE,
    points: BOARD,
    start: Men::drawn(&["bbbbbb", "bbbbbb", "......", "......", "wwwwww", "wwwwww"]),
    neighbours: &NEIGHBOURS,
    along_line,
    has_jumps: false,
    has_loops: true,
    picture: PICTURE,
};

pub(crate) const SIZE: u8 = 6;
pub(crate) const BOARD: Points = Points::board(SIZE);
const FILE_A: Points = Points(0b000001_000001_000001_000001_000001_000001);
const FILE_F: Points = Points(FILE_A.0 << (SIZE - 1));

pub(crate) static NEIGHBOURS: [Points; POINT_SLOTS] = {
    let mut table = [Points::NONE; POINT_SLOTS];
    let mut entry = 0;
    while entry < BOARD.len() as usize * DIRECTIONS.len() {
        let (from, direction) = (entry / DIRECTIONS.len(), entry % DIRECTIONS.len());
        if let Some(next) = Point::from_index(from).moved_by(DIRECTIONS[direction], SIZE) {
            table[from].0 |= Points::of(next).0;
        }
        entry += 1;
    }
    table
};

/// The points and all their neighbours.
#[inline(always)]
pub(super) fn with_neighbours(points: Points) -> Points {
    let row = points.0 | (points - FILE_F).0 << 1 | (points - FILE_A).0 >> 1;
    Points(row | row << STRIDE | row >> STRIDE) & BOARD
}

/// How many pairs of neighbours have one point in `from` and the other in `to`.
#[inline(always)]
pub(crate) fn count_links(from: Points, to: Points) -> u32 {
    let (east, west) = ((from - FILE_F).0 << 1, (from - FILE_A).0 >> 1);
    let mut links = (east & to.0).count_ones() + (west & to.0).count_ones();
    for column in [from.0, east, west] {
        links += (column << STRIDE & to.0).count_ones() + (column >> STRIDE & to.0).count_ones();
    }
    links
}

/// Men step diagonally too, but no line is drawn there.
fn along_line(from: Point, direction: usize) -> Option<Point> {
    from.moved_by(DIRECTIONS[direction], SIZE).filter(|_| direction % 4 < 2)
}

const PICTURE: &str = "\
+-----------------------+   +-----------------------+
|                       |   |                       |
|       +-----------+   |   |   +-----------+       |
|       |           |   |   |   |           |       |
|       |     6 o---o---o---o---o---o       |       |
|       |       |   |   |   |   |   |       |       |
|       +-----5-o---o---o---o---o---o-------+       |
|               |   |   |   |   |   |               |
+-------------4-o---o---o---o---o---o---------------+
                |   |   |   |   |   |
+-------------3-o---o---o---o---o---o---------------+
|               |   |   |   |   |   |               |
|       +-----2-o---o---o---o---o---o-------+       |
|       |       |   |   |   |   |   |       |       |
|       |     1 o---o---o---o---o---o       |       |
|       |       a   b   c   d   e   f       |       |
|       +-----------+   |   |   +-----------+       |
|                       |   |                       |
+-----------------------+   +-----------------------+";
