//! The engine as a program: text in from stdin and out to stdout, in the protocol that the client opens with.

mod input;
mod output;

use crossbeam_channel::{never, select};

use self::input::Input;
use self::output::ProcessOutput;
use super::sau::{Sau, SauSettings};
use super::setup::Setup;
use super::uci::Uci;
use super::xboard::XBoard;
use super::{Frontend, Output};
use crate::engine::{EngineState, SearchError, SearchThread};
use crate::protocol::line_text;

/// Serves one client until it leaves.
pub(crate) fn serve() -> anyhow::Result<()> {
    let (mut input, engine) = (Input::of_stdin()?, EngineState::new()?);
    let (out, setup) = (ProcessOutput::new(SearchThread::spawn(&engine)?), Setup::new(engine));
    let mut first_lines = Vec::new();
    while first_lines.is_empty() && !input.has_ended {
        let chunk = input.chunks.recv().ok();
        input.split(chunk, |line| first_lines.extend((line_text(line) != Ok("")).then(|| line.to_vec())));
    }
    let opening = first_lines.first().and_then(|line| line_text(line).ok()).unwrap_or_default().to_ascii_lowercase();
    match opening.as_str() {
        "xboard" => converse(XBoard::new(setup), first_lines, input, out),
        "name?" => converse(Sau::new(setup.engine, SauSettings::beside_program()), first_lines, input, out),
        _ => converse(Uci::new(setup), first_lines, input, out),
    }
}

fn converse(
    mut frontend: impl Frontend,
    first_lines: Vec<Vec<u8>>,
    mut input: Input,
    mut out: ProcessOutput,
) -> anyhow::Result<()> {
    first_lines.into_iter().for_each(|line| frontend.receive(&line, &mut out));
    loop {
        if input.has_ended && frontend.is_listening() {
            frontend.end_input(&mut out);
        }
        out.flush();
        out.check()?;
        let (chunks, events) = match (frontend.is_listening(), frontend.is_searching()) {
            (false, false) => return Ok(()),
            (listens, searches) => (listens.then(|| input.chunks.clone()), searches.then(|| out.events.clone())),
        };
        select! {
            recv(chunks.unwrap_or_else(never)) -> chunk => input.split(chunk.ok(), |line| frontend.receive(line, &mut out)),
            recv(events.unwrap_or_else(never)) -> event => frontend.on_event(event.map_err(|_| SearchError::ThreadDied)?, &mut out),
        }
    }
}
