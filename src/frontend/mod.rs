//! The engine as a program: text in from stdin and out to stdout, in the protocol that the client opens with.

mod input;
mod output;
mod setup;
mod uci;
mod xboard;

use std::io;

use crossbeam_channel::{never, select};

use self::input::Input;
use self::output::Output;
use self::setup::Setup;
use self::uci::Uci;
use self::xboard::XBoard;
use crate::engine::{Engine, Event, Search, SearchError};
use crate::protocol::line_text;

const NAME: &str = concat!("Qirkat ", env!("CARGO_PKG_VERSION"));

/// One protocol. No method may wait for the search.
trait Frontend {
    fn receive(&mut self, line: &[u8], out: &mut Output);

    fn end_input(&mut self, out: &mut Output);

    /// Takes an event of the running search.
    fn hear(&mut self, event: Event, out: &mut Output);

    fn running(&self) -> Option<&Search>;

    /// Whether to read on. With this false and no search running, the program ends.
    fn is_listening(&self) -> bool;
}

/// Serves one client until it leaves.
pub(crate) fn serve() -> anyhow::Result<()> {
    let (mut input, setup) = (Input::of_stdin()?, Setup::new(Engine::new()?));
    let mut first_lines = Vec::new();
    while first_lines.is_empty() && !input.has_ended {
        let chunk = input.chunks.recv().ok();
        input.split(chunk, |line| first_lines.extend((line_text(line) != Ok("")).then(|| line.to_vec())));
    }
    let opens_xboard =
        first_lines.first().is_some_and(|line| line_text(line).is_ok_and(|text| text.eq_ignore_ascii_case("xboard")));
    if opens_xboard {
        converse(XBoard::new(setup), first_lines, input)
    } else {
        converse(Uci::new(setup), first_lines, input)
    }
}

fn converse(mut frontend: impl Frontend, first_lines: Vec<Vec<u8>>, mut input: Input) -> anyhow::Result<()> {
    let mut out = Output::new(io::stdout());
    first_lines.into_iter().for_each(|line| frontend.receive(&line, &mut out));
    loop {
        if input.has_ended && frontend.is_listening() {
            frontend.end_input(&mut out);
        }
        out.flush();
        out.check()?;
        let (chunks, events) = match (frontend.is_listening(), frontend.running()) {
            (false, None) => return Ok(()),
            (listens, search) => (listens.then(|| input.chunks.clone()), search.map(|search| search.events.clone())),
        };
        select! {
            recv(chunks.unwrap_or_else(never)) -> chunk => input.split(chunk.ok(), |line| frontend.receive(line, &mut out)),
            recv(events.unwrap_or_else(never)) -> event => frontend.hear(event.map_err(|_| SearchError::ThreadDied)?, &mut out),
        }
    }
}
