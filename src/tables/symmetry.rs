//! All the images of a set of points at once, by table.

use crate::game::point::STRIDE;
use crate::game::{Men, Point, Points, Symmetry};

pub(super) const SYMMETRIES: usize = Symmetry::ALL.len();
const RANKS: usize = STRIDE as usize;

/// For each rank and each set of points on it, the images of that set. The identity comes first.
pub(super) struct Symmetries([[[u64; SYMMETRIES]; 1 << RANKS]; RANKS]);

impl Symmetries {
    pub const fn of_board(size: usize) -> Self {
        let mut table = [[[0; SYMMETRIES]; 1 << RANKS]; RANKS];
        let mut entry = 0;
        while entry < (size * SYMMETRIES) << size {
            let (symmetry, rank, row) = (entry % SYMMETRIES, entry / SYMMETRIES % size, entry / SYMMETRIES / size);
            if row != 0 {
                let point = Point::from_index(rank * RANKS + row.trailing_zeros() as usize);
                let image = Symmetry::ALL[symmetry].point(point, size as u8).index();
                table[rank][row][symmetry] = table[rank][row & (row - 1)][symmetry] | 1 << image;
            }
            entry += 1;
        }
        Self(table)
    }

    #[inline(always)]
    pub fn images(&self, set: Points) -> [u64; SYMMETRIES] {
        let mut images = [0; SYMMETRIES];
        for (rank, rows) in self.0.iter().enumerate() {
            let row = &rows[(set.0 >> (rank * RANKS)) as usize % rows.len()];
            for (image, part) in images.iter_mut().zip(row) {
                *image |= part;
            }
        }
        images
    }

    /// The form that tables store: an image of the position whose opponent is the least of its images.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn canonical(&self, men: Men) -> Men {
        self.fold(men).1
    }

    /// The number of the symmetry that gives the canonical form, and that form.
    #[inline(always)]
    pub fn fold(&self, men: Men) -> (usize, Men) {
        let (symmetry, opponent) = least(self.images(men.opponent));
        (symmetry, Men { mover: Points(self.images(men.mover)[symmetry]), opponent: Points(opponent) })
    }
}

/// The first symmetry that gives the least image, and that image.
#[inline(always)]
pub(super) fn least(images: [u64; SYMMETRIES]) -> (usize, u64) {
    let tagged =
        images.into_iter().zip(0..).fold(u64::MAX, |least, (image, symmetry)| least.min(image << 3 | symmetry));
    (tagged as usize % SYMMETRIES, tagged >> 3)
}
