//! Reading `games.jsonl` or a file like it, which may be growing, or may have been cut off in the middle of a line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::arena::wording::display_path;
use crate::system::Escaped;

/// Far more than the longest game that the rules allow.
const LONGEST_RECORD: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}{}: {}", display_path(.path), at_line(*.line), Escaped(.cause))]
pub(crate) struct ReadError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

fn at_line(line: Option<usize>) -> String {
    line.map(|line| format!(", line {line}")).unwrap_or_default()
}

pub(crate) struct GameLines {
    path: PathBuf,
    reader: BufReader<File>,
    line: Vec<u8>,
    line_number: usize,
    sound_length: u64,
}

impl GameLines {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let path = path.to_owned();
        match File::open(&path) {
            Ok(file) => {
                let reader = BufReader::with_capacity(1 << 16, file);
                Ok(Self { path, reader, line: Vec::new(), line_number: 0, sound_length: 0 })
            }
            Err(error) => Err(ReadError { path, line: None, cause: error.to_string() }),
        }
    }

    /// Goes on where an earlier reader's [`Self::sound_length`] ended.
    pub fn skip_to(&mut self, length: u64) -> Result<(), ReadError> {
        self.sound_length = self.reader.seek(SeekFrom::Start(length)).map_err(|error| self.error(error))?;
        Ok(())
    }

    /// The next game, as a [`GameRecord`](crate::record::GameRecord) or a [`GameSummary`](crate::record::GameSummary).
    pub fn next_game<'a, T: Deserialize<'a>>(&'a mut self) -> Result<Option<T>, ReadError> {
        self.next_line("a game")
    }

    /// A last line that breaks off before its end counts as the end of the file. Any other damage is an error, which
    /// says that the line is not what was `expected`.
    pub fn next_line<'a, T: Deserialize<'a>>(&'a mut self, expected: &str) -> Result<Option<T>, ReadError> {
        let Some(length) = self.read_line()? else { return Ok(None) };
        let is_complete = self.line.ends_with(b"\n");
        // After a loss of power, zeros may stand for what was never written.
        let written = self.line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let (line, zeros) = self.line.split_at(written);
        match serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)) {
            Ok(game) => {
                self.sound_length += length - zeros.len() as u64;
                Ok(Some(game))
            }
            // A number that breaks off after its sign is a syntax error to serde_json.
            Err(error) if !is_complete && (error.is_eof() || line.ends_with(b"-")) => Ok(None),
            Err(error) => {
                let cause = error.to_string().replace(" at line 1 column ", " at column ");
                Err(self.error(format!("this is not {expected}: {cause}")))
            }
        }
    }

    /// The bytes up to the end of the last game read.
    pub fn sound_length(&self) -> u64 {
        self.sound_length
    }

    /// The last game read, as it is written.
    pub fn last_line(&self) -> &[u8] {
        let written = self.line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let line = self.line[..written].trim_ascii();
        line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)
    }

    /// An error about the last line read.
    pub fn error(&self, cause: impl ToString) -> ReadError {
        ReadError { path: self.path.clone(), line: Some(self.line_number), cause: cause.to_string() }
    }

    /// Reads the next line that is not blank, and returns how many bytes that took.
    fn read_line(&mut self) -> Result<Option<u64>, ReadError> {
        let mut length = 0;
        loop {
            self.line.clear();
            self.line_number += 1;
            match self.reader.by_ref().take(LONGEST_RECORD).read_until(b'\n', &mut self.line) {
                Ok(0) => return Ok(None),
                Ok(bytes) if bytes as u64 == LONGEST_RECORD => return Err(self.error("the line is over 16 MiB long")),
                Ok(bytes) => length += bytes as u64,
                Err(error) => return Err(self.error(error)),
            }
            if !self.line.trim_ascii().is_empty() {
                return Ok(Some(length));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::GameSummary;

    const GAME: &str = concat!(
        r#"{"version":1,"game":"alquerque","rules":{"Huffing":true},"round":3,"white":"a \"é\"","black":"b\u001b","#,
        r#""result":"1-0","reason":"time","detail":null,"start_fen":"5/3b1/5/1b3/w4 w 0 1","opening_plies":0,"#,
        r#""moves":["a1c3e5"],"scores":[-5]}"#
    );

    fn read(bytes: &[u8]) -> Result<(usize, usize), String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let (mut lines, mut games) = (GameLines::open(file.path()).unwrap(), 0);
        while lines.next_game::<GameSummary>().map_err(|error| error.to_string())?.is_some() {
            games += 1;
        }
        Ok((games, lines.sound_length() as usize))
    }

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_games() {
        let line = format!("{GAME}\n");
        let text = line.repeat(2);
        for cut in line.len()..text.len() - 1 {
            assert_eq!(read(&text.as_bytes()[..cut]), Ok((1, line.len())), "cut at {cut}");
        }
        assert_eq!(read(text.trim_end().as_bytes()), Ok((2, text.len() - 1)));
        assert_eq!(read(format!("\u{feff}{line}\r\n{line}\0\0\0").as_bytes()), Ok((2, text.len() + 5)));
    }

    #[test]
    fn other_damage_is_named_with_its_line() {
        let line = format!("{GAME}\n");
        assert!(read(format!("{line}{{\"vers\n{line}").as_bytes()).unwrap_err().contains("line 2: this is not a game"));
        for last in ["{\"vers\n", "\0\0\0\n", "nonsense", &line.trim_end().replace("\"round\":", "\"round\"")] {
            assert!(read(format!("{line}{last}").as_bytes()).unwrap_err().contains("line 2: this is not a game"));
        }
        let newer = line.replace("\"version\":1", "\"version\":2");
        assert!(read(newer.as_bytes()).unwrap_err().contains("version 2"));
    }
}
