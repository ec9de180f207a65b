//! What `lib/board.js` asks. Only the board that was loaded last is kept, so JavaScript never has anything to free.

use std::cell::RefCell;

use engine::bindings::{Board, BoardPosition};
use serde::{Deserialize, Serialize};

use crate::{Result, mail};

#[derive(Deserialize)]
pub struct Setup {
    game: String,
    rules: Vec<(String, String)>,
    fen: Option<String>,
    moves: Vec<String>,
}

impl Setup {
    pub fn board(&self) -> Result<Board> {
        let mut board = Board::new(&self.game, &self.rules, self.fen.as_deref())?;
        self.moves.iter().try_for_each(|name| board.push(name).map(drop))?;
        Ok(board)
    }
}

/// The request is a word, and after a space what it takes. The reply is the JSON of `[error, value]`.
#[unsafe(no_mangle)]
extern "C" fn board() {
    thread_local!(static LOADED: RefCell<Option<Board>> = RefCell::default());
    let text = mail::take_text();
    let (request, argument) = text.split_once(' ').unwrap_or((&text, ""));
    mail::send(&match LOADED.with_borrow_mut(|loaded| answer(loaded, request, argument)) {
        Ok(value) => format!("[null,{value}]"),
        Err(error) => to_json(&[error.to_string()]).unwrap_or_default(),
    });
}

fn answer(loaded: &mut Option<Board>, request: &str, argument: &str) -> Result<String> {
    if request == "load" {
        let board = loaded.insert(serde_json::from_str::<Setup>(argument)?.board()?);
        let start = board.game().start();
        return to_json(&(start.rules().variant(), board.rule_values(), start.to_string(), board.moves()));
    }
    let board = loaded.as_mut().ok_or("no board is loaded")?;
    match request {
        "push" => to_json(&board.push(argument)?),
        "pop" => to_json(&board.pop()),
        "legalMoves" => to_json(&board.legal_moves()),
        "turn" => to_json(&board.game().position().turn()),
        "fen" => to_json(&board.game().position().to_string()),
        "outcome" => to_json(&board.game().outcome().map(|end| (end.winner, end.reason))),
        "state" => to_json(&BoardPosition::of(board.game())),
        "diagram" => to_json(&board.diagram()),
        _ => Err("a board knows no such request".into()),
    }
}

fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}
