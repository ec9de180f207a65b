//! What JavaScript can ask of the module.

use std::error::Error;
use std::io;

use engine::bindings::{Board, PageEngine, answer_page};
use engine::{Host, Session};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Load {
        game: String,
        rules: Vec<(String, String)>,
        fen: Option<String>,
        moves: Vec<String>,
    },
    Board(BoardRequest),
    /// Lines of the protocol. The reply tells whether the engine has quit.
    Protocol(String),
    /// The page's search requests.
    PageSearch(String),
    PageEndpoint {
        name: String,
        body: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum BoardRequest {
    Push(String),
    Pop,
    LegalMoves,
    Turn,
    Fen,
    Outcome,
    Rules,
    State,
    Diagram,
}

/// Only the board that was loaded last is kept, so JavaScript never has anything to free.
#[derive(Default)]
pub struct State {
    board: Option<Board>,
    session: Option<Session>,
    page_engine: Option<PageEngine>,
}

type Reply = Result<Value, Box<dyn Error>>;

impl State {
    pub fn answer(&mut self, request: Request, host: &mut dyn Host) -> Reply {
        match request {
            Request::Load { game, rules, fen, moves } => {
                let mut board = Board::new(&game, &rules, fen.as_deref())?;
                moves.iter().try_for_each(|name| board.push(name).map(drop))?;
                let start = board.game().start();
                let reply =
                    json!({ "game": start.rules().variant(), "startFen": start.to_string(), "moves": board.moves() });
                self.board = Some(board);
                Ok(reply)
            }
            Request::Board(request) => ask_board(self.board.as_mut().ok_or("no board is loaded")?, request),
            Request::Protocol(lines) => {
                let session = started(&mut self.session, Session::new)?;
                session.send(&lines, host);
                Ok(session.has_quit().into())
            }
            Request::PageSearch(lines) => {
                started(&mut self.page_engine, PageEngine::new)?.send(&lines, host);
                Ok(false.into())
            }
            Request::PageEndpoint { name, body } => Ok(match answer_page(&name, &body) {
                Ok(text) => json!({ "ok": true, "text": text }),
                Err(error) => json!({ "ok": false, "text": serde_json::to_string(&error)? }),
            }),
        }
    }
}

fn started<T>(slot: &mut Option<T>, start: fn() -> io::Result<T>) -> io::Result<&mut T> {
    let engine = slot.take().map_or_else(start, Ok)?;
    Ok(slot.insert(engine))
}

fn ask_board(board: &mut Board, request: BoardRequest) -> Reply {
    Ok(match request {
        BoardRequest::Push(text) => json!(board.push(&text)?),
        BoardRequest::Pop => json!(board.pop()),
        BoardRequest::LegalMoves => json!(board.legal_moves()),
        BoardRequest::Turn => json!(board.game().position().turn()),
        BoardRequest::Fen => json!(board.game().position().to_string()),
        BoardRequest::Outcome => {
            json!(board.game().outcome().map(|end| json!({ "winner": end.winner, "reason": end.reason })))
        }
        BoardRequest::Rules => json!(board.rule_values()),
        BoardRequest::State => json!(board.state()),
        BoardRequest::Diagram => json!(board.diagram()),
    })
}
