//! Shows a person where a man can go. XBoard says which point is clicked with `lift`, and takes a
//! cyan point as a stop on the way, which is how a jump gets to pass through its victim.

use super::notation::write_highlight;
use super::plies::{Hop, Plies};
use crate::game::Point;

const FREE: char = 'Y';
const CAPTURE: char = 'R';
const ON_THE_WAY: char = 'C';

/// The answer to `lift`. `held` is the man picked up before, if the move is not finished.
pub(super) fn lift(plies: &Plies, held: &mut Option<Point>, point: Point) -> Vec<String> {
    let (position, hops) = (plies.game().position(), plies.next_hops());
    let highlight = |colours: &[(Point, char)]| write_highlight(position.rules().variant().size(), colours);
    for &Hop { to, over, .. } in hops.iter().filter(|hop| Some(hop.from) == *held) {
        match over {
            Some(victim) if victim == point => return vec![highlight(&[(to, FREE)])],
            // The landing point was clicked first, so the rest of the way is clicked for the player.
            Some(victim) if to == point => {
                *held = None;
                let (by_victim, to_landing) = (highlight(&[(victim, ON_THE_WAY)]), highlight(&[(to, FREE)]));
                return vec![by_victim, format!("click {victim}"), to_landing, format!("click {to}")];
            }
            _ => {}
        }
    }
    let mut colours = Vec::new();
    for hop in hops.iter().filter(|hop| hop.from == point) {
        match hop.over {
            Some(victim) => colours.extend([(victim, ON_THE_WAY), (hop.to, ON_THE_WAY)]),
            None => colours.push((hop.to, if position.man_on(hop.to).is_some() { CAPTURE } else { FREE })),
        }
    }
    *held = Some(point);
    vec![highlight(&colours)]
}
