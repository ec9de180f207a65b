//! Writing a result to stdout.

use std::io::{self, Write};

pub(super) fn print(text: impl std::fmt::Display) -> anyhow::Result<()> {
    Ok(io::stdout().write_all(text.to_string().as_bytes())?)
}

pub(super) fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    print(serde_json::to_string(value)? + "\n")
}
