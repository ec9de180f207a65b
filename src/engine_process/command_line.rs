//! An engine's command as people type it.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

/// The file that `path` names as a program. On Windows its `.exe` may be left out.
pub(crate) fn program_file(path: &Path) -> Option<PathBuf> {
    [path.with_added_extension(EXE_EXTENSION), path.to_owned()].into_iter().find(|file| file.is_file())
}

/// Splits a line as a shell would, but the path of a program stays whole, whatever it holds. Relative paths start at
/// `base`. Gives `None` if a quote is never closed.
pub(crate) fn split_command(line: &str, base: &Path) -> Option<Vec<String>> {
    if program_file(&base.join(line)).is_some() {
        Some(vec![line.to_owned()])
    } else if cfg!(windows) {
        split_keeping_backslashes(line)
    } else {
        shlex::split(line)
    }
}

/// No command can hold a zero, so that stands in for them.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    Some(shlex::split(&line.replace('\\', "\0"))?.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let line = r#"dir="D:\my nets\" 'C:\Program Files\other.exe' \\server\share\book"#;
        let words = [r"dir=D:\my nets\", r"C:\Program Files\other.exe", r"\\server\share\book"];
        assert_eq!(split_keeping_backslashes(line).unwrap(), words);
    }
}
