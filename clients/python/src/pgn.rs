//! Games with their tags and notes, to and from PGN.

use std::io::{self, BufReader, Read};
use std::sync::{Mutex, PoisonError};

use engine::bindings::{self, AnnotatedGame, FlatNote};
use pyo3::prelude::*;

use crate::convert::refusal;
use crate::game::Game;

type Tags = Vec<(String, String)>;
/// The game, its tags, its result, and the comments before the moves and after the result.
type Outline = (Game, Tags, String, Vec<String>, Vec<String>);
/// With its notes and warnings.
type Found = (Outline, Vec<FlatNote>, Vec<String>);

/// A Python function that gives the next bytes of UTF-8, or none at the end.
struct Source {
    read: Py<PyAny>,
    unread: io::Cursor<Vec<u8>>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let chunk = Python::attach(|py| PyResult::Ok(self.read.bind(py).call0()?.extract::<&[u8]>()?.to_vec()));
            self.unread = io::Cursor::new(chunk.map_err(io::Error::other)?);
        }
        self.unread.read(buffer)
    }
}

/// The mutex is never contended: it only lets Python move the reader between threads.
#[pyclass]
pub struct PgnReader(Mutex<bindings::PgnReader>);

#[pymethods]
impl PgnReader {
    #[new]
    fn new(read: Py<PyAny>, game: &str, rules: Tags) -> PyResult<Self> {
        let input = BufReader::new(Source { read, unread: io::Cursor::default() });
        bindings::PgnReader::new(input, game, &rules).map(|reader| Self(Mutex::new(reader))).map_err(refusal)
    }

    fn next_game(&mut self) -> PyResult<Option<Found>> {
        let Some(read) = self.0.get_mut().unwrap_or_else(PoisonError::into_inner).next_game()? else { return Ok(None) };
        let (AnnotatedGame { board, tags, result, introduction, notes, afterword }, warnings) =
            read.map_err(refusal)?;
        Ok(Some(((Game(board), tags, result, introduction, afterword), notes, warnings)))
    }
}

#[pyfunction]
pub fn write_pgn(
    game: &Game,
    tags: Tags,
    result: String,
    introduction: Vec<String>,
    notes: Vec<(usize, char, String)>,
    afterword: Vec<String>,
) -> PyResult<String> {
    AnnotatedGame { board: game.0.clone(), tags, result, introduction, notes, afterword }.to_pgn().map_err(refusal)
}
