//! The time that each side has, and what it is told of it.

use std::time::Duration;

use crate::arena::settings::Limit;
use crate::game::Side;
use crate::search::Limits;

pub(super) struct Clocks {
    limits: [Limit; 2],
    remaining: [Duration; 2],
    moves_made: [u32; 2],
}

impl Clocks {
    pub fn new(limits: [Limit; 2]) -> Self {
        let remaining = limits.map(|limit| limit.time.map_or(Duration::ZERO, |control| control.base));
        Self { limits, remaining, moves_made: [0; 2] }
    }

    /// What `mover` is told with `go`.
    pub fn limits(&self, mover: Side) -> Limits {
        let own = self.limits[mover as usize];
        let mut limits = Limits {
            depth: own.depth.map(Into::into),
            nodes: own.nodes.map(Into::into),
            move_time: own.move_time(),
            ..Limits::default()
        };
        let Some(own_control) = own.time else { return limits };
        limits.moves_to_go = own_control.period.map(|moves| moves.get() - self.moves_made[mover as usize] % moves);
        for side in [mover, !mover] {
            // Engines expect two clocks, so an opponent with none is given the mover's.
            let (owner, control) =
                self.limits[side as usize].time.map_or((mover, own_control), |control| (side, control));
            limits = limits.clock(side, self.remaining[owner as usize], control.increment);
        }
        limits
    }

    /// The time that the next move may take, if it is timed.
    pub fn allowance(&self, mover: Side) -> Option<Duration> {
        let own = self.limits[mover as usize];
        own.time.map(|_| self.remaining[mover as usize]).or(own.move_time())
    }

    pub fn charge(&mut self, mover: Side, elapsed: Duration) {
        let (side, Some(control)) = (mover as usize, self.limits[mover as usize].time) else { return };
        self.moves_made[side] += 1;
        self.remaining[side] = self.remaining[side].saturating_sub(elapsed) + control.increment;
        if control.period.is_some_and(|moves| self.moves_made[side] % moves == 0) {
            self.remaining[side] += control.base;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_adds_its_time_again() {
        let timed = Limit { time: Some("2/1+0.01".parse().unwrap()), ..Limit::default() };
        let mut clocks = Clocks::new([Limit { depth: 3.try_into().ok(), ..Limit::default() }, timed]);
        let mut told = Vec::new();
        for spent in [300, 800, 0] {
            let limits = clocks.limits(Side::Black);
            assert_eq!(limits.clocks[0], limits.clocks[1]);
            told.push((limits.clocks[1].remaining.unwrap().as_millis(), limits.moves_to_go.unwrap()));
            clocks.charge(Side::Black, Duration::from_millis(spent));
        }
        assert_eq!(told, [(1000, 2), (710, 1), (1010, 2)]);
        assert_eq!((clocks.limits(Side::White), clocks.allowance(Side::White)), (Limits::default().depth(3), None));
    }
}
