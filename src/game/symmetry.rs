//! The eight ways to turn and mirror a square board.

#[cfg(feature = "cli")]
use super::Men;
use super::point::STRIDE;
use super::{Point, Points};

/// Bit 0 mirrors the files, bit 1 the ranks, and bit 2 then swaps files with ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    /// The first is the identity, and the second the mirror that keeps forward forward.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    #[inline(always)]
    pub const fn point(self, point: Point, size: u8) -> Point {
        let file = if self.0 & 1 == 0 { point.file() } else { size - 1 - point.file() };
        let rank = if self.0 & 2 == 0 { point.rank() } else { size - 1 - point.rank() };
        Point::from_index(if self.0 & 4 == 0 { rank * STRIDE + file } else { file * STRIDE + rank } as usize)
    }

    #[cfg(feature = "cli")]
    pub fn mirrors_files(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub fn points(self, points: Points, size: u8) -> Points {
        points.into_iter().map(|point| self.point(point, size)).collect()
    }

    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn men(self, men: Men, size: u8) -> Men {
        Men { mover: self.points(men.mover, size), opponent: self.points(men.opponent, size) }
    }
}
