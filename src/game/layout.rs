//! What is true of one board. Each board fills this in, in its own folder, and the rest of the program asks.

use super::point::POINT_SLOTS;
use super::{Men, Point, Points};

pub(crate) struct Layout {
    pub name: &'static str,
    /// The number of files, which is also the number of ranks.
    pub size: u8,
    pub points: Points,
    /// With White to move.
    pub start: Men,
    /// For each point, those that a step can reach.
    pub neighbours: &'static [Points; POINT_SLOTS],
    /// The next point on the straight line that is drawn from a point in `DIRECTIONS[direction]`.
    pub along_line: fn(Point, usize) -> Option<Point>,
    /// Whether men capture by jumping. The options about steps, chains and huffs belong to such games.
    pub has_jumps: bool,
    /// Whether the board has loops, round which men slide to capture.
    pub has_loops: bool,
    /// The board in text, where each `o` is a point.
    pub picture: &'static str,
}
