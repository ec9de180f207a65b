//! `arena report --site`: the pages of a tournament as files that need no server.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use serde::Serialize;

use super::import_map::scripts;
use super::listing::Listing;
use super::overview::{Overview, stamp_of_all};
use super::replays::Replays;
use crate::arena::{ReportOptions, games_in};
use crate::record::GameRecord;
use crate::system::{check_interrupt, quoted_path, write_atomically};
use crate::web::{page_files, page_text};

/// `stored-source.js` knows these too.
const DATA: &str = "qirkat-data";
const GAMES_IN_A_FILE: usize = 100;
/// So many games are in memory at once.
const BATCH: usize = 16 * GAMES_IN_A_FILE;
/// Each page's name in the site, its source and its script.
const PAGES: [(&str, &str, &str); 3] = [
    ("index.html", "results.html", "results/main.js"),
    ("results.html", "results.html", "results/main.js"),
    ("replay.html", "replay.html", "results/replay.js"),
];

/// Writes to a new or empty folder, or over an earlier site.
pub(crate) fn write_site(directories: &[PathBuf], options: &ReportOptions, folder: &Path) -> Result<()> {
    let is_free = folder.join(DATA).is_dir() || !has_visible_entries(folder);
    ensure!(is_free, "{} holds other files; choose a new or empty folder for the site", quoted_path(folder));
    for directory in directories {
        ensure!(games_in(directory)?.is_some(), "{} holds no tournament", quoted_path(directory));
    }
    let overview = Overview::read(directories, options, stamp_of_all(directories))?;
    let data = folder.join(DATA);
    fs::create_dir_all(&data).with_context(|| format!("cannot write {}", quoted_path(folder)))?;
    let written = write_games(directories, &overview.listing, &data)?;
    write_data(&data, "overview", &overview)?;
    write_pages(folder)?;
    remove_games_but(&written, &data)
}

/// A folder that is kept for a host may have a `.git` and the like.
fn has_visible_entries(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
}

/// Returns the files' paths.
fn write_games(directories: &[PathBuf], listing: &Listing, data: &Path) -> Result<Vec<PathBuf>> {
    let (mut batch, mut written, mut number) = (Vec::new(), Vec::new(), 0);
    // A tournament that is running may have more games by now than were listed.
    for (directory, &length) in directories.iter().zip(&listing.lengths) {
        let Some(mut lines) = games_in(directory)? else { continue };
        for _ in 0..length {
            number += 1;
            let record = lines.next_game::<GameRecord>()?.ok_or_else(|| lines.error("the file has become shorter"))?;
            batch.extend(listing.has(number).then_some((number, record)));
            if number % BATCH == 0 {
                written.extend(write_batch(&std::mem::take(&mut batch), data)?);
            }
        }
    }
    written.extend(write_batch(&batch, data)?);
    Ok(written)
}

fn write_batch(batch: &[(usize, GameRecord)], data: &Path) -> Result<Vec<PathBuf>> {
    let file_of = |(number, _): &(usize, GameRecord)| (number - 1) / GAMES_IN_A_FILE;
    let write_file = |games: &[(usize, GameRecord)]| {
        check_interrupt()?;
        let mut replays = Replays::default();
        for (number, record) in games {
            replays.add(*number, record).map_err(|error| anyhow!("game {number} cannot be replayed: {error}"))?;
        }
        write_data(data, &format!("games-{}", file_of(&games[0])), &replays)
    };
    batch.par_chunk_by(|one, next| file_of(one) == file_of(next)).map(write_file).collect()
}

/// As a script, which is all that a page may load from a `file:` address.
fn write_data(data: &Path, name: &str, contents: &impl Serialize) -> Result<PathBuf> {
    let path = data.join(format!("{name}.js"));
    // In a string, a name such as `__proto__` is only a key, and JSON is read faster than JavaScript.
    let json = serde_json::to_string(contents)?.replace('\\', "\\\\").replace('\'', "\\'");
    write(&path, &format!("document.currentScript.dataset.json = '{json}';\n")).map(|()| path)
}

fn write_pages(folder: &Path) -> Result<()> {
    let text = |name: &str| page_text(name).with_context(|| format!("the page has no {name}"));
    for name in page_files().iter().filter(|name| name.ends_with(".css") || name.ends_with(".svg")) {
        write(&folder.join(name), text(name)?)?;
    }
    for (name, source, script) in PAGES {
        let element = format!(r#"<script type="module" src="{script}"></script>"#);
        write(&folder.join(name), &text(source)?.replace(&element, &scripts(script)))?;
    }
    Ok(())
}

/// An earlier site may have had games that this one leaves out.
fn remove_games_but(written: &[PathBuf], data: &Path) -> Result<()> {
    for entry in data.read_dir()?.flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if name.starts_with("games-") && name.ends_with(".js") && !written.contains(&path) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", quoted_path(&path)))?;
        }
    }
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<()> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = made.and_then(|()| write_atomically(path, |file| file.write_all(text.as_bytes())));
    written.with_context(|| format!("cannot write {}", quoted_path(path)))
}
