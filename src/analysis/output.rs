//! Where `analyse` and `review` write: stdout, or a file in which a later run goes on.
//!
//! The file is its own record of progress. A later run reads the input again, and passes over all that the file
//! already answers. Only the settings, which the output does not show, are kept in a second file.

use std::borrow::Borrow;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::files::Files;
use super::row::Subject;
use crate::game::{Game, RuleOptions};
use crate::record::{Version, read_games};
use crate::system::{quoted_path, warn, write_atomically};

const START_AFRESH: &str = "remove it, or name another file";

pub(crate) struct Output {
    writer: BufWriter<Box<dyn Write>>,
    /// Until all that it holds has been passed over.
    earlier: Option<EarlierOutput>,
}

struct EarlierOutput {
    path: PathBuf,
    reader: BufReader<File>,
    /// The bytes that have been passed over.
    kept: u64,
}

#[derive(Serialize, Deserialize)]
struct SettingsFile {
    version: Version<1>,
    settings: Value,
}

impl Output {
    /// Without a path it is stdout. `settings` is an object of all that decides the output, apart from the input.
    pub fn open(path: Option<&Path>, input: &Files, settings: Value) -> Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return Ok(Self { writer: BufWriter::new(Box::new(io::stdout().lock())), earlier: None });
        };
        let name = quoted_path(path);
        ensure!(!input.include(path), "{name} cannot be both read and written");
        let cannot_write = || format!("cannot write {name}");
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.with_context(cannot_write)?;
        let about = file.metadata()?;
        if !about.is_file() {
            return Ok(Self { writer: BufWriter::new(Box::new(file)), earlier: None });
        }
        ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another run is writing {name}");
        let (settings, settings_path) =
            (SettingsFile { version: Version, settings }, path.with_added_extension("settings"));
        if about.len() == 0 {
            write_atomically(&settings_path, |out| Ok(serde_json::to_writer(out, &settings)?))
                .with_context(cannot_write)?;
        } else {
            let refusal = |cause| anyhow!("{name} is there already, and {cause:#}; {START_AFRESH}");
            settings.check(&settings_path).map_err(refusal)?;
        }
        // The two handles share their place in the file, so writing begins where reading leaves it.
        let earlier = EarlierOutput { path: path.to_owned(), reader: BufReader::new(file.try_clone()?), kept: 0 };
        Ok(Self { writer: BufWriter::new(Box::new(file)), earlier: Some(earlier) })
    }

    /// Whether an earlier run wrote all of these rows next. Ask before each write.
    pub fn holds_rows(&mut self, subjects: impl IntoIterator<Item: Borrow<Subject>>) -> Result<bool> {
        self.holds(|reader| {
            for subject in subjects {
                let mut row = Vec::new();
                reader.read_until(b'\n', &mut row)?;
                if !row.ends_with(b"\n") {
                    return Ok(false);
                }
                subject.borrow().check_row(&row)?;
            }
            Ok(true)
        })
    }

    /// The same for a game as PGN. Its notes may have been edited since.
    pub fn holds_game(&mut self, game: &Game) -> Result<bool> {
        self.holds(|reader| {
            let (mut text, is_at_tag) = (Vec::new(), |text: &[u8], ahead: &[u8]| {
                ahead.starts_with(b"[") && (text.ends_with(b"\n\n") || text.ends_with(b"\n\r\n"))
            });
            while !is_at_tag(&text, reader.fill_buf()?) && reader.read_until(b'\n', &mut text)? > 0 {}
            let (text, is_last) = (String::from_utf8_lossy(&text), reader.fill_buf()?.is_empty());
            let read = read_games(&text, RuleOptions::default()).next().and_then(Result::ok);
            // Only the end of a game has an empty line after anything but a tag or half a comment.
            if is_last && (read.is_none() || !text.ends_with("\n\n") || text.ends_with("]\n\n")) {
                return Ok(false);
            }
            ensure!(
                read.is_some_and(|read| read.pgn.game == *game),
                "it has another game in the place of one of these"
            );
            Ok(true)
        })
    }

    /// `pass_over` gives false if the file ends before what it looks for does.
    fn holds(&mut self, pass_over: impl FnOnce(&mut BufReader<File>) -> Result<bool>) -> Result<bool> {
        let Some(earlier) = &mut self.earlier else { return Ok(false) };
        let other_input =
            |cause| anyhow!("{} was made from other input: {cause:#}; {START_AFRESH}", quoted_path(&earlier.path));
        let is_held = pass_over(&mut earlier.reader).map_err(other_input)?;
        if is_held {
            earlier.kept = earlier.reader.stream_position()?;
        } else if let Some(earlier) = self.earlier.take() {
            earlier.cut()?;
        }
        Ok(is_held)
    }

    /// Whole rows or a whole game, which reach the file in one piece.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.writer.write_all(text.as_bytes())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// Call it at the end of the input.
    pub fn finish(mut self) -> Result<()> {
        if let Some(EarlierOutput { path, reader, .. }) = &mut self.earlier {
            let name = quoted_path(path);
            ensure!(reader.fill_buf()?.is_empty(), "{name} holds more than this input gives; {START_AFRESH}");
        }
        Ok(self.writer.flush()?)
    }
}

impl EarlierOutput {
    /// Ends the file after its last whole part. The rest is set aside, since a person may have written it.
    fn cut(self) -> Result<()> {
        let (mut file, mut rest) = (self.reader.into_inner(), Vec::new());
        file.seek(SeekFrom::Start(self.kept))?;
        if file.read_to_end(&mut rest)? > 0 {
            let aside = self.path.with_added_extension("cut");
            File::options().append(true).create(true).open(&aside)?.write_all(&rest)?;
            file.set_len(self.kept)?;
            file.seek(SeekFrom::Start(self.kept))?;
            warn(format_args!("the unfinished end of {} is moved to {}", quoted_path(&self.path), quoted_path(&aside)));
        }
        Ok(())
    }
}

impl SettingsFile {
    fn check(&self, path: &Path) -> Result<()> {
        let unread = || format!("cannot be continued without {}", quoted_path(path));
        let earlier: Self = serde_json::from_slice(&fs::read(path).with_context(unread)?).with_context(unread)?;
        for (name, now) in self.settings.as_object().into_iter().flatten() {
            let before = &earlier.settings[name];
            if before != now {
                bail!("it was begun with {name} {before}, and not {now}");
            }
        }
        Ok(())
    }
}
