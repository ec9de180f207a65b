//! What a position remembers besides its men: barred steps and huffable men. Under most rules there are none.

use super::point::{DIRECTIONS, STRIDE};
use super::{Point, Points, mix};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marks {
    /// For each direction, the men of either side that may not step that way. A board with bars fits in 32 bits.
    barred: [u32; 8],
    /// Men of the side that has just moved.
    pub huffable: Points,
}

impl Marks {
    /// Bars the step from `man` to its neighbour `to`.
    #[inline(always)]
    pub fn bar(&mut self, man: Point, to: Point) {
        let span = to.index() as i8 - man.index() as i8;
        if let Some(direction) = DIRECTIONS.iter().position(|&(files, ranks)| ranks * STRIDE as i8 + files == span) {
            self.barred[direction] |= Points::of(man).0 as u32;
        }
    }

    #[inline(always)]
    pub fn lift_bars(&mut self, men: Points) {
        for barred in &mut self.barred {
            *barred &= !(men.0 as u32);
        }
    }

    #[inline(always)]
    pub fn barred_men(&self) -> Points {
        Points(self.barred.iter().fold(0, |all, &men| all | u64::from(men)))
    }

    /// The points that `man` may not step to.
    #[inline(always)]
    pub fn barred_points(&self, man: Point) -> Points {
        let target = |(barred, (files, ranks)): (&u32, (i8, i8))| {
            let target = man.index().wrapping_add_signed((ranks * STRIDE as i8 + files).into());
            (u64::from(*barred) >> man.index() & 1) << Point::from_index(target).index()
        };
        Points(self.barred.iter().zip(DIRECTIONS).map(target).fold(0, |all, point| all | point))
    }

    /// The men that may not step to the right, and those that may not step to the left.
    #[inline(always)]
    pub fn barred_sideways(&self) -> [u32; 2] {
        [self.barred[0], self.barred[4]]
    }

    /// The marks as a FEN lists them.
    pub fn names(&self) -> Vec<String> {
        let bars = self
            .barred_men()
            .sorted()
            .into_iter()
            .flat_map(|man| self.barred_points(man).sorted().into_iter().map(move |to| format!("{man}{to}")));
        bars.chain(self.huffable.sorted().into_iter().map(|man| format!("x{man}"))).collect()
    }

    #[inline(always)]
    pub fn key(&self, seed: u64) -> u64 {
        let words = self.barred.chunks_exact(2).map(|pair| u64::from(pair[0]) << 32 | u64::from(pair[1]));
        words.fold(mix(seed ^ self.huffable.0), |key, word| mix(key ^ word))
    }
}
