//! `games.pgn`, which is made from `games.jsonl`, and in which a user may have written too.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::Context;

use super::games_file::GameLines;
use crate::arena::wording::{cannot_write, display_path};
use crate::record::GameRecord;
use crate::system::{check_interrupt, say, write_atomically};

/// After a crash the PGN may be a game behind, so it is made again. An old one that holds anything else is kept under
/// another name. On any failure the old one stays.
pub(super) fn rewrite_pgn(lines_path: &Path, pgn_path: &Path) -> anyhow::Result<()> {
    let mut games = GameLines::open(lines_path)?;
    let old = pgn_path.exists().then(|| File::open(pgn_path)).transpose().with_context(|| cannot_write(pgn_path))?;
    write_from(pgn_path, |pgn| {
        let (mut old, mut differs) = (old.map(BufReader::new), false);
        while let Some(game) = games.next_game::<GameRecord>()? {
            check_interrupt()?;
            let text = game.replay().and_then(|_| game.to_pgn()).map_err(|cause| games.error(cause))?;
            pgn.write_all(text.as_bytes()).with_context(|| cannot_write(pgn_path))?;
            if let Some(old) = &mut old {
                let mut was = Vec::with_capacity(text.len());
                old.take(text.len() as u64).read_to_end(&mut was)?;
                differs |= !text.as_bytes().starts_with(&was);
            }
        }
        let goes_on = old.map(|mut old| old.fill_buf().map(|rest| !rest.is_empty())).transpose()? == Some(true);
        if differs || goes_on { keep_aside(pgn_path) } else { Ok(()) }
    })
}

fn keep_aside(path: &Path) -> anyhow::Result<()> {
    let mut places = (1..).map(|number: u32| path.with_file_name(format!("games-kept-{number}.pgn")));
    let kept = places.find(|place| !place.exists()).unwrap_or_default();
    fs::rename(path, &kept).with_context(|| cannot_write(&kept))?;
    let [path, kept] = [path, &kept].map(display_path);
    say(format_args!("{path} was edited, or written by another version, and is kept as {kept}"));
    Ok(())
}

/// Replaces a file with what `fill` writes, unless that fails in any way.
pub(super) fn write_from(path: &Path, fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut filled = Ok(());
    let written = write_atomically(path, |out| {
        filled = fill(out);
        if filled.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    });
    filled.and(written.with_context(|| cannot_write(path)))
}
