//! The numbers that Surakarta's search is tuned by. They are constants, unless the `tune` feature makes options of them.
//! `docs/engine.md` says how to tune them, and `margins` what most of them do.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use crate::option::Declaration;
#[cfg(feature = "tune")]
use crate::option::{OptionKind, read_number};

macro_rules! parameters {
    ($($name:ident = $value:literal in $range:expr;)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Parameter {
            $($name),*
        }

        #[cfg(not(feature = "tune"))]
        const VALUES: &[i32] = &[$($value),*];

        /// One set for the whole process, so that no search has to carry them.
        #[cfg(feature = "tune")]
        static VALUES: [AtomicI32; [$($value),*].len()] = [$(AtomicI32::new($value)),*];

        pub(crate) static TUNING_OPTIONS: &[Declaration<()>] = &[$(
            #[cfg(feature = "tune")]
            Declaration {
                name: stringify!($name),
                kind: || OptionKind::Spin($range),
                get: |()| Parameter::$name.get().to_string(),
                set: |(), text| read_number(text, $range).map(|number| Parameter::$name.set(number as i32)),
            }
        ),*];
    };
}

// Margins are in hundredths of a man. Reductions, counts of moves, `SingularPerPly`, `HistoryMalus` and `HistoryArrival`
// are in sixteenths.
parameters! {
    ReverseFutilityDepth = 7 in 0..=16;
    ReverseFutilityPerPly = 21 in 0..=120;
    ReverseFutilityImproving = 9 in 0..=60;
    FutilityDepth = 6 in 0..=12;
    FutilityFirstPly = 26 in 0..=160;
    FutilityPerPly = 33 in 0..=160;
    LateMoveBase = 98 in 24..=320;
    LateMoveGrowth = 26 in 0..=96;
    NullMoveBase = 80 in 16..=128;
    NullMovePerPly = 4 in 0..=12;
    SingularDepth = 4 in 3..=12;
    SingularBase = 3 in 0..=60;
    SingularPerPly = 32 in 0..=128;
    ReductionBase = 34 in 0..=96;
    ReductionAtCutNodes = 37 in 0..=96;
    ReductionGrowth = 66 in 0..=160;
    ReductionHistory = 15 in 0..=64;
    HistoryFirstPly = 65 in 0..=400;
    HistoryPerPly = 120 in 0..=400;
    HistoryMalus = 13 in 0..=32;
    HistoryArrival = 20 in 0..=64;
    HistoryPruning = 1200 in 0..=8000;
    QuiescenceHistory = 125 in 0..=300;
    AspirationWindow = 18 in 2..=60;
}

#[cfg(not(feature = "tune"))]
impl Parameter {
    #[inline(always)]
    pub fn get(self) -> i32 {
        VALUES[self as usize]
    }
}

#[cfg(feature = "tune")]
impl Parameter {
    #[inline(always)]
    pub fn get(self) -> i32 {
        VALUES[self as usize].load(Relaxed)
    }

    fn set(self, value: i32) {
        VALUES[self as usize].store(value, Relaxed);
    }
}
