//! The alquerque board.

use super::lines;
use crate::game::{Layout, Men};

pub(crate) const LAYOUT: Layout = Layout {
    name: "alquerque",
    size: lines::SIZE,
    points: lines::BOARD,
    start: Men::drawn(&["bbbbb", "bbbbb", "bb.ww", "wwwww", "wwwww"]),
    neighbours: &lines::NEIGHBOURS,
    along_line: lines::neighbour,
    has_jumps: true,
    has_loops: false,
    picture: PICTURE,
};

const PICTURE: &str = r"5  o---o---o---o---o
   | \ | / | \ | / |
4  o---o---o---o---o
   | / | \ | / | \ |
3  o---o---o---o---o
   | \ | / | \ | / |
2  o---o---o---o---o
   | / | \ | / | \ |
1  o---o---o---o---o
   a   b   c   d   e";
