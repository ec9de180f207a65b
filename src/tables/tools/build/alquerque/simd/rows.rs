//! Lists stored as a structure of arrays, which are read and filled sixteen rows at a time.

use super::{LANES, Lanes};

/// Rows of `N` words, stored by column. Each column has room for a whole set of lanes after the last row.
pub(in super::super) struct Rows<const N: usize> {
    words: Vec<u32>,
    /// The length of a column.
    room: usize,
    len: usize,
}

impl<const N: usize> Default for Rows<N> {
    fn default() -> Self {
        Self { words: vec![0; N * LANES], room: LANES, len: 0 }
    }
}

impl<const N: usize> Rows<N> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps the first rows; any new ones hold anything.
    #[inline(always)]
    pub fn resize(&mut self, len: usize) {
        if len + LANES > self.room {
            self.grow(len);
        }
        self.len = len;
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        let room = (2 * len).next_multiple_of(LANES) + LANES;
        let mut words = vec![0; N * room];
        for (new, old) in words.chunks_mut(room).zip(self.words.chunks(self.room)) {
            new[..old.len()].copy_from_slice(old);
        }
        (self.words, self.room) = (words, room);
    }

    #[inline(always)]
    pub fn columns(&self) -> [&[u32]; N] {
        let mut columns = [&self.words[..0]; N];
        for (number, column) in columns.iter_mut().enumerate() {
            *column = &self.words[number * self.room..][..self.len];
        }
        columns
    }

    #[inline(always)]
    pub fn columns_mut(&mut self) -> [&mut [u32]; N] {
        let mut columns = self.words.chunks_exact_mut(self.room);
        std::array::from_fn(|_| &mut columns.next().unwrap_or_default()[..self.len])
    }

    /// The first row of each set of lanes.
    #[inline(always)]
    pub fn sets(&self) -> impl Iterator<Item = usize> + use<N> {
        (0..self.len.div_ceil(LANES)).map(|set| set * LANES)
    }

    /// A bit for each lane that holds a row, and the rows from `first` on.
    #[inline(always)]
    pub fn read<L: Lanes>(&self, first: usize) -> (u16, [L; N]) {
        let mut columns = [L::all(0); N];
        for (number, column) in columns.iter_mut().enumerate() {
            let mut lanes = [0; LANES];
            lanes.copy_from_slice(&self.words[number * self.room + first..][..LANES]);
            *column = L::new(lanes);
        }
        (((1u32 << (self.len - first).min(LANES)) - 1) as u16, columns)
    }

    /// Appends the `chosen` lanes.
    #[inline(always)]
    pub fn push<L: Lanes>(&mut self, chosen: u16, columns: [L; N]) {
        let (words, room, len) = (&mut self.words[..], self.room, self.len);
        for (number, column) in columns.iter().enumerate() {
            column.pack_into(chosen, &mut words[number * room + len..][..LANES]);
        }
        self.resize(len + chosen.count_ones() as usize);
    }
}
