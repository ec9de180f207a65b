//! Text from people, and to them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use crate::system::Escaped;

/// A file's text, without its byte-order mark.
pub(super) fn read_text(path: &Path, most_mib: u64) -> anyhow::Result<String> {
    let (mut bytes, most) = (Vec::new(), most_mib << 20);
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", shown(path)))?;
    ensure!(bytes.len() as u64 <= most, "{} is larger than {most_mib} MiB", shown(path));
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let line = line_of(error.as_bytes(), error.utf8_error().valid_up_to());
        anyhow!("{}, line {line}: this is not UTF-8; save the file as UTF-8", shown(path))
    })?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

pub(super) fn line_of(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

pub(crate) fn shown(path: &Path) -> String {
    Escaped(&path.to_string_lossy()).to_string()
}

/// As in `1 game` and `2 games`.
pub(super) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
