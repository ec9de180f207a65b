//! Moving an engine's games out of a tournament, into a directory of their own below it.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::Context;

use super::directory::Directory;
use super::games_file::GameLines;
use super::layout::{GAMES, MANIFEST, PGN};
use super::pgn_file::{rewrite_pgn, write_from};
use crate::arena::wording::{cannot_write, counted, display_path};
use crate::record::GameSummary;
use crate::system::say;

const REPLACED: &str = "replaced";

impl Directory {
    /// The games are safe in their new place before they leave the old one, so a crash loses none.
    pub fn set_aside(&self, names: &[String]) -> anyhow::Result<()> {
        let lines_path = self.path.join(GAMES);
        let is_theirs = |white: &str, black: &str| names.iter().any(|name| name == white || name == black);
        // This checks every game, and saves any notes.
        rewrite_pgn(&lines_path, &self.path.join(PGN))?;
        let (mut lines, mut theirs) = (GameLines::open(&lines_path)?, 0);
        while let Some(game) = lines.next_game::<GameSummary>()? {
            theirs += u64::from(is_theirs(&game.white, &game.black));
        }
        if theirs == 0 {
            return Ok(());
        }
        let copy = |to: &Path, wants_theirs: bool| {
            write_from(to, |out| {
                let mut lines = GameLines::open(&lines_path)?;
                while let Some(game) = lines.next_game::<GameSummary>()? {
                    if is_theirs(&game.white, &game.black) == wants_theirs {
                        out.write_all(&[lines.last_line(), b"\n"].concat()).with_context(|| cannot_write(to))?;
                    }
                }
                Ok(())
            })
        };
        let mut places = (1..).map(|number: u32| self.path.join(REPLACED).join(number.to_string()));
        let aside = places.find(|place| !place.exists()).unwrap_or_default();
        fs::create_dir_all(&aside).with_context(|| cannot_write(&aside))?;
        write_from(&aside.join(MANIFEST), |out| {
            Ok(io::copy(&mut File::open(self.path.join(MANIFEST))?, out).map(drop)?)
        })?;
        copy(&aside.join(GAMES), true)?;
        rewrite_pgn(&aside.join(GAMES), &aside.join(PGN))?;
        // Emptied, or the games that have left would pass for a user's additions.
        write_from(&self.path.join(PGN), |_| Ok(()))?;
        copy(&lines_path, false)?;
        say(format_args!("{} set aside in {}", counted(theirs, "game"), display_path(&aside)));
        Ok(())
    }
}
