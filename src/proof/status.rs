//! What the prover knows of one position.
//!
//! A proof answers one question: can the *attacker* force a win? The mover *succeeds* if it is the attacker and can, or
//! the defender and can prevent it.

/// Estimates of the work that it would take to show that the mover succeeds, and that it fails.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ProofNumbers {
    pub proof: f32,
    pub disproof: f32,
}

/// Keeps sums finite.
const LARGEST: f32 = 1e30;

impl ProofNumbers {
    pub const UNBOUNDED: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };

    /// For a result that needs no more than a look.
    pub fn evident(mover_succeeds: bool) -> Self {
        let [proof, disproof] = if mover_succeeds { [0.01, LARGEST] } else { [LARGEST, 0.01] };
        Self { proof, disproof }
    }

    /// For the other side.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self { proof: self.disproof, disproof: self.proof }
    }

    pub fn reach(self, limits: Self) -> bool {
        self.proof >= limits.proof || self.disproof >= limits.disproof
    }
}

/// Combines the numbers of the positions that a mover can reach: one failure there is its success.
#[derive(Clone, Copy)]
pub(super) struct Combination(pub ProofNumbers);

impl Combination {
    pub const EMPTY: Self = Self(ProofNumbers { proof: LARGEST, disproof: 0.0 });

    #[inline(always)]
    pub fn with(self, next: ProofNumbers) -> Self {
        Self(ProofNumbers {
            proof: self.0.proof.min(next.disproof),
            disproof: LARGEST.min(self.0.disproof + next.proof),
        })
    }

    /// The limits for a search of one more position, which stop it when it no longer deserves the work or when the whole
    /// combination reaches `limits`. `leeway` lets it go on past its best rival, so that the two do not alternate often.
    pub fn limits_for(self, next: ProofNumbers, limits: ProofNumbers, leeway: f32) -> ProofNumbers {
        // Rounding must not leave a search with nothing to do.
        ProofNumbers {
            proof: (limits.disproof - self.0.disproof).max(next.proof * 1.01),
            disproof: limits.proof.min(self.0.proof * leeway).max(next.disproof * 1.01),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Solution {
    pub mover_succeeds: bool,
    /// A result that a stalled game would give is not firm while it rests on a line that came round or ran long, since
    /// the other side may yet do better at the start of that line.
    pub is_firm: bool,
    /// For a result that has to be forced, the plies up to and including the next capture.
    pub distance: u16,
    /// The longest such distance anywhere in the proof.
    pub longest_distance: u16,
}

impl Solution {
    pub fn at_once(mover_succeeds: bool) -> Self {
        Self { mover_succeeds, is_firm: true, distance: 0, longest_distance: 0 }
    }

    /// The same result for the side that has moved here, by a step or a capture.
    pub fn before(self, is_step: bool) -> Self {
        let distance = if is_step { self.distance.saturating_add(1) } else { 1 };
        Self { mover_succeeds: !self.mover_succeeds, distance, ..self }
    }

    /// A failure that rests on both of these.
    pub fn and(self, other: Self) -> Self {
        Self {
            mover_succeeds: false,
            is_firm: self.is_firm && other.is_firm,
            distance: self.distance.max(other.distance),
            longest_distance: self.longest_distance.max(other.longest_distance),
        }
    }

    /// Sorts the best of several successes first.
    pub fn order(self) -> (bool, u16) {
        (!self.is_firm, self.distance)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    Open(ProofNumbers),
    Solved(Solution),
}

impl Status {
    pub fn solution(self) -> Option<Solution> {
        match self {
            Self::Open(_) => None,
            Self::Solved(solution) => Some(solution),
        }
    }
}
