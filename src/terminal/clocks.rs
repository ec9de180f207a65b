//! The two clocks of a game. They only keep count, since at a real board the real clock decides.

use std::fmt;
use std::time::{Duration, Instant};

use crate::arena::{TimeControl, seconds};
use crate::game::{Game, Side};
use crate::search::Limits;

#[derive(Clone, Copy)]
pub(crate) struct Clocks {
    pub control: TimeControl,
    /// The running clock's is as it stood when it was started.
    left: [Duration; 2],
    running: Option<(Side, Instant)>,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self { control, left: [control.base; 2], running: None }
    }

    pub fn left(&self, side: Side) -> Duration {
        let spent = self.running.filter(|&(runner, _)| runner == side).map(|(_, since)| since.elapsed());
        self.left[side as usize].saturating_sub(spent.unwrap_or_default())
    }

    pub fn set(&mut self, side: Side, left: Duration) {
        self.run(self.running.map(|(runner, _)| runner));
        self.left[side as usize] = left;
    }

    /// Starts one clock and stops the other, or with `None` stops both.
    pub fn run(&mut self, side: Option<Side>) {
        self.left = [Side::White, Side::Black].map(|side| self.left(side));
        self.running = side.map(|side| (side, Instant::now()));
    }

    /// Stops the clock of the side that has made the last move of `game`, and gives it what that move earns.
    pub fn press(&mut self, game: &Game) {
        self.run(None);
        let moves_made = game.moves().len().div_ceil(2);
        let ends_period = self.control.period.is_some_and(|moves| moves_made.is_multiple_of(moves.get() as usize));
        let earned = self.control.increment + if ends_period { self.control.base } else { Duration::ZERO };
        self.left[!game.position().turn() as usize] += earned;
    }

    /// What the side to move in `game` is told.
    pub fn limits(&self, game: &Game) -> Limits {
        let moves_made = (game.moves().len() / 2) as u32;
        let moves_to_go = self.control.period.map(|moves| moves.get() - moves_made % moves);
        let tell = |limits: Limits, side| limits.clock(side, self.left(side), self.control.increment);
        [Side::White, Side::Black].into_iter().fold(Limits { moves_to_go, ..Limits::default() }, tell)
    }
}

impl fmt::Display for Clocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = [Side::White, Side::Black].map(|side| write_time(self.left(side)));
        write!(f, "Clocks: White {white}, Black {black}.")
    }
}

/// As in `0:29:58.3`, which is how PGN gives a clock.
pub(super) fn write_time(time: Duration) -> String {
    let tenths = (time.as_millis() + 50) / 100;
    format!("{}:{:02}:{:02}.{}", tenths / 36_000, tenths / 600 % 60, tenths / 10 % 60, tenths % 10)
}

/// `minutes:seconds` or `hours:minutes:seconds`. A bare number could mean either unit, so it is refused.
pub(super) fn read_time(text: &str) -> Option<Duration> {
    let (larger, last) = text.rsplit_once(':')?;
    let (hours, minutes) = larger.split_once(':').unwrap_or(("0", larger));
    let minutes = 60 * u64::from(hours.trim().parse::<u16>().ok()?) + u64::from(minutes.trim().parse::<u16>().ok()?);
    Some(Duration::from_secs(60 * minutes) + seconds(last).filter(|time| time.as_secs() < 60)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, Variant};

    #[test]
    fn times_read_back() {
        for (text, shown) in [("12:30", "0:12:30.0"), ("90:00", "1:30:00.0"), ("1:02:03.44", "1:02:03.4")] {
            assert_eq!(write_time(read_time(text).unwrap()), shown);
        }
        assert_eq!(["12", "1:60", "-1:00", "1:", "1:2:3:4", "99999999:0"].map(read_time), [None; 6]);
    }

    #[test]
    fn a_move_earns_its_increment_and_the_last_of_a_period_new_time() {
        let mut clocks = Clocks::new("2/60+1".parse().unwrap());
        let mut game = Game::new(Rules::new(Variant::Surakarta));
        for name in ["a2a3", "a5a4", "f2f3"] {
            game.play_text(name).unwrap();
            clocks.press(&game);
        }
        assert_eq!(clocks.to_string(), "Clocks: White 0:02:02.0, Black 0:01:01.0.");
        assert_eq!(clocks.limits(&game).moves_to_go, Some(1));
    }
}
