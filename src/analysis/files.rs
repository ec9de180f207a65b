//! The files that a command reads, one after another.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::game::RuleOptions;
use crate::record::{Cursor, ImportedGame, Kept, read_game};
use crate::system::{Quoted, decode, decode_name, quoted_path};

pub(crate) struct Files {
    /// `None` is stdin.
    paths: Vec<Option<PathBuf>>,
    /// Of them all, if that is known.
    pub bytes: Option<u64>,
}

pub(super) struct OpenFile {
    /// `None` for stdin.
    pub name: Option<String>,
    pub cursor: Cursor<'static>,
}

/// Where a game or a position was read.
#[derive(Clone, Serialize)]
pub(crate) struct Origin {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u64,
}

/// A game with its number, which counts on through all the files, or the reason why it cannot be read.
pub(crate) struct FoundGame {
    pub origin: Origin,
    pub number: u64,
    pub read: Result<ImportedGame, String>,
}

impl FoundGame {
    /// The game, if it could be read and we can judge it by its own rules.
    pub fn searchable(&self) -> Result<&ImportedGame, &str> {
        let game = self.read.as_ref().map_err(String::as_str)?;
        game.pgn.check_rules_are_ours().map(|()| game)
    }
}

impl Origin {
    /// `news` with the name of the file before it.
    pub fn in_file(&self, news: impl Display) -> String {
        self.file.as_ref().map_or_else(|| news.to_string(), |name| format!("{}, {news}", Quoted(name)))
    }

    /// `cause` with the file and the line before it.
    pub fn blame(&self, cause: impl Display) -> String {
        self.in_file(format_args!("line {}: {cause}", self.line))
    }
}

impl Files {
    /// `-`, or no path at all, is stdin. A missing file is found now, and not after hours of work on the others.
    pub fn new(paths: &[PathBuf]) -> Result<Self> {
        let mut paths = Vec::from_iter(paths.iter().map(|path| (path.as_os_str() != "-").then(|| path.clone())));
        paths.resize(paths.len().max(1), None);
        let size = |path: &Option<PathBuf>| {
            let Some(path) = path else { return Ok(None) };
            let about = fs::metadata(path).with_context(|| cannot_open(path))?;
            ensure!(!about.is_dir(), "{} is a directory, and not a file of games or positions", quoted_path(path));
            Ok(about.is_file().then_some(about.len()))
        };
        let sizes: Vec<Option<u64>> = paths.iter().map(size).collect::<Result<_>>()?;
        Ok(Self { paths, bytes: sizes.into_iter().sum() })
    }

    pub(super) fn include(&self, path: &Path) -> bool {
        let is_same = |own: &PathBuf| fs::canonicalize(own).is_ok_and(|own| fs::canonicalize(path).ok() == Some(own));
        self.paths.iter().flatten().any(is_same)
    }

    /// Opens each when its turn comes.
    pub(super) fn open(self) -> impl Iterator<Item = Result<OpenFile>> {
        self.paths.into_iter().map(|path| {
            let bytes: Box<dyn Read + Send> = match &path {
                Some(path) => Box::new(File::open(path).with_context(|| cannot_open(path))?),
                None => Box::new(io::stdin()),
            };
            let escaped = |path: &Path| path.as_os_str().as_encoded_bytes().escape_ascii().to_string();
            let name = path.map(|path| decode_name(path.as_os_str()).unwrap_or_else(|_| escaped(&path)));
            Ok(OpenFile { name, cursor: Cursor::new(BufReader::new(decode(bytes))) })
        })
    }

    /// An error is that of a file which cannot be read.
    pub fn games(self, options: RuleOptions, kept: Kept) -> impl Iterator<Item = Result<FoundGame>> {
        let (mut files, mut file, mut count) = (self.open(), None::<OpenFile>, 0);
        let mut next = move || loop {
            if let Some(game) = file.as_mut().and_then(|file| file.next_game(options, kept, &mut count)) {
                return Ok(Some(game));
            }
            file.take().map_or(Ok(()), OpenFile::finish)?;
            let Some(opened) = files.next() else { return Ok(None) };
            file = Some(opened?);
        };
        std::iter::from_fn(move || next().transpose())
    }
}

impl OpenFile {
    /// `count` is how many games there have been. The game's warnings name the file.
    pub fn next_game(&mut self, options: RuleOptions, kept: Kept, count: &mut u64) -> Option<FoundGame> {
        let mut read = read_game(&mut self.cursor, options, kept)?;
        let origin = self.origin(read.as_ref().map_or_else(|error| error.line, |game| game.line));
        read.iter_mut().flat_map(|game| &mut game.warnings).for_each(|warning| *warning = origin.in_file(&warning));
        *count += 1;
        Some(FoundGame { origin, number: *count, read: read.map_err(|error| error.cause) })
    }

    pub fn origin(&self, line: u64) -> Origin {
        Origin { file: self.name.clone(), line }
    }

    /// Fails if the text ended because it could not be read.
    pub fn finish(self) -> Result<()> {
        let name = self.name.map_or("the input".to_owned(), |name| Quoted(&name).to_string());
        self.cursor.finish().with_context(|| format!("{name} cannot be read"))
    }
}

fn cannot_open(path: &Path) -> String {
    format!("cannot open {}", quoted_path(path))
}
