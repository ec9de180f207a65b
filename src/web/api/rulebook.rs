//! The rules in force, in words for a player.

use serde::Serialize;

use crate::game::{Blocked, BoardKind, NoReturn, Rules, Stalled, Steps};

#[derive(Serialize)]
pub(in crate::web) struct Section {
    heading: &'static str,
    sentences: Vec<String>,
}

impl Section {
    fn new<'a>(heading: &'static str, sentences: impl IntoIterator<Item = &'a str>) -> Self {
        Self { heading, sentences: sentences.into_iter().filter(|text| !text.is_empty()).map(str::to_owned).collect() }
    }
}

pub(in crate::web) fn rulebook(rules: &Rules) -> Vec<Section> {
    let mut sections = match rules.variant().board() {
        BoardKind::Surakarta => surakarta(),
        BoardKind::Alquerque => vec![steps(rules), jumps(rules)],
    };
    sections.extend(rules.huffing.then(huffing));
    sections.push(endings(rules));
    sections
}

fn surakarta() -> Vec<Section> {
    let capturing = [
        "Two circuits run over the board: one through the small loops and one through the large loops.",
        "To capture, slide a man along a circuit, round at least one loop, onto the first man in its way, which must \
         be an enemy.",
        "The slide goes straight through crossings, and may pass its own starting point.",
        "You never have to capture. A man in a corner is on no circuit, so it can neither take nor be taken.",
    ];
    vec![
        Section::new("Moving", ["A man steps to any empty neighbouring point, diagonals included, never by a loop."]),
        Section::new("Capturing", capturing),
    ]
}

fn steps(rules: &Rules) -> Section {
    let direction = match rules.steps {
        Steps::Any => "It may step in any direction.",
        Steps::NoBackward => "It may not step backward.",
        Steps::Bell => "It may not step backward, and on the far rank it may only jump.",
    };
    let no_return = match rules.no_return {
        NoReturn::No => "",
        NoReturn::NextTurn => "A man that has just stepped may not step straight back on your next turn.",
        NoReturn::Sideways => "A man that has stepped along its rank may not step back until it has moved again.",
    };
    Section::new("Moving", ["A man steps along a line to the next point, if that is empty.", direction, no_return])
}

fn jumps(rules: &Rules) -> Section {
    let sentences = [
        "A man captures by jumping along a straight line over a neighbouring enemy to the empty point behind it.",
        if rules.backward_captures { "It may jump in any direction." } else { "It may not jump backward." },
        "If you can jump you must, and the same man goes on jumping while it can.",
        if rules.longest_capture {
            "You must choose a chain that takes the most men."
        } else {
            "You may choose any chain, however few men it takes."
        },
    ];
    Section::new("Capturing", sentences)
}

fn huffing() -> Section {
    let sentences = [
        "You may neglect the duty to capture, or stop a chain early, at a price.",
        "Your opponent may then huff: remove one man that should have captured, and move as usual.",
        "The right lapses after that turn.",
    ];
    Section::new("Huffing", sentences)
}

fn endings(rules: &Rules) -> Section {
    const BY_COUNT: &str = "the side with more men wins, and equal numbers draw";
    let blocked = match rules.blocked {
        Blocked::Draw => "the game is drawn",
        Blocked::Loss => "it loses",
        Blocked::Count => BY_COUNT,
    };
    let stalled = match rules.stalled {
        Stalled::Draw => "the game is drawn",
        Stalled::Count => BY_COUNT,
    };
    let limit = rules.quiet_limit;
    let blocked = format!("If the side to move has no move, {blocked}.");
    let stalled = format!(
        "If a position stands for the third time, or the turns in a row without a capture reach {limit} (counting \
         both sides), {stalled}."
    );
    let walled_in = if rules.walled_in {
        "The game is drawn once some men are walled in, so that they can neither move nor be taken."
    } else {
        ""
    };
    Section::new("The end", ["Take all the enemy men to win.", &blocked, walled_in, &stalled])
}
