//! `qirkat serve`.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};

use super::{INTERRUPTED, launch_of};
use crate::book::read_bytes;
use crate::protocol::Dialect;
use crate::system::{Quoted, catch_interrupts, quoted_path};
use crate::tables::tools::default_directory;
use crate::web::server::{Engine, Engines, NamedBook, Server, TableDirectory};
use crate::web::tournament::Results;

const USUAL_PORT: u16 = 1283;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The port on 127.0.0.1; 0 picks a free one [default: 1283, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Show the standings and games of the tournament in this directory, or of those below it, also while they run
    #[arg(long, value_name = "DIR")]
    results: Option<PathBuf>,
    /// The tables that mark each move and that our engine uses [default: the per-user directory]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The opening book that the explorer and its drill use [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Offer a UCI engine besides ours, as in --engine './other --flag'; may be repeated
    #[arg(long = "engine", value_name = "COMMAND")]
    uci_engines: Vec<String>,
    /// The same for an engine that speaks UGI
    #[arg(long = "ugi-engine", value_name = "COMMAND")]
    ugi_engines: Vec<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let results = args.results.map(existing).transpose()?.map(|directory| Results { directory });
    let given_tables = args.tables.map(existing).transpose()?.map(TableDirectory::given);
    let tables = given_tables.or_else(|| default_directory().map(TableDirectory::by_default)).map(Arc::new);
    let book = args.book.as_deref().map(open_book).transpose()?;
    let uci = args.uci_engines.iter().map(|command| identify(command, Dialect::Uci));
    let ugi = args.ugi_engines.iter().map(|command| identify(command, Dialect::Ugi));
    let mut engines = uci.chain(ugi).collect::<anyhow::Result<Vec<Engine>>>()?;
    engines.push(Engine::ours(tables.clone()).context("cannot find this program's own file")?);
    let server = Server { engines: Engines::new(engines), tables, book, results };

    let listener = listen(args.port)?;
    catch_interrupts()?;
    writeln!(io::stdout(), "http://{}/", listener.local_addr()?)?;
    let _ = writeln!(io::stderr(), "Open this address in a browser. Ctrl-C stops the server.");
    server.serve(listener)?;
    Ok(ExitCode::from(INTERRUPTED))
}

fn existing(directory: PathBuf) -> anyhow::Result<PathBuf> {
    ensure!(directory.is_dir(), "there is no directory {}", quoted_path(&directory));
    Ok(directory)
}

fn open_book(path: &Path) -> anyhow::Result<NamedBook> {
    let name = path.file_name().unwrap_or_default().display().to_string();
    let book = read_bytes(path).and_then(|bytes| NamedBook::read(name, &bytes));
    book.with_context(|| format!("cannot open the book {}", quoted_path(path)))
}

fn identify(command: &str, dialect: Dialect) -> anyhow::Result<Engine> {
    Engine::identify(launch_of(command, dialect)?).map_err(|fault| anyhow!("the engine {} {fault}", Quoted(command)))
}

fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind =
        |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| format!("cannot listen on port {port}"));
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
}
