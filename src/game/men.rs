//! The men of both sides.

use super::{Move, Point, Points};

/// The men as the side to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Men {
    pub mover: Points,
    pub opponent: Points,
}

impl Men {
    /// From a picture of the board with the last rank first, where `w` is the mover's man and `b` the opponent's.
    pub const fn drawn(ranks: &[&str]) -> Self {
        let (mut mover, mut opponent, size, mut cell) = (0, 0, ranks.len(), 0);
        while cell < size * size {
            let (file, rank) = (cell % size, cell / size);
            let point = Points::of(Point::new(file as u8, rank as u8).expect("the picture fits the largest board")).0;
            match ranks[size - 1 - rank].as_bytes()[file] {
                b'w' => mover |= point,
                b'b' => opponent |= point,
                _ => {}
            }
            cell += 1;
        }
        Self { mover: Points(mover), opponent: Points(opponent) }
    }

    #[inline(always)]
    pub fn all(self) -> Points {
        self.mover | self.opponent
    }

    /// How many more men the mover has.
    #[inline(always)]
    pub fn lead(self) -> i32 {
        self.mover.len() as i32 - self.opponent.len() as i32
    }

    /// The same men with the other side to move.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// The men after a move without a huff, as the next player sees them.
    #[inline(always)]
    pub fn after(self, played: Move) -> Self {
        Self {
            mover: self.opponent ^ played.captured(),
            opponent: self.mover ^ Points::of(played.from()) ^ Points::of(played.to()),
        }
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        mix(mix(self.mover.0 ^ 0x243F_6A88_85A3_08D3) ^ self.opponent.0)
    }
}

/// Spreads every bit of `word` over the result, by folding a 128-bit product.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    const FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;
    word.wrapping_mul(FACTOR) ^ high_product(word, FACTOR)
}

/// The high half of a 128-bit product. WebAssembly has no instruction for it, and would call a slow routine.
#[inline(always)]
pub(crate) fn high_product(left: u64, right: u64) -> u64 {
    if !cfg!(target_family = "wasm") {
        return ((u128::from(left) * u128::from(right)) >> 64) as u64;
    }
    let halves = |word: u64| (word >> 32, word & 0xFFFF_FFFF);
    let ((left_high, left_low), (right_high, right_low)) = (halves(left), halves(right));
    let (carry, middle) = halves(left_high * right_low + ((left_low * right_low) >> 32));
    left_high * right_high + carry + ((left_low * right_high + middle) >> 32)
}
