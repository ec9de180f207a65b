//! A plain, slow reading of the rules on a grid of characters. It shares no code with the engine.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::random::Settings;

type At = (i32, i32);
type Board = BTreeMap<At, char>;

const COMPASS: [At; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const LOOPS: [(&str, &str); 8] =
    [("a2", "b1"), ("e1", "f2"), ("f5", "e6"), ("b6", "a5"), ("a3", "c1"), ("d1", "f3"), ("f4", "d6"), ("c6", "a4")];

fn name((file, rank): At) -> String {
    format!("{}{}", (b'a' + file as u8) as char, rank + 1)
}

fn at(name: &str) -> At {
    (i32::from(name.as_bytes()[0] - b'a'), i32::from(name.as_bytes()[1] - b'1'))
}

struct Turn<'a> {
    settings: &'a Settings,
    mover: char,
    marks: Vec<&'a str>,
}

fn read<'a>(settings: &'a Settings, fen: &'a str) -> (Board, Turn<'a>) {
    let fields: Vec<&str> = fen.split(' ').collect();
    let mut board = Board::new();
    for (rank, text) in (0..).zip(fields[0].rsplit('/')) {
        let cells = text.chars().flat_map(|cell| cell.to_digit(10).map_or(vec![cell], |run| vec!['.'; run as usize]));
        board.extend((0..).zip(cells).map(|(file, cell)| ((file, rank), cell)));
    }
    let marks = fields.get(4).map_or(Vec::new(), |marks| marks.split(',').collect());
    (board, Turn { settings, mover: fields[1].chars().next().unwrap(), marks })
}

/// Whether some group has no empty neighbour and no man who can capture or be taken.
pub fn has_walled_men(settings: &Settings, fen: &str) -> bool {
    let (board, turn) = read(settings, fen);
    let mut unsettled: BTreeSet<At> = turn.marks.iter().filter_map(|mark| mark.strip_prefix('x')).map(at).collect();
    let men: Vec<At> = board.keys().copied().filter(|point| board[point] != '.').collect();
    for &man in &men {
        let taken = Turn { settings, mover: board[&man], marks: Vec::new() }.victims(&board, man);
        unsettled.extend((!taken.is_empty()).then_some(man).into_iter().chain(taken));
    }
    let neighbours = |point: At| {
        let ways = if board.len() == 36 { COMPASS.to_vec() } else { lines_from(point).collect() };
        ways.into_iter().map(move |way| (point.0 + way.0, point.1 + way.1))
    };
    men.into_iter().any(|man| {
        let mut group = BTreeSet::from([man]);
        for _ in 0..12 {
            let around: Vec<At> = group.iter().copied().flat_map(neighbours).collect();
            group.extend(around.into_iter().filter(|next| board.get(next) == board.get(&man)));
        }
        group.is_disjoint(&unsettled)
            && group.into_iter().flat_map(neighbours).all(|next| board.get(&next) != Some(&'.'))
    })
}

/// The names of the legal moves, sorted.
pub fn legal_moves(settings: &Settings, fen: &str) -> Vec<String> {
    let (board, turn) = read(settings, fen);
    let mut moves = turn.moves(&board);
    for huff in turn.marks.iter().filter(|mark| mark.starts_with('x')) {
        let mut rest = board.clone();
        rest.insert(at(&huff[1..]), '.');
        let onward = turn.moves(&rest);
        moves.extend(onward.is_empty().then(|| huff.to_string()));
        moves.extend(onward.iter().map(|played| format!("{huff}{played}")));
    }
    moves.into_iter().collect()
}

