//! Points, sets of points and the two sides.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Sub};

use serde::{Serialize, Serializer};

/// Both boards number their points `rank * STRIDE + file`. Alquerque leaves the sixth file
/// unused, which stops shifted sets from wrapping round its edge.
pub(crate) const STRIDE: u8 = 6;
/// Tables indexed by point have this length, so a six-bit index needs no bounds check.
pub(crate) const POINT_SLOTS: usize = 64;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Player 1, who starts on the low ranks.
    White,
    /// Player 2.
    Black,
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// A point of the board, displayed as its name, such as `c3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(u8);

impl Point {
    /// The point on `file` and `rank`, both counted from 0, if the larger board has it.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < STRIDE && rank < STRIDE { Some(Self(rank * STRIDE + file)) } else { None }
    }

    /// The file, from 0 for `a`.
    pub const fn file(self) -> u8 {
        self.0 % STRIDE
    }

    /// The rank, from 0 for White's first.
    pub const fn rank(self) -> u8 {
        self.0 / STRIDE
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % POINT_SLOTS) as u8)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % POINT_SLOTS
    }

    /// The point `files` to the right and `ranks` up, on a board `size` points wide.
    pub(crate) const fn moved_by(self, (files, ranks): (i8, i8), size: u8) -> Option<Self> {
        let file = self.file().wrapping_add_signed(files);
        let rank = self.rank().wrapping_add_signed(ranks);
        if file < size && rank < size { Self::new(file, rank) } else { None }
    }
}

/// Points sort as their names do.
impl Ord for Point {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.file(), self.rank()).cmp(&(other.file(), other.rank()))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), char::from(b'1' + self.rank()))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The eight compass directions as (files, ranks). Direction `d + 4` is the reverse of `d`.
pub(crate) const DIRECTIONS: [(i8, i8); 8] = [(1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1)];

/// A set of points, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Points(pub u64);

impl Points {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn of(point: Point) -> Self {
        Self(1 << point.index())
    }

    /// Every point of a board `size` points wide.
    pub const fn board(size: u8) -> Self {
        let (mut bits, mut rank) = (0, 0);
        while rank < size {
            bits |= ((1 << size) - 1) << (rank * STRIDE);
            rank += 1;
        }
        Self(bits)
    }

    #[inline(always)]
    pub const fn contains(self, point: Point) -> bool {
        self.0 >> point.index() & 1 != 0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The points in the order of their names.
    pub fn sorted(self) -> Vec<Point> {
        let mut points: Vec<Point> = self.into_iter().collect();
        points.sort();
        points
    }
}

impl IntoIterator for Points {
    type Item = Point;
    type IntoIter = PointsIter;

    #[inline(always)]
    fn into_iter(self) -> PointsIter {
        PointsIter(self.0)
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().fold(Self::NONE, |set, point| set | Self::of(point))
    }
}

pub(crate) struct PointsIter(u64);

impl Iterator for PointsIter {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(Point(lowest as u8))
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, |$left:ident, $right:ident| $bits:expr) => {
        impl $operator for Points {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($left, $right) = (self.0, other.0);
                Self($bits)
            }
        }
    };
}

set_operator!(BitAnd, bitand, |left, right| left & right);
set_operator!(BitOr, bitor, |left, right| left | right);
set_operator!(BitXor, bitxor, |left, right| left ^ right);
set_operator!(Sub, sub, |left, right| left & !right);

impl BitOrAssign for Points {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