impl Turn<'_> {
    /// `own` is the rule in alquerque, Alfonso's and Bell's.
    fn rule(&self, option: &str, own: [&'static str; 3]) -> &str {
        let value = |option| self.settings.iter().find(|(name, _)| *name == option).unwrap().1;
        let game = ["alquerque-alfonso", "alquerque-bell"].iter().position(|&game| game == value("Game"));
        if value(option) == "default" { own[game.map_or(0, |game| game + 1)] } else { value(option) }
    }

    fn is_enemy(&self, cell: Option<&char>) -> bool {
        cell.is_some_and(|&cell| cell != '.' && cell != self.mover)
    }

    fn is_backward(&self, way: At) -> bool {
        way.1 == if self.mover == 'w' { -1 } else { 1 }
    }

    fn moves(&self, board: &Board) -> BTreeSet<String> {
        let men: Vec<At> = board.iter().filter(|(_, cell)| **cell == self.mover).map(|(&man, _)| man).collect();
        match board.len() {
            _ if !board.values().any(|cell| self.is_enemy(Some(cell))) => BTreeSet::new(),
            36 => men.iter().flat_map(|&man| self.surakarta_moves(board, man)).collect(),
            _ => self.alquerque_moves(board, &men),
        }
    }

    /// All the men that `man` could take, whichever captures are compulsory.
    fn victims(&self, board: &Board, man: At) -> Vec<At> {
        if board.len() == 36 {
            return COMPASS.into_iter().step_by(2).filter_map(|way| self.slide(board, man, way)).collect();
        }
        let (mut lifted, mut chains) = (board.clone(), BTreeMap::new());
        lifted.insert(man, '.');
        self.jump_on(&lifted, vec![man], BTreeSet::new(), true, &mut chains);
        chains.into_keys().flat_map(|(_, _, taken)| taken).collect()
    }

    fn surakarta_moves(&self, board: &Board, man: At) -> Vec<String> {
        let steps =
            COMPASS.map(|way| (man.0 + way.0, man.1 + way.1)).into_iter().filter(|to| board.get(to) == Some(&'.'));
        let captures = COMPASS.into_iter().step_by(2).filter_map(|way| self.slide(board, man, way));
        steps.chain(captures).map(|to| name(man) + &name(to)).collect()
    }

    fn slide(&self, board: &Board, man: At, mut way: At) -> Option<At> {
        let (mut here, mut looped) = (man, false);
        for _ in 0..30 {
            if board.contains_key(&(here.0 + way.0, here.1 + way.1)) {
                here = (here.0 + way.0, here.1 + way.1);
            } else {
                let mut ends = LOOPS.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
                here = at(ends.find(|(end, _)| at(end) == here)?.1);
                let inward = |line: i32| i32::from(line == 0) - i32::from(line == 5);
                (way, looped) = ((inward(here.0), inward(here.1)), true);
            }
            if here != man && board[&here] != '.' {
                return (looped && self.is_enemy(board.get(&here))).then_some(here);
            }
        }
        None
    }

    fn alquerque_moves(&self, board: &Board, men: &[At]) -> BTreeSet<String> {
        let huffing = self.rule("Huffing", [""; 3]) == "true";
        let mut chains = BTreeMap::new();
        for &man in men {
            let mut lifted = board.clone();
            lifted.insert(man, '.');
            self.jump_on(&lifted, vec![man], BTreeSet::new(), huffing, &mut chains);
        }
        let longest = chains.keys().map(|(_, _, taken)| taken.len()).max();
        if !huffing && self.rule("LongestCapture", ["true", "false", "false"]) == "true" {
            chains.retain(|(_, _, taken), _| Some(taken.len()) == longest);
        }
        let mut moves: BTreeSet<String> = chains.into_values().collect();
        if huffing || moves.is_empty() {
            moves.extend(men.iter().flat_map(|&man| self.steps(board, man)));
        }
        moves
    }

    fn steps(&self, board: &Board, man: At) -> Vec<String> {
        let rule = self.rule("Steps", ["any", "any", "bell"]);
        let is_stuck = rule == "bell" && man.1 == if self.mover == 'w' { 4 } else { 0 };
        let ways = lines_from(man).filter(|&way| !is_stuck && (rule == "any" || !self.is_backward(way)));
        let empty = ways.map(|way| (man.0 + way.0, man.1 + way.1)).filter(|to| board.get(to) == Some(&'.'));
        empty.map(|to| name(man) + &name(to)).filter(|step| !self.marks.contains(&step.as_str())).collect()
    }

    /// Keeps the alphabetically first route for each start, end and set of men taken.
    fn jump_on(
        &self,
        board: &Board,
        route: Vec<At>,
        taken: BTreeSet<At>,
        may_stop: bool,
        chains: &mut BTreeMap<(At, At, BTreeSet<At>), String>,
    ) {
        let (here, mut goes_on) = (*route.last().unwrap(), false);
        let any_way = self.rule("BackwardCaptures", [""; 3]) == "true";
        for way in lines_from(here).filter(|&way| any_way || !self.is_backward(way)) {
            let (victim, landing) = ((here.0 + way.0, here.1 + way.1), (here.0 + 2 * way.0, here.1 + 2 * way.1));
            if self.is_enemy(board.get(&victim)) && board.get(&landing) == Some(&'.') {
                let (mut board, mut taken) = (board.clone(), taken.clone());
                board.insert(victim, '.');
                taken.insert(victim);
                self.jump_on(&board, [&route[..], &[landing]].concat(), taken, may_stop, chains);
                goes_on = true;
            }
        }
        if !taken.is_empty() && (may_stop || !goes_on) {
            let written: String = route.iter().map(|&point| name(point)).collect();
            let first = chains.entry((route[0], here, taken)).or_insert(written.clone());
            *first = written.min(first.clone());
        }
    }
}

fn lines_from(point: At) -> impl Iterator<Item = At> {
    COMPASS.into_iter().filter(move |way| way.0 * way.1 == 0 || (point.0 + point.1) % 2 == 0)
}
